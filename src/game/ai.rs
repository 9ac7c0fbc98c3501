//! The AI plugin: a computer's move is chosen in the task pool, never in a frame.

use std::sync::Arc;

use bevy::{prelude::*, tasks::Task};

use super::{
    Phase, Step, clock::Clock, during, movement::Chosen, table::Table, take_finished, turn::Mover,
};
use crate::{
    ai::Player,
    lab::pool,
    rules::{chance::Stream, ur::Move},
};

/// Long enough to read the roll before the counter moves.
const SHOWS_ROLL_SECONDS: f32 = 0.6;

pub fn plugin(app: &mut App) {
    app.init_resource::<Thought>();
    app.add_systems(Update, think.run_if(during(Phase::Choosing)).in_set(Step::Choice));
    app.add_systems(OnExit(Phase::Choosing), forget);
}

/// The choice under way, with the agent's own chance as it will be afterwards.
#[derive(Resource, Default)]
struct Thought(Option<Task<(Option<Move>, Stream)>>);

fn think(
    mut thought: ResMut<Thought>,
    mover: Mover,
    clock: Res<Clock>,
    mut table: ResMut<Table>,
    mut chosen: MessageWriter<Chosen>,
) {
    if mover.players.is_changed() {
        thought.0 = None;
    }
    let (Some(agent), Some(moves)) = (mover.agent(), table.moves()) else { return };
    let seat = mover.turn.side.seat();
    if thought.0.is_none() {
        let (agent, rules, position) = (Arc::clone(agent), table.rules, table.position);
        let mut chance = table.minds[seat].clone();
        let choice = async move {
            (agent.file.mind.player().choose(&rules, &position, moves, &mut chance), chance)
        };
        thought.0 = Some(pool::start(None).spawn(choice));
    }
    if clock.in_phase >= SHOWS_ROLL_SECONDS
        && let Some((choice, chance)) = take_finished(&mut thought.0)
    {
        table.minds[seat] = chance;
        chosen.write_batch(choice.map(Chosen));
    }
}

fn forget(mut thought: ResMut<Thought>) {
    thought.0 = None;
}
