//! The lab's tournament.

use std::sync::Arc;

use bevy::prelude::*;

use super::simulation::Simulation;
use crate::{
    agents::library::NamedAgent,
    app::{signals::Busy, solutions::Solutions, states::Screen},
    games::Rules,
    jobs::{link::RunningJob, measuring::PlayTournament},
    lab::tournament::Tournament,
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

struct UnderWay {
    job: RunningJob<PlayTournament>,
    progress: f32,
    /// The results, but for the games.
    results: Results,
}

#[derive(Resource, Default)]
pub struct LabTournament {
    pub results: Option<Results>,
    under_way: Option<UnderWay>,
}

impl LabTournament {
    /// The fraction of the games that are played; `None` unless a tournament is in progress.
    pub fn progress(&self) -> Option<f32> {
        self.under_way.as_ref().map(|under_way| under_way.progress)
    }
}

pub(super) fn update(
    mut tournament: ResMut<LabTournament>,
    mut requests: MessageReader<Request>,
    (simulation, solutions, screen): (Res<Simulation>, Res<Solutions>, Res<State<Screen>>),
    mut busy: MessageWriter<Busy>,
) {
    for request in requests.read() {
        tournament.under_way = None;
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
        let minds = entrants.iter().map(|agent| agent.file.mind.clone()).collect();
        let job = RunningJob::start(
            PlayTournament { rules, minds, seed: Seed(seed), games, solution },
            None,
        );
        let played = Tournament::new(entrants.len());
        let results = Results { entrants, played, standings: Vec::new(), rules, games, seed };
        tournament.under_way = Some(UnderWay { job, progress: 0.0, results });
    }
    let Some(mut under_way) =
        tournament.under_way.take().filter(|_| **screen == Screen::Simulation)
    else {
        return;
    };
    let (mut progress, ended) = under_way.job.poll();
    under_way.progress = progress.pop().unwrap_or(under_way.progress);
    match ended {
        Some(Some(played)) => {
            let standings = played.standings().into_iter().map(|(entrant, _)| entrant).collect();
            let results = Results { played, standings, ..under_way.results };
            info!(entrants = results.entrants.len(), results.games, "a tournament is over");
            tournament.results = Some(results);
        }
        Some(None) => {}
        None => tournament.under_way = Some(under_way),
    }
    busy.write(Busy);
}
