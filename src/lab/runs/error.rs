//! Why a run cannot be made, read or resumed.

use std::path::PathBuf;

use super::files::{BENCHMARK, CONFIG};
use crate::{
    agents::library::FindError,
    engine::{CommandError, EngineCommand, StartError},
    lab::evolve::SetupError,
    storage::{atomic::WriteError, document::ReadError},
    wording::quoted,
};

pub const MOST_RUNS: u64 = 10_000;

type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(
        "{0} already holds a run, which is never overwritten; choose another folder, or resume it"
    )]
    Taken(PathBuf),
    #[error("{inner} is inside the run in {outer}, where no report would find it")]
    Inside { inner: PathBuf, outer: PathBuf },
    #[error("{0} holds no run: there is no {CONFIG} in it, or in a folder under it")]
    Missing(PathBuf),
    #[error("another copy of ur is working on {0}")]
    Busy(PathBuf),
    #[error("{0}: it has no finished generation to take agents from; resume it first")]
    NoGeneration(PathBuf),
    #[error("{0}: {1}")]
    OtherGame(PathBuf, Cause),
    #[error("{path}: it has {bred} generations already, and cannot end at {last}")]
    PastEnd { path: PathBuf, bred: u64, last: u64 },
    #[error(
        "{path}: it has spent {spent} games already, so a new budget must be greater than that"
    )]
    PastBudget { path: PathBuf, spent: u64 },
    #[error(
        "{0}: it has no checkpoint to go on from; the command in its champion's file breeds it again"
    )]
    NoCheckpoint(PathBuf),
    #[error(
        "{0}: its run.ron has been edited, and a run can only go on with the settings that it began with"
    )]
    ConfigEdited(PathBuf),
    #[error("{0}: its generations.csv has been changed or cut short, and cannot be added to")]
    RowsEdited(PathBuf),
    #[error("{0}: its {BENCHMARK} is missing, which held the opponents that it began with")]
    NoBenchmark(PathBuf),
    #[error("{0}: {1}")]
    Rows(PathBuf, RowsError),
    #[error("`{0}` cannot be in a benchmark: the solved table measures a run, and never guides it")]
    PerfectInBenchmark(String),
    #[error("`start`: `{agent}` has {has}, and this run breeds `{bred}`")]
    OtherStart { agent: String, has: String, bred: &'static str },
    #[error("the benchmark would run a program that you have not asked for here; to allow it, add --benchmark {}", quoted(&.0.to_string()))]
    UnknownEngine(EngineCommand),
    #[error(transparent)]
    EngineCommand(#[from] CommandError),
    #[error(transparent)]
    Engine(#[from] StartError),
    /// The rules are unknown, or the genome does not play them.
    #[error("{0}")]
    Rules(Cause),
    #[error("that is {0} runs, and the limit is {MOST_RUNS}")]
    TooManyRuns(u64),
    #[error("`{0}` is set twice")]
    SetTwice(String),
    #[error(
        "`{key}` would change nothing in the {method} method; `ur methods {method}` lists its settings"
    )]
    UnusedSetting { key: String, method: String },
    #[error("two of the values would share the folder {0}")]
    SharedFolder(PathBuf),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Find(#[from] FindError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// What is wrong with a `generations.csv`.
#[derive(Debug, thiserror::Error)]
pub enum RowsError {
    #[error("it is missing or empty")]
    Empty,
    #[error("the column `{0}` is missing")]
    MissingColumn(String),
    #[error("line {line}, in `{column}`: `{cell}` is not a number")]
    NotANumber { line: u64, column: String, cell: String },
    #[error("line {0}: the row is over the limit of 1 MB")]
    LongRow(u64),
    #[error("line {0}: the generations are out of order")]
    OutOfOrder(u64),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Csv(#[from] csv::Error),
}
