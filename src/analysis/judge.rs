//! Where the coach's values come from: the solved table, or else the game's champion.

use bevy_tasks::block_on;
use serde::{Deserialize, Serialize};

use crate::{
    agents::{
        Playable,
        library::{self, CHAMPION},
    },
    ai::{
        Agent, Bot,
        bot::SharedEvaluator,
        evaluator::{chance_from, log_odds_of, result_name, worth},
        search::{Limits, Score, Search, Study},
    },
    games::{Move, Position, Rules, ur::solve::Solution, with_game},
    rules::{
        Game, MOST_SEATS, Outcome, Seat,
        chance::{Draw, Seed},
    },
    wording::percent,
};

/// The losses from which a move is an inaccuracy, and a mistake, by values that are good to a fraction of a point.
const FINE: [f64; 2] = [0.005, 0.02];
/// The same by a search's rough values, or by counting playouts.
const COARSE: [f64; 2] = [0.05, 0.15];
/// The most that those grow to, where the judge's confidence stretches a search's values.
const COARSEST: [f64; 2] = [0.12, 0.2];
/// The playouts behind a position's chances, and behind each move's value.
const PLAYOUTS: [u64; 2] = [200, 600];
/// Without dice there may be thousands of moves, so their mean value is taken from this many.
const SAMPLED_MOVES: usize = 2;
/// An estimate stays this far from 0 and 1, so that only a proof is shown as 0% or 100%.
const DOUBT: f32 = 0.01;

/// The most that a game's solver may spend on one move's value.
pub const EXACT_NODES: u64 = 500_000;

#[derive(Clone)]
pub enum Judge {
    /// It serves the rules that it is asked about.
    Table(Solution),
    Champion,
}

/// What a judge makes of a position. Every value is a chance of winning, with a draw as a half.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Appraisal {
    /// Each seat's chance before the roll.
    pub chances: [f64; MOST_SEATS],
    /// Moves with the mover's chance after each, the best first.
    pub moves: Vec<(Move, f64)>,
    /// The mover's chance after a move that is picked at random.
    pub mean: f64,
    /// How many legal moves the roll has.
    pub choices: usize,
    /// The losses from which a move is an inaccuracy, and a mistake.
    pub thresholds: [f64; 2],
    pub is_estimate: bool,
    /// The mover's result with best play, where the champion's search has proved it.
    pub proven: Option<f32>,
    /// The moves whose values are proved, though the judge is the champion.
    pub proven_moves: Vec<Move>,
}

impl Appraisal {
    /// A sentence on what the best move is worth, which tells a proof from an estimate.
    pub fn claim(&self) -> String {
        let chance = percent(self.moves.first().map_or(0.0, |best| best.1));
        match self.proven {
            Some(0.0) => "Every move is a proven loss against best play.".into(),
            Some(result) => format!("It is a proven {}.", result_name(result)),
            None if self.is_estimate => format!("The champion estimates that it wins {chance}."),
            None => format!("It wins {chance}."),
        }
    }
}

/// What a judge is asked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub rules: Rules,
    pub position: Position,
    /// Without it, no move is valued.
    pub roll: Option<u8>,
    /// With dice, every move is valued. Without, only the best, this one, and the `runners_up` likeliest others.
    pub candidate: Option<Move>,
    pub runners_up: usize,
}

impl Judge {
    pub fn best(solution: Option<&Solution>) -> Self {
        solution.cloned().map_or(Self::Champion, Self::Table)
    }

    pub fn is_estimate(&self) -> bool {
        matches!(self, Self::Champion)
    }

    /// It can take as long as a few of the champion's moves, on the calling thread.
    pub fn appraise(&self, query: Query) -> Appraisal {
        let mut appraisal = match (self, query.rules) {
            (Self::Table(solution), Rules::Ur(game)) => {
                by_values(game, query, |position| solution.value(&game, position))
            }
            _ => with_game!(query.rules, game => by_champion(game, query)),
        };
        appraisal.moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        let choices = query.roll.map_or(0, |roll| query.rules.moves(&query.position, roll).len());
        Appraisal { choices, is_estimate: self.is_estimate(), ..appraisal }
    }
}

fn by_champion<G: Playable>(game: G, query: Query) -> Appraisal {
    let position = game.own_position(&query.position);
    let champion = library::built_in(query.rules.game(), CHAMPION)
        .and_then(|agent| G::bot(&agent.file.mind, None));
    // A game that has no champion yet is judged by its greedy agent.
    let champion = champion.unwrap_or_else(Bot::greedy);
    match champion.playing(&game, game.to_move(position)) {
        Bot::Search(search) if game.has_dice() => {
            // One move less deep than the champion, so that a move's value is the champion's own.
            let limits =
                Limits { depth: search.limits.depth.map(|depth| depth - 1), ..Limits::default() };
            let search = search.within(limits);
            by_values(game, query, |position| {
                block_on(search.before_roll(&game, position, None)).unwrap_or(0.0)
            })
        }
        Bot::Search(search) if game.solver().is_some() => {
            let limits = Limits { proof: Some(EXACT_NODES), solves: true, ..search.limits };
            by_search(game, query, &search.within(limits))
        }
        Bot::Search(search) => by_search(game, query, search),
        _ => by_playouts(game, query, &champion),
    }
}

/// The chances of two seats, from the mover's.
fn shared(mover: Seat, chance: f64) -> [f64; MOST_SEATS] {
    std::array::from_fn(|seat| match seat {
        2.. => 0.0,
        _ if seat == mover => chance,
        _ => 1.0 - chance,
    })
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1);
    values.sum::<f64>() / count as f64
}

