//! What agents know of Ur: its two genomes, and a network's inputs.

mod features;
mod habits;
mod inputs;
mod policy;
pub mod rich;
pub mod scenarios;
mod species;
#[cfg(test)]
mod tests;

pub use self::{inputs::InputSet, policy::UrPolicy, species::UrSpecies};
