//! Adam's rule for a step of gradient descent.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: u64,
}

impl Adam {
    const BETAS: [f32; 2] = [0.9, 0.995];

    pub fn new(numbers: usize) -> Self {
        Self { means: vec![0.0; numbers], squares: vec![0.0; numbers], steps: 0 }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn step(&mut self, numbers: &mut [f32], gradient: &[f32], rate: f32) {
        self.steps += 1;
        let [of_mean, of_square] = Self::BETAS;
        let [mean_filled, square_filled] =
            Self::BETAS.map(|beta| 1.0 - libm::powf(beta, self.steps as f32));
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
