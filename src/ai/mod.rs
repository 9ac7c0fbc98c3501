//! Agents: the ways to choose a move, the files that store them, and the library.

pub mod evaluator;
mod fallible;
mod file;
mod genome;
mod kinds;
pub mod ladder;
pub mod library;
mod mind;
mod named_genes;
pub mod network;
mod packed;
pub mod parlour;
pub mod patterns;
pub mod search;
mod shipped;
pub mod ur;
mod value_table;
mod wrappers;

pub use self::{
    evaluator::Evaluator,
    fallible::Fallible,
    file::{About, AgentFile, Name, Origin},
    genome::{Blueprint, Crossover, Family, Gene, GeneSet, Genome, Species},
    kinds::{Design, GenomeKind},
    mind::Mind,
    value_table::ValueTable,
};
use crate::{
    rules::{Game, chance::Stream},
    solve::Solution,
};

/// A game, with the players that the minds in agent files make for it.
pub trait Playable: patterns::Patterned + Copy {
    type Player: Player<Self>;
    type Species: Species<Game = Self, Player = Self::Player>;

    /// `None` for a mind of another game, and for one that needs a table, without one.
    fn player(mind: &Mind, solution: Option<&Solution>) -> Option<Self::Player>;

    /// `None` for a genome of another game.
    fn species(kind: GenomeKind) -> Option<Self::Species>;
}

/// Anything that can take a seat in a game.
pub trait Player<G: Game>: Send + Sync + 'static {
    /// One of `moves`, or `None` if there are none. `chance` is the player's own, never the dice.
    fn choose(
        &self,
        game: &G,
        position: &G::Position,
        moves: G::Moves,
        chance: &mut Stream,
    ) -> Option<G::Move>;

    /// Roughly, for its own moves; 0 if it is too quick to matter.
    fn microseconds_a_game(&self) -> u64 {
        0
    }
}

/// A way to play by scoring each legal move on its own.
pub trait Policy<G: Game> {
    /// Scores this close to the highest tie with it.
    const TIE: f32 = 1e-6;

    fn score(&self, game: &G, position: &G::Position, moves: &G::Moves, candidate: G::Move) -> f32;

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
