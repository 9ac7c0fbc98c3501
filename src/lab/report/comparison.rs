//! Compares groups of runs by their last champions: the Mann-Whitney U test, Vargha and Delaney's
//! effect size, and Holm's correction for making many comparisons.

use statrs::function::erf::erfc;

use crate::lab::duel::{nth_pair, pair_count};

/// With no ties and a sample this small, the p-value is exact. SciPy draws the same line.
const MOST_EXACT: usize = 8;
pub const SIGNIFICANT: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub groups: [usize; 2],
    /// The pairs of runs in which the first group's is the stronger, a tie counting half.
    pub u: f64,
    /// A12: the share of all the pairs that those are.
    pub effect: f64,
    /// Two-sided.
    pub p: f64,
    pub corrected: f64,
}

/// Every pair of the samples that have two values or more.
pub fn compare_all(samples: &[Vec<f64>]) -> Vec<Comparison> {
    let pairs = (0..pair_count(samples.len())).map(nth_pair);
    let compare = |groups: [usize; 2]| {
        let [first, second] = groups.map(|group| &samples[group]);
        let (u, p) = mann_whitney(first, second);
        Comparison { groups, u, effect: u / (first.len() * second.len()) as f64, p, corrected: p }
    };
    let mut all: Vec<_> = pairs
        .filter(|pair| pair.iter().all(|&group| samples[group].len() > 1))
        .map(compare)
        .collect();
    all.sort_by(|a, b| a.p.total_cmp(&b.p));
    let mut least = 0.0;
    for (left, comparison) in (1..=all.len()).rev().zip(&mut all) {
        least = (left as f64 * comparison.p).clamp(least, 1.0);
        comparison.corrected = least;
    }
    all
}

/// The first sample's U, and the p-value.
fn mann_whitney(first: &[f64], second: &[f64]) -> (f64, f64) {
    let mut all: Vec<_> = first
        .iter()
        .map(|&value| (value, true))
        .chain(second.iter().map(|&value| (value, false)))
        .collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut u, mut below, mut ties) = (0.0, 0.0, 0.0);
    for equal in all.chunk_by(|a, b| a.0 == b.0) {
        let (size, own) =
            (equal.len() as f64, equal.iter().filter(|(_, is_first)| *is_first).count() as f64);
        u += own * (below + (size - own) / 2.0);
        (below, ties) = (below + size - own, ties + size.powi(3) - size);
    }
    let (pairs, total) = ((first.len() * second.len()) as f64, all.len() as f64);
    let (fewer, least) = (first.len().min(second.len()), u.min(pairs - u));
    let p = if ties == 0.0 && fewer <= MOST_EXACT {
        2.0 * chance_of_at_most(least as usize, fewer, all.len() - fewer)
    } else {
        let variance = pairs / 12.0 * (total + 1.0 - ties / (total * (total - 1.0)));
        erfc((pairs / 2.0 - least - 0.5).max(0.0) / (2.0 * variance).sqrt().max(f64::MIN_POSITIVE))
    };
    (u, p.min(1.0))
}

/// The orders that give each U are counted by the coefficients of a Gaussian binomial.
fn chance_of_at_most(u: usize, fewer: usize, more: usize) -> f64 {
    let (mut orders, mut all_orders) = (vec![0i128; u + 1], 1.0);
    orders[0] = 1;
    for step in 1..=fewer {
        (more + step..=u).rev().for_each(|value| orders[value] -= orders[value - more - step]);
        (step..=u).for_each(|value| orders[value] += orders[value - step]);
        all_orders *= (more + step) as f64 / step as f64;
    }
    orders.iter().sum::<i128>() as f64 / all_orders
}

impl Comparison {
    /// Vargha and Delaney's word for the size of the effect.
    pub fn size(&self) -> &'static str {
        match self.effect.max(1.0 - self.effect) {
            ..0.56 => "negligible",
            ..0.64 => "small",
            ..0.71 => "medium",
            _ => "large",
        }
    }

    /// Its two groups, its effect and its two p-values, for a table under [`HEADING`].
    pub fn cells(&self, label: impl Fn(usize) -> String) -> Vec<String> {
        let p = |p: f64| if p < 0.001 { format!("{p:.1e}") } else { format!("{p:.3}") };
        let stronger = match self.corrected < SIGNIFICANT {
            true => label(self.groups[usize::from(self.effect < 0.5)]),
            false => "not shown".into(),
        };
        let figures = [
            format!("{:.2} ({})", self.effect, self.size()),
            p(self.p),
            p(self.corrected),
            stronger,
        ];
        self.groups.map(&label).into_iter().chain(figures).collect()
    }
}

pub const HEADING: [&str; 6] = ["Group", "Against", "Effect (A12)", "p", "p (Holm)", "Stronger"];
/// The most comparisons that a page or the terminal lists. The CSV and the JSON have them all.
pub const MOST_LISTED: usize = 30;
pub const NOTE: &str = "The test is Mann and Whitney's, two-sided, on each run's last champion. A12 is the chance that a run of \
    the first group is stronger than one of the second. A group counts as stronger where p is under 0.05 after Holm's correction.";

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are from SciPy's `mannwhitneyu`. The Python tests compare whole reports with it.
    #[test]
    fn u_and_p_are_scipys() {
        let series = |count: u32, step: f64, start: f64| {
            (0..count).map(|n| start + step * f64::from(n)).collect()
        };
        let cases: [(Vec<f64>, Vec<f64>, f64, f64); 5] = [
            (series(5, 1.0, 10.0), series(5, 1.0, 0.0), 25.0, 0.007936507937),
            (series(4, 3.0, 0.5), series(20, 1.0, 0.0), 22.0, 0.182571052136),
            (series(12, 1.0, 3.5), series(9, 1.0, 0.0), 93.0, 0.006217669064),
            (vec![1.0, 2.0, 2.0, 3.0], vec![2.0, 3.0, 3.0, 4.0, 5.0], 3.0, 0.099342247853),
            (vec![1.0; 3], vec![1.0; 3], 4.5, 1.0),
        ];
        for (first, second, u, p) in cases {
            let found = mann_whitney(&first, &second);
            assert!(found.0 == u && (found.1 - p).abs() < 1e-9, "{first:?}: {found:?}");
        }
    }

    #[test]
    fn holms_correction_steps_down_and_a_lone_run_is_not_compared() {
        let from = |start: f64| (0..5).map(|n| start + f64::from(n)).collect::<Vec<_>>();
        let all = compare_all(&[from(0.0), from(10.0), from(0.5), vec![3.0]]);
        let corrected: Vec<_> = all.iter().map(|found| (252.0 * found.corrected).round()).collect();
        assert_eq!(corrected, [6.0, 6.0, 174.0]);
        assert_eq!((all[0].groups, all[0].effect, all[2].effect), ([0, 1], 0.0, 0.4));
    }
}
