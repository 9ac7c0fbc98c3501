//! What can be seen of an agent's play in Ur.

use super::features::CENTRE;
use crate::{
    ai::habits::{Habit, Observer, Unit},
    games::ur::Ur,
};

static HOLDS_CENTRE: Habit = Habit {
    name: "centre",
    title: "Time on the centre rosette",
    unit: Unit::Share,
    statement: "holds the centre rosette {} of the time",
    lessons: ["leave the centre rosette", "hold the centre rosette"],
};

static CROWD: Habit = Habit {
    name: "crowd",
    title: "Counters on the board",
    unit: Unit::Mean,
    statement: "keeps {} counters on the board",
    lessons: ["run a few counters at a time", "bring many counters on"],
};

pub fn all() -> Vec<Observer<Ur>> {
    vec![
        Observer::captures(),
        Observer::danger(),
        Observer::<Ur>(&HOLDS_CENTRE, |_, position, _, _| {
            Some(position.mover().stands_on(CENTRE as u8).into())
        }),
        Observer::<Ur>(&CROWD, |_, position, _, _| Some(position.mover().squares().count() as f32)),
        Observer::appetite(),
    ]
}
