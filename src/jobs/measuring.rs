//! The jobs that measure agents: alone, and against each other.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Job, link::Link};
use crate::{
    agents::{Mind, ladder::Rating},
    games::{Rules, ur::solve::Solution},
    lab::{
        duel::pair_count,
        profile::{Effort, Profile, Subject},
        tournament::{Field, Tournament},
    },
    rules::chance::Seed,
};

/// How many times a tournament reports its progress, at the most.
const REPORTS: u64 = 500;

#[derive(Serialize, Deserialize)]
pub struct MeasureProfile(pub Subject, pub Seed, pub Effort);

impl Job for MeasureProfile {
    type Update = ();
    type Output = Option<Profile>;

    async fn run(self, _: Link<()>) -> Self::Output {
        self.0.profile(self.1, self.2).await
    }
}

#[derive(Serialize, Deserialize)]
pub struct MeasureRating(pub Subject, pub Seed, pub Effort);

impl Job for MeasureRating {
    type Update = ();
    type Output = Option<Rating>;

    async fn run(self, _: Link<()>) -> Self::Output {
        self.0.rating(self.1, self.2).await
    }
}

#[derive(Serialize, Deserialize)]
pub struct PlayTournament {
    pub rules: Rules,
    pub minds: Vec<Mind>,
    pub seed: Seed,
    /// For each pair.
    pub games: u64,
    #[serde(skip)]
    pub solution: Option<Solution>,
}

impl Job for PlayTournament {
    /// The fraction of the games that are played.
    type Update = f32;
    type Output = Option<Tournament>;

    async fn run(self, link: Link<f32>) -> Self::Output {
        let Self { rules, minds, seed, games, solution } = self;
        let (total, mut played) = (pair_count(minds.len()) * games, 0u64);
        let mut tick = |_: &_, _| {
            played += 1;
            if played.is_multiple_of(total.div_ceil(REPORTS)) {
                link.send(played as f32 / total as f32);
            }
            ControlFlow::Continue(())
        };
        let field =
            Field { rules, minds: &minds, solution: solution.as_ref(), seed, games, names: None };
        let mut tournament = Tournament::new(minds.len());
        tournament.play(field, &mut tick).await?;
        Some(tournament)
    }
}
