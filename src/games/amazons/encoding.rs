//! Amazons as arrays.

use super::rules::{Amazons, Move, Position, STRIDE, each};
use crate::ai::{encoding::Encoded, network::Signals};

/// Four lines go through a square, and each has up to ten places.
const FLIGHTS: usize = 4 * 10;

/// The line that joins two cells, and the place of the second along it.
fn flight(from: u8, to: u8) -> usize {
    let (column, row) = (usize::from(to % STRIDE), usize::from(to / STRIDE));
    match ((to % STRIDE).cmp(&(from % STRIDE)), (to / STRIDE).cmp(&(from / STRIDE))) {
        (_, up) if up.is_eq() => column,
        (across, _) if across.is_eq() => 10 + row,
        (across, up) if across == up => 20 + column,
        _ => 30 + column,
    }
}

impl Encoded for Amazons {
    fn inputs(&self) -> usize {
        6 * 100
    }

    /// The board before the last move and after it, as the published network has them.
    fn see(&self, position: &Position, inputs: &mut Signals) {
        let planes =
            [position.before(), *position].map(|board| [board.own, board.other, board.arrows()]);
        for (plane, &cells) in planes.as_flattened().iter().enumerate() {
            each(cells)
                .for_each(|cell| inputs.light(100 * plane + usize::from(cell - cell / STRIDE)));
        }
    }

    /// The last move was then the mover's own, and is left out.
    fn turned(&self, position: &Position) -> Position {
        Position {
            own: position.other,
            other: position.own,
            turn: 1 - position.turn,
            last: None,
            ..*position
        }
    }

    fn actions(&self) -> usize {
        4 * FLIGHTS * FLIGHTS
    }

    #[inline]
    fn action(&self, position: &Position, Move { from, to, arrow }: Move) -> usize {
        let queen = (position.own & ((1 << from) - 1)).count_ones() as usize;
        (queen * FLIGHTS + flight(from, to)) * FLIGHTS + flight(to, arrow)
    }
}
