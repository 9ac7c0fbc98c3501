//! Play through a server, as both ends know it: the protocol, a game as its events tell it, and
//! the client that the window and the terminal share.

pub mod address;
pub mod client;
pub mod followed;
pub mod game;
pub mod identity;
#[cfg_attr(target_family = "wasm", path = "browser_link.rs")]
mod link;
pub mod protocol;
mod record;
mod signal;
pub mod wording;
