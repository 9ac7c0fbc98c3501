//! What a game is: its rules, its chance, its notation and its picture. No game is named here.

pub mod bits;
pub mod chance;
pub mod dice_seed;
pub mod facts;
mod game;
pub mod lanes;
pub mod memory;
pub mod notation;
pub mod odds;
pub mod picture;
pub mod portable;
pub mod position_table;
pub mod script;
pub mod solver;

pub use self::game::{Game, MOST_SEATS, NO_DICE, Outcome, Roll, Scale, Seat, perft};
