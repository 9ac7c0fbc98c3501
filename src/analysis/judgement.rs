//! One move, measured against the best of its roll.

use serde::{Deserialize, Serialize};

use super::judge::Appraisal;
use crate::{
    games::{Move, Position, Rules},
    rules::picture::Pictured,
};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, Serialize, Deserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Mark {
    Good,
    Inaccuracy,
    Mistake,
}

/// The values are the mover's chances of winning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub position: Position,
    pub chosen: Move,
    pub best: Move,
    pub best_value: f64,
    pub loss: f64,
    /// What picking at random would have lost.
    pub random_loss: f64,
    pub mark: Mark,
    pub is_choice: bool,
    /// Whether the values are the champion's, and not the table's.
    pub is_estimate: bool,
    /// The mover's result with best play before this move, where the champion's search has proved it.
    pub proven: Option<f32>,
    /// Whether the loss is certain: it is from the table, or both values are proved.
    pub is_exact: bool,
}

impl Judgement {
    /// `None` if the appraisal has not valued that move.
    pub fn of(appraisal: &Appraisal, position: Position, chosen: Move) -> Option<Self> {
        let &(_, own) = appraisal.moves.iter().find(|valued| valued.0 == chosen)?;
        let (best, best_value) = appraisal.moves[0];
        let loss = best_value - own;
        let passed = appraisal.thresholds.iter().filter(|&&threshold| loss >= threshold).count();
        Some(Self {
            position,
            chosen,
            best: if loss > 0.0 { best } else { chosen },
            best_value,
            loss,
            random_loss: (best_value - appraisal.mean).max(0.0),
            mark: [Mark::Good, Mark::Inaccuracy, Mark::Mistake][passed],
            is_choice: appraisal.choices > 1,
            is_estimate: appraisal.is_estimate,
            proven: appraisal.proven,
            is_exact: !appraisal.is_estimate
                || appraisal.proven.is_some() && appraisal.proven_moves.contains(&chosen),
        })
    }

    /// Words to open a sentence with, on how the loss is known. The table needs none.
    pub fn grounds(&self) -> Option<&'static str> {
        let words = if self.is_exact { "By an exact search" } else { "By Champion's estimate" };
        self.is_estimate.then_some(words)
    }

    /// A sentence on what the best move has over the chosen one, in a game that can say.
    pub fn reason(&self, rules: Rules) -> Option<String> {
        Some(rules.explain(&self.position, self.chosen, self.best)?.1)
    }
}

/// 1 for perfect play and 0 for random; `None` where no choice mattered.
pub fn accuracy(loss: f64, random_loss: f64) -> Option<f64> {
    (random_loss > 1e-9).then(|| 1.0 - loss / random_loss)
}

/// An [`accuracy`] as people are shown it: 100 for perfect play, 20 for random, and never below 0.
pub fn score(accuracy: f64) -> f64 {
    100.0 * libm::pow(0.2, 1.0 - accuracy)
}

pub fn score_in_words(accuracy: Option<f64>) -> String {
    accuracy.map_or("-".into(), |accuracy| format!("{:.0}", score(accuracy)))
}
