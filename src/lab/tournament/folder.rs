//! Keeps a tournament in a folder as it goes, so that it can resume however it was stopped.
//!
//! Games end in a fixed order, so the count of those in the checkpoint says where to go on. A later
//! game's record is written again.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{
    entrants::tell_apart,
    round_robin::{Record, Tournament},
};
use crate::{
    games::Rules,
    storage::{
        atomic::{self, WriteError},
        document::{Format, ReadError},
        lock::FileLock,
        names::portable_stem,
        snapshot,
    },
};

const CHECKPOINT: &str = "tournament.bin";
pub const GAMES: &str = "games";
pub const SHEET: &str = "cross-table.csv";
pub const PAGE: &str = "cross-table.html";
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(2);

/// All that must stay the same from a tournament's first game to its last.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub rules: Rules,
    pub seed: u64,
    pub games: u64,
    /// The flag that gives engines their time; empty if there are none.
    pub time: String,
    /// Each with its [fingerprint](super::entrants::fingerprint).
    pub entrants: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint<T> {
    format: Format<1>,
    terms: Terms,
    played: T,
}

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("another copy of ur is working on {0}")]
    Busy(PathBuf),
    #[error("{0} holds a tournament {1}; to start another, choose another folder")]
    OtherTerms(PathBuf, String),
    #[error(
        "{0} is already there, and is not part of a tournament that can resume; choose another folder"
    )]
    Taken(PathBuf),
    #[error(transparent)]
    Read(#[from] ReadError),
}

pub struct TournamentFolder {
    path: PathBuf,
    pub terms: Terms,
    /// What each entrant is called in the names of folders.
    stems: Vec<String>,
    saved_at: Instant,
    _lock: FileLock,
}

impl Terms {
    /// What these terms have that `asked` lacks. It goes on from "a tournament".
    fn difference(&self, asked: &Self) -> Option<String> {
        let has = |terms: &Self, name: &str| terms.entrants.iter().any(|(own, _)| own == name);
        let gone = self.entrants.iter().find(|(name, _)| !has(asked, name));
        let new = asked.entrants.iter().find(|entrant| !self.entrants.contains(entrant));
        Some(match (gone, new) {
            _ if self == asked => return None,
            _ if self.rules != asked.rules => format!("of {}", self.rules),
            (Some((name, _)), _) => format!("with `{name}`, which is not entered now"),
            (_, Some((name, _))) if has(self, name) => {
                format!("with `{name}` as it was before it changed")
            }
            (_, Some((name, _))) => format!("without `{name}`"),
            _ if self.seed != asked.seed => format!("with --seed {}", self.seed),
            _ if self.games != asked.games => format!("with --games {}", self.games),
            _ if self.time != asked.time => format!("with {}", self.time),
            _ => "with its entrants in another order".into(),
        })
    }
}

impl TournamentFolder {
    /// Locks the folder, and gives the results that it has. `terms` is shown those that it began with,
    /// to fill in what was not asked for.
    pub fn open(
        path: &Path,
        terms: impl FnOnce(Option<&Terms>) -> Terms,
    ) -> Result<(Self, Tournament), FolderError> {
        let file = path.join(CHECKPOINT);
        let lock = FileLock::take(&file).ok_or_else(|| FolderError::Busy(path.into()))?;
        let stored: Option<Checkpoint<Tournament>> = snapshot::read(&file)?;
        let terms = terms(stored.as_ref().map(|stored| &stored.terms));
        let played = match stored {
            Some(stored) if let Some(difference) = stored.terms.difference(&terms) => {
                return Err(FolderError::OtherTerms(path.into(), difference));
            }
            Some(stored) if stored.played.fits(terms.entrants.len()) => stored.played,
            Some(_) => return Err(snapshot::damaged_at(&file).into()),
            None => match [GAMES, SHEET, PAGE]
                .map(|name| path.join(name))
                .into_iter()
                .find(|file| file.exists())
            {
                Some(taken) => return Err(FolderError::Taken(taken)),
                None => Tournament::new(terms.entrants.len()),
            },
        };
        let mut stems: Vec<_> =
            terms.entrants.iter().map(|(name, _)| portable_stem(name)).collect();
        tell_apart(stems.iter_mut());
        Ok((
            Self { path: path.into(), terms, stems, saved_at: Instant::now(), _lock: lock },
            played,
        ))
    }

    /// Call after each game. Writes its record, and saves if that is due.
    pub fn keep(&mut self, played: &Tournament, record: Record) -> Result<(), WriteError> {
        let [first, second] = record.players.map(|player| &self.stems[player]);
        let folder = self.path.join(GAMES).join(format!("{first}_v_{second}"));
        atomic::replace(&folder.join(record.file_name), &record.text)?;
        if self.saved_at.elapsed() >= BETWEEN_CHECKPOINTS { self.save(played) } else { Ok(()) }
    }

    pub fn save(&mut self, played: &Tournament) -> Result<(), WriteError> {
        let checkpoint = Checkpoint { format: Format, terms: self.terms.clone(), played };
        snapshot::write(&self.path.join(CHECKPOINT), &checkpoint)?;
        self.saved_at = Instant::now();
        Ok(())
    }
}
