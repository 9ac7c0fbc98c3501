//! The card of the chosen game, and the page that chooses the game, its rules and its seats.

use std::sync::LazyLock;

use bevy_egui::egui::{Label, Response, RichText, Sense, Ui, Vec2, vec2};

use super::picker::{Candidates, change_mark};
use crate::{
    agents::ladder::is_climbed_under,
    app::{Intent, specimen},
    games::{GameName, Position},
    rules::{Game, facts::Setting},
    view::ui::{
        asks::Asks,
        pages::Page,
        rules,
        shown::Shown,
        still,
        theme::{self, GOLD},
        widgets,
    },
    wording::counted,
};

fn picture(ui: &mut Ui, shown: &Shown, game: GameName, size: Vec2) {
    static SPECIMENS: LazyLock<[Position; GameName::ALL.len()]> =
        LazyLock::new(|| GameName::ALL.map(|game| specimen(game.standard())));
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    let index = GameName::ALL.iter().position(|&other| other == game).unwrap_or(0);
    still::paint(ui, game.name(), room, game.standard(), &SPECIMENS[index], &shown.preferences);
}

pub fn card(ui: &mut Ui, shown: &Shown) -> Response {
    let rules = shown.preferences.rules();
    let about = match rules.facts().setting {
        Setting::Counters => format!(
            "{} rules, {}",
            rules.usual().title(),
            counted(rules.number().into(), "counter")
        ),
        Setting::Seats => counted(rules.seats() as u64, "player"),
        Setting::Opening => rules.facts().tagline.into(),
    };
    widgets::card(ui, "The game", false, |ui| {
        ui.horizontal(|ui| {
            picture(ui, shown, rules.game(), Vec2::splat(48.0));
            ui.vertical(|ui| {
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 24.0);
                let title = rules.facts().title.trim_start_matches("The ");
                widgets::field(ui, theme::title(title, 19.0), change_mark);
                widgets::note(ui, about);
            });
        });
    })
}

/// The choice of the game and its rules.
pub fn choose(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let chosen = shown.preferences.rules();
    if !shown.is_paused() {
        games(ui, shown, asks);
    }
    let seats = (chosen.facts().setting == Setting::Seats)
        .then(|| rules::number_picker(ui, chosen))
        .flatten();
    if chosen.ur().is_some() {
        widgets::section(ui, &format!("Rules · {}", counted(chosen.number().into(), "counter")));
    }
    rules::set_picker(ui, chosen)
        .or(seats)
        .into_iter()
        .for_each(|rules| asks.ask(Intent::ChooseRules(rules)));
    if shown.is_paused() && chosen != shown.current.rules() {
        ui.label(RichText::new("These rules begin with a new game.").small().color(GOLD));
    } else {
        widgets::note(ui, chosen.ur().map_or(chosen.facts().tagline, |ur| rules::about(ur.set())));
    }
}

pub fn show(ui: &mut Ui, shown: &Shown, candidates: &Candidates, asks: &mut Asks) {
    let chosen = shown.preferences.rules();
    choose(ui, shown, asks);
    if !is_climbed_under(chosen) {
        widgets::note(ui, rules::too_few_counters(chosen));
    }
    let options = if chosen.has_dice() {
        "Game options: names, match, dice…"
    } else {
        "Game options: names, match…"
    };
    asks.row(ui, [(options, Page::Options.into())]);
    widgets::section(ui, "Seats");
    for (seat, player) in candidates.seated(shown).iter().enumerate() {
        let card = candidates.seat(ui, shown, chosen.seat_name(seat), seat, player);
        asks.ask_if(card.clicked(), Page::Seat(seat));
    }
}

fn games(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    for row in GameName::ALL.chunks(3) {
        ui.columns(3, |columns| {
            for (ui, &game) in columns.iter_mut().zip(row) {
                let title = if game == GameName::Ur { "Ur" } else { game.facts().title };
                let tile = widgets::card(ui, title, game == shown.preferences.game, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    picture(ui, shown, game, vec2(ui.available_width(), 56.0));
                    let name = theme::title(title, (ui.available_width() / 5.9).min(16.0).floor());
                    ui.vertical_centered(|ui| ui.add(Label::new(name).truncate()));
                });
                asks.ask_if(tile.clicked(), Intent::ChooseRules(shown.preferences.rules_of(game)));
            }
        });
    }
}
