//! The loading page that covers the game until there is a board to show, and its Play button.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::page;
use crate::{
    app::{Archive, Busy, Intent, Preferences, Screen, Step},
    view::{layout::IsCovered, scene::art::Art, ui::shown::Pass},
};

/// A game that has not begun by then has been refused, and the title screen says why.
const FRAMES_TO_BEGIN: u8 = 3;

pub fn plugin(app: &mut App) {
    let is_covered = || resource_exists::<IsCovered>;
    app.insert_resource(IsCovered).init_resource::<FramesToWait>();
    app.add_systems(
        Update,
        play.before(Step::Intents).run_if(in_state(Screen::Menu)).run_if(is_covered()),
    );
    app.add_systems(EguiPrimaryContextPass, reveal.in_set(Pass::Overlays).run_if(is_covered()));
}

#[derive(Resource, Default)]
struct FramesToWait(u8);

/// Does what the title screen's first button would.
fn play(
    (archive, preferences): (Res<Archive>, Res<Preferences>),
    mut frames: ResMut<FramesToWait>,
    mut intents: MessageWriter<Intent>,
) {
    if page::take_play() {
        let saved = archive.to_continue(preferences.rules().game());
        intents.write(saved.map_or(Intent::NewGame, |(path, _)| Intent::Continue(path.into())));
        frames.0 = FRAMES_TO_BEGIN;
    }
}

fn reveal(
    mut commands: Commands,
    (screen, art): (Res<State<Screen>>, Res<Art>),
    mut frames: ResMut<FramesToWait>,
) {
    commands.write_message(Busy);
    match **screen {
        Screen::Loading => {}
        Screen::Menu if frames.0 > 0 => frames.0 -= 1,
        _ if art.is_drawn() => {
            commands.remove_resource::<IsCovered>();
            page::show_game();
        }
        _ => {}
    }
}
