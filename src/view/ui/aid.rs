//! Says, before the first hint or undo of a game, that the game will stop counting.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Key};

use super::{
    asks::Asks,
    focus, frames,
    shown::{Canvas, Pass, Shown},
    theme::{self, GOLD},
    widgets,
};
use crate::app::{Intent, Screen};

pub fn plugin(app: &mut App) {
    app.init_resource::<WantedAid>();
    app.add_systems(EguiPrimaryContextPass, ask.in_set(Pass::Dialogs));
}

/// The help that has been asked for, and waits for a yes.
#[derive(Resource, Default)]
pub struct WantedAid(pub Option<Intent>);

/// For an intent that makes a game assisted, the words of the button that agrees to it.
pub fn consent_to(intent: &Intent) -> Option<&'static str> {
    match intent {
        Intent::Hint => Some("Show the hint"),
        Intent::Undo => Some("Take the move back"),
        Intent::ShowRisks(true) => Some("Show the risks"),
        _ => None,
    }
}

fn ask(canvas: Res<Canvas>, shown: Shown, mut asks: Asks) {
    asks.aid.0.take_if(|_| !(shown.current.counts() && shown.is_on(Screen::Playing)));
    let Some(yes) = asks.aid.0.as_ref().and_then(consent_to) else { return };
    frames::dialog(&canvas, "aid", 340.0, 1.0, |ui| {
        ui.label(theme::title("This game will stop counting", 24.0).color(GOLD));
        widgets::paragraph(
            ui,
            "With help, it is left out of your rating, your records and the ladder. You can still finish it, and review it.",
        );
        ui.add_space(4.0);
        let agrees = widgets::primary(ui, yes, widgets::share(ui, 1, 40.0)).clicked();
        let declines =
            widgets::button(ui, "Play on unaided", widgets::share(ui, 1, 34.0)).clicked();
        if agrees || focus::confirms(ui, false) {
            asks.grant_aid();
        } else if declines || ui.input(|input| input.key_pressed(Key::Escape)) {
            asks.aid.0 = None;
        }
    });
}
