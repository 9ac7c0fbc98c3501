//! A run's checkpoint: all that it needs to resume exactly as if it had never stopped.

use serde::{Deserialize, Serialize};

use super::{
    cma::Cma, contest::Scores, es::Es, generation::Generation, plateau::Plateau,
    selection::ranking, style_map::StyleMap, styles::Styles,
};
use crate::ai::Genome;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The last generation that has played.
    pub(super) latest: Option<Generation>,
    /// Whether `members` already holds the generation after `latest`.
    pub(super) is_bred: bool,
    /// The population. Where each seat has its own, the first seat's members come first.
    pub(super) members: Vec<Genome>,
    /// Each member's fitness: `None` until it has played, and after it or its opponents change.
    pub(super) fitness: Vec<Option<f64>>,
    /// The steady-state steps taken in the current generation.
    pub(super) steps: u64,
    /// The results so far of the contest in progress.
    pub(super) scores: Option<Scores>,
    /// The games that have decided fitness.
    pub(super) games: u64,
    /// How many times the games against each opponent have grown.
    pub(super) growth: u32,
    /// The population's mean genomes in earlier generations, the oldest first.
    pub(super) hall_of_fame: Vec<Genome>,
    pub(super) cma: Option<Cma>,
    pub(super) plateau: Plateau,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) styles: Option<Styles>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) es: Option<Es>,
}

impl State {
    pub fn latest(&self) -> Option<&Generation> {
        self.latest.as_ref()
    }

    /// `None` for a method that makes no map, and before the first generation has played.
    pub fn style_map(&self) -> Option<&StyleMap> {
        self.styles.as_ref()?.map.as_ref()
    }

    /// The best fitness in each population; `None` while any member lacks a fitness.
    pub fn best_fitness(&self, populations: usize) -> Option<Vec<f64>> {
        let fitness: Vec<f64> = self.fitness.iter().copied().collect::<Option<_>>()?;
        let best = |members: &[f64]| members.iter().copied().fold(f64::MIN, f64::max);
        Some(fitness.chunks((fitness.len() / populations).max(1)).map(best).collect())
    }

    /// The number of the members' generation, and each member with its fitness if it has played.
    pub fn population(&self) -> (u64, impl ExactSizeIterator<Item = (&Genome, Option<f64>)>) {
        let number =
            self.latest.as_ref().map_or(0, |latest| latest.number) + u64::from(self.is_bred);
        (number, self.members.iter().zip(self.fitness.iter().copied()))
    }

    /// The members, the fittest first; `None` while any has yet to be judged.
    pub fn ranked(&self) -> Option<Vec<&Genome>> {
        let fitness: Vec<f64> = self.fitness.iter().copied().collect::<Option<_>>()?;
        (!fitness.is_empty())
            .then(|| ranking(&fitness).into_iter().map(|member| &self.members[member]).collect())
    }
}
