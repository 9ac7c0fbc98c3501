//! Implements the lab's `Game` and `Species` traits for a user's [`BoardGame`].

use std::{marker::PhantomData, sync::Arc, vec};

use rand::Rng;

use super::board_game::{self, BoardGame};
use crate::{
    ai::{Agent, Family, GeneLayout, Genome, Policy, Species, fixture::Contestant},
    rules::{
        Game, Outcome, Scale, Seat,
        chance::{Draw, Stream},
    },
};

#[derive(Clone)]
pub struct Adapter<B> {
    odds: Arc<[(u8, f64)]>,
    game: PhantomData<B>,
}

impl<B: BoardGame> Adapter<B> {
    pub fn new() -> Self {
        let odds = (1..=B::DIE).map(|roll| (roll, 1.0 / f64::from(B::DIE))).collect();
        Self { odds, game: PhantomData }
    }
}

impl<B: BoardGame> Game for Adapter<B> {
    /// `Err` holds the seat that has lost because it had no move.
    type Position = Result<B, Seat>;
    type Roll = u8;
    /// `None` is the only move of a player who has no legal one, and loses.
    type Move = Option<B::Move>;
    type Moves = vec::IntoIter<Self::Move>;

    const SCALE: Scale = Scale { moves_a_choice: 5, choices_a_game: 40, wide_margin: 1 };

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Self::Position {
        Ok(B::start())
    }

    fn to_move(&self, position: &Self::Position) -> Seat {
        position.map_or_else(|loser| loser, |position| position.to_move() % 2)
    }

    fn outcome(&self, position: &Self::Position) -> Option<Outcome> {
        match position {
            Err(loser) => Some(Outcome::Won(1 - loser)),
            Ok(position) => position.outcome().map(|outcome| match outcome {
                board_game::Outcome::Won(player) => Outcome::Won(player % 2),
                board_game::Outcome::Drawn => Outcome::Drawn,
            }),
        }
    }

    fn odds(&self) -> &[(u8, f64)] {
        &self.odds
    }

    fn roll(&self, dice: &mut impl Rng) -> u8 {
        1 + dice.below(B::DIE.into()) as u8
    }

    fn moves(&self, position: &Self::Position, roll: u8) -> Self::Moves {
        let unfinished = position.ok().filter(|position| position.outcome().is_none());
        let moves = match unfinished.map(|position| position.moves(roll)) {
            None => Vec::new(),
            Some(moves) if moves.is_empty() => vec![None],
            Some(moves) => moves.into_iter().map(Some).collect(),
        };
        moves.into_iter()
    }

    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Self::Position {
        Ok((*position)?.play(chosen.ok_or(self.to_move(position))?))
    }

    fn captures(&self, _: &Self::Position, _: Self::Move) -> u32 {
        0
    }

    fn margin(&self, position: &Self::Position, seat: Seat) -> i32 {
        match self.outcome(position) {
            Some(Outcome::Won(winner)) if winner == seat => 1,
            Some(Outcome::Won(_)) => -1,
            _ => 0,
        }
    }

    /// Only searches and value tables call this, and `own_game` uses neither, so it may be slow.
    fn key(&self, position: &Self::Position) -> u64 {
        crc32fast::hash(format!("{position:?}").as_bytes()).into()
    }
}

pub enum FeatureAgent {
    Random,
    /// The genes for each seat.
    Genes([Box<[f32]>; 2]),
}

impl<B: BoardGame> Policy<Adapter<B>> for FeatureAgent {
    fn score(
        &self,
        game: &Adapter<B>,
        position: &Result<B, Seat>,
        _: &vec::IntoIter<Option<B::Move>>,
        candidate: Option<B::Move>,
    ) -> f32 {
        let (Self::Genes(genes), Ok(board), Some(candidate)) = (self, position, candidate) else {
            return 0.0;
        };
        let genes = genes[game.to_move(position)].iter().enumerate();
        genes.map(|(feature, gene)| gene * board.feature(candidate, feature)).sum()
    }
}

impl<B: BoardGame> Agent<Adapter<B>> for FeatureAgent {
    fn choose(
        &self,
        game: &Adapter<B>,
        position: &Result<B, Seat>,
        mut moves: vec::IntoIter<Option<B::Move>>,
        chance: &mut Stream,
    ) -> Option<Option<B::Move>> {
        match self {
            Self::Random => moves.nth(chance.below(moves.len())),
            Self::Genes(_) => self.best(game, position, moves),
        }
    }
}

impl<B: BoardGame> Contestant<Adapter<B>> for FeatureAgent {}

#[derive(Clone, Copy)]
pub struct FeatureSpecies<B>(&'static GeneLayout, PhantomData<B>);

impl<B: BoardGame> FeatureSpecies<B> {
    /// Leaks the genes' names, because a static cannot be generic.
    pub fn new() -> Self {
        let families = B::FEATURES.iter().map(|name| Family::single(name, name, ""));
        Self(Box::leak(Box::new(GeneLayout::new([-1.0, 1.0], families))), PhantomData)
    }
}

impl<B: BoardGame> Species for FeatureSpecies<B> {
    type Game = Adapter<B>;
    type Agent = FeatureAgent;

    fn layout(self) -> &'static GeneLayout {
        self.0
    }

    fn express(self, genome: &Genome) -> FeatureAgent {
        FeatureAgent::Genes([(); 2].map(|()| genome.genes[..].into()))
    }

    fn score(
        player: &FeatureAgent,
        game: &Adapter<B>,
        position: &Result<B, Seat>,
        moves: &vec::IntoIter<Option<B::Move>>,
        candidate: Option<B::Move>,
    ) -> f32 {
        player.score(game, position, moves, candidate)
    }

    fn by_seat(players: [FeatureAgent; 2]) -> FeatureAgent {
        match players {
            [FeatureAgent::Genes([first, _]), FeatureAgent::Genes([_, second])] => {
                FeatureAgent::Genes([first, second])
            }
            _ => FeatureAgent::Random,
        }
    }

    fn yardstick() -> FeatureAgent {
        FeatureAgent::Random
    }
}
