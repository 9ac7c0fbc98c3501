//! What the rules of any game must say.

use std::fmt::Debug;

use rand::Rng;

use super::solver::Solver;

/// A place at the table. Seat 0 moves first.
pub type Seat = usize;

pub const MOST_SEATS: usize = 4;

/// The [`odds`](Game::odds) of a game without dice.
pub const NO_DICE: &[((), f64)] = &[((), 1.0)];

/// A roll of the dice, as the number that people and files write for it.
pub trait Roll: Copy + Eq + Debug + Send + Sync {
    fn number(self) -> u8;
}

impl Roll for u8 {
    fn number(self) -> u8 {
        self
    }
}

impl Roll for () {
    fn number(self) -> u8 {
        0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Seat),
    Drawn,
}

/// Rough figures of a game, by which the lab sizes its work.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub moves_a_choice: u64,
    /// The choices of all the seats together.
    pub choices_a_game: u64,
    /// A [`margin`](Game::margin) that few games are won by more than.
    pub wide_margin: i32,
}

impl Scale {
    /// The moves that are weighed in a game that counts as quick.
    const QUICK: u64 = 300;

    pub const fn moves_a_game(self) -> u64 {
        self.moves_a_choice * self.choices_a_game
    }

    /// How many of these games take as long as `count` quick ones. It is never more than `count`.
    pub fn fewer(self, count: u64) -> u64 {
        (count * Self::QUICK / self.moves_a_game()).clamp(1, count)
    }
}

/// The rules of a turn-based game: the side to move rolls, then picks one of the legal moves.
///
/// A game without dice has one certain roll, `()`.
pub trait Game: Clone + Send + Sync + 'static {
    type Position: Copy + Eq + Debug + Send + Sync;
    type Roll: Roll;
    type Move: Copy + Eq + Debug + Send + Sync;
    /// Must not allocate: it is made for every turn of millions of games.
    type Moves: ExactSizeIterator<Item = Self::Move> + Clone + Send;

    const SCALE: Scale = Scale { moves_a_choice: 10, choices_a_game: 60, wide_margin: 10 };

    fn seats(&self) -> usize;

    /// How many moves are drawn at random before agents take over, so that their games differ.
    fn opening(&self) -> u8 {
        0
    }

    fn start(&self) -> Self::Position;

    fn to_move(&self, position: &Self::Position) -> Seat;

    /// `None` while the game goes on.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// Whether the sides can no longer touch each other, so that the [`margin`](Self::margin) is final.
    fn is_settled(&self, position: &Self::Position) -> bool {
        self.outcome(position).is_some()
    }

    /// The position with its draw set aside, if it is drawn only by a rule that players elsewhere need
    /// not claim. A record may go on from there.
    fn play_on(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// Every roll that can occur, with its chance.
    fn odds(&self) -> &[(Self::Roll, f64)];

    fn roll(&self, dice: &mut impl Rng) -> Self::Roll;

    fn has_dice(&self) -> bool {
        self.odds().len() > 1
    }

    /// The roll that is written as this number, if the dice can give it.
    fn roll_numbered(&self, number: u8) -> Option<Self::Roll> {
        self.odds().iter().map(|&(roll, _)| roll).find(|roll| roll.number() == number)
    }

    /// Empty only once the game is over: a pass is a move.
    fn moves(&self, position: &Self::Position, roll: Self::Roll) -> Self::Moves;

    /// In a game without dice, adds the moves that a proof must try, the likeliest first. It may leave
    /// out any that is certain to lose, or to be no better than one that is there.
    fn shortlist(&self, position: &Self::Position, list: &mut Vec<Self::Move>) {
        list.extend(self.moves(position, self.odds()[0].0));
    }

    /// A new search to the end, in a game of two without dice that has one of its own.
    fn solver(&self) -> Option<Box<dyn Solver<Self>>> {
        None
    }

    /// The position after one of the legal [`moves`](Self::moves).
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Self::Position;

    fn is_pass(&self, _chosen: Self::Move) -> bool {
        false
    }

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
