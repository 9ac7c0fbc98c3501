//! Searches Othello's endings to the last move. The score is the lead in discs, with any empty squares
//! going to the winner.

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};

use super::{
    lines::{Discs, around},
    rules::{Othello, Position},
};
use crate::{
    rules::{
        Game,
        bits::Bits,
        position_table::PositionTable,
        solver::{Bounds, Effort, Solver},
    },
    wording::counted,
};

/// Each empty square more takes nearly three times as long, and this many take minutes.
pub const MOST_EMPTIES: u32 = 28;
/// With fewer empty squares, putting the moves in order costs more than it saves.
const FEWEST_TO_ORDER: u32 = 7;
const FEWEST_TO_REMEMBER: u32 = 9;
const FEWEST_TO_ESTIMATE: u32 = 12;
const CORNERS: u64 = 0x8100_0000_0000_0081;
const QUARTERS: [u64; 4] = [0x0F0F_0F0F, 0xF0F0_F0F0, 0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32];
const ALL: i32 = 64;

pub struct OthelloSolver {
    /// The facts are the best move, a floor and a ceiling, in a byte each.
    table: PositionTable<3, 32>,
}

/// A move, with the discs after it and how promising it is.
#[derive(Clone, Copy)]
struct Ranked {
    rank: i32,
    cell: u8,
    after: Discs,
}

/// No position has more legal moves than empty squares.
type RankedMoves = ArrayVec<Ranked, 60>;

#[inline(always)]
fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

#[inline(always)]
pub fn final_score(discs: Discs) -> i32 {
    let lead = count(discs.own) - count(discs.other);
    lead + lead.signum() * count(discs.empty())
}

#[inline(always)]
fn key(discs: Discs) -> [u64; 3] {
    [discs.own, discs.other, 0]
}

/// The quarters of the board that have an odd number of empty squares, where the mover may move last.
#[inline(always)]
fn odd_quarters(empty: u64) -> u64 {
    let odd = |quarter: u64| quarter * u64::from((empty & quarter).count_ones() % 2);
    odd(QUARTERS[0]) | odd(QUARTERS[1]) | odd(QUARTERS[2]) | odd(QUARTERS[3])
}

#[inline(always)]
fn last_square<S: Simd>(simd: S, discs: Discs) -> i32 {
    let (cell, lead) = (discs.empty(), 2 * count(discs.own) - 63);
    match count(discs.flips(simd, cell)) {
        0 => match count(discs.passed().flips(simd, cell)) {
            0 => lead + lead.signum(),
            lost => lead - 2 * lost - 1,
        },
        won => lead + 2 * won + 1,
    }
}

/// The last few moves, with no table and hardly any order.
fn finish<S: Simd>(simd: S, discs: Discs, goal: i32, nodes: &mut u64) -> i32 {
    simd.vectorize(
        #[inline(always)]
        || {
            *nodes += 1;
            let (empty, moves) = (discs.empty(), discs.moves(simd));
            if moves == 0 {
                return match discs.passed().moves(simd) {
                    0 => final_score(discs),
                    _ => -finish(simd, discs.passed(), 1 - goal, nodes),
                };
            }
            let (mut early, mut left, mut best) = (moves & odd_quarters(empty), moves, -ALL);
            while left != 0 && best < goal {
                let next = std::hint::select_unpredictable(early != 0, early, left);
                let cell = next & next.wrapping_neg();
                (early, left) = (early & !cell, left ^ cell);
                let after = discs.after(cell, discs.flips(simd, cell));
                best = best.max(-match count(empty) {
                    2 => last_square(simd, after),
                    _ => finish(simd, after, 1 - goal, nodes),
                });
            }
            best
        },
    )
}

/// A rough value for the mover, which has these moves. It only puts moves in order.
#[inline(always)]
fn estimate<S: Simd>(simd: S, discs: Discs, moves: u64) -> i32 {
    let side = |own: u64, other: u64, moves: u64, empty: u64| {
        let (open, risky) = (CORNERS & empty, 0x0042_0000_0000_4200);
        10 * (count(moves & !(around(open) & risky)) + count(moves & CORNERS))
            + 3 * count(around(other) & empty)
            + 40 * count(own & CORNERS)
            - 20 * count(own & risky & around(open))
    };
    side(discs.own, discs.other, moves, discs.empty())
        - side(discs.other, discs.own, discs.passed().moves(simd), discs.empty())
}

/// Alpha-beta over the [`estimate`].
fn look_ahead<S: Simd>(simd: S, discs: Discs, depth: u32, [mut low, high]: Bounds) -> i32 {
    simd.vectorize(
        #[inline(always)]
        || {
            let moves = discs.moves(simd);
            if depth == 0 || moves == 0 {
                return estimate(simd, discs, moves);
            }
            for cell in Bits(moves & CORNERS).chain(Bits(moves & !CORNERS)) {
                let after = discs.after(1 << cell, discs.flips(simd, 1 << cell));
                low = low.max(-look_ahead(simd, after, depth - 1, [-high, -low]));
                if low >= high {
                    break;
                }
            }
            low
        },
    )
}

/// Moves that leave few replies come first, since they are both good and quick to search.
#[inline(always)]
fn rank<S: Simd>(simd: S, Ranked { cell, after, .. }: Ranked, empties: u32, odd: u64) -> i32 {
    let replies = after.moves(simd);
    let rank = -16 * (count(replies) + count(replies & CORNERS))
        - 2 * count(around(after.other) & after.empty())
        + 16 * count(CORNERS & 1 << cell)
        + 4 * count(odd & 1 << cell);
    match empties.checked_sub(FEWEST_TO_ESTIMATE) {
        Some(beyond) => rank - look_ahead(simd, after, beyond / 5, [-9_999, 9_999]),
        None => rank,
    }
}

