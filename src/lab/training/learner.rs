//! Connects each learning algorithm to a game.

use std::sync::Arc;

use bevy_tasks::BoxedFuture;
use serde::{Deserialize, Serialize};

use super::{
    error::TrainingError,
    plan::{Learns, TrainingMethod, TrainingPlan},
    samples::{FEWEST_CHOICES, Sample},
    subject::Subject,
};
use crate::{
    agents::{
        Mind,
        patterns::{Patterns, pattern_count},
        planes::Planes,
    },
    ai::{
        Evaluator,
        network::{Network, NetworkEvaluator, Width},
        search::Limits,
    },
    games::{ur::solve::Solution, with_game},
    lab::learn::{
        Choice, Descent, Fitting, Imitation, Neuro, PatternLearning, QLearning, Round,
        StagedLearning, agreement, examples, lanes,
    },
    rules::chance::{Seed, Stream},
};

/// One recorded choice in this many is held back from an imitation, to measure it with.
const HELD_BACK: usize = 10;
/// The games in a round of a network's training. Slow games get fewer.
const GAMES_A_ROUND: u64 = 320;
const COMPARING_GAMES_A_ROUND: u64 = 96;

#[derive(Serialize, Deserialize)]
pub enum Learner {
    Fitting(Fitting),
    Neuro(Neuro),
    Q(QLearning),
    Imitation(Imitation),
    Patterns(PatternLearning),
    Staged(StagedLearning),
}

/// A game chosen at run time, with the teacher or the recorded choices to learn from.
pub trait AnyTrainingData: Send + Sync {
    /// Trains for one round, and returns how many games that played.
    fn train_round<'a>(
        &'a self,
        learner: &'a mut Learner,
        plan: &'a TrainingPlan,
        round: Round,
    ) -> BoxedFuture<'a, u64>;

    /// How many recorded choices there are to learn from, and how many are held back.
    fn choices(&self) -> [usize; 2];

    /// How many of the held-back choices the mind would make too.
    fn agreement(&self, mind: &Mind) -> u64;
}

pub fn training_data(
    plan: &TrainingPlan,
    samples: &[Sample],
    solution: Option<Solution>,
) -> Result<Box<dyn AnyTrainingData>, TrainingError> {
    with_game!(plan.rules, game => Ok(Box::new(TrainingData::new(game, plan, samples, solution)?)))
}

struct TrainingData<G: Subject> {
    game: G,
    teacher: Option<Arc<dyn Evaluator<G>>>,
    choices: Arc<[Choice<G>]>,
    held_back: Vec<Choice<G>>,
}

impl<G: Subject> TrainingData<G> {
    fn new(
        game: G,
        plan: &TrainingPlan,
        samples: &[Sample],
        solution: Option<Solution>,
    ) -> Result<Self, TrainingError> {
        let mut choices: Vec<_> =
            samples.iter().flat_map(|sample| sample.choices_in(game)).collect();
        if plan.method == TrainingMethod::Imitate && choices.len() < FEWEST_CHOICES {
            return Err(TrainingError::TooFewChoices {
                found: choices.len(),
                fewest: FEWEST_CHOICES,
            });
        }
        let teacher =
            || solution.as_ref().and_then(G::table).ok_or(TrainingError::NoTable(plan.rules));
        let teacher = (plan.method == TrainingMethod::Distil).then(teacher);
        let held_back = choices.split_off(choices.len() - choices.len() / HELD_BACK);
        Ok(Self { game, teacher: teacher.transpose()?, choices: choices.into(), held_back })
    }

