//! The policies that only Ur has.

use super::{neural::Neural, rich::Rich, scenarios::Scenarios};
use crate::{
    ai::{Agent, Evaluator, Policy, Reason},
    games::ur::{
        moves::{Move, Moves},
        position::Position,
        rule_set::Ur,
        solve::Solution,
    },
    rules::chance::Stream,
};

#[derive(Clone)]
pub enum UrPolicy {
    Greedy,
    Classic(Box<Scenarios>),
    Rich(Box<Rich>),
    Neural(Box<Neural>),
    /// Its table serves the rules that it is asked to play.
    Perfect(Solution),
}

impl Policy<Ur> for UrPolicy {
    fn score(&self, rules: &Ur, position: &Position, moves: &Moves, candidate: Move) -> f32 {
        match self {
            Self::Perfect(solution) => solution.score(rules, position, moves, candidate),
            _ if candidate.is_pass() => 0.0,
            Self::Greedy => Greedy.score(rules, position, moves, candidate),
            Self::Classic(scenarios) => scenarios.score(rules, position, moves, candidate),
            Self::Rich(rich) => rich.score(rules, position, moves, candidate),
            Self::Neural(neural) => neural.score(rules, position, moves, candidate),
        }
    }

    /// A classic genome's score is their mean, and any other's their sum.
    fn reasons(
        &self,
        rules: &Ur,
        position: &Position,
        moves: &Moves,
        candidate: Move,
    ) -> Vec<Reason> {
        match self {
            Self::Classic(scenarios) if !candidate.is_pass() => {
                Scenarios::reasons(scenarios, rules, position, moves, candidate)
            }
            Self::Rich(rich) if !candidate.is_pass() => {
                Rich::reasons(rich, rules, position, candidate)
            }
            Self::Neural(neural) if !candidate.is_pass() => {
                Neural::reasons(neural, rules, position, candidate)
            }
            _ => Vec::new(),
        }
    }

    fn chance(&self, rules: &Ur, position: &Position) -> Option<f64> {
        if let Self::Perfect(solution) = self {
            Some(solution.value(rules, position))
        } else {
            None
        }
    }
}

impl Agent<Ur> for UrPolicy {
    #[inline(always)]
    fn choose(
        &self,
        rules: &Ur,
        position: &Position,
        moves: Moves,
        _: &mut Stream,
    ) -> Option<Move> {
        match self {
            Self::Greedy => Greedy.best(rules, position, moves),
            Self::Classic(scenarios) => scenarios.best(rules, position, moves),
            Self::Rich(rich) => rich.best(rules, position, moves),
            Self::Neural(neural) => neural.best(rules, position, moves),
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

impl Evaluator<Ur> for Solution {
    fn value(&self, rules: &Ur, position: &Position) -> f32 {
        self.value(rules, position) as f32
    }

    fn cost(&self) -> u64 {
        100
    }
}
