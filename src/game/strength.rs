//! Measures every agent under the chosen rules, for the menu to show: against perfect play, or
//! against `greedy` while there is no table.

use std::sync::Arc;

use bevy::{prelude::*, tasks::Task};

use super::{
    Busy, Step, lineup::Lineup, preferences::Preferences, roster::Roster, solving::Solutions,
    take_finished,
};
use crate::{
    ai::{library::Agent, ur::UrPlayer},
    lab::{coach::grade::Exam, duel::duel, pool},
    rules::{
        chance::Seed,
        ur::{Side, Ur},
    },
};

pub const GAMES_AGAINST_GREEDY: u64 = 10_000;
pub const GAMES_AGAINST_PERFECT: u64 = 3_000;
/// Fixed, so that a figure is the same at every launch.
const SEED: Seed = Seed(1);

/// A win rate and its 95% interval.
type Rate = (f64, [f64; 2]);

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
    let Some((agent, player)) =
        agents.find_map(|agent| Some((Arc::clone(agent), agent.file.mind.player_with(solution)?)))
    else {
        return;
    };
    let solution = solution.cloned();
    let rate = async move {
        if let Some(solution) = solution {
            let exam =
                Exam { rules, seed: SEED, games: Some(GAMES_AGAINST_PERFECT), finds_faults: false };
            return (agent, exam.sit(player, solution, || {}).await.win_rate());
        }
        let tally = duel(rules, [player, UrPlayer::Greedy], SEED, GAMES_AGAINST_GREEDY).await;
        (agent, (tally.win_rate(), tally.interval()))
    };
    strengths.task.get_or_insert_with(|| pool::start(None).spawn(rate));
    busy.write(Busy);
}
