//! The Royal Game of Ur, with opponents bred by genetic algorithms.
//!
//! The stable interface is the `ur` command and its files, and [`own_game`], which breeds players
//! for a game of yours. `docs/architecture.md` is the map of what lies behind them.

// Parts of the lower layers serve only the window, or only the command line. The desktop's full
// build finds what is truly unused.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]
// The solver closes files by dropping them, and a browser's stand-ins for those hold nothing.
#![cfg_attr(target_family = "wasm", allow(clippy::drop_non_drop))]

mod agents;
mod ai;
mod analysis;
#[cfg(any(feature = "gui", test))]
mod app;
mod archive;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod engine;
mod entropy;
#[cfg(any(fuzzing, test))]
mod fuzzing;
mod games;
#[cfg(any(feature = "gui", test, target_family = "wasm"))]
mod jobs;
mod lab;
mod online;
pub mod own_game;
#[cfg(feature = "python")]
mod python;
mod rules;
#[cfg(not(target_family = "wasm"))]
mod server;
mod session;
mod sound;
mod storage;
mod suggest;
mod terminal;
#[cfg(test)]
mod testing;
#[cfg(feature = "gui")]
mod view;
mod wording;

/// A browser has no threads, no processes, no sockets to listen on and no room for a solved table.
const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Runs the `ur` command with this process's arguments.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     ur::run()
/// }
/// ```
#[cfg(not(target_family = "wasm"))]
pub fn run() -> std::process::ExitCode {
    cli::run(&std::env::args_os().collect::<Vec<_>>())
}
