//! The task that breeds a run. It goes from generation to generation without waiting for a frame.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Instant,
};

use crate::{
    ai::Genome,
    lab::{
        evolve::{AnyEvolution, Generation, State, StyleMap},
        runs::{End, RunConfig, RunError, RunFolder, RunRecord},
    },
    storage::{
        DataFolder,
        atomic::WriteError,
        names::{dated, portable_stem, variations},
    },
};

/// As many members as the screen has room for.
const MEMBERS_SHOWN: usize = 48;

/// The state that the Bevy systems and the run's task share.
#[derive(Default)]
pub struct SharedState {
    /// The task breeds up to this generation, then hands the run back.
    pub limit: AtomicU64,
    /// When this is false, the task saves the run before it hands it back.
    pub is_running: AtomicBool,
    updates: Mutex<Updates>,
}

#[derive(Default)]
pub struct Updates {
    /// The config of a run that has just been opened from its folder.
    pub config: Option<RunConfig>,
    /// The generations that the run already had when it was opened.
    pub earlier: Vec<Generation>,
    pub folder: Option<PathBuf>,
    pub bred: Vec<(Generation, Instant)>,
    /// The fraction of the current generation that is played, if it is a long one.
    pub progress: Option<f64>,
    pub problems: Vec<String>,
    /// An even sample of the latest generation, the fittest first, and the map as it stood then.
    pub population: Option<Vec<Genome>>,
    pub map: Option<StyleMap>,
}

impl Updates {
    fn show(&mut self, state: &State) {
        let ranked = state.ranked().unwrap_or_default();
        let shown = ranked.len().min(MEMBERS_SHOWN);
        self.population =
            Some((0..shown).map(|place| ranked[place * ranked.len() / shown].clone()).collect());
        self.map = state.style_map().cloned();
    }
}

impl SharedState {
    pub fn updates(&self) -> MutexGuard<'_, Updates> {
        self.updates.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Worker {
    pub evolution: AnyEvolution,
    /// `None` where the data folder cannot be written.
    run_folder: Option<RunFolder>,
    pub is_saved: bool,
}

impl Worker {
    pub fn begin(
        config: &RunConfig,
        data: &DataFolder,
        shared: &SharedState,
    ) -> Result<Self, RunError> {
        let mut config = config.clone();
        config.find_starts(data)?;
        let benchmark = config.find_benchmark(data)?;
        let evolution = config.start(&config.with_engines(&benchmark, data)?, State::default())?;
        let stem = dated(&portable_stem(&config.method.name));
        for path in variations(&stem).map(|name| data.runs().join(name)) {
            match RunFolder::reserve(&path, &config, &benchmark)
                .and_then(|()| Self::open(&path, None, data, shared))
            {
                Err(RunError::Taken(_)) => {}
                Err(error) => {
                    shared.updates().problems.push(format!("This run is not being kept: {error}"));
                    break;
                }
                worker => return worker,
            }
        }
        Ok(Self { evolution, run_folder: None, is_saved: true })
    }

    pub fn open(
        path: &Path,
        generations: Option<u64>,
        data: &DataFolder,
        shared: &SharedState,
    ) -> Result<Self, RunError> {
        let (run_folder, evolution) =
            RunFolder::open(path, End { generations, budget: None }, data)?;
        let mut earlier = RunRecord::read(path)?.history.all().to_vec();
        // The checkpoint has the latest generation in more detail than its row does.
        earlier.pop();
        earlier.extend(evolution.state().latest().cloned());
        let mut updates = shared.updates();
        updates.show(evolution.state());
        (updates.config, updates.earlier, updates.folder) =
            (Some(run_folder.config.clone()), earlier, Some(path.into()));
        Ok(Self { evolution, run_folder: Some(run_folder), is_saved: true })
    }

    pub async fn work(mut self, shared: Arc<SharedState>) -> Self {
        while self.evolution.ending().is_none()
            && self.evolution.generation() < shared.limit.load(Ordering::Relaxed)
        {
            let finished = self.evolution.advance().await;
            self.write(&shared, |run_folder, evolution| {
                run_folder.record(evolution, finished.as_ref())
            });
            self.is_saved = false;
            let mut updates = shared.updates();
            if finished.is_some() {
                updates.show(self.evolution.state());
            }
            updates.bred.extend(finished.map(|generation| (generation, Instant::now())));
            updates.progress = self.evolution.progress();
        }
        if !self.is_saved
            && (self.evolution.ending().is_some() || !shared.is_running.load(Ordering::Relaxed))
        {
            self.write(&shared, RunFolder::save);
            self.is_saved = true;
        }
        self
    }

    fn write(
        &mut self,
        shared: &SharedState,
        write: impl FnOnce(&mut RunFolder, &AnyEvolution) -> Result<(), WriteError>,
    ) {
        if let Some(Err(error)) =
            self.run_folder.as_mut().map(|run_folder| write(run_folder, &self.evolution))
        {
            shared.updates().problems.push(format!("This run is no longer being kept: {error}"));
            self.run_folder = None;
        }
    }
}
