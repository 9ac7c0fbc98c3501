//! Connect Four.

mod book;
pub mod book_making;
mod encoding;
mod heuristics;
mod picture;
mod rules;
mod solver;
mod zugzwang;

pub use self::rules::ConnectFour;
