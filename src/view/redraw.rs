//! Draws frames while anything moves, and otherwise sleeps until there is input.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    asset::AssetEventSystems,
    material::descriptor::PipelineDescriptor,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems, render_resource::PipelineCache,
        renderer::RenderAdapterInfo,
    },
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

use super::ui::toasts::Toasts;
use crate::app::{
    Busy, Intent, Solutions,
    ga::{Control, Simulation, Status, exhibition::Exhibition, trainings::Trainings},
    online::Online,
};

/// An intent takes a few frames to become a state, and the state to become a picture.
const FRAMES_TO_SETTLE: u8 = 4;
const AT_REST: Duration = Duration::from_secs(3600);
const LIVE_PLOTS: Duration = Duration::from_millis(50);
/// Without a graphics card, each frame is paid for in games.
const LIVE_PLOTS_IN_SOFTWARE: Duration = Duration::from_millis(400);
/// A run with no cap wants every core.
const UNCAPPED_PLOTS_IN_SOFTWARE: Duration = Duration::from_secs(1);
const WHILE_A_TOAST_EXPIRES: Duration = Duration::from_secs(1);

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_stale_modifiers
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
    // Otherwise a letter that is new to egui's atlas is a blank until the next frame, which may be long in coming.
    app.configure_sets(PostUpdate, AssetEventSystems.after(EguiPostUpdateSet::PostProcessOutput));
    app.add_systems(Last, (keep_drawing, choose_sleep));
    let lacks_shader = LacksShader(Arc::new(true.into()));
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render.insert_resource(lacks_shader.clone());
        render.add_systems(Render, note_missing_shaders.in_set(RenderSystems::Cleanup));
    }
    app.insert_resource(lacks_shader);
}

/// Whether the last frame left something out, because Bevy was still loading its shader.
#[derive(Resource, Clone)]
struct LacksShader(Arc<AtomicBool>);

/// On WebGL2 one of Bevy's compute pipelines waits for ever, and none of those draws anything.
fn note_missing_shaders(cache: Res<PipelineCache>, lacks_shader: Res<LacksShader>) {
    let mut waiting = cache.waiting_pipelines().filter_map(|id| cache.pipelines().nth(id));
    let is_waiting = waiting.any(|pipeline| {
        matches!(pipeline.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_))
    });
    lacks_shader.0.store(is_waiting, Ordering::Relaxed);
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any event with another frame.
fn drop_stale_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}

fn keep_drawing(
    mut causes: (
        MessageReader<Busy>,
        MessageReader<Intent>,
        MessageReader<Control>,
        MessageReader<WindowEvent>,
    ),
    (lacks_shader, touches): (Res<LacksShader>, Res<Touches>),
    mut frames_left: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // The mouse reports its motion even when it is over another window.
    let input = causes.3.read().filter(|event| {
        !matches!(event, WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_))
    });
    let count =
        input.count() + causes.0.read().count() + causes.1.read().count() + causes.2.read().count();
    // A finger that is held still sends no event, and is waiting for a tooltip.
    let is_held = touches.iter().next().is_some();
    *frames_left = if count > 0 || is_held || lacks_shader.0.load(Ordering::Relaxed) {
        FRAMES_TO_SETTLE
    } else {
        frames_left.saturating_sub(1)
    };
    if *frames_left > 0 {
        redraw.write(RequestRedraw);
    }
}

fn choose_sleep(
    mut settings: ResMut<WinitSettings>,
    (simulation, exhibition, trainings): (Res<Simulation>, Res<Exhibition>, Res<Trainings>),
    (toasts, solutions, online): (Res<Toasts>, Res<Solutions>, Res<Online>),
    adapter: Option<Res<RenderAdapterInfo>>,
) {
    let is_software = adapter.is_some_and(|adapter| adapter.device_type == wgpu::DeviceType::Cpu);
    let rest = match simulation.status() {
        Some(Status::Running) if is_software && simulation.is_uncapped() => {
            UNCAPPED_PLOTS_IN_SOFTWARE
        }
        Some(Status::Running) if is_software => LIVE_PLOTS_IN_SOFTWARE,
        Some(Status::Running) => LIVE_PLOTS,
        _ if solutions.solving().is_some() || exhibition.is_playing || trainings.is_running() => {
            LIVE_PLOTS_IN_SOFTWARE
        }
        _ if toasts.will_expire() => WHILE_A_TOAST_EXPIRES,
        _ => AT_REST,
    };
    let mode = UpdateMode::reactive_low_power(rest.min(online.rest().unwrap_or(AT_REST)));
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
