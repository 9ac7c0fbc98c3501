//! Othello.

mod board_text;
mod encoding;
mod ggf;
mod heuristics;
mod lines;
mod notation;
mod pgn;
mod picture;
mod rules;
mod solver;
#[cfg(test)]
mod tests;
mod wthor;

pub use self::rules::Othello;
