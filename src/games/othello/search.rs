//! A principal variation search around [`Staged`], which hands the last moves to the solver.
//!
//! It is selective, by Buro's ProbCut: where a shallow search is far outside the window, the deep
//! one is taken to be outside it too.

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};

use super::{
    lines::Discs,
    solver::{OthelloSolver, final_score},
    staged::{DISC, Staged},
};
use crate::rules::{
    bits::Bits,
    position_table::PositionTable,
    solver::{Bounds, Effort},
};

/// Beyond any value.
pub const FAR: i32 = 64 * DISC + 1;
/// With this many empty squares or fewer, the solver's rough order of moves does well enough.
pub const MOST_SOLVED: u32 = 11;
const SHALLOWEST_REMEMBERED: u32 = 3;
const NO_MOVE: u8 = 64;
/// The corners, and then all but the squares beside them, and then those.
const LIKELY_FIRST: [u64; 3] =
    [0x8100_0000_0000_0081, 0x3C3C_FFFF_FFFF_3C3C, 0x42C3_0000_0000_C342];

/// How far a search to the very end trusts ProbCut.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Care {
    Rough,
    Fair,
    Exact,
}

/// What the table has of a position.
#[derive(Clone, Copy)]
struct Entry {
    best: u8,
    /// The depth, or for a search to the end 64 and its [`Care`].
    draft: u32,
    /// Whether the true value may be lower, and whether it may be higher.
    is_open: [bool; 2],
    value: i32,
}

impl Entry {
    #[inline(always)]
    fn packed(self) -> u64 {
        let open = u64::from(self.is_open[0]) | u64::from(self.is_open[1]) << 1;
        u64::from(self.best)
            | u64::from(self.draft) << 7
            | open << 14
            | ((self.value + FAR) as u64) << 16
    }

    #[inline(always)]
    fn unpacked(bits: u64) -> Self {
        Self {
            best: bits as u8 % 128,
            draft: (bits >> 7) as u32 % 128,
            is_open: [bits >> 14 & 1 == 1, bits >> 15 & 1 == 1],
            value: (bits >> 16) as i32 - FAR,
        }
    }
}

/// Each method that searches returns `None` if its `effort` runs out.
pub struct Searcher {
    evaluator: Staged,
    table: PositionTable<3, 32>,
    solver: OthelloSolver,
    pub(super) care: Care,
}

impl Searcher {
    pub fn new(evaluator: Staged) -> Self {
        Self {
            evaluator,
            table: PositionTable::new(),
            solver: OthelloSolver::new(),
            care: Care::Exact,
        }
    }

    /// The mover's value, or beyond the `window` a bound on it. A pass takes none of the `depth`.
    pub(super) fn value(
        &mut self,
        discs: Discs,
        depth: u32,
        window: Bounds,
        effort: &mut Effort,
    ) -> Option<i32> {
        dispatch!(Level::new(), simd => self.search(simd, discs, depth, window, effort))
    }

