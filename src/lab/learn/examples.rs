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

/// Gives the chance that the side to move wins, in each position. That of a finished game is ignored.
pub trait Values<G: Game>: Fn(&[G::Position]) -> Vec<f32> {}

impl<G: Game, F: Fn(&[G::Position]) -> Vec<f32>> Values<G> for F {}

/// The λ of TD(λ): how much of a later correction is passed back to the position before.
const TRACE: f32 = 0.95;
const EXPLORATION: f32 = 0.04;
/// A move that seems worse than the best by no more log-odds than this is compared with it.
const CLOSE: f32 = 0.25;
const MOST_COMPARED: usize = 8;

fn best_of<G: Game>(targets: &[Target<G>]) -> usize {
    (0..targets.len()).max_by(|&a, &b| targets[a].value.total_cmp(&targets[b].value)).unwrap_or(0)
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
    let values = |all: &[G::Position]| all.iter().map(|each| own.value(game, each)).collect();
    while game.outcome(&position).is_none() {
        let Outlook { expected, moves } = Outlook::of(game, position, &values, game.roll(stream));
        let Some(&best) = moves.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let explores = stream.fraction() < EXPLORATION;
        let (chosen, hoped) = if explores { moves[stream.below(moves.len())] } else { best };
        visited.push((position, expected, hoped));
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
    /// `values` is asked once, for every position that can follow any of these.
    fn of_all(
        game: &G,
        positions: &[G::Position],
        values: &impl Values<G>,
        fallen: G::Roll,
    ) -> Vec<Self> {
        let mut after = Vec::with_capacity(16 * positions.len());
        for position in positions {
            for &(roll, _) in game.odds() {
                after.extend(
                    game.moves(position, roll).map(|candidate| game.play(position, candidate)),
                );
            }
        }
        let mut valued = after.iter().zip(values(&after));
        let outlook = |position| {
            let (seat, mut expected, mut moves) = (game.to_move(position), 0.0, Vec::new());
            for &(roll, chance) in game.odds() {
                let mut best = 0.0_f32;
                for (candidate, (after, value)) in game.moves(position, roll).zip(&mut valued) {
                    let value = match game.outcome(after) {
                        Some(outcome) => worth(outcome, seat),
                        None if game.to_move(after) == seat => value,
                        None => 1.0 - value,
                    };
                    best = best.max(value);
                    moves.extend((roll == fallen).then_some((candidate, value)));
                }
                expected += chance as f32 * best;
            }
            Self { expected, moves }
        };
        positions.iter().map(outlook).collect()
    }

    fn of(game: &G, position: G::Position, values: &impl Values<G>, fallen: G::Roll) -> Self {
        Self::of_all(game, &[position], values, fallen).swap_remove(0)
    }
}

/// TD(λ) over whole choices: as [`from_self_play`], but the close rivals of each best move are looked
/// at one roll ahead too. A network's errors are alike for the moves of one roll, so it plays far
/// better for learning their order than for learning each value apart.
pub fn from_compared_moves<G: Game>(
    game: &G,
    start: G::Position,
    values: &impl Values<G>,
    stream: &mut Stream,
) -> Vec<Example<G>> {
    let (mut position, mut visited) = (start, Vec::new());
    let mut moves = Outlook::of(game, start, values, game.roll(stream)).moves;
    while !moves.is_empty() {
        let (seat, fallen) = (game.to_move(&position), game.roll(stream));
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        let least = log_odds_of(moves[0].1) - CLOSE;
        let close = moves.iter().filter(|(_, value)| log_odds_of(*value) >= least).count();
        let explores = stream.fraction() < EXPLORATION;
        moves.truncate(if explores { MOST_COMPARED } else { close.clamp(2, MOST_COMPARED) });
        let after: Vec<_> =
            moves.iter().map(|&(candidate, _)| game.play(&position, candidate)).collect();
        let look = |(place, outlook): (usize, Outlook<G>)| {
            let (after, glance) = (after[place], moves[place].1);
            let is_own_turn = game.to_move(&after) == seat;
            let value = match game.outcome(&after) {
                Some(_) => glance,
                None if is_own_turn => outlook.expected,
                None => 1.0 - outlook.expected,
            };
            (Target { position: after, is_own_turn, value }, outlook.moves)
        };
        let (targets, mut replies): (Example<G>, Vec<_>) =
            Outlook::of_all(game, &after, values, fallen).into_iter().enumerate().map(look).unzip();
        let chosen = if explores { stream.below(targets.len()) } else { best_of(&targets) };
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
        let slipped = (stream.fraction() < slips[seat]).then(|| stream.below(targets.len()));
        position = targets[slipped.unwrap_or_else(|| best_of(&targets))].position;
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
        let mut moves = game.moves(&position, game.roll(stream));
        let Some(chosen) = moves.nth(stream.below(moves.len())) else { break };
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
