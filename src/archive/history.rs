//! The games and the trials in the data folder.

use std::{
    cmp::Reverse,
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::{
    collection::Collection,
    form::{Form, SAVED_GAME},
    reading::Reading,
    saved_game::SavedGame,
    trial::Trial,
};
use crate::{
    entropy::fresh_seed,
    games::GameName,
    storage::{DataFolder, StoredFile, document::Document, names::dated},
};

const TRIAL: &str = ".trial.ron";
const IMPORTED: &str = "imported-";
const ONLINE: &str = "online-";

/// A past game: one that was played here, or one that was imported.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub time: Timestamp,
    pub game: Arc<SavedGame>,
    /// The file as it was read, so that it need not be read again while it stays so.
    read_from: Option<StoredFile>,
}

impl Entry {
    pub fn new(path: &Path, game: SavedGame) -> Self {
        let time = if game.is_dated() { game.details.last_played } else { Timestamp::now() };
        Self { path: path.into(), time, game: Arc::new(game), read_from: None }
    }

    /// Whether it was refereed elsewhere, and so is no part of the records here.
    pub fn is_imported(&self) -> bool {
        self.is_named(IMPORTED) || self.is_online() || Form::of(&self.path) != Some(Form::Saved)
    }

    /// Whether it was played from here through a server.
    pub fn is_online(&self) -> bool {
        self.is_named(ONLINE)
    }

    fn is_named(&self, prefix: &str) -> bool {
        self.path.file_name().unwrap_or_default().to_string_lossy().starts_with(prefix)
    }
}

#[derive(Default)]
pub struct History {
    /// Games of every kind, the latest first.
    pub games: Vec<Entry>,
    /// The earliest first.
    pub trials: Vec<(PathBuf, Trial)>,
    /// What is wrong with each file that was skipped, and when it was written. It is left as it is.
    pub damaged: Vec<(String, Timestamp)>,
}

impl History {
    /// Takes the games whose files have not changed from those that are `known`.
    pub fn read(folder: &DataFolder, known: &[Entry]) -> Self {
        let known: HashMap<_, _> = known.iter().map(|entry| (&entry.path, entry)).collect();
        let (storage, mut history) = (folder.storage(), Self::default());
        let places = GameName::ALL
            .into_iter()
            .map(|game| games_folder(folder, game))
            .chain([folder.trials()]);
        for file in places.flat_map(|place| storage.list(&place)) {
            let (path, name) = (&file.path, file.path.to_string_lossy().to_lowercase());
            let is_game = name.ends_with(SAVED_GAME)
                || matches!(Form::of(path), Some(Form::Rgn | Form::Json));
            if let Some(&entry) =
                known.get(path).filter(|entry| entry.read_from.as_ref() == Some(&file))
            {
                history.games.push(entry.clone());
            } else if name.ends_with(TRIAL) {
                match Trial::load(storage, path) {
                    Ok(trial) => history.trials.push((path.clone(), trial)),
                    Err(error) => history.damaged.push((error.to_string(), file.modified)),
                }
            } else if is_game {
                match Collection::read(storage, path, None).and_then(|games| games.game(0)) {
                    Ok(Reading { game, .. }) => {
                        let mut entry =
                            Entry { read_from: Some(file.clone()), ..Entry::new(path, game) };
                        if entry.is_imported() || !entry.game.is_dated() {
                            entry.time = file.modified;
                        }
                        history.games.push(entry);
                    }
                    Err(error) => history
                        .damaged
                        .push((format!("{}: {error}", path.display()), file.modified)),
                }
            }
        }
        history.games.sort_by_key(|entry| Reverse(entry.time));
        history
    }

    /// Puts a game first, in place of any with its path.
    pub fn put_game(&mut self, entry: Entry) {
        self.games.retain(|known| known.path != entry.path);
        self.games.insert(0, entry);
    }

    pub fn put_trial(&mut self, path: &Path, trial: Trial) {
        self.trials.retain(|(known, _)| known != path);
        self.trials.push((path.into(), trial));
    }

    /// The past games of one kind, the latest first.
    pub fn of_game(&self, game: GameName) -> impl Iterator<Item = &Entry> {
        self.games.iter().filter(move |entry| entry.game.rules().game() == game)
    }

    /// The games of one kind that were played here, the latest first.
    pub fn played(&self, game: GameName) -> impl Iterator<Item = (&Path, &SavedGame)> {
        self.of_game(game)
            .filter(|entry| !entry.is_imported())
            .map(|entry| (&*entry.path, &*entry.game))
    }
}

/// Ur's games lie in `games` itself, and each other game has a folder in there.
fn games_folder(folder: &DataFolder, game: GameName) -> PathBuf {
    if game == GameName::Ur { folder.games() } else { folder.games().join(game.name()) }
}

pub fn new_game_path(folder: &DataFolder, game: GameName) -> PathBuf {
    games_folder(folder, game).join(new_name() + SAVED_GAME)
}

/// Where a game that was played through a server is kept. The hash keeps one server's ids from another's.
pub fn online_game_path(folder: &DataFolder, game: &SavedGame) -> PathBuf {
    let hash = hex::encode(&Sha256::digest(game.to_text())[..8]);
    games_folder(folder, game.rules().game()).join(format!("{ONLINE}{hash}{SAVED_GAME}"))
}

pub fn new_trial_path(folder: &DataFolder) -> PathBuf {
    folder.trials().join(new_name() + TRIAL)
}

/// Where an imported game is kept, and its text. It is named by that, so that a game imported twice is kept once.
pub fn import_file(folder: &DataFolder, game: &SavedGame) -> (PathBuf, String) {
    let form = Form::all_for(game.rules())[0];
    let text = form.write(game);
    let name =
        format!("{IMPORTED}{}{}", hex::encode(&Sha256::digest(&text)[..8]), form.extension());
    (games_folder(folder, game.rules().game()).join(name), text)
}

fn new_name() -> String {
    dated(&format!("{:08x}", fresh_seed()))
}
