//! The minds that play Ur.

mod mind;
mod rich;
mod scenarios;
mod species;
pub mod squad;
mod survey;
#[cfg(test)]
mod tests;

pub use self::{mind::Mind, species::UrSpecies};
use self::{rich::Rich, scenarios::Scenarios};
use super::{Gene, Player, Policy};
use crate::{
    rules::{
        chance::{Draw, Stream},
        ur::{Move, Moves, Position, Side, Ur},
    },
    solve::Solution,
};

/// A mind made ready to play.
#[derive(Clone, Debug)]
pub enum UrPlayer {
    Random,
    Greedy,
    Genome(Box<Scenarios>),
    Rich(Box<Rich>),
    /// Light's player, and dark's.
    TwoSeat(Box<[UrPlayer; 2]>),
    /// With a table that serves the rules that it is asked to play.
    Perfect(Solution),
}

/// A gene that a move hits, and what it puts into the move's score.
pub struct Reason {
    pub gene: &'static Gene,
    pub worth: f32,
}

impl UrPlayer {
    /// Never a `TwoSeat`.
    #[inline(always)]
    pub fn playing(&self, side: Side) -> &Self {
        let mut player = self;
        while let Self::TwoSeat(players) = player {
            player = &players[side.seat()];
        }
        player
    }

    /// What it thinks of one legal move. For `Random`, the chance that it is played.
    pub fn score(&self, rules: &Ur, position: &Position, moves: &Moves, candidate: Move) -> f32 {
        match self.playing(position.turn()) {
            Self::Random | Self::TwoSeat(_) => 1.0 / moves.len() as f32,
            Self::Greedy => Greedy.score(rules, position, moves, candidate),
            Self::Genome(scenarios) => scenarios.score(rules, position, moves, candidate),
            Self::Rich(rich) => rich.score(rules, position, moves, candidate),
            Self::Perfect(solution) => solution.score(rules, position, moves, candidate),
        }
    }

    /// What a genome's score is made of: their mean for a classic one, and their sum for a rich one.
    pub fn reasons(
        &self,
        rules: &Ur,
        position: &Position,
        moves: &Moves,
        candidate: Move,
    ) -> Vec<Reason> {
        match self.playing(position.turn()) {
            Self::Genome(scenarios) => scenarios.reasons(rules, position, moves, candidate),
            Self::Rich(rich) => rich.reasons(rules, position, candidate),
            _ => Vec::new(),
        }
    }

    /// The chance that the side to move wins, from a mind that has such an estimate.
    pub fn value(&self, rules: &Ur, position: &Position) -> Option<f64> {
        match self.playing(position.turn()) {
            Self::Perfect(solution) => Some(solution.value(rules, position)),
            _ => None,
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
        match self.playing(position.turn()) {
            Self::Random | Self::TwoSeat(_) => moves.nth(chance.below(moves.len())),
            Self::Greedy => Greedy.best(rules, position, moves),
            Self::Genome(scenarios) => scenarios.best(rules, position, moves),
            Self::Rich(rich) => rich.best(rules, position, moves),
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
