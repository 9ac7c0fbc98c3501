//! Updates one block of a pair of layers, in vectors.
//!
//! Each side has a row for each of its entry patterns, with a lane for each of the enemy's. The
//! row holds the side's chance when the *enemy* is to move, which is what most of its moves lead
//! to, and its legal moves do not depend on the lane. So a move is a load and a maximum.
//!
//! Nothing is fused or reordered, so every instruction set gives the very same table.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, SimdBase, f32x8, f32x16};

use super::{
    entry::{self, AGAIN, ENTRIES, EntryMoves, NOWHERE, ROLLS, row_count},
    geometry::squares_in,
    layout::{HALF, LANES, block_sizes, row_width},
    packing::CERTAIN,
    plan::{BlockMove, BlockMoves, OWN, StripPlan},
};
use crate::rules::memory::prefetch;

/// The two sides of a block depend on each other through passes and entries, and so are worked out by
/// turns this many times. With few moves that leave the block, it takes twice as many.
const RELAXATIONS: usize = 2;
const FEW_MOVES: usize = 10;

type Row = [f32; LANES];

#[repr(C, align(64))]
struct Side {
    /// For each roll and row, the best move that leaves the block.
    best: [[Row; LANES]; ROLLS],
    /// The rows' values. [`entry::Row::moves`] index this, and 64 is long enough for any of them.
    values: [Row; 64],
    /// For each roll, the rows that have a move that leaves the block.
    movable: [u16; ROLLS],
}

trait Vector<S: Simd>: SimdBase<S, Element = f32> {}
impl<S: Simd, V: SimdBase<S, Element = f32>> Vector<S> for V {}

/// Calls a function with the vector type that a side's rows need.
macro_rules! by_width {
    ($plan:expr, $function:ident($($argument:expr),*)) => {
        if row_width($plan.enemy_spare) == HALF {
            $function::<S, f32x8<S>>($($argument),*)
        } else {
            $function::<S, f32x16<S>>($($argument),*)
        }
    };
}

/// The room that a block is worked in.
pub struct Scratch {
    sides: [Side; 2],
    turned: [Row; LANES],
}

impl Scratch {
    pub fn new() -> Self {
        const BLANK: Row = [0.0; LANES];
        const SIDE: Side =
            Side { best: [[BLANK; LANES]; ROLLS], movable: [0; ROLLS], values: [BLANK; 64] };
        Self { sides: [SIDE; 2], turned: [BLANK; LANES] }
    }
}

pub struct Strip<'a> {
    pub plan: &'a StripPlan,
    pub floats: &'a mut [f32],
    /// The floats of every region but its own.
    pub regions: &'a [&'a [f32]; OWN + 1],
    pub exits: [&'a [u16]; 2],
}

impl Strip<'_> {
    /// The floats from those that a move leads to on.
    #[inline(always)]
    fn after(&self, step: &BlockMove) -> &[f32] {
        let region = usize::from(step.region);
        let floats = select_unpredictable(region == OWN, &*self.floats, self.regions[region]);
        &floats[step.place as usize..]
    }

    /// Asks the memory for all that a block's moves lead to outside the strip.
    #[inline(always)]
    fn prefetch(&self, plans: &[BlockMoves; 2]) {
        for (side, plan) in plans.iter().enumerate() {
            let size = row_count(plan.spare) * row_width(plan.enemy_spare);
            for step in self.plan.steps(plan) {
                if usize::from(step.region) != OWN {
                    prefetch(self.after(step), size);
                }
            }
            for roll in squares_in(plan.exit_rolls) {
                prefetch(&self.exits[side][plan.exits[roll as usize] as usize..], size);
            }
        }
    }
}

