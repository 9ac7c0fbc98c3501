//! Measures a run's champions, or a training's agents, on the ladder's scale. The tasks never affect the run.

use std::{collections::BTreeMap, time::Duration};

use bevy::tasks::Task;
use web_time::Instant;

use crate::{
    agents::Mind,
    ai::pool,
    app::signals::take_finished,
    games::Rules,
    jobs::{self, measuring::MeasureProfile},
    lab::{
        evolve::{Generation, History, fresh_dice},
        profile::{Effort, Profile, Subject},
        runs::RunConfig,
    },
    rules::chance::Seed,
};

const POINTS: u64 = 40;
const BETWEEN_LIVE_POINTS: Duration = Duration::from_millis(600);
/// A run that is going on has this many times as long as its measurements take.
const RUN_TO_MEASURE: u32 = 40;
/// But where they are slow, the card would then be long out of date.
const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// An agent that is too slow to measure has `None`.
type Points = Vec<(u64, Option<Profile>)>;

#[derive(Default)]
pub struct Curve {
    /// By generation or round.
    points: BTreeMap<u64, Option<Profile>>,
    task: Option<Task<(Points, Instant)>>,
    /// When the next point of a live run is due.
    due: Option<Instant>,
}

impl Curve {
    pub fn points(&self) -> impl DoubleEndedIterator<Item = (u64, &Profile)> {
        self.points.iter().filter_map(|(&number, profile)| Some((number, profile.as_ref()?)))
    }

    /// The last point that is not after this generation.
    pub fn up_to(&self, number: u64) -> Option<(u64, &Profile)> {
        self.points().rfind(|&(measured, _)| measured <= number)
    }

    pub(super) fn is_measuring(&self) -> bool {
        self.task.is_some()
    }

    /// Measures the latest champions of a running run, and fills in the gaps once it is at rest.
    pub(super) fn follow_run(&mut self, config: &RunConfig, history: &History, is_at_rest: bool) {
        let is_due = self.is_due(is_at_rest);
        let Some(latest) = history.all().last().filter(|_| is_due) else { return };
        let stride = latest.number.div_ceil(POINTS);
        let lacks = |generation: &&Generation, reach| {
            let nearby = generation.number.saturating_sub(reach)..=generation.number;
            self.points.range(nearby).next().is_none()
        };
        let mut due: Vec<&Generation> = if is_at_rest {
            let marks = (0..POINTS).filter_map(|mark| history.at(1 + mark * stride));
            let marks = marks.filter(|mark| lacks(mark, stride / 2));
            Some(latest)
                .filter(|latest| lacks(latest, 0))
                .into_iter()
                .chain(marks)
                .take(4)
                .collect()
        } else {
            [&history.all()[0], latest].into_iter().filter(|end| lacks(end, stride / 4)).collect()
        };
        due.sort_by_key(|generation| generation.number);
        due.dedup_by_key(|generation| generation.number);
        let champion = |of: &Generation| (of.number, config.genome.mind(&of.champion.genomes));
        self.measure(config.rules, config.seed, due.into_iter().map(champion).collect());
    }

    pub(super) fn follow_training(
        &mut self,
        rules: Rules,
        round: u64,
        mind: &Mind,
        is_at_rest: bool,
    ) {
        if self.is_due(is_at_rest) && !self.points.contains_key(&round) {
            self.measure(rules, 0, vec![(round, mind.clone())]);
        }
    }

    /// Also takes in the points that have been measured.
    fn is_due(&mut self, is_at_rest: bool) -> bool {
        if let Some((points, due)) = take_finished(&mut self.task) {
            self.points.extend(points);
            self.due = Some(due);
        }
        self.task.is_none() && (is_at_rest || self.due.is_none_or(|due| Instant::now() >= due))
    }

    fn measure(&mut self, rules: Rules, seed: u64, minds: Vec<(u64, Mind)>) {
        // The points share their dice, so that a step in the curve is a change in the play.
        let dice: Seed = fresh_dice(seed, 0);
        self.task = (!minds.is_empty()).then(|| {
            pool::start(None).spawn(async move {
                let (begun, mut points) = (Instant::now(), Vec::new());
                for (number, mind) in minds {
                    let job = MeasureProfile(Subject::new(rules, mind), dice, Effort::Quick);
                    points.push((number, jobs::run(job).await));
                }
                let due = begun + BETWEEN_LIVE_POINTS.max(RUN_TO_MEASURE * begun.elapsed());
                (points, due.min(Instant::now() + LONGEST_WAIT))
            })
        });
    }
}
