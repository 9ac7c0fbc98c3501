//! What every screen draws on, and what it draws from.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui;

use super::emblem::Counter;
use crate::{
    app::{
        Appraiser, Archive, CurrentGame, Face, Mover, Phase, Picks, Preferences, Replay, Screen,
        Solutions, Strengths, online::Online,
    },
    archive::saved_game::SavedGame,
    games::Rules,
    online::followed::Followed,
    rules::{MOST_SEATS, Seat, picture::Stone},
    view::layout::Layout,
};

/// The order of an egui pass.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    Keys,
    Board,
    Screens,
    Dialogs,
    Overlays,
}

/// What the screens show.
#[derive(SystemParam)]
pub struct Shown<'w> {
    pub current: Res<'w, CurrentGame>,
    pub preferences: Res<'w, Preferences>,
    pub archive: Res<'w, Archive>,
    pub solutions: Res<'w, Solutions>,
    pub strengths: Res<'w, Strengths>,
    pub layout: Res<'w, Layout>,
    pub screen: Res<'w, State<Screen>>,
    pub replay: Option<Res<'w, Replay>>,
    pub mover: Mover<'w>,
    pub picks: Res<'w, Picks>,
    pub appraiser: Res<'w, Appraiser>,
    pub online: Res<'w, Online>,
}

/// The window's egui context, from the first pass in which the theme is in force.
#[derive(Resource, Deref)]
pub struct Canvas(pub egui::Context);

impl Canvas {
    /// A layer that fills `rect`, and keeps the pointer there from the layers beneath.
    pub fn layer(
        &mut self,
        name: &'static str,
        order: egui::Order,
        rect: egui::Rect,
        contents: impl FnOnce(&mut egui::Ui),
    ) {
        let area = egui::Area::new(name.into())
            .order(order)
            .fixed_pos(rect.min)
            .constrain(false)
            .fade_in(false);
        area.sense(egui::Sense::CLICK).show(self, |ui| {
            ui.set_min_size(rect.size());
            ui.set_max_size(rect.size());
            contents(ui);
        });
    }
}

impl Shown<'_> {
    pub fn is_on(&self, screen: Screen) -> bool {
        **self.screen == screen
    }

    pub fn is_paused(&self) -> bool {
        self.mover.phase() != self.mover.running_phase()
    }

    pub fn stone(&self, seat: Seat) -> Stone {
        self.preferences.stone(self.current.rules(), seat)
    }

    pub fn counter(&self, rules: Rules, seat: Seat) -> Counter {
        Counter { stone: self.preferences.stone(rules, seat), is_dotted: rules.ur().is_some() }
    }

    /// The whole game, of which a replay shows only a part on the board.
    pub fn game(&self) -> &SavedGame {
        self.replay.as_ref().map_or(&self.current.game, |replay| &replay.entry.game)
    }

    /// The server's side of the game on the board, if it has one.
    pub fn followed(&self) -> Option<&Followed> {
        let on_board = self.current.following()?;
        self.online.followed().filter(|followed| followed.game.id == on_board.game)
    }

    pub fn face(&self, seat: Seat) -> Face<'_> {
        let is_bot = self.followed().is_some_and(|followed| {
            followed.game.start.players[seat].bot && followed.seat != Some(seat)
        });
        Some(self.current.face(seat))
            .filter(|&face| face != Face::Person || !is_bot)
            .unwrap_or(Face::Bot)
    }

    /// Not in a trial, where the genes would give an opponent away.
    pub fn can_ask_why(&self) -> bool {
        self.current.is_casual()
            && self.current.game.players.iter().any(|player| player.agent().is_some())
    }

    /// Each seat's chance of winning, where that is to be shown. A roll counts once it can be read.
    pub fn chances(&self) -> Option<[f64; MOST_SEATS]> {
        let is_wanted = self.is_on(Screen::Replay)
            || self.is_on(Screen::Analysis)
            || (self.current.is_casual() && self.preferences.chance_bar);
        let is_readable = !matches!(self.mover.phase(), Some(Phase::AwaitingRoll | Phase::Rolling));
        self.appraiser.chances(self.current.rules(), is_readable).filter(|_| is_wanted)
    }

    /// Whether the champion is judging, for want of a solved table.
    pub fn is_estimate(&self) -> bool {
        self.solutions.of(self.current.rules()).is_none()
    }
}
