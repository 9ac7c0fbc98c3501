//! After each game of a blind trial, the ratings; after the last, the names.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align, Label, Layout, RichText, Ui, vec2},
};

use super::{
    asks::Asks,
    control_log, emblem, frames,
    shown::{Canvas, Pass, Shown},
    strength,
    theme::{self, GOLD},
    victory, widgets,
};
use crate::{
    app::{Face, Intent, MASKS, Mode},
    archive::trial::{OPPONENT, QUALITIES, ROUNDS, Trial, Verdict},
    rules::dice_seed::DiceSeed,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(victory::has_ended).in_set(Pass::Screens));
}

/// `draft` goes with the game whose seed it holds. A rating of 0 has yet to be given.
fn show(
    canvas: ResMut<Canvas>,
    shown: Shown,
    mut asks: Asks,
    mut draft: Local<Option<(Option<DiceSeed>, Verdict)>>,
) {
    let Mode::Trial(round, trial) = &shown.current.mode else { return };
    let (seed, is_complete) = (shown.current.session().seed(), trial.current().is_none());
    draft.take_if(|(drafted, _)| *drafted != seed);
    let (_, verdict) =
        draft.get_or_insert((seed, Verdict { ratings: default(), remark: default() }));
    let opacity = frames::fade_in(&canvas, "questionnaire fade", is_complete);
    frames::dialog(&canvas, "questionnaire", 440.0, opacity, |ui| {
        if is_complete {
            reveal(ui, &shown, trial);
            asks.main(ui, "Finish", Intent::OpenMenu);
        } else {
            ask(ui, &shown, *round, verdict, &mut asks);
        }
    });
}

fn ask(ui: &mut Ui, shown: &Shown, round: usize, verdict: &mut Verdict, asks: &mut Asks) {
    ui.vertical_centered(|ui| victory::heading(ui, &shown.current));
    widgets::section(ui, &format!("How was {}?", MASKS[round]));
    ui.label(theme::note("From 1, not at all, to 5, very."));
    for (quality, rating) in QUALITIES.into_iter().zip(&mut verdict.ratings) {
        ui.horizontal(|ui| {
            ui.allocate_ui_with_layout(
                vec2(128.0, 30.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(128.0);
                    ui.label(format!("How {quality}?"));
                },
            );
            let scale = ui.push_id(quality, |ui| {
                widgets::segmented(ui, &[1, 2, 3, 4, 5], *rating, |mark| mark.to_string())
            });
            control_log::locate(ui, quality, scale.response.rect);
            *rating = scale.inner.unwrap_or(*rating);
        });
    }
    widgets::text_field(ui, "remark", "A remark on its style, if you like", &mut verdict.remark);
    ui.add_space(6.0);
    let label = if round + 1 < ROUNDS { "Next opponent" } else { "Reveal the names" };
    ui.add_enabled_ui(!verdict.ratings.contains(&0), |ui| {
        asks.main(ui, label, Intent::Rate(verdict.clone()));
    });
    asks.row(ui, [("Leave, and finish later", Intent::OpenMenu.into())]);
    if let Some(seed) = shown.current.session().seed() {
        ui.vertical_centered(|ui| widgets::note(ui, format!("Dice seed {seed}")));
    }
}

fn reveal(ui: &mut Ui, shown: &Shown, trial: &Trial) {
    ui.vertical_centered(|ui| ui.label(theme::title("Who you played", 34.0).color(GOLD)));
    for (mask, round) in MASKS.into_iter().zip(&trial.rounds) {
        let Some(agent) = round.game.players[OPPONENT].agent() else { continue };
        widgets::section(ui, mask);
        ui.horizontal_top(|ui| {
            emblem::show(ui, Face::Agent(agent), None, 56.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(Label::new(theme::title(&*agent.file.name, 22.0)).truncate());
                strength::of_agent(ui, shown, round.game.rules(), agent);
                widgets::note(ui, &*agent.file.about);
                let rolls = round.game.length_in_words();
                let ratings = round
                    .verdict
                    .iter()
                    .flat_map(|verdict| QUALITIES.into_iter().zip(verdict.ratings));
                let ratings: Vec<_> =
                    ratings.map(|(quality, rating)| format!("{quality} {rating}")).collect();
                let result = if round.is_won() { "won" } else { "lost" };
                let words = format!("You {result} in {rolls}: {}", ratings.join(", "));
                widgets::paragraph(ui, RichText::new(words).small().color(GOLD));
            });
        });
    }
    ui.add_space(10.0);
}
