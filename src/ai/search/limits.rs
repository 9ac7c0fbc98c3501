//! A search's limits and options.

use std::{
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};
use web_time::Instant;

use super::proof::NANOSECONDS_A_NODE;
use crate::suggest::{UnknownName, by_name, excerpt};

const DEEPEST: u64 = 64;
const MOST_NODES: u64 = 1_000_000_000_000;
/// A proof cannot be interrupted, so it is kept to some seconds.
const LONGEST_PROOF: u64 = 100_000_000;
/// An hour.
const MOST_MILLISECONDS: u64 = 3_600_000;

/// How a position gets its value from those after its moves.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Backup {
    /// The best move's value, with alpha-beta pruning.
    #[default]
    AlphaBeta,
    /// The best move's value, without pruning.
    Minimax,
    /// The mean of all the moves' values.
    Mean,
}

impl Backup {
    pub fn is_usual(&self) -> bool {
        *self == Self::AlphaBeta
    }
}

/// The first limit to be met ends the search. At least one is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub milliseconds: Option<u64>,
    /// Further nodes in which to play the game out exactly, whatever the other limits.
    pub proof: Option<u64>,
    /// Whether the proof is left to the game's own solver, where it has one.
    pub solves: bool,
    pub backup: Backup,
    /// Whether the transposition table is switched off.
    pub forgets: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum LimitsError {
    #[error("`{name}` is a number from 1 to {most}, not {limit}")]
    OutOfRange { name: &'static str, most: u64, limit: u64 },
    #[error("a search needs a limit: `depth`, `nodes` or `milliseconds`")]
    Unlimited,
    #[error("`{0}` is not a limit such as depth=3, nodes=5000 or ms=50")]
    Malformed(String),
    #[error(transparent)]
    Name(#[from] UnknownName),
}

impl Limits {
    pub fn checked(self) -> Result<Self, LimitsError> {
        let limits = [
            ("depth", self.depth, DEEPEST),
            ("nodes", self.nodes, MOST_NODES),
            ("milliseconds", self.milliseconds, MOST_MILLISECONDS),
            ("proof", self.proof, LONGEST_PROOF),
        ];
        for (name, limit, most) in limits {
            if let Some(limit) = limit.filter(|limit| !(1..=most).contains(limit)) {
                return Err(LimitsError::OutOfRange { name, most, limit });
            }
        }
        if self.depth.is_none() && self.is_depth_alone() {
            return Err(LimitsError::Unlimited);
        }
        Ok(self)
    }

    /// These limits, or stricter ones that take about this long in all.
    #[must_use]
    pub fn within(self, milliseconds: u64) -> Self {
        // A proof cannot be interrupted, so it is given half of the time as a number of nodes.
        let most_proved = milliseconds.saturating_mul(500_000) / NANOSECONDS_A_NODE;
        let proof = self.proof.map(|nodes| nodes.min(most_proved).max(1));
        let left = milliseconds.saturating_sub(proof.unwrap_or(0) * NANOSECONDS_A_NODE / 1_000_000);
        Self {
            proof,
            milliseconds: Some(left.clamp(1, self.milliseconds.unwrap_or(MOST_MILLISECONDS))),
            ..self
        }
    }

    pub fn deepest(self) -> u32 {
        self.depth.unwrap_or(DEEPEST) as u32
    }

    pub fn is_depth_alone(self) -> bool {
        self.nodes.is_none() && self.milliseconds.is_none()
    }
}

/// Parses limits such as `depth=3`, `nodes=5000,ms=20` or `depth=5,backup=minimax,table=off`.
impl FromStr for Limits {
    type Err = LimitsError;

    fn from_str(text: &str) -> Result<Self, LimitsError> {
        let mut limits = Self::default();
        for part in text.split(',') {
            let malformed = || LimitsError::Malformed(excerpt(part));
            let (name, value) = part.split_once('=').ok_or_else(malformed)?;
            let number = || value.trim().parse().map(Some).map_err(|_| malformed());
            let names =
                ["depth", "nodes", "ms", "milliseconds", "proof", "backup", "table", "solver"];
            let is_on =
                || by_name("setting", value, &["on", "off"], |name| name).map(|name| name == "on");
            match by_name("limit", name, &names, |name| name)? {
                "depth" => limits.depth = number()?,
                "nodes" => limits.nodes = number()?,
                "proof" => limits.proof = number()?,
                "backup" => limits.backup = by_name("backup", value, Backup::VARIANTS, Into::into)?,
                "table" => limits.forgets = !is_on()?,
                "solver" => limits.solves = is_on()?,
                _ => limits.milliseconds = number()?,
            }
        }
        limits.checked()
    }
}

/// What is left of the limits, for every branch to draw on.
pub(super) struct Budget {
    nodes: AtomicU64,
    most_nodes: u64,
    deadline: Option<Instant>,
    pub is_spent: Arc<AtomicBool>,
}

impl Budget {
    pub fn new(limits: Limits, started: Instant) -> Self {
        let deadline = limits.milliseconds.map(|limit| started + Duration::from_millis(limit));
        let most_nodes = limits.nodes.unwrap_or(u64::MAX);
        Self { nodes: AtomicU64::new(0), most_nodes, deadline, is_spent: Arc::default() }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn has_nodes_left(&self) -> bool {
        self.nodes() <= self.most_nodes
    }

    /// Counts these nodes, and returns whether the search may go on.
    pub fn spend(&self, nodes: u64) -> bool {
        self.nodes.fetch_add(nodes, Relaxed);
        self.has_nodes_left()
            && !self.is_spent.load(Relaxed)
            && self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }
}

/// Stops the branches when the search is dropped.
pub(super) struct Cancel(pub Arc<AtomicBool>);

impl Drop for Cancel {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
