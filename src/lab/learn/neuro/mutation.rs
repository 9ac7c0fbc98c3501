//! Whitened mutations, which disturb a network's play equally in every direction.
//!
//! Inputs differ widely in how much they tell one move from another, and many say nearly the same.
//! Their covariance over the parent's own games is undone before a mutation is applied.

use super::genome::{NetworkGenome, for_seat};
use crate::{
    ai::{
        Agent,
        evaluator::{chance_from, worth},
        fixture::GameResult,
        network::{Network, NetworkInputs, Signals},
    },
    lab::evolve::cholesky,
    rules::{
        Game,
        chance::{Draw, Seed, Stream},
    },
};

pub const GAMES: u64 = 60;
/// The weight in the covariance of the inputs themselves, relative to their differences between
/// moves.
const LEVEL_WEIGHT: f32 = 0.02;
/// Added to the covariance's diagonal, so that an input that was always 0 gets a bounded mutation.
const RIDGE: f32 = 0.003;

pub struct Mutation {
    /// The inverse of the covariance's Cholesky factor, by rows.
    directions: Vec<Vec<f32>>,
    /// The typical gap between the parent's outputs for two moves.
    pub gap: f32,
    /// The inputs of some of the positions.
    samples: Vec<Vec<f32>>,
}

/// Plays by a network's raw output, whatever its scale.
pub struct RawOutputAgent<S> {
    pub encoding: S,
    pub network: Network,
}

impl<S> RawOutputAgent<S> {
    /// The network's output after a move, for the side that makes it.
    fn output<G: Game>(&self, game: &G, position: &G::Position, candidate: G::Move) -> f32
    where
        S: NetworkInputs<G>,
    {
        let after = game.play(position, candidate);
        let output = self.network.log_odds(self.encoding, game, &after);
        for_seat(game, &after, game.to_move(position), output)
    }
}

impl<G: Game, S: NetworkInputs<G>> Agent<G> for RawOutputAgent<S> {
    fn choose(
        &self,
        game: &G,
        position: &G::Position,
        moves: G::Moves,
        _: &mut Stream,
    ) -> Option<G::Move> {
        let valued = moves.map(|candidate| (candidate, self.output(game, position, candidate)));
        Some(valued.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }
}

impl Mutation {
    /// Watches the parent play itself. Also gives the scale that makes its outputs log-odds.
    pub fn study<G: Game, S: NetworkInputs<G>>(
        game: &G,
        encoding: S,
        parent: &NetworkGenome,
        seed: Seed,
    ) -> (Self, f32) {
        let (player, width) =
            (RawOutputAgent { encoding, network: parent.network(1.0) }, parent.linear.len());
        let mut covariance: Vec<Vec<f32>> = (1..=width).map(|length| vec![0.0; length]).collect();
        let (mut gaps, mut forecasts, mut samples) = (Vec::new(), Vec::new(), Vec::new());
        let mut stream = seed.branch(GAMES).stream();
        for index in 0..GAMES {
            let mut outputs = Vec::new();
            let watch = |position: &G::Position, roll, chosen| {
                let mut others = game.moves(position, roll).filter(|&other| other != chosen);
                let other = others.nth(stream.below(others.clone().count()));
                let Some(pair) = other.map(|other| [chosen, other]) else { return };
                let [Some(own), Some(rival)] =
                    pair.map(|candidate| inputs_after(game, encoding, position, candidate, width))
                else {
                    return;
                };
                let [first, second] =
                    pair.map(|candidate| player.output(game, position, candidate));
                let difference: Vec<_> = own.iter().zip(&rival).map(|(a, b)| a - b).collect();
                add_square(&mut covariance, &difference, 1.0);
                add_square(&mut covariance, &own, LEVEL_WEIGHT);
                gaps.push(first - second);
                outputs.push((game.to_move(position), first));
                samples.extend((gaps.len() % 16 == 1).then_some(own));
            };
            let outcome =
                GameResult::play(game, [&player; 2], seed, 2 * index, watch).played.outcome;
            forecasts
                .extend(outputs.into_iter().map(|(seat, output)| (output, worth(outcome, seat))));
        }
        let count = gaps.len().max(1) as f32;
        let mean = |row: &Vec<f32>| {
            let ridge = |column| if column == row.len() { RIDGE } else { 0.0 };
            (1..).zip(row).map(|(column, sum)| f64::from(sum / count + ridge(column))).collect()
        };
        let directions = inverse(&cholesky(&covariance.iter().map(mean).collect::<Vec<_>>()));
        let gap = (gaps.iter().map(|gap| gap * gap).sum::<f32>() / count).sqrt().max(0.01);
        (Self { directions, gap, samples }, confidence(&forecasts))
    }

