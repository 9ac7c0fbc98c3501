//! One run of evolution, in a task that goes from generation to generation without waiting for a frame.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use bevy::{prelude::*, tasks::Task};

use super::history::History;
use crate::{
    ai::ur::Scenarios,
    game::take_finished,
    lab::{
        evolve::{Ending, Evolution, Generation, Invalid, Recipe, measure_champion},
        pool,
        tally::Tally,
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Running,
    Paused,
    Stopped,
    Ended(Ending),
}

/// What the frames and the task share.
#[derive(Default)]
struct Link {
    /// The task breeds up to this generation, then hands the run back.
    limit: AtomicU64,
    bred: Mutex<Vec<(Generation, Instant)>>,
}

pub struct Run {
    pub recipe: Recipe,
    pub history: History,
    pub status: Status,
    /// The generation to show instead of the latest.
    pub(super) looking_back: Option<u64>,
    /// Over the last second or so.
    pub games_a_second: Option<f64>,
    /// The evolution, while no task has it.
    resting: Option<Evolution<Scenarios>>,
    task: Option<Task<Evolution<Scenarios>>>,
    link: Arc<Link>,
    /// How many generations may have been bred by now.
    allowance: f64,
    started: Instant,
    latest_at: Instant,
    speed_sample: (Instant, u64),
    verdict: Option<(u64, Tally)>,
    judging: Option<Task<(u64, Tally)>>,
}

impl Run {
    pub(super) fn new(recipe: Recipe) -> Result<Self, Invalid> {
        let now = Instant::now();
        Ok(Self {
            resting: Some(recipe.start()?),
            recipe,
            history: History::default(),
            status: Status::Paused,
            looking_back: None,
            games_a_second: None,
            task: None,
            link: Arc::default(),
            allowance: 0.0,
            started: now,
            latest_at: now,
            speed_sample: (now, 0),
            verdict: None,
            judging: None,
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

    /// The shown generation's champion against `greedy`, by the closest measure so far.
    pub fn shown_strength(&self) -> Option<Tally> {
        let shown = self.shown()?;
        Some(
            self.verdict
                .filter(|&(number, _)| number == shown.number)
                .map_or(shown.strength, |(_, tally)| tally),
        )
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

    /// The generation under way is finished first.
    pub(super) fn pause(&mut self) {
        if self.status == Status::Running {
            self.status = Status::Paused;
            self.allowance = 0.0;
            self.link.limit.store(0, Ordering::Relaxed);
        }
    }

    pub(super) fn step(&mut self) {
        self.pause();
        self.allowance = self.allowance.max(self.bred() as f64) + 1.0;
        self.looking_back = None;
    }

    pub(super) fn end(&mut self, status: Status) {
        (self.task, self.resting, self.status) = (None, None, status);
        self.collect();
        let games = self.latest().map_or(0, Generation::all_games);
        let seconds = (self.latest_at - self.started).as_secs_f64();
        info!(generations = self.bred(), games, seconds, ?status, "the simulation is over");
    }

    /// Takes in what has been bred, and lets the task go on as far as `speed` allows.
    pub(super) fn advance(&mut self, elapsed: Duration, speed: Option<f64>) {
        self.resting = take_finished(&mut self.task).or(self.resting.take());
        self.collect();
        if let Some(ending) = self.resting.as_ref().and_then(Evolution::ending) {
            self.end(Status::Ended(ending));
        }
        if self.status == Status::Running {
            // A run that is slower than its cap saves up no more than a second's worth.
            let ration = |speed: f64| {
                let bred = self.bred() as f64;
                let so_far = if self.allowance.is_finite() { self.allowance } else { bred };
                (so_far + speed * elapsed.as_secs_f64()).min(bred + 1.0 + speed)
            };
            self.allowance = speed.map_or(f64::INFINITY, ration);
        }
        let limit = self.allowance as u64;
        self.link.limit.store(limit, Ordering::Relaxed);
        if let Some(evolution) = self.resting.take_if(|evolution| evolution.generation() < limit) {
            self.task = Some(pool::start(None).spawn(breed(evolution, Arc::clone(&self.link))));
        }
        self.judge();
    }

    /// Whether something is about to arrive that a run at rest is waiting to show.
    pub(super) fn is_settling(&self) -> bool {
        self.status != Status::Running && (self.task.is_some() || self.judging.is_some())
    }

    fn collect(&mut self) {
        let bred =
            std::mem::take(&mut *self.link.bred.lock().unwrap_or_else(PoisonError::into_inner));
        for (generation, at) in bred {
            let (since, games_then) = self.speed_sample;
            let seconds = at.saturating_duration_since(since).as_secs_f64();
            if seconds >= 1.0 && self.status != Status::Paused {
                self.games_a_second = Some((generation.all_games() - games_then) as f64 / seconds);
                self.speed_sample = (at, generation.all_games());
            }
            self.latest_at = at;
            self.history.push(generation);
        }
    }

    /// Measures the shown generation's champion closely, once it stands still.
    fn judge(&mut self) {
        self.verdict = take_finished(&mut self.judging).or(self.verdict);
        let stands_still =
            self.looking_back.is_some() || (self.status != Status::Running && self.task.is_none());
        let Some(shown) = self.shown().filter(|_| stands_still && self.judging.is_none()) else {
            return;
        };
        let number = shown.number;
        if self.verdict.is_none_or(|(judged, _)| judged != number) {
            let games = measure_champion::<Scenarios>(self.recipe.rules, self.recipe.seed, shown);
            self.judging = Some(pool::start(None).spawn(async move { (number, games.await) }));
        }
    }
}

async fn breed(mut evolution: Evolution<Scenarios>, link: Arc<Link>) -> Evolution<Scenarios> {
    while evolution.ending().is_none()
        && evolution.generation() < link.limit.load(Ordering::Relaxed)
    {
        let generation = evolution.step().await;
        link.bred.lock().unwrap_or_else(PoisonError::into_inner).push((generation, Instant::now()));
    }
    evolution
}
