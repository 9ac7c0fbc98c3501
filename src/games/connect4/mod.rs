//! Connect Four.

mod encoding;
mod heuristics;
mod picture;
mod rules;

pub use self::rules::ConnectFour;
