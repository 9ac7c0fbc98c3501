//! Why a run of evolution cannot be set up.

use super::parts::Replacement;
use crate::{suggest::UnknownName, wording::count};

pub const LARGEST_POPULATION: u64 = 100_000;
/// Each name in a benchmark is a whole agent in memory.
pub const MOST_NAMES: u64 = 1_000;

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("`{key}` {cause}")]
    Value { key: &'static str, cause: ValueError },
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error("`opponents: OtherSeat` needs two populations, and `replacement: {0:?}` has one")]
    OnePopulation(Replacement),
    #[error(
        "`replacement: Styles` needs `opponents: Benchmark`, since a style is measured against fixed opponents"
    )]
    StylesWithoutBenchmark,
    #[error("`without` leaves no gene to breed")]
    NoGenes,
    #[error("`benchmark` holds no agent")]
    EmptyBenchmark,
    #[error(
        "a grid of {values} values for each of {genes} genes is too large: it has {:.1e} agents, and the limit is \
         {LARGEST_POPULATION}. Leave genes out with `without`, so that at most {} remain",
        (*values as f64).powi(*genes as i32),
        LARGEST_POPULATION.ilog(*values as u64)
    )]
    GridTooLarge { values: usize, genes: usize },
}

/// What is wrong with one setting's value. The message follows the setting's name.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("must be {expected}, not `{typed}`")]
    Malformed { expected: &'static str, typed: String },
    #[error("must be one of {choices}; not `{typed}`")]
    UnknownChoice { choices: String, typed: String },
    #[error("must be from {least} to {most}, not {found}")]
    OutOfRange { least: String, most: String, found: String },
    #[error("needs two values or more, which a flag joins as 0+0.5+1")]
    TooFew,
    #[error("has {} names, which is over the limit of {}", count(*.0), count(MOST_NAMES))]
    TooMany(u64),
    #[error("needs two names, which a flag joins as captures+danger")]
    NotTwo,
    #[error("has a value twice")]
    Repeated,
}
