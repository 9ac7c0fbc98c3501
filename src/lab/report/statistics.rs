//! Summaries across replicates.

use crate::lab::tally::{Rate, Z_95};

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// Between the two nearest values. There must be one at least.
pub fn quantile(values: &[f64], fraction: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = fraction * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

/// With Student's 95% interval, cut to lie from 0 to 1; `None` for fewer than two values.
pub fn mean_of_fractions(values: &[f64]) -> Option<Rate> {
    let (freedom, mean) =
        (values.len().checked_sub(1).filter(|&freedom| freedom > 0)?, mean(values));
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / freedom as f64;
    let reach = students_t(freedom) * (variance / values.len() as f64).sqrt();
    Some((mean, [(mean - reach).max(0.0), (mean + reach).min(1.0)]))
}

/// From a table, and beyond it from the Cornish-Fisher series, which is by then good to 0.01.
fn students_t(freedom: usize) -> f64 {
    let (z, n) = (Z_95, freedom as f64);
    let series = || {
        z + (z.powi(3) + z) / (4.0 * n)
            + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * n * n)
    };
    [12.706, 4.303, 3.182, 2.776, 2.571, 2.447].get(freedom - 1).copied().unwrap_or_else(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_and_quantiles_agree_with_the_tables() {
        for (freedom, expected) in [(7, 2.365), (9, 2.262), (29, 2.045), (1_000, 1.962)] {
            assert!((students_t(freedom) - expected).abs() < 0.01);
        }
        let (mean, [low, high]) = mean_of_fractions(&[0.4, 0.5, 0.6]).unwrap();
        assert!((mean - 0.5).abs() + (low - 0.2516).abs() + (high - 0.7484).abs() < 1e-3);
        assert_eq!((mean_of_fractions(&[0.4]), quantile(&[3.0, 1.0, 2.0], 0.25)), (None, 1.5));
    }
}
