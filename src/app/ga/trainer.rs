//! One training, in a task that goes from round to round without waiting for a frame.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::{
    prelude::*,
    tasks::{Task, futures_lite::future::yield_now},
};

use super::curve::Curve;
use crate::{
    agents::AgentFile,
    ai::pool,
    app::signals::{Notice, take_finished},
    games::{Rules, ur::solve::Solution},
    lab::{
        runs::strength::Baseline,
        training::{Progress, Training, TrainingError},
    },
};

/// A training as it stood after its latest round.
pub struct Snapshot {
    pub progress: Progress,
    pub agent: AgentFile,
    /// For an imitation: how many choices it learns from, and how many are held back.
    pub choices: [usize; 2],
    pub path: Option<PathBuf>,
}

/// The state that the Bevy systems and the training's task share.
#[derive(Default)]
struct SharedState {
    /// What to measure against. `None` tells the task to save the training and return it.
    baseline: Option<Baseline>,
    updates: Option<Snapshot>,
    problems: Vec<String>,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<SharedState>>);

impl Shared {
    fn link(&self) -> MutexGuard<'_, SharedState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn publish(&self, training: &Training) {
        let (progress, path) = (training.progress().clone(), training.path().map(PathBuf::from));
        let updates =
            Snapshot { progress, agent: training.agent(), choices: training.choices(), path };
        self.link().updates = Some(updates);
    }
}

pub struct Trainer {
    pub shown: Option<Snapshot>,
    pub is_running: bool,
    pub is_stopped: bool,
    pub rules: Rules,
    /// The strength of the rounds that this window has seen.
    pub curve: Curve,
    shared: Shared,
    task: Option<Task<Result<Training, TrainingError>>>,
    idle: Option<Training>,
}

impl Trainer {
    /// Starts a task that calls `open` and then trains. `open` may add warnings to its argument.
    pub(super) fn new(
        rules: Rules,
        solution: Option<&Solution>,
        open: impl FnOnce(&mut Vec<String>) -> Result<Training, TrainingError> + Send + 'static,
    ) -> Self {
        let shared = Shared::default();
        shared.link().baseline = Some(Baseline::best(solution));
        let link = shared.clone();
        let task = Some(pool::start(None).spawn(async move {
            let mut problems = Vec::new();
            let training = open(&mut problems)?;
            link.link().problems = problems;
            Ok(work(training, link).await)
        }));
        Self {
            shown: None,
            is_running: true,
            is_stopped: false,
            curve: default(),
            rules,
            shared,
            task,
            idle: None,
        }
    }

    /// Whether the task has yet to publish its first snapshot, or to stop after a pause.
    pub fn is_settling(&self) -> bool {
        (self.task.is_some() || self.curve.is_measuring())
            && (!self.is_running || self.shown.is_none())
    }

    /// Takes the task's updates, and starts or stops it. Returns whether files were made or
    /// removed.
    pub(super) fn poll(
        &mut self,
        solution: Option<&Solution>,
        mut notify: impl FnMut(Notice),
    ) -> bool {
        let handed_back = take_finished(&mut self.task);
        let mut has_written = handed_back.is_some();
        let mut link = self.shared.link();
        link.problems.drain(..).map(Notice::problem).for_each(&mut notify);
        has_written |= self.shown.is_none() && link.updates.is_some();
        self.shown = link.updates.take().or(self.shown.take());
        match handed_back {
            Some(Ok(training)) => {
                info!(rounds = training.progress().rounds, "a training is at rest");
                self.idle = Some(training);
            }
            Some(Err(error)) => {
                notify(Notice::Problem(format!("There is no training: {error}.")));
                self.is_stopped = true;
            }
            None => {}
        }
        let is_over = self.is_over();
        self.is_running &= !is_over;
        link.baseline = self.is_running.then(|| Baseline::best(solution));
        drop(link);
        if let Some(training) =
            self.idle.take_if(|_| self.is_running || is_over).filter(|_| !is_over)
        {
            let shared = self.shared.clone();
            self.task =
                Some(pool::start(None).spawn(async move { Ok(work(training, shared).await) }));
        }
        if let Some(Snapshot { progress, agent, .. }) =
            self.shown.as_ref().filter(|shown| shown.progress.rounds > 0)
        {
            self.curve.follow_training(
                self.rules,
                progress.rounds,
                &agent.mind,
                self.task.is_none(),
            );
        }
        has_written
    }

    pub fn is_over(&self) -> bool {
        self.is_stopped || self.shown.as_ref().is_some_and(|shown| shown.progress.is_finished())
    }
}

/// The task is detached, and ends by itself once it has saved the training.
impl Drop for Trainer {
    fn drop(&mut self) {
        self.shared.link().baseline = None;
        self.task.take().into_iter().for_each(Task::detach);
    }
}

async fn work(mut training: Training, shared: Shared) -> Training {
    let report = |kept: Result<(), _>| {
        shared.link().problems.extend(
            kept.err().map(|error| format!("This training is no longer being kept: {error}")),
        )
    };
    let next_baseline = || shared.link().baseline.clone();
    shared.publish(&training);
    while !training.progress().is_finished() {
        let Some(baseline) = next_baseline() else {
            report(training.save());
            break;
        };
        report(training.advance(&baseline).await);
        shared.publish(&training);
        // Some methods never await, and would keep a thread of the pool from all other work.
        yield_now().await;
    }
    training
}
