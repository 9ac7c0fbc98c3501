//! Looks for the tables that are needed, and solves one with the player's consent while play goes on.

use bevy::prelude::*;

use super::{
    current::CurrentGame,
    ga::{Simulation, trainings::Trainings},
    intent::Intent,
    launch::Launch,
    lineup::Lineup,
    preferences::Preferences,
    save_queue::SaveQueue,
    signals::Busy,
    solutions::{Solutions, collect},
    states::{Screen, Step},
};
use crate::{
    IS_BROWSER,
    agents::Player,
    ai::pool,
    games::{Rules, ur::solve::Tables},
};

pub fn plugin(app: &mut App) {
    let tables = Tables::new(&app.world().resource::<Launch>().folder, pool::start(None));
    app.insert_resource(Solutions::new(tables));
    app.add_systems(Update, (take_requests, collect, seek_and_offer).chain().in_set(Step::Setup));
}

fn take_requests(
    mut intents: MessageReader<Intent>,
    mut solutions: ResMut<Solutions>,
    mut saves: ResMut<SaveQueue>,
) {
    for intent in intents.read() {
        match intent {
            Intent::LookInFolder => solutions.sought.clear(),
            &Intent::OfferSolve(rules) if solutions.solving().is_none() && !IS_BROWSER => {
                solutions.question = Some(rules)
            }
            &Intent::AnswerSolve(is_accepted) => {
                let Some(rules) = solutions.question.take() else { continue };
                // Neither a no nor a cancel is answered with the question again.
                solutions.declined.push(rules);
                if is_accepted {
                    solutions.begin(rules);
                }
            }
            Intent::CancelSolve => solutions.cancel(),
            Intent::DeleteTable(stored) => solutions.delete(stored.clone(), &mut saves),
            _ => {}
        }
    }
}

/// Looks for the tables of the rules in use, and offers to solve one that is needed and missing.
fn seek_and_offer(
    mut solutions: ResMut<Solutions>,
    (current, preferences, lineup): (Res<CurrentGame>, Res<Preferences>, Res<Lineup>),
    (screen, saves): (Res<State<Screen>>, Res<SaveQueue>),
    (simulation, trainings): (Res<Simulation>, Res<Trainings>),
    mut busy: MessageWriter<Busy>,
) {
    let rules = current.rules();
    let in_training = trainings
        .trainer
        .iter()
        .map(|trainer| trainer.rules)
        .chain(trainings.unfinished.iter().map(|(_, progress)| progress.plan.rules));
    let in_lab = simulation
        .run
        .iter()
        .map(|run| run.config.rules)
        .chain([simulation.plan.config.rules])
        .chain(in_training)
        .filter_map(Rules::ur);
    let mut in_use =
        rules.ur().into_iter().chain(in_lab.filter(|_| **screen == Screen::Simulation));
    let unsought = in_use.find(|rules| !solutions.sought.contains(rules));
    if let Some(rules) = unsought.filter(|_| !solutions.is_searching() && saves.is_idle()) {
        solutions.seek(rules);
    }
    if solutions.is_searching() || unsought.is_some() {
        busy.write(Busy);
    }
    let is_needed = match **screen {
        Screen::Menu => lineup.players(rules, &preferences).iter().any(Player::needs_table),
        Screen::Playing if current.is_casual() => {
            preferences.is_coached() || current.game.players.iter().any(Player::needs_table)
        }
        Screen::Analysis => true,
        _ => false,
    };
    if let Some(rules) = rules.ur()
        && is_needed
        && !IS_BROWSER
        && solutions.lacks(rules)
        && solutions.solving().is_none()
        && !solutions.declined.contains(&rules)
    {
        solutions.question.get_or_insert(rules);
    }
}
