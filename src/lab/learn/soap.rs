//! SOAP (Vyas and others, 2024): Adam's rule along the principal axes of a layer's gradients.
//!
//! A layer's inputs say much the same as each other, and so do its units. Along these axes they do
//! not, so a faint difference between two inputs is learned as fast as what they share.

use serde::{Deserialize, Serialize};

use super::{adam::Adam, matrix::Matrix};
use crate::ai::network::Layer;

const STEPS_BETWEEN_SAMPLES: u64 = 4;
const STEPS_BETWEEN_TURNS: u64 = 64;
/// The share of a covariance that one more sample leaves.
const MEMORY: f32 = 0.98;
/// Added to each variance, as a share of their mean, since some inputs and units are never used.
const RIDGE: f32 = 1e-3;
/// The rate climbs over the first steps, while the axes are still being found.
const WARMING_STEPS: f32 = 500.0;
/// A short training would end before that, so the climb never takes more than this share of it.
const MOST_WARMING: f32 = 0.05;
/// How hard each step pulls the weights towards 0, as a share of its rate.
const DECAY: f32 = 0.015;

/// The principal axes of one side of a layer: its sources, or its units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Axes {
    covariance: Vec<f32>,
    /// Orthonormal, an axis to a row.
    rows: Vec<f32>,
}

fn square(numbers: &[f32]) -> Matrix<'_> {
    let size = numbers.len().isqrt();
    Matrix::new(numbers, [size; 2], size)
}

/// In eight sums, so that no addition waits for the last.
fn dot(first: &[f32], second: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (first, second) in first.chunks(8).zip(second.chunks(8)) {
        sums.iter_mut().zip(first.iter().zip(second)).for_each(|(sum, (a, b))| *sum += a * b);
    }
    sums.iter().sum()
}

/// What is no longer used would fade into denormals, which are very slow.
fn fade(numbers: &mut [f32], kept: f32) {
    for number in numbers {
        *number = if number.abs() < 1e-12 { 0.0 } else { kept * *number };
    }
}

impl Axes {
    fn new(size: usize) -> Self {
        let rows = (0..size * size).map(|entry| f32::from(entry % (size + 1) == 0)).collect();
        Self { covariance: vec![0.0; size * size], rows }
    }

    /// The gradient has a row for each of this side's members.
    fn sample(&mut self, gradient: Matrix) {
        let size = self.rows.len().isqrt();
        fade(&mut self.covariance, MEMORY);
        gradient.add_product(gradient.transposed(), &mut self.covariance, size);
    }

    /// One step of orthogonal iteration. Each axis turns only a little, so Adam's means still fit it.
    fn turn(&mut self) {
        let size = self.rows.len().isqrt();
        let mean = self.covariance.iter().step_by(size + 1).sum::<f32>() / size as f32;
        if !mean.is_normal() {
            return;
        }
        let stretched = square(&self.rows).times(square(&self.covariance));
        let entries = self.rows.iter_mut().zip(stretched);
        entries.for_each(|(entry, stretched)| *entry = stretched / mean + RIDGE * *entry);
        for axis in 0..size {
            let (earlier, own) = self.rows[..(axis + 1) * size].split_at_mut(axis * size);
            for other in earlier.chunks_exact(size) {
                let shared = dot(own, other);
                own.iter_mut().zip(other).for_each(|(own, other)| *own -= shared * other);
            }
            let length = dot(own, own).sqrt();
            let unit = |entry: f32| if entry.abs() < 1e-9 * length { 0.0 } else { entry / length };
            own.iter_mut().for_each(|entry| *entry = unit(*entry));
        }
    }
}

/// What the rule keeps for one layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soap {
    sources: Axes,
    units: Axes,
    adam: Adam,
}

impl Soap {
    pub fn new(layer: &Layer) -> Self {
        let (sources, units) = (layer.sources + 1, layer.units);
        Self {
            sources: Axes::new(sources),
            units: Axes::new(units),
            adam: Adam::new(sources * units),
        }
    }

    /// Changes the layer's own among a network's `numbers`. `done` is the share of the training that is over.
    pub fn step(
        &mut self,
        layer: &Layer,
        numbers: &mut [f32],
        gradient: &[f32],
        rate: f32,
        done: f32,
    ) {
        let size = [layer.sources + 1, layer.units];
        let gradient = Matrix::new(&gradient[layer.start..], size, layer.stride);
        let steps = self.adam.steps();
        for (axes, gradient) in
            [(&mut self.sources, gradient), (&mut self.units, gradient.transposed())]
        {
            if steps.is_multiple_of(STEPS_BETWEEN_SAMPLES) {
                axes.sample(gradient);
            }
            if steps.is_power_of_two() || steps.is_multiple_of(STEPS_BETWEEN_TURNS) {
                axes.turn();
            }
        }
        let (sources, units) = (square(&self.sources.rows), square(&self.units.rows));
        let half = sources.times(gradient);
        let slopes = Matrix::new(&half, size, layer.units).times(units.transposed());
        let mut change = vec![0.0; slopes.len()];
        let rate = rate * ((steps + 1) as f32 / WARMING_STEPS).max(done / MOST_WARMING).min(1.0);
        self.adam.step(&mut change, &slopes, rate);
        fade(&mut numbers[layer.start..layer.end()], 1.0 - rate * DECAY);
        let half = Matrix::new(&change, size, layer.units).times(units);
        let half = Matrix::new(&half, size, layer.units);
        sources.transposed().add_product(half, &mut numbers[layer.start..], layer.stride);
    }
}
