//! A player that errs as people do: between moves that are close, and towards the tempting one.

use super::{
    agent::Agent,
    evaluator::{Evaluator, log_odds_of},
};
use crate::rules::{
    Game,
    chance::{Draw, Stream},
};

/// The slope of the log-odds in an even game.
pub(super) const LOG_ODDS_A_CHANCE: f32 = 4.0;

/// Both figures are chances of winning in an even game, and shrink as it becomes one-sided.
#[derive(Clone, Debug)]
pub struct Fallible<E> {
    pub evaluator: E,
    /// How far its judgement of a move is typically off.
    pub sway: f32,
    /// It never plays a move that it can see to lose more than this.
    pub worst: f32,
}

/// People like to capture, to move again, to score, and to push their leading piece.
fn temptation<G: Game>(game: &G, position: &G::Position, candidate: G::Move, is_last: bool) -> f32 {
    let (seat, after) = (game.to_move(position), game.play(position, candidate));
    let lures = [
        (game.captures(position, candidate) > 0, 1.0),
        (game.to_move(&after) == seat, 0.7),
        (game.margin(&after, seat) > game.margin(position, seat), 0.7),
        (is_last, 1.5),
    ];
    lures.into_iter().filter(|&(is_there, _)| is_there).map(|(_, pull)| pull).sum()
}

impl<G: Game, E: Evaluator<G>> Agent<G> for Fallible<E> {
    fn choose(
        &self,
        game: &G,
        position: &G::Position,
        mut moves: G::Moves,
        chance: &mut Stream,
    ) -> Option<G::Move> {
        let count = moves.len();
        if count < 2 {
            return moves.next();
        }
        let worth = |candidate| {
            log_odds_of(self.evaluator.move_value(game, position, candidate)) / LOG_ODDS_A_CHANCE
        };
        let valued: Vec<_> = moves.map(|candidate| (candidate, worth(candidate))).collect();
        let best = valued.iter().map(|&(_, worth)| worth).fold(f32::MIN, f32::max);
        let thinkable = (1..).zip(valued).filter(|&(_, (_, worth))| worth >= best - self.worst);
        let felt = thinkable.map(|(place, (candidate, worth))| {
            let noise =
                temptation(game, position, candidate, place == count) + chance.normal() as f32;
            (candidate, worth + self.sway * noise)
        });
        Some(felt.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }
}
