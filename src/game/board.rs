//! The things on the table, as entities.

use bevy::prelude::*;

use crate::rules::ur::{Cell, HAND, Side, Ur};

/// Everything that a new game clears away.
#[derive(Component, Default)]
pub struct OnTable;

#[derive(Component)]
#[require(OnTable)]
pub struct Square(pub Cell);

#[derive(Component)]
pub struct Rosette;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(OnTable)]
pub struct Counter {
    pub side: Side,
    /// Along its own route, from the hand to home.
    pub square: u8,
    /// Its place in the pile, counted from the bottom, while it is in hand or at home.
    pub slot: u8,
}

#[derive(Component)]
#[require(OnTable)]
pub struct Die {
    pub index: u8,
    /// Whether a marked tip is up.
    pub marked: bool,
}

pub(super) fn lay_out(commands: &mut Commands, rules: &Ur) {
    for (cell, rosette) in rules.route().cells() {
        commands.spawn(Square(cell)).insert_if(Rosette, || rosette);
    }
    for side in Side::BOTH {
        for slot in 0..rules.counters() {
            commands.spawn(Counter { side, square: HAND, slot });
        }
    }
    for index in 0..rules.dice().count() {
        commands.spawn(Die { index, marked: index % 2 == 0 });
    }
}
