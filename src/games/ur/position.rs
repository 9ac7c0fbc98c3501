//! Where the counters are, and whose turn it is.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::Seat;

/// The square number of a counter that has not entered the board.
pub const HAND: u8 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    Light,
    Dark,
}

impl Side {
    /// In the order of their seats.
    pub const BOTH: [Self; 2] = [Self::Light, Self::Dark];

    pub fn seat(self) -> Seat {
        self as Seat
    }

    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Light => Self::Dark,
            Self::Dark => Self::Light,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "Light",
            Self::Dark => "Dark",
        }
    }
}

/// One side's counters, in one word so that a whole position lives in registers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Army(u32);

impl Army {
    const HAND_SHIFT: u32 = 20;
    const HOME_SHIFT: u32 = 24;
    pub const ONE_IN_HAND: u32 = 1 << Self::HAND_SHIFT;
    pub const ONE_AT_HOME: u32 = 1 << Self::HOME_SHIFT;

    pub fn new(hand: u8, board: u32, home: u8) -> Self {
        Self(board | u32::from(hand) << Self::HAND_SHIFT | u32::from(home) << Self::HOME_SHIFT)
    }

    pub fn hand(self) -> u8 {
        (self.0 >> Self::HAND_SHIFT) as u8 & 0xF
    }

    pub fn home(self) -> u8 {
        (self.0 >> Self::HOME_SHIFT) as u8
    }

    /// Bit `n` is set where a counter stands on square `n` of this side's route.
    pub fn board(self) -> u32 {
        self.0 & (Self::ONE_IN_HAND - 1)
    }

    pub fn stands_on(self, square: u8) -> bool {
        self.board() >> square & 1 == 1
    }

    /// The occupied squares, ascending.
    pub fn squares(self) -> impl Iterator<Item = u8> {
        (1..Self::HAND_SHIFT as u8).filter(move |&square| self.stands_on(square))
    }

    /// Moves a counter between two places, each given as what one counter there adds to the word.
    #[inline]
    pub fn moved(self, from: u32, to: u32) -> Self {
        Self(self.0.wrapping_sub(from).wrapping_add(to))
    }
}

/// Made only by the rules and by the checked parser, so an impossible one cannot exist.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    pub mover: Army,
    pub enemy: Army,
    pub turn: Side,
}

impl Position {
    pub fn new(light: Army, dark: Army, turn: Side) -> Self {
        let (mover, enemy) = match turn {
            Side::Light => (light, dark),
            Side::Dark => (dark, light),
        };
        Self { mover, enemy, turn }
    }

    /// The side to move; the winner, once the game is over.
    pub fn turn(&self) -> Side {
        self.turn
    }

    pub fn mover(&self) -> Army {
        self.mover
    }

    pub fn enemy(&self) -> Army {
        self.enemy
    }

    pub fn army(&self, side: Side) -> Army {
        if side == self.turn { self.mover } else { self.enemy }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
