//! One training, as the Bevy systems see it.

use bevy::{prelude::*, tasks::Task};

use super::curve::Curve;
pub use crate::jobs::training::Snapshot;
use crate::{
    app::signals::Notice,
    games::{Rules, ur::solve::Solution},
    jobs::{
        link::{Order, RunningJob},
        training::{Beginning, SharedSolution, Train, TrainingUpdate},
    },
};

pub struct Trainer {
    pub shown: Option<Snapshot>,
    pub is_running: bool,
    pub is_stopped: bool,
    pub rules: Rules,
    /// The strength of the rounds that this window has seen.
    pub curve: Curve,
    solution: SharedSolution,
    job: RunningJob<Train>,
}

impl Trainer {
    pub(super) fn new(rules: Rules, table: Option<&Solution>, beginning: Beginning) -> Self {
        let solution = SharedSolution::default();
        solution.set(table);
        let job = RunningJob::start(Train { beginning, solution: solution.clone() }, None);
        Self {
            shown: None,
            is_running: true,
            is_stopped: false,
            curve: default(),
            rules,
            solution,
            job,
        }
    }

    /// Whether the job has yet to send its first snapshot, or to stop after a pause.
    pub fn is_settling(&self) -> bool {
        (!self.job.is_at_rest() || self.curve.is_measuring())
            && (!self.is_running || self.shown.is_none())
    }

    /// Takes the job's updates, and starts or stops it. Returns whether files were made or removed.
    pub(super) fn poll(
        &mut self,
        solution: Option<&Solution>,
        mut notify: impl FnMut(Notice),
    ) -> bool {
        let (was_at_rest, was_shown) = (self.job.is_at_rest(), self.shown.is_some());
        let (updates, ended) = self.job.poll();
        for update in updates {
            match update {
                TrainingUpdate::Snapshot(snapshot) => self.shown = Some(*snapshot),
                TrainingUpdate::Problem(problem) => notify(Notice::problem(problem)),
            }
        }
        if let Some(Err(error)) = ended {
            notify(Notice::Problem(format!("There is no training: {error}.")));
            self.is_stopped = true;
        }
        self.is_running &= !self.is_over();
        self.solution.set(solution);
        self.job.order(Order { is_running: self.is_running, ..default() });
        if self.is_over() {
            self.job.end();
        }
        let (is_at_rest, Some(Snapshot { progress, agent, .. })) =
            (self.job.is_at_rest(), &self.shown)
        else {
            return false;
        };
        if is_at_rest && !was_at_rest {
            info!(rounds = progress.rounds, "a training is at rest");
        }
        if progress.rounds > 0 {
            self.curve.follow_training(self.rules, progress.rounds, &agent.mind, is_at_rest);
        }
        (is_at_rest && !was_at_rest) || !was_shown
    }

    pub fn is_over(&self) -> bool {
        self.is_stopped || self.shown.as_ref().is_some_and(|shown| shown.progress.is_finished())
    }
}

/// The job ends by itself once it has saved the training.
impl Drop for Trainer {
    fn drop(&mut self) {
        self.job.shut_down().into_iter().for_each(Task::detach);
    }
}
