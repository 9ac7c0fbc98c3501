//! The values that a stage's first sweep starts from.
//!
//! The same board is already solved with one more counter home for the first side, and with one more
//! for the second. The truth is near the middle of the two.

use super::{
    entry::row_count,
    geometry::{END_PATTERNS, Field},
    layout::{LANES, PairLayout, StripLayout, block_sizes, ends_of, row_width, spares},
    packing::CERTAIN,
};

type Square = [[f32; LANES]; LANES];

/// An earlier stage that differs only in a counter's being on the last square and not the one before.
/// Its values lie in the same order, and are a better guess still.
pub fn twin_of(stage: usize) -> Option<usize> {
    match ends_of(stage) {
        [1, _] => Some(stage + END_PATTERNS),
        [_, 1] => Some(stage + 1),
        _ => None,
    }
}

pub fn fill(layout: &PairLayout, exits: [&[u16]; 2], strip: &StripLayout, mut floats: &mut [f32]) {
    let mut known = [[[0.0; LANES]; LANES]; 2];
    for &second in &strip.seconds {
        let fields = [strip.first, second];
        let spare = spares(layout.pair, fields);
        let is_known = [0, 1].map(|side| ahead(layout, exits, fields, side, &mut known[side]));
        for side in 0..2 {
            let rows = floats.split_off_mut(..block_sizes(spare)[side]).unwrap_or_default();
            let (own, other) = (&known[side], &known[1 - side]);
            let [own_weight, other_weight] = match [is_known[side], is_known[1 - side]] {
                [true, true] => [0.5, 0.5],
                weights => weights.map(f32::from),
            };
            for (row, values) in rows.chunks_exact_mut(row_width(spare[1 - side])).enumerate() {
                values.fill(0.0);
                for (lane, value) in values[..row_count(spare[1 - side])].iter_mut().enumerate() {
                    let [row, lane] = [row, lane].map(|index| index % LANES);
                    *value = 0.5 + own_weight * own[row][lane] - other_weight * other[lane][row];
                }
            }
        }
    }
}

/// A side's chances with one more of its counters home, less a half. Returns whether it has one to spare.
fn ahead(
    layout: &PairLayout,
    exits: [&[u16]; 2],
    fields: [Field; 2],
    side: usize,
    chances: &mut Square,
) -> bool {
    let spare = spares(layout.pair, fields);
    if spare[side] == 0 || exits[side].is_empty() {
        return false;
    }
    let layer = [layout.pair[side] - 1, layout.pair[1 - side]];
    let block = &exits[side][layout.packing.block(layer, fields[side], fields[1 - side])..];
    let (last, lanes) = (row_count(spare[side] - 1) - 1, row_count(spare[1 - side]));
    for (row, chances) in chances[..row_count(spare[side])].iter_mut().enumerate() {
        // A row with no counter in hand has no match, and takes the nearest.
        let packed = &block[row.min(last) * lanes..][..LANES];
        for (chance, &packed) in chances.iter_mut().zip(packed) {
            *chance = f32::from(u16::from_le(packed)) * (1.0 / CERTAIN) - 0.5;
        }
    }
    true
}
