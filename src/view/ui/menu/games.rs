//! The list of past games.

use bevy_egui::egui::{Label, RichText, Ui};
use jiff::{Timestamp, tz::TimeZone};

use crate::{
    app::Intent,
    archive::{history::Entry, saved_game::SavedGame},
    view::ui::{
        asks::Asks,
        pages::FileJob,
        shown::Shown,
        theme::{self, GOLD},
        widgets,
    },
};

const PAGEFUL: usize = 20;

pub fn show(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    widgets::remembering(ui, "listed", || PAGEFUL, |ui, listed| list(ui, shown, listed, asks));
}

fn list(ui: &mut Ui, shown: &Shown, listed: &mut usize, asks: &mut Asks) {
    asks.row(
        ui,
        [("Import a file…", FileJob::Import.into()), ("Paste a game", FileJob::Paste.into())],
    );
    let history = &shown.archive.history;
    widgets::skipped(ui, history.damaged.iter().map(|(why, _)| why));
    let mut games = history
        .of_game(shown.preferences.game)
        .filter(|entry| entry.is_imported() || !entry.game.is_blank())
        .peekable();
    if games.peek().is_none() {
        widgets::note(
            ui,
            "Every game that you play is kept here. You can also drop the file of a game on the window.",
        );
    }
    for (index, entry) in games.by_ref().take(*listed).enumerate() {
        let [players, result, facts] = in_words(entry);
        let goes_on = !entry.is_imported() && !entry.game.session.is_over();
        let card = widgets::card(ui, &format!("game {index}"), false, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(theme::title(players, 19.0)).truncate());
            ui.add(Label::new(RichText::new(result).small().color(GOLD)).truncate());
            widgets::note(ui, facts);
            if goes_on {
                ui.add_space(4.0);
                asks.row(ui, [("Continue it", Intent::Continue(entry.path.clone()).into())]);
            }
        });
        asks.ask_if(card.clicked(), Intent::OpenReplay(entry.path.clone()));
    }
    if games.peek().is_some()
        && widgets::button(ui, "Show more", widgets::share(ui, 1, 34.0)).clicked()
    {
        *listed += PAGEFUL;
    }
}

pub fn local_time(time: Timestamp) -> String {
    time.to_zoned_datetime(local_zone(time)).strftime("%-d %b %Y, %H:%M").to_string()
}

#[cfg(not(target_family = "wasm"))]
fn local_zone(_: Timestamp) -> TimeZone {
    TimeZone::system()
}

/// The browser is asked, so that the page need not carry a table of the world's zones.
#[cfg(target_family = "wasm")]
fn local_zone(time: Timestamp) -> TimeZone {
    let minutes = js_sys::Date::new(&(time.as_millisecond() as f64).into()).get_timezone_offset();
    jiff::tz::Offset::from_seconds(-60 * minutes as i32).map_or(TimeZone::UTC, TimeZone::fixed)
}

pub fn players_in_words(game: &SavedGame) -> String {
    game.seats().map(|seat| game.title(seat)).collect::<Vec<_>>().join(" v ")
}

/// Who played, how it ended, and the rest.
pub fn in_words(entry: &Entry) -> [String; 3] {
    let game = &entry.game;
    let origin = match entry.is_imported() {
        true if entry.is_online() => " · online",
        true => " · imported",
        false if game.details.aids.is_empty() => "",
        false => " · assisted",
    };
    [
        players_in_words(game),
        format!("{} after {}", game.result_in_words(), game.length_in_words()),
        format!("{} · {}{origin}", game.rules().title(), local_time(entry.time)),
    ]
}
