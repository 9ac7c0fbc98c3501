//! A player's card, and the menu's page that lists them all.

use bevy::{ecs::system::SystemParam, prelude::Res};
use bevy_egui::egui::{Align, Label, Layout, Response, RichText, Ui};

use super::{
    emblem,
    theme::{self, CORAL, GOLD},
    widgets,
};
use crate::{
    game::{
        Launch,
        players::{Controller, Players},
        roster::Roster,
        strength::Strengths,
    },
    rules::ur::Side,
    wording::{count, rate},
};

#[derive(SystemParam)]
pub struct Cast<'w> {
    pub players: Res<'w, Players>,
    roster: Res<'w, Roster>,
    strengths: Res<'w, Strengths>,
    launch: Res<'w, Launch>,
}

impl Cast<'_> {
    /// The card of whoever plays a side.
    pub fn seat(&self, ui: &mut Ui, side: Side) -> Response {
        let heading = match side {
            Side::Light => "Light · moves first",
            Side::Dark => "Dark",
        };
        widgets::card(ui, side.name(), false, |ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::field(ui, theme::note(heading), |ui| {
                ui.label(RichText::new("Change ›").small().color(GOLD))
            });
            self.describe(ui, self.players.of(side), Some(side));
        })
    }

    /// Everyone who could play a side. Returns the one that was clicked.
    pub fn list(&self, ui: &mut Ui, side: Side) -> Option<Controller> {
        let mut picked = None;
        let mut offer = |ui: &mut Ui, controller: Controller| {
            let is_current = controller.name() == self.players.of(side).name();
            if widgets::card(ui, controller.name(), is_current, |ui| {
                self.describe(ui, &controller, None)
            })
            .clicked()
            {
                picked = Some(controller);
            }
        };
        offer(ui, Controller::Person);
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

    fn describe(&self, ui: &mut Ui, controller: &Controller, side: Option<Side>) {
        let (name, about) = match controller.agent() {
            Some(agent) => (&*agent.file.name, &*agent.file.about),
            None => ("Human", "You, or a friend beside you."),
        };
        let heading = |ui: &mut Ui| {
            if let Some(tally) = controller.agent().and_then(|agent| self.strengths.of(agent)) {
                let brief = RichText::new(format!("{:.0}% v Greedy", 100.0 * tally.win_rate()))
                    .small()
                    .color(GOLD);
                let wins = rate(tally.win_rate(), tally.interval());
                ui.label(brief).on_hover_text(format!(
                    "Wins {wins} of {} games against Greedy under these rules.",
                    count(tally.games)
                ));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(theme::title(name, 21.0)).truncate())
            });
        };
        ui.horizontal_top(|ui| {
            emblem::show(ui, controller.mind(), side, 48.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().interact_size.y = 24.0;
                ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), heading));
                ui.add(Label::new(theme::note(about)).wrap());
            });
        });
    }
}
