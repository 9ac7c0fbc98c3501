//! Values many positions at once, a position to a lane.
//!
//! It fuses its multiplications, so its last bits differ between processors. That will do for
//! making examples, but not for an agent's moves.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::{
    ai::{
        evaluator::chance_from,
        network::{Layer, Network, NetworkEvaluator, NetworkInputs},
    },
    rules::Game,
};

/// The chance that the side to move wins, in each position.
pub fn values<G: Game>(
    NetworkEvaluator { encoding, network }: &NetworkEvaluator<impl NetworkInputs<G>>,
    game: &G,
    positions: &[G::Position],
) -> Vec<f32> {
    dispatch!(Level::new(), simd => values_with(simd, network, *encoding, game, positions))
}

#[inline(always)]
fn values_with<S: Simd, G: Game>(
    simd: S,
    network: &Network,
    encoding: impl NetworkInputs<G>,
    game: &G,
    positions: &[G::Position],
) -> Vec<f32> {
    let (layers, numbers) = (network.layers(), network.numbers());
    let (hidden, output) = (&layers[..layers.len() - 1], layers[layers.len() - 1]);
    let widest = layers.iter().map(|layer| layer.sources.max(layer.stride)).max().unwrap_or(0);
    let (zero, mut values) = (S::f32s::splat(simd, 0.0), Vec::with_capacity(positions.len()));
    let (mut both, mut rows) = (vec![zero; 2 * widest], vec![0; widest]);
    let (mut sources, mut units) = both.split_at_mut(widest);
    for batch in positions.chunks(S::f32s::LEN) {
        encoding.see_all(simd, game, batch, &mut sources[..layers[0].sources]);
        for layer in hidden {
            // The positions are much alike, so many a source is 0 in all of them.
            let mut count = 0;
            for source in 0..layer.sources {
                (sources[count], rows[count]) = (sources[source], layer.place(source, 0));
                count += usize::from(!sources[source].simd_eq(0.0).all_true());
            }
            let (active, rows) = (&sources[..count], &rows[..count]);
            match S::f32s::LEN {
                16.. => activate::<S, 16>(simd, layer, numbers, (active, rows), units),
                _ => activate::<S, 8>(simd, layer, numbers, (active, rows), units),
            }
            std::mem::swap(&mut sources, &mut units);
        }
        let mut sum = zero + numbers[output.place(output.sources, 0)];
        for source in 0..output.sources {
            sum += sources[source] * numbers[output.place(source, 0)];
        }
        for lane in 0..batch.len() {
            values.push(chance_from(sum[lane]));
        }
    }
    values
}

/// Each source comes with the place of its weights. The sums of a `BLOCK` of units are kept in
/// registers, and it divides every hidden layer's stride.
#[inline(always)]
fn activate<S: Simd, const BLOCK: usize>(
    simd: S,
    layer: &Layer,
    numbers: &[f32],
    (sources, rows): (&[S::f32s], &[usize]),
    units: &mut [S::f32s],
) {
    for block in 0..layer.units.div_ceil(BLOCK) {
        let mut sums = [S::f32s::splat(simd, 0.0); BLOCK];
        for source in 0..sources.len() {
            let weights = &numbers[rows[source] + block * BLOCK..][..BLOCK];
            for unit in 0..BLOCK {
                sums[unit] = sources[source].mul_add(weights[unit], sums[unit]);
            }
        }
        let biases = &numbers[layer.place(layer.sources, block * BLOCK)..][..BLOCK];
        for unit in 0..BLOCK {
            units[block * BLOCK + unit] = (sums[unit] + biases[unit]).max(0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ai::{Evaluator, network::Width},
        games::ur::{Ur, agents::InputSet},
        lab::learn::Fitting,
        rules::chance::Seed,
        testing::positions_of_a_game,
    };

    #[test]
    fn a_batch_gets_the_values_that_its_positions_get_singly() {
        let (game, encoding) = (Ur::default(), InputSet::Features);
        let network = Fitting::new(encoding.width(), &[37, 200, 5], Seed(1)).network().into();
        let (own, positions) =
            (NetworkEvaluator { encoding, network }, positions_of_a_game(game, 1));
        let together = values(&own, &game, &positions[..45]);
        assert_eq!(together.len(), 45);
        for (position, value) in positions.iter().zip(together) {
            assert!((own.value(&game, position) - value).abs() < 1e-5);
        }
    }
}
