//! Connect Four, on seven columns of six. A column has seven bits, so that no line wraps round.

use arrayvec::ArrayVec;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{book::Book, solver::ConnectFourSolver};
use crate::rules::{
    Game, NO_DICE, Outcome, Scale, Seat, bits::Bits, notation::Notation, solver::Solver,
};

pub const STRIDE: u8 = 7;
/// Along a column, the two diagonals and a row.
pub const STEPS: [u8; 4] = [1, STRIDE - 1, STRIDE + 1, STRIDE];
pub const BOTTOM_ROW: u64 = 0x0408_1020_4081;
pub const BOARD: u64 = BOTTOM_ROW * 0b11_1111;

/// The number is how many random moves open a game between agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConnectFour(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The discs of the side to move.
    pub own: u64,
    pub all: u64,
}

impl Position {
    #[inline]
    pub fn other(&self) -> u64 {
        self.all ^ self.own
    }

    /// The cells where a disc would land.
    #[inline]
    pub fn landings(&self) -> u64 {
        (self.all + BOTTOM_ROW) & BOARD
    }

    pub fn can_win(&self) -> bool {
        winning_cells(self.own, self.all) & self.landings() != 0
    }

    /// The same for this position and for no other, except its mirror image. It has 49 bits.
    #[inline(always)]
    pub fn shared_key(&self) -> u64 {
        let key = self.own + self.all + BOTTOM_ROW;
        key.min(mirrored(key))
    }

    /// Whether the side that has just moved has four in a line.
    #[inline]
    fn is_won(&self) -> bool {
        has_four(self.other())
    }
}

#[inline(always)]
pub fn has_four(discs: u64) -> bool {
    let along = |step: u8| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step)
    };
    along(STEPS[0]) | along(STEPS[1]) | along(STEPS[2]) | along(STEPS[3]) != 0
}

#[inline(always)]
pub fn mirrored(cells: u64) -> u64 {
    let column = |number: u8| 0x7F << (STRIDE * number);
    let swapped = |number: u8| {
        let shift = STRIDE * (6 - 2 * number);
        (cells & column(number)) << shift | cells >> shift & column(number)
    };
    swapped(0) | swapped(1) | swapped(2) | cells & column(3)
}

/// The empty cells that would give these discs four in a line.
#[inline(always)]
pub fn winning_cells(discs: u64, all: u64) -> u64 {
    let along = |step: u8| {
        let (up, down) = (discs << step & discs << (2 * step), discs >> step & discs >> (2 * step));
        up & (discs << (3 * step) | discs >> step) | down & (discs >> (3 * step) | discs << step)
    };
    let upright = discs << 1 & discs << 2 & discs << 3;
    (upright | along(STEPS[1]) | along(STEPS[2]) | along(STEPS[3])) & (BOARD ^ all)
}

impl Game for ConnectFour {
    type Position = Position;
    type Roll = ();
    /// The cell where the disc lands.
    type Move = u8;
    type Moves = Bits;

    const SCALE: Scale = Scale { moves_a_choice: 7, choices_a_game: 26, wide_margin: 12 };

    fn seats(&self) -> usize {
        2
    }

    fn opening(&self) -> u8 {
        self.0
    }

    fn start(&self) -> Position {
        Position::default()
    }

    #[inline]
    fn to_move(&self, position: &Position) -> Seat {
        position.all.count_ones() as Seat % 2
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let won = position.is_won().then(|| Outcome::Won(1 - self.to_move(position)));
        won.or((position.all == BOARD).then_some(Outcome::Drawn))
    }

    fn odds(&self) -> &[((), f64)] {
        NO_DICE
    }

    fn roll(&self, _: &mut impl Rng) {}

    #[inline]
    fn moves(&self, position: &Position, (): ()) -> Bits {
        Bits(if position.is_won() { 0 } else { position.landings() })
    }

    /// A win; or else those that do not hand over one, by the threats that they leave.
    fn shortlist(&self, position: &Position, list: &mut Vec<u8>) {
        let (Position { own, all }, landings) = (*position, position.landings());
        if let Some(win) = Bits(winning_cells(own, all) & landings).next() {
            return list.push(win);
        }
        let losses = winning_cells(position.other(), all);
        let cells = match losses & landings {
            0 => landings,
            block if block.is_power_of_two() => block,
            _ => 0,
        };
        let rank = |cell: u8| {
            let threats = winning_cells(own | 1 << cell, all | 1 << cell).count_ones() as u16;
            (64 - threats) << 8 | u16::from((cell / STRIDE).abs_diff(3)) << 6 | u16::from(cell)
        };
        let mut ranked: ArrayVec<u16, 7> = Bits(cells & !(losses >> 1)).map(rank).collect();
        ranked.sort_unstable();
        list.extend(ranked.iter().map(|rank| *rank as u8 & 63));
    }

    fn solver(&self) -> Option<Box<dyn Solver<Self>>> {
        Some(Box::new(ConnectFourSolver::new(Book::built_in())))
    }

    #[inline]
    fn play(&self, position: &Position, cell: u8) -> Position {
        Position { own: position.other(), all: position.all | 1 << cell }
    }

    fn captures(&self, _: &Position, _: u8) -> u32 {
        0
    }

    /// A winner is ahead by the discs that it had left, and one more.
    fn margin(&self, position: &Position, seat: Seat) -> i32 {
        let Some(Outcome::Won(winner)) = self.outcome(position) else { return 0 };
        let lead = (BOARD ^ position.all).count_ones() as i32 / 2 + 1;
        if winner == seat { lead } else { -lead }
    }

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        position.own + position.all
    }
}

impl Notation for ConnectFour {
    fn write_move(&self, _: &Position, (): (), cell: u8) -> String {
        (cell / STRIDE + 1).to_string()
    }

    fn in_words(&self, _: &Position, cell: u8) -> String {
        format!("column {}", cell / STRIDE + 1)
    }
}
