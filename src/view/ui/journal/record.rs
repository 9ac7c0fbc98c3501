//! The tab that exports a game, and goes on with or deletes a past one.

use bevy_egui::egui::Ui;

use crate::{
    IS_BROWSER,
    app::{Intent, Replay},
    archive::form::Form,
    view::ui::{asks::Asks, pages::FileJob, shown::Shown, widgets},
};

pub fn show(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let rules = shown.current.rules();
    if IS_BROWSER {
        widgets::section(ui, "Share");
        asks.row(ui, [("Copy a link to this game", FileJob::Link.into())]);
    }
    widgets::section(ui, "Export");
    widgets::note(
        ui,
        match rules.ur() {
            Some(_) => {
                "RGN is short and easy to read. JSON is RoyalUr's notation. Both carry the rules, and once the game is over its dice seed."
            }
            None => {
                "A game file, or the same as JSON, holds the rules, the players and the moves. The list holds only the moves."
            }
        },
    );
    for &form in Form::all_for(rules) {
        let name = form.name();
        asks.row(
            ui,
            [
                (&format!("Save {name}…"), FileJob::Export(form).into()),
                (&format!("Copy {name}"), FileJob::Copy(form).into()),
            ],
        );
    }
    let Some(Replay { entry, cursor, .. }) = shown.replay.as_deref() else { return };
    widgets::section(ui, "This game");
    if !entry.is_imported() && entry.game.goes_on() {
        asks.row(ui, [("Continue it", Intent::Continue(entry.path.clone()).into())]);
    }
    let here = Box::new(entry.game.session.branch(*cursor, None));
    ui.add_enabled_ui(!here.is_over(), |ui| {
        asks.row(
            ui,
            [
                ("Play from here", Intent::PlayFrom(here.clone()).into()),
                ("Analyse", Intent::Analyse(here).into()),
            ],
        );
    });
    let is_asked = widgets::button(ui, "Delete…", widgets::share(ui, 1, 34.0)).clicked();
    if widgets::confirmed(
        ui,
        is_asked,
        "Delete this game for good? It leaves the records too.",
        "Delete it",
    ) {
        asks.ask(Intent::Delete(entry.path.clone()));
        asks.ask(Intent::OpenMenu);
    }
}