impl OthelloSolver {
    pub fn new() -> Self {
        Self { table: PositionTable::new() }
    }

    /// The bounds that the table has, and its best move.
    #[inline(always)]
    fn recall(&self, discs: Discs) -> (Bounds, u8) {
        let [cell, floor, ceiling, ..] = self
            .table
            .get(key(discs))
            .map_or([64, -ALL as u8, ALL as u8, 0, 0, 0, 0, 0], u64::to_le_bytes);
        ([floor as i8, ceiling as i8].map(i32::from), cell)
    }

    /// As [`Solver::test`].
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        discs: Discs,
        goal: i32,
        effort: &mut Effort,
    ) -> Option<i32> {
        simd.vectorize(
            #[inline(always)]
            || self.expand(simd, discs, goal, effort),
        )
    }

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        discs: Discs,
        goal: i32,
        effort: &mut Effort,
    ) -> Option<i32> {
        effort.spend()?;
        let empties = discs.empty().count_ones();
        // Stable discs decide only a goal that is high for so many empty squares.
        if goal > 2 * empties as i32 - 6 && ALL - 2 * count(discs.other) < goal {
            let ceiling = ALL - 2 * count(discs.stable_others(simd));
            if ceiling < goal {
                return Some(ceiling);
            }
        }
        match empties {
            0 => return Some(final_score(discs)),
            1 => return Some(last_square(simd, discs)),
            2..FEWEST_TO_ORDER => return Some(finish(simd, discs, goal, &mut effort.nodes)),
            _ => {}
        }
        let moves = discs.moves(simd);
        if moves == 0 {
            return match discs.passed().moves(simd) {
                0 => Some(final_score(discs)),
                _ => Some(-self.search(simd, discs.passed(), 1 - goal, effort)?),
            };
        }
        let is_remembered = empties >= FEWEST_TO_REMEMBER;
        let ([floor, ceiling], first) =
            if is_remembered { self.recall(discs) } else { ([-ALL, ALL], 64) };
        if floor >= goal || ceiling < goal {
            return Some(if floor >= goal { floor } else { ceiling });
        }

        let (mut ranked, odd, nodes_before) =
            (RankedMoves::new(), odd_quarters(discs.empty()), effort.nodes);
        for cell in Bits(moves) {
            let after = discs.after(1 << cell, discs.flips(simd, 1 << cell));
            if empties > FEWEST_TO_REMEMBER {
                self.table.prefetch(key(after));
            }
            ranked.push(Ranked { rank: 0, cell, after });
        }
        if empties > FEWEST_TO_REMEMBER + 2 {
            for next in &ranked {
                let ([_, ceiling], _) = self.recall(next.after);
                if -ceiling >= goal {
                    return Some(-ceiling);
                }
            }
        }
        for next in ranked.iter_mut().filter(|_| !moves.is_power_of_two()) {
            next.rank = if next.cell == first { i32::MAX } else { rank(simd, *next, empties, odd) };
        }
        let (mut best, mut chosen) = (-ALL, first);
        while best < goal && !ranked.is_empty() {
            let top = (1..ranked.len()).fold(0, |top, place| {
                if ranked[place].rank > ranked[top].rank { place } else { top }
            });
            let next = ranked.swap_remove(top);
            best = best.max(-self.search(simd, next.after, 1 - goal, effort)?);
            chosen = if best >= goal { next.cell } else { chosen };
        }
        if is_remembered {
            let [floor, ceiling] = if best >= goal { [best, ceiling] } else { [floor, best] };
            let facts = u32::from_le_bytes([chosen, floor as u8, ceiling as u8, 0]);
            self.table.insert(key(discs), facts.into(), effort.nodes - nodes_before);
        }
        Some(best)
    }
}

impl From<&Position> for Discs {
    fn from(&Position { own, other, .. }: &Position) -> Self {
        Self { own, other }
    }
}

impl Solver<Othello> for OthelloSolver {
    fn bounds(&self, position: &Position) -> Bounds {
        Othello(0).outcome(position).map_or([-ALL, ALL], |_| [final_score(position.into()); 2])
    }

    fn order(&mut self, position: &Position) -> Vec<Option<u8>> {
        let (game, empty) = (Othello(0), Discs::from(position).empty());
        let mut moves = Vec::from_iter(game.moves(position, ()));
        moves.sort_by_cached_key(|&chosen| {
            let next =
                Ranked { rank: 0, cell: chosen?, after: (&game.play(position, chosen)).into() };
            let empties = empty.count_ones().min(MOST_EMPTIES);
            Some(-dispatch!(Level::new(), simd => rank(simd, next, empties, odd_quarters(empty))))
        });
        moves
    }

    fn test(&mut self, position: &Position, goal: i32, effort: &mut Effort) -> Option<i32> {
        dispatch!(Level::new(), simd => self.search(simd, position.into(), goal, effort))
    }

    fn fewest_nodes(&self, position: &Position) -> u64 {
        match Discs::from(position).empty().count_ones() {
            empties @ ..=MOST_EMPTIES => 1 << empties,
            _ => u64::MAX,
        }
    }

    fn obstacle(&self, position: &Position) -> Option<String> {
        let empties = Discs::from(position).empty().count_ones();
        (empties > MOST_EMPTIES && Othello(0).outcome(position).is_none())
            .then(|| format!("with {empties} empty squares; {MOST_EMPTIES} are the most"))
    }

    fn in_words(&self, _: &Position, score: i32) -> String {
        let discs = counted(score.unsigned_abs().into(), "disc");
        match score {
            0 => "draws".into(),
            1.. => format!("wins by {discs}"),
            _ => format!("loses by {discs}"),
        }
    }
}
