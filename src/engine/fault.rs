//! The ways in which an engine fails.

use std::{io, time::Duration};

/// The most that an engine may write before one answer.
pub const MOST_MEGABYTES: u64 = 4;

/// Each message goes on from the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("could not be run: {0}")]
    Unrunnable(io::Error),
    #[error("did not answer `{question}` within {} ms{}", allowed.as_millis(), instead.as_ref().map(|line| format!(", but wrote `{line}`")).unwrap_or_default())]
    Late { question: String, allowed: Duration, instead: Option<String> },
    #[error("played `{0}`, which is not a legal move")]
    Illegal(String),
    #[error("exited{0}")]
    Exited(String),
    #[error("wrote over {MOST_MEGABYTES} MB without answering")]
    Flood,
    #[error("refused `{0}`: {1}")]
    Refused(String, String),
    #[error("resigned")]
    Resigned,
    #[error("cannot be told of a position that was set up, over GTP")]
    SetUp,
    #[error("was stopped")]
    Stopped,
}