/// Updates every block of a strip, and returns the largest change in a value.
#[inline(always)]
pub fn update_strip<S: Simd>(
    simd: S,
    odds: &[f32; 5],
    strip: Strip,
    Scratch { sides, turned }: &mut Scratch,
) -> f32 {
    let (entries, mut start, mut change) = (&*ENTRIES, 0, [0.0; LANES]);
    for (number, plans) in strip.plan.blocks.iter().enumerate() {
        if let Some(next) = strip.plan.blocks.get(number + 1) {
            strip.prefetch(next);
        }
        let entry = |side: usize| &entries[usize::from(plans[side].spare.min(entry::SQUARES))];
        let sizes = block_sizes([plans[0].spare, plans[1].spare]);
        let places = [start..start + sizes[0], start + sizes[0]..start + sizes[0] + sizes[1]];
        start = places[1].end;
        for (side, plan) in plans.iter().enumerate() {
            let (exits, entry, side) = (strip.exits[side], entry(side), &mut sides[side]);
            by_width!(plan, gather(simd, &strip, plan, entry, side, turned));
            by_width!(plan, come_home(simd, exits, plan, side));
        }
        by_width!(plans[0], load(simd, &strip.floats[places[0].clone()], &mut sides[0]));
        let moves = strip.plan.steps(&plans[0]).len() + strip.plan.steps(&plans[1]).len();
        let relaxations = RELAXATIONS << usize::from(moves <= FEW_MOVES);
        for side in (0..2 * relaxations).map(|step| step % 2) {
            let [mover, waiter] = sides.get_disjoint_mut([side, 1 - side]).expect("they differ");
            by_width!(plans[side], relax(simd, odds, entry(side), mover));
            let rows = |row: usize, lane: usize| {
                &mover.values[usize::from(AGAIN) + row][lane..lane + HALF]
            };
            turn_over(
                simd,
                rows,
                [row_count(plans[side].spare), row_count(plans[side].enemy_spare)],
                &mut waiter.values,
            );
        }
        for (side, plan) in plans.iter().enumerate() {
            let floats = &mut strip.floats[places[side].clone()];
            by_width!(
                plan,
                store(simd, &sides[side], row_count(plan.enemy_spare), floats, &mut change)
            );
        }
    }
    change.into_iter().fold(0.0, f32::max)
}

#[inline(always)]
fn get<S: Simd, V: Vector<S>>(simd: S, floats: &[f32]) -> V {
    V::from_slice(simd, &floats[..V::LEN])
}

#[inline(always)]
fn put<S: Simd, V: Vector<S>>(vector: V, floats: &mut [f32]) {
    vector.store_slice(&mut floats[..V::LEN]);
}

#[inline(always)]
fn raise<S: Simd, V: Vector<S>>(simd: S, best: &mut Row, value: V) {
    put(get::<S, V>(simd, best).max(value), best);
}

/// Finds the best of the moves to other blocks of the layer, for each roll and row.
#[inline(always)]
fn gather<S: Simd, V: Vector<S>>(
    simd: S,
    strip: &Strip,
    plan: &BlockMoves,
    entry: &EntryMoves,
    side: &mut Side,
    turned: &mut [Row; LANES],
) {
    let (rows, lanes) = (row_count(plan.spare), row_count(plan.enemy_spare));
    side.movable = [0; ROLLS];
    let steps = strip.plan.steps(plan);
    let (moves, entries) = steps.split_at(plan.moves.into());
    for step in moves {
        let ((floats, stride), roll) =
            (rows_after(simd, strip, step, lanes, turned), usize::from(step.way));
        let pairs = side.best[roll]
            .iter_mut()
            .zip(floats[..rows * stride].chunks_exact(stride.max(V::LEN)));
        if std::mem::replace(&mut side.movable[roll], u16::MAX) == 0 {
            for (best, source) in pairs {
                put(get::<S, V>(simd, source), best);
            }
        } else {
            for (best, source) in pairs {
                raise(simd, best, get::<S, V>(simd, source));
            }
        }
    }
    for (best, &movable) in side.best.iter_mut().zip(&side.movable) {
        for best in &mut best[..if movable == 0 { rows } else { 0 }] {
            put(V::splat(simd, 0.0), best);
        }
    }
    for step in entries {
        let ((floats, stride), to) =
            (rows_after(simd, strip, step, lanes, turned), usize::from(step.way) - ROLLS);
        // From square `from + 1`, it takes a roll of `roll + 1`.
        for from in to..ROLLS {
            let (roll, occupied) = (to + 3 - from, &entry.occupied[from]);
            for &[row, left] in &occupied.pairs {
                let value = get::<S, V>(simd, &floats[usize::from(left) * stride..]);
                raise(simd, &mut side.best[roll][usize::from(row) % LANES], value);
            }
            side.movable[roll] |= occupied.rows;
        }
    }
}

