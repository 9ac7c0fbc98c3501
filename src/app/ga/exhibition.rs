//! A game between a run's two best agents. Each move is made by the best of that moment.

use bevy::{prelude::*, tasks::Task};
use web_time::Instant;

use super::{run::Status, simulation::Simulation};
use crate::{
    agents::Mind,
    app::{signals::take_finished, states::Screen},
    games::{Move, Rules, erased::AnySession},
    jobs::{self, playing::PlayExhibition},
    rules::{Game, chance::Seed},
    session::Session,
};

const SECONDS_A_PLAY: f32 = 0.38;
const SECONDS_AFTER_A_WIN: f32 = 2.0;

#[derive(Resource)]
pub struct Exhibition {
    /// The champion has the first seat.
    pub session: AnySession,
    /// The champion's wins, and its rivals'.
    pub wins: [u32; 2],
    /// Whether it goes on while the run is at rest.
    pub is_watched: bool,
    pub is_playing: bool,
    /// When the run began that it belongs to.
    run: Option<Instant>,
    games: u32,
    waited: f32,
    /// Gives the next roll and move.
    thought: Option<Task<Option<(u8, Move)>>>,
}

impl Default for Exhibition {
    fn default() -> Self {
        Self::new(Rules::default(), None)
    }
}

impl Exhibition {
    fn new(rules: Rules, run: Option<Instant>) -> Self {
        Self {
            session: Session::new(rules),
            wins: [0; 2],
            is_watched: false,
            is_playing: false,
            run,
            games: 0,
            waited: 0.0,
            thought: None,
        }
    }
}

fn next_play(session: &AnySession, mind: Mind, seed: Seed) -> PlayExhibition {
    let (rules, plays) = (*session.game(), session.plays().len());
    let mind = if plays < rules.opening().into() { Mind::Random } else { mind };
    PlayExhibition { mind, rules, position: *session.position(), seed: seed.branch(plays as u64) }
}

pub(super) fn play(
    mut exhibition: ResMut<Exhibition>,
    simulation: Res<Simulation>,
    (screen, time): (Res<State<Screen>>, Res<Time<Real>>),
) {
    let exhibition = &mut *exhibition;
    let run = simulation.run.as_ref().filter(|_| **screen == Screen::Simulation);
    let Some((run, shown)) = run.and_then(|run| Some((run, run.shown()?))) else {
        return exhibition.is_playing = false;
    };
    if exhibition.run != Some(run.started) {
        *exhibition = Exhibition::new(run.config.rules, Some(run.started));
    }
    if let Some((roll, chosen)) = take_finished(&mut exhibition.thought).flatten() {
        if let Err(why) = exhibition.session.play(roll, chosen) {
            warn!("the exhibition game cannot go on: {why}");
        }
        let winner = exhibition.session.winner();
        winner.into_iter().for_each(|seat| exhibition.wins[seat.min(1)] += 1);
    }
    exhibition.is_playing = exhibition.is_watched || run.status == Status::Running;
    exhibition.waited += if exhibition.is_playing { time.delta_secs() } else { 0.0 };
    let is_over = exhibition.session.is_over();
    if exhibition.waited < if is_over { SECONDS_AFTER_A_WIN } else { SECONDS_A_PLAY }
        || exhibition.thought.is_some()
    {
        return;
    }
    exhibition.waited = 0.0;
    if is_over {
        exhibition.games += 1;
        return exhibition.session = Session::new(run.config.rules);
    }
    let genomes =
        match (exhibition.session.to_move(), &shown.runner_up, &shown.champion.genomes[..]) {
            (1.., Some(runner_up), [_]) => std::slice::from_ref(runner_up),
            (.., genomes) => genomes,
        };
    let (mind, seed) =
        (run.config.genome.mind(genomes), Seed(!run.config.seed).branch(exhibition.games.into()));
    exhibition.thought = Some(jobs::spawn(next_play(&exhibition.session, mind, seed)));
}
