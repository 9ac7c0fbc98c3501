//! Ends a move: the game is won, or the mover rolls again, or the turn passes on.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    current::{CurrentGame, Mode, SessionEvent},
    preferences::Preferences,
    states::{Pause, Phase, Step},
};
use crate::{
    games::{Rules, erased::AnySession},
    rules::{Game, Seat, picture::Pictured},
    session::{Event, Play},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Turn>();
    app.add_systems(Update, end_move.in_set(Step::Turn));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bonus {
    Rosette,
    Capture,
    /// The roll itself gave another, as a 6 does in Ludo.
    Roll,
}

/// Whose turn it is seen to be. It passes on when a piece lands, and so is later than the session's.
#[derive(Resource, Debug, Default)]
pub struct Turn {
    pub seat: Seat,
    /// What earned the roll that is being played, if it is an extra one.
    pub bonus: Option<Bonus>,
    /// What the move that is landing has earned.
    pub(super) earned: Option<Bonus>,
}

impl Turn {
    pub(super) fn of(session: &AnySession) -> Self {
        let (rules, seat) = (session.game(), session.to_move());
        let bonus = session.plays().last().filter(|last| last.seat == seat).map(|last| {
            match (reaches_rosette(*rules, last), rules.captures(&last.before, last.chosen)) {
                (true, _) => Bonus::Rosette,
                (false, 1..) => Bonus::Capture,
                (false, 0) => Bonus::Roll,
            }
        });
        Self { seat, bonus, earned: None }
    }
}

pub fn reaches_rosette(rules: Rules, play: &Play<Rules>) -> bool {
    let route = rules.gesture(&play.before, play.chosen).route;
    route.last().is_some_and(|end| rules.rosettes().contains(end))
}

/// Who is to act, and how far they have come.
#[derive(SystemParam)]
pub struct Mover<'w> {
    pub turn: Res<'w, Turn>,
    phase: Option<Res<'w, State<Phase>>>,
    pause: Option<Res<'w, State<Pause>>>,
}

impl Mover<'_> {
    /// `None` on every screen but the one of a game that is being played.
    pub fn phase(&self) -> Option<Phase> {
        self.phase.as_ref().map(|phase| *phase.get())
    }

    /// The phase, or `None` during a pause.
    pub fn running_phase(&self) -> Option<Phase> {
        self.phase()
            .filter(|_| self.pause.as_ref().is_some_and(|pause| *pause.get() == Pause::Running))
    }

    /// Whose the dice are: in a replay, still the seat that threw them last.
    pub fn thrower(&self, current: &CurrentGame) -> Seat {
        let last = current
            .plays()
            .last()
            .filter(|_| current.mode == Mode::Replay && current.session().roll().is_none());
        last.map_or(self.turn.seat, |play| play.seat)
    }

    /// The roll that can be read off the dice, if there is one.
    pub fn shown_roll(&self, current: &CurrentGame) -> Option<u8> {
        // The turn passes on a frame before the phase does, and the last roll is not the next player's.
        let last = current
            .plays()
            .last()
            .filter(|play| self.phase().is_none() || play.seat == self.turn.seat);
        let (roll, last) = (current.session().roll(), last.map(|play| play.roll));
        match self.phase() {
            Some(Phase::AwaitingRoll | Phase::Rolling | Phase::Over) => None,
            _ => roll.or(last).filter(|_| current.rules().has_dice()),
        }
    }

    pub fn is_person_in(&self, phase: Phase, current: &CurrentGame) -> bool {
        current.is_persons_turn() && self.running_phase() == Some(phase)
    }

    /// Whether nothing will happen until a person acts.
    pub fn waits(&self, current: &CurrentGame, preferences: &Preferences) -> bool {
        let is_lesson = matches!(current.mode, Mode::Lesson(_));
        let is_by_hand =
            |is_automatic: bool| current.is_persons_turn() && (is_lesson || !is_automatic);
        match self.running_phase() {
            None | Some(Phase::Over) => true,
            Some(Phase::AwaitingRoll) => {
                is_by_hand(preferences.auto_roll) || current.roll_command().is_none()
            }
            Some(Phase::Choosing) => {
                is_by_hand(preferences.auto_move && current.offered().len() == 1)
            }
            Some(Phase::Rolling | Phase::Moving | Phase::Passing) => false,
        }
    }
}

fn end_move(
    mut commands: Commands,
    mut events: MessageReader<SessionEvent>,
    current: Res<CurrentGame>,
    mut turn: ResMut<Turn>,
) {
    for event in events.read() {
        match **event {
            Event::Captured(_) => _ = turn.earned.get_or_insert(Bonus::Capture),
            Event::ExtraRoll => turn.bonus = turn.earned.take().or(Some(Bonus::Roll)),
            Event::TurnTo(seat) => *turn = Turn { seat, ..default() },
            Event::Ended(outcome) => {
                info!(?outcome, plays = current.plays().len(), "the game is over")
            }
            _ => {}
        }
        if matches!(**event, Event::ExtraRoll | Event::TurnTo(_) | Event::Ended(_)) {
            commands.set_state(current.phase());
        }
    }
}
