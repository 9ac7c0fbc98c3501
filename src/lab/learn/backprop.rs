//! Backpropagation through a [`Network`], a batch at a time, and Adam's rule for the step.

use serde::{Deserialize, Serialize};

use crate::ai::network::Network;

#[derive(Clone, Copy)]
struct Matrix<'a> {
    numbers: &'a [f32],
    /// Rows and columns, as is the next.
    size: [usize; 2],
    steps: [usize; 2],
}

impl<'a> Matrix<'a> {
    fn new(numbers: &'a [f32], size: [usize; 2], stride: usize) -> Self {
        assert!(size[1] <= stride && size[0] * stride <= numbers.len());
        Self { numbers, size, steps: [stride, 1] }
    }

    fn transposed(self) -> Self {
        Self { size: [self.size[1], self.size[0]], steps: [self.steps[1], self.steps[0]], ..self }
    }

    /// Adds the product to `sums`, whose rows are `stride` long.
    fn add_product(self, other: Self, sums: &mut [f32], stride: usize) {
        let ([rows, inner], [_, columns]) = (self.size, other.size);
        assert!(inner == other.size[0] && columns <= stride && rows * stride <= sums.len());
        let [[a, b], [c, d]] =
            [self.steps, other.steps].map(|steps| steps.map(|step| step as isize));
        let (first, second) = (self.numbers.as_ptr(), other.numbers.as_ptr());
        // SAFETY: the assertions here and in `new` keep each of the three matrices within its slice.
        unsafe {
            matrixmultiply::sgemm(
                rows,
                inner,
                columns,
                1.0,
                first,
                a,
                b,
                second,
                c,
                d,
                1.0,
                sums.as_mut_ptr(),
                stride as isize,
                1,
            );
        }
    }
}

/// The slope of a loss by each of the network's numbers.
///
/// `inputs` has a row for each position. `slopes` is given their log-odds, and answers with the
/// loss's slope by each.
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
    let mut signals = vec![inputs];
    for (depth, layer) in layers.iter().enumerate() {
        let mut sums = numbers[layer.place(layer.sources, 0)..][..layer.units].repeat(rows);
        Matrix::new(&signals[depth], [rows, layer.sources], layer.sources).add_product(
            weights(depth),
            &mut sums,
            layer.units,
        );
        if depth + 1 < layers.len() {
            sums.iter_mut().for_each(|sum| *sum = sum.max(0.0));
        }
        signals.push(sums);
    }

    let (mut blame, mut gradient) = (slopes(&signals[layers.len()]), vec![0.0; numbers.len()]);
    for (depth, layer) in layers.iter().enumerate().rev() {
        let (sources, blamed) = (
            Matrix::new(&signals[depth], [rows, layer.sources], layer.sources),
            Matrix::new(&blame, [rows, layer.units], layer.units),
        );
        sources.transposed().add_product(blamed, &mut gradient[layer.start..], layer.stride);
        for row in blame.chunks_exact(layer.units) {
            gradient[layer.place(layer.sources, 0)..]
                .iter_mut()
                .zip(row)
                .for_each(|(bias, blame)| *bias += blame);
        }
        if depth > 0 {
            let mut earlier = vec![0.0; rows * layer.sources];
            blamed.add_product(weights(depth).transposed(), &mut earlier, layer.sources);
            earlier
                .iter_mut()
                .zip(&signals[depth])
                .for_each(|(blame, &signal)| *blame = if signal > 0.0 { *blame } else { 0.0 });
            blame = earlier;
        }
    }
    gradient
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: u64,
}

impl Adam {
    const MEMORIES: [f32; 2] = [0.9, 0.995];

    pub fn new(numbers: usize) -> Self {
        Self { means: vec![0.0; numbers], squares: vec![0.0; numbers], steps: 0 }
    }

    pub fn step(&mut self, numbers: &mut [f32], gradient: &[f32], rate: f32) {
        self.steps += 1;
        let [of_mean, of_square] = Self::MEMORIES;
        let [mean_filled, square_filled] =
            Self::MEMORIES.map(|memory| 1.0 - libm::powf(memory, self.steps as f32));
        let rate = rate * square_filled.sqrt() / mean_filled;
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((number, slope), (mean, square)) in numbers.iter_mut().zip(gradient).zip(moments) {
            // The numbers of a dead unit would decay into denormals, which are very slow.
            let faded = of_mean * *mean + (1.0 - of_mean) * slope;
            *mean = if faded.abs() < 1e-20 { 0.0 } else { faded };
            *square = of_square * *square + (1.0 - of_square) * slope * slope + 1e-20;
            *number -= rate * *mean / (square.sqrt() + 1e-8);
        }
    }
}
