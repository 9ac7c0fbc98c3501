//! Agents by name: the files that store them, the built-in ones, and the ladder.

pub mod characters;
pub mod file;
pub mod kinds;
pub mod ladder;
pub mod library;
mod mind;
pub mod opinion;
pub mod patterns;
pub mod planes;
pub mod playable;
pub mod player;
mod shipped;
pub mod solved;
mod staged;
#[cfg(test)]
mod tests;
pub mod wrappers;

pub use self::{
    file::{About, AgentFile, Name, Origin},
    kinds::GenomeKind,
    mind::Mind,
    playable::Playable,
    player::Player,
};
