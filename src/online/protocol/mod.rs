//! The messages between a server and its clients. `docs/protocol.md` describes each, and they are
//! part of the stable interface.

mod answers;
mod events;
mod messages;
mod refusal;
mod requests;
mod values;

pub use self::{answers::*, events::*, messages::*, refusal::*, requests::*, values::*};

pub const VERSION: u32 = 1;
/// The WebSocket's place under a server's address.
pub const SOCKET_PATH: &str = "/ws";

/// What follows the name of each of the server's own bots. No player's name can hold an `@`.
pub const OWN_BOT: &str = "@server";
pub const GAMES_A_PAGE: usize = 50;

pub fn to_json(message: &impl serde::Serialize) -> String {
    serde_json::to_string(message).expect("a message is plain data, which JSON can always write")
}
