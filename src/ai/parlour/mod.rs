//! The minds that play the five other games. Each game brings its [`Lore`], and the rest is shared.

mod amazons;
mod checkers;
mod connect4;
mod formula;
mod ludo;
mod opinion;
mod othello;
mod player;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::{
    formula::Formula,
    opinion::{Opinion, choose, opinion},
    player::ParlourPlayer,
};
use super::{
    GenomeKind, Mind, Playable,
    network::{Senses, Signals, Width},
    patterns::Patterned,
};
use crate::{
    rules::parlour::{Parlour, picture::Pictured, with_parlour},
    solve::Solution,
};

/// What agents need to be told about a game, beyond its rules.
pub trait Lore: Pictured + Patterned + Copy {
    /// Of a network.
    const INPUTS: usize;

    /// What `greedy` thinks of a move.
    fn greed(&self, position: &Self::Position, candidate: Self::Move) -> f32;

    /// Its kinds of genome, the usual one first.
    fn formulas() -> &'static [Formula<Self>];

    /// Lights a network's inputs, from the place of the side to move. Agent files depend on them.
    fn see(&self, position: &Self::Position, inputs: &mut Signals);
}

impl<G: Lore> Playable for G {
    type Player = ParlourPlayer<G>;
    type Species = &'static Formula<G>;

    fn player(mind: &Mind, _: Option<&Solution>) -> Option<ParlourPlayer<G>> {
        ParlourPlayer::of(mind)
    }

    fn species(kind: GenomeKind) -> Option<Self::Species> {
        G::formulas().iter().find(|formula| GenomeKind(&formula.design) == kind)
    }
}

/// The senses of a network for this game: where the pieces are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Planes(pub Parlour);

impl Width for Planes {
    fn width(&self) -> usize {
        fn of<G: Lore>(_: G) -> usize {
            G::INPUTS
        }
        with_parlour!(self.0, game => of(game))
    }
}

impl<G: Lore> Senses<G> for Planes {
    #[inline]
    fn see(self, game: &G, position: &G::Position, inputs: &mut Signals) {
        game.see(position, inputs);
    }
}
