//! Measures every agent under the chosen rules, for the menu to show: against perfect play, or
//! against `greedy` while there is no table.

use std::sync::Arc;

use bevy::{prelude::*, tasks::Task};

use super::{
    Busy, Step, lineup::Lineup, preferences::Preferences, roster::Roster, solving::Solutions,
    take_finished,
};
use crate::{
    ai::library::Agent,
    lab::{pool, runs::strength::Gauge, tally::Rate},
    rules::{
        chance::Seed,
        ur::{Side, Ur},
    },
};

pub const GAMES_AGAINST_GREEDY: u64 = 10_000;
pub const GAMES_AGAINST_PERFECT: u64 = 3_000;
/// Fixed, so that a figure is the same at every launch.
const SEED: Seed = Seed(1);

pub fn plugin(app: &mut App) {
    app.init_resource::<Strengths>();
    app.add_systems(Update, measure.in_set(Step::Keeping));
}

#[derive(Resource, Default)]
pub struct Strengths {
    rules: Ur,
    pub is_against_perfect: bool,
    measured: Vec<(Arc<Agent>, Rate)>,
    task: Option<Task<(Arc<Agent>, Rate)>>,
}

impl Strengths {
    pub fn of(&self, agent: &Arc<Agent>) -> Option<Rate> {
        self.measured.iter().find(|(measured, _)| measured == agent).map(|&(_, rate)| rate)
    }
}

fn measure(
    mut strengths: ResMut<Strengths>,
    (lineup, roster): (Res<Lineup>, Res<Roster>),
    (preferences, solutions): (Res<Preferences>, Res<Solutions>),
    mut busy: MessageWriter<Busy>,
) {
    let (rules, solution) = (preferences.rules, solutions.of(preferences.rules));
    if (strengths.rules, strengths.is_against_perfect) != (rules, solution.is_some()) {
        *strengths = Strengths { rules, is_against_perfect: solution.is_some(), ..default() };
    }
    if let Some(measured) = take_finished(&mut strengths.task) {
        strengths.measured.push(measured);
    }
    // In the order that the menu shows them.
    let seated = Side::BOTH.into_iter().filter_map(|side| lineup.of(side).agent());
    let mut agents = seated
        .chain(roster.own())
        .chain(roster.built_in())
        .filter(|agent| strengths.of(agent).is_none());
    let Some(agent) =
        agents.find(|agent| solution.is_some() || !agent.file.mind.needs_table()).cloned()
    else {
        return;
    };
    if strengths.task.is_none()
        && let Some(player) = agent.file.mind.player_with(solution)
    {
        let games = if solution.is_some() { GAMES_AGAINST_PERFECT } else { GAMES_AGAINST_GREEDY };
        let rate = Gauge::best(solution).measure(rules, player, SEED, games);
        strengths.task = Some(pool::start(None).spawn(async move { (agent, rate.await) }));
    }
    busy.write(Busy);
}
