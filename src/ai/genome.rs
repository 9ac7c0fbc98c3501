//! What evolution works on, whatever the game.

use serde::{Deserialize, Serialize};

use super::Player;
use crate::rules::Game;

/// How a genome's children mix their parents' genes. It is itself inherited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crossover {
    Average,
    SinglePoint,
    CoinFlip,
}

impl Crossover {
    pub const ALL: [Self; 3] = [Self::Average, Self::SinglePoint, Self::CoinFlip];

    pub fn name(self) -> &'static str {
        match self {
            Self::Average => "average",
            Self::SinglePoint => "single_point",
            Self::CoinFlip => "coin_flip",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Genome {
    /// Each from 0 to 1, in the order of [`Species::GENES`].
    pub genes: Vec<f32>,
    pub crossover: Crossover,
}

/// A kind of genome for a game: what its genes are, and the player that they make.
pub trait Species: 'static {
    type Game: Game;
    type Player: Player<Self::Game>;

    const NAME: &'static str;
    const GENES: &'static [&'static str];

    fn express(genome: &Genome) -> Self::Player;

    /// The game's `greedy`: the fixed opponent that strength is measured against.
    fn yardstick() -> Self::Player;
}
