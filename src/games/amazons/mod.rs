//! The Game of the Amazons.

mod encoding;
mod heuristics;
mod notation;
mod picture;
mod rules;

pub use self::rules::Amazons;
