//! Which of two players has each seat.

use crate::rules::{MOST_SEATS, Seat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seating([u8; MOST_SEATS]);

impl Seating {
    /// Each player has every other seat.
    pub fn alternate(index: u64) -> Self {
        Self(std::array::from_fn(|seat| (seat as u64 ^ index) as u8 % 2))
    }

    /// The first player in one seat, which goes round the table, and the second in all the rest.
    pub fn alone(index: u64, seats: usize) -> Self {
        Self(std::array::from_fn(|seat| u8::from(seat as u64 != index % seats as u64)))
    }

    pub fn player_in(self, seat: Seat) -> usize {
        self.0[seat].into()
    }

    /// The first seat that a player has.
    pub fn seat_of(self, player: usize) -> Seat {
        (0..MOST_SEATS).find(|&seat| self.player_in(seat) == player).unwrap_or(0)
    }
}
