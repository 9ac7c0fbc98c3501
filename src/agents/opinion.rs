//! What a mind makes of one position, in a game that is chosen at run time.

use web_time::Instant;

use super::{
    file::{Unfit, can_solve},
    mind::Mind,
    playable::Playable,
};
use crate::{
    ai::{
        Agent, Bot, Policy, Reason,
        evaluator::worth,
        exact, pool,
        search::{Finding, Score, Study},
    },
    games::{Move, Position, Rules, list::Listed, ur::solve::Solution, with_game},
    rules::{Game, Outcome, chance::Stream, solver::Bounds},
};

/// How many of a search's best moves get a value. Any more may be left with a bound.
const MOST_VALUED: usize = 32;

#[derive(Default)]
pub struct Opinion {
    /// Each legal move with its score and the genes behind that, in the game's order.
    pub moves: Vec<(Move, f32, Vec<Reason>)>,
    /// The chance that the side to move wins, before its roll, from a mind that has such an estimate.
    pub value: Option<f64>,
    /// The result for the side to move with best play, if that is proved. `value` is then the same.
    pub proven: Option<f32>,
    pub choice: Option<Move>,
    pub search: Option<Searched>,
}

/// What a mind's search adds to its opinion.
pub struct Searched {
    /// In the order of the moves. These tell a proof and a bound from an estimate.
    pub scores: Vec<Score>,
    /// The best move, and the best play that it sees after that.
    pub line: Vec<Move>,
    /// These three are of the search that makes its choice, without the work of explaining it.
    pub depth: u32,
    pub nodes: u64,
    pub seconds: f64,
    /// From a solver: what it has proved of the position's score, and then of each move's.
    pub exact: Option<(i32, Vec<Bounds>)>,
}

/// A position and a roll, put to a mind. Each answer is `None` if the mind cannot play the game, or needs a
/// table that it has not been given.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub mind: &'a Mind,
    pub solution: Option<&'a Solution>,
    pub rules: Rules,
    pub position: Position,
    pub roll: u8,
}

impl Question<'_> {
    /// The mind's move. A search has the whole pool, and stops if the future is dropped.
    pub async fn choice(self, chance: &mut Stream) -> Option<Move> {
        with_game!(self.rules, game => self.choice_in(game, chance).await)
    }

    /// Fails if the mind is a solver, and the position is out of its reach.
    pub fn check_reach(self) -> Result<(), Unfit> {
        match self.mind.playing(self.rules.to_move(&self.position)) {
            Mind::Solver(_) => {
                with_game!(self.rules, game => can_solve(game, game.own_position(&self.position)))
            }
            _ => Ok(()),
        }
    }

    /// Its scores before any search, and no choice.
    pub fn first_impression(self) -> Option<Opinion> {
        with_game!(self.rules, game => self.impression_in(game))
    }

    /// Its scores and its choice. The value is its search's verdict, if it has a search.
    pub async fn opinion(self, chance: &mut Stream) -> Option<Opinion> {
        let mut opinion = self.before_roll().await?;
        with_game!(self.rules, game => self.search_in(game, &mut opinion).await);
        if opinion.search.is_none() {
            opinion.choice = self.choice(chance).await;
        }
        Some(opinion)
    }

    /// Its first impression, with the value that its search gives a position where dice are to be rolled.
    pub async fn before_roll(self) -> Option<Opinion> {
        let mut opinion = self.first_impression()?;
        if opinion.value.is_some() && self.rules.has_dice() {
            let searched = with_game!(self.rules, game => self.before_roll_in(game).await);
            opinion.value = searched.or(opinion.value);
        }
        Some(opinion)
    }

    async fn before_roll_in<G: Playable>(self, game: G) -> Option<f64> {
        let (bot, position, _) = self.in_game(game)?;
        bot.searcher(&game, &position)?.before_roll(&game, &position, Some(pool::start(None))).await
    }

    async fn search_in<G: Playable>(self, game: G, opinion: &mut Opinion) -> Option<()> {
        let (bot, position, moves) = self.in_game(game)?;
        let (search, started) = (bot.searcher(&game, &position)?, Instant::now());
        let mut study =
            Study::begin(search, &game, position, moves, Some(pool::start(None))).await?;
        let seconds = started.elapsed().as_secs_f64();
        study.examine_best(MOST_VALUED).await;
        let best = study.best().await;
        let line = study.line(best).await.into_iter().map(|step| game.any_move(step)).collect();
        let found = study.found;
        if !game.has_dice() {
            opinion.proven = found.proven();
            let is_chance = opinion.proven.is_some() || opinion.value.is_some();
            opinion.value = is_chance.then(|| found.value().into());
        }
        let scored = opinion.moves.iter_mut().zip(&found.scores);
        scored.for_each(|(scored, score)| scored.1 = score.expected());
        let Finding { best, scores, depth, nodes } = found;
        opinion.choice = Some(game.any_move(best));
        opinion.search = Some(Searched { scores, line, depth, nodes, seconds, exact: None });
        Some(())
    }

    fn in_game<G: Playable>(self, game: G) -> Option<(Bot<G>, G::Position, G::Moves)> {
        let position = *game.own_position(&self.position);
        // An engine must be told the whole game, and gives no reasons.
        let bot = G::bot(self.mind, self.solution).filter(|bot| bot.outsider().is_none())?;
        Some((bot, position, game.moves(&position, game.own_roll(self.roll))))
    }

    async fn choice_in<G: Playable>(self, game: G, chance: &mut Stream) -> Option<Move> {
        let (bot, position, moves) = self.in_game(game)?;
        if matches!(bot.playing(&game, game.to_move(&position)), Bot::Solver) {
            return exact::think(game, position).await.map(|chosen| game.any_move(chosen));
        }
        let found =
            if moves.len() > 1 { bot.search(&game, &position, moves.clone()).await } else { None };
        let chosen =
            found.map(|found| found.best).or_else(|| bot.choose(&game, &position, moves, chance));
        chosen.map(|chosen| game.any_move(chosen))
    }

    fn impression_in<G: Playable>(self, game: G) -> Option<Opinion> {
        let (bot, position, moves) = self.in_game(game)?;
        let (seat, outcome) = (game.to_move(&position), game.outcome(&position));
        let bot = bot.playing(&game, seat);
        let policy = bot.policy();
        let evaluator = bot.evaluator().filter(|_| self.mind.playing(seat).knows_chances());
        let wins =
            |candidate| game.outcome(&game.play(&position, candidate)) == Some(Outcome::Won(seat));
        let sees_a_win = !game.has_dice() && bot.evaluator().is_some() && moves.clone().any(wins);
        let proven = outcome.map(|outcome| worth(outcome, seat)).or(sees_a_win.then_some(1.0));
        let value = match (proven, evaluator) {
            (Some(result), _) => Some(result.into()),
            (None, Some(evaluator)) => Some(evaluator.value(&game, &position).into()),
            (None, None) => policy.and_then(|policy| policy.chance(&game, &position)),
        };
        let scored = |candidate| {
            let reasons = policy.map(|policy| policy.reasons(&game, &position, &moves, candidate));
            (
                game.any_move(candidate),
                bot.score(&game, &position, &moves, candidate),
                reasons.unwrap_or_default(),
            )
        };
        Some(Opinion {
            moves: moves.clone().map(scored).collect(),
            value,
            proven,
            ..Opinion::default()
        })
    }
}
