//! The game's own time, which follows the chosen pace and stops for a pause.

use bevy::prelude::*;

use super::{Busy, Pause, Phase, Step, preferences::Preferences, turn::Mover};
use crate::store::settings::Pace;

pub fn plugin(app: &mut App) {
    app.init_resource::<Clock>();
    app.add_systems(Update, (tick, keep_ticking).in_set(Step::Clock));
}

/// In seconds at the normal pace.
#[derive(Resource, Default)]
pub struct Clock {
    /// Since the last frame.
    pub delta: f32,
    pub in_phase: f32,
}

fn tick(
    mut clock: ResMut<Clock>,
    mut transitions: MessageReader<StateTransitionEvent<Phase>>,
    time: Res<Time>,
    preferences: Res<Preferences>,
    pause: Option<Res<State<Pause>>>,
) {
    let speed = match preferences.pace {
        _ if pause.is_none_or(|pause| **pause == Pause::Paused) => 0.0,
        Pace::Normal => 1.0,
        Pace::Quick => 2.2,
        Pace::Instant => 1e4,
    };
    clock.delta = time.delta_secs() * speed;
    clock.in_phase += clock.delta;
    if transitions.read().count() > 0 {
        clock.in_phase = 0.0;
    }
}

fn keep_ticking(mover: Mover, mut busy: MessageWriter<Busy>) {
    let waits = |phase| {
        phase == Phase::Over
            || mover.is_person_in(Phase::AwaitingRoll)
            || mover.is_person_in(Phase::Choosing)
    };
    if mover.running_phase().is_some_and(|phase| !waits(phase)) {
        busy.write(Busy);
    }
}
