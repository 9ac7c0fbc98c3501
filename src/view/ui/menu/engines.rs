//! The controls that add an outside engine to the list of opponents, and take one off it.

use bevy_egui::egui::Ui;

use crate::{
    agents::library::NamedAgent,
    app::{EngineCheck, Intent},
    games::GameName,
    storage::label::Label,
    view::ui::{
        asks::Asks,
        theme::{self, CORAL},
        widgets,
    },
};

pub fn add(ui: &mut Ui, game: GameName, check: &EngineCheck, asks: &mut Asks) {
    let gtp = if game == GameName::Othello { ", or GTP if you put gtp: before it" } else { "" };
    widgets::note(
        ui,
        format!(
            "Play a program that speaks UGI{gtp}. Type the command that runs it, with full paths."
        ),
    );
    // The field is emptied by each engine that is added.
    let first = || (check.added, Label::<0, 400>::default());
    widgets::remembering(ui, "command", first, |ui, remembered| {
        if remembered.0 != check.added {
            *remembered = first();
        }
        let typed = &mut remembered.1;
        let field =
            widgets::text_field(ui, "engine command", "Such as: python3 /path/to/bot.py", typed);
        let is_entered = widgets::is_entered(&field);
        let (is_ready, size) =
            (!typed.is_empty() && !check.is_running(), widgets::share(ui, 1, 30.0));
        let label =
            if check.is_running() { "Waiting for it to answer…" } else { "Add this engine" };
        if widgets::button_if(ui, is_ready, label, size).clicked() || is_ready && is_entered {
            asks.ask(Intent::AddEngine(typed.to_string()));
        }
    });
    if let Some(problem) = &check.problem {
        widgets::paragraph(ui, theme::message(problem).color(CORAL));
    }
}

pub fn remove(ui: &mut Ui, engine: &NamedAgent, asks: &mut Asks) {
    let size = widgets::share(ui, 1, 26.0);
    let is_asked = widgets::button(ui, "Remove…", size).clicked();
    let question =
        format!("Take {} off this list? Its program stays where it is.", engine.file.name);
    if widgets::confirmed(ui, is_asked, &question, "Remove it") {
        asks.ask(Intent::DeleteAgent(engine.name.clone()));
    }
}
