//! The exact solution of Ur: the solver, its stored table, and the table format of other programs.
//!
//! A counter that is home never returns, so the positions fall into *layers* by how many counters
//! each side has left. Within a layer, a *block* is the positions that differ only in the two
//! sides' first four squares, which the sides do not share.

mod acceleration;
mod cost;
mod entry;
mod error;
mod file;
mod geometry;
mod guess;
mod kernel;
mod layout;
mod packing;
mod pair;
mod plan;
pub mod rgu;
mod solution;
mod stage;
mod tables;
#[cfg(test)]
mod tests;

pub use self::{
    cost::Cost,
    error::SolveError,
    solution::Solution,
    tables::{Progress, Stored, Tables},
};
