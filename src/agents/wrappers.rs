//! The minds that are built around an evaluator, as an agent file has them. `C` is that evaluator.

use serde::{Deserialize, Serialize};

use crate::ai::search::{Backup, Limits, LimitsError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredSearch<C>", into = "StoredSearch<C>")]
pub struct Searcher<C: Clone> {
    pub around: C,
    pub limits: Limits,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Search")]
struct StoredSearch<C> {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    depth: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    milliseconds: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proof: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    solves: bool,
    #[serde(default, skip_serializing_if = "Backup::is_usual")]
    backup: Backup,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    forgets: bool,
    around: C,
}

impl<C: Clone> TryFrom<StoredSearch<C>> for Searcher<C> {
    type Error = LimitsError;

    fn try_from(
        StoredSearch { depth, nodes, milliseconds, proof, solves, backup, forgets, around }: StoredSearch<
            C,
        >,
    ) -> Result<Self, LimitsError> {
        Ok(Self {
            around,
            limits: Limits { depth, nodes, milliseconds, proof, solves, backup, forgets }
                .checked()?,
        })
    }
}

impl<C: Clone> From<Searcher<C>> for StoredSearch<C> {
    fn from(Searcher { around, limits }: Searcher<C>) -> Self {
        let Limits { depth, nodes, milliseconds, proof, solves, backup, forgets } = limits;
        Self { depth, nodes, milliseconds, proof, solves, backup, forgets, around }
    }
}

/// See [`Fallible`](crate::ai::Fallible).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Fallible")]
pub struct ErrorModel<C> {
    pub sway: Share,
    pub worst: Share,
    pub around: C,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32", into = "f32")]
pub struct Share(f32);

#[derive(Debug, thiserror::Error)]
#[error("expected a number from 0 to 1, not {0}")]
pub struct NotAShare(f32);

impl Share {
    pub fn clamped(value: f32) -> Self {
        Self(value.clamp(0.0, 1.0))
    }
}

impl TryFrom<f32> for Share {
    type Error = NotAShare;

    fn try_from(value: f32) -> Result<Self, NotAShare> {
        (0.0..=1.0).contains(&value).then_some(Self(value)).ok_or(NotAShare(value))
    }
}

impl From<Share> for f32 {
    fn from(share: Share) -> Self {
        share.0
    }
}
