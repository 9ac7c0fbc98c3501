//! Backpropagation through a [`Network`], a batch at a time.

use super::matrix::Matrix;
use crate::ai::network::Network;

/// The gradient of a loss with respect to each of the network's numbers.
///
/// `inputs` has a row for each position. `slopes` takes the network's output for each position, and
/// returns the loss's derivative with respect to it.
pub fn gradient(
    network: &Network,
    inputs: Vec<f32>,
    slopes: impl FnOnce(&[f32]) -> Vec<f32>,
) -> Vec<f32> {
    let (layers, numbers) = (network.layers(), network.numbers());
    let rows = inputs.len() / layers[0].sources;
    let weights = |depth: usize| {
        let layer = layers[depth];
        Matrix::new(&numbers[layer.start..], [layer.sources, layer.units], layer.stride)
    };
    let mut activations = vec![inputs];
    for (depth, layer) in layers.iter().enumerate() {
        let mut sums = numbers[layer.place(layer.sources, 0)..][..layer.units].repeat(rows);
        let sources = Matrix::new(&activations[depth], [rows, layer.sources], layer.sources);
        sources.add_product(weights(depth), &mut sums, layer.units);
        if depth + 1 < layers.len() {
            sums.iter_mut().for_each(|sum| *sum = sum.max(0.0));
        }
        activations.push(sums);
    }

    let (mut delta, mut gradient) = (slopes(&activations[layers.len()]), vec![0.0; numbers.len()]);
    for (depth, layer) in layers.iter().enumerate().rev() {
        let sources = Matrix::new(&activations[depth], [rows, layer.sources], layer.sources);
        let deltas = Matrix::new(&delta, [rows, layer.units], layer.units);
        sources.transposed().add_product(deltas, &mut gradient[layer.start..], layer.stride);
        for row in delta.chunks_exact(layer.units) {
            let biases = &mut gradient[layer.place(layer.sources, 0)..];
            biases.iter_mut().zip(row).for_each(|(bias, delta)| *bias += delta);
        }
        if depth > 0 {
            let mut earlier = vec![0.0; rows * layer.sources];
            deltas.add_product(weights(depth).transposed(), &mut earlier, layer.sources);
            for (delta, &activation) in earlier.iter_mut().zip(&activations[depth]) {
                *delta = if activation > 0.0 { *delta } else { 0.0 };
            }
            delta = earlier;
        }
    }
    gradient
}
