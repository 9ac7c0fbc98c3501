//! A training in progress: its rounds, its learning curve and its checkpoints.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use web_time::Instant;

use super::{
    checkpoint::Checkpoint,
    error::TrainingError,
    learner::{AnyTrainingData, training_data},
    plan::TrainingMethod,
    progress::{Measure, Point, Progress},
};
use crate::{
    agents::AgentFile,
    games::ur::solve::Solution,
    lab::{
        learn::Round,
        runs::strength::Baseline,
        tally::{Rate, Tally},
    },
    rules::chance::Seed,
    storage::{atomic::WriteError, lock::FileLock},
};

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(3);
const POINTS: u64 = 40;
const FEWEST_GAMES_A_POINT: u64 = 20;

pub struct Training {
    state: Checkpoint,
    data: Box<dyn AnyTrainingData>,
    /// The agent's file and its lock; `None` for a training that is not being saved.
    destination: Option<(PathBuf, FileLock)>,
    saved_at: Instant,
}

impl Training {
    /// Only the `distil` method uses the `teacher`.
    pub fn new(state: Checkpoint, teacher: Option<Solution>) -> Result<Self, TrainingError> {
        let data = training_data(&state.progress.plan, &state.samples, teacher)?;
        Ok(Self { state, data, destination: None, saved_at: Instant::now() })
    }

    /// Saves a new training to this agent file from now on. The path must still be
    /// [free](Checkpoint::is_free), however long ago it was found so.
    pub fn save_as(&mut self, agent: &Path) -> Result<(), TrainingError> {
        self.claim(agent, Checkpoint::is_free)
    }

    /// Saves a resumed training to its own files from now on.
    pub fn resume_as(&mut self, agent: &Path) -> Result<(), TrainingError> {
        self.claim(agent, |_| Ok(()))
    }

    fn claim(
        &mut self,
        agent: &Path,
        check: fn(&Path) -> Result<(), TrainingError>,
    ) -> Result<(), TrainingError> {
        let lock = FileLock::take(agent).ok_or_else(|| TrainingError::Busy(agent.into()))?;
        check(agent)?;
        self.destination = Some((agent.into(), lock));
        Ok(self.save()?)
    }

    /// The path of the agent's file, while the training is being saved.
    pub fn path(&self) -> Option<&Path> {
        self.destination.as_ref().map(|(path, _)| path.as_path())
    }

    pub fn progress(&self) -> &Progress {
        &self.state.progress
    }

    pub fn agent(&self) -> AgentFile {
        self.state.agent()
    }

    /// How many recorded choices it learns from, and how many are held back.
    pub fn choices(&self) -> [usize; 2] {
        self.data.choices()
    }

    /// Trains for a round, and now and then adds a point to the curve. The `baseline` only
    /// measures.
    pub async fn advance(&mut self, baseline: &Baseline) -> Result<(), WriteError> {
        let Checkpoint { progress, learner, .. } = &mut self.state;
        let (number, of) = (progress.rounds, progress.plan.rounds);
        let seed = Seed(progress.plan.seed).branch(1 + number);
        let round = Round { seed: seed.branch(0), number, of };
        progress.games += self.data.train_round(learner, &progress.plan, round).await;
        progress.rounds += 1;
        let (round, games, spacing) = (progress.rounds, progress.games, of.div_ceil(POINTS));
        let is_early_point = round < spacing && round.is_power_of_two();
        if round.is_multiple_of(spacing) || round == of || is_early_point {
            let (measure, rate) =
                self.measure(baseline, seed.branch(1), if round == of { 1 } else { 10 }).await;
            self.state.progress.curve.push(Point { round, games, measure, rate });
        }
        let is_due = round == of || self.saved_at.elapsed() >= BETWEEN_CHECKPOINTS;
        if is_due { self.save() } else { Ok(()) }
    }

    /// Measures the agent, on the games of a precise measurement divided by `roughness`.
    async fn measure(&self, baseline: &Baseline, dice: Seed, roughness: u64) -> (Measure, Rate) {
        let plan = &self.progress().plan;
        let mind = self.state.learner.mind(plan);
        if plan.method == TrainingMethod::Imitate {
            let (games, agreed) = (self.choices()[1] as u64, self.data.agreement(&mind));
            let tally = Tally { games, wins: [agreed, games - agreed], ..Tally::default() };
            return (Measure::Agreement, tally.rate());
        }
        let games = (baseline.precise_games(plan.rules) / roughness).max(FEWEST_GAMES_A_POINT);
        let rate = baseline.measure(plan.rules, mind, dice, games).await;
        (if baseline.is_perfect() { Measure::AgainstPerfect } else { Measure::AgainstGreedy }, rate)
    }

    /// Writes the training's files. After a failure it stops saving.
    pub fn save(&mut self) -> Result<(), WriteError> {
        self.saved_at = Instant::now();
        let written = self.destination.as_ref().map_or(Ok(()), |(path, _)| self.state.write(path));
        self.destination.take_if(|_| written.is_err());
        written
    }
}
