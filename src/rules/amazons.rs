//! The Game of the Amazons, on ten by ten. White has the first seat, and bit 0 is a1.
//!
//! A row has eleven bits, so that no line wraps round.

use rand::Rng;

use super::{
    Game, NO_DICE, Outcome, Seat,
    chance::hash,
    transcript::{Notation, cell_name},
};

const STRIDE: u8 = 11;
const BOARD: u128 = 0x3FF * (((1 << (10 * STRIDE)) - 1) / ((1 << STRIDE) - 1));
const STEPS: [u8; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];

#[derive(Clone, Copy, Debug)]
pub struct Amazons;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    own: u128,
    other: u128,
    empty: u128,
    turn: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: u8,
    to: u8,
    arrow: u8,
}

/// Where queens on these cells could go.
#[inline]
fn reach(queens: u128, empty: u128) -> u128 {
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
    /// Those that are still to come, as are the next two.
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

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Position {
        let queens = |edge: u8, inner: u8| {
            [(0, inner), (3, edge), (6, edge), (9, inner)]
                .map(|(column, row)| 1u128 << (row * STRIDE + column))
                .iter()
                .sum()
        };
        let (own, other) = (queens(0, 3), queens(9, 6));
        Position { own, other, empty: BOARD & !(own | other), turn: 0 }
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
    fn play(&self, position: &Position, Move { from, to, arrow }: Move) -> Position {
        let path = 1 << from | 1 << to;
        Position {
            own: position.other,
            other: position.own ^ path,
            empty: position.empty ^ path ^ 1 << arrow,
            turn: 1 - position.turn,
        }
    }

    fn captures(&self, _: &Position, _: Move) -> u32 {
        0
    }

    /// In the cells that each side could still walk to.
    fn margin(&self, position: &Position, seat: Seat) -> i32 {
        let room = |queens: u128| {
            let spread = |&cells: &u128| {
                Some(cells | reach(cells, position.empty)).filter(|&wider| wider != cells)
            };
            std::iter::successors(Some(queens), spread).last().map_or(0, u128::count_ones) as i32
        };
        let lead = room(position.own) - room(position.other);
        if self.to_move(position) == seat { lead } else { -lead }
    }

    fn key(&self, position: &Position) -> u64 {
        hash(
            [position.own, position.other, position.empty]
                .into_iter()
                .flat_map(|cells| [cells as u64, (cells >> 64) as u64]),
        )
    }
}

impl Notation for Amazons {
    fn write_move(&self, _: &Position, (): (), Move { from, to, arrow }: Move) -> String {
        let [from, to, arrow] =
            [from, to, arrow].map(|cell| cell_name(cell % STRIDE, cell / STRIDE));
        format!("{from}-{to}/{arrow}")
    }
}
