//! All that a training carries from round to round, and its files.
//!
//! A training of `FILE` also writes its learning curve to `FILE.csv`, and until it is finished its
//! state to `FILE.checkpoint`.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{
    error::TrainingError,
    learner::Learner,
    plan::TrainingPlan,
    progress::{Point, Progress},
    samples::Sample,
};
use crate::{
    agents::AgentFile,
    storage::{
        atomic::{self, WriteError},
        document::Document,
        fs,
        lock::FileLock,
        sheet, snapshot, sorted_files,
    },
};

const CHECKPOINT: &str = ".checkpoint";
pub(super) const CURVE: &str = ".csv";

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    pub progress: Progress,
    pub(super) learner: Learner,
    pub(super) samples: Vec<Sample>,
}

pub(super) fn beside(agent: &Path, ending: &str) -> PathBuf {
    let mut path = agent.as_os_str().to_owned();
    path.push(ending);
    path.into()
}

fn existing_files(agent: &Path, endings: [&str; 3]) -> impl Iterator<Item = PathBuf> {
    endings.map(|ending| beside(agent, ending)).into_iter().filter(|path| fs::exists(path))
}

/// The path of the agent's file, given that path or its checkpoint's.
pub fn agent_path(path: &Path) -> PathBuf {
    if path.to_string_lossy().ends_with(CHECKPOINT) { path.with_extension("") } else { path.into() }
}

impl Checkpoint {
    pub fn new(plan: TrainingPlan, samples: Vec<Sample>) -> Result<Self, TrainingError> {
        plan.check()?;
        let learner = Learner::new(&plan);
        let progress = Progress { plan, rounds: 0, games: 0, curve: Vec::new() };
        Ok(Self { progress, learner, samples })
    }

    pub fn of(agent: &Path) -> Result<Self, TrainingError> {
        let path = beside(agent, CHECKPOINT);
        snapshot::read(&path)?.ok_or(TrainingError::NoCheckpoint(path))
    }

    /// Checks that a new training can use this path.
    pub fn is_free(agent: &Path) -> Result<(), TrainingError> {
        if agent.to_string_lossy().ends_with(std::path::is_separator) || agent_path(agent) != agent
        {
            return Err(TrainingError::BadName(agent.into()));
        }
        if Self::of(agent).is_ok() {
            return Err(TrainingError::Unfinished(agent.into()));
        }
        let taken = existing_files(agent, ["", CHECKPOINT, CURVE]).next();
        taken.map_or(Ok(()), |path| Err(TrainingError::Taken(path)))
    }

    pub fn agent(&self) -> AgentFile {
        let Progress { plan, rounds, .. } = &self.progress;
        plan.agent(self.learner.mind(plan), *rounds)
    }

    pub(super) fn write(&self, agent: &Path) -> Result<(), WriteError> {
        let checkpoint = beside(agent, CHECKPOINT);
        if !self.progress.is_finished() {
            snapshot::write(&checkpoint, self)?;
        }
        atomic::replace(agent, &self.agent().to_text())?;
        let heading = ["round", "games", "measure", "rate", "low", "high"].map(String::from).into();
        let row = |&Point { round, games, measure, rate: (rate, [low, high]) }: &Point| {
            let rates = [rate, low, high].map(|rate| format!("{rate:.4}"));
            let counts = [round.to_string(), games.to_string(), measure.name().into()];
            [counts, rates].concat()
        };
        let rows = [heading].into_iter().chain(self.progress.curve.iter().map(row));
        atomic::replace(&beside(agent, CURVE), &sheet::to_text(rows))?;
        match self.progress.is_finished().then(|| fs::remove_file(&checkpoint)) {
            Some(Err(error)) if error.kind() != ErrorKind::NotFound => {
                Err(WriteError::at(&checkpoint)(error))
            }
            _ => Ok(()),
        }
    }
}

/// The unfinished trainings in a folder, by the paths of their agents.
pub fn unfinished_in(
    folder: &Path,
) -> impl Iterator<Item = (PathBuf, Result<Progress, TrainingError>)> {
    let checkpoints = sorted_files(folder).into_iter().filter(|path| agent_path(path) != *path);
    checkpoints.map(|path| {
        (agent_path(&path), Checkpoint::of(&agent_path(&path)).map(|state| state.progress))
    })
}

/// Removes an unfinished training's files.
pub fn abandon(agent: &Path) -> Result<(), TrainingError> {
    let _claim = FileLock::take(agent).ok_or_else(|| TrainingError::Busy(agent.into()))?;
    for path in existing_files(agent, ["", CURVE, CHECKPOINT]) {
        fs::remove_file(&path).map_err(WriteError::at(&path))?;
    }
    Ok(())
}
