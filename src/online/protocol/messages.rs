//! What a server sends.

use serde::{Deserialize, Serialize, Serializer};
use serde_with::skip_serializing_none;

use super::{Answer, Clock, GameId, Numbered, Phrase, Refusal, Seated, Title};
use crate::{games::Rules, rules::Seat};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Welcome(Welcome),
    Pong,
    Lobby(Lobby),
    Waiting(Room),
    Game(Update),
    Said {
        game: GameId,
        seat: Seat,
        phrase: Phrase,
    },
    Answer(Answer),
    Refused(Refusal),
    /// One from a later server.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub version: u32,
    /// A visitor has none.
    pub name: Option<Title>,
    pub has_password: bool,
    /// The player's games under way that no other connection of theirs is playing.
    pub games: Vec<GameId>,
    /// The rule sets in which the server has the table that its `perfect` bot needs.
    pub solved: Vec<Rules>,
    /// The largest agent file that the arena takes, in bytes.
    pub upload_limit: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// The public rooms that have a free seat.
    pub rooms: Vec<Room>,
    /// The public games that began last.
    pub games: Vec<Showing>,
    pub connections: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub name: Title,
    pub rules: Rules,
    pub players: Vec<Title>,
    pub seats: usize,
    /// These two are `None` while they are left to whoever joins.
    pub clock: Option<Clock>,
    pub rated: Option<bool>,
    pub private: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Showing {
    pub id: GameId,
    pub rules: Rules,
    pub clock: Clock,
    pub players: Vec<Seated>,
}

/// A game's new events, and what holds at this moment.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    pub game: GameId,
    /// The receiver's, unless it only watches.
    pub seat: Option<Seat>,
    pub events: Vec<Numbered>,
    #[serde(flatten)]
    pub moment: Moment,
    pub choice: Option<Choice>,
}

/// Times are in milliseconds.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Moment {
    pub clocks: Option<Box<[u64]>>,
    /// The seat whose clock is running.
    pub running: Option<Seat>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub away: Vec<Seat>,
    /// How long until the receiver may claim the game, if nothing changes.
    pub claim_in: Option<u64>,
    /// The seats that want a rematch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rematch: Vec<Seat>,
}

/// The receiver's legal moves, for a client that does not know the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub after: u32,
    /// Sent as a list. Here spaces part them, since Amazons has thousands and each would be an allocation.
    #[serde(serialize_with = "write_words", skip_deserializing)]
    pub moves: String,
}

fn write_words<S: Serializer>(words: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(words.split_ascii_whitespace())
}
