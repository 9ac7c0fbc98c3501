//! The window, on a desktop or in a browser. It shows what `app` holds, and only ever asks for changes.

#[cfg(target_family = "wasm")]
mod browser;
mod camera;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
mod frame_times;
mod layout;
pub mod order;
mod redraw;
mod scene;
mod sound;
mod stone;
mod ui;

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder},
    asset::AssetMetaCheck,
    ecs::schedule::SingleThreadedExecutor,
    log::LogPlugin,
    prelude::*,
    render::{RenderApp, RenderPlugin},
    window::WindowFocused,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use self::order::Show;
use crate::app::{self, Intent, Launch, Step, online::Waker};

const TITLE: &str = "The Royal Game of Ur";

fn engine(window: Window) -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() })
        // A window that sleeps at rest must draw each frame whole, and at once.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // Whatever starts the view has set up these already.
        .disable::<LogPlugin>()
        .disable::<PanicHandlerPlugin>()
}

/// The game, with all that a desktop and a browser have in common.
fn assemble(launch: Launch, engine: PluginGroupBuilder) -> App {
    let mut app = App::new();
    app::prepare(&mut app, launch);
    app.add_plugins((engine, app::plugin));
    app.configure_sets(
        Update,
        (Show::Layout, Show::Dress, Show::Animate).chain().after(Step::Writing),
    );
    app.add_plugins((layout::plugin, camera::plugin, scene::plugin, ui::plugin, sound::plugin));
    app.add_plugins((redraw::plugin, frame_times::plugin));
    app.add_systems(Update, look_in_folder_on_return);
    let events = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let wake = move || _ = events.send_event(WinitUserEvent::WakeUp);
    app.insert_resource(Waker(std::sync::Arc::new(wake)));
    app
}

/// No system here has enough to do to be worth waking another thread for.
fn run_systems_in_turn(app: &mut App) {
    let in_turn = |world: &mut World| {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    };
    in_turn(app.world_mut());
    app.get_sub_app_mut(RenderApp).into_iter().for_each(|render| in_turn(render.world_mut()));
}

/// The user may have been away putting a file in the data folder, or playing in another tab.
fn look_in_folder_on_return(
    mut focus: MessageReader<WindowFocused>,
    mut intents: MessageWriter<Intent>,
) {
    if focus.read().any(|event| event.focused) {
        intents.write(Intent::LookInFolder);
    }
}
