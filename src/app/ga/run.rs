//! One run of evolution, as the Bevy systems see it. A [`Worker`] breeds it in a task.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use bevy::{prelude::*, tasks::Task};

use super::{
    best::Best,
    curve::Curve,
    simulation::Speed,
    worker::{SharedState, Updates, Worker},
};
use crate::{
    ai::{Genome, pool},
    app::signals::take_finished,
    lab::{
        evolve::{Ending, Generation, History, StyleMap},
        runs::{RunConfig, RunError},
    },
    storage::DataFolder,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Running,
    Paused,
    Stopped,
    Ended(Ending),
}

pub struct Run {
    pub config: RunConfig,
    /// The run's folder; `None` until the task has made it, and if the run cannot be saved.
    pub folder: Option<PathBuf>,
    pub history: History,
    pub status: Status,
    /// The champions' strength.
    pub curve: Curve,
    /// An even sample of the latest generation, the fittest first.
    pub population: Vec<Genome>,
    pub map: Option<StyleMap>,
    /// The fraction of the current generation that is played, if it is a long one.
    pub progress: Option<f64>,
    /// The generation to show instead of the latest.
    pub(super) looking_back: Option<u64>,
    /// The speed over the last second or so.
    pub games_a_second: Option<f64>,
    /// The worker, while no task has it.
    idle: Option<Worker>,
    task: Option<Task<Result<Worker, RunError>>>,
    shared: Arc<SharedState>,
    /// How many generations may have been bred by now.
    allowance: f64,
    pub started: Instant,
    latest_at: Instant,
    speed_sample: (Instant, u64),
    best: Best,
}

impl Run {
    pub(super) fn begin(config: RunConfig, data: DataFolder) -> Self {
        Self::new(config.clone(), |shared| async move {
            Ok(Worker::begin(&config, &data, &shared)?.work(shared).await)
        })
    }

    pub(super) fn open(
        path: PathBuf,
        config: RunConfig,
        generations: Option<u64>,
        data: DataFolder,
        after: Option<Task<()>>,
    ) -> Self {
        Self::new(config, |shared| async move {
            if let Some(after) = after {
                after.await;
            }
            Worker::open(&path, generations, &data, &shared)
        })
    }

