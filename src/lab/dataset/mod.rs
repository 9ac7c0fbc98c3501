//! Positions from an agent's games, with all that a learner needs of each.

mod npz;
mod rows;
mod writer;

pub use self::{
    rows::{Row, Source},
    writer::Writer,
};
