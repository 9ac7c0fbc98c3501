//! The game in Bevy, without a renderer. The view shows what is here, and asks for changes by
//! sending an [`Intent`] or a [`ga::Control`].
//!
//! A turn of any game runs through `dice`, `picking` or `ai`, `movement`, `capture`, `rosette` and `turn`.
//! Each gives the session a command, or carries out its events on the entities.

mod accuracy;
mod ai;
mod analysis;
mod appraisal;
mod autosave;
mod board;
mod capture;
mod clock;
mod coach;
mod current;
mod dice;
mod engines;
mod exchange;
pub mod ga;
mod history;
mod intent;
mod launch;
mod lessons;
mod lineup;
mod movement;
mod navigation;
mod new_game;
pub mod online;
mod own_file;
mod picking;
mod preferences;
mod replay;
mod revision;
mod rosette;
mod roster;
mod save_queue;
mod setup;
mod signals;
mod solutions;
mod solving;
mod states;
mod strength;
#[cfg(test)]
mod tests;
mod trial;
mod turn;

use bevy::prelude::*;

pub use self::{
    accuracy::Accuracies,
    appraisal::Appraiser,
    board::{BoardPiece, Die},
    capture::Struck,
    clock::Clock,
    coach::Advice,
    current::{CurrentGame, Face, MASKS, Mode, SessionEvent},
    dice::TUMBLE_SECONDS,
    engines::EngineCheck,
    exchange::Import,
    history::Archive,
    intent::{Intent, Source},
    launch::Launch,
    lessons::LESSONS,
    lineup::Lineup,
    movement::{Landed, Walk},
    new_game::specimen,
    picking::{Picks, Refused},
    preferences::Preferences,
    replay::Replay,
    rosette::RosetteReached,
    roster::Roster,
    setup::BoardSetUp,
    signals::{Busy, Notice, take_finished},
    solutions::Solutions,
    states::{Pause, Phase, Screen, Step},
    strength::{Strengths, Unrated},
    turn::{Bonus, Mover, reaches_rosette},
};

/// Must come before Bevy's `AssetPlugin`, which takes no new sources afterwards.
pub fn prepare(app: &mut App, launch: Launch) {
    roster::register_source(app, &launch.folder);
    app.insert_resource(launch);
}

/// Needs [`prepare`] first, and then Bevy's time, state and asset plugins.
pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().add_sub_state::<Phase>().add_sub_state::<Pause>();
    app.add_message::<SessionEvent>()
        .add_message::<Intent>()
        .add_message::<Notice>()
        .add_message::<Busy>();
    app.configure_sets(
        Update,
        (
            Step::Intents,
            Step::Clock,
            Step::Dice,
            Step::Choice,
            Step::Movement,
            Step::Landing,
            Step::Turn,
            Step::Setup,
            Step::Board,
            Step::Saving,
            Step::Writing,
        )
            .chain(),
    );
    app.add_plugins((
        preferences::plugin,
        roster::plugin,
        engines::plugin,
        strength::plugin,
        lineup::plugin,
    ));
    app.add_plugins((navigation::plugin, setup::plugin, new_game::plugin, revision::plugin));
    app.add_plugins((clock::plugin, dice::plugin, movement::plugin, capture::plugin));
    app.add_plugins((rosette::plugin, turn::plugin, ai::plugin, ga::plugin));
    app.add_plugins((save_queue::plugin, history::plugin, autosave::plugin, exchange::plugin));
    app.add_plugins((replay::plugin, trial::plugin));
    app.add_plugins((solving::plugin, coach::plugin, accuracy::plugin, analysis::plugin));
    app.add_plugins((picking::plugin, appraisal::plugin, online::plugin));
}
