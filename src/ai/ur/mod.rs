//! The minds that play Ur.

mod genes;
mod scenarios;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::scenarios::Scenarios;
use super::{Genome, Player, Policy};
use crate::rules::{
    chance::{Draw, Stream},
    ur::{Move, Moves, Position, Ur},
};

/// A mind as an agent file stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mind {
    Random,
    Greedy,
    Genome(#[serde(with = "genes")] Genome),
}

impl Mind {
    pub fn player(&self) -> UrPlayer {
        match self {
            Self::Random => UrPlayer::Random,
            Self::Greedy => UrPlayer::Greedy,
            Self::Genome(genome) => UrPlayer::Genome(Box::new(Scenarios::new(genome))),
        }
    }
}

/// A mind made ready to play.
#[derive(Clone, Debug)]
pub enum UrPlayer {
    Random,
    Greedy,
    Genome(Box<Scenarios>),
}

impl UrPlayer {
    /// What it thinks of one legal move. For `Random`, the chance that it is played.
    pub fn score(&self, rules: &Ur, position: &Position, moves: &Moves, candidate: Move) -> f32 {
        match self {
            Self::Random => 1.0 / moves.len() as f32,
            Self::Greedy => Greedy.score(rules, position, moves, candidate),
            Self::Genome(scenarios) => scenarios.score(rules, position, moves, candidate),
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
