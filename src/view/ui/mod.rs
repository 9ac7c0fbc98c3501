//! Everything drawn by egui.

mod bars;
mod emblem;
mod menu;
mod picker;
mod pointing;
mod prompt;
mod rules;
mod simulation;
mod theme;
mod toasts;
mod victory;
mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

pub use self::toasts::Toasts;
use super::layout::Layout;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.configure_sets(
        EguiPrimaryContextPass,
        (Pass::Board, Pass::Screens, Pass::Overlays).chain().run_if(resource_exists::<Canvas>),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (prepare.before(Pass::Board), widgets::log_controls.in_set(Pass::Overlays)),
    );
    app.add_plugins((
        pointing::plugin,
        bars::plugin,
        menu::plugin,
        victory::plugin,
        simulation::plugin,
        toasts::plugin,
    ));
}

/// The order of an egui pass.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Pass {
    Board,
    Screens,
    Overlays,
}

/// The window's egui context, from the first pass in which the theme is in force.
#[derive(Resource, Deref)]
struct Canvas(egui::Context);

impl Canvas {
    /// A layer that fills `rect`, and keeps the pointer there from the layers beneath.
    fn layer(
        &mut self,
        name: &'static str,
        order: egui::Order,
        rect: egui::Rect,
        contents: impl FnOnce(&mut egui::Ui),
    ) {
        let area = egui::Area::new(name.into())
            .order(order)
            .fixed_pos(rect.min)
            .constrain(false)
            .fade_in(false);
        area.sense(egui::Sense::CLICK).show(self, |ui| {
            ui.set_min_size(rect.size());
            ui.set_max_size(rect.size());
            contents(ui);
        });
    }
}

fn prepare(
    mut commands: Commands,
    mut contexts: EguiContexts,
    layout: Res<Layout>,
    mut passes: Local<u8>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    context.set_zoom_factor(layout.zoom);
    // New fonts take effect one pass later.
    match *passes {
        0 => theme::apply(context),
        1 => commands.insert_resource(Canvas(context.clone())),
        _ => return,
    }
    *passes += 1;
}
