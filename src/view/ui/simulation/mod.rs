//! The lab: its controls on the left, and on the right a run, a training, a tournament or an agent's genes.

mod champion;
mod common;
mod controls;
mod editor;
mod form;
mod gene_plot;
mod goals;
mod miniature;
mod plots;
mod population;
mod results;
mod runs;
mod state;
mod strength_plot;
mod style_map;
mod tournament;
mod training;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Order, Ui, UiBuilder, vec2},
};

use self::state::{Lab, LabUi, Tab};
use super::{
    asks::Asks,
    frames,
    shown::{Canvas, Pass},
    theme::{self, GOLD},
    touch, widgets,
};
use crate::{
    app::{
        Intent, Screen,
        ga::{
            Control, tournament::Request as TournamentRequest,
            trainings::Request as TrainingRequest,
        },
    },
    view::layout::SMALL_WINDOW,
};

const PANEL_WIDTH: f32 = 330.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        screen.run_if(in_state(Screen::Simulation)).in_set(Pass::Screens),
    );
}

fn screen(
    mut canvas: ResMut<Canvas>,
    lab: Lab,
    mut lab_ui: Local<LabUi>,
    mut asks: Asks,
    mut controls: MessageWriter<Control>,
) {
    let (lab_ui, window) = (&mut *lab_ui, lab.shown.layout.window);
    if std::mem::replace(&mut lab_ui.doubles_seen, lab.trainings.doubles) != lab.trainings.doubles {
        (lab_ui.tab, lab_ui.shows_results) = (Tab::Train, true);
    }
    // In a small window the controls and the results take turns, and each scrolls as a whole.
    let (is_narrow, is_short) = (is_narrow(&lab), window.height() + 1.0 < SMALL_WINDOW.y);
    let (left, right) =
        if is_narrow { (window, window) } else { window.split_left_right_at_x(PANEL_WIDTH) };
    canvas.layer("simulation", Order::Middle, window, |ui| {
        if !is_narrow || !lab_ui.shows_results {
            frames::side_panel(ui, left, |ui| match is_short {
                true => frames::scrolling(ui, |ui| panel(ui, &lab, lab_ui, &mut asks)),
                false => panel(ui, &lab, lab_ui, &mut asks),
            });
        }
        if !is_narrow || lab_ui.shows_results {
            let room = right.shrink2(vec2(if is_narrow { 12.0 } else { 18.0 }, 14.0));
            let least = if room.width() < 400.0 { 770.0 } else { SMALL_WINDOW.y - 29.0 };
            let least = least + if touch::is_touched(ui) { 40.0 } else { 0.0 };
            ui.scope_builder(UiBuilder::new().id_salt(lab_ui.tab).max_rect(room), |ui| {
                if room.height() >= least {
                    return main_part(ui, &lab, lab_ui);
                }
                frames::scrolling(ui, |ui| {
                    let whole = egui::Rect::from_min_size(
                        ui.cursor().min,
                        vec2(ui.available_width(), least),
                    );
                    ui.scope_builder(UiBuilder::new().max_rect(whole), |ui| {
                        main_part(ui, &lab, lab_ui)
                    });
                    ui.expand_to_include_rect(whole);
                });
            });
        }
    });
    let begins = |control: &Control| {
        matches!(
            control,
            Control::Begin(_)
                | Control::Start
                | Control::Open(..)
                | Control::Training(TrainingRequest::Start | TrainingRequest::Resume(..))
                | Control::Tournament(TournamentRequest::Begin(..))
        )
    };
    lab_ui.shows_results |= is_narrow && lab_ui.asked.iter().any(begins);
    controls.write_batch(lab_ui.asked.drain(..));
}

fn is_narrow(lab: &Lab) -> bool {
    lab.shown.layout.window.width() + 1.0 < SMALL_WINDOW.x
}

fn panel(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi, asks: &mut Asks) {
    widgets::field(ui, theme::title("The lab", 30.0).color(GOLD), |ui| {
        asks.ask_if(
            widgets::button(ui, "‹ Back", vec2(72.0, 30.0)).clicked(),
            Intent::LeaveSimulation,
        );
        lab_ui.shows_results |=
            is_narrow(lab) && widgets::button(ui, "Results ›", vec2(84.0, 30.0)).clicked();
    });
    let tabs = [Tab::Evolve, Tab::Train, Tab::Compare, Tab::Editor];
    lab_ui.tab =
        widgets::segmented(ui, &tabs, lab_ui.tab, |tab| format!("{tab:?}")).unwrap_or(lab_ui.tab);
    form::planning(lab, lab_ui, |plan| form::game(ui, plan));
    ui.push_id(lab_ui.tab, |ui| match lab_ui.tab {
        Tab::Evolve => controls::show(ui, lab, lab_ui, asks),
        Tab::Train => training::panel::show(ui, lab, lab_ui, asks),
        Tab::Compare => tournament::panel(ui, lab, lab_ui),
        Tab::Editor => editor::panel(ui, lab, lab_ui),
    });
}

fn main_part(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    if is_narrow(lab) {
        lab_ui.shows_results = !widgets::button(ui, "‹ Controls", vec2(96.0, 28.0)).clicked();
    }
    match lab_ui.tab {
        Tab::Evolve => results::show(ui, lab, lab_ui),
        Tab::Train => training::show(ui, lab, lab_ui),
        Tab::Compare => tournament::table(ui, lab),
        Tab::Editor => editor::genes(ui, lab, lab_ui),
    }
}
