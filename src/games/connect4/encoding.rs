//! Connect Four as arrays.

use super::rules::{ConnectFour, Position, STRIDE};
use crate::{
    ai::{encoding::Encoded, network::Signals},
    rules::bits::Bits,
};

impl Encoded for ConnectFour {
    fn inputs(&self) -> usize {
        2 * 42
    }

    #[inline]
    fn see(&self, position: &Position, inputs: &mut Signals) {
        for (first, discs) in [(0, position.own), (42, position.other())] {
            Bits(discs).for_each(|cell| inputs.light(usize::from(first + cell - cell / STRIDE)));
        }
    }

    fn turned(&self, position: &Position) -> Position {
        Position { own: position.other(), ..*position }
    }

    fn actions(&self) -> usize {
        7
    }

    fn action(&self, _: &Position, cell: u8) -> usize {
        (cell / STRIDE).into()
    }
}
