//! What lies on the table: sprites for the game's entities, and their motion.

pub mod art;
pub mod board;
mod counters;
mod dice;
mod effects;
pub mod places;
mod tabletop;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        art::plugin,
        tabletop::plugin,
        board::plugin,
        counters::plugin,
        dice::plugin,
        effects::plugin,
    ));
}

/// From the bottom up.
mod depth {
    pub const TABLETOP: f32 = 0.0;
    pub const FRAME: f32 = 1.0;
    pub const SQUARE: f32 = 2.0;
    pub const TRACE: f32 = 3.0;
    pub const UNDER_COUNTERS: f32 = 4.0;
    pub const COUNTER: f32 = 10.0;
    pub const AIRBORNE: f32 = 30.0;
    pub const DICE: f32 = 40.0;
    pub const SPARKS: f32 = 50.0;
}
