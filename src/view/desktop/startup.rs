//! Why a window cannot be opened, in plain words.

use std::sync::atomic::{AtomicU8, Ordering};

use bevy::{
    app::PluginGroupBuilder, diagnostic::FrameCount, prelude::*, render::RenderPlugin,
    winit::WinitPlugin,
};

/// A cause that can be told without trying to open one.
pub fn missing_requirement() -> Option<String> {
    let needs_display = cfg!(all(unix, not(target_os = "macos")));
    (needs_display && display_name().is_none())
        .then(|| "there is no display (DISPLAY is not set, and nor is WAYLAND_DISPLAY)".into())
}

/// In the order in which winit tries them.
fn display_name() -> Option<String> {
    let value = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"].into_iter().find_map(value)
}

/// What Bevy is doing as it starts. It panics where it cannot reach the display or the graphics adapter.
#[derive(Clone, Copy)]
enum Stage {
    Other,
    Display,
    Graphics,
}

static STAGE: AtomicU8 = AtomicU8::new(Stage::Other as u8);

fn enter(stage: Stage) {
    STAGE.store(stage as u8, Ordering::Relaxed);
}

/// Notes which of the plugins is starting, so that a panic can be explained.
pub fn watched(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins.add_before::<WinitPlugin>(before_display).add_before::<RenderPlugin>(before_graphics)
}

fn before_display(_: &mut App) {
    enter(Stage::Display);
}

fn before_graphics(app: &mut App) {
    enter(Stage::Graphics);
    let after_a_frame = |frames: Res<FrameCount>| frames.0 == 1;
    app.add_systems(Last, (|| enter(Stage::Other)).run_if(after_a_frame));
}

/// The likely cause of a panic with this message, if it came while Bevy was starting.
pub fn explain_panic(message: &str) -> Option<String> {
    let display = display_name().map(|name| format!(" {name}")).unwrap_or_default();
    let cause = match [Stage::Other, Stage::Display, Stage::Graphics][usize::from(STAGE.load(Ordering::Relaxed))] {
        Stage::Other => return None,
        Stage::Display => format!("the display{display} does not answer, or one of the system libraries that the README lists is missing"),
        Stage::Graphics => "there is no usable graphics adapter; the game needs a Vulkan, Metal or DirectX 12 driver \
            (on Debian, mesa-vulkan-drivers works even without a graphics card)".into(),
    };
    Some(format!(
        "{cause}.\nThe system said: {}",
        message.lines().next().unwrap_or_default().trim_end_matches('.')
    ))
}
