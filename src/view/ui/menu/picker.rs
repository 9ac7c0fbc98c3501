//! A player's card, and the menu's page that lists them all.

use bevy::{ecs::system::SystemParam, prelude::Res};
use bevy_egui::egui::{Align, Label, Layout, Response, RichText, Ui};

use crate::view::ui::{
    Shown, emblem,
    theme::{self, CORAL, GOLD},
    widgets,
};
use crate::{
    archive::Controller,
    game::{
        Launch,
        accuracy::Accuracies,
        lineup::Lineup,
        roster::Roster,
        strength::{GAMES_AGAINST_GREEDY, GAMES_AGAINST_PERFECT, Strengths},
        table::Face,
    },
    rules::ur::Side,
    wording::{count, rate},
};

#[derive(SystemParam)]
pub struct Cast<'w> {
    pub lineup: Res<'w, Lineup>,
    roster: Res<'w, Roster>,
    strengths: Res<'w, Strengths>,
    pub accuracies: Res<'w, Accuracies>,
    launch: Res<'w, Launch>,
}

impl Cast<'_> {
    /// The card of whoever plays a side.
    pub fn seat(&self, ui: &mut Ui, shown: &Shown, side: Side) -> Response {
        widgets::card(ui, side.name(), false, |ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::field(ui, theme::note(side.name()), |ui| {
                ui.label(RichText::new("Change ›").small().color(GOLD))
            });
            self.describe(ui, shown, self.lineup.of(side), Some(side));
        })
    }

    /// Everyone who could play a side. Returns the one that was clicked.
    pub fn list(
        &self,
        ui: &mut Ui,
        shown: &Shown,
        current: &Controller,
        is_for_trial: bool,
    ) -> Option<Controller> {
        let mut picked = None;
        let mut offer = |ui: &mut Ui, controller: Controller| {
            // A stand-in would spoil a trial.
            if is_for_trial && controller.needs_table() {
                return;
            }
            let is_current = controller.name() == current.name();
            if widgets::card(ui, controller.name(), is_current, |ui| {
                self.describe(ui, shown, &controller, None)
            })
            .clicked()
            {
                picked = Some(controller);
            }
        };
        if !is_for_trial {
            offer(ui, Controller::Person);
        }
        if self.roster.own().next().is_some() || self.roster.broken().next().is_some() {
            widgets::section(ui, "Your agents");
            self.roster.own().for_each(|agent| offer(ui, Controller::Computer(agent.clone())));
            for why in self.roster.broken() {
                ui.label(theme::message(&format!("Skipped {why}")).color(CORAL));
            }
        }
        widgets::section(ui, "Opponents");
        self.roster.built_in().for_each(|agent| offer(ui, Controller::Computer(agent.clone())));
        ui.label(theme::note(format!(
            "To add your own, put NAME.agent.ron in {}",
            self.launch.folder.agents().display()
        )));
        picked
    }

    fn describe(&self, ui: &mut Ui, shown: &Shown, controller: &Controller, side: Option<Side>) {
        let given = side
            .map(|side| shown.preferences.names()[side.seat()].clone())
            .filter(|name| !name.is_empty());
        let (name, about) = match controller.agent() {
            Some(agent) => (&*agent.file.name, &*agent.file.about),
            None => (given.as_deref().unwrap_or("Human"), "You, or a friend beside you."),
        };
        let heading = |ui: &mut Ui| {
            if let Some((wins, interval)) =
                controller.agent().and_then(|agent| self.strengths.of(agent))
            {
                let (yardstick, games) = match self.strengths.is_against_perfect {
                    true => ("Perfect", GAMES_AGAINST_PERFECT),
                    false => ("Greedy", GAMES_AGAINST_GREEDY),
                };
                let brief = RichText::new(format!("{:.0}% v {yardstick}", 100.0 * wins))
                    .small()
                    .color(GOLD);
                let (wins, games) = (rate(wins, interval), count(games));
                ui.label(brief).on_hover_text(format!(
                    "Wins {wins} against {yardstick} under these rules, from {games} games."
                ));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(theme::title(name, 21.0)).truncate())
            });
        };
        ui.horizontal_top(|ui| {
            emblem::show(
                ui,
                controller.mind().map_or(Face::Person, Face::Mind),
                side.map(|side| shown.stone(side)),
                48.0,
            );
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().interact_size.y = 24.0;
                ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), heading));
                widgets::paragraph(ui, theme::note(about));
                if let Some(record) = record_against(shown, controller) {
                    ui.label(RichText::new(record).small().color(GOLD));
                }
            });
        });
    }
}

/// Of everyone who has played it here.
fn record_against(shown: &Shown, controller: &Controller) -> Option<String> {
    let rows = shown
        .archive
        .standings
        .iter()
        .filter(|row| row.agent.as_deref() == Some(controller.name()));
    let (wins, losses) =
        rows.map(|row| (row.wins, row.losses)).reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
    Some(format!("You have won {wins} and lost {losses}."))
}
