//! The game on a bare `App`, with time advanced by hand.

mod agents;
mod choices;
mod coaching;
#[cfg(unix)]
mod engines;
mod games;
mod importing;
mod modes;
mod online;
mod playing;
mod rating;
mod revising;
mod saving;
mod simulation;
mod trainings;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{asset::AssetMetaCheck, prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};
use tempfile::TempDir;

use super::{
    current::CurrentGame,
    intent::Intent,
    launch::Launch,
    picking::Refused,
    preferences::Preferences,
    roster::Roster,
    signals::{Busy, Notice},
    states::{Phase, Screen},
};
use crate::{
    agents::{library::HUMAN, player::Player},
    ai::pool,
    archive::settings::Settings,
    games::{Rules, erased::AnySession},
    rules::{Game, Seat},
    storage::DataFolder,
};

const SEED: u64 = 11;
const FRAME: Duration = Duration::from_millis(100);

#[derive(Resource, Default)]
struct Heard {
    notices: Vec<Notice>,
    refusals: Vec<String>,
    is_busy: bool,
}

fn listen(
    mut heard: ResMut<Heard>,
    mut notices: MessageReader<Notice>,
    mut refusals: MessageReader<Refused>,
    mut busy: MessageReader<Busy>,
) {
    heard.notices.extend(notices.read().cloned());
    heard.refusals.extend(refusals.read().map(|refused| refused.1.clone()));
    heard.is_busy = busy.read().count() > 0;
}

struct Bare {
    app: App,
    /// Kept from being removed, where it is this process's own.
    home: Option<Arc<TempDir>>,
}

impl Bare {
    fn new() -> Self {
        Self::in_folder(tempfile::tempdir().unwrap())
    }

    fn in_folder(home: TempDir) -> Self {
        Self::launch(&home.path().join("data"), Some(Arc::new(home)))
    }

    /// At the menu.
    fn launch(data: &Path, home: Option<Arc<TempDir>>) -> Self {
        pool::start(None);
        let mut app = App::new();
        let folder = DataFolder::at(data);
        super::prepare(
            &mut app,
            Launch {
                folder,
                game: None,
                rules: None,
                seed: SEED,
                is_seed_chosen: true,
                listen: ([127, 0, 0, 1], 0).into(),
            },
        );
        let assets = AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() };
        app.add_plugins((MinimalPlugins, StatesPlugin, assets, super::plugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        app.init_resource::<Heard>().add_systems(Last, listen);
        let mut game = Self { app, home };
        game.until(|game| game.screen() == Screen::Menu);
        game
    }

    /// The next launch, with the same data folder.
    fn relaunch(mut self) -> Self {
        self.rest();
        let (folder, home) = (self.folder(), self.home.clone());
        drop(self);
        Self::launch(folder.root(), home)
    }

    fn second_copy(&self) -> Self {
        Self::launch(self.folder().root(), self.home.clone())
    }

    fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Settings::clone(self.get::<Preferences>());
        change(&mut settings);
        self.send(Intent::Configure(Box::new(settings)));
    }

    fn folder(&self) -> DataFolder {
        self.get::<Launch>().folder.clone()
    }

    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn current(&self) -> &CurrentGame {
        self.get()
    }

    fn screen(&self) -> Screen {
        *self.get::<State<Screen>>().get()
    }

    fn session(&self) -> &AnySession {
        self.current().session()
    }

    fn path(&self) -> PathBuf {
        self.current().file.clone().unwrap().path
    }

    /// The phase in which the next frame runs.
    fn phase(&self) -> Option<Phase> {
        match *self.get::<NextState<Phase>>() {
            NextState::Pending(next) | NextState::PendingIfNeq(next) => Some(next),
            NextState::Unchanged => {
                self.app.world().get_resource::<State<Phase>>().map(|phase| **phase)
            }
        }
    }

    fn problems(&self) -> Vec<&str> {
        let notices = self.get::<Heard>().notices.iter();
        notices
            .filter_map(|notice| match notice {
                Notice::Problem(text) => Some(text.as_str()),
                Notice::Done(_) => None,
            })
            .collect()
    }

    /// Sends a message, and runs the frame that reads it.
    fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.app.update();
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    #[track_caller]
    fn until(&mut self, is_reached: impl Fn(&Self) -> bool) {
        // Only so that a test which would hang fails instead.
        let deadline = Instant::now() + Duration::from_secs(120);
        while !is_reached(self) {
            assert!(Instant::now() < deadline, "stuck in {:?}, {:?}", self.screen(), self.phase());
            self.app.update();
            std::thread::yield_now();
        }
    }

    /// Runs frames for as long as the window would draw them.
    fn rest(&mut self) {
        self.frames(3);
        self.until(|game| !game.get::<Heard>().is_busy);
    }

    /// Sends an intent, and runs frames until all that it began is done.
    fn ask(&mut self, intent: Intent) {
        self.send(intent);
        self.rest();
    }

    fn player(&self, name: &str) -> Player {
        let game = self.get::<Preferences>().game;
        if name == HUMAN {
            Player::person()
        } else {
            Player::Agent(self.get::<Roster>().get(game, name).unwrap())
        }
    }

    fn seat(&mut self, seat: Seat, name: &str) {
        self.send(Intent::Seat(seat, self.player(name)));
    }

    /// The second player has every seat but the first.
    fn start(&mut self, rules: impl Into<Rules>, players: [&str; 2]) {
        let rules = rules.into();
        self.send(Intent::ChooseRules(rules));
        (0..rules.seats()).for_each(|seat| self.seat(seat, players[seat.min(1)]));
        self.send(Intent::NewGame);
        self.frames(1);
    }
}
