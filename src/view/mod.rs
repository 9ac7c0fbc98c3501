//! The window. It shows what `game` holds, and only ever asks for changes.

mod layout;
mod redraw;
mod scene;
mod startup;
mod ui;

use anyhow::{Result, bail};
use bevy::{
    app::PanicHandlerPlugin,
    asset::AssetMetaCheck,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::WindowResizeConstraints,
};

pub use self::startup::{explain_panic, missing_requirement};
use crate::game::{self, Launch, Step};

/// The view's part of a frame, after the game's.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Show {
    Layout,
    Dress,
    Animate,
}

pub fn run(launch: Launch) -> Result<()> {
    let window = Window {
        title: "The Royal Game of Ur".into(),
        name: Some("ur".into()),
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 480.0,
            ..default()
        },
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() })
        // A window that sleeps at rest must draw each frame whole, and at once.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>()
        // The command line has set up both already.
        .disable::<LogPlugin>()
        .disable::<PanicHandlerPlugin>();

    let mut app = App::new();
    launch.prepare(&mut app);
    app.add_plugins((engine, game::plugin));
    app.configure_sets(
        Update,
        (Show::Layout, Show::Dress, Show::Animate).chain().after(Step::Setup),
    );
    app.add_plugins((layout::plugin, scene::plugin, ui::plugin, redraw::plugin));
    match app.run() {
        AppExit::Success => Ok(()),
        // Ctrl-C in the terminal.
        AppExit::Error(code) if code.get() == 130 => Ok(()),
        AppExit::Error(_) => {
            bail!("the window closed on an error; the log in the data folder has the details")
        }
    }
}
