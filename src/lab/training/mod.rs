//! The training of an agent, a round at a time, by any of the methods in [`learn`](super::learn).

mod checkpoint;
mod error;
mod learner;
mod plan;
mod progress;
mod run;
pub mod samples;
mod subject;
#[cfg(test)]
mod tests;

pub use self::{
    checkpoint::{Checkpoint, abandon, agent_path, unfinished_in},
    error::TrainingError,
    plan::{Learns, TrainingMethod, TrainingPlan},
    progress::{Measure, Point, Progress},
    run::Training,
};
