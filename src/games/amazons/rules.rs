//! The Game of the Amazons, on ten by ten. White has the first seat, and bit 0 is a1.
//!
//! A row has eleven bits, so that no line wraps round.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::rules::{Game, NO_DICE, Outcome, Scale, Seat, chance::hash};

pub const STRIDE: u8 = 11;
pub const BOARD: u128 = 0x3FF * (((1 << (10 * STRIDE)) - 1) / ((1 << STRIDE) - 1));
const STEPS: [u8; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];

/// The number is how many random moves open a game between agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amazons(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The queens of the side to move.
    pub own: u128,
    pub other: u128,
    pub empty: u128,
    pub(super) turn: u8,
    pub(super) last: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub from: u8,
    pub to: u8,
    pub arrow: u8,
}

/// Where queens on these cells could go.
#[inline]
pub fn reach(queens: u128, empty: u128) -> u128 {
    let mut reached = 0;
    for step in STEPS {
        let (mut up, mut down) = (queens, queens);
        while up | down != 0 {
            (up, down) = (up << step & empty, down >> step & empty);
            reached |= up | down;
        }
    }
    reached
}

/// These cells, and the eight around each.
#[inline]
pub fn around(cells: u128) -> u128 {
    let wide = (cells | cells << 1 | cells >> 1) & BOARD;
    wide | wide << STRIDE | wide >> STRIDE
}

/// The numbers of the set bits, from the lowest up.
#[inline]
pub fn each(mut cells: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || take_lowest(&mut cells))
}

impl Position {
    /// As it stood before the last move, but seen from the same side.
    pub fn before(&self) -> Self {
        let Some(Move { from, to, arrow }) = self.last else { return *self };
        let path = 1 << from | 1 << to;
        Self { other: self.other ^ path, empty: self.empty ^ path ^ 1 << arrow, ..*self }
    }

    pub fn arrows(&self) -> u128 {
        BOARD & !(self.own | self.other | self.empty)
    }

    pub fn queens(&self, seat: Seat) -> u128 {
        if Seat::from(self.turn) == seat { self.own } else { self.other }
    }

    /// The empty cells that a seat could still walk to.
    fn room(&self, seat: Seat) -> u128 {
        let spread = |&cells: &u128| {
            Some(cells | around(cells) & self.empty).filter(|&wider| wider != cells)
        };
        std::iter::successors(Some(self.queens(seat)), spread).last().unwrap_or(0) & self.empty
    }
}

#[inline]
fn take_lowest(cells: &mut u128) -> Option<u8> {
    let lowest = (*cells != 0).then(|| cells.trailing_zeros() as u8);
    *cells &= cells.wrapping_sub(1);
    lowest
}

/// There can be thousands, so each is worked out as it is asked for.
#[derive(Clone, Debug)]
pub struct Moves {
    empty: u128,
    from: u8,
    to: u8,
    /// The queens, the landings of this queen, and the arrows from this landing that are still to come.
    queens: u128,
    landings: u128,
    arrows: u128,
}

impl Moves {
    /// Goes on to the next place that a queen can land.
    #[inline]
    fn land(&mut self) -> Option<()> {
        while self.landings == 0 {
            self.from = take_lowest(&mut self.queens)?;
            self.landings = reach(1 << self.from, self.empty);
        }
        self.to = take_lowest(&mut self.landings)?;
        self.arrows = reach(1 << self.to, self.empty | 1 << self.from);
        Some(())
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        // A queen can always shoot back the way that it came.
        if self.arrows == 0 {
            self.land()?;
        }
        Some(Move { from: self.from, to: self.to, arrow: take_lowest(&mut self.arrows)? })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (mut rest, mut count) = (self.clone(), self.arrows.count_ones() as usize);
        while rest.land().is_some() {
            count += rest.arrows.count_ones() as usize;
        }
        (count, Some(count))
    }
}

impl ExactSizeIterator for Moves {}

impl Game for Amazons {
    type Position = Position;
    type Roll = ();
    type Move = Move;
    type Moves = Moves;

    const SCALE: Scale = Scale { moves_a_choice: 400, choices_a_game: 70, wide_margin: 40 };

    fn seats(&self) -> usize {
        2
    }

    fn opening(&self) -> u8 {
        self.0
    }

    fn start(&self) -> Position {
        let queens = |edge: u8, inner: u8| {
            [(0, inner), (3, edge), (6, edge), (9, inner)]
                .map(|(column, row)| 1u128 << (row * STRIDE + column))
                .iter()
                .sum()
        };
        let (own, other) = (queens(0, 3), queens(9, 6));
        Position { own, other, empty: BOARD & !(own | other), turn: 0, last: None }
    }

    #[inline]
    fn to_move(&self, position: &Position) -> Seat {
        position.turn.into()
    }

    #[inline]
    fn outcome(&self, position @ Position { own, empty, .. }: &Position) -> Option<Outcome> {
        let is_stuck = STEPS.into_iter().all(|step| (own << step | own >> step) & empty == 0);
        is_stuck.then(|| Outcome::Won(1 - self.to_move(position)))
    }

    fn is_settled(&self, position: &Position) -> bool {
        position.room(0) & position.room(1) == 0
    }

    fn odds(&self) -> &[((), f64)] {
        NO_DICE
    }

    fn roll(&self, _: &mut impl Rng) {}

    fn moves(&self, position: &Position, (): ()) -> Moves {
        Moves {
            empty: position.empty,
            from: 0,
            to: 0,
            queens: position.own,
            landings: 0,
            arrows: 0,
        }
    }

    #[inline]
    fn play(&self, position: &Position, chosen @ Move { from, to, arrow }: Move) -> Position {
        let path = 1 << from | 1 << to;
        Position {
            own: position.other,
            other: position.own ^ path,
            empty: position.empty ^ path ^ 1 << arrow,
            turn: 1 - position.turn,
            last: Some(chosen),
        }
    }

    fn captures(&self, _: &Position, _: Move) -> u32 {
        0
    }

    /// In the cells that each side could still walk to.
    fn margin(&self, position: &Position, seat: Seat) -> i32 {
        position.room(seat).count_ones() as i32 - position.room(1 - seat).count_ones() as i32
    }

    fn key(&self, position: &Position) -> u64 {
        hash(
            [position.own, position.other, position.empty]
                .into_iter()
                .flat_map(|cells| [cells as u64, (cells >> 64) as u64]),
        )
    }
}
