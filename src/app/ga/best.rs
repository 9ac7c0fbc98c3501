//! Finds a run's best champion, which is often not its last: the likeliest few play off on fresh dice.

use std::path::PathBuf;

use bevy::{prelude::*, tasks::Task};

use super::curve::Curve;
use crate::{
    agents::AgentFile,
    ai::pool,
    app::signals::take_finished,
    jobs::{self, measuring::MeasureRating},
    lab::{
        evolve::{History, fresh_dice},
        profile::{Effort, Subject},
        runs::{BEST, RunConfig},
    },
    storage::{atomic, document::Document, fs},
};

/// Besides the last champion.
const FINALISTS: usize = 5;

#[derive(Default)]
pub struct Best {
    /// The generation of the best, and how many the run had when it was found.
    found: Option<(u64, u64)>,
    task: Option<Task<(u64, u64)>>,
}

impl Best {
    /// The generation of the best of a run that has this many.
    pub fn of(&self, bred: u64) -> Option<u64> {
        self.found.filter(|&(_, among)| among == bred).map(|(best, _)| best)
    }

    pub fn is_sought(&self) -> bool {
        self.task.is_some()
    }

    /// `curve` is `None` until the run is at rest and its curve is whole.
    pub fn seek(
        &mut self,
        config: &RunConfig,
        history: &History,
        curve: Option<&Curve>,
        folder: Option<&PathBuf>,
    ) {
        self.found = take_finished(&mut self.task).or(self.found);
        let Some((curve, latest)) = curve.zip(history.all().last()) else {
            return self.task = None;
        };
        if self.task.is_some() || self.of(latest.number).is_some() {
            return;
        }
        let mut points: Vec<_> = curve.points().collect();
        points.sort_by(|a, b| b.1.rating.points.total_cmp(&a.1.rating.points));
        let mut finalists = vec![latest];
        for generation in points.into_iter().filter_map(|(number, _)| history.at(number)) {
            let is_new =
                finalists.iter().all(|other| other.champion.genomes != generation.champion.genomes);
            if is_new && finalists.len() <= FINALISTS {
                finalists.push(generation);
            }
        }
        let finalists = finalists.into_iter().map(|of| (of.number, config.champion(of))).collect();
        let (config, bred, folder) = (config.clone(), latest.number, folder.cloned());
        self.task = Some(
            pool::start(None)
                .spawn(async move { (play_off(finalists, &config, bred, folder).await, bred) }),
        );
    }
}

/// The first finalist wins a tie. The winner is kept in the run's folder, for the list of runs.
async fn play_off(
    finalists: Vec<(u64, AgentFile)>,
    config: &RunConfig,
    bred: u64,
    folder: Option<PathBuf>,
) -> u64 {
    let (mut best, mut highest) = (&finalists[0], f64::MIN);
    for finalist in finalists.iter().filter(|_| finalists.len() > 1) {
        let subject = Subject::new(config.rules, finalist.1.mind.clone());
        let rating =
            jobs::run(MeasureRating(subject, fresh_dice(config.seed, bred), Effort::Close)).await;
        if let Some(rating) = rating.filter(|rating| rating.points > highest) {
            (best, highest) = (finalist, rating.points);
        }
    }
    let kept = folder
        .filter(|folder| fs::exists(folder))
        .map(|folder| atomic::replace(&folder.join(BEST), &best.1.to_text()));
    if let Some(Err(error)) = kept {
        warn!("the run's best champion is not kept: {error}");
    }
    best.0
}
