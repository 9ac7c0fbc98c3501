//! What a game is, and the games themselves. Pure: no I/O and no Bevy.

pub mod amazons;
mod bits;
pub mod chance;
pub mod checkers;
pub mod connect4;
pub mod dice_seed;
pub mod lanes;
pub mod ludo;
pub mod othello;
#[cfg(test)]
mod tests;
pub mod transcript;
pub mod ur;

use std::{fmt::Debug, str::FromStr};

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::suggest::{UnknownName, by_name};

/// One of the games that this program plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum GameName {
    Ur,
    ConnectFour,
    Ludo,
    Checkers,
    Othello,
    Amazons,
}

impl GameName {
    const ALL: [Self; 6] =
        [Self::Ur, Self::ConnectFour, Self::Ludo, Self::Checkers, Self::Othello, Self::Amazons];

    pub fn name(self) -> &'static str {
        ["ur", "connect4", "ludo", "checkers", "othello", "amazons"][self as usize]
    }
}

impl From<GameName> for &'static str {
    fn from(game: GameName) -> Self {
        game.name()
    }
}

impl FromStr for GameName {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("game", text, &Self::ALL, Self::name)
    }
}

impl TryFrom<String> for GameName {
    type Error = UnknownName;

    fn try_from(text: String) -> Result<Self, UnknownName> {
        text.parse()
    }
}

/// A place at the table. Seat 0 moves first.
pub type Seat = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Seat),
    Drawn,
}

const NO_DICE: &[((), f64)] = &[((), 1.0)];

/// The rules of a turn-based game: the side to move rolls, then picks one of the legal moves.
///
/// A game without dice has one certain roll, `()`.
pub trait Game: Clone + Send + Sync + 'static {
    type Position: Copy + Eq + Debug + Send + Sync;
    type Roll: Copy + Eq + Debug + Send + Sync;
    type Move: Copy + Eq + Debug + Send + Sync;
    /// Must not allocate: it is made for every turn of millions of games.
    type Moves: ExactSizeIterator<Item = Self::Move> + Clone + Send;

    fn seats(&self) -> usize;

    fn start(&self) -> Self::Position;

    fn to_move(&self, position: &Self::Position) -> Seat;

    /// `None` while the game goes on.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// Every roll that can occur, with its chance.
    fn odds(&self) -> &[(Self::Roll, f64)];

    fn roll(&self, dice: &mut impl Rng) -> Self::Roll;

    /// Empty only once the game is over: a pass is a move.
    fn moves(&self, position: &Self::Position, roll: Self::Roll) -> Self::Moves;

    /// The position after one of the legal [`moves`](Self::moves).
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Self::Position;

    /// How many enemy pieces one of the legal moves takes.
    fn captures(&self, position: &Self::Position, chosen: Self::Move) -> u32;

    /// How far `seat` is ahead by the game's own count; negative when it is behind.
    fn margin(&self, position: &Self::Position, seat: Seat) -> i32;

    /// Equal for positions that are the same game to the side to move, and hardly ever for others. Agent files store it.
    fn key(&self, position: &Self::Position) -> u64;
}

/// The number of lines of play `depth` turns long: every roll times every legal move, each turn.
pub fn perft<G: Game>(game: &G, position: &G::Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let lines = |&(roll, _): &(G::Roll, f64)| -> u64 {
        let moves = game.moves(position, roll);
        if depth == 1 {
            return moves.len() as u64;
        }
        moves.map(|chosen| perft(game, &game.play(position, chosen), depth - 1)).sum()
    };
    game.odds().iter().map(lines).sum()
}
