//! The list of past games, and the record against each opponent.

use bevy_egui::egui::{Label, RichText, Ui};
use jiff::{Timestamp, tz::TimeZone};

use crate::{
    archive::Entry,
    game::{Intent, replay::Request},
    rules::ur::Side,
    view::ui::{
        Shown,
        asks::Asks,
        filing::Errand,
        rules,
        theme::{self, CORAL, GOLD},
        widgets,
    },
    wording::counted,
};

const PAGEFUL: usize = 20;

pub fn show(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let id = ui.id();
    let (mut shows_records, mut listed) =
        ui.data(|data| data.get_temp(id)).unwrap_or((false, PAGEFUL));
    let label = |is_records| if is_records { "Records" } else { "Games" }.to_owned();
    shows_records ^= widgets::segmented(ui, &[false, true], shows_records, label).is_some();
    if shows_records {
        records(ui, shown)
    } else {
        list(ui, shown, &mut listed, asks)
    }
    ui.data_mut(|data| data.insert_temp(id, (shows_records, listed)));
}

fn list(ui: &mut Ui, shown: &Shown, listed: &mut usize, asks: &mut Asks) {
    asks.row(
        ui,
        [("Import a file…", Errand::Import.into()), ("Paste a game", Errand::Paste.into())],
    );
    let shelf = &shown.archive.shelf;
    for (why, _) in &shelf.damaged {
        widgets::paragraph(ui, theme::message(&format!("Skipped {why}")).color(CORAL));
    }
    let mut games = shelf
        .games
        .iter()
        .filter(|entry| entry.saved.as_ref().is_none_or(|game| !game.is_blank()))
        .peekable();
    if games.peek().is_none() {
        widgets::paragraph(
            ui,
            theme::note(
                "Every game that you play is kept here. You can also drop an RGN or JSON file on the window.",
            ),
        );
    }
    for (index, entry) in games.by_ref().take(*listed).enumerate() {
        let [players, result, facts] = in_words(entry);
        let goes_on = entry.saved.is_some() && entry.record.winner().is_none();
        let card = widgets::card(ui, &format!("game {index}"), false, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(theme::title(players, 19.0)).truncate());
            ui.add(Label::new(RichText::new(result).small().color(GOLD)).truncate());
            widgets::paragraph(ui, theme::note(facts));
            if goes_on {
                ui.add_space(4.0);
                asks.row(ui, [("Continue it", Intent::Continue(entry.path.clone()).into())]);
            }
        });
        asks.ask_if(card.clicked(), Intent::Replay(Request::Open(entry.path.clone())));
    }
    if games.peek().is_some()
        && widgets::button(ui, "Show more", widgets::share(ui, 1, 34.0)).clicked()
    {
        *listed += PAGEFUL;
    }
}

pub fn local_time(time: Timestamp) -> String {
    time.to_zoned_datetime(TimeZone::system()).strftime("%-d %b %Y, %H:%M").to_string()
}

/// Who played, how it ended, and the rest.
pub fn in_words(entry: &Entry) -> [String; 3] {
    let record = &entry.record;
    let name =
        |side| entry.saved.as_ref().map_or(record.name(side), |game| game.players.title(side));
    let result = match (record.resigned(), record.winner()) {
        (Some(loser), _) => format!("{} resigned", name(loser)),
        (None, Some(winner)) => format!("{} won", name(winner)),
        (None, None) => "Unfinished".into(),
    };
    let origin = match &entry.saved {
        None => " · imported",
        Some(game) if game.aids.is_empty() => "",
        Some(_) => " · assisted",
    };
    [
        format!("{} v {}", name(Side::Light), name(Side::Dark)),
        format!("{result} after {}", counted(record.plays().len() as u64, "roll")),
        format!("{} · {}{origin}", rules::full_title(record.rules()), local_time(entry.time)),
    ]
}

fn records(ui: &mut Ui, shown: &Shown) {
    widgets::paragraph(
        ui,
        theme::note(
            "Finished games, under any rules. A game with undo, hints, manual dice or a change of players is left out.",
        ),
    );
    for row in &shown.archive.standings {
        ui.separator();
        ui.add(
            Label::new(theme::title(format!("{} v {}", row.player, row.opponent), 19.0)).truncate(),
        );
        ui.add_space(-6.0);
        ui.label(RichText::new(format!("{} won, {} lost", row.wins, row.losses)).color(GOLD));
    }
    if shown.archive.standings.is_empty() {
        ui.label("No game counts yet.");
    }
}
