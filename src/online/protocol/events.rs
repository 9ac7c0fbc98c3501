//! What happens in a game. The events alone rebuild it, and the database keeps them as they are sent.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Clock, Rating, Title};
use crate::{
    games::Rules,
    rules::{Seat, dice_seed::DiceSeed},
};

/// Numbers count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numbered {
    pub number: u32,
    #[serde(flatten)]
    pub event: Event,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Started(Box<Start>),
    Committed {
        seat: Seat,
        hash: String,
    },
    Revealed {
        seat: Seat,
        value: DiceSeed,
    },
    Turn {
        seat: Seat,
        roll: Option<u8>,
        /// In milliseconds, as the turn begins.
        clocks: Option<Box<[u64]>>,
    },
    Moved {
        seat: Seat,
        #[serde(rename = "move")]
        name: String,
    },
    Offered {
        seat: Seat,
        offer: Offer,
    },
    Declined {
        seat: Seat,
        offer: Offer,
    },
    TakenBack {
        plays: usize,
    },
    /// In a game of three or four, the server's bot plays on for a seat that has lost.
    Replaced {
        seat: Seat,
        reason: Reason,
    },
    Ended(Box<End>),
    /// One from a later server, which changes nothing on the board.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub rules: Rules,
    pub clock: Clock,
    pub rated: bool,
    pub time: Timestamp,
    pub players: Vec<Seated>,
    /// Of the server's secret, in a game with dice.
    pub hash: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seated {
    pub name: Title,
    pub bot: bool,
    /// Whether the server itself plays this seat.
    pub hosted: bool,
    pub rating: Option<Rating>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub reason: Reason,
    /// The seat that resigned, ran out of time or left.
    pub loser: Option<Seat>,
    /// By seat. A void game has none.
    pub results: Vec<Verdict>,
    /// The new ratings by seat, if the game was rated.
    pub ratings: Vec<Rating>,
    pub secret: Option<DiceSeed>,
    pub time: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Board,
    Resignation,
    Time,
    Absence,
    Agreement,
    Void,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Offer {
    Takeback,
    Draw,
}

/// There is no free chat, and so nothing to moderate.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Phrase {
    #[strum(to_string = "Hello!")]
    Hello,
    #[strum(to_string = "Good luck!")]
    GoodLuck,
    #[strum(to_string = "Nice move!")]
    NiceMove,
    #[strum(to_string = "Oops!")]
    Oops,
    #[strum(to_string = "Thanks!")]
    Thanks,
    #[strum(to_string = "Good game!")]
    GoodGame,
}
