//! The panel beside a game or a replay, with its moves and its dice.

pub mod analysis;
mod dice;
mod moves;
pub mod record;
mod review;
mod why;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Order, vec2},
};

use super::{
    asks::{Action, Asks},
    frames, online,
    pages::{Journal, Tab},
    shown::{Canvas, Pass, Shown},
    theme::{self, GOLD},
    widgets,
};
use crate::{
    app::{Mode, Screen},
    rules::Game,
    view::{layout::Layout, ui::touch},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Journal>();
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screens));
    for screen in [Screen::Replay, Screen::Analysis] {
        app.add_systems(OnEnter(screen), |mut journal: ResMut<Journal>, layout: Res<Layout>| {
            journal.is_open = !layout.is_narrow();
        });
    }
    for screen in [Screen::Playing, Screen::Replay, Screen::Analysis] {
        app.add_systems(OnExit(screen), |mut journal: ResMut<Journal>| journal.is_open = false);
    }
}

fn show(mut canvas: ResMut<Canvas>, shown: Shown, mut asks: Asks) {
    let shows_a_game = shown.screen.shows_a_game() && !shown.is_paused();
    let is_open = asks.journal.is_open;
    asks.journal.has_panel = shows_a_game && (is_open || asks.journal.has_panel);
    if !(asks.journal.has_panel && shown.layout.is_panel_in_sight()) {
        return;
    }
    canvas.layer("journal", Order::Middle, shown.layout.panel, |ui| {
        if !is_open {
            ui.disable();
        }
        frames::panel(ui, &shown.layout, |ui| {
            if shown.is_on(Screen::Analysis) {
                let title = theme::title("Analysis", 26.0).color(GOLD);
                let closes = widgets::field(ui, title, |ui| {
                    widgets::button(ui, "Close", vec2(64.0, 30.0)).clicked()
                });
                asks.ask_if(closes, Action::ToggleJournal);
                return frames::scrolling(ui, |ui| analysis::show(ui, &shown, &mut asks));
            }
            let tabs = match shown.current.mode {
                Mode::Trial(..) => &[Tab::Moves, Tab::Dice][..],
                Mode::Online(_) => &[Tab::Online, Tab::Moves, Tab::Dice],
                Mode::Replay => &[Tab::Moves, Tab::Dice, Tab::Why, Tab::Record, Tab::Review],
                _ => &[Tab::Moves, Tab::Dice, Tab::Why, Tab::Record],
            };
            let tabs = tabs.iter().copied();
            let tabs = &tabs
                .filter(|&tab| tab != Tab::Dice || shown.current.rules().has_dice())
                .collect::<Vec<_>>();
            let mut tab =
                Some(asks.journal.tab).filter(|tab| tabs.contains(tab)).unwrap_or_default();
            ui.horizontal(|ui| {
                ui.allocate_ui(vec2(ui.available_width() - 72.0, touch::target(ui, 30.0)), |ui| {
                    tab =
                        widgets::segmented(ui, tabs, tab, |tab| format!("{tab:?}")).unwrap_or(tab);
                });
                asks.ask_if(
                    widgets::button(ui, "Close", vec2(64.0, 30.0)).clicked(),
                    Action::ToggleJournal,
                );
            });
            asks.journal.tab = tab;
            ui.add_space(2.0);
            ui.set_opacity(frames::fade_in(ui, "journal fade", tab));
            ui.push_id(tab, |ui| match tab {
                Tab::Moves => moves::show(ui, &shown, &mut asks),
                Tab::Dice => frames::scrolling(ui, |ui| {
                    dice::show(ui, &shown, &mut asks.journal.counts_all_games)
                }),
                Tab::Review => frames::scrolling(ui, |ui| {
                    shown
                        .replay
                        .iter()
                        .for_each(|replay| review::show(ui, &shown, replay, &mut asks))
                }),
                Tab::Online => {
                    frames::scrolling(ui, |ui| online::table::show(ui, &shown, &mut asks))
                }
                Tab::Why => why::show(ui, &shown, &mut asks.journal.why),
                Tab::Record => frames::scrolling(ui, |ui| record::show(ui, &shown, &mut asks)),
            });
        });
    });
}
