//! Outside programs as players, over the Universal Game Interface or the Go Text Protocol.

mod command;
mod conditions;
mod connection;
mod fault;
mod gtp;
mod idle;
pub mod list;
mod log;
mod player;
#[cfg_attr(target_family = "wasm", path = "no_process.rs")]
mod process;
#[cfg(not(target_family = "wasm"))]
mod process_group;
mod ugi;

pub use self::{
    command::{CommandError, EngineCommand},
    conditions::{Conditions, NotAClock, TimeControl, Timing, milliseconds},
    fault::Fault,
    log::DialogueLog,
    player::{Engine, StartError},
};
