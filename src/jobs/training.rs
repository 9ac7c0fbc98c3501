//! The job of a training, which goes from round to round without waiting for a frame.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Job, link::Link};
use crate::{
    agents::{AgentFile, library::EXTENSION},
    games::ur::solve::Solution,
    lab::{
        runs::strength::Baseline,
        training::{Checkpoint, Progress, Training, TrainingError, TrainingPlan, samples::Sample},
    },
    storage::{atomic::WriteError, names::variations},
};

/// An update holds the whole agent, which may be large.
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
pub enum Beginning {
    /// With a path, which has no ending yet, it is saved there or under a numbered name beside that.
    New(Box<TrainingPlan>, Vec<Sample>, Option<PathBuf>),
    Saved(PathBuf),
}

/// The table to learn from and to measure against, which may be found while the job runs.
#[derive(Clone, Default)]
pub struct SharedSolution(Arc<Mutex<Option<Solution>>>);

impl SharedSolution {
    pub fn set(&self, solution: Option<&Solution>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = solution.cloned();
    }

    fn get(&self) -> Option<Solution> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Train {
    pub beginning: Beginning,
    #[serde(skip)]
    pub solution: SharedSolution,
}

/// A training as it stood after its latest round.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub progress: Progress,
    pub agent: AgentFile,
    /// For an imitation: how many choices it learns from, and how many are held back.
    pub choices: [usize; 2],
    pub path: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub enum TrainingUpdate {
    Snapshot(Box<Snapshot>),
    Problem(String),
}

impl TrainingUpdate {
    fn of(training: &Training) -> Self {
        let (progress, path) = (training.progress().clone(), training.path().map(PathBuf::from));
        let (agent, choices) = (training.agent(), training.choices());
        Self::Snapshot(Box::new(Snapshot { progress, agent, choices, path }))
    }
}

impl Beginning {
    fn open(
        self,
        teacher: Option<Solution>,
        link: &Link<TrainingUpdate>,
    ) -> Result<Training, TrainingError> {
        let (plan, samples, place) = match self {
            Self::New(plan, samples, place) => (plan, samples, place),
            Self::Saved(path) => {
                let mut training = Training::new(Checkpoint::of(&path)?, teacher)?;
                return training.resume_as(&path).map(|()| training);
            }
        };
        let mut training = Training::new(Checkpoint::new(*plan, samples)?, teacher)?;
        let Some(place) = place else { return Ok(training) };
        let stem = place.file_name().unwrap_or_default().to_string_lossy();
        let mut paths = variations(&stem).map(|name| place.with_file_name(name + EXTENSION));
        let path = paths.find(|path| Checkpoint::is_free(path).is_ok()).unwrap_or_default();
        if let Err(error) = training.save_as(&path) {
            link.send(TrainingUpdate::Problem(format!("This training is not being kept: {error}")));
        }
        Ok(training)
    }
}

fn tell_failure(link: &Link<TrainingUpdate>, kept: Result<(), WriteError>) {
    if let Err(error) = kept {
        link.send(TrainingUpdate::Problem(format!(
            "This training is no longer being kept: {error}"
        )));
    }
}

impl Job for Train {
    type Update = TrainingUpdate;
    /// The error is why it could not start.
    type Output = Result<(), String>;

    fn reads(&self, path: &Path) -> bool {
        let (Beginning::New(_, _, Some(own)) | Beginning::Saved(own)) = &self.beginning else {
            return false;
        };
        path.to_string_lossy().starts_with(&*own.to_string_lossy())
    }

    async fn run(self, mut link: Link<TrainingUpdate>) -> Self::Output {
        let opened = self.beginning.open(self.solution.get(), &link);
        let (mut training, mut told) = (opened.map_err(|error| error.to_string())?, Instant::now());
        link.send(TrainingUpdate::of(&training));
        while !training.progress().is_finished() {
            let order = link.order().await;
            if order.is_some_and(|order| order.is_running) {
                let baseline = Baseline::best(self.solution.get().as_ref());
                let kept = training.advance(&baseline).await;
                tell_failure(&link, kept);
                if told.elapsed() >= BETWEEN_UPDATES || training.progress().is_finished() {
                    link.send(TrainingUpdate::of(&training));
                    told = Instant::now();
                }
                continue;
            }
            tell_failure(&link, training.save());
            link.send(TrainingUpdate::of(&training));
            match order {
                Some(_) => link.wait().await,
                None => break,
            }
        }
        Ok(())
    }
}
