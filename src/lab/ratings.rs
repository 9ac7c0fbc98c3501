//! Bradley-Terry ratings on Elo's scale, with their intervals.

use super::{
    duel::nth_pair,
    tally::{Tally, Z_95},
};

pub use crate::agents::ladder::Rating;
use crate::agents::ladder::{POINTS_PER_LOG_ODDS, expected_score};

const MEAN_RATING: f64 = 1500.0;

/// One pair's results, with one more distinct game that is drawn, so that a clean sweep has a finite rating.
struct Duel {
    players: [usize; 2],
    scores: [f64; 2],
    /// How much the first player's score would vary if the duel were played afresh.
    variance: f64,
}

impl Duel {
    fn new((index, tally): (u64, &Tally)) -> Self {
        let (rate, distinct) = (tally.win_rate(), tally.evidence() as f64);
        let extra = tally.games.max(1) as f64 / distinct.max(1.0);
        let scores = [rate, 1.0 - rate].map(|rate| rate * tally.games as f64 + extra / 2.0);
        // A rate near 0 or 1 understates its own spread, so it is drawn in a little further.
        let rate = (rate * distinct + 1.0) / (distinct + 2.0);
        let variance = extra * extra * (distinct + 1.0) * rate * (1.0 - rate);
        Self { players: nth_pair(index), scores, variance }
    }
}

/// The ratings that best explain each pair's results, which are in the order of [`nth_pair`].
pub fn fit(players: usize, tallies: &[Tally]) -> Vec<Rating> {
    let duels: Vec<_> = (0..).zip(tallies).map(Duel::new).collect();
    let strengths = strengths(players, &duels);
    let mean = strengths.iter().map(|strength| strength.ln()).sum::<f64>() / players as f64;
    let rating = |(strength, variance): (&f64, f64)| Rating {
        points: MEAN_RATING + POINTS_PER_LOG_ODDS * (strength.ln() - mean),
        margin: Z_95 * POINTS_PER_LOG_ODDS * variance.sqrt(),
    };
    strengths.iter().zip(variances(&strengths, &duels)).map(rating).collect()
}

/// The lead that wins this share of games. A clean sweep counts as a hundred to one.
pub fn lead_for(win_rate: f64) -> f64 {
    let rate = win_rate.clamp(0.01, 0.99);
    POINTS_PER_LOG_ODDS * libm::log(rate / (1.0 - rate))
}

/// The rating that best explains a player's results against opponents whose ratings are known.
///
/// Each result is an opponent's rating, a win rate and a number of games. `prior` is a rating, and
/// the number of even games against it that are added so that a clean sweep has a finite rating.
pub fn performance(results: &[(f64, f64, f64)], (prior, prior_games): (f64, f64)) -> Rating {
    let all = || results.iter().copied().chain([(prior, 0.5, prior_games)]);
    let (mut low, mut high) = (prior - 4_000.0, prior + 4_000.0);
    while high - low > 0.01 {
        let middle = (low + high) / 2.0;
        let surplus =
            |(rival, rate, games): (f64, f64, f64)| games * (rate - expected_score(middle - rival));
        *(if all().map(surplus).sum::<f64>() > 0.0 { &mut low } else { &mut high }) = middle;
    }
    let information = |(rival, _, games): (f64, f64, f64)| {
        games * expected_score(low - rival) * expected_score(rival - low)
    };
    let margin = Z_95 * POINTS_PER_LOG_ODDS / all().map(information).sum::<f64>().sqrt();
    Rating { points: low, margin }
}

