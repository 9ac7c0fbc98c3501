//! What agents know of Ur: its two genomes, and a network's inputs.

mod features;
mod habits;
mod inputs;
pub mod lane_players;
mod policy;
mod rich;
mod scenarios;
mod species;
#[cfg(test)]
mod tests;

pub use self::{inputs::InputSet, policy::UrPolicy, species::UrSpecies};
