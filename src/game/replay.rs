//! Steps through a past game, to and fro.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    Busy, Intent, Screen, Step,
    clock::Clock,
    keeping::Archive,
    laying::NextTable,
    table::{Occasion, Table},
};
use crate::{
    archive::{Entry, Players, SavedGame},
    rules::ur::{Side, record::Fairness},
    store::label::Nickname,
};

const STEP_SECONDS: f32 = 1.1;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (open, steer.run_if(resource_exists::<Replay>)).chain().in_set(Step::Setup),
    );
    app.add_systems(OnExit(Screen::Replay), |mut commands: Commands| {
        commands.remove_resource::<Replay>()
    });
}

#[derive(Clone, Debug)]
pub enum Request {
    /// One of the past games.
    Open(PathBuf),
    /// Goes to after so many rolls.
    Seek(usize),
    Run(bool),
}

#[derive(Resource)]
pub struct Replay {
    pub entry: Entry,
    pub fairness: Result<Fairness, String>,
    /// The rolls that are behind the position shown.
    pub cursor: usize,
    /// While it runs by itself, how long the position has been showing.
    running: Option<f32>,
}

impl Replay {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn length(&self) -> usize {
        self.entry.record.plays().len()
    }

    fn table(&self) -> Table {
        let mut record = self.entry.record.clone();
        if self.cursor < self.length() {
            record.rewind(self.cursor);
        }
        let players = match &self.entry.saved {
            Some(saved) => saved.players.clone(),
            None => Players {
                names: Side::BOTH.map(|side| Nickname::trimmed(record.name(side))),
                ..default()
            },
        };
        Table::new(SavedGame::new(record, None, players), Occasion::Replay, None)
    }
}

fn open(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    archive: Res<Archive>,
    mut next: ResMut<NextTable>,
) {
    for intent in intents.read() {
        let Intent::Replay(Request::Open(path)) = intent else { continue };
        let Some(entry) = archive.shelf.games.iter().find(|entry| entry.path == *path) else {
            continue;
        };
        let (fairness, cursor) = (entry.record.check_dice(), entry.record.plays().len());
        info!(rules = %entry.record.rules(), rolls = cursor, "a replay has begun");
        let replay = Replay { entry: entry.clone(), fairness, cursor, running: None };
        next.another_game(replay.table());
        commands.insert_resource(replay);
    }
}

fn steer(
    mut intents: MessageReader<Intent>,
    mut replay: ResMut<Replay>,
    time: Res<Time>,
    clock: Res<Clock>,
    mut next: ResMut<NextTable>,
    mut busy: MessageWriter<Busy>,
) {
    let (before, end) = (replay.cursor, replay.length());
    for intent in intents.read() {
        match *intent {
            Intent::Replay(Request::Seek(rolls)) => {
                (replay.cursor, replay.running) = (rolls.min(end), None)
            }
            Intent::Replay(Request::Run(runs)) => {
                replay.running = runs.then_some(0.5 * STEP_SECONDS);
                replay.cursor %= if runs { end.max(1) } else { usize::MAX };
            }
            _ => {}
        }
    }
    // Even the instant pace leaves each move in sight.
    let step = clock.delta.min(4.0 * time.delta_secs());
    if let Some(shown_for) = replay.running.map(|shown_for| shown_for + step) {
        replay.cursor = end.min(replay.cursor + usize::from(shown_for >= STEP_SECONDS));
        replay.running = (replay.cursor < end).then_some(shown_for % STEP_SECONDS);
        busy.write(Busy);
    }
    if replay.cursor != before {
        next.same_game(replay.table());
    }
}
