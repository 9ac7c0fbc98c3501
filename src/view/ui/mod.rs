//! Everything drawn by egui.

mod aid;
mod asks;
pub mod board;
mod chart;
mod control_log;
mod emblem;
#[cfg_attr(target_family = "wasm", path = "browser_file_dialog.rs")]
mod file_dialog;
pub mod filing;
pub mod focus;
mod frames;
mod importing;
mod journal;
mod keyboard;
mod ladder;
mod menu;
mod online;
pub mod pages;
mod questionnaire;
mod rules;
pub mod shown;
mod simulation;
mod solving;
pub mod still;
mod strength;
#[cfg(not(target_family = "wasm"))]
mod system_fonts;
pub mod theme;
pub mod toasts;
pub mod touch;
mod veil;
mod victory;
mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};

use self::{
    shown::{Canvas, Pass},
    touch::IsTouched,
};
use super::layout::Layout;
use crate::app::Preferences;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.configure_sets(
        EguiPrimaryContextPass,
        (Pass::Keys, Pass::Board, Pass::Screens, Pass::Dialogs, Pass::Overlays)
            .chain()
            .run_if(resource_exists::<Canvas>),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (prepare.before(Pass::Keys), control_log::write.in_set(Pass::Overlays)),
    );
    app.add_plugins((keyboard::plugin, board::plugin, menu::plugin, journal::plugin));
    app.add_plugins((victory::plugin, questionnaire::plugin, online::plugin, simulation::plugin));
    app.add_plugins((
        aid::plugin,
        #[cfg(not(target_family = "wasm"))]
        system_fonts::plugin,
        touch::plugin,
        filing::plugin,
        importing::plugin,
        solving::plugin,
        toasts::plugin,
        veil::plugin,
    ));
}

fn prepare(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (layout, preferences, is_touched): (Res<Layout>, Res<Preferences>, Res<IsTouched>),
    mut passes: Local<u8>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    context.set_zoom_factor(layout.zoom);
    if preferences.is_changed() {
        theme::set_motion(context, !preferences.reduce_motion);
    }
    if is_touched.0 && !touch::is_touched(context) {
        touch::enlarge_controls(context);
    }
    // New fonts take effect one pass later.
    match *passes {
        0 => theme::apply(context),
        1 => commands.insert_resource(Canvas(context.clone())),
        _ => return,
    }
    *passes += 1;
}
