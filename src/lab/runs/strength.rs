//! Measures an agent's strength on dice that had no part in making it.

use std::sync::Arc;

use super::config::RunConfig;
use crate::{
    agents::{Mind, Playable, library::NamedAgent},
    engine::Engine,
    games::{
        Rules,
        ur::{Ur, solve::Solution},
        with_game,
    },
    lab::{
        duel::duel,
        evolve::{Generation, fresh_dice},
        grade::Exam,
        tally::Rate,
    },
    rules::chance::Seed,
};

/// The fixed opponent of a measurement.
#[derive(Clone)]
pub enum Baseline {
    Greedy,
    Perfect(Solution),
    /// Any other, with the table if it needs one, and the games for a precise measurement.
    Agent(Arc<NamedAgent>, Option<Solution>, u64),
}

impl Baseline {
    /// Perfect play if there is a solved table, and otherwise `greedy`.
    pub fn best(solution: Option<&Solution>) -> Self {
        solution.cloned().map_or(Self::Greedy, Self::Perfect)
    }

    /// Baselines that can be compared: perfect play if every table is there, and otherwise
    /// `greedy`.
    pub fn for_all(solutions: Vec<Option<Solution>>) -> Vec<Self> {
        let are_all_there = solutions.iter().all(Option::is_some);
        let baseline =
            |solution: Option<_>| Self::best(solution.as_ref().filter(|_| are_all_there));
        solutions.into_iter().map(baseline).collect()
    }

    /// The games that it has forfeited, if it is an engine.
    pub fn forfeits(&self) -> u64 {
        if let Self::Agent(agent, ..) = self {
            agent.file.mind.engine().map_or(0, Engine::forfeits)
        } else {
            0
        }
    }

    pub fn is_perfect(&self) -> bool {
        matches!(self, Self::Perfect(_))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Greedy => "greedy",
            Self::Perfect(_) => "perfect play",
            Self::Agent(agent, ..) => &agent.name,
        }
    }

    /// The games for a precise measurement: about ±0.5 points in Ur. Slower games get fewer.
    pub fn precise_games(&self, rules: Rules) -> u64 {
        match rules {
            _ if self.is_perfect() => 4_000,
            _ if let Self::Agent(.., games) = self => *games,
            Rules::Ur(_) => 20_000,
            _ => rules.scale().fewer(2_000).max(40).next_multiple_of(40),
        }
    }

    /// The mind's win rate against this baseline. It is 0 if the mind cannot play these rules.
    pub fn measure(
        &self,
        rules: Rules,
        mind: Mind,
        seed: Seed,
        games: u64,
    ) -> impl Future<Output = Rate> + use<> {
        let baseline = self.clone();
        async move {
            let rate = match (baseline, rules) {
                (Self::Perfect(solution), Rules::Ur(rules)) => {
                    let exam = Exam { rules, seed, games: Some(games), finds_faults: false };
                    match Ur::bot(&mind, Some(&solution)) {
                        Some(player) => Some(exam.sit(player, solution).await.win_rate()),
                        None => None,
                    }
                }
                (baseline, _) => {
                    let (rival, solution) = match &baseline {
                        Self::Agent(agent, solution, _) => (&agent.file.mind, solution.as_ref()),
                        _ => (&Mind::Greedy, None),
                    };
                    with_game!(rules, game => against(game, [&mind, rival], solution, seed, games).await)
                }
            };
            rate.unwrap_or_default()
        }
    }

    pub fn measure_champion(
        &self,
        config: &RunConfig,
        generation: &Generation,
        games: u64,
    ) -> impl Future<Output = Rate> + use<> {
        let mind = config.genome.mind(&generation.champion.genomes);
        self.measure(config.rules, mind, fresh_dice(config.seed, generation.number), games)
    }
}

async fn against<G: Playable>(
    game: G,
    [mind, rival]: [&Mind; 2],
    solution: Option<&Solution>,
    seed: Seed,
    games: u64,
) -> Option<Rate> {
    Some(duel(game, [G::bot(mind, None)?, G::bot(rival, solution)?], seed, games).await.rate())
}
