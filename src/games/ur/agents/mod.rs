//! What agents know of Ur: its genomes, and a network's inputs.

mod features;
mod habits;
mod inputs;
pub mod neural;
mod policy;
pub mod rich;
pub mod scenarios;
mod species;
#[cfg(test)]
mod tests;

pub use self::{inputs::InputSet, policy::UrPolicy, species::UrSpecies};
