//! All that a game must tell its agents, and the bots and genomes that it gets for that.

use std::sync::Arc;

use super::{
    agent::{Agent, Policy},
    bot::{Bot, Strategies},
    design::Design,
    encoding::Encoded,
    evaluator::Evaluator,
    formula::{Formula, MoveSum, PositionSum, Sum},
    genome::{GeneLayout, Genome},
    habits::Observer,
    patterns::Patterned,
    search::{Limits, Search},
    species::Species,
};
use crate::rules::{
    Game,
    chance::{Draw, Stream},
};

/// Scores this close tie.
const TIE: f32 = 1e-4;
/// About how long it takes to score a move by a rule or by genes.
const NANOSECONDS_A_SCORE: u64 = 30;

pub trait Heuristics: Patterned + Encoded + Copy {
    /// What `greedy` thinks of a move.
    fn greed(&self, position: &Self::Position, candidate: Self::Move) -> f32;

    /// The game's kinds of genome, the usual one first.
    fn formulas() -> &'static [Formula<Self>];

    /// See [`Species::habits`].
    fn habits() -> Vec<Observer<Self>> {
        vec![Observer::length(), Observer::choices()]
    }

    /// See [`Strategies::confidence`]. `scripts/check-judge` measures it.
    fn judges_confidence(&self, _position: &Self::Position) -> f32 {
        1.0
    }
}

impl<G: Heuristics> Strategies for G {
    type Policy = MoveScorer<G>;
    type Species = &'static Formula<G>;

    fn greedy() -> MoveScorer<G> {
        MoveScorer {
            sum: |game, position, candidate, _| game.greed(position, candidate),
            genes: Box::default(),
        }
    }

    fn genomes() -> Vec<(&'static Design, Self::Species)> {
        G::formulas().iter().map(|formula| (&formula.design, formula)).collect()
    }

    fn confidence(&self, position: &G::Position) -> f32 {
        self.judges_confidence(position)
    }
}

/// Plays the move with the highest sum, and breaks ties at random.
#[derive(Clone)]
pub struct MoveScorer<G: Game> {
    sum: MoveSum<G>,
    genes: Box<[f32]>,
}

impl<G: Game> Policy<G> for MoveScorer<G> {
    fn score(&self, game: &G, position: &G::Position, _: &G::Moves, candidate: G::Move) -> f32 {
        (self.sum)(game, position, candidate, &self.genes)
    }
}

impl<G: Game> Agent<G> for MoveScorer<G> {
    fn choose(
        &self,
        game: &G,
        position: &G::Position,
        moves: G::Moves,
        chance: &mut Stream,
    ) -> Option<G::Move> {
        let (mut best, mut highest, mut equals) = (None, f32::NEG_INFINITY, 0);
        if moves.len() == 1 {
            return { moves }.next();
        }
        for candidate in moves {
            let score = (self.sum)(game, position, candidate, &self.genes);
            if score > highest + TIE || best.is_none() {
                (best, highest, equals) = (Some(candidate), score, 1);
            } else if score >= highest - TIE {
                equals += 1;
                best = if chance.below(equals) == 0 { Some(candidate) } else { best };
            }
        }
        best
    }

    fn microseconds_a_game(&self) -> u64 {
        G::SCALE.moves_a_game() * NANOSECONDS_A_SCORE / 2_000
    }
}

struct PositionScorer<G: Game> {
    sum: PositionSum<G>,
    cost: u64,
    genes: Box<[f32]>,
}

impl<G: Game> Evaluator<G> for PositionScorer<G> {
    fn value(&self, _: &G, position: &G::Position) -> f32 {
        let sum = (self.sum)(position, &self.genes);
        0.5 + 0.5 * sum / (1.0 + sum.abs())
    }

    fn cost(&self) -> u64 {
        self.cost
    }
}

impl<G: Heuristics> Formula<G> {
    /// A bot that does not look ahead.
    pub fn bot(&self, Genome { genes, without, .. }: &Genome) -> Bot<G> {
        let heeded = |(index, &gene): (usize, &f32)| if without.has(index) { 0.0 } else { gene };
        let genes = genes.iter().enumerate().map(heeded).collect();
        match self.sum {
            Sum::Moves(sum) => Bot::Policy(MoveScorer { sum, genes }),
            Sum::Positions(sum, cost) => {
                Bot::Evaluator(Arc::new(PositionScorer { sum, cost, genes }))
            }
        }
    }
}

impl<G: Heuristics> Species for &'static Formula<G> {
    type Game = G;
    type Agent = Bot<G>;

    fn layout(self) -> &'static GeneLayout {
        self.design.layout
    }

    fn express(self, genome: &Genome) -> Bot<G> {
        match (self.bot(genome), self.design.depth) {
            (Bot::Evaluator(evaluator), depth @ Some(2..)) => Bot::Search(Box::new(Search {
                evaluator,
                limits: Limits { depth, ..Limits::default() },
            })),
            (bot, _) => bot,
        }
    }

    fn score(
        bot: &Bot<G>,
        game: &G,
        position: &G::Position,
        moves: &G::Moves,
        candidate: G::Move,
    ) -> f32 {
        bot.score(game, position, moves, candidate)
    }

    fn by_seat(bots: [Bot<G>; 2]) -> Bot<G> {
        Bot::TwoSeat(Box::new(bots))
    }

    fn yardstick() -> Bot<G> {
        Bot::greedy()
    }

    fn habits() -> Vec<Observer<G>> {
        G::habits()
    }
}
