//! What a client sends.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Clock, GameId, Offer, Phrase, Title};
use crate::{
    games::{GameName, Rules},
    rules::dice_seed::DiceSeed,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(
    name(RequestType),
    derive(Serialize, Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Request {
    Hello(Hello),
    Ping,
    /// Asks for the lobby, and for every change to it until a game is followed.
    Lobby,
    Join(Join),
    /// Gives the empty seats of the sender's room to one of the server's bots.
    Fill {
        bot: Title,
    },
    /// Leaves the room that the sender waits in.
    Leave,
    Follow {
        game: GameId,
        /// The last event that the sender has.
        #[serde(default)]
        after: u32,
    },
    Unfollow {
        game: GameId,
    },
    Command {
        game: GameId,
        #[serde(flatten)]
        command: Command,
    },
    Query(Query),
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    /// Without one, the sender is a visitor and can only look.
    pub token: Option<String>,
    pub name: Option<String>,
    pub password: Option<String>,
    #[serde(default)]
    pub bot: bool,
    /// Whether the sender wants its legal moves listed.
    #[serde(default)]
    pub moves: bool,
    /// The same on each of one program's connections, so that a new one replaces a dead one.
    pub client: Option<Title>,
    /// Whether that program has been welcomed before, and so wants only the games that it began.
    #[serde(default)]
    pub again: bool,
}

/// What is left out is left to the others in the room.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub room: Option<String>,
    #[serde(default)]
    pub private: bool,
    pub rules: Option<Rules>,
    pub clock: Option<Clock>,
    pub rated: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bots: Vec<Title>,
}

/// `after` is the number of the event that a command answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Command {
    Commit {
        hash: String,
    },
    Reveal {
        value: DiceSeed,
    },
    Move {
        after: u32,
        #[serde(rename = "move")]
        name: String,
    },
    Offer {
        after: u32,
        offer: Offer,
    },
    Accept {
        after: u32,
    },
    Decline {
        after: u32,
    },
    Resign,
    Claim,
    Say {
        phrase: Phrase,
    },
    Rematch,
}

/// Each gets one answer or one refusal, in the order in which they were sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Query {
    Player { name: Title },
    Games(GameFilter),
    Record { game: GameId },
    Leaderboard { rules: Rules },
    Arena { rules: Rules },
    Download { rules: Rules, name: Title },
    Upload { rules: Rules, file: String },
    Withdraw { rules: Rules, name: Title },
    SetPassword { password: String },
    DeleteMe,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameFilter {
    pub player: Option<Title>,
    pub game: Option<GameName>,
    pub rules: Option<Rules>,
    /// The last page's `next`.
    pub after: Option<u64>,
    pub newest_first: bool,
    pub records: bool,
}
