//! A game between a run's two best agents. Each move is made by the best of that moment.

use std::time::Instant;

use bevy::prelude::*;

use super::{Control, Simulation, Status};
use crate::{
    ai::{Player, Species},
    game::Screen,
    rules::{
        Game,
        chance::Seed,
        ur::{Side, Ur, record::Record},
    },
};

const SECONDS_A_ROLL: f32 = 0.38;
const SECONDS_AFTER_A_WIN: f32 = 2.0;

#[derive(Resource)]
pub struct Exhibition {
    /// The champion is light.
    pub record: Record,
    pub wins: [u32; 2],
    /// Whether it goes on while the run is at rest.
    pub is_watched: bool,
    pub is_playing: bool,
    /// When the run began that it belongs to.
    run: Option<Instant>,
    waited: f32,
}

impl Default for Exhibition {
    fn default() -> Self {
        Self::new(Ur::default(), None)
    }
}

impl Exhibition {
    fn new(rules: Ur, run: Option<Instant>) -> Self {
        Self {
            record: Record::new(rules, rules.start()),
            wins: [0; 2],
            is_watched: false,
            is_playing: false,
            run,
            waited: 0.0,
        }
    }
}

pub(super) fn play(
    mut exhibition: ResMut<Exhibition>,
    mut controls: MessageReader<Control>,
    simulation: Res<Simulation>,
    (screen, time): (Res<State<Screen>>, Res<Time<Real>>),
) {
    for control in controls.read() {
        if let Control::Watch(is_watched) = *control {
            exhibition.is_watched = is_watched;
        }
    }
    let run = simulation.run.as_ref().filter(|_| **screen == Screen::Simulation);
    let Some((run, shown)) = run.and_then(|run| Some((run, run.shown()?))) else {
        return exhibition.is_playing = false;
    };
    let (rules, species) = (run.recipe.rules, run.recipe.genome);
    if exhibition.run != Some(run.started) {
        *exhibition = Exhibition::new(rules, Some(run.started));
    }
    exhibition.is_playing = exhibition.is_watched || run.status == Status::Running;
    exhibition.waited += if exhibition.is_playing { time.delta_secs() } else { 0.0 };
    let Exhibition { record, wins, waited, .. } = &mut *exhibition;
    if *waited < if record.winner().is_some() { SECONDS_AFTER_A_WIN } else { SECONDS_A_ROLL } {
        return;
    }
    *waited = 0.0;
    let games = wins[0] + wins[1];
    if record.winner().is_some() {
        return *record = Record::new(rules, rules.start_for(Side::BOTH[games as usize % 2]));
    }
    let position = *record.position();
    let player = match (position.turn(), &shown.runner_up, &shown.champion.genomes[..]) {
        (Side::Dark, Some(runner_up), [_]) => species.express(runner_up),
        (.., genomes) => species.express_all(genomes),
    };
    let mut chance =
        Seed(!run.recipe.seed).branch(games.into()).branch(record.plays().len() as u64).stream();
    let roll = rules.roll(&mut chance);
    if let Some(chosen) =
        player.choose(&rules, &position, rules.moves(&position, roll), &mut chance)
    {
        record.push(roll, chosen);
    }
    if let Some(winner) = record.winner() {
        wins[winner.seat()] += 1;
    }
}
