//! A genome's style, at another strength than the one it was bred to.

use super::{
    agent::{Agent, Policy},
    evaluator::{Evaluator, log_odds_of},
    fallible::LOG_ODDS_A_CHANCE,
};
use crate::rules::{
    Game,
    chance::{Draw, Stream},
};

/// Whether it captures is what shows most of a style, so to change that takes this many sways more.
const LOYALTY: f32 = 2.0;

/// The genes always choose, so that the style shows. `sway` makes it weaker, and `worst` stronger.
#[derive(Clone, Debug)]
pub struct Styled<P, E> {
    pub genes: P,
    /// How far its score of a move is typically off.
    pub sway: f32,
    /// It never plays a move that this evaluator sees to lose more than so much of an even game.
    pub guard: Option<(E, f32)>,
}

impl<G: Game, P: Policy<G> + Send + Sync + 'static, E: Evaluator<G>> Agent<G> for Styled<P, E> {
    fn choose(
        &self,
        game: &G,
        position: &G::Position,
        mut moves: G::Moves,
        chance: &mut Stream,
    ) -> Option<G::Move> {
        if moves.len() < 2 {
            return moves.next();
        }
        let worth = |candidate| {
            let value = |(evaluator, _): &(E, f32)| evaluator.move_value(game, position, candidate);
            self.guard.as_ref().map_or(0.0, |guard| log_odds_of(value(guard)) / LOG_ODDS_A_CHANCE)
        };
        let valued: Vec<_> = moves.clone().map(|candidate| (candidate, worth(candidate))).collect();
        let best = valued.iter().map(|&(_, worth)| worth).fold(f32::MIN, f32::max);
        let least = best - self.guard.as_ref().map_or(0.0, |&(_, worst)| worst);
        let allowed = valued.into_iter().filter(|&(_, worth)| worth >= least);
        let scored: Vec<_> = allowed
            .map(|(candidate, _)| (candidate, self.genes.score(game, position, &moves, candidate)))
            .collect();
        let captures = |candidate| game.captures(position, candidate) > 0;
        let would_capture = captures(scored.iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0);
        let felt = scored.into_iter().map(|(candidate, score)| {
            let loyalty = if captures(candidate) == would_capture { LOYALTY } else { 0.0 };
            (candidate, score + self.sway * (chance.normal() as f32 + loyalty))
        });
        Some(felt.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }
}
