//! What it takes to choose moves.

use super::{genome::Gene, outsider::Outsider};
use crate::rules::{Game, chance::Stream};

/// Anything that can take a seat in a game.
pub trait Agent<G: Game>: Send + Sync + 'static {
    /// One of `moves`, or `None` if there are none. `chance` is the player's own, never the dice.
    fn choose(
        &self,
        game: &G,
        position: &G::Position,
        moves: G::Moves,
        chance: &mut Stream,
    ) -> Option<G::Move>;

    /// About how long its own moves take in one game; 0 if that is too little to matter.
    fn microseconds_a_game(&self) -> u64 {
        0
    }

    /// An agent that is outside this program is asked through this, and not by [`choose`](Self::choose).
    fn outsider(&self) -> Option<&dyn Outsider<G>> {
        None
    }
}

/// A gene that a move hits, and what it puts into the move's score.
pub struct Reason {
    pub gene: &'static Gene,
    pub worth: f32,
}

/// A way to play by scoring each legal move on its own.
pub trait Policy<G: Game> {
    /// Scores this close to the highest tie with it.
    const TIE: f32 = 1e-6;

    fn score(&self, game: &G, position: &G::Position, moves: &G::Moves, candidate: G::Move) -> f32;

    /// The genes that make up a move's score, where the policy can tell them apart.
    fn reasons(
        &self,
        _game: &G,
        _position: &G::Position,
        _moves: &G::Moves,
        _candidate: G::Move,
    ) -> Vec<Reason> {
        Vec::new()
    }

    /// The chance that the side to move wins, from a policy that knows it.
    fn chance(&self, _game: &G, _position: &G::Position) -> Option<f64> {
        None
    }

    /// The move with the highest score. A tie goes to the one listed last.
    #[inline]
    fn best(&self, game: &G, position: &G::Position, moves: G::Moves) -> Option<G::Move> {
        let mut best = moves.clone().next()?;
        if moves.len() == 1 {
            return Some(best);
        }
        let mut highest = f32::NEG_INFINITY;
        for candidate in moves.clone() {
            let score = self.score(game, position, &moves, candidate);
            highest = if score > highest { score } else { highest };
            best = std::hint::select_unpredictable(score >= highest - Self::TIE, candidate, best);
        }
        Some(best)
    }
}
