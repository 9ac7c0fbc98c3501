//! Makes the folders of new runs. The list of them is stored first and removed last, so that a
//! sweep that is killed in between still has all its runs when it is resumed.

use std::{
    collections::HashMap,
    fs,
    path::{Component, Path, PathBuf},
    thread::sleep,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{
    config::RunConfig,
    error::RunError,
    files::PLAN,
    folder::RunFolder,
    record::{find_runs, folders_with},
};
use crate::{
    agents::Mind,
    lab::evolve::State,
    storage::{DataFolder, atomic::WriteError, lock::FileLock, snapshot},
};

#[derive(Default, Serialize, Deserialize)]
pub struct Plan {
    runs: Vec<PlannedRun>,
    /// Each is stored once, however many runs share it.
    benchmarks: Vec<Vec<Mind>>,
}

#[derive(Serialize, Deserialize)]
struct PlannedRun {
    /// Its path under the plan's folder, which is empty for a lone run.
    path: PathBuf,
    config: RunConfig,
    benchmark: usize,
}

impl Plan {
    /// Checks that every run can begin.
    pub fn new(runs: Vec<(PathBuf, RunConfig)>, data: &DataFolder) -> Result<Self, RunError> {
        let (mut plan, mut known) = (Self::default(), HashMap::new());
        let mut with_engines = Vec::new();
        for (path, mut config) in runs {
            config.find_starts(data)?;
            let names = config.has_benchmark().then(|| config.method.benchmark.clone());
            let next = plan.benchmarks.len();
            let benchmark = *known.entry((config.rules.to_string(), names)).or_insert(next);
            if benchmark == next {
                plan.benchmarks.push(config.find_benchmark(data)?);
                with_engines.push(config.with_engines(&plan.benchmarks[next], data)?);
            }
            config.start(&with_engines[benchmark], State::default())?;
            plan.runs.push(PlannedRun { path, config, benchmark });
        }
        Ok(plan)
    }

    /// Makes a folder for every run, or for none if any would replace or hide another.
    pub fn reserve(&self, folder: &Path) -> Result<Vec<PathBuf>, RunError> {
        if let Some(outer) = folder.ancestors().skip(1).find(|outer| RunFolder::is_a_run(outer)) {
            return Err(RunError::Inside { inner: folder.into(), outer: outer.into() });
        }
        let _lock = lock(folder);
        finish_stored(folder)?;
        let places: Vec<_> = self.runs.iter().map(|run| run.place_in(folder)).collect();
        let is_lone = self.runs.iter().any(|run| run.path.as_os_str().is_empty());
        // A run in the folder itself would hide those under it, and the other way about.
        let hides = is_lone && folder.is_dir() && !find_runs(folder).is_empty();
        let mut wanted = std::iter::once(folder).chain(places.iter().map(PathBuf::as_path));
        if let Some(taken) = wanted.find(|place| hides || RunFolder::holds_a_run(place)) {
            return Err(RunError::Taken(taken.into()));
        }
        snapshot::write(&folder.join(PLAN), self)?;
        self.make_folders(folder).map(|()| places)
    }

    /// Makes the folders that are still missing from any plan in or under this folder.
    pub fn finish_under(folder: &Path) -> Result<(), RunError> {
        folders_with(PLAN, folder).iter().try_for_each(|folder| {
            let _lock = lock(folder);
            finish_stored(folder)
        })
    }

    fn make_folders(&self, folder: &Path) -> Result<(), RunError> {
        let stored = folder.join(PLAN);
        for run in &self.runs {
            let is_inside = run.path.components().all(|part| matches!(part, Component::Normal(_)));
            let benchmark = self.benchmarks.get(run.benchmark).filter(|_| is_inside);
            let benchmark = benchmark.ok_or_else(|| snapshot::damaged_at(&stored))?;
            let place = run.place_in(folder);
            if !RunFolder::is_a_run(&place) {
                RunFolder::reserve(&place, &run.config, benchmark)?;
            }
        }
        Ok(fs::remove_file(&stored).map_err(WriteError::at(&stored))?)
    }
}

impl PlannedRun {
    fn place_in(&self, folder: &Path) -> PathBuf {
        folder.iter().chain(&self.path).collect()
    }
}

fn finish_stored(folder: &Path) -> Result<(), RunError> {
    let stored = folder.join(PLAN);
    let plan = if stored.exists() { snapshot::read::<Plan>(&stored)? } else { None };
    plan.map_or(Ok(()), |plan| plan.make_folders(folder))
}

/// Waits for any other copy that is making runs here, and so finds its runs whole.
fn lock(folder: &Path) -> FileLock {
    loop {
        match FileLock::take(&folder.join(PLAN)) {
            Some(lock) => return lock,
            None => sleep(Duration::from_millis(10)),
        }
    }
}
