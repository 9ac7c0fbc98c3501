//! The past games and trials, kept in step with the data folder, and the way back into one.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use super::{
    current::{CurrentGame, Mode},
    intent::Intent,
    launch::Launch,
    lineup::Lineup,
    own_file::OwnFile,
    save_queue::{SaveNotice, SaveQueue},
    setup::NextGame,
    signals::{Busy, Notice, take_finished},
    states::{Screen, Step},
};
use crate::{
    agents::ladder::Rating,
    archive::{
        history::History,
        rating,
        saved_game::SavedGame,
        standings::{Standing, standings},
        trial::Trial,
    },
    games::{GameName, Rules},
    rules::notation::AnyError,
    storage::document::Document,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Archive { is_due: true, ..default() });
    app.add_systems(OnExit(Screen::Loading), report_damage);
    app.add_systems(Update, (read_folder, reopen, delete).chain().in_set(Step::Setup));
}

#[derive(Resource, Default)]
pub struct Archive {
    pub history: History,
    standings: HashMap<GameName, Vec<Standing>>,
    /// By the name of the rule set.
    ratings: HashMap<&'static str, Vec<Rating>>,
    is_due: bool,
    task: Option<Task<History>>,
}

impl Archive {
    /// The game of this kind that was played last, if it or its match has more to come.
    pub fn to_continue(&self, game: GameName) -> Option<(&Path, &SavedGame)> {
        self.history.played(game).next().filter(|(_, game)| game.goes_on())
    }

    pub fn standings(&self, game: GameName) -> &[Standing] {
        self.standings.get(&game).map_or(&[], Vec::as_slice)
    }

    /// The player's rating after each game that counts, the earliest first.
    pub fn ratings(&self, rules: Rules) -> &[Rating] {
        self.ratings.get(rules.rule_set_name()).map_or(&[], Vec::as_slice)
    }

    pub fn is_reading(&self) -> bool {
        self.is_due || self.task.is_some()
    }

    /// A reading of the folder that is under way would miss the change, and is dropped.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut History)) {
        change(&mut self.history);
        self.task = None;
        self.standings = GameName::ALL
            .map(|game| (game, standings(self.history.played(game).map(|(_, game)| game))))
            .into();
        let rated = |rules: Rules| {
            let games: Vec<_> = self.history.played(rules.game()).map(|(_, game)| game).collect();
            (rules.rule_set_name(), rating::history(rules, games.into_iter().rev()))
        };
        self.ratings = GameName::ALL.into_iter().flat_map(GameName::rule_sets).map(rated).collect();
    }

    pub(super) fn remove(&mut self, file: OwnFile, notice: SaveNotice, saves: &mut SaveQueue) {
        self.change(|history| history.games.retain(|entry| entry.path != file.path));
        saves.order(file.path.clone(), notice, |_| file.write(None));
    }
}

fn read_folder(
    mut intents: MessageReader<Intent>,
    mut archive: ResMut<Archive>,
    saves: Res<SaveQueue>,
    launch: Res<Launch>,
    mut busy: MessageWriter<Busy>,
) {
    let is_asked =
        intents.read().filter(|intent| matches!(intent, Intent::LookInFolder)).count() > 0;
    // What could not be written lives only in memory, and a reading would drop it.
    archive.is_due = (archive.is_due || is_asked) && !saves.is_behind();
    if let Some(read) = take_finished(&mut archive.task) {
        archive.change(|history| *history = read);
    }
    if archive.is_due && archive.task.is_none() && saves.is_idle() {
        let (folder, known) = (launch.folder.clone(), archive.history.games.clone());
        archive.task = Some(IoTaskPool::get().spawn(async move { History::read(&folder, &known) }));
        archive.is_due = false;
    }
    if archive.is_reading() {
        busy.write(Busy);
    }
}

/// A damaged file that is older than the last game is mentioned only in the list of past games.
fn report_damage(archive: Res<Archive>, mut notices: MessageWriter<Notice>) {
    let last_played =
        archive.history.games.iter().find(|entry| !entry.is_imported()).map(|entry| entry.time);
    for (why, _) in
        archive.history.damaged.iter().filter(|(_, written)| Some(*written) > last_played)
    {
        notices.write(Notice::problem(format!(
            "A save cannot be opened, and is kept as it is: {why}"
        )));
    }
}

type Opening = Task<Result<CurrentGame, AnyError>>;

/// Waits for the saves, whose last write may still hold the file.
fn reopen(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    (mut wanted, mut task): (Local<Option<PathBuf>>, Local<Option<Opening>>),
    (archive, saves, current, launch): (
        Res<Archive>,
        Res<SaveQueue>,
        Res<CurrentGame>,
        Res<Launch>,
    ),
    (mut lineup, mut next): (ResMut<Lineup>, ResMut<NextGame>),
) {
    for intent in intents.read() {
        if let Intent::Continue(path) = intent {
            *wanted = Some(path.clone());
        }
    }
    if let Some(path) = wanted.take_if(|_| saves.is_idle() && task.is_none()) {
        let trial = archive
            .history
            .trials
            .iter()
            .find(|(known, _)| *known == path)
            .map(|(_, trial)| trial.clone());
        let game = archive
            .history
            .games
            .iter()
            .find(|entry| entry.path == path)
            .map(|entry| SavedGame::clone(&entry.game));
        // Another copy may have played on, so the disk is believed unless our last save failed to reach it.
        let is_unwritten = saves.is_behind_on(&path);
        let file = current
            .file
            .clone()
            .filter(|file| file.path == path)
            .unwrap_or_else(|| OwnFile::new(&launch.folder, path));
        *task = Some(IoTaskPool::get().spawn(async move {
            let (storage, own) = (file.claim()?, Some(file.clone()));
            Ok(match (trial, game) {
                (Some(trial), _) if is_unwritten => CurrentGame::of_trial(trial, own),
                (Some(_), _) => CurrentGame::of_trial(Trial::load(storage, &file.path)?, own),
                (None, Some(game)) if is_unwritten => CurrentGame::new(game, Mode::Casual, own),
                (None, _) => {
                    CurrentGame::new(SavedGame::load(storage, &file.path)?, Mode::Casual, own)
                }
            })
        }));
    }
    match take_finished(&mut task) {
        Some(Ok(opened)) => {
            info!(position = %opened.session().write_position(), roll = opened.session().roll(), "a game goes on");
            if opened.is_casual() {
                lineup.take_over(&opened.game);
            }
            next.another_game(opened);
        }
        Some(Err(error)) => _ = commands.write_message(Notice::problem(error.to_string())),
        None if task.is_none() && wanted.is_none() => return,
        None => {}
    }
    commands.write_message(Busy);
}

/// A game that another window has open stays, and is listed again when the folder is next read.
fn delete(
    mut intents: MessageReader<Intent>,
    mut archive: ResMut<Archive>,
    mut saves: ResMut<SaveQueue>,
    launch: Res<Launch>,
) {
    for intent in intents.read() {
        let Intent::Delete(path) = intent else { continue };
        archive.remove(
            OwnFile::new(&launch.folder, path.clone()),
            SaveNotice::Asked("The game is deleted.".into()),
            &mut saves,
        );
        archive.is_due = true;
    }
}
