//! Othello.

mod board_text;
mod deepening;
mod encoding;
mod ggf;
mod heuristics;
mod lines;
mod notation;
mod pgn;
mod picture;
mod rules;
mod search;
#[cfg(test)]
mod search_tests;
mod shapes;
mod solver;
mod staged;
#[cfg(test)]
mod tests;
mod wthor;

pub use self::{
    rules::{Othello, Position},
    search::Searcher,
    staged::{DISC, Staged, Stages},
};
