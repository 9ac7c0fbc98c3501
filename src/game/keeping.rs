//! The past games and trials, kept in step with the data folder, and the way back into one.

use std::path::{Path, PathBuf};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use super::{
    Busy, Intent, Launch, Notice, Screen, Step,
    laying::NextTable,
    lineup::Lineup,
    scribe::{Scribe, Telling},
    table::{Occasion, OwnFile, Table},
    take_finished, trial,
};
use crate::{
    archive::{
        SavedGame, Shelf,
        standings::{Standing, standings},
        trial::Trial,
    },
    store::document::{Document, ReadError},
};

pub const IN_USE: &str = "That is open in another window of the game. Close it there first.";

pub fn plugin(app: &mut App) {
    app.insert_resource(Archive { is_due: true, ..default() });
    app.add_systems(OnExit(Screen::Loading), report_damage);
    app.add_systems(Update, (read_folder, reopen, delete).chain().in_set(Step::Setup));
}

#[derive(Resource, Default)]
pub struct Archive {
    pub shelf: Shelf,
    pub standings: Vec<Standing>,
    is_due: bool,
    task: Option<Task<Shelf>>,
}

impl Archive {
    /// The game that was played last, if it or its match has more to come.
    pub fn to_continue(&self) -> Option<(&Path, &SavedGame)> {
        self.shelf.played().next().filter(|(_, game)| game.goes_on())
    }

    pub fn is_reading(&self) -> bool {
        self.is_due || self.task.is_some()
    }

    /// A reading of the folder that is under way would miss the change, and is dropped.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Shelf)) {
        change(&mut self.shelf);
        self.task = None;
        self.standings = standings(self.shelf.played().map(|(_, game)| game));
    }

    pub(super) fn remove(&mut self, file: OwnFile, telling: Telling, scribe: &mut Scribe) {
        self.change(|shelf| shelf.games.retain(|entry| entry.path != file.path));
        scribe.order(file.path.clone(), telling, |_| file.remove());
    }
}

fn read_folder(
    mut intents: MessageReader<Intent>,
    mut archive: ResMut<Archive>,
    scribe: Res<Scribe>,
    launch: Res<Launch>,
    mut busy: MessageWriter<Busy>,
) {
    let is_asked =
        intents.read().filter(|intent| matches!(intent, Intent::LookInFolder)).count() > 0;
    // What could not be written lives only in memory, and a reading would drop it.
    archive.is_due = (archive.is_due || is_asked) && !scribe.is_behind();
    if let Some(read) = take_finished(&mut archive.task) {
        archive.change(|shelf| *shelf = read);
    }
    if archive.is_due && archive.task.is_none() && scribe.is_idle() {
        let folder = launch.folder.clone();
        archive.task = Some(IoTaskPool::get().spawn(async move { Shelf::read(&folder) }));
        archive.is_due = false;
    }
    if archive.is_reading() {
        busy.write(Busy);
    }
}

/// Of files older than the last game, only the list of past games speaks.
fn report_damage(archive: Res<Archive>, mut notices: MessageWriter<Notice>) {
    let last_played = archive.shelf.played().next().map(|(_, game)| game.last_played);
    for (why, _) in archive.shelf.damaged.iter().filter(|(_, written)| Some(*written) > last_played)
    {
        notices.write(Notice::problem(format!(
            "A save cannot be opened, and is kept as it is: {why}"
        )));
    }
}

/// Waits for the scribe, whose last write may still hold the file.
fn reopen(
    mut intents: MessageReader<Intent>,
    mut wanted: Local<Option<PathBuf>>,
    (archive, scribe, table): (Res<Archive>, Res<Scribe>, Res<Table>),
    mut lineup: ResMut<Lineup>,
    mut next: ResMut<NextTable>,
    mut notices: MessageWriter<Notice>,
) {
    for intent in intents.read() {
        if let Intent::Continue(path) = intent {
            *wanted = Some(path.clone());
        }
    }
    let Some(path) = wanted.take_if(|_| scribe.is_idle()) else { return };
    let Some(file) =
        table.file.clone().filter(|file| file.path == path).or_else(|| OwnFile::claim(path))
    else {
        notices.write(Notice::problem(IN_USE.into()));
        return;
    };
    match table_of(file, &archive.shelf, &scribe) {
        Ok(table) => {
            info!(position = %table.position(), roll = table.game.roll(), "a game goes on");
            if table.is_casual() {
                lineup.0 = table.players().controllers.clone();
            }
            next.another_game(table);
        }
        Err(error) => _ = notices.write(Notice::problem(error.to_string())),
    }
}

/// From the disk, where another copy may have played on, unless ours could not be written there.
fn table_of(file: OwnFile, shelf: &Shelf, scribe: &Scribe) -> Result<Table, ReadError> {
    let (path, is_unwritten) = (&file.path, scribe.is_behind_on(&file.path));
    if let Some((_, trial)) = shelf.trials.iter().find(|(known, _)| known == path) {
        let trial = if is_unwritten { trial.clone() } else { Trial::read(path)? };
        return Ok(trial::table_of(trial, Some(file)));
    }
    let game = match shelf.played().find(|(known, _)| is_unwritten && known == path) {
        Some((_, game)) => game.clone(),
        None => SavedGame::read(path)?,
    };
    Ok(Table::new(game, Occasion::Casual, Some(file)))
}

fn delete(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    mut archive: ResMut<Archive>,
    mut scribe: ResMut<Scribe>,
) {
    for intent in intents.read() {
        let Intent::Delete(path) = intent else { continue };
        match OwnFile::claim(path.clone()) {
            Some(file) => {
                archive.remove(file, Telling::Asked("The game is deleted.".into()), &mut scribe)
            }
            None => _ = commands.write_message(Notice::problem(IN_USE.into())),
        }
    }
}
