//! The choices that shape a game: names, colours, rules, who starts, the match and the dice.

use std::fmt::Debug;

use bevy_egui::egui::{DragValue, Ui};

use crate::{
    archive::settings::{LONGEST_MATCH, Settings, Starter},
    rules::{Game, facts::Setting, picture::Stone},
    view::ui::{rules, widgets},
};

pub fn named(choice: impl Debug) -> String {
    format!("{choice:?}")
}

pub fn show(ui: &mut Ui, settings: &mut Settings, is_in_a_game: bool) {
    let rules = settings.rules();
    for seat in 0..rules.seats() {
        let side = rules.seat_name(seat);
        widgets::section(ui, side);
        widgets::text_field(
            ui,
            &format!("{} name", side.to_lowercase()),
            "A name, for when a person plays it",
            settings.names_mut()[seat],
        );
        if rules.ur().is_some() {
            let (stone, stones) = if seat == 0 {
                (&mut settings.light_colour, Stone::PALE)
            } else {
                (&mut settings.dark_colour, Stone::DEEP)
            };
            *stone = widgets::segmented(ui, &stones, *stone, named).unwrap_or(*stone);
        }
    }
    widgets::section(ui, if is_in_a_game { "For the next game" } else { "The game" });
    rules::picker(ui, rules).into_iter().for_each(|picked| settings.choose_rules(picked));
    if rules.facts().setting == Setting::Opening {
        widgets::note(
            ui,
            "They are played only when no person has a seat, so that the computer's games differ.",
        );
    }
    if rules.ur().is_some() {
        let starters = [Starter::Light, Starter::Dark, Starter::Lot, Starter::Alternate];
        widgets::choice(ui, "Who starts", &mut settings.starter, &starters, |starter| {
            if starter == Starter::Lot { "By lot".into() } else { named(starter) }
        });
    }
    match_length(ui, &mut settings.match_wins);
    if rules.has_dice() {
        let about = "Throw real dice for every seat and enter each roll, to play the computer on a real board. Such games are left out of the records.";
        widgets::tick(ui, &mut settings.manual_dice, "Manual dice", about);
    }
}

fn match_length(ui: &mut Ui, wins: &mut u8) {
    widgets::field(ui, "Wins to take the match", |ui| {
        let size = [32.0, 30.0].into();
        let more = widgets::button(ui, "+", size).clicked();
        let number =
            widgets::sized(ui, [40.0, 30.0], DragValue::new(wins).range(1..=LONGEST_MATCH));
        widgets::register(ui, "wins", number);
        let fewer = widgets::button(ui, "−", size).clicked();
        *wins = (*wins + u8::from(more)).saturating_sub(u8::from(fewer)).clamp(1, LONGEST_MATCH);
    });
}
