//! Measures every agent against `greedy`, under the chosen rules, for the menu to show.

use std::sync::Arc;

use bevy::{prelude::*, tasks::Task};

use super::{Busy, Step, lineup::Lineup, preferences::Preferences, roster::Roster, take_finished};
use crate::{
    ai::{library::Agent, ur::UrPlayer},
    lab::{duel::duel, pool, tally::Tally},
    rules::{
        chance::Seed,
        ur::{Side, Ur},
    },
};

const GAMES: u64 = 10_000;
/// Fixed, so that a figure is the same at every launch.
const SEED: Seed = Seed(1);

pub fn plugin(app: &mut App) {
    app.init_resource::<Strengths>();
    app.add_systems(Update, measure.in_set(Step::Setup));
}

#[derive(Resource, Default)]
pub struct Strengths {
    rules: Ur,
    measured: Vec<(Arc<Agent>, Tally)>,
    task: Option<Task<(Arc<Agent>, Tally)>>,
}

impl Strengths {
    pub fn of(&self, agent: &Arc<Agent>) -> Option<Tally> {
        let (_, tally) = self.measured.iter().find(|(measured, _)| measured == agent)?;
        Some(*tally)
    }
}

fn measure(
    mut strengths: ResMut<Strengths>,
    (lineup, roster): (Res<Lineup>, Res<Roster>),
    preferences: Res<Preferences>,
    mut busy: MessageWriter<Busy>,
) {
    let rules = preferences.rules;
    if strengths.rules != rules {
        *strengths = Strengths { rules, ..default() };
    }
    if let Some((agent, tally)) = take_finished(&mut strengths.task) {
        strengths.measured.push((agent, tally));
    }
    // In the order that the menu shows them.
    let seated = Side::BOTH.into_iter().filter_map(|side| lineup.of(side).agent());
    let mut agents = seated.chain(roster.own()).chain(roster.built_in());
    let Some(agent) = agents.find(|agent| strengths.of(agent).is_none()).cloned() else {
        return;
    };
    strengths.task.get_or_insert_with(|| {
        let games = duel(rules, [agent.file.mind.player(), UrPlayer::Greedy], SEED, GAMES);
        pool::start(None).spawn(async move { (agent, games.await) })
    });
    busy.write(Busy);
}
