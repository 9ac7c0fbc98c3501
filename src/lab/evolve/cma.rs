//! CMA-ES, after Hansen's tutorial, with a Cholesky factor in place of the eigenvectors.
//!
//! The step size only sets the first covariance, which alone narrows the search: with noisy fitness
//! the usual step-size rule wanders, and its runs ended weaker.
//!
//! Only sums, products, square roots and `libm` are used, in one order, so that it repeats to the
//! bit on every machine.

use serde::{Deserialize, Serialize};

use crate::rules::chance::{Draw, Stream};

/// The first standard deviation of each gene, and its square.
pub const USUAL_STEP_SIZE: f32 = 0.1;
const USUAL_VARIANCE: f64 = 0.01;

/// A multivariate normal distribution over the genes, each as a fraction of its range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cma {
    mean: Vec<f64>,
    /// The covariance matrix's lower triangle, by rows.
    covariance: Vec<Vec<f64>>,
    /// The evolution path: a decaying sum of the mean's recent steps.
    path: Vec<f64>,
}

impl Cma {
    pub fn new(genes: usize) -> Self {
        Self::around(vec![0.5; genes], USUAL_STEP_SIZE)
    }

    pub fn around(mean: Vec<f64>, step_size: f32) -> Self {
        // By way of the ratio, the usual size gives the usual variance to the bit.
        let ratio = f64::from(step_size / USUAL_STEP_SIZE);
        let variance = USUAL_VARIANCE * ratio * ratio;
        let row = |row: usize| {
            (0..=row).map(|column| if column == row { variance } else { 0.0 }).collect()
        };
        Self { covariance: (0..mean.len()).map(row).collect(), path: vec![0.0; mean.len()], mean }
    }

    pub fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// Standard normal vectors, in mirrored pairs so that the samples balance about the mean.
    fn normals(&self, count: usize, stream: &mut Stream) -> Vec<Vec<f64>> {
        let pair = |_| {
            let normal: Vec<f64> = self.mean.iter().map(|_| stream.normal()).collect();
            [normal.iter().map(|value| -value).collect(), normal]
        };
        (0..count.div_ceil(2)).flat_map(pair).take(count).collect()
    }

    pub fn sample(&self, count: usize, stream: &mut Stream) -> impl Iterator<Item = Vec<f64>> {
        let factor = cholesky(&self.covariance);
        self.normals(count, stream).into_iter().map(move |normal| {
            let offsets = times(&factor, &normal);
            self.mean.iter().zip(offsets).map(|(mean, offset)| mean + offset).collect()
        })
    }

    /// Updates the distribution. `survivors` are the best of `count` samples, the fittest first,
    /// and `stream` must be in the state that drew those samples.
    pub fn learn(&mut self, count: usize, survivors: &[usize], stream: &mut Stream) {
        let (normals, factor) = (self.normals(count, stream), cholesky(&self.covariance));
        let merit = |rank: usize| libm::log((survivors.len() as f64 + 0.5) / (rank + 1) as f64);
        let total: f64 = (0..survivors.len()).map(merit).sum();
        let weights: Vec<f64> = (0..survivors.len()).map(|rank| merit(rank) / total).collect();
        let (genes, mass) = (self.mean.len() as f64, 1.0 / dot(&weights, &weights));

        let path_rate = (4.0 + mass / genes) / (genes + 4.0 + 2.0 * mass / genes);
        let rank_one = 2.0 / ((genes + 1.3) * (genes + 1.3) + mass);
        let rank_many = (2.0 * (mass - 1.75 + 1.0 / mass) / ((genes + 2.0) * (genes + 2.0) + mass))
            .min(1.0 - rank_one);

        let mut normal_shift = vec![0.0; self.mean.len()];
        for (&survivor, weight) in survivors.iter().zip(&weights) {
            blend(&mut normal_shift, 1.0, &normals[survivor], *weight);
        }
        let shift = times(&factor, &normal_shift);
        blend(&mut self.mean, 1.0, &shift, 1.0);
        let path_gain = (path_rate * (2.0 - path_rate) * mass).sqrt();
        blend(&mut self.path, 1.0 - path_rate, &shift, path_gain);

        let mut stretch = |kept: f64, along: &[f64], by: f64| {
            for (row, value) in self.covariance.iter_mut().zip(along) {
                blend(row, kept, along, by * value);
            }
        };
        stretch(1.0 - rank_one - rank_many, &self.path, rank_one);
        for (&survivor, weight) in survivors.iter().zip(&weights) {
            stretch(1.0, &times(&factor, &normals[survivor]), rank_many * weight);
        }
        // Keeps the variances finite and above 0, however long the run.
        let widest =
            self.covariance.iter().filter_map(|row| row.last().copied()).fold(0.0, f64::max);
        let scale = widest.clamp(1e-8, 1.0) / widest;
        self.covariance.iter_mut().flatten().for_each(|value| *value *= scale);
        self.covariance.iter_mut().enumerate().for_each(|(gene, row)| row[gene] += 1e-14);
    }
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

fn times(matrix: &[Vec<f64>], vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

fn blend(into: &mut [f64], kept: f64, other: &[f64], share: f64) {
    into.iter_mut().zip(other).for_each(|(value, other)| *value = kept * *value + share * other);
}

/// The Cholesky factor of a lower triangle. Its diagonal has a floor, so rounding cannot break it.
pub fn cholesky(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut factor: Vec<Vec<f64>> = Vec::new();
    for (index, entries) in matrix.iter().enumerate() {
        let mut row = Vec::with_capacity(index + 1);
        for (column, above) in factor.iter().enumerate() {
            row.push((entries[column] - dot(&row, above)) / above[column]);
        }
        row.push((entries[index] - dot(&row, &row)).max(1e-12 * entries[index]).sqrt());
        factor.push(row);
    }
    factor
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{lab::evolve::selection::ranking, rules::chance::Seed};

    fn search(
        genes: usize,
        count: usize,
        generations: u64,
        fitness: impl Fn(&[f64]) -> f64,
    ) -> Cma {
        let mut cma = Cma::new(genes);
        for generation in 0..generations {
            let stream = || Seed(generation).stream();
            let scores: Vec<f64> =
                cma.sample(count, &mut stream()).map(|point| fitness(&point)).collect();
            cma.learn(count, &ranking(&scores)[..count.div_ceil(2).max(2)], &mut stream());
        }
        cma
    }

    #[test]
    fn it_finds_the_bottom_of_a_narrow_slanting_valley() {
        let depth = |x: &[f64]| {
            -1e4 * (x[0] - x[1] - 0.3).powi(2) - (x[0] + x[1] - 0.9).powi(2) - (x[2] - 0.1).powi(2)
        };
        let cma = search(3, 40, 100, depth);
        assert!(
            cma.mean().iter().zip([0.6, 0.3, 0.1]).all(|(found, best)| (found - best).abs() < 1e-3),
            "{cma:?}"
        );
    }

    #[test]
    fn it_stays_finite_on_an_endless_slope_on_a_plain_and_in_a_pit() {
        let lands: [fn(&[f64]) -> f64; 3] = [|x| x[0], |_| 0.0, |x| -dot(x, x)];
        for (genes, count) in [(1, 2), (3, 3), (2, 60)] {
            for land in lands {
                let cma = search(genes, count, 5_000, land);
                let samples: Vec<_> = cma.sample(count, &mut Seed(1).stream()).flatten().collect();
                assert!(samples.iter().all(|value| value.abs() < 1e9), "{cma:?}");
            }
        }
    }
}
