//! Throws the dice, and waits for them to settle.

use bevy::prelude::*;

use super::{Intent, Phase, Step, board::Die, clock::Clock, during, table::Table, turn::Mover};

pub const TUMBLE_SECONDS: f32 = 0.7;
/// Long enough to see where the last move ended.
const COMPUTER_WAITS_SECONDS: f32 = 0.55;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (throw, settle.run_if(during(Phase::Rolling))).in_set(Step::Dice));
}

fn throw(
    mut intents: MessageReader<Intent>,
    mover: Mover,
    clock: Res<Clock>,
    mut table: ResMut<Table>,
    mut dice: Query<&mut Die>,
    mut next: ResMut<NextState<Phase>>,
) {
    let asked = intents.read().filter(|intent| matches!(intent, Intent::Roll)).count() > 0;
    let ready =
        if mover.agent().is_some() { clock.in_phase >= COMPUTER_WAITS_SECONDS } else { asked };
    if !ready || mover.running_phase() != Some(Phase::AwaitingRoll) {
        return;
    }
    let throw = { table.rules }.throw(&mut table.dice);
    table.roll = Some(throw.roll());
    for mut die in &mut dice {
        die.marked = throw.is_marked(die.index);
    }
    NextState::set(&mut next, Phase::Rolling);
}

fn settle(clock: Res<Clock>, table: Res<Table>, mut next: ResMut<NextState<Phase>>) {
    if clock.in_phase >= TUMBLE_SECONDS {
        let passes = table.moves().is_some_and(|moves| moves.is_pass());
        NextState::set(&mut next, if passes { Phase::Passing } else { Phase::Choosing });
    }
}
