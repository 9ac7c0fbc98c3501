//! The window itself: its icon, its size, full screen, and files that are dropped on it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, WindowCreated, WindowMode, WindowResizeConstraints, WindowResized},
    winit::WINIT_WINDOWS,
};

use crate::{
    app::{Intent, Preferences, Source, online::Waker},
    view::{TITLE, scene::picture::Picture},
};

const ICON_WIDTH: u32 = 128;
const SMALLEST: [u16; 2] = [360, 360];
/// A remembered size is held to this, which every adapter can draw.
const LARGEST: [u16; 2] = [3840, 2160];

pub fn plugin(app: &mut App) {
    restore_size(app.world_mut());

    app.add_systems(
        Update,
        (
            set_icon.run_if(on_message::<WindowCreated>),
            follow_full_screen.run_if(resource_changed::<Preferences>),
            remember_size.run_if(on_message::<WindowResized>),
            import_dropped,
        ),
    );
}

pub fn primary() -> Window {
    Window {
        title: TITLE.into(),
        name: Some("ur".into()),
        resize_constraints: WindowResizeConstraints {
            min_width: SMALLEST[0].into(),
            min_height: SMALLEST[1].into(),
            ..default()
        },
        ..default()
    }
}

/// A window at rest runs no system, and must be woken to be closed.
pub fn closer(app: &mut App) -> Box<dyn Fn() + Send + Sync> {
    static IS_CLOSING: AtomicBool = AtomicBool::new(false);
    app.add_systems(Update, |mut exit: MessageWriter<AppExit>| {
        exit.write_batch(IS_CLOSING.load(Ordering::Relaxed).then_some(AppExit::Success));
    });
    let wake = Arc::clone(&app.world().resource::<Waker>().0);
    Box::new(move || {
        IS_CLOSING.store(true, Ordering::Relaxed);
        wake();
    })
}

fn set_icon(_main_thread: NonSendMarker) {
    let pixels = Picture::Square("rosette").draw(ICON_WIDTH as f32).and_then(|image| image.data);
    let icon = pixels
        .and_then(|pixels| winit::window::Icon::from_rgba(pixels, ICON_WIDTH, ICON_WIDTH).ok());
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows.values().for_each(|window| window.set_window_icon(icon.clone()))
    });
}

/// It must be done before the window opens, or that would be seen to jump.
fn restore_size(world: &mut World) {
    let Some(size) = world.resource::<Preferences>().window else { return };
    let [width, height] = [0, 1].map(|side| size[side].clamp(SMALLEST[side], LARGEST[side]).into());
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.resolution.set(width, height);
    }
}

fn remember_size(
    window: Single<&Window, With<PrimaryWindow>>,
    preferences: Res<Preferences>,
    mut intents: MessageWriter<Intent>,
) {
    let size_of = |window: &Window| window.size().round().as_u16vec2().to_array();
    let (size, known) = (size_of(&window), preferences.window.unwrap_or(size_of(&primary())));
    // A minimised window can have no size.
    if size != known && !size.contains(&0) && !preferences.full_screen {
        intents.write(Intent::Resized(size));
    }
}

fn follow_full_screen(
    preferences: Res<Preferences>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let mode = match preferences.full_screen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

fn import_dropped(mut drops: MessageReader<FileDragAndDrop>, mut intents: MessageWriter<Intent>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            intents.write(Intent::Import(Source::File(path_buf.clone()), None));
        }
    }
}
