//! The games that an imitation learns from.

use serde::{Deserialize, Serialize};

use crate::{
    lab::learn::Choice,
    rules::{
        Game,
        ur::{
            Side, Ur,
            record::{Play, Record},
        },
    },
};

/// Fewer would leave none to hold back, and more add only time.
pub const FEWEST_CHOICES: usize = 20;
pub const MOST_CHOICES: usize = 40_000;

/// One side's play in one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    record: Record,
    seat: usize,
}

impl Sample {
    pub fn new(record: Record, side: Side) -> Self {
        Self { record, seat: side.seat() }
    }

    pub fn rules(&self) -> Ur {
        self.record.rules()
    }

    pub fn choices(&self) -> impl Iterator<Item = Choice<Ur>> {
        let (game, plays) = (self.record.rules(), self.record.plays().iter().enumerate());
        let choice = move |(index, play): (usize, &Play)| Choice {
            game,
            position: *self.record.position_after(index),
            roll: play.roll,
            chosen: play.chosen,
        };
        plays
            .filter(|(_, play)| play.side.seat() == self.seat)
            .map(choice)
            .filter(move |choice| game.moves(&choice.position, choice.roll).len() > 1)
    }
}

/// The first of them that hold as many choices as can be used.
pub fn enough(samples: impl Iterator<Item = Sample>) -> Vec<Sample> {
    let mut choices = 0;
    let is_needed = |sample: &Sample| {
        let before = choices;
        choices += sample.choices().count();
        before < MOST_CHOICES
    };
    samples.take_while(is_needed).collect()
}
