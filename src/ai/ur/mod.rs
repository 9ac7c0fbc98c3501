//! The minds that play Ur.

mod genes;
mod scenarios;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::scenarios::Scenarios;
use super::{Genome, Player, Policy};
use crate::{
    rules::{
        chance::{Draw, Stream},
        ur::{Move, Moves, Position, Ur},
    },
    solve::Solution,
};

/// A mind as an agent file stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mind {
    Random,
    Greedy,
    Genome(#[serde(with = "genes")] Genome),
    Perfect,
}

impl Mind {
    pub fn needs_table(&self) -> bool {
        *self == Self::Perfect
    }

    /// `None` for a mind that needs a table, without one.
    pub fn player_with(&self, solution: Option<&Solution>) -> Option<UrPlayer> {
        Some(match self {
            Self::Random => UrPlayer::Random,
            Self::Greedy => UrPlayer::Greedy,
            Self::Genome(genome) => UrPlayer::Genome(Box::new(Scenarios::new(genome))),
            Self::Perfect => UrPlayer::Perfect(solution?.clone()),
        })
    }

    #[cfg(test)]
    pub fn player(&self) -> UrPlayer {
        self.player_with(None).unwrap()
    }
}

/// A mind made ready to play.
#[derive(Clone, Debug)]
pub enum UrPlayer {
    Random,
    Greedy,
    Genome(Box<Scenarios>),
    /// With a table that serves the rules that it is asked to play.
    Perfect(Solution),
}

impl UrPlayer {
    /// What it thinks of one legal move. For `Random`, the chance that it is played.
    pub fn score(&self, rules: &Ur, position: &Position, moves: &Moves, candidate: Move) -> f32 {
        match self {
            Self::Random => 1.0 / moves.len() as f32,
            Self::Greedy => Greedy.score(rules, position, moves, candidate),
            Self::Genome(scenarios) => scenarios.score(rules, position, moves, candidate),
            Self::Perfect(solution) => solution.score(rules, position, moves, candidate),
        }
    }

    /// The chance that the side to move wins, from a mind that has such an estimate.
    pub fn value(&self, rules: &Ur, position: &Position) -> Option<f64> {
        match self {
            Self::Perfect(solution) => Some(solution.value(rules, position)),
            Self::Random | Self::Greedy | Self::Genome(_) => None,
        }
    }
}

impl Player<Ur> for UrPlayer {
    #[inline(always)]
    fn choose(
        &self,
        rules: &Ur,
        position: &Position,
        mut moves: Moves,
        chance: &mut Stream,
    ) -> Option<Move> {
        match self {
            Self::Random => moves.nth(chance.below(moves.len())),
            Self::Greedy => Greedy.best(rules, position, moves),
            Self::Genome(scenarios) => scenarios.best(rules, position, moves),
            Self::Perfect(solution) => solution.best(rules, position, moves),
        }
    }
}

/// A capture, else a rosette, else anything.
struct Greedy;

impl Policy<Ur> for Greedy {
    #[inline]
    fn score(&self, rules: &Ur, position: &Position, _: &Moves, candidate: Move) -> f32 {
        let effect = rules.effect(position, candidate);
        f32::from((2 * u8::from(effect.captures)).max(u8::from(effect.rosette)))
    }
}

impl Policy<Ur> for Solution {
    #[inline]
    fn score(&self, rules: &Ur, position: &Position, _: &Moves, candidate: Move) -> f32 {
        self.move_value(rules, position, candidate) as f32
    }
}
