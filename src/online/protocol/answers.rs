//! What a query, or a route under `/api`, gives.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Clock, GameId, Reason, Seated, Title, Verdict};
use crate::{agents::About, games::Rules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Answer {
    Player(Profile),
    Games(GamePage),
    Record { record: Value },
    Leaderboard(Leaderboard),
    Arena(Arena),
    Download { name: Title, file: String },
    Upload { name: Title, rules: Rules },
    Withdraw { name: Title },
    SetPassword,
    DeleteMe,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub points: i32,
    pub deviation: u32,
    pub provisional: bool,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.points, if self.provisional { "?" } else { "" })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: Title,
    pub bot: bool,
    /// Those that are finished, and not void.
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub ratings: Vec<Ranked>,
}

/// One player's standing under one rule set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranked {
    pub name: Title,
    pub bot: bool,
    pub rules: Rules,
    #[serde(flatten)]
    pub rating: Rating,
    /// Those that were rated.
    pub games: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaderboard {
    pub rules: Rules,
    pub players: Vec<Ranked>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GamePage {
    pub games: Vec<PastGame>,
    /// The `after` of the next page. There is none once a page is empty.
    pub next: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastGame {
    pub id: GameId,
    pub rules: Rules,
    pub clock: Clock,
    pub players: Vec<Seated>,
    pub results: Vec<Verdict>,
    pub reason: Reason,
    pub time: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    pub rules: Rules,
    /// The strongest first.
    pub agents: Vec<Entrant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: Title,
    pub owner: Title,
    pub about: About,
    /// On the scale of the game's ladder. It has none until it has played.
    pub rating: Option<f64>,
    /// Half the width of the rating's 95% interval.
    pub margin: Option<f64>,
    pub games: u64,
}
