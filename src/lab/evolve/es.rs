//! A natural evolution strategy, for genomes with too many genes for CMA-ES to learn their covariance.
//!
//! Members come as twins, with opposite mutations of one parent, and the parent moves towards the
//! fitter of each two. Only the direction of a genome from its layout's pivot matters, so every length
//! here is a share of the parent's own, as its [`Metric`] measures that.

use serde::{Deserialize, Serialize};

use super::{
    method::Method,
    metric::{Metric, dot},
};
use crate::{
    ai::GeneLayout,
    rules::chance::{Draw, Stream},
};

/// The parent's largest gene, as a share of the range. The rest leaves room for mutations.
pub const REACH: f32 = 0.25;
/// The length of the parent's first step, as a share of a mutation's, where luck decides most of it.
const FIRST_STEP: f32 = 0.37;
/// Many twins that agree make a longer step, up to this many times.
const LONGEST_STEP: f32 = 6.0;
/// How hard each step pulls back what games hardly measure, which luck would otherwise drive.
const DECAY: f32 = 0.1;
/// The running mean reaches back about this share of the run.
const MEMORY: f32 = 1.0 / 6.0;
const STEPS_BETWEEN_METRICS: u64 = 32;

/// Genes are fractions of their range, counted from the pivot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Es {
    parent: Vec<f32>,
    /// A running mean of the parents, in which their luck cancels out.
    average: Vec<f32>,
    pub metric: Metric,
    steps: u64,
}

/// Scales genes, so that the largest of the `parent`'s is at [`REACH`].
fn scaling(parent: &[f32]) -> impl Fn(&mut f32) + Copy + use<> {
    let largest = parent.iter().fold(f32::MIN_POSITIVE, |most, gene| gene.abs().max(most));
    move |gene| *gene = *gene / largest * REACH
}

impl Es {
    pub fn new(mut parent: Vec<f32>) -> Self {
        let scale = scaling(&parent);
        parent.iter_mut().for_each(scale);
        Self { average: parent.clone(), metric: Metric::plain(&parent), parent, steps: 0 }
    }

    /// A weighted sum starts with no leanings to unlearn. A network needs some for its units to
    /// differ, and learns more if those of its hidden genes are faint.
    pub fn random(
        layout: &GeneLayout,
        active: impl Iterator<Item = usize>,
        stream: &mut Stream,
    ) -> Self {
        const FAINT: f32 = 0.05;
        let (pivot, is_network) =
            (layout.fraction_of(layout.pivot), layout.named < layout.genes.len());
        let size = |gene: usize| match (is_network, gene < layout.named) {
            (false, _) => 0.0,
            (true, true) => 1.0,
            (true, false) => FAINT,
        };
        Self::new(active.map(|gene| (stream.fraction() - pivot) * size(gene)).collect())
    }

    pub fn parent(&self) -> &[f32] {
        &self.parent
    }

    pub fn average(&self) -> &[f32] {
        &self.average
    }

    /// Whether the parent has moved so far that its metric must be measured again.
    pub fn needs_metric(&self) -> bool {
        self.steps.is_power_of_two() || self.steps.is_multiple_of(STEPS_BETWEEN_METRICS)
    }

    /// Twins come one after the other, as [`learn`](Self::learn) expects.
    pub fn sample(&self, method: &Method, stream: &mut Stream) -> Vec<Vec<f32>> {
        let (genes, count) = (self.parent.len(), method.population as usize);
        let size = method.step_size / (genes as f32).sqrt();
        let twins = |_| {
            let change = self.metric.change(stream.signs(genes));
            [size, -size].map(|size| {
                self.parent.iter().zip(&change).map(|(gene, change)| gene + size * change).collect()
            })
        };
        (0..count.div_ceil(2)).flat_map(twins).take(count).collect()
    }

    /// Moves the parent. `stream` must be in the state that drew the members whose `fitness` this is.
    pub fn learn(&mut self, method: &Method, fitness: &[f64], stream: &mut Stream) {
        let (genes, twins) = (self.parent.len(), fitness.as_chunks().0);
        let leads: Vec<f32> = twins.iter().map(|[first, second]| (first - second) as f32).collect();
        let spread = (dot(&leads, &leads) * genes as f32).sqrt();
        let mut direction = self.metric.unmeasured(&self.parent);
        direction.iter_mut().for_each(|amount| *amount *= -DECAY);
        for lead in leads {
            let (weight, signs) = (lead / spread.max(f32::MIN_POSITIVE), stream.signs(genes));
            direction.iter_mut().zip(signs).for_each(|(amount, sign)| *amount += weight * sign);
        }
        let length = dot(&direction, &direction).sqrt();
        let size = FIRST_STEP * method.step_size / (1.0 + method.annealing * self.steps as f32);
        let size = size / (length / LONGEST_STEP).max(1.0);
        self.steps += 1;
        let newest = 1.0 / (MEMORY * self.steps as f32).max(1.0);
        let genes = self.parent.iter_mut().zip(&mut self.average);
        for ((gene, average), change) in genes.zip(self.metric.change(direction)) {
            *gene += size * change;
            *average += newest * (*gene - *average);
        }
        if self.needs_metric() {
            let scale = scaling(&self.parent);
            self.parent.iter_mut().chain(&mut self.average).for_each(scale);
        }
    }
}
