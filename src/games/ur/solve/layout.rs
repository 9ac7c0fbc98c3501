//! Where the values of a pair of layers lie while they are worked out.
//!
//! No counter is sent back from the private squares at the end of a route. So the pair falls into
//! *stages*, by the two sides' counters there, and play never returns to a stage that it has left. A
//! *strip* is the blocks of a stage that have one field of the first side's.

use std::{cmp::Reverse, ops::Range};

use super::{
    entry::row_count,
    geometry::{END_PATTERNS, Field, squares_in},
    packing::{CERTAIN, Layer, Packing, counts_in, layers_of},
};

pub const LANES: usize = 16;
pub const HALF: usize = LANES / 2;
pub const STAGES: usize = END_PATTERNS * END_PATTERNS;

/// How many floats a row takes, against an enemy with so many counters to spare.
#[inline(always)]
pub fn row_width(enemy_spare: u8) -> usize {
    if row_count(enemy_spare) > HALF { LANES } else { HALF }
}

/// How many floats each side of a block takes.
#[inline(always)]
pub fn block_sizes([first, second]: [u8; 2]) -> [usize; 2] {
    [row_count(first) * row_width(second), row_count(second) * row_width(first)]
}

#[inline(always)]
pub fn spares(layer: Layer, fields: [Field; 2]) -> [u8; 2] {
    [layer[0] - fields[0].count_ones() as u8, layer[1] - fields[1].count_ones() as u8]
}

/// The most floats that a pair is solved in.
pub fn floats_needed(packing: &Packing, pair: Layer) -> usize {
    let floats = |[ours, theirs]: [u8; 2]| {
        let sizes = block_sizes([pair[0] - ours, pair[1] - theirs]);
        packing.groups[usize::from(ours)][usize::from(theirs)] * (sizes[0] + sizes[1])
    };
    counts_in(pair).map(floats).sum()
}

/// The two sides' patterns on their last squares.
pub fn ends_of(stage: usize) -> [usize; 2] {
    [stage / END_PATTERNS, stage % END_PATTERNS]
}

pub fn advancement(field: Field) -> u32 {
    squares_in(field).map(|square| square + 1).sum()
}

pub struct StripLayout {
    pub first: Field,
    /// Each comes before any that leads to it.
    pub seconds: Vec<Field>,
    /// Among the floats of its stage.
    pub floats: Range<usize>,
}

pub struct PairLayout {
    pub packing: &'static Packing,
    pub pair: Layer,
    /// Each stage's strips, the most advanced first. One that mirrors another has none.
    pub stages: [Vec<StripLayout>; STAGES],
    /// For each key, the index of the block's first float within its stage.
    starts: Vec<u32>,
}

impl PairLayout {
    pub fn new(packing: &'static Packing, pair: Layer) -> Self {
        let (geometry, stages) = (&packing.geometry, Default::default());
        let mut layout = Self { packing, pair, stages, starts: vec![0; geometry.key_count] };
        let mut firsts: Vec<_> = geometry.fields(pair[0]).collect();
        firsts.sort_by_key(|&field| Reverse((advancement(field), field)));
        for first in firsts {
            let mut seconds: Vec<_> = geometry.facing(first, pair[1]).collect();
            seconds.retain(|&second| !layout.is_mirrored([first, second]));
            // Blocks of one shape come together, so that the kernel's branches are foreseen.
            seconds.sort_by_key(|&second| (geometry.end_of(second), second.count_zeros()));
            for seconds in seconds.chunk_by(|&a, &b| geometry.end_of(a) == geometry.end_of(b)) {
                layout.add_strip(first, seconds);
            }
        }
        layout
    }

    fn add_strip(&mut self, first: Field, seconds: &[Field]) {
        let stage = self.stage_of([first, seconds[0]]);
        let (start, mut end) = (self.length(stage), self.length(stage));
        for &second in seconds {
            self.starts[self.packing.geometry.key(first, second)] = end as u32;
            end += block_sizes(spares(self.pair, [first, second])).iter().sum::<usize>();
        }
        self.stages[stage].push(StripLayout { first, seconds: seconds.into(), floats: start..end });
    }

    /// How many floats a stage takes.
    pub fn length(&self, stage: usize) -> usize {
        self.stages[stage].last().map_or(0, |strip| strip.floats.end)
    }

    #[inline(always)]
    fn stage_of(&self, [first, second]: [Field; 2]) -> usize {
        END_PATTERNS * self.packing.geometry.end_of(first) + self.packing.geometry.end_of(second)
    }

    /// With as many counters on each side, a stage is another with the sides exchanged.
    #[inline(always)]
    fn is_mirrored(&self, fields: [Field; 2]) -> bool {
        let [first, second] = ends_of(self.stage_of(fields));
        self.pair[0] == self.pair[1] && first < second
    }

    /// The stage that holds one side's rows of a block, and where they start in it.
    #[inline(always)]
    pub fn locate(&self, fields: [Field; 2], side: usize) -> (usize, usize) {
        let (fields, side) = match self.is_mirrored(fields) {
            true => ([fields[1], fields[0]], 1 - side),
            false => (fields, side),
        };
        let start = self.starts[self.packing.geometry.key(fields[0], fields[1])] as usize;
        (self.stage_of(fields), start + side * block_sizes(spares(self.pair, fields))[0])
    }

    /// Packs the solved floats of one of the pair's layers as 16-bit values, in the table's byte order.
    pub fn pack(&self, stages: &[&[f32]], side: usize, packed: &mut [u16]) {
        let Some(layer) = layers_of(self.pair).nth(side) else { return };
        for first in self.packing.geometry.fields(self.pair[0]) {
            for second in self.packing.geometry.facing(first, self.pair[1]) {
                let (fields, spares) = ([first, second], spares(self.pair, [first, second]));
                let (stage, start) = self.locate(fields, side);
                let rows = stages[stage][start..].chunks(row_width(spares[1 - side]));
                let block = self.packing.block(layer, fields[side], fields[1 - side]);
                let pairs = packed[block..].chunks_mut(row_count(spares[1 - side])).zip(rows);
                for (target, row) in pairs.take(row_count(spares[side])) {
                    for (value, chance) in target.iter_mut().zip(row) {
                        *value = ((chance * CERTAIN + 0.5) as u16).to_le();
                    }
                }
            }
        }
    }
}
