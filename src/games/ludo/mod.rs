//! Ludo.

mod encoding;
mod heuristics;
mod picture;
mod rules;

pub use self::rules::Ludo;
