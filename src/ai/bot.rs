//! A mind that has been made ready to play one game.

use std::sync::Arc;

use super::{
    agent::{Agent, Policy},
    design::Design,
    evaluator::Evaluator,
    exact,
    fallible::Fallible,
    fixture::{Contestant, Fixture, GameResult},
    outsider::Outsider,
    pool,
    search::{Finding, Search},
    species::Species,
    styled::Styled,
};
use crate::rules::{
    Game, Seat,
    chance::{Draw, Stream},
};

/// What a game brings to its bots, beyond its rules.
pub trait Strategies: Game + Copy {
    /// The game's own ways to score a move: by a rule, or by genes.
    type Policy: Agent<Self> + Policy<Self> + Clone;
    type Species: Species<Game = Self, Agent = Bot<Self>>;

    /// About how many lines a search follows from each move. Alpha-beta takes about the square root of the moves.
    const LINES_A_MOVE: u64 = Self::SCALE.moves_a_choice.isqrt() + 1;
    /// Whether a random bot draws a number even for its only move. Seeded games depend on it.
    const DRAWS_WHEN_FORCED: bool = false;

    fn greedy() -> Self::Policy;

    /// The game's kinds of genome, the usual one first.
    fn genomes() -> Vec<(&'static Design, Self::Species)>;

    /// The factor on the log-odds of the champion's scores that makes them chances of winning.
    fn confidence(&self, _position: &Self::Position) -> f32 {
        1.0
    }

    /// A game with a faster simulator than the plain one plays the same games here.
    fn play_all(&self, fixtures: &[Fixture<Bot<Self>>]) -> Vec<GameResult<Self>> {
        fixtures.iter().map(|fixture| fixture.play(self)).collect()
    }
}

const NANOSECONDS_A_STYLED_SCORE: u64 = 150;
/// Its speed is not known. This much makes each of its games a piece of work of its own.
const MICROSECONDS_AN_OUTSIDE_GAME: u64 = 5_000;
const MICROSECONDS_A_SOLVED_GAME: u64 = 10_000_000;

pub type SharedEvaluator<G> = Arc<dyn Evaluator<G>>;

#[derive(Clone)]
pub enum Bot<G: Strategies> {
    Random,
    Policy(G::Policy),
    /// One bot for the even seats, and one for the odd.
    TwoSeat(Box<[Self; 2]>),
    /// One bot for a game of two, and one for a larger game.
    BySeats(Box<[Self; 2]>),
    Evaluator(SharedEvaluator<G>),
    Search(Box<Search<SharedEvaluator<G>>>),
    Fallible(Box<Fallible<SharedEvaluator<G>>>),
    Styled(Box<Styled<G::Policy, SharedEvaluator<G>>>),
    /// It searches every position to the end, however long that takes.
    Solver,
    Outside(Arc<dyn Outsider<G>>),
}

impl<G: Strategies> Bot<G> {
    pub fn greedy() -> Self {
        Self::Policy(G::greedy())
    }

    /// The bot that moves for a seat, which is never a `TwoSeat` or a `BySeats`.
    #[inline(always)]
    pub fn playing(&self, game: &G, seat: Seat) -> &Self {
        let mut bot = self;
        loop {
            bot = match bot {
                Self::TwoSeat(bots) => &bots[seat % 2],
                Self::BySeats(bots) => &bots[usize::from(game.seats() > 2)],
                _ => return bot,
            };
        }
    }

    pub fn evaluator(&self) -> Option<&SharedEvaluator<G>> {
        match self {
            Self::Evaluator(evaluator) => Some(evaluator),
            Self::Search(search) => Some(&search.evaluator),
            Self::Fallible(fallible) => Some(&fallible.evaluator),
            _ => None,
        }
    }

    /// What it thinks of one legal move, before any search. For `Random`, the chance that it is played.
    #[inline]
    pub fn score(
        &self,
        game: &G,
        position: &G::Position,
        moves: &G::Moves,
        candidate: G::Move,
    ) -> f32 {
        let bot = self.playing(game, game.to_move(position));
        match (bot, bot.evaluator()) {
            (Self::Policy(policy), _) => policy.score(game, position, moves, candidate),
            (Self::Styled(styled), _) => styled.genes.score(game, position, moves, candidate),
            (_, Some(evaluator)) => evaluator.move_value(game, position, candidate),
            _ => 1.0 / moves.len() as f32,
        }
    }

    /// The rule or the genes that score its moves, if any do.
    pub fn policy(&self) -> Option<&G::Policy> {
        match self {
            Self::Policy(policy) => Some(policy),
            Self::Styled(styled) => Some(&styled.genes),
            _ => None,
        }
    }

    /// Its search for the side to move, if it has one.
    pub fn searcher(
        &self,
        game: &G,
        position: &G::Position,
    ) -> Option<&Search<SharedEvaluator<G>>> {
        let Self::Search(search) = self.playing(game, game.to_move(position)) else { return None };
        Some(search)
    }

    /// Searches with the whole pool. `None` from a bot that does not search.
    pub async fn search(
        &self,
        game: &G,
        position: &G::Position,
        moves: G::Moves,
    ) -> Option<Finding<G::Move>> {
        self.searcher(game, position)?.think(game, position, moves, Some(pool::start(None))).await
    }
}

impl<G: Strategies> Agent<G> for Bot<G> {
    #[inline(always)]
    fn choose(
        &self,
        game: &G,
        position: &G::Position,
        mut moves: G::Moves,
        chance: &mut Stream,
    ) -> Option<G::Move> {
        match self.playing(game, game.to_move(position)) {
            Self::Policy(policy) => policy.choose(game, position, moves, chance),
            Self::Evaluator(evaluator) => evaluator.best_move(game, position, moves),
            Self::Search(search) => search.choose(game, position, moves, chance),
            Self::Solver => exact::best_move(game, position, |_| true),
            Self::Fallible(fallible) => fallible.choose(game, position, moves, chance),
            Self::Styled(styled) => styled.choose(game, position, moves, chance),
            _ => match moves.len() {
                ..2 if !G::DRAWS_WHEN_FORCED => moves.next(),
                count => moves.nth(chance.below(count)),
            },
        }
    }

    fn microseconds_a_game(&self) -> u64 {
        let nanoseconds_a_choice = match (self, self.evaluator()) {
            (Self::TwoSeat(bots) | Self::BySeats(bots), _) => {
                return bots.iter().map(Self::microseconds_a_game).max().unwrap_or(0);
            }
            (Self::Outside(_), _) => return MICROSECONDS_AN_OUTSIDE_GAME,
            (Self::Solver, _) => return MICROSECONDS_A_SOLVED_GAME,
            (Self::Search(search), _) => search.cost::<G>(G::LINES_A_MOVE),
            (Self::Styled(styled), _) => {
                let guard = styled.guard.as_ref().map_or(0, |(evaluator, _)| evaluator.cost());
                G::SCALE.moves_a_choice * (guard + NANOSECONDS_A_STYLED_SCORE)
            }
            (_, Some(evaluator)) => G::SCALE.moves_a_choice * evaluator.cost(),
            (_, None) => return G::greedy().microseconds_a_game(),
        };
        nanoseconds_a_choice.saturating_mul(G::SCALE.choices_a_game) / 2_000
    }

    fn outsider(&self) -> Option<&dyn Outsider<G>> {
        if let Self::Outside(outsider) = self { Some(&**outsider) } else { None }
    }
}

impl<G: Strategies> Contestant<G> for Bot<G> {
    fn play_all(game: &G, fixtures: &[Fixture<Self>]) -> Vec<GameResult<G>> {
        game.play_all(fixtures)
    }
}
