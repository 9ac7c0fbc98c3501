//! Why a server will not do something.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{GameId, RequestType};

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    /// For people to read.
    pub message: String,
    /// The type of the message that is refused. Without one, it is the connection that ends.
    pub request: Option<RequestType>,
    pub game: Option<GameId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    Malformed,
    Version,
    BadName,
    NameTaken,
    /// The name has a password, and no token of its own came with it.
    PasswordNeeded,
    BadToken,
    BadPassword,
    Banned,
    /// The sender is a visitor, or has no seat in that game.
    Forbidden,
    NotFound,
    OutOfTurn,
    Illegal,
    /// It answers an event that is past, as a repeat does.
    Stale,
    /// It does not fit the moment, or the room.
    Conflict,
    BadAgent,
    TooLarge,
    TooMany,
    Silent,
    Storage,
    /// The server is stopping, or the player's name has changed.
    Reconnect,
    #[serde(other)]
    Unknown,
}

impl Code {
    pub fn because(self, message: impl Display) -> Refusal {
        Refusal { code: self, message: message.to_string(), request: None, game: None }
    }

    /// Whether the same may be tried again later.
    pub fn is_passing(self) -> bool {
        matches!(self, Self::TooMany | Self::Silent | Self::Storage | Self::Reconnect)
    }
}

impl Refusal {
    #[must_use]
    pub fn of(self, request: RequestType) -> Self {
        Self { request: Some(request), ..self }
    }
}
