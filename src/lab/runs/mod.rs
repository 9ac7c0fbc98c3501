//! Runs of evolution on disk: a folder each, to resume, to compare and to report.

mod benchmark;
mod config;
mod error;
mod files;
mod folder;
mod goal;
mod plan;
mod population;
mod record;
mod rows;
pub mod strength;
mod styles;
pub mod sweep;

pub use self::{
    config::RunConfig,
    error::{MOST_RUNS, RunError},
    files::{BEST, CHAMPION, STYLES},
    folder::{End, RunFolder},
    goal::Goal,
    plan::Plan,
    record::{RunRecord, find_runs, generations_in},
    styles::habits_of,
};
