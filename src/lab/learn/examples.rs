//! Training examples for a network: positions from games, each with a target value.

use crate::{
    ai::{
        Evaluator,
        evaluator::{chance_from, log_odds_of, worth},
    },
    rules::{
        Game,
        chance::{Draw, Stream},
    },
};

/// A position after a move. `value` is the winning chance of the side that made the move.
pub struct Target<G: Game> {
    pub position: G::Position,
    pub is_own_turn: bool,
    pub value: f32,
}

/// One position to value, or the moves of one roll to put in order.
pub type Example<G> = Vec<Target<G>>;

/// The λ of TD(λ): how much of a later correction is passed back to the position before.
const TRACE: f32 = 0.95;
const EXPLORATION: f32 = 0.04;
/// A move that seems worse than the best by no more log-odds than this is compared with it.
const CLOSE: f32 = 0.25;
const MOST_COMPARED: usize = 8;

fn any_move<G: Game>(mut moves: G::Moves, stream: &mut Stream) -> Option<G::Move> {
    moves.nth(stream.below(moves.len()))
}

/// TD(λ): plays a game of self-play, and sets each position's target from the values that followed.
///
/// A position's error is taken over every roll and its best move, so neither luck nor exploring
/// has a part in it.
pub fn from_self_play<G: Game>(
    game: &G,
    start: G::Position,
    own: &impl Evaluator<G>,
    stream: &mut Stream,
) -> Vec<Example<G>> {
    let (mut position, mut visited) = (start, Vec::new());
    while game.outcome(&position).is_none() {
        let (fallen, mut expected, mut best) = (game.roll(stream), 0.0, None);
        for &(roll, chance) in game.odds() {
            let found = own.best_valued(game, &position, game.moves(&position, roll));
            expected += chance as f32 * found.map_or(0.0, |(_, value)| value);
            best = if roll == fallen { found } else { best };
        }
        let Some((best, _)) = best else { break };
        let chosen = if stream.fraction() < EXPLORATION {
            any_move::<G>(game.moves(&position, fallen), stream).unwrap_or(best)
        } else {
            best
        };
        visited.push((position, expected, own.move_value(game, &position, chosen)));
        position = game.play(&position, chosen);
    }
    let mut later = game.outcome(&position).map(|outcome| (0, worth(outcome, 0)));
    let example = |(position, expected, hoped): (G::Position, f32, f32)| {
        let seat = game.to_move(&position);
        let outcome = later.map(|(next, value)| if next == seat { value } else { 1.0 - value });
        let surprise = outcome.map_or(0.0, |outcome| outcome - hoped);
        let value = expected + TRACE * surprise;
        later = Some((seat, value));
        vec![Target { position, is_own_turn: true, value: value.clamp(0.0, 1.0) }]
    };
    visited.into_iter().rev().map(example).collect()
}

/// A position, looked at one roll ahead.
struct Outlook<G: Game> {
    /// The mover's chance, over every roll and its best move.
    expected: f32,
    /// The moves of the roll that fell, each with its value at a glance.
    moves: Vec<(G::Move, f32)>,
}

impl<G: Game> Outlook<G> {
    fn of(game: &G, position: &G::Position, own: &impl Evaluator<G>, fallen: G::Roll) -> Self {
        let (mut expected, mut moves) = (0.0, Vec::new());
        for &(roll, chance) in game.odds() {
            let mut best = 0.0_f32;
            for candidate in game.moves(position, roll) {
                let value = own.move_value(game, position, candidate);
                best = best.max(value);
                moves.extend((roll == fallen).then_some((candidate, value)));
            }
            expected += chance as f32 * best;
        }
        Self { expected, moves }
    }
}

