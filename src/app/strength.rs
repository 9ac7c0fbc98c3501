//! Measures the agents that the screens ask about, on the ladder's scale, for as long as they ask.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use bevy::{prelude::*, tasks::Task};

use super::{
    signals::{Busy, take_finished},
    solutions::Solutions,
    states::Step,
};
use crate::{
    agents::{
        Mind,
        ladder::{self, Rating},
        library::NamedAgent,
    },
    games::Rules,
    jobs::{self, measuring::MeasureProfile},
    lab::profile::{Effort, Profile, Subject},
    rules::chance::Seed,
};

/// Fixed, so that a figure is the same at every launch, and a change in it is a change in the play.
const SEED: Seed = Seed(1);
/// More than a screen can show at once.
const MOST_KEPT: usize = 256;

pub fn plugin(app: &mut App) {
    app.init_resource::<Strengths>();
    app.add_systems(Update, measure.in_set(Step::Saving));
}

/// Why there is no figure.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unrated {
    #[error("Measuring its strength…")]
    Measuring,
    #[error("Too slow to be rated here")]
    Slow,
    #[error("Unrated until the game is solved")]
    NeedsTable,
    #[error("An outside engine")]
    Engine,
}

/// A mind, and the usual rules of the rule set that it is measured under.
type Key = (Rules, Mind);

#[derive(Resource, Default)]
pub struct Strengths {
    /// The latest first.
    known: VecDeque<(Key, Result<Profile, Unrated>)>,
    /// What has been asked for since the last frame, and is not known.
    wanted: Mutex<Vec<Key>>,
    measuring: Option<Key>,
    task: Option<Task<Option<Profile>>>,
}

impl Strengths {
    /// Asking is what has it measured.
    pub fn profile(&self, rules: Rules, mind: &Mind) -> Result<&Profile, Unrated> {
        // Its program is run only for a game that the user plays.
        if mind.engine().is_some() {
            return Err(Unrated::Engine);
        }
        let rules = rules.usual();
        if let Some((_, known)) =
            self.known.iter().find(|(key, _)| key.0 == rules && key.1 == *mind)
        {
            return known.as_ref().map_err(|&why| why);
        }
        self.wanted.lock().unwrap_or_else(PoisonError::into_inner).push((rules, mind.clone()));
        Err(Unrated::Measuring)
    }

    /// A built-in agent's is stored.
    pub fn rating(&self, rules: Rules, agent: &NamedAgent) -> Result<Rating, Unrated> {
        ladder::rating(rules, &agent.name)
            .map_or_else(|| Ok(self.profile(rules, &agent.file.mind)?.rating), Ok)
    }
}

fn measure(
    mut strengths: ResMut<Strengths>,
    solutions: Res<Solutions>,
    mut busy: MessageWriter<Busy>,
) {
    let Strengths { known, wanted, measuring, task } = &mut *strengths;
    let mut wanted = std::mem::take(wanted.get_mut().unwrap_or_else(PoisonError::into_inner));
    known.retain(|((rules, _), known)| {
        *known != Err(Unrated::NeedsTable) || solutions.of(*rules).is_none()
    });
    if !wanted.is_empty() {
        busy.write(Busy);
    }
    if let Some((profile, key)) =
        take_finished(task).and_then(|profile| Some((profile, measuring.take()?)))
    {
        let lacks_table = key.1.needs_table() && solutions.of(key.0).is_none();
        wanted.retain(|other| *other != key);
        known.push_front((
            key,
            profile.ok_or(if lacks_table { Unrated::NeedsTable } else { Unrated::Slow }),
        ));
        known.truncate(MOST_KEPT);
    }
    if measuring.as_ref().is_none_or(|key| !wanted.contains(key)) {
        *measuring = wanted.into_iter().next();
        *task = measuring.clone().map(|(rules, mind)| {
            let subject =
                Subject { solution: solutions.of(rules).cloned(), ..Subject::new(rules, mind) };
            jobs::spawn(MeasureProfile(subject, SEED, Effort::Close))
        });
    }
}
