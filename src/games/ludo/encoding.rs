//! Ludo as arrays.

use super::rules::{Ludo, Move, PAWNS, Position, RING_FIELDS};
use crate::{
    ai::{encoding::Encoded, network::Signals},
    rules::{Game, bits::Bits},
};

/// No pawn moves from the last field, so its number is free for the pass.
const LAST_FIELD: usize = RING_FIELDS as usize + PAWNS as usize;
/// The fields of a seat, and its numbers of waiting pawns.
const INPUTS_A_SEAT: usize = LAST_FIELD + PAWNS as usize + 1;

impl Encoded for Ludo {
    fn inputs(&self) -> usize {
        self.seats() * INPUTS_A_SEAT
    }

    fn see(&self, position: &Position, inputs: &mut Signals) {
        for turn in 0..self.seats() {
            let (pawns, first) = (
                position.pawns[(self.to_move(position) + turn) % self.seats()],
                turn * INPUTS_A_SEAT,
            );
            Bits(pawns).for_each(|field| inputs.light(first + usize::from(field) - 1));
            inputs.light(first + INPUTS_A_SEAT - 1 - pawns.count_ones() as usize);
        }
    }

    fn turned(&self, position: &Position) -> Position {
        Position { turn: (position.turn + 1) % self.0, ..*position }
    }

    fn actions(&self) -> usize {
        LAST_FIELD + 1
    }

    fn action(&self, _: &Position, (from, _): Move) -> usize {
        from.map_or(LAST_FIELD, usize::from)
    }
}