    async fn fit(&self, fitting: &mut Fitting, plan: &TrainingPlan, round: Round) -> u64 {
        let (game, encoding, method) = (self.game, G::encoding(plan), plan.method);
        let (teacher, compares) = (self.teacher.clone(), plan.learns == Some(Learns::Order));
        let own = NetworkEvaluator { encoding, network: fitting.network().into() };
        let play = move |stream: &mut Stream| {
            let start = game.first_position(stream);
            match &teacher {
                Some(teacher) => examples::from_teacher(&game, start, teacher, stream),
                None if method == TrainingMethod::Margin => {
                    examples::from_random_play(&game, start, stream)
                }
                None if compares => {
                    let values = |positions: &[G::Position]| lanes::values(&own, &game, positions);
                    examples::from_compared_moves(&game, start, &values, stream)
                }
                None => examples::from_self_play(&game, start, &own, stream),
            }
        };
        let effort = match method {
            // A random game weighs no moves, and is quick in any game.
            TrainingMethod::Margin => (GAMES_A_ROUND, Descent::USUAL),
            _ if compares => (G::SCALE.fewer(COMPARING_GAMES_A_ROUND).max(16), Descent::THOROUGH),
            _ => (G::SCALE.fewer(GAMES_A_ROUND).max(16), Descent::USUAL),
        };
        fitting.round(&game, encoding, round, effort, play).await
    }
}

impl<G: Subject> AnyTrainingData for TrainingData<G> {
    fn train_round<'a>(
        &'a self,
        learner: &'a mut Learner,
        plan: &'a TrainingPlan,
        round: Round,
    ) -> BoxedFuture<'a, u64> {
        Box::pin(async move {
            match learner {
                Learner::Fitting(fitting) => self.fit(fitting, plan, round).await,
                Learner::Neuro(neuro) => neuro.round(&self.game, G::encoding(plan), round).await,
                Learner::Q(learning) => learning.round(&self.game, round),
                Learner::Patterns(learning) => learning.round(&self.game, round),
                Learner::Staged(learning) => learning.round(round).await,
                Learner::Imitation(imitation) => {
                    if let Some(species) = G::species(plan.genome) {
                        imitation.round(species, &self.choices, round).await;
                    }
                    0
                }
            }
        })
    }

    fn choices(&self) -> [usize; 2] {
        [self.choices.len(), self.held_back.len()]
    }

    fn agreement(&self, mind: &Mind) -> u64 {
        G::bot(mind, None).map_or(0, |player| agreement(&player, &self.held_back))
    }
}

/// The encoding of the board for a network; `None` in Ur, which has its own.
fn planes(plan: &TrainingPlan) -> Option<Planes> {
    plan.rules.usual().try_into().ok()
}

impl Learner {
    pub fn new(plan: &TrainingPlan) -> Self {
        let inputs = planes(plan).map_or(plan.inputs.width(), |planes| planes.width());
        let seed = Seed(plan.seed).branch(0);
        match (plan.method, pattern_count(plan.rules.game())) {
            (TrainingMethod::Td | TrainingMethod::Distil | TrainingMethod::Margin, _) => {
                Self::Fitting(Fitting::new(inputs, &plan.hidden, seed))
            }
            (TrainingMethod::Neuro, _) => Self::Neuro(Neuro::new(inputs, seed)),
            (TrainingMethod::Q, 0) => Self::Q(QLearning::default()),
            (TrainingMethod::Q, patterns) => Self::Patterns(PatternLearning(vec![0.0; patterns])),
            (TrainingMethod::Staged, _) => Self::Staged(StagedLearning::new()),
            (TrainingMethod::Imitate, _) => Self::Imitation(Imitation::new(plan.genome.layout())),
        }
    }

    pub fn mind(&self, plan: &TrainingPlan) -> Mind {
        let brain = |network: Network| {
            let network = network.rounded().into();
            match planes(plan) {
                Some(encoding) => Mind::BoardNetwork(NetworkEvaluator { encoding, network }),
                None => Mind::Network(NetworkEvaluator { encoding: plan.inputs, network }),
            }
        };
        match self {
            Self::Fitting(fitting) => brain(fitting.network()),
            Self::Neuro(neuro) => brain(neuro.network()),
            Self::Q(learning) => Mind::Values(learning.table()),
            Self::Patterns(learning) => {
                Mind::Patterns(Patterns::rounded(plan.rules.game(), &learning.0))
            }
            Self::Staged(learning) => {
                let mind = Mind::Staged(learning.evaluator());
                let depth = Some(StagedLearning::DEPTH.into());
                mind.searching(Limits { depth, ..Limits::default() }).unwrap_or(mind)
            }
            Self::Imitation(imitation) => {
                plan.genome.mind(&[imitation.genome(plan.genome.layout())])
            }
        }
    }
}
