//! Moves between the screens, and pauses.

use bevy::prelude::*;

use super::{
    current::CurrentGame,
    history::Archive,
    intent::Intent,
    roster::Roster,
    states::{Pause, Phase, Screen, Step},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (navigate, finish_loading.run_if(in_state(Screen::Loading))).in_set(Step::Setup),
    );
}

/// `interrupted` is the phase in which the game on the board was left for the simulation.
fn navigate(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    mut interrupted: Local<Option<Phase>>,
    screen: Res<State<Screen>>,
    phase: Option<Res<State<Phase>>>,
    next_phase: Res<NextState<Phase>>,
    current: Res<CurrentGame>,
) {
    for intent in intents.read() {
        match (intent, **screen) {
            (Intent::Pause, Screen::Playing) if !current.is_online() => {
                commands.set_state(Pause::Paused)
            }
            (Intent::Resume, Screen::Playing) if current.absent_seat().is_none() => {
                commands.set_state(Pause::Running)
            }
            (Intent::OpenMenu, from) if from.shows_a_game() => commands.set_state(Screen::Menu),
            (Intent::OpenSimulation | Intent::BreedDouble, Screen::Menu | Screen::Playing) => {
                *interrupted = match *next_phase {
                    NextState::Pending(next) | NextState::PendingIfNeq(next) => Some(next),
                    NextState::Unchanged => phase.as_ref().map(|phase| *phase.get()),
                };
                commands.set_state(Screen::Simulation);
            }
            (Intent::LeaveSimulation, Screen::Simulation) => match *interrupted {
                None | Some(Phase::Over) => commands.set_state(Screen::Menu),
                Some(phase) => {
                    commands.set_state(Screen::Playing);
                    commands.set_state(phase);
                    commands.set_state(Pause::Paused);
                }
            },
            _ => {}
        }
    }
}

fn finish_loading(mut commands: Commands, roster: Res<Roster>, archive: Res<Archive>) {
    if roster.is_ready && !archive.is_reading() {
        commands.set_state(Screen::Menu);
    }
}
