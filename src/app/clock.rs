//! The game's own time, which follows the chosen pace, leaps at a click and stops for a pause.

use bevy::prelude::*;

use super::{
    current::{CurrentGame, Mode},
    intent::Intent,
    online::Cue,
    preferences::Preferences,
    signals::Busy,
    states::{Phase, Screen, Step},
    turn::Mover,
};
use crate::{archive::settings::Pace, rules::Seat};

/// Longer than anything lasts.
const LEAP_SECONDS: f32 = 10.0;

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
    /// The time in this phase by the wall clock.
    pub unhurried: f32,
    /// The seat of the computer whose turn is being skipped.
    skipped: Option<Seat>,
}

fn speed_of(pace: Pace) -> f32 {
    match pace {
        Pace::Slow => 0.6,
        Pace::Normal => 1.0,
        Pace::Quick => 2.2,
        Pace::Instant => 1e4,
    }
}

fn tick(
    mut clock: ResMut<Clock>,
    mut transitions: MessageReader<StateTransitionEvent<Phase>>,
    mut intents: MessageReader<Intent>,
    (time, screen): (Res<Time>, Res<State<Screen>>),
    (preferences, current): (Res<Preferences>, Res<CurrentGame>),
    mover: Mover,
) {
    let skips = intents.read().filter(|intent| matches!(intent, Intent::Skip)).count() > 0;
    let is_held = **screen == Screen::Simulation || mover.phase() != mover.running_phase();
    let elapsed = if is_held { 0.0 } else { time.delta_secs() };
    // A lesson's words must be read.
    let fastest = if matches!(current.mode, Mode::Lesson(_)) { 1.0 } else { f32::MAX };
    // A game of many small moves, such as Ludo, goes by faster.
    let tempo = (current.rules().scale().choices_a_game as f32 / 100.0).max(1.0).powi(2);
    let slowest = current.following().map_or(0.0, |following| following.speed);
    let speed = (tempo * speed_of(preferences.pace).max(slowest)).min(fastest);
    // Where a person plays, the skip lasts until it is their turn.
    let (seat, game) = (mover.turn.seat, &current.game);
    let is_under_way = mover.running_phase().is_some_and(|phase| phase != Phase::Over);
    let may_skip = is_under_way
        && current.beat().is_none()
        && game.players.get(seat).is_some_and(|player| !player.is_person());
    clock.skipped = skips
        .then_some(seat)
        .or(clock.skipped)
        .filter(|&first| may_skip && (first == seat || game.has_people()));
    clock.delta =
        if (skips || clock.skipped.is_some()) && !is_held { LEAP_SECONDS } else { elapsed * speed };
    clock.in_phase += clock.delta;
    clock.unhurried += elapsed;
    if transitions.read().count() > 0 {
        (clock.in_phase, clock.unhurried) = (0.0, 0.0);
    }
}

fn keep_ticking(
    mover: Mover,
    current: Res<CurrentGame>,
    preferences: Res<Preferences>,
    mut busy: MessageWriter<Busy>,
) {
    // The server's next word will wake the window.
    let is_in_motion = matches!(mover.phase(), Some(Phase::Rolling | Phase::Moving));
    if !mover.waits(&current, &preferences) && (is_in_motion || current.cue() != Some(Cue::Wait)) {
        busy.write(Busy);
    }
}
