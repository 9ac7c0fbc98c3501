//! Saves a run to its folder as it goes, so that it can resume however it was stopped.
//!
//! Rows are only ever added. The checkpoint has the length and the checksum of those that it has
//! seen, and a resumed run cuts off the rest and breeds them again.

use std::{
    borrow::Cow,
    io::{BufWriter, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{
    config::RunConfig,
    error::RunError,
    files::{BENCHMARK, BEST, CHAMPION, CHECKPOINT, CONFIG, MEAN, POPULATION, ROWS, STYLES},
    population, rows,
};
use crate::{
    agents::Mind,
    lab::evolve::{AnyEvolution, Generation, State},
    storage::{
        DataFolder,
        atomic::{self, WriteError},
        document::Document,
        fs::{self, Appender},
        lock::FileLock,
        snapshot, sorted_files,
    },
};

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint<'a> {
    #[serde(rename = "recipe")]
    pub config: RunConfig,
    row_bytes: u64,
    /// The earliest checkpoints lack it.
    #[serde(default)]
    row_checksum: Option<u32>,
    pub state: Cow<'a, State>,
}

/// A new end for a run: whichever of the two comes first. With neither, it keeps the one that it has.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct End {
    pub generations: Option<u64>,
    pub budget: Option<u64>,
}

pub struct RunFolder {
    pub path: PathBuf,
    pub config: RunConfig,
    rows: BufWriter<Appender>,
    row_checksum: Hasher,
    saved_at: Instant,
    _lock: FileLock,
}

impl RunFolder {
    pub fn is_a_run(path: &Path) -> bool {
        fs::is_file(&path.join(CONFIG))
    }

    /// Whether the folder holds any of a run's files.
    pub fn holds_a_run(path: &Path) -> bool {
        [CONFIG, ROWS, CHECKPOINT, BENCHMARK, CHAMPION, MEAN]
            .iter()
            .any(|file| fs::exists(&path.join(file)))
    }

    /// Makes the folder of a run that has yet to begin.
    pub fn reserve(path: &Path, config: &RunConfig, benchmark: &[Mind]) -> Result<(), RunError> {
        if Self::holds_a_run(path) {
            return Err(RunError::Taken(path.into()));
        }
        // Only one of several runs started at once can create this.
        match atomic::create(&path.join(CONFIG), &config.to_text()) {
            // The winner may also have cleared our draft away, which gives another error.
            Err(_) if Self::is_a_run(path) => {
                return Err(RunError::Taken(path.into()));
            }
            result => result?,
        }
        if config.has_benchmark() {
            snapshot::write(&path.join(BENCHMARK), &benchmark)?;
        }
        Ok(())
    }

    /// Deletes the run's files, and then the folder if nothing else is in it.
    pub fn delete(path: &Path) -> Result<(), RunError> {
        let lock = FileLock::take(&path.join(CONFIG)).ok_or_else(|| RunError::Busy(path.into()))?;
        let styles =
            RunConfig::in_folder(path).map_or(Vec::new(), |config| config.style_files(path));
        let files = [ROWS, POPULATION, CHECKPOINT, BENCHMARK, BEST, CHAMPION, MEAN, CONFIG]
            .map(|file| path.join(file));
        for file in styles.iter().chain(&files).filter(|file| fs::exists(file)) {
            fs::remove_file(file).map_err(WriteError::at(file))?;
        }
        drop(lock);
        let _ = fs::remove_dir(path.join(STYLES));
        let _ = fs::remove_dir(path);
        Ok(())
    }

