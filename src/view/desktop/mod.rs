//! The view in a desktop's window.

mod startup;
mod window;

use anyhow::{Result, bail};
use bevy::{
    app::TerminalCtrlCHandlerPlugin, prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
};

pub use self::startup::{explain_panic, missing_requirement};
use super::sound::output::quietly;
use crate::app::Launch;

/// `on_stop` is given a function that closes the window from any thread.
pub fn run(launch: Launch, on_stop: impl FnOnce(Box<dyn Fn() + Send + Sync>)) -> Result<()> {
    // The command line listens for Ctrl-C, and a frame is to be drawn at once.
    let engine = super::engine(window::primary())
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    let mut app = quietly(|| super::assemble(launch, startup::watched(engine)));
    app.add_plugins(window::plugin);
    on_stop(window::closer(&mut app));
    super::run_systems_in_turn(&mut app);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => {
            bail!("the window closed on an error; the log in the data folder has the details")
        }
    }
}
