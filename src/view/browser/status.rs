//! Tells the page how the game stands, for its title, for screen readers and for a reload.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::page;
use crate::{
    app::{Phase, Screen},
    view::{
        TITLE,
        ui::{
            board::prompt,
            shown::{Pass, Shown},
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (announce, note_online).in_set(Pass::Overlays));
    // Some browsers put a question to the user, and so it waits until there is something to keep.
    app.add_systems(OnEnter(Phase::Over), page::ask_to_persist);
    app.add_systems(OnExit(Screen::Simulation), page::ask_to_persist);
}

/// Whose turn it is, and a sentence on what has happened. `None` while the dice or a piece are moving.
fn state_in_words(shown: &Shown) -> Option<(String, String)> {
    let last =
        prompt::recap(&shown.current).filter(|_| shown.screen.shows_a_game()).unwrap_or_default();
    let (state, roll) = match shown.mover.phase() {
        None => return Some((String::new(), last)),
        Some(Phase::Rolling | Phase::Moving) => return None,
        Some(Phase::Over) => (shown.current.game.result_in_words(), None),
        Some(_) if shown.is_paused() => ("Paused".into(), None),
        Some(_) => (prompt::whose_turn(shown), shown.mover.shown_roll(&shown.current)),
    };
    let words = match roll {
        Some(roll) => format!("{} rolled {roll}.", shown.current.title(shown.mover.turn.seat)),
        None => format!("{last} {state}."),
    };
    Some((state, words.trim().into()))
}

fn announce(shown: Shown, mut told: Local<(String, String)>) {
    let Some(now) = state_in_words(&shown).filter(|now| *now != *told) else { return };
    let last = prompt::recap(&shown.current).filter(|_| shown.is_on(Screen::Playing));
    let parts = [&now.0, last.as_deref().unwrap_or_default().trim_end_matches('.'), TITLE];
    let title: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    page::announce(&title.join(" · "), &now.1);
    *told = now;
}

fn note_online(shown: Shown, mut told: Local<(bool, bool)>) {
    let now = (shown.online.signed_in().is_some(), shown.online.followed().is_some());
    if std::mem::replace(&mut *told, now) != now {
        page::remember_online(now.0, now.1);
    }
}
