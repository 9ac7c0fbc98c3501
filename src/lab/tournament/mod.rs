//! Tournaments: all against all, entered from a folder, and kept in one.

pub mod cross_table;
pub mod entrants;
pub mod folder;
mod round_robin;

pub use self::round_robin::{Field, Record, Tournament};
pub use super::ratings::Rating;
