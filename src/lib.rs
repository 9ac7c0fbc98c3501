//! The Royal Game of Ur, with opponents bred by genetic algorithms.
//!
//! The stable interface is the `ur` command and its files, and [`own_game`], which breeds players
//! for a game of yours. `docs/architecture.md` is the map of what lies behind them.

// Parts of the lower layers serve only the window. The full build finds what is truly unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod agents;
mod ai;
mod analysis;
#[cfg(any(feature = "gui", test))]
mod app;
mod archive;
mod cli;
mod engine;
mod entropy;
#[cfg(any(fuzzing, test))]
mod fuzzing;
mod games;
mod lab;
mod online;
pub mod own_game;
#[cfg(feature = "python")]
mod python;
mod rules;
mod server;
mod session;
mod storage;
mod suggest;
mod terminal;
#[cfg(test)]
mod testing;
#[cfg(feature = "gui")]
mod view;
mod wording;

/// Runs the `ur` command with this process's arguments.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     ur::run()
/// }
/// ```
pub fn run() -> std::process::ExitCode {
    cli::run(&std::env::args_os().collect::<Vec<_>>())
}
