//! Othello. Black has the first seat, and bit 0 is a1.

use std::cmp::Ordering;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::solver::OthelloSolver;
use crate::rules::{
    Game, NO_DICE, Outcome, Scale, Seat,
    bits::{Bits, CellsOrPass},
    chance::hash,
    solver::Solver,
};

const INNER_COLUMNS: u64 = 0x7E7E_7E7E_7E7E_7E7E;
/// Each line's step, and the cells at which a disc can be flipped along it.
const LINES: [(u32, u64); 4] =
    [(1, INNER_COLUMNS), (7, INNER_COLUMNS), (8, u64::MAX), (9, INNER_COLUMNS)];

/// The number is how many random moves open a game between agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The discs of the side to move.
    pub own: u64,
    pub other: u64,
    pub turn: u8,
}

impl Position {
    pub fn discs(&self, seat: Seat) -> Bits {
        Bits(if Seat::from(self.turn) == seat { self.own } else { self.other })
    }
}

/// In each of the eight directions: the unbroken runs of `enemies` that start beside `from`, and
/// the cells one step on from those.
#[inline(always)]
fn runs(from: u64, enemies: u64) -> [[(u64, u64); 2]; 4] {
    LINES.map(|(step, flippable)| {
        let enemies = enemies & flippable;
        let (mut up, mut down) = (from << step & enemies, from >> step & enemies);
        for _ in 0..5 {
            (up, down) = (up | up << step & enemies, down | down >> step & enemies);
        }
        [(up, up << step), (down, down >> step)]
    })
}

/// Where `own` could place a disc.
#[inline]
pub fn openings(own: u64, other: u64) -> u64 {
    runs(own, other).as_flattened().iter().fold(0, |cells, (_, beyond)| cells | beyond)
        & !(own | other)
}

#[inline]
fn flips(Position { own, other, .. }: &Position, cell: u8) -> u64 {
    let closed =
        |flips, &(run, beyond): &(u64, u64)| flips | if beyond & own != 0 { run } else { 0 };
    runs(1 << cell, *other).as_flattened().iter().fold(0, closed)
}

impl Game for Othello {
    type Position = Position;
    type Roll = ();
    /// `None` is the pass.
    type Move = Option<u8>;
    type Moves = CellsOrPass;

    const SCALE: Scale = Scale { moves_a_choice: 8, choices_a_game: 60, wide_margin: 40 };

    fn seats(&self) -> usize {
        2
    }

    fn opening(&self) -> u8 {
        self.0
    }

    fn start(&self) -> Position {
        Position { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36, turn: 0 }
    }

    #[inline]
    fn to_move(&self, position: &Position) -> Seat {
        position.turn.into()
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        (self.moves(position, ()).len() == 0).then(|| match self.margin(position, 0).cmp(&0) {
            Ordering::Greater => Outcome::Won(0),
            Ordering::Less => Outcome::Won(1),
            Ordering::Equal => Outcome::Drawn,
        })
    }

    fn odds(&self) -> &[((), f64)] {
        NO_DICE
    }

    fn roll(&self, _: &mut impl Rng) {}

    #[inline]
    fn moves(&self, &Position { own, other, .. }: &Position, (): ()) -> CellsOrPass {
        CellsOrPass::new(openings(own, other), || openings(other, own) != 0)
    }

    #[inline]
    fn play(&self, position: &Position, chosen: Option<u8>) -> Position {
        let won = chosen.map_or(0, |cell| 1 << cell | flips(position, cell));
        Position { own: position.other & !won, other: position.own | won, turn: 1 - position.turn }
    }

    fn solver(&self) -> Option<Box<dyn Solver<Self>>> {
        Some(Box::new(OthelloSolver::new()))
    }

    fn is_pass(&self, chosen: Option<u8>) -> bool {
        chosen.is_none()
    }

    fn captures(&self, position: &Position, chosen: Option<u8>) -> u32 {
        chosen.map_or(0, |cell| flips(position, cell).count_ones())
    }

    fn margin(&self, position: &Position, seat: Seat) -> i32 {
        let lead = position.own.count_ones() as i32 - position.other.count_ones() as i32;
        if self.to_move(position) == seat { lead } else { -lead }
    }

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        hash([position.own, position.other])
    }
}
