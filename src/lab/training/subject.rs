//! What a training needs of its game.

use std::sync::Arc;

use super::{Course, learner::planes, samples::Sample};
use crate::{
    ai::{
        Evaluator, Playable,
        network::Senses,
        parlour::{Lore, Planes},
        ur::{Judge, Sight},
    },
    lab::{learn::Choice, playout::opened},
    rules::{
        Game,
        chance::{Draw, Stream},
        ur::{Position, Side, Ur},
    },
    solve::Solution,
};

pub trait Subject: Playable {
    type Senses: Senses<Self>;

    fn senses(course: &Course) -> Self::Senses;

    /// Of one of a network's games.
    fn first_position(&self, stream: &mut Stream) -> Self::Position;

    fn teacher(_: Solution) -> Option<Arc<dyn Evaluator<Self>>> {
        None
    }

    /// None, in a game of another kind.
    fn choices_in(&self, sample: &Sample) -> Vec<Choice<Self>>;
}

impl Subject for Ur {
    type Senses = Sight;

    fn senses(course: &Course) -> Sight {
        course.sight
    }

    /// Some start with counters home, as a game with fewer does.
    fn first_position(&self, stream: &mut Stream) -> Position {
        const SHORT_GAMES: f32 = 0.15;
        let home = if stream.fraction() < SHORT_GAMES {
            stream.below(self.counters().into()) as u8
        } else {
            0
        };
        let shortened = Side::BOTH
            .into_iter()
            .try_fold(self.start(), |start, side| self.with_home(&start, side, home));
        shortened.unwrap_or(self.start())
    }

    fn teacher(solution: Solution) -> Option<Arc<dyn Evaluator<Self>>> {
        Some(Arc::new(Judge::Solved(solution)))
    }

    fn choices_in(&self, sample: &Sample) -> Vec<Choice<Self>> {
        sample.choices_in_ur()
    }
}

impl<G: Lore> Subject for G {
    type Senses = Planes;

    fn senses(course: &Course) -> Planes {
        planes(course).expect("the course is of this game")
    }

    fn first_position(&self, stream: &mut Stream) -> G::Position {
        opened(self, stream)
    }

    fn choices_in(&self, sample: &Sample) -> Vec<Choice<Self>> {
        sample.choices_in_line(*self)
    }
}
