//! The menu beside the board: the title screen's, and the pause in a game.

mod data;
mod engines;
pub mod game;
pub mod games;
mod home;
mod learn;
mod options;
pub mod picker;
mod progress;
pub mod settings;
mod trial;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Label, Order, Ui, vec2},
};

use self::{picker::Candidates, trial::TrialForm};
use super::{
    asks::Asks,
    frames, online,
    pages::{Page, Pages},
    shown::{Canvas, Pass, Shown},
    solving,
    theme::{self, GOLD},
    widgets,
};
use crate::{
    agents::Player,
    app::{Intent, Pause, Screen},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Pages>();
    app.add_systems(EguiPrimaryContextPass, menu.in_set(Pass::Screens));
    let close = |mut pages: ResMut<Pages>| pages.clear();
    app.add_systems(OnEnter(Pause::Running), close).add_systems(OnExit(Screen::Playing), close);
}

fn menu(
    mut canvas: ResMut<Canvas>,
    shown: Shown,
    candidates: Candidates,
    mut asks: Asks,
    mut form: Local<TrialForm>,
) {
    let is_open = shown.is_on(Screen::Menu) || shown.is_paused();
    let is_closing =
        shown.mover.running_phase().is_some() && !asks.journal.is_open && !asks.journal.has_panel;
    if !((is_open || is_closing) && shown.layout.is_panel_in_sight()) {
        return;
    }
    canvas.layer("menu", Order::Middle, shown.layout.panel, |ui| {
        frames::panel(ui, &shown.layout, |ui| {
            // It slides away empty, and so cannot take the second half of a double click.
            if !is_open {
                return;
            }
            let page = asks.pages.last().copied();
            ui.set_opacity(frames::fade_in(ui, "menu fade", page));
            ui.push_id(page, |ui| {
                if page.is_some_and(|page| heading(ui, &page.title(shown.current.rules()))) {
                    asks.pages.pop();
                }
                frames::scrolling(ui, |ui| {
                    show(ui, page, &shown, &candidates, &mut form, &mut asks)
                });
            });
        });
    });
}

/// Returns whether Back was clicked.
fn heading(ui: &mut Ui, title: &str) -> bool {
    let row = |ui: &mut Ui| {
        let goes_back = widgets::button(ui, "‹ Back", vec2(72.0, 32.0)).clicked();
        ui.add(Label::new(theme::title(title, 26.0).color(GOLD)).truncate());
        goes_back
    };
    let goes_back = ui.horizontal(row).inner;
    ui.add_space(4.0);
    goes_back
}

fn show(
    ui: &mut Ui,
    page: Option<Page>,
    shown: &Shown,
    candidates: &Candidates,
    form: &mut TrialForm,
    asks: &mut Asks,
) {
    match page {
        None if let Some(seat) = shown.current.absent_seat().filter(|_| shown.is_paused()) => {
            home::who_plays(ui, shown, candidates, seat, asks)
        }
        None if shown.is_paused() => home::pause(ui, shown, candidates, asks),
        None => home::title(ui, shown, candidates, asks),
        Some(page @ (Page::Opponent | Page::Seat(_))) => {
            let players = candidates.seated(shown);
            let seats = if let Page::Seat(seat) = page {
                vec![seat]
            } else {
                picker::opposing_seats(&players)
            };
            let seated = players.into_iter().nth(seats[0]).unwrap_or_else(Player::person);
            if let Some(player) = candidates.list(ui, shown, &seated, false, asks) {
                seats.into_iter().for_each(|seat| asks.ask(Intent::Seat(seat, player.clone())));
                asks.pages.pop();
            }
        }
        Some(Page::TrialOpponent(place)) => {
            let seated = Player::Agent(form.design.opponents[place].clone());
            if let Some(Player::Agent(agent)) = candidates.list(ui, shown, &seated, true, asks) {
                form.design.opponents[place] = agent;
                asks.pages.pop();
            }
        }
        Some(Page::Options) => asks.configure(&shown.preferences, |settings| {
            options::show(ui, settings, shown.is_paused())
        }),
        Some(Page::Settings) => {
            asks.configure(&shown.preferences, |settings| settings::show(ui, settings));
            solving::stored_tables(ui, shown, asks);
        }
        Some(Page::Online(page)) => online::show(ui, page, shown, &candidates.sources, asks),
        Some(Page::Game) => game::show(ui, shown, candidates, asks),
        Some(Page::Data) => data::show(ui, &candidates.launch.folder, asks),
        Some(Page::More) => home::more(ui, shown, asks),
        Some(Page::Progress) => progress::show(ui, shown, &candidates.accuracies, asks),
        Some(Page::Learn) => learn::contents(ui, shown, asks),
        Some(Page::Rules) => learn::rules(ui, shown, asks),
        Some(Page::History) => learn::history(ui),
        Some(Page::Keys) => learn::keys(ui),
        Some(Page::Games) => games::show(ui, shown, asks),
        Some(Page::Trial) => trial::show(ui, shown, form, asks),
        Some(Page::TrialResults) => trial::results(ui, shown, asks),
    }
}
