//! How strong an agent truly is, on dice that had no part in making it.

use super::Recipe;
use crate::{
    ai::{Species, ur::UrPlayer},
    lab::{
        coach::grade::Exam,
        duel::duel,
        evolve::{Generation, fresh_dice},
        tally::Rate,
    },
    rules::{chance::Seed, ur::Ur},
    solve::Solution,
};

/// The fixed opponent of a measurement.
#[derive(Clone)]
pub enum Gauge {
    Greedy,
    Perfect(Solution),
}

impl Gauge {
    /// Perfect play, where there is a table.
    pub fn best(solution: Option<&Solution>) -> Self {
        solution.cloned().map_or(Self::Greedy, Self::Perfect)
    }

    /// For figures that are to be compared: perfect play only where every table is there.
    pub fn for_all(solutions: Vec<Option<Solution>>) -> Vec<Self> {
        let are_all_there = solutions.iter().all(Option::is_some);
        solutions
            .iter()
            .map(|solution| Self::best(solution.as_ref().filter(|_| are_all_there)))
            .collect()
    }

    pub fn is_perfect(&self) -> bool {
        matches!(self, Self::Perfect(_))
    }

    pub fn name(&self) -> &'static str {
        if self.is_perfect() { "perfect play" } else { "greedy" }
    }

    /// For a figure that is good to about half a point.
    pub fn close_games(&self) -> u64 {
        if self.is_perfect() { 4_000 } else { 20_000 }
    }

    pub fn measure(
        &self,
        rules: Ur,
        player: UrPlayer,
        seed: Seed,
        games: u64,
    ) -> impl Future<Output = Rate> + use<> {
        let gauge = self.clone();
        async move {
            let exam = Exam { rules, seed, games: Some(games), finds_faults: false };
            match gauge {
                Self::Perfect(solution) => exam.sit(player, solution, || {}).await.win_rate(),
                Self::Greedy => duel(rules, [player, UrPlayer::Greedy], seed, games).await.rate(),
            }
        }
    }

    pub fn measure_champion(
        &self,
        recipe: &Recipe,
        generation: &Generation,
        games: u64,
    ) -> impl Future<Output = Rate> + use<> {
        let player = recipe.genome.express_all(&generation.champion.genomes);
        self.measure(recipe.rules, player, fresh_dice(recipe.seed, generation.number), games)
    }
}