/// The mover's chances after a move, and how far apart their rows are.
#[inline(always)]
fn rows_after<'a, S: Simd>(
    simd: S,
    strip: &'a Strip,
    step: &BlockMove,
    lanes: usize,
    turned: &'a mut [Row; LANES],
) -> (&'a [f32], usize) {
    let (floats, stride) = (strip.after(step), usize::from(step.stride));
    if !step.rolls_again {
        return (floats, stride);
    }
    let theirs = |row: usize, lane: usize| &floats[row.min(lanes - 1) * stride + lane..][..HALF];
    turn_over(simd, theirs, [lanes, stride], turned);
    (turned.as_flattened(), LANES)
}

#[inline(always)]
fn come_home<S: Simd, V: Vector<S>>(simd: S, exits: &[u16], plan: &BlockMoves, side: &mut Side) {
    for roll in squares_in(plan.exit_rolls).map(|roll| roll as usize) {
        side.movable[roll] = u16::MAX;
        if exits.is_empty() {
            put(V::splat(simd, 1.0), &mut side.best[roll][0]);
            continue;
        }
        for (row, best) in side.best[roll][..row_count(plan.spare)].iter_mut().enumerate() {
            let packed =
                &exits[plan.exits[roll] as usize + row * row_count(plan.enemy_spare)..][..V::LEN];
            raise(
                simd,
                best,
                V::from_fn(simd, |lane| u16::from_le(packed[lane]).into()) * (1.0 / CERTAIN),
            );
        }
    }
}

/// From a side's chances with the enemy to move, works out those with itself to move.
#[inline(always)]
fn relax<S: Simd, V: Vector<S>>(simd: S, odds: &[f32; 5], entry: &EntryMoves, side: &mut Side) {
    const { assert!(NOWHERE < 64) };
    for row in &entry.rows {
        let index = usize::from(row.row) % LANES;
        let value = |place: u8| get::<S, V>(simd, &side.values[usize::from(place) % 64]);
        let mut sum = value(row.row) * odds[0];
        for (roll, &[first, second, lone]) in row.moves.iter().enumerate() {
            let first = if side.movable[roll] >> index & 1 == 1 { first } else { lone };
            let mut best = get::<S, V>(simd, &side.best[roll][index]).max(value(first));
            // A 4 has one move at most.
            if roll + 1 < ROLLS {
                best = best.max(value(second));
            }
            sum += best * odds[roll + 1];
        }
        put(sum, &mut side.values[usize::from(AGAIN) + index]);
    }
}

/// Turns one side's chances into its enemy's: 1 minus the transpose. `size` is in rows and lanes.
#[inline(always)]
fn turn_over<'a, S: Simd>(
    simd: S,
    rows: impl Fn(usize, usize) -> &'a [f32],
    size: [usize; 2],
    turned: &mut [Row],
) {
    for top in (0..size[0]).step_by(HALF) {
        for left in (0..size[1]).step_by(HALF) {
            let mut tile = [f32x8::splat(simd, 0.0); HALF];
            for (row, vector) in tile.iter_mut().enumerate() {
                *vector = get(simd, rows(top + row, left));
            }
            for _ in 0..3 {
                let before = tile;
                for row in 0..HALF / 2 {
                    (tile[2 * row], tile[2 * row + 1]) =
                        before[row].interleave(before[row + HALF / 2]);
                }
            }
            for (row, vector) in turned[left..left + HALF].iter_mut().zip(tile) {
                put(f32x8::splat(simd, 1.0) - vector, &mut row[top..]);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd, V: Vector<S>>(simd: S, floats: &[f32], side: &mut Side) {
    for (row, stored) in side.values.iter_mut().zip(floats.chunks_exact(V::LEN)) {
        put(get::<S, V>(simd, stored), row);
    }
}

/// Stores the first `lanes` of a side's rows, with zeros for padding, and raises `change`.
#[inline(always)]
fn store<S: Simd, V: Vector<S>>(
    simd: S,
    side: &Side,
    lanes: usize,
    floats: &mut [f32],
    change: &mut Row,
) {
    const REAL: [[f32; LANES]; 2] = [[1.0; LANES], [0.0; LANES]];
    let (mut largest, real) =
        (V::splat(simd, 0.0), get::<S, V>(simd, &REAL.as_flattened()[LANES - lanes..]));
    for (row, stored) in side.values.iter().zip(floats.chunks_exact_mut(V::LEN)) {
        let new = get::<S, V>(simd, row) * real;
        largest = largest.max((new - get::<S, V>(simd, stored)).abs());
        put(new, stored);
    }
    raise(simd, change, largest);
}
