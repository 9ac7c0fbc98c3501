//! Makes bots from the minds in agent files.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use super::{
    file::AgentFile,
    kinds::GenomeKind,
    mind::Mind,
    shipped::embedded,
    wrappers::{ErrorModel, Searcher},
};
use crate::{
    ai::{
        Bot, Evaluator, Fallible, Species, Strategies, Styled, bot::SharedEvaluator,
        encoding::Encoded, heuristics::Heuristics, network::NetworkEvaluator, patterns::Patterned,
        search::Search,
    },
    games::{
        erased::Erasable,
        othello::Othello,
        ur::{
            RuleSet, Ur,
            agents::{InputSet, UrPolicy, UrSpecies},
            solve::Solution,
        },
    },
    storage::document::Document,
};

/// A listed game that minds can play.
pub trait Playable: Strategies + Patterned + Encoded + Erasable {
    /// The bot of a mind that only this game has.
    fn own_bot(mind: &Mind, solution: Option<&Solution>) -> Option<Bot<Self>>;

    /// `None` for a mind of another game, and for one that needs a table and is given none.
    fn bot(mind: &Mind, solution: Option<&Solution>) -> Option<Bot<Self>> {
        let bot = |mind: &Mind| Self::bot(mind, solution);
        let evaluator = || match (mind.core(), solution) {
            (Mind::Perfect, Some(solution)) => Self::table(solution),
            (core, _) => bot(core)?.evaluator().cloned(),
        };
        Some(match mind {
            Mind::Random => Bot::Random,
            Mind::Greedy => Bot::greedy(),
            Mind::Solver(_) => Bot::Solver,
            Mind::TwoSeat { .. } => {
                Bot::TwoSeat(Box::new([bot(mind.playing(0))?, bot(mind.playing(1))?]))
            }
            Mind::BySeats { two, more } => Bot::BySeats(Box::new([bot(two)?, bot(more)?])),
            Mind::Patterns(patterns) => Bot::Evaluator(Arc::new(patterns.clone())),
            Mind::Values(table) => Bot::Evaluator(Arc::new(table.clone())),
            Mind::Shipped(_) => bot(mind.core())?,
            Mind::Engine(engine) => Bot::Outside(Arc::new(engine.clone())),
            &Mind::Search(Searcher { limits, .. }) => {
                Bot::Search(Box::new(Search { evaluator: evaluator()?, limits }))
            }
            &Mind::Fallible(ErrorModel { sway, worst, .. }) => Bot::Fallible(Box::new(Fallible {
                evaluator: evaluator()?,
                sway: sway.into(),
                worst: worst.into(),
            })),
            _ => Self::own_bot(mind, solution)?,
        })
    }

    /// A solved table as an evaluator, in the game that it is of.
    fn table(_solution: &Solution) -> Option<SharedEvaluator<Self>> {
        None
    }

    /// `None` for a genome of another game.
    fn species(kind: GenomeKind) -> Option<Self::Species> {
        Self::genomes()
            .into_iter()
            .find(|(design, _)| design.name == kind.name)
            .map(|(_, species)| species)
    }
}

impl<G: Heuristics + Erasable> Playable for G {
    fn own_bot(mind: &Mind, _: Option<&Solution>) -> Option<Bot<G>> {
        match mind {
            Mind::Weights(weights) => Some(G::species(weights.kind)?.bot(&weights.genome)),
            Mind::BoardNetwork(network) => Some(Bot::Evaluator(Arc::new(network.clone()))),
            Mind::Staged(staged) => {
                let evaluator: SharedEvaluator<Othello> = Arc::new(staged.clone());
                (&evaluator as &dyn Any).downcast_ref().cloned().map(Bot::Evaluator)
            }
            _ => None,
        }
    }
}

impl Playable for Ur {
    fn own_bot(mind: &Mind, solution: Option<&Solution>) -> Option<Bot<Self>> {
        match mind {
            Mind::Genome(genome) => Some(UrSpecies::Classic.express(genome)),
            Mind::Rich(genome) => Some(UrSpecies::Rich.express(genome)),
            Mind::Weights(weights) => Some(Self::species(weights.kind)?.express(&weights.genome)),
            &Mind::Styled { sway, worst, ref genes } => {
                let (judge, worst): (SharedEvaluator<Self>, f32) =
                    (Arc::new(Distilled), worst.into());
                Some(Bot::Styled(Box::new(Styled {
                    genes: UrSpecies::Rich.express(genes).policy()?.clone(),
                    // The noise grows without bound, so that any genome can be made as weak as chance.
                    sway: f32::from(sway) / (1.001 - f32::from(sway)),
                    guard: (worst < 1.0).then_some((judge, worst)),
                })))
            }
            Mind::Perfect => Some(Bot::Policy(UrPolicy::Perfect(solution?.clone()))),
            Mind::Network(network) => Some(Bot::Evaluator(Arc::new(network.clone()))),
            Mind::Distilled => Some(Bot::Evaluator(Arc::new(Distilled))),
            _ => None,
        }
    }

    fn table(solution: &Solution) -> Option<SharedEvaluator<Self>> {
        Some(Arc::new(solution.clone()))
    }
}

/// The built-in network of whichever of Ur's rule sets is being played.
struct Distilled;

pub(super) fn distilled(set: RuleSet) -> &'static NetworkEvaluator<InputSet> {
    static NETWORKS: [OnceLock<NetworkEvaluator<InputSet>>; RuleSet::ALL.len()] =
        [const { OnceLock::new() }; _];
    NETWORKS[set as usize].get_or_init(|| {
        match embedded(&format!("distilled/{}.agent.ron", set.name())).map(AgentFile::parse) {
            Some(Ok(AgentFile { mind: Mind::Network(network), .. })) => network,
            _ => unreachable!("the tests read every built-in network"),
        }
    })
}

impl Evaluator<Ur> for Distilled {
    fn value(&self, rules: &Ur, position: &crate::games::ur::Position) -> f32 {
        distilled(rules.set()).value(rules, position)
    }

    fn cost(&self) -> u64 {
        Evaluator::<Ur>::cost(distilled(RuleSet::Finkel))
    }
}