/// `value` is the mover's chance before its roll, in a game of two that goes on.
fn by_values<G: Playable>(game: G, query: Query, value: impl Fn(&G::Position) -> f64) -> Appraisal {
    let chances = |position: &G::Position| {
        let mover = game.to_move(position);
        shared(
            mover,
            game.outcome(position)
                .map_or_else(|| value(position), |outcome| worth(outcome, mover).into()),
        )
    };
    let position = game.own_position(&query.position);
    let valued = |chosen| {
        (game.any_move(chosen), chances(&game.play(position, chosen))[game.to_move(position)])
    };
    let moves: Vec<_> = query
        .roll
        .into_iter()
        .flat_map(|roll| game.moves(position, game.own_roll(roll)))
        .map(valued)
        .collect();
    let mean = mean(moves.iter().map(|&(_, value)| value));
    Appraisal { chances: chances(position), moves, mean, thresholds: FINE, ..Appraisal::default() }
}

/// Alpha-beta values only its best move, so each of the others that is asked for has a search of its own.
fn by_search<G: Playable>(game: G, query: Query, search: &Search<SharedEvaluator<G>>) -> Appraisal {
    let position = game.own_position(&query.position);
    let legal = game.moves(position, game.own_roll(0));
    let Some(mut study) = block_on(Study::begin(search, &game, *position, legal, None)) else {
        return by_values(game, query, |_| 0.5);
    };
    // Only a move that is being judged needs the mean beside it.
    let mut sample: Vec<_> = (0..study.moves.len()).collect();
    Seed(game.key(position)).stream().shuffle(&mut sample);
    sample.truncate(query.candidate.map_or(0, |_| SAMPLED_MOVES));
    let mut places = study.order();
    places.truncate(1 + query.runners_up);
    places.extend(query.candidate.map(|candidate| study.place(game.own_move(candidate))));
    places.extend(&sample);
    for &place in &places {
        block_on(study.examine(place));
    }
    let best = block_on(study.best());
    let confidence = game.confidence(position);
    let chance = |place: usize| -> f64 {
        let score: Score = study.found.scores[place];
        let estimate = chance_from(confidence * log_odds_of(score.expected()));
        score.proven().unwrap_or(estimate.clamp(DOUBT, 1.0 - DOUBT)).into()
    };
    let is_valued = |place: &usize| *place == best || places.contains(place);
    let valued = |place: usize| (game.any_move(study.moves[place]), chance(place));
    let is_proven = |place: &usize| study.found.scores[*place].proven().is_some();
    Appraisal {
        chances: shared(game.to_move(position), chance(best)),
        moves: study.order().into_iter().filter(is_valued).map(valued).collect(),
        mean: if sample.is_empty() { chance(best) } else { mean(sample.into_iter().map(chance)) },
        // The confidence scales the search's errors along with its values.
        thresholds: [0, 1].map(|mark| (COARSE[mark] * f64::from(confidence)).min(COARSEST[mark])),
        proven: study.found.proven(),
        proven_moves: (0..study.moves.len())
            .filter(is_valued)
            .filter(is_proven)
            .map(|place| valued(place).0)
            .collect(),
        ..Appraisal::default()
    }
}

/// The champion plays the game out from each move, on the same dice. Its own choice counts as the best,
/// since the highest of several noisy counts would flatter itself.
fn by_playouts<G: Playable>(game: G, query: Query, champion: &Bot<G>) -> Appraisal {
    let chances = |from: &G::Position, playouts: u64| {
        let outcomes: Vec<_> =
            (0..playouts).map(|index| play_out(&game, from, champion, Seed(index))).collect();
        let share = |outcome: &Outcome, seat| match *outcome {
            Outcome::Won(winner) => f64::from(winner == seat),
            Outcome::Drawn => f64::from(seat < game.seats()) / game.seats() as f64,
        };
        std::array::from_fn::<_, MOST_SEATS, _>(|seat| {
            mean(outcomes.iter().map(|outcome| share(outcome, seat)))
        })
    };
    let position = game.own_position(&query.position);
    let (seat, before) = (game.to_move(position), chances(position, PLAYOUTS[0]));
    let mut moves = Vec::new();
    if let Some(legal) = query.roll.map(|roll| game.moves(position, game.own_roll(roll)))
        && let Some(best) = champion.choose(&game, position, legal.clone(), &mut Seed(0).stream())
    {
        let value = |chosen| match legal.len() {
            1 => before[seat],
            _ => chances(&game.play(position, chosen), PLAYOUTS[1])[seat],
        };
        let top = value(best);
        moves.push((game.any_move(best), top));
        moves.extend(
            legal
                .clone()
                .filter(|&other| other != best)
                .map(|other| (game.any_move(other), value(other).min(top))),
        );
    }
    let mean = mean(moves.iter().map(|&(_, value)| value));
    Appraisal { chances: before, moves, mean, thresholds: COARSE, ..Appraisal::default() }
}

/// Each seat has dice of its own, so that two playouts of one seed stay alike for longer.
fn play_out<G: Playable>(game: &G, from: &G::Position, bot: &Bot<G>, seed: Seed) -> Outcome {
    let mut dice: [_; MOST_SEATS] = std::array::from_fn(|seat| seed.branch(seat as u64).stream());
    let (mut position, mut chance) = (*from, seed.stream());
    loop {
        let moves = game.moves(&position, game.roll(&mut dice[game.to_move(&position)]));
        match bot.choose(game, &position, moves, &mut chance) {
            Some(chosen) => position = game.play(&position, chosen),
            None => return game.outcome(&position).unwrap_or(Outcome::Drawn),
        }
    }
}
