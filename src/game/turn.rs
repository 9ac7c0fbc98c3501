//! Ends a move: the game is won, or the mover rolls again, or the turn passes on.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Pause, Phase, Step, board::Counter, clock::Clock, during, movement::Landed, players::Players,
    table::Table,
};
use crate::{
    ai::library::Agent,
    rules::ur::{Move, Side},
};

/// Long enough to read why.
const PASS_SECONDS: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Turn>();
    app.add_systems(Update, (end_move, pass.run_if(during(Phase::Passing))).in_set(Step::Turn));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bonus {
    Rosette,
    Capture,
}

#[derive(Resource, Debug)]
pub struct Turn {
    pub side: Side,
    /// What earned the roll that is being played, if it is an extra one.
    pub bonus: Option<Bonus>,
    /// What the move that is landing has earned.
    pub(super) earned: Option<Bonus>,
}

impl Default for Turn {
    fn default() -> Self {
        Self { side: Side::Light, bonus: None, earned: None }
    }
}

impl Turn {
    fn advance(&mut self) {
        self.bonus = self.earned.take();
        if self.bonus.is_none() {
            self.side = self.side.other();
        }
    }
}

/// Who is to act, and how far they have come.
#[derive(SystemParam)]
pub struct Mover<'w> {
    pub turn: Res<'w, Turn>,
    pub players: Res<'w, Players>,
    phase: Option<Res<'w, State<Phase>>>,
    pause: Option<Res<'w, State<Pause>>>,
}

impl Mover<'_> {
    /// `None` for a person.
    pub fn agent(&self) -> Option<&Arc<Agent>> {
        self.players.of(self.turn.side).agent()
    }

    /// `None` away from the game.
    pub fn phase(&self) -> Option<Phase> {
        self.phase.as_ref().map(|phase| *phase.get())
    }

    /// `None` during a pause too.
    pub fn running_phase(&self) -> Option<Phase> {
        self.phase()
            .filter(|_| self.pause.as_ref().is_some_and(|pause| *pause.get() == Pause::Running))
    }

    pub fn is_person_in(&self, phase: Phase) -> bool {
        self.agent().is_none() && self.running_phase() == Some(phase)
    }
}

fn end_move(
    mut commands: Commands,
    mut landings: MessageReader<Landed>,
    counters: Query<&Counter>,
    mut table: ResMut<Table>,
    mut turn: ResMut<Turn>,
) {
    for landed in landings.read() {
        table.play(landed.chosen);
        let home = table.rules.route().home();
        if counters.iter().all(|counter| counter.side != turn.side || counter.square == home) {
            info!(winner = turn.side.name(), rolls = table.history.len(), "the game is over");
            commands.set_state(Phase::Over);
        } else {
            turn.advance();
            commands.set_state(Phase::AwaitingRoll);
        }
    }
}

fn pass(
    mut commands: Commands,
    clock: Res<Clock>,
    mut table: ResMut<Table>,
    mut turn: ResMut<Turn>,
) {
    if clock.in_phase >= PASS_SECONDS {
        table.play(Move::PASS);
        turn.advance();
        commands.set_state(Phase::AwaitingRoll);
    }
}