    fn new<F: Future<Output = Result<Worker, RunError>> + Send + 'static>(
        config: RunConfig,
        start: impl FnOnce(Arc<SharedState>) -> F,
    ) -> Self {
        let (now, shared) = (Instant::now(), Arc::<SharedState>::default());
        Self {
            config,
            folder: None,
            history: History::default(),
            status: Status::Paused,
            curve: Curve::default(),
            population: Vec::new(),
            map: None,
            progress: None,
            looking_back: None,
            games_a_second: None,
            idle: None,
            task: Some(pool::start(None).spawn(start(Arc::clone(&shared)))),
            shared,
            allowance: 0.0,
            started: now,
            latest_at: now,
            speed_sample: (now, 0),
            best: Best::default(),
        }
    }

    /// Stops the run. The returned task ends once the run is saved and its folder is unlocked.
    pub(super) fn shut_down(mut self) -> Task<()> {
        self.halt();
        pool::start(None).spawn(async move {
            let busy = match self.task {
                Some(task) => task.await.ok(),
                None => None,
            };
            if let Some(worker) = busy.or(self.idle) {
                worker.work(self.shared).await;
            }
        })
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Stopped | Status::Ended(_))
    }

    pub fn latest(&self) -> Option<&Generation> {
        self.history.all().last()
    }

    pub fn shown(&self) -> Option<&Generation> {
        self.history.at(self.looking_back.unwrap_or(u64::MAX))
    }

    /// The generation of the run's best champion, once the run is at rest and that has been found.
    pub fn best(&self) -> Option<u64> {
        self.best.of(self.bred()).filter(|_| self.status != Status::Running)
    }

    /// The generation whose champion is offered: the one that is looked back at, or else the best.
    pub fn offered(&self) -> Option<&Generation> {
        self.history.at(self.looking_back.or(self.best()).unwrap_or(u64::MAX))
    }

    /// Whether the champion that is offered will stay so.
    pub fn stands_still(&self) -> bool {
        self.looking_back.or(self.best()).is_some()
    }

    pub(super) fn bred(&self) -> u64 {
        self.latest().map_or(0, |latest| latest.number)
    }

    pub(super) fn resume(&mut self) {
        self.status = Status::Running;
        self.allowance = (self.bred() + 1) as f64;
        self.speed_sample = (Instant::now(), self.latest().map_or(0, Generation::all_games));
        self.looking_back = None;
    }

    pub(super) fn pause(&mut self) {
        if self.status == Status::Running {
            self.status = Status::Paused;
            self.halt();
        }
    }

    fn halt(&mut self) {
        self.allowance = 0.0;
        self.shared.is_running.store(false, Ordering::Relaxed);
        self.shared.limit.store(0, Ordering::Relaxed);
    }

    pub(super) fn step(&mut self) {
        self.pause();
        self.allowance = self.allowance.max(self.bred() as f64) + 1.0;
        self.looking_back = None;
    }

    pub(super) fn end(&mut self, status: Status) {
        self.status = status;
        self.halt();
        let games = self.latest().map_or(0, Generation::all_games);
        let seconds = (self.latest_at - self.started).as_secs_f64();
        info!(generations = self.bred(), games, seconds, ?status, "the simulation is over");
    }

    /// Collects the new generations, and lets the task go on as far as `speed` allows. Returns the
    /// problems to show to the user.
    pub(super) fn advance(&mut self, elapsed: Duration, speed: Speed) -> Vec<String> {
        let handed_back = take_finished(&mut self.task);
        let mut problems = self.collect();
        match handed_back {
            Some(Ok(worker)) => self.idle = Some(worker),
            Some(Err(error)) => {
                problems.push(format!("Cannot start: {error}"));
                self.status = Status::Stopped;
            }
            None => {}
        }
        let ending = self.idle.as_ref().and_then(|worker| worker.evolution.ending());
        if let Some(ending) = ending.filter(|_| !self.is_over()) {
            self.end(Status::Ended(ending));
        }
        let is_running = self.status == Status::Running;
        if is_running {
            // A run that is slower than its cap saves up no more than a second's worth.
            let ration = |speed: f64| {
                let bred = self.bred() as f64;
                let so_far =
                    if self.allowance.is_finite() { self.allowance.max(bred) } else { bred };
                (so_far + speed * elapsed.as_secs_f64()).min(bred + 1.0 + speed)
            };
            self.allowance = speed.cap(self.bred()).map_or(f64::INFINITY, ration);
        }
        let limit = self.allowance as u64;
        self.shared.is_running.store(is_running, Ordering::Relaxed);
        self.shared.limit.store(limit, Ordering::Relaxed);
        let has_work = |worker: &mut Worker| {
            worker.evolution.generation() < limit || !(is_running || worker.is_saved)
        };
        if let Some(worker) = self.idle.take_if(has_work) {
            let shared = Arc::clone(&self.shared);
            self.task = Some(pool::start(None).spawn(async move { Ok(worker.work(shared).await) }));
        } else if self.is_over() {
            self.idle = None;
        }
        problems
    }

    /// Whether a run that is not running still has a task whose result is to be shown.
    pub(super) fn is_settling(&self) -> bool {
        let is_measuring = self.best.is_sought() || self.curve.is_measuring();
        self.status != Status::Running && (self.task.is_some() || is_measuring)
    }

    fn collect(&mut self) -> Vec<String> {
        let mut updates = self.shared.updates();
        self.progress = updates.progress;
        let Updates { config, earlier, folder, bred, problems, population, map, .. } =
            std::mem::replace(&mut *updates, Updates { progress: self.progress, ..default() });
        drop(updates);
        if let Some(population) = population {
            (self.population, self.map) = (population, map);
        }
        if let Some(config) = config {
            (self.config, self.folder) = (config, folder);
            self.speed_sample.1 = earlier.last().map_or(0, Generation::all_games);
            earlier.into_iter().for_each(|generation| self.history.push(generation));
        }
        for (generation, at) in bred {
            let (since, games_then) = self.speed_sample;
            let seconds = at.saturating_duration_since(since).as_secs_f64();
            if seconds >= if self.games_a_second.is_some() { 1.0 } else { 0.2 }
                && self.status != Status::Paused
            {
                self.games_a_second =
                    Some(generation.all_games().saturating_sub(games_then) as f64 / seconds);
                self.speed_sample = (at, generation.all_games());
            }
            self.latest_at = at;
            self.history.push(generation);
        }
        problems
    }

    /// Adds to the curve, and seeks the best champion once the run stands still.
    pub(super) fn measure(&mut self) {
        let is_at_rest = self.status != Status::Running && self.task.is_none();
        self.curve.follow_run(&self.config, &self.history, is_at_rest);
        let whole = Some(&self.curve).filter(|curve| is_at_rest && !curve.is_measuring());
        self.best.seek(&self.config, &self.history, whole, self.folder.as_ref());
    }
}
