//! Othello as arrays.

use super::rules::{Othello, Position};
use crate::{
    ai::{encoding::Encoded, network::Signals},
    rules::{Game, bits::Bits},
};

const SQUARES: usize = 64;

impl Encoded for Othello {
    fn inputs(&self) -> usize {
        2 * SQUARES
    }

    fn see(&self, position: &Position, inputs: &mut Signals) {
        for (first, discs) in [(0, position.own), (SQUARES, position.other)] {
            Bits(discs).for_each(|cell| inputs.light(first + usize::from(cell)));
        }
    }

    fn turned(&self, position: &Position) -> Position {
        self.play(position, None)
    }

    fn actions(&self) -> usize {
        SQUARES + 1
    }

    fn action(&self, _: &Position, chosen: Option<u8>) -> usize {
        chosen.map_or(SQUARES, usize::from)
    }
}