/// Newman's fixed-point iteration.
fn strengths(players: usize, duels: &[Duel]) -> Vec<f64> {
    let mut scores = vec![vec![0.0; players]; players];
    for &Duel { players: [a, b], scores: [won, lost], .. } in duels {
        (scores[a][b], scores[b][a]) = (won, lost);
    }
    let mut strengths = vec![1.0; players];
    for _ in 0..10_000 {
        let mut change: f64 = 0.0;
        for player in 0..players {
            let (mut earned, mut conceded) = (0.0, 0.0);
            for rival in 0..players {
                let both = strengths[player] + strengths[rival];
                earned += scores[player][rival] * strengths[rival] / both;
                conceded += scores[rival][player] / both;
            }
            let strength: f64 = earned / conceded;
            change = change.max((strength / strengths[player] - 1.0).abs());
            strengths[player] = strength;
        }
        if change < 1e-12 {
            break;
        }
    }
    strengths
}

/// The variance of each log-strength's distance from their mean.
///
/// The inverse of the fit's information says how far each duel's score moves each rating. The scores'
/// variances are the observed ones and not the model's, so this also holds where A beats B, B beats C
/// and C beats A.
fn variances(strengths: &[f64], duels: &[Duel]) -> Vec<f64> {
    let mut information = vec![vec![0.0; strengths.len()]; strengths.len()];
    for &Duel { players: [a, b], scores: [won, lost], .. } in duels {
        let both = strengths[a] + strengths[b];
        let weight = (won + lost) * (strengths[a] / both) * (strengths[b] / both);
        (information[a][b], information[b][a]) = (-weight, -weight);
        information[a][a] += weight;
        information[b][b] += weight;
    }
    // Games tell only differences. Any constant added to every cell pins the mean.
    let pin = information[0][0] / strengths.len() as f64;
    information.iter_mut().flatten().for_each(|cell| *cell += pin);
    let variance = |row: &Vec<f64>| {
        let part =
            |&Duel { players: [a, b], variance, .. }: &Duel| variance * (row[a] - row[b]).powi(2);
        duels.iter().map(part).sum()
    };
    inverse(information).iter().map(variance).collect()
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so no rows need swapping.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for step in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[step]);
        let pivot = std::mem::replace(&mut pivot_row[step], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[step]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[step] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(wins: [u64; 2]) -> Tally {
        Tally { games: wins[0] + wins[1], wins, ..Tally::default() }
    }

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        let results = [[1_000_000, 100_000], [1_000_000, 10_000], [1_000_000, 100_000]];
        let ratings = fit(3, &results.map(tally));
        for (rating, expected) in ratings.iter().zip([1900.0, 1500.0, 1100.0]) {
            assert!((rating.points - expected).abs() < 0.1, "{ratings:?}");
        }
    }

    #[test]
    fn a_performance_is_the_rating_whose_expected_score_was_made() {
        let rating = performance(&[(1_000.0, 10.0 / 11.0, 1e6), (1_400.0, 0.5, 1e6)], (0.0, 1.0));
        assert!((rating.points - 1_400.0).abs() < 0.1 && rating.margin < 1.0, "{rating:?}");
        let swept = performance(&[(1_000.0, 1.0, 100.0)], (1_000.0, 1.0));
        assert!((swept.points - 1_000.0 - 400.0 * 201f64.log10()).abs() < 0.1);
    }

    #[test]
    fn a_clean_sweep_has_a_finite_rating_and_interval() {
        let ratings = fit(2, &[tally([100, 0])]);
        assert!((ratings[0].points - ratings[1].points - 400.0 * 201f64.log10()).abs() < 1e-6);
        assert!(ratings.iter().all(|rating| (100.0..1000.0).contains(&rating.margin)));
    }

    #[test]
    fn playing_the_same_games_again_changes_no_rating_and_no_interval() {
        let results = [[2, 0], [1, 1], [0, 2]];
        let repeated =
            |wins: [u64; 2]| Tally { distinct: Some(2), ..tally(wins.map(|won| 200 * won)) };
        for (once, again) in fit(3, &results.map(tally)).iter().zip(fit(3, &results.map(repeated)))
        {
            assert!((once.points - again.points).abs() + (once.margin - again.margin).abs() < 1e-6);
        }
    }
}
