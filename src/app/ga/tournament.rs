//! The lab's tournament, played in the task pool.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use bevy::{prelude::*, tasks::Task};

use super::simulation::Simulation;
use crate::{
    agents::library::NamedAgent,
    ai::pool,
    app::{
        signals::{Busy, take_finished},
        solutions::Solutions,
        states::Screen,
    },
    games::Rules,
    lab::{
        duel::pair_count,
        tournament::{Field, Tournament},
    },
    rules::chance::Seed,
};

#[derive(Message, Clone, Debug)]
pub enum Request {
    /// Begins a tournament of this many games a pair. An agent that needs a missing table is left
    /// out.
    Begin(Vec<Arc<NamedAgent>>, u64),
    Cancel,
}

pub struct Results {
    pub entrants: Vec<Arc<NamedAgent>>,
    pub played: Tournament,
    /// The entrants by number, from the best result down.
    pub standings: Vec<usize>,
    pub rules: Rules,
    pub games: u64,
    pub seed: u64,
}

#[derive(Resource, Default)]
pub struct LabTournament {
    pub results: Option<Results>,
    task: Option<Task<Option<Results>>>,
    played: Arc<AtomicU64>,
    total: u64,
}

impl LabTournament {
    /// The fraction of the games that are played; `None` unless a tournament is in progress.
    pub fn progress(&self) -> Option<f32> {
        self.task.as_ref().map(|_| self.played.load(Ordering::Relaxed) as f32 / self.total as f32)
    }
}

pub(super) fn update(
    mut tournament: ResMut<LabTournament>,
    mut requests: MessageReader<Request>,
    (simulation, solutions, screen): (Res<Simulation>, Res<Solutions>, Res<State<Screen>>),
    mut busy: MessageWriter<Busy>,
) {
    for request in requests.read() {
        tournament.task = None;
        let &Request::Begin(ref entrants, games) = request else { continue };
        let rules = simulation.plan.config.rules;
        let solution = solutions.of(rules).cloned();
        let can_play = |agent: &&Arc<NamedAgent>| {
            agent.file.plays(rules) && (solution.is_some() || !agent.file.mind.needs_table())
        };
        let entrants: Vec<_> = entrants.iter().filter(can_play).cloned().collect();
        if entrants.len() < 2 {
            continue;
        }
        let seed = simulation.plan.next_seed();
        (tournament.played, tournament.total) =
            (Arc::default(), pair_count(entrants.len()) * games);
        let count = Arc::clone(&tournament.played);
        tournament.task = Some(pool::start(None).spawn(async move {
            let minds: Vec<_> = entrants.iter().map(|agent| agent.file.mind.clone()).collect();
            let mut tick = |_: &_, _| {
                count.fetch_add(1, Ordering::Relaxed);
                std::ops::ControlFlow::Continue(())
            };
            let field = Field {
                rules,
                minds: &minds,
                solution: solution.as_ref(),
                seed: Seed(seed),
                games,
                names: None,
            };
            let mut played = Tournament::new(minds.len());
            played.play(field, &mut tick).await?;
            let standings = played.standings().into_iter().map(|(entrant, _)| entrant).collect();
            Some(Results { standings, entrants, played, rules, games, seed })
        }));
    }
    if **screen != Screen::Simulation {
        tournament.task = None;
    }
    if let Some(results) = take_finished(&mut tournament.task).flatten() {
        info!(entrants = results.entrants.len(), results.games, "a tournament is over");
        tournament.results = Some(results);
    }
    if tournament.task.is_some() {
        busy.write(Busy);
    }
}
