//! Checkers.

mod encoding;
mod fen;
mod heuristics;
mod notation;
mod pdn;
mod picture;
mod rules;
mod squares;
#[cfg(test)]
mod tests;

pub use self::rules::Checkers;
