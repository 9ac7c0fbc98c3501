//! Many games at once: matches, tournaments and evolution, for any [`Game`](crate::rules::Game).
//!
//! The long jobs are futures that spread their games over [`pool`]. The command line blocks on
//! them; the window polls them, and cancels one by dropping it.

#[cfg(test)]
mod coverage;
pub mod dataset;
pub mod duel;
pub mod evolve;
pub mod grade;
pub mod learn;
pub mod profile;
pub mod ratings;
pub mod recording;
pub mod report;
pub mod runs;
pub mod solver_grade;
pub mod sprt;
pub mod tally;
pub mod tournament;
pub mod training;
pub mod trial_results;
pub mod tuning;
