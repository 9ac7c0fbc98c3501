//! One run of evolution, as the Bevy systems see it. A job breeds it.

use std::{path::PathBuf, time::Duration};

use bevy::{prelude::*, tasks::Task};
use jiff::Timestamp;
use web_time::Instant;

use super::{best::Best, curve::Curve, simulation::Speed};
use crate::{
    ai::Genome,
    jobs::{
        evolving::{Evolve, RunUpdate},
        link::{Order, RunningJob},
    },
    lab::{
        evolve::{Ending, Generation, History, StyleMap},
        runs::RunConfig,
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
    /// The run's folder; `None` until the job has made it, and if the run cannot be saved.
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
    job: RunningJob<Evolve>,
    /// How many generations may have been bred by now.
    allowance: f64,
    pub started: Instant,
    /// By the wall clock, which is the only one that a web worker shares with its page.
    began_at: Timestamp,
    latest_at: Timestamp,
    speed_sample: (Timestamp, u64),
    best: Best,
}

/// It ends once a run is saved and its folder is unlocked.
type ShuttingDown = Task<Result<(), String>>;

impl Run {
    pub(super) fn begin(config: RunConfig, data: DataFolder) -> Self {
        Self::new(config.clone(), RunningJob::start(Evolve::new(config, data), None))
    }

    pub(super) fn open(
        path: PathBuf,
        config: RunConfig,
        generations: Option<u64>,
        data: DataFolder,
        after: Option<ShuttingDown>,
    ) -> Self {
        Self::new(config, RunningJob::start(Evolve::saved(path, generations, data), after))
    }

    fn new(config: RunConfig, job: RunningJob<Evolve>) -> Self {
        let now = Timestamp::now();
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
            job,
            allowance: 0.0,
            started: Instant::now(),
            began_at: now,
            latest_at: now,
            speed_sample: (now, 0),
            best: Best::default(),
        }
    }

    pub(super) fn shut_down(mut self) -> Option<ShuttingDown> {
        self.job.shut_down()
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
        self.speed_sample = (Timestamp::now(), self.latest().map_or(0, Generation::all_games));
        self.looking_back = None;
    }

    pub(super) fn pause(&mut self) {
        if self.status == Status::Running {
            (self.status, self.allowance) = (Status::Paused, 0.0);
        }
    }

    pub(super) fn step(&mut self) {
        self.pause();
        self.allowance = self.allowance.max(self.bred() as f64) + 1.0;
        self.looking_back = None;
    }

    pub(super) fn end(&mut self, status: Status) {
        (self.status, self.allowance) = (status, 0.0);
        self.job.end();
        let games = self.latest().map_or(0, Generation::all_games);
        let seconds = self.latest_at.duration_since(self.began_at).as_secs_f64();
        info!(generations = self.bred(), games, seconds, ?status, "the simulation is over");
    }

    /// Collects the new generations, and lets the job go on as far as `speed` allows. Returns the
    /// problems to show to the user.
    pub(super) fn advance(&mut self, elapsed: Duration, speed: Speed) -> Vec<String> {
        let (updates, ended) = self.job.poll();
        let mut problems: Vec<_> =
            updates.into_iter().flat_map(|update| self.take(update)).collect();
        if let Some(Err(error)) = ended {
            problems.push(format!("Cannot start: {error}"));
            self.status = Status::Stopped;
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
        self.job.order(Order { is_running, limit: self.allowance as u64 });
        problems
    }

    /// Whether a run that is not running still has work whose result is to be shown.
    pub(super) fn is_settling(&self) -> bool {
        let is_measuring = self.best.is_sought() || self.curve.is_measuring();
        self.status != Status::Running && (!self.job.is_at_rest() || is_measuring)
    }

    /// Returns its problems.
    fn take(&mut self, update: RunUpdate) -> Vec<String> {
        let RunUpdate { opened, earlier, bred, progress, problems, population, ending } = update;
        self.progress = progress;
        if let Some(shown) = population {
            (self.population, self.map) = shown;
        }
        if let Some((config, folder)) = opened {
            (self.config, self.folder) = (config, Some(folder));
            self.speed_sample.1 = earlier.last().map_or(0, Generation::all_games);
            earlier.into_iter().for_each(|generation| self.history.push(generation));
        }
        for (generation, at) in bred {
            let (since, games_then) = self.speed_sample;
            let seconds = at.duration_since(since).as_secs_f64();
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
        if let Some(ending) = ending.filter(|_| !self.is_over()) {
            self.end(Status::Ended(ending));
        }
        problems
    }

    /// Adds to the curve, and seeks the best champion once the run stands still.
    pub(super) fn measure(&mut self) {
        let is_at_rest = self.status != Status::Running && self.job.is_at_rest();
        self.curve.follow_run(&self.config, &self.history, is_at_rest);
        let whole = Some(&self.curve).filter(|curve| is_at_rest && !curve.is_measuring());
        self.best.seek(&self.config, &self.history, whole, self.folder.as_ref());
    }
}
