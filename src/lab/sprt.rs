//! A sequential probability ratio test, which ends a match as soon as it can tell two leads apart.
//!
//! The two games of a pair share their dice, so a pair is one observation. Their mean score is taken
//! to be normal, with the variance that is seen: the generalised test of Van den Bergh.

use std::str::FromStr;

use crate::agents::ladder::expected_score;

/// Fewer pairs say too little of their own variance.
const FEWEST_PAIRS: f64 = 10.0;

/// Two leads of the first player, in Elo points: that of H0, and the greater one of H1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hypotheses(pub [f64; 2]);

#[derive(Debug, thiserror::Error)]
#[error("write two leads in Elo points from -1000 to 1000, the smaller first, such as 0,10")]
pub struct NotHypotheses;

impl FromStr for Hypotheses {
    type Err = NotHypotheses;

    fn from_str(text: &str) -> Result<Self, NotHypotheses> {
        let lead = |text: &str| text.trim().parse().ok().filter(|lead: &f64| lead.abs() <= 1e3);
        let leads = text.split_once(',').and_then(|(low, high)| Some([lead(low)?, lead(high)?]));
        leads.filter(|[low, high]| low < high).map(Self).ok_or(NotHypotheses)
    }
}

pub struct Sprt {
    pub hypotheses: Hypotheses,
    /// The chance of accepting either hypothesis when the other is true.
    pub error: f64,
    /// The pairs in which the first player scored 0, a half, 1, one and a half, and 2.
    pub pairs: [u64; 5],
    /// The half points of a pair's first game, and whether that game was new.
    open: Option<(usize, bool)>,
}

impl Sprt {
    pub fn new(hypotheses: Hypotheses, error: f64) -> Self {
        Self { hypotheses, error, pairs: [0; 5], open: None }
    }

    /// Adds the next game. A pair whose games have both been played before is no evidence.
    pub fn add(&mut self, winner: Option<usize>, is_new: bool) {
        let half_points = winner.map_or(1, |winner| 2 - 2 * winner);
        match self.open.take() {
            None => self.open = Some((half_points, is_new)),
            Some((first, was_new)) => {
                self.pairs[first + half_points] += u64::from(was_new || is_new)
            }
        }
    }

    /// The logarithm of the likelihood ratio of H1 to H0.
    pub fn ratio(&self) -> f64 {
        let pairs = self.pairs.iter().sum::<u64>() as f64;
        let scored = || self.pairs.iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]);
        let mean =
            scored().map(|(&count, score)| count as f64 * score).sum::<f64>() / pairs.max(1.0);
        // Half a pair more of each kind keeps the variance from being 0.
        let squares = scored().map(|(&count, score)| (count as f64 + 0.5) * (score - mean).powi(2));
        let variance = squares.sum::<f64>() / (pairs + 2.5);
        let [low, high] = self.hypotheses.0.map(expected_score);
        pairs * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    /// Wald's: H1 is accepted when the ratio reaches this, and H0 when it reaches its negative.
    pub fn bound(&self) -> f64 {
        libm::log((1.0 - self.error) / self.error)
    }

    /// 0 for H0 and 1 for H1; `None` while neither is accepted.
    pub fn accepted(&self) -> Option<usize> {
        let (ratio, pairs) = (self.ratio(), self.pairs.iter().sum::<u64>() as f64);
        (pairs >= FEWEST_PAIRS && ratio.abs() >= self.bound()).then_some(usize::from(ratio > 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::chance::{Draw, Seed};

    #[test]
    fn each_hypothesis_is_wrongly_rejected_about_as_often_as_was_asked() {
        let mut stream = Seed(1).stream();
        for (leads, draws) in [([0.0, 30.0], 0.0), ([-20.0, 20.0], 0.4), ([100.0, 200.0], 0.1)] {
            for (truth, lead) in leads.into_iter().enumerate() {
                let wins = expected_score(lead) - draws / 2.0;
                let is_wrong = |_: &u32| {
                    let mut test = Sprt::new(Hypotheses(leads), 0.05);
                    while test.accepted().is_none() {
                        let luck = f64::from(stream.fraction());
                        test.add(
                            (luck >= draws).then_some(usize::from(luck >= draws + wins)),
                            true,
                        );
                    }
                    test.accepted() != Some(truth)
                };
                let wrong = (0..1_000).filter(is_wrong).count();
                assert!((20..70).contains(&wrong), "{leads:?} at {lead}: {wrong}");
            }
        }
    }

    #[test]
    fn one_pair_played_again_and_again_decides_nothing() {
        let mut test = Sprt::new(Hypotheses([0.0, 10.0]), 0.05);
        (0..10_000).for_each(|game| test.add(Some(0), game < 2));
        assert_eq!((test.accepted(), test.pairs), (None, [0, 0, 0, 0, 1]));
    }
}
