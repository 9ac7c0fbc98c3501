//! The lab's current run of evolution, and the plan for the next one.

use bevy::prelude::*;

use super::run::{Run, Status};
use crate::{
    app::launch::Launch,
    entropy::fresh_seed,
    games::Rules,
    lab::{evolve::Method, runs::RunConfig},
};

/// The settings of the next run. The editor, trainings and tournaments use its rules too.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub config: RunConfig,
    /// Whether to use the config's seed. Otherwise each run draws a fresh one.
    pub is_seed_fixed: bool,
}

impl Plan {
    /// The seed for the next run, training or tournament.
    pub(super) fn next_seed(&self) -> u64 {
        if self.is_seed_fixed { self.config.seed } else { fresh_seed() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// A generation a second at first, and faster with each until there is no cap.
    Gentle,
    /// In generations a second.
    Capped(f64),
    Uncapped,
}

impl Speed {
    /// The generations a second that a run may breed once it has this many.
    pub fn cap(self, bred: u64) -> Option<f64> {
        match self {
            Self::Gentle if bred < 60 => Some(1.08f64.powi(bred as i32)),
            Self::Capped(cap) => Some(cap),
            Self::Gentle | Self::Uncapped => None,
        }
    }
}

#[derive(Resource)]
pub struct Simulation {
    pub plan: Plan,
    pub speed: Speed,
    pub run: Option<Run>,
}

impl Default for Simulation {
    fn default() -> Self {
        let config = RunConfig::new(Rules::default(), Method::presets()[0].clone(), 1);
        Self { plan: Plan { config, is_seed_fixed: false }, speed: Speed::Gentle, run: None }
    }
}

impl Simulation {
    pub fn status(&self) -> Option<Status> {
        self.run.as_ref().map(|run| run.status)
    }

    /// Whether there is a run, and it may now breed as fast as it can.
    pub fn is_uncapped(&self) -> bool {
        self.run.as_ref().is_some_and(|run| self.speed.cap(run.bred()).is_none())
    }

    /// The run that can go on, which is a new one by the plan if the last is over.
    pub(super) fn live_run(&mut self, launch: &Launch) -> &mut Run {
        match self.run.take() {
            Some(run) if !run.is_over() => self.run.insert(run),
            over => {
                self.run = over;
                self.begin(self.plan.config.clone(), launch)
            }
        }
    }

    /// The last run is stopped, and stays among the kept ones.
    pub(super) fn begin(&mut self, mut config: RunConfig, launch: &Launch) -> &mut Run {
        self.run.take().and_then(Run::shut_down).into_iter().for_each(|last| last.detach());
        config.seed = self.plan.next_seed();
        info!(rules = %config.rules, method = &*config.method.name, config.seed, "a simulation has begun");
        self.run.insert(Run::begin(config, launch.folder.clone()))
    }
}