/// TD(λ) over whole choices: as [`from_self_play`], but the close rivals of each best move are looked
/// at one roll ahead too. A network's errors are alike for the moves of one roll, so it plays far
/// better for learning their order than for learning each value apart.
pub fn from_compared_moves<G: Game>(
    game: &G,
    start: G::Position,
    own: &impl Evaluator<G>,
    stream: &mut Stream,
) -> Vec<Example<G>> {
    let (mut position, mut visited) = (start, Vec::new());
    let mut moves = Outlook::of(game, &start, own, game.roll(stream)).moves;
    while !moves.is_empty() {
        let (seat, fallen) = (game.to_move(&position), game.roll(stream));
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        let least = log_odds_of(moves[0].1) - CLOSE;
        let close = moves.iter().filter(|(_, value)| log_odds_of(*value) >= least).count();
        let explores = stream.fraction() < EXPLORATION;
        moves.truncate(if explores { MOST_COMPARED } else { close.clamp(2, MOST_COMPARED) });
        let look = |&(candidate, glance): &(G::Move, f32)| {
            let after = game.play(&position, candidate);
            let (is_own_turn, outlook) =
                (game.to_move(&after) == seat, Outlook::of(game, &after, own, fallen));
            let value = match game.outcome(&after) {
                Some(_) => glance,
                None if is_own_turn => outlook.expected,
                None => 1.0 - outlook.expected,
            };
            (Target { position: after, is_own_turn, value }, outlook.moves)
        };
        let (targets, mut replies): (Example<G>, Vec<_>) = moves.iter().map(look).unzip();
        let best =
            (0..targets.len()).max_by(|&a, &b| targets[a].value.total_cmp(&targets[b].value));
        let chosen = if explores { stream.below(targets.len()) } else { best.unwrap_or(0) };
        let error = targets[chosen].value - moves[chosen].1;
        (position, moves) = (targets[chosen].position, replies.swap_remove(chosen));
        visited.push((targets, chosen, error));
    }
    // The error of the next move, for the side that makes it, with those after it passed back.
    let mut later = 0.0;
    let example = |(mut targets, chosen, error): (Example<G>, usize, f32)| {
        let Target { is_own_turn, value, .. } = targets[chosen];
        let passed = TRACE * if is_own_turn { later } else { -later };
        later = error + passed;
        // All the moves share the correction, which so leaves their order alone.
        let shift = log_odds_of((value + passed).clamp(0.5 * value, 0.5 + 0.5 * value))
            - log_odds_of(value);
        targets.retain(|target| game.outcome(&target.position).is_none());
        targets
            .iter_mut()
            .for_each(|target| target.value = chance_from(log_odds_of(target.value) + shift));
        Some(targets).filter(|targets| !targets.is_empty())
    };
    visited.into_iter().rev().filter_map(example).collect()
}

/// Distillation: the teacher's values for the moves of each roll, in a game that the teacher plays
/// with a random share of random moves.
pub fn from_teacher<G: Game>(
    game: &G,
    start: G::Position,
    teacher: &impl Evaluator<G>,
    stream: &mut Stream,
) -> Vec<Example<G>> {
    let slips = [(); 2].map(|()| 0.4 * stream.fraction() * stream.fraction());
    let (mut position, mut examples) = (start, Vec::new());
    while game.outcome(&position).is_none() {
        let (seat, moves) = (game.to_move(&position), game.moves(&position, game.roll(stream)));
        let target = |candidate| {
            let after = game.play(&position, candidate);
            let value = teacher.move_value(game, &position, candidate);
            Target { position: after, is_own_turn: game.to_move(&after) == seat, value }
        };
        let mut targets: Example<G> = moves.map(target).collect();
        let best =
            (0..targets.len()).max_by(|&a, &b| targets[a].value.total_cmp(&targets[b].value));
        let slipped = (stream.fraction() < slips[seat]).then(|| stream.below(targets.len()));
        position = targets[slipped.or(best).unwrap_or(0)].position;
        targets.retain(|target| game.outcome(&target.position).is_none());
        examples.extend(Some(targets).filter(|targets| !targets.is_empty()));
    }
    examples
}

/// The positions of a random game, each valued by the margin once the result was certain.
pub fn from_random_play<G: Game>(
    game: &G,
    start: G::Position,
    stream: &mut Stream,
) -> Vec<Example<G>> {
    let (mut position, mut visited) = (start, Vec::new());
    while !game.is_settled(&position) {
        let Some(chosen) = any_move::<G>(game.moves(&position, game.roll(stream)), stream) else {
            break;
        };
        position = game.play(&position, chosen);
        visited.extend(game.outcome(&position).is_none().then_some(position));
    }
    let example = |seen: G::Position| {
        let margin =
            game.margin(&position, game.to_move(&seen)) as f32 / G::SCALE.wide_margin as f32;
        let value = 0.5 + 0.5 * margin.clamp(-1.0, 1.0);
        vec![Target { position: seen, is_own_turn: true, value }]
    };
    visited.into_iter().map(example).collect()
}
