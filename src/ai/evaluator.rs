//! Ways to play by valuing positions, in a game of two seats.

use std::sync::Arc;

use super::search::OwnSearch;
use crate::rules::{Game, Outcome, Seat};

pub trait Evaluator<G: Game>: Send + Sync + 'static {
    /// The chance that the side to move wins, before its roll, in a game that is not over.
    fn value(&self, game: &G, position: &G::Position) -> f32;

    /// About how many nanoseconds that takes.
    fn cost(&self) -> u64;

    /// A search of its own, to take the place of the alpha-beta that serves any evaluator.
    fn own_search(&self) -> Option<Box<dyn OwnSearch<G>>> {
        None
    }

    /// The mover's chance once it has made this move.
    #[inline]
    fn move_value(&self, game: &G, position: &G::Position, candidate: G::Move) -> f32 {
        let (seat, after) = (game.to_move(position), game.play(position, candidate));
        match game.outcome(&after) {
            Some(outcome) => worth(outcome, seat),
            None if game.to_move(&after) == seat => self.value(game, &after),
            None => 1.0 - self.value(game, &after),
        }
    }

    /// The best move and its value. A tie goes to the move listed last, and a finished game has none.
    #[inline]
    fn best_valued(
        &self,
        game: &G,
        position: &G::Position,
        moves: G::Moves,
    ) -> Option<(G::Move, f32)> {
        let valued = moves.map(|candidate| (candidate, self.move_value(game, position, candidate)));
        valued.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    #[inline]
    fn best_move(&self, game: &G, position: &G::Position, mut moves: G::Moves) -> Option<G::Move> {
        if moves.len() < 2 {
            return moves.next();
        }
        Some(self.best_valued(game, position, moves)?.0)
    }
}

/// 1 for a win, and a half for a draw.
pub fn worth(outcome: Outcome, seat: Seat) -> f32 {
    match outcome {
        Outcome::Won(winner) => f32::from(u8::from(winner == seat)),
        Outcome::Drawn => 0.5,
    }
}

/// `win`, `draw` or `loss`, for a result of that [`worth`].
pub fn result_name(worth: f32) -> &'static str {
    ["loss", "draw", "win"][(2.0 * worth) as usize]
}

/// The system's own exponential differs from machine to machine.
pub fn chance_from(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// Finite even for a certainty.
pub fn log_odds_of(chance: f32) -> f32 {
    let chance = chance.clamp(1e-6, 1.0 - 1e-6);
    libm::logf(chance / (1.0 - chance))
}

impl<G: Game> Evaluator<G> for Arc<dyn Evaluator<G>> {
    #[inline]
    fn value(&self, game: &G, position: &G::Position) -> f32 {
        (**self).value(game, position)
    }

    fn cost(&self) -> u64 {
        (**self).cost()
    }

    fn own_search(&self) -> Option<Box<dyn OwnSearch<G>>> {
        (**self).own_search()
    }
}
