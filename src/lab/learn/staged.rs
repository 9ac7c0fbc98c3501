//! Learns Othello's [`Staged`] weights: each position's value is drawn towards what a search finds
//! there and later in the game, and towards the exact score of its ending.

use serde::{Deserialize, Serialize};

use super::round::Round;
use crate::{
    ai::pool,
    games::othello::{DISC, Othello, Position, Searcher, Staged, Stages},
    rules::{
        Game,
        chance::{Draw, Stream},
    },
};

const JOBS: usize = 64;
const GAMES_A_JOB: usize = 16;
/// From this many empty squares on, the search is exact.
const ENDING: u32 = 9;
/// A game opens with up to this many random moves.
const LONGEST_OPENING: usize = 12;
const EXPLORATION: f32 = 0.08;
/// The λ of TD(λ): how much of a later correction is passed back over a move that did not explore.
const TRACE: f32 = 0.85;
/// The share of an error that a new pattern takes. A pattern takes less as it is seen more.
const FIRST_RATE: f32 = 0.02;
const SIGHTINGS_TO_SLOW: f32 = 500.0;
/// The share of a correction that goes to every stage, so that a rare pattern learns from all.
const SHARED: f32 = 0.3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StagedLearning {
    /// In discs.
    weights: Vec<Stages<f32>>,
    sightings: Vec<u32>,
}

/// The positions of a game, each with the final lead to learn for its mover.
fn self_play(searcher: &mut Searcher, stream: &mut Stream) -> Vec<(Position, f32)> {
    let (game, opening) = (Othello(0), stream.below(LONGEST_OPENING + 1));
    let (mut position, mut visited) = (game.start(), Vec::new());
    loop {
        let empties = (position.own | position.other).count_zeros();
        let depth = if empties <= ENDING { empties } else { StagedLearning::DEPTH };
        let Some((best, value)) = searcher.best(&position, depth) else { break };
        let mut moves = game.moves(&position, ());
        let explores = visited.len() < opening || stream.fraction() < EXPLORATION;
        let chosen = if explores { moves.nth(stream.below(moves.len())).flatten() } else { best };
        visited.push((position, value, chosen == best && depth < empties));
        position = game.play(&position, chosen);
    }
    let mut later = 0.0;
    let example = |(position, value, is_followed): (Position, f32, bool)| {
        later = if is_followed { value + TRACE * (-later - value) } else { value };
        (position, later)
    };
    visited.into_iter().rev().map(example).collect()
}

impl StagedLearning {
    /// Of the search that it learns from. A deeper one teaches less in the same time.
    pub const DEPTH: u32 = 2;

    pub fn new() -> Self {
        Self {
            weights: vec![Stages::default(); Staged::length()],
            sightings: vec![0; Staged::length()],
        }
    }

    pub fn evaluator(&self) -> Staged {
        let rounded = |weight: f32| (weight * DISC as f32 + 0.5_f32.copysign(weight)) as i8;
        Staged::new(self.weights.iter().map(|weights| weights.map(rounded)).collect())
    }

    /// Returns how many games it has played.
    pub async fn round(&mut self, round: Round) -> u64 {
        let evaluator = self.evaluator();
        let games = move |job: usize| {
            let mut stream = round.seed.branch(1 + job as u64).stream();
            let play = |_| self_play(&mut Searcher::new(evaluator.clone()), &mut stream);
            let example = |(position, lead)| Some((Staged::terms(&position)?, lead));
            (0..GAMES_A_JOB).flat_map(play).filter_map(example).collect::<Vec<_>>()
        };
        let jobs = pool::map(JOBS, games).await;
        let mut examples: Vec<_> = jobs.iter().flatten().collect();
        round.seed.branch(0).stream().shuffle(&mut examples);
        let rate = FIRST_RATE * round.remaining();
        for ((terms, shares), lead) in examples {
            let mut sums = Stages::<f32>::default();
            for &term in terms {
                sums.iter_mut()
                    .zip(self.weights[term as usize])
                    .for_each(|(sum, weight)| *sum += weight);
            }
            let error = lead - sums.iter().zip(shares).map(|(sum, share)| sum * share).sum::<f32>();
            let changes = shares.map(|share| rate * error * (SHARED + (1.0 - SHARED) * share));
            for term in terms.map(|term| term as usize) {
                let pace = 1.0 / (1.0 + self.sightings[term] as f32 / SIGHTINGS_TO_SLOW).sqrt();
                self.sightings[term] = self.sightings[term].saturating_add(1);
                self.weights[term]
                    .iter_mut()
                    .zip(changes)
                    .for_each(|(weight, change)| *weight += pace * change);
            }
        }
        (JOBS * GAMES_A_JOB) as u64
    }
}