    fn search<S: Simd>(
        &mut self,
        simd: S,
        discs: Discs,
        depth: u32,
        window: Bounds,
        effort: &mut Effort,
    ) -> Option<i32> {
        simd.vectorize(
            #[inline(always)]
            || self.expand(simd, discs, depth, window, effort),
        )
    }

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        discs: Discs,
        depth: u32,
        [low, high]: Bounds,
        effort: &mut Effort,
    ) -> Option<i32> {
        let empties = discs.empty().count_ones();
        let (is_to_the_end, is_narrow) = (depth >= empties, low + 1 == high);
        if is_to_the_end && is_narrow && empties <= MOST_SOLVED {
            return Some(DISC * self.solver.search(simd, discs, low.div_euclid(DISC) + 1, effort)?);
        }
        effort.spend()?;
        if depth == 0 {
            return Some(self.evaluator.lead(simd, discs));
        }
        let moves = discs.moves(simd);
        if moves == 0 {
            return match discs.passed().moves(simd) {
                0 => Some(DISC * final_score(discs)),
                _ => Some(-self.search(simd, discs.passed(), depth, [-high, -low], effort)?),
            };
        }
        if depth == 1 {
            return Some(self.glance(simd, discs, moves, high, &mut effort.nodes));
        }
        let draft = if is_to_the_end { 64 + self.care as u32 } else { depth };
        let (key, nodes_before, mut first) = ([discs.own, discs.other, 0], effort.nodes, NO_MOVE);
        if depth >= SHALLOWEST_REMEMBERED {
            if let Some(Entry { best, draft: known, is_open, value }) =
                self.table.get(key).map(Entry::unpacked)
            {
                if known >= draft && (!is_open[0] || value <= low) && (!is_open[1] || value >= high)
                {
                    return Some(value);
                }
                first = best;
            }
            let is_selective = is_narrow && !(is_to_the_end && self.care == Care::Exact);
            if is_selective
                && let Some(bound) = self.likely_bound(simd, discs, depth, low, effort)?
            {
                return Some(bound);
            }
        }
        let (value, best) =
            self.try_moves(simd, discs, (moves, first), depth, [low, high], effort)?;
        if depth >= SHALLOWEST_REMEMBERED {
            let entry = Entry { best, draft, is_open: [value <= low, value >= high], value };
            self.table.insert(key, entry.packed(), effort.nodes - nodes_before);
        }
        Some(value)
    }

    /// A search one move deep, which ends at the first move that is worth `enough`.
    #[inline(always)]
    fn glance<S: Simd>(
        &self,
        simd: S,
        discs: Discs,
        moves: u64,
        enough: i32,
        nodes: &mut u64,
    ) -> i32 {
        let mut best = -FAR;
        for cells in LIKELY_FIRST {
            for cell in Bits(moves & cells) {
                *nodes += 1;
                best = best.max(
                    -self
                        .evaluator
                        .lead(simd, discs.after(1 << cell, discs.flips(simd, 1 << cell))),
                );
                if best >= enough {
                    return best;
                }
            }
        }
        best
    }

    /// ProbCut: `low` or the next value up, if a shallow search leaves little doubt of the side that a deep one falls on.
    #[inline(always)]
    fn likely_bound<S: Simd>(
        &mut self,
        simd: S,
        discs: Discs,
        depth: u32,
        low: i32,
        effort: &mut Effort,
    ) -> Option<Option<i32>> {
        let empties = discs.empty().count_ones();
        let (shallow, tenths) = match (depth >= empties, self.care) {
            (false, _) => (depth / 4 * 2 + depth % 2, 10),
            (true, care) => {
                (empties / 8 * 2 + empties % 2, if care == Care::Rough { 9 } else { 17 })
            }
        };
        // Roughly the standard deviation of the gap between the two searches, of which the margin is `tenths`.
        let deviation =
            12 + (60 - empties as i32) / 2 + (depth.min(empties) - shallow).min(10) as i32;
        let (margin, at_a_glance) = (deviation * tenths / 10, self.evaluator.lead(simd, discs));
        let (above, below) = (low + margin, low - margin);
        if at_a_glance > low + margin / 4
            && above < FAR - 1
            && self.search(simd, discs, shallow, [above, above + 1], effort)? > above
        {
            return Some(Some(low + 1));
        }
        if at_a_glance <= low - margin / 4
            && below > -FAR
            && self.search(simd, discs, shallow, [below, below + 1], effort)? <= below
        {
            return Some(Some(low));
        }
        Some(None)
    }

    /// The best value and its move. The `first` move is tried before the rest are put in order.
    #[inline(always)]
    fn try_moves<S: Simd>(
        &mut self,
        simd: S,
        discs: Discs,
        (moves, first): (u64, u8),
        depth: u32,
        [low, high]: Bounds,
        effort: &mut Effort,
    ) -> Option<(i32, u8)> {
        let (mut best, mut ranked) = ((-FAR, first), ArrayVec::<(i32, u8, Discs), 60>::new());
        let known = 1_u64.unbounded_shl(first.into());
        for cells in [known, moves & !known] {
            for cell in Bits(cells) {
                let after = discs.after(1 << cell, discs.flips(simd, 1 << cell));
                if depth > SHALLOWEST_REMEMBERED {
                    self.table.prefetch([after.own, after.other, 0]);
                }
                let rank = if cells.is_power_of_two() {
                    0
                } else {
                    self.rank(simd, after, depth, low, effort)?
                };
                ranked.push((rank, cell, after));
            }
            while !ranked.is_empty() {
                let top = (1..ranked.len()).fold(0, |top, place| {
                    if ranked[place].0 > ranked[top].0 { place } else { top }
                });
                let ((_, cell, after), floor) = (ranked.swap_remove(top), low.max(best.0));
                let ceiling = if best.0 == -FAR { high } else { floor + 1 };
                let mut value = -self.search(simd, after, depth - 1, [-ceiling, -floor], effort)?;
                if value >= ceiling && value < high {
                    value = -self.search(simd, after, depth - 1, [-high, -floor], effort)?;
                }
                if value > best.0 {
                    best = (value, if value > low || best.1 == NO_MOVE { cell } else { best.1 });
                }
                if value >= high {
                    return Some(best);
                }
            }
        }
        Some(best)
    }

    /// Good moves come first, and those that leave few replies, which are quick to search.
    #[inline(always)]
    fn rank<S: Simd>(
        &mut self,
        simd: S,
        after: Discs,
        depth: u32,
        low: i32,
        effort: &mut Effort,
    ) -> Option<i32> {
        let (a_reply, shallow) = match depth > after.empty().count_ones() {
            true => (3 * DISC, depth.saturating_sub(12) / 3),
            false => (DISC * i32::from(depth > 2), depth.saturating_sub(4) / 3),
        };
        effort.nodes += 1;
        let value = match shallow {
            0 => -self.evaluator.lead(simd, after),
            _ => -self.search(simd, after, shallow, [-FAR, (8 * DISC - low).min(FAR)], effort)?,
        };
        Some(value - a_reply * after.moves(simd).count_ones() as i32)
    }
}
