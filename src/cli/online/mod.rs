//! The commands that are clients of a server.

pub mod account;
pub mod arena;
pub mod fetch;
pub mod join;
pub mod lobby;
mod remote;
