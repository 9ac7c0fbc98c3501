//! Neuroevolution, in which only the results of games decide anything.
//!
//! A network starts as a plain weighted sum of its inputs. Its weights evolve by a mirrored
//! evolution strategy: twins with opposite mutations play each other, and the parent moves towards
//! the winners. Its shape evolves by mutants with a unit more or less, which must beat the parent.

mod batch;
mod genome;
mod mutation;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::{
    batch::lead,
    genome::{MOST_UNITS, NetworkGenome, Unit},
    mutation::Mutation,
};
use super::round::Round;
use crate::{
    ai::{
        network::{Network, NetworkInputs},
        pool,
    },
    rules::{
        Game,
        chance::{Draw, Seed},
    },
};

const JOBS: usize = 64;
const TWINS_A_JOB: usize = 32;
/// The games that each pair of twins plays.
const GAMES: u64 = 32;
/// A mutation's size, as a share of the typical gap between two moves: at the start and at the end.
const REACH: [f32; 2] = [0.35, 0.2];
const FIRST_STEP: f32 = 6.0;
const ROUNDS_A_RESHAPING: u64 = 10;
/// The games needed grow as the square of the weights, so a short run may have only a few units.
const ROUNDS_A_UNIT: u64 = 200;
/// How many mutants with an extra unit are tried in each reshaping.
const NEW_UNITS: usize = 8;
/// The strength of a new unit, relative to the parent's output.
const NEW_SIZE: f32 = 0.2;
const GAMES_A_MUTANT: u64 = 4_000;
/// The lead that a mutant with a unit removed needs: two standard errors of its games.
const CLEAR_LEAD: f32 = 0.022;
/// The shape is left alone over this last share of a run, for the weights to settle.
const SETTLING: f32 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neuro {
    #[serde(rename = "design")]
    genome: NetworkGenome,
    /// The factor that turns the network's output into log-odds. It changes no move.
    confidence: f32,
}

/// The twins in a job, and the games of each pair. A slow game gets fewer of both.
fn effort<G: Game>() -> (usize, u64) {
    let games_a_job = G::SCALE.fewer(TWINS_A_JOB as u64 * GAMES);
    let games = games_a_job.isqrt().next_multiple_of(2);
    ((games_a_job / games).max(1) as usize, games)
}

impl Neuro {
    pub fn new(inputs: usize, seed: Seed) -> Self {
        Self { genome: NetworkGenome::random(inputs, &mut seed.stream()), confidence: 1.0 }
    }

    pub fn network(&self) -> Network {
        self.genome.network(self.confidence)
    }

    /// One generation. Returns how many games it has played.
    pub async fn round<G: Game>(
        &mut self,
        game: &G,
        encoding: impl NetworkInputs<G>,
        round: Round,
    ) -> u64 {
        let (mutation, confidence) =
            Mutation::study(game, encoding, &self.genome, round.seed.branch(0));
        self.confidence = confidence;
        let mutation = Arc::new(mutation);
        self.move_weights(game, encoding, &mutation, round).await;
        let (twins_a_job, games_a_pair) = effort::<G>();
        let mut games = mutation::GAMES + (JOBS * twins_a_job) as u64 * games_a_pair;
        if (round.number + 1).is_multiple_of(ROUNDS_A_RESHAPING) && round.remaining() > SETTLING {
            games += self.reshape(game, encoding, &mutation, round).await;
        }
        games
    }

    async fn move_weights<G: Game>(
        &mut self,
        game: &G,
        encoding: impl NetworkInputs<G>,
        mutation: &Arc<Mutation>,
        round: Round,
    ) {
        let (genes, parent, game, shared) =
            (self.genome.genes(), self.genome.clone(), game.clone(), Arc::clone(mutation));
        let reach = REACH[1] + (REACH[0] - REACH[1]) * libm::powf(round.remaining(), 4.0);
        let size = reach * mutation.gap / (genes as f32).sqrt();
        let step = FIRST_STEP * round.remaining() / (reach * reach);
        let (twins_a_job, games) = effort::<G>();
        let job = move |job: usize| {
            let mut sum = vec![0.0; genes];
            for twins in 0..twins_a_job {
                let seed = round.seed.branch(2).branch((job * twins_a_job + twins) as u64);
                let signs = seed.branch(0).stream().signs(genes);
                let change = shared.applied_to(&signs);
                let [first, second] = [size, -size].map(|size| parent.moved(&change, size));
                let lead = lead(&game, encoding, [&first, &second], seed.branch(1), games);
                sum.iter_mut().zip(signs).for_each(|(sum, sign)| *sum += lead * sign);
            }
            sum
        };
        let sums = pool::map(JOBS, job).await;
        let mean: Vec<_> = (0..genes)
            .map(|gene| sums.iter().map(|sum| sum[gene]).sum::<f32>() / (JOBS * twins_a_job) as f32)
            .collect();
        // Only the direction of the weights matters, so they are kept at one size.
        let moved = self.genome.moved(&mutation.applied_to(&mean), step * size);
        self.genome = moved.scaled(1.0 / mutation.gap.sqrt());
    }

    /// Returns how many games it has played.
    async fn reshape<G: Game>(
        &mut self,
        game: &G,
        encoding: impl NetworkInputs<G>,
        mutation: &Mutation,
        round: Round,
    ) -> u64 {
        let (seed, units) = (round.seed.branch(1), self.genome.units.len());
        let mut stream = seed.branch(0).stream();
        let pruned = (0..units).map(|unit| {
            let mut genome = self.genome.clone();
            genome.units.remove(unit);
            genome
        });
        let has_room = units < MOST_UNITS.min(1 + (round.of / ROUNDS_A_UNIT) as usize);
        let grown = (0..if has_room { NEW_UNITS } else { 0 }).map(|_| {
            let (mut genome, weights) =
                (self.genome.clone(), mutation.random_unit(NEW_SIZE, &mut stream));
            genome.units.push(Unit { excites: stream.below(2) == 0, weights });
            genome
        });
        let mutants: Arc<[NetworkGenome]> = pruned.chain(grown).collect();
        let (parent, game, entrants) = (self.genome.clone(), game.clone(), Arc::clone(&mutants));
        let games = G::SCALE.fewer(GAMES_A_MUTANT);
        let trial = move |number: usize| {
            lead(&game, encoding, [&entrants[number], &parent], seed.branch(1), games)
        };
        let leads = pool::map(mutants.len(), trial).await;
        // A young unit is worth little as yet, so it goes only if it is shown to do harm.
        let bar =
            |number: usize| if mutants[number].units.len() < units { CLEAR_LEAD } else { 0.0 };
        let best = (0..mutants.len())
            .filter(|&number| leads[number] > bar(number))
            .max_by(|&a, &b| leads[a].total_cmp(&leads[b]));
        self.genome = best.map_or(&self.genome, |best| &mutants[best]).clone();
        mutants.len() as u64 * games
    }
}
