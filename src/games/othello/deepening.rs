//! Runs the [`Searcher`] ever deeper over a position's moves.

use super::{
    lines::Discs,
    rules::{Othello, Position},
    search::{Care, FAR, MOST_SOLVED, Searcher},
    staged::{DISC, chance},
};
use crate::{
    ai::search::{Finding, OwnSearch, Score},
    rules::{Game, solver::Effort},
};

/// A search that would stop this near the end costs as much as one that reaches it.
const NEAR_THE_END: u32 = 10;
/// A move's value is first looked for this close to its last.
const FIRST_REACH: i32 = 2 * DISC + 1;

/// A move at the root, and what the last search made of it.
#[derive(Clone, Copy)]
struct Candidate {
    chosen: Option<u8>,
    after: Discs,
    value: i32,
    /// Whether the move is known only to be worth `value` or less.
    is_bound: bool,
}

fn candidates(position: &Position, moves: impl Iterator<Item = Option<u8>>) -> Vec<Candidate> {
    let after = |chosen| Discs::from(&Othello(0).play(position, chosen));
    moves
        .map(|chosen| Candidate { chosen, after: after(chosen), value: 0, is_bound: false })
        .collect()
}

/// The depths to search in turn. The last three, up to the number of empty squares, all reach the end.
fn depths(empties: u32, deepest: u32) -> impl Iterator<Item = u32> {
    let to_the_end = if empties > MOST_SOLVED + 1 { empties - 2 } else { empties };
    let is_wanted = move |&depth: &u32| {
        depth == 1 || depth >= to_the_end || depth + NEAR_THE_END <= empties || deepest < to_the_end
    };
    (1..=deepest.min(empties)).filter(is_wanted)
}

impl Searcher {
    /// Values the best `valued` moves and bounds the rest, and puts them in order.
    fn explore(
        &mut self,
        candidates: &mut [Candidate],
        (depth, empties): (u32, u32),
        valued: usize,
        effort: &mut Effort,
    ) -> Option<()> {
        let (care, depth) = match empties - depth {
            0 => (Care::Exact, empties),
            1 if empties > MOST_SOLVED + 1 => (Care::Fair, empties),
            2 if empties > MOST_SOLVED + 1 => (Care::Rough, empties),
            _ => (self.care, depth),
        };
        self.care = care;
        for place in 0..candidates.len() {
            let Candidate { chosen, after, value: last, .. } = candidates[place];
            let depth = depth - u32::from(chosen.is_some());
            let mut within =
                |[low, high]: [i32; 2]| Some(-self.value(after, depth, [-high, -low], effort)?);
            let floor = if place < valued { -FAR } else { candidates[valued - 1].value };
            let mut value = if place < valued { last } else { within([floor, floor + 1])? };
            let mut reach = [FIRST_REACH; 2];
            while value > floor {
                let [low, high] = [(value - reach[0]).max(floor), (value + reach[1]).min(FAR)];
                value = within([low, high])?;
                if low < value && value < high {
                    break;
                }
                reach[usize::from(value >= high)] *= 2;
            }
            candidates[place] = Candidate { value, is_bound: value <= floor, ..candidates[place] };
            let ahead = candidates[..place].partition_point(|other| other.value >= value);
            candidates[ahead..=place].rotate_right(1);
        }
        Some(())
    }

    /// The best move at this depth, and the mover's final lead in discs. `None` if the game is over.
    pub fn best(&mut self, position: &Position, depth: u32) -> Option<(Option<u8>, f32)> {
        let mut candidates = candidates(position, Othello(0).moves(position, ()));
        let (empties, mut always) = (Discs::from(position).empty().count_ones(), |_| true);
        for depth in [1, depth] {
            let effort = &mut Effort::new(u64::MAX, &mut always);
            self.explore(&mut candidates, (depth.min(empties), empties), 1, effort)?;
        }
        candidates.first().map(|best| (best.chosen, best.value as f32 / DISC as f32))
    }
}

impl OwnSearch<Othello> for Searcher {
    fn find(
        &mut self,
        position: &Position,
        moves: &[Option<u8>],
        (deepest, valued): (u32, usize),
        effort: &mut Effort,
    ) -> Option<Finding<Option<u8>>> {
        let (mut candidates, mut found) = (candidates(position, moves.iter().copied()), None);
        let (empties, mut always) = (Discs::from(position).empty().count_ones(), |_| true);
        for depth in depths(empties, deepest) {
            let explored = match depth {
                // Whatever the limits, there must be an answer.
                1 => self.explore(
                    &mut candidates,
                    (1, empties),
                    moves.len(),
                    &mut Effort::new(u64::MAX, &mut always),
                ),
                _ => self.explore(&mut candidates, (depth, empties), valued, effort),
            };
            let Some(best) = explored.and(candidates.first()) else { break };
            let score = |&chosen: &Option<u8>| {
                let candidate = candidates.iter().find(|candidate| candidate.chosen == chosen)?;
                Some(candidate.score(empties, depth == empties))
            };
            let scores = moves.iter().filter_map(score).collect();
            found = Some(Finding {
                best: best.chosen,
                scores,
                depth,
                nodes: effort.nodes + moves.len() as u64,
            });
        }
        found
    }
}

impl Candidate {
    fn score(self, empties: u32, is_exact: bool) -> Score {
        let Self { value, is_bound, after, .. } = self;
        let is_over =
            Othello(0).outcome(&Position { own: after.own, other: after.other, turn: 0 }).is_some();
        if !is_exact && !is_over {
            return Score { is_bound, ..Score::unproved(chance(value, empties)) };
        }
        let result = 0.5 + 0.5 * value.signum() as f32;
        let is_bound = is_bound && !is_over;
        Score { value: result, is_bound, proved: [if is_bound { 0.0 } else { result }, result] }
    }
}
