//! Why a training cannot begin or go on.

use std::path::PathBuf;

use crate::{
    ai::network::ShapeError,
    games::{GameName, Rules},
    rules::Game,
    storage::{atomic::WriteError, document::ReadError},
    wording::{count, counted},
};

#[derive(Debug, thiserror::Error)]
pub enum TrainingError {
    #[error("{0} is there already, and is never overwritten; choose another name")]
    Taken(PathBuf),
    #[error("{0} is part way through a training; resume that, or choose another name")]
    Unfinished(PathBuf),
    #[error(
        "there is no training to resume: there is no {0}, so it is finished or was never begun"
    )]
    NoCheckpoint(PathBuf),
    #[error("another copy of ur is training {0}")]
    Busy(PathBuf),
    #[error("{0} cannot be an agent's file; try NAME.agent.ron")]
    BadName(PathBuf),
    #[error("a training has 1 to {} rounds", count(*most))]
    Rounds { most: u64 },
    #[error("{0}")]
    WrongGenome(Box<dyn std::error::Error + Send + Sync>),
    #[error("distil needs a solved game, and {} is not; try td", .0.name())]
    Unsolved(GameName),
    #[error("staged learns the patterns of othello, and {} has none; try td", .0.name())]
    NoStages(GameName),
    #[error("distil needs the solved table of {0}")]
    NoTable(Rules),
    #[error("a network sees only the board in {}", .0.name())]
    NoFeatures(GameName),
    #[error("{method} values positions, which takes two seats, and {rules} has {}", rules.seats())]
    TooManySeats { method: &'static str, rules: Rules },
    #[error("the games hold {} of move, and imitating takes at least {fewest}; play a game or two first", counted(*found as u64, "choice"))]
    TooFewChoices { found: usize, fewest: usize },
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
}
