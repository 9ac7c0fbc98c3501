//! Othello.

mod board_text;
mod encoding;
mod ggf;
mod heuristics;
mod notation;
mod pgn;
mod picture;
mod rules;
#[cfg(test)]
mod tests;
mod wthor;

pub use self::rules::Othello;
