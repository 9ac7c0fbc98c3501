//! Sets each way of learning to work on Ur.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Course, Way,
    samples::{FEWEST_CHOICES, Sample},
};
use crate::{
    ai::{
        network::{Brain, Network, Width},
        ur::{Judge, Mind},
    },
    lab::learn::{Choice, Fitting, Imitation, Neuro, QLearning, Round, exercises},
    rules::{
        Game,
        chance::{Draw, Seed, Stream},
        ur::{Position, Side, Ur},
    },
    solve::Solution,
    wording::counted,
};

/// One choice in this many is held back to measure with.
const HELD_BACK: usize = 10;
/// The share of a network's games that start with some counters home, as a game with fewer does.
const SHORT_GAMES: f32 = 0.15;

#[derive(Serialize, Deserialize)]
pub enum Learner {
    Fitting(Fitting),
    Neuro(Neuro),
    Q(QLearning),
    Imitation(Imitation),
}

/// What there is to learn from, besides self-play.
pub struct Material {
    teacher: Option<Judge>,
    pub choices: Arc<[Choice<Ur>]>,
    pub held_back: Vec<Choice<Ur>>,
}

impl Material {
    pub fn new(
        course: &Course,
        samples: &[Sample],
        solution: Option<Solution>,
    ) -> Result<Self, String> {
        let mut choices: Vec<_> = samples.iter().flat_map(Sample::choices).collect();
        if course.way == Way::Imitate && choices.len() < FEWEST_CHOICES {
            let found = counted(choices.len() as u64, "choice");
            return Err(format!(
                "the games hold {found} of move, and imitating takes at least {FEWEST_CHOICES}; play a game or two first"
            ));
        }
        let teacher = match course.way {
            Way::Distil => Some(Judge::Solved(
                solution.ok_or(format!("distil needs the solved table of {}", course.rules))?,
            )),
            _ => None,
        };
        let held_back = choices.split_off(choices.len() - choices.len() / HELD_BACK);
        Ok(Self { teacher, choices: choices.into(), held_back })
    }
}

fn opening(rules: &Ur, stream: &mut Stream) -> Position {
    let home = if stream.fraction() < SHORT_GAMES {
        stream.below(rules.counters().into()) as u8
    } else {
        0
    };
    let shortened = Side::BOTH
        .into_iter()
        .try_fold(rules.start(), |start, side| rules.with_home(&start, side, home));
    shortened.unwrap_or(rules.start())
}

impl Learner {
    pub fn new(course: &Course) -> Self {
        let (inputs, seed) = (course.sight.width(), Seed(course.seed).branch(0));
        match course.way {
            Way::Td | Way::Distil => Self::Fitting(Fitting::new(inputs, &course.hidden, seed)),
            Way::Neuro => Self::Neuro(Neuro::new(inputs, seed)),
            Way::Q => Self::Q(QLearning::default()),
            Way::Imitate => Self::Imitation(Imitation::new(course.genome)),
        }
    }

    pub fn mind(&self, course: &Course) -> Mind {
        let brain = |network: Network| {
            Mind::Network(Brain { senses: course.sight, network: network.rounded().into() })
        };
        match self {
            Self::Fitting(fitting) => brain(fitting.network()),
            Self::Neuro(neuro) => brain(neuro.network()),
            Self::Q(learning) => Mind::Values(learning.table()),
            Self::Imitation(imitation) => course.genome.mind(&[imitation.genome(course.genome)]),
        }
    }

    /// Returns how many games it has played.
    pub async fn round(&mut self, course: &Course, material: &Material, round: Round) -> u64 {
        let (rules, senses) = (course.rules, course.sight);
        match (self, material.teacher.clone()) {
            (Self::Fitting(fitting), Some(teacher)) => {
                let play = move |stream: &mut Stream| {
                    exercises::from_teacher(&rules, opening(&rules, stream), &teacher, stream)
                };
                fitting.round(&rules, senses, round, play).await
            }
            (Self::Fitting(fitting), None) => {
                let own = Brain { senses, network: fitting.network().into() };
                let play = move |stream: &mut Stream| {
                    exercises::from_self_play(&rules, opening(&rules, stream), &own, stream)
                };
                fitting.round(&rules, senses, round, play).await
            }
            (Self::Neuro(neuro), _) => neuro.round(&rules, senses, round).await,
            (Self::Q(learning), _) => learning.round(&rules, round),
            (Self::Imitation(imitation), _) => {
                imitation.round(course.genome, &material.choices, round).await;
                0
            }
        }
    }
}