    /// Locks the folder and loads the run from its checkpoint.
    pub fn open(
        path: &Path,
        end: End,
        data: &DataFolder,
    ) -> Result<(Self, AnyEvolution), RunError> {
        let mut config = RunConfig::in_folder(path)?;
        let lock = FileLock::take(&path.join(CONFIG)).ok_or_else(|| RunError::Busy(path.into()))?;
        let (row_bytes, row_checksum, state) = last_state(path, &config)?;
        let bred = state.latest().map_or(0, |latest| latest.number);
        if let Some(last) = end.generations.filter(|last| (1..bred).contains(last)) {
            return Err(RunError::PastEnd { path: path.into(), bred, last });
        }
        let spent = state.latest().map_or(0, |latest| latest.games);
        // A raised budget that the last generation has also spent would have ended the run there too.
        if end
            .budget
            .is_some_and(|budget| budget < spent.min(config.method.budget.unwrap_or(spent)))
        {
            return Err(RunError::PastBudget { path: path.into(), spent });
        }
        let is_moved = end != End::default();
        if is_moved {
            let method = &mut config.method;
            (method.generations, method.budget, method.plateau) =
                (end.generations, end.budget, None);
        }
        let benchmark = config.saved_benchmark(path, data)?;
        let evolution = config.start(&config.with_engines(&benchmark, data)?, state)?;

        if config.has_benchmark() && !fs::exists(&path.join(BENCHMARK)) {
            tracing::warn!(
                "{} has no {BENCHMARK}, and has yet to play; it gets its opponents as they are now",
                path.display()
            );
            snapshot::write(&path.join(BENCHMARK), &benchmark)?;
        }
        if is_moved {
            atomic::replace(&path.join(CONFIG), &config.to_text())?;
        }
        // We hold the lock, so any temporary files were left by a process that has ended.
        for draft in sorted_files(path).iter().filter(|file| atomic::is_draft(file)) {
            let _ = fs::remove_file(draft);
        }
        let rows = fs::append_after(&path.join(ROWS), row_bytes);
        let rows = BufWriter::new(rows.map_err(WriteError::at(&path.join(ROWS)))?);
        let mut run_folder = Self {
            path: path.into(),
            config,
            rows,
            row_checksum,
            saved_at: Instant::now(),
            _lock: lock,
        };
        if row_bytes == 0 {
            run_folder.write_row(rows::header(&run_folder.config))?;
            run_folder.save(&evolution)?;
        }
        Ok((run_folder, evolution))
    }

    /// Call after each advance. Appends the finished generation's row, and saves if that is due.
    pub fn record(
        &mut self,
        evolution: &AnyEvolution,
        finished: Option<&Generation>,
    ) -> Result<(), WriteError> {
        if let Some(generation) = finished {
            self.write_row(rows::row(generation))?;
        }
        if self.saved_at.elapsed() >= BETWEEN_CHECKPOINTS {
            self.save_checkpoint(evolution)
        } else {
            Ok(())
        }
    }

    /// Call when the run stops or pauses. The members and a map's agents are too many to write at every checkpoint.
    pub fn save(&mut self, evolution: &AnyEvolution) -> Result<(), WriteError> {
        self.save_checkpoint(evolution)?;
        if evolution.generation() > 0 {
            population::write(&self.path.join(POPULATION), &self.config, evolution.state())?;
        }
        let Some(map) = evolution.state().style_map() else { return Ok(()) };
        self.config.write_styles(&self.path, map, evolution.generation())
    }

    /// Writes the rows, the checkpoint, the champion and the mean to the disk.
    fn save_checkpoint(&mut self, evolution: &AnyEvolution) -> Result<(), WriteError> {
        let rows = &mut self.rows;
        let synced =
            rows.stream_position().and_then(|end| rows.get_ref().sync_data().map(|()| end));
        let row_bytes = synced.map_err(WriteError::at(&self.path.join(ROWS)))?;
        let state = Cow::Borrowed(evolution.state());
        let row_checksum = Some(self.row_checksum.clone().finalize());
        let checkpoint = Checkpoint { config: self.config.clone(), row_bytes, row_checksum, state };
        snapshot::write(&self.path.join(CHECKPOINT), &checkpoint)?;
        if let Some(latest) = evolution.state().latest() {
            atomic::replace(&self.path.join(CHAMPION), &self.config.champion(latest).to_text())?;
            atomic::replace(&self.path.join(MEAN), &self.config.mean(latest).to_text())?;
        }
        self.saved_at = Instant::now();
        Ok(())
    }

    fn write_row(&mut self, row: String) -> Result<(), WriteError> {
        let line = row + "\n";
        self.row_checksum.update(line.as_bytes());
        self.rows.write_all(line.as_bytes()).map_err(WriteError::at(&self.path.join(ROWS)))
    }
}

/// The last checkpoint's state, and the length and checksum that `generations.csv` had then.
fn last_state(path: &Path, config: &RunConfig) -> Result<(u64, Hasher, State), RunError> {
    let rows = path.join(ROWS);
    let Some(checkpoint) = snapshot::read::<Checkpoint>(&path.join(CHECKPOINT))? else {
        let header_bytes = rows::header(config).len() as u64 + 1;
        let has_rows = fs::describe(&rows).is_some_and(|file| file.bytes > header_bytes);
        return if has_rows {
            Err(RunError::NoCheckpoint(path.into()))
        } else {
            Ok(Default::default())
        };
    };
    if !checkpoint.config.breeds_like(config) {
        return Err(RunError::ConfigEdited(path.into()));
    }
    let Checkpoint { row_bytes, row_checksum, state, .. } = checkpoint;
    let found = rows::checksum_up_to(&rows, row_bytes, config, state.latest())
        .filter(|found| row_checksum.is_none_or(|stored| stored == found.clone().finalize()))
        .ok_or_else(|| RunError::RowsEdited(path.into()))?;
    Ok((row_bytes, found, state.into_owned()))
}
