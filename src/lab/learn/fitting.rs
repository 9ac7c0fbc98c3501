//! A network that is being fitted to [examples](super::examples) by gradient descent.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    adam::Adam,
    backprop::gradient,
    examples::{Example, Target},
    round::Round,
    soap::Soap,
};
use crate::{
    ai::{
        evaluator::{chance_from, log_odds_of},
        network::{Network, NetworkInputs, Signals},
        pool,
    },
    rules::{
        Game,
        chance::{Draw, Seed, Stream},
    },
};

const GAMES_A_JOB: usize = 8;
/// A step's examples are always split into this many parts, so that its sums are the same on any
/// number of threads.
const PARTS: usize = 4;

/// How a round's examples are learned.
#[derive(Clone, Copy)]
pub struct Descent {
    examples_a_part: usize,
    first_rate: f32,
    /// The temperature of the softmax over a roll's moves, in log-odds.
    temperature: f32,
    /// The weight of the loss on the values, relative to the loss on the order of the moves.
    value_weight: f32,
    /// Whether a step follows [`Soap`], and not [`Adam`] alone.
    is_preconditioned: bool,
}

impl Descent {
    pub const USUAL: Self = Self {
        examples_a_part: 128,
        first_rate: 0.003,
        temperature: 0.04,
        value_weight: 4.0,
        is_preconditioned: false,
    };
    /// For examples that take far longer to make than to learn.
    pub const THOROUGH: Self = Self {
        examples_a_part: 64,
        first_rate: 0.006,
        temperature: 0.08,
        value_weight: 1.0,
        is_preconditioned: true,
    };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitting {
    inputs: usize,
    hidden: Vec<usize>,
    numbers: Vec<f32>,
    adam: Adam,
    /// One for each layer, from the first preconditioned step on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    soap: Vec<Soap>,
}

impl Fitting {
    /// A network with He initialisation.
    pub fn new(inputs: usize, hidden: &[usize], seed: Seed) -> Self {
        let (mut network, mut stream) = (Network::blank(inputs, hidden), seed.stream());
        for layer in network.layers().to_vec() {
            let deviation = (2.0 / layer.sources.max(8) as f32).sqrt();
            for source in 0..layer.sources {
                let row = &mut network.numbers_mut()[layer.place(source, 0)..][..layer.units];
                row.fill_with(|| stream.normal() as f32 * deviation);
            }
        }
        let numbers = network.numbers().to_vec();
        Self {
            inputs,
            hidden: hidden.into(),
            adam: Adam::new(numbers.len()),
            numbers,
            soap: Vec::new(),
        }
    }

    pub fn network(&self) -> Network {
        let mut network = Network::blank(self.inputs, &self.hidden);
        network.numbers_mut().copy_from_slice(&self.numbers);
        network
    }

    /// Trains on the examples that `play` makes from about `games` games. Returns
    /// the exact number of games.
    pub async fn round<G: Game>(
        &mut self,
        game: &G,
        encoding: impl NetworkInputs<G>,
        round: Round,
        (games, descent): (u64, Descent),
        play: impl Fn(&mut Stream) -> Vec<Example<G>> + Send + Sync + 'static,
    ) -> u64 {
        let jobs = (games as usize).div_ceil(GAMES_A_JOB);
        let games = move |job: usize| {
            let mut stream = round.seed.branch(1 + job as u64).stream();
            (0..GAMES_A_JOB).flat_map(|_| play(&mut stream)).collect::<Vec<_>>()
        };
        let mut examples: Vec<_> = pool::map(jobs, games).await.into_iter().flatten().collect();
        round.seed.branch(0).stream().shuffle(&mut examples);
        let steps = examples.len().div_ceil(PARTS * descent.examples_a_part);
        let (examples, rate) = (Arc::new(examples), descent.first_rate * round.remaining());
        for step in 0..steps {
            let (network, game, examples) = (self.network(), game.clone(), Arc::clone(&examples));
            let layers = network.layers().to_vec();
            let part = move |part: usize| {
                let [first, end] = [0, 1]
                    .map(|edge| (step * PARTS + part + edge) * examples.len() / (steps * PARTS));
                gradient_of(&network, &game, encoding, &examples[first..end], descent)
            };
            let add = |mut sum: Vec<f32>, part: Vec<f32>| {
                sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += part);
                sum
            };
            let sum = pool::map(PARTS, part).await.into_iter().reduce(add).unwrap_or_default();
            if descent.is_preconditioned {
                self.soap.extend(layers[self.soap.len()..].iter().map(Soap::new));
                let done = (round.number as f32 + step as f32 / steps as f32) / round.of as f32;
                for (soap, layer) in self.soap.iter_mut().zip(&layers) {
                    soap.step(layer, &mut self.numbers, &sum, rate, done);
                }
            } else {
                self.adam.step(&mut self.numbers, &sum, rate);
            }
        }
        (jobs * GAMES_A_JOB) as u64
    }
}

fn gradient_of<G: Game>(
    network: &Network,
    game: &G,
    encoding: impl NetworkInputs<G>,
    examples: &[Example<G>],
    descent: Descent,
) -> Vec<f32> {
    let width = network.layers()[0].sources;
    let mut inputs = vec![0.0; width * examples.iter().map(Vec::len).sum::<usize>()];
    for (row, target) in inputs.chunks_exact_mut(width).zip(examples.iter().flatten()) {
        Signals::of(encoding, game, &target.position)
            .iter()
            .for_each(|(source, strength)| row[source] = strength);
    }
    gradient(network, inputs, |log_odds| {
        let mut slopes = Vec::with_capacity(log_odds.len());
        for targets in examples {
            add_slopes(targets, &log_odds[slopes.len()..][..targets.len()], descent, &mut slopes);
        }
        slopes
    })
}

/// Appends the loss's derivative for each target. The loss is the cross-entropy of the values, plus
/// that of the softmax over the moves, which weighs less as the game is decided.
fn add_slopes<G: Game>(
    targets: &[Target<G>],
    log_odds: &[f32],
    descent: Descent,
    slopes: &mut Vec<f32>,
) {
    let sign = |index: usize| if targets[index].is_own_turn { 1.0 } else { -1.0 };
    let softmax = |log_odds: &dyn Fn(usize) -> f32| {
        let mut softmax: Vec<_> = (0..targets.len()).map(log_odds).collect();
        let highest = softmax.iter().copied().fold(f32::MIN, f32::max);
        softmax.iter_mut().for_each(|weight| {
            *weight = libm::expf(((*weight - highest) / descent.temperature).max(-30.0))
        });
        let total: f32 = softmax.iter().sum();
        softmax.into_iter().map(move |weight| weight / total)
    };
    let value_slope = |index: usize| {
        descent.value_weight * (chance_from(sign(index) * log_odds[index]) - targets[index].value)
    };
    if targets.len() == 1 {
        return slopes.push(sign(0) * value_slope(0));
    }
    let stake = 4.0 * targets[0].value * (1.0 - targets[0].value);
    let (own, wanted) = (
        softmax(&|index| sign(index) * log_odds[index]),
        softmax(&|index| log_odds_of(targets[index].value)),
    );
    for (index, (own, wanted)) in own.zip(wanted).enumerate() {
        slopes.push(sign(index) * (value_slope(index) + stake * (own - wanted)));
    }
}