    /// The change of weights that `amounts` of the directions make, for one unit after another.
    pub fn applied_to(&self, amounts: &[f32]) -> Vec<f32> {
        let mut change = vec![0.0; amounts.len()];
        let width = self.directions.len();
        for (change, amounts) in change.chunks_mut(width).zip(amounts.chunks(width)) {
            for (direction, amount) in self.directions.iter().zip(amounts) {
                change.iter_mut().zip(direction).for_each(|(sum, part)| *sum += amount * part);
            }
        }
        change
    }

    /// Random weights for a new unit, `size` times as strong as the parent. Its bias puts its
    /// threshold at one of the sampled positions.
    pub fn random_unit(&self, size: f32, stream: &mut Stream) -> Vec<f32> {
        let width = self.directions.len();
        let size = size * self.gap / (width as f32).sqrt();
        let mut weights = self.applied_to(&stream.signs(width));
        weights.iter_mut().for_each(|weight| *weight *= size);
        if let Some(inputs) = self.samples.get(stream.below(self.samples.len())) {
            // The last input is 1, or −1 where all of them have been negated.
            weights[width - 1] -= inputs[width - 1]
                * inputs.iter().zip(&weights).map(|(input, weight)| input * weight).sum::<f32>();
        }
        weights
    }
}

/// The inputs after a move, with a 1 for the bias, all negated if the turn has passed. `None` if
/// the move ends the game.
fn inputs_after<G: Game>(
    game: &G,
    encoding: impl NetworkInputs<G>,
    position: &G::Position,
    candidate: G::Move,
    width: usize,
) -> Option<Vec<f32>> {
    let after =
        Some(game.play(position, candidate)).filter(|after| game.outcome(after).is_none())?;
    let (sign, mut inputs) =
        (if game.to_move(&after) == game.to_move(position) { 1.0 } else { -1.0 }, vec![0.0; width]);
    inputs[width - 1] = sign;
    let signals = Signals::of(encoding, game, &after);
    signals.iter().for_each(|(source, strength)| inputs[source] = sign * strength);
    Some(inputs)
}

fn add_square(triangle: &mut [Vec<f32>], vector: &[f32], weight: f32) {
    for (row, value) in triangle.iter_mut().zip(vector).filter(|(_, value)| **value != 0.0) {
        row.iter_mut().zip(vector).for_each(|(sum, other)| *sum += weight * value * other);
    }
}

/// The inverse of a lower triangular matrix.
fn inverse(triangle: &[Vec<f64>]) -> Vec<Vec<f32>> {
    let mut rows: Vec<Vec<f64>> = Vec::new();
    for (index, entries) in triangle.iter().enumerate() {
        let mut row = vec![0.0; index + 1];
        row[index] = 1.0;
        for (above, entry) in rows.iter().zip(entries) {
            row.iter_mut().zip(above).for_each(|(value, above)| *value -= entry * above);
        }
        rows.push(row.into_iter().map(|value| value / entries[index]).collect());
    }
    rows.iter().map(|row| row.iter().map(|&value| value as f32).collect()).collect()
}

/// The scale at which outputs best foretell their games' results, by bisection.
fn confidence(forecasts: &[(f32, f32)]) -> f32 {
    let (mut low, mut high) = (0.01_f32, 2.0);
    for _ in 0..12 {
        let middle = (low * high).sqrt();
        let slope =
            |&(output, result): &(f32, f32)| output * (chance_from(middle * output) - result);
        let excess: f32 = forecasts.iter().map(slope).sum();
        (low, high) = if excess > 0.0 { (low, middle) } else { (middle, high) };
    }
    low
}
