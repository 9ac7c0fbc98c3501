//! Connect Four, on seven columns of six. A column has seven bits, so that no line wraps round.

use rand::Rng;

use super::{Game, NO_DICE, Outcome, Seat, bits::Bits, transcript::Notation};

const STRIDE: u8 = 7;
const BOTTOM_ROW: u64 = 0x0408_1020_4081;
const BOARD: u64 = BOTTOM_ROW * 0b11_1111;

#[derive(Clone, Copy, Debug)]
pub struct ConnectFour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// Of the side to move.
    own: u64,
    all: u64,
}

impl Position {
    /// Whether the side that has just moved has four in a line.
    #[inline]
    fn is_won(&self) -> bool {
        let discs = self.all ^ self.own;
        [1, STRIDE - 1, STRIDE, STRIDE + 1].into_iter().any(|step| {
            let pairs = discs & discs >> step;
            pairs & pairs >> (2 * step) != 0
        })
    }
}

impl Game for ConnectFour {
    type Position = Position;
    type Roll = ();
    /// The cell where the disc lands.
    type Move = u8;
    type Moves = Bits;

    fn seats(&self) -> usize {
        2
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
        Bits(if position.is_won() { 0 } else { (position.all + BOTTOM_ROW) & BOARD })
    }

    #[inline]
    fn play(&self, position: &Position, cell: u8) -> Position {
        Position { own: position.all ^ position.own, all: position.all | 1 << cell }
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
}
