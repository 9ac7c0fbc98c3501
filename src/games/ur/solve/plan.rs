//! Where the moves of a strip's blocks lead. It is worked out once, and serves every sweep.

use std::ops::Range;

use super::{
    entry::ROLLS,
    geometry::{Field, squares_in},
    layout::{PairLayout, STAGES, StripLayout, row_width, spares},
};

/// The floats that a move can lead to are in a solved stage, or in one of three parts of its own.
/// The first side's moves lead to strips that are `DONE` in this sweep. The second side's stay in the
/// `OWN` strip, or by a capture go to a `LATER` one.
pub const DONE: usize = STAGES;
pub const LATER: usize = STAGES + 1;
pub const OWN: usize = STAGES + 2;
/// About how much memory a block's plan takes.
pub const BYTES_A_BLOCK: usize = 200;

/// A move, or the moves from the first four squares to one square, that stays in the layer.
#[derive(Clone, Copy)]
pub struct BlockMove {
    /// The index of the mover's rows after the move, or of the enemy's if the mover rolls again.
    pub place: u32,
    pub region: u8,
    pub stride: u8,
    pub rolls_again: bool,
    /// The roll less 1; or, for an entry, [`ROLLS`] plus the square reached, counted from the
    /// fifth.
    pub way: u8,
}

/// One side's moves out of one block.
pub struct BlockMoves {
    pub spare: u8,
    pub enemy_spare: u8,
    /// A bit mask of the rolls that bring a counter home. Bit 0 is a roll of 1.
    pub exit_rolls: Field,
    /// For each of those rolls, where it leads in the side's exit layer.
    pub exits: [u32; ROLLS],
    /// How many of its steps come before the entries.
    pub moves: u8,
    steps: Range<u32>,
}

#[derive(Default)]
pub struct StripPlan {
    pub blocks: Vec<[BlockMoves; 2]>,
    steps: Vec<BlockMove>,
}

impl StripPlan {
    /// The strips from `later` on are swept after this one.
    pub fn new(layout: &PairLayout, strip: &StripLayout, later: usize) -> Self {
        let own = layout.locate([strip.first, strip.seconds[0]], 0).0;
        let region = |(stage, place): (usize, usize)| match place {
            _ if stage != own => (stage, place),
            _ if strip.floats.contains(&place) => (OWN, place - strip.floats.start),
            _ if place >= later => (LATER, place - later),
            _ => (DONE, place),
        };
        let mut steps = Vec::new();
        let block = |&second: &Field| {
            [0, 1].map(|side| moves(layout, [strip.first, second], side, region, &mut steps))
        };
        let blocks = strip.seconds.iter().map(block).collect();
        steps.shrink_to_fit();
        Self { blocks, steps }
    }

    #[inline(always)]
    pub fn steps(&self, moves: &BlockMoves) -> &[BlockMove] {
        &self.steps[moves.steps.start as usize..moves.steps.end as usize]
    }
}

fn moves(
    layout: &PairLayout,
    fields: [Field; 2],
    side: usize,
    region: impl Fn((usize, usize)) -> (usize, usize),
    steps: &mut Vec<BlockMove>,
) -> BlockMoves {
    let (geometry, own, enemy) = (&layout.packing.geometry, fields[side], fields[1 - side]);
    let (spare, first) = (spares(layout.pair, fields), steps.len() as u32);

    // Squares are safe only where both sides number them alike.
    let open = ((1 << geometry.squares) - 1) & !(own | enemy & geometry.safe);
    let entered = if spare[side] > 0 { open & 0b1111 } else { 0 };
    let mut landings = (0..ROLLS).fold(u64::from(entered), |all, roll| {
        all | u64::from(own << (roll + 1) & open) << (12 * (roll + 1))
    });
    while landings != 0 {
        let (distance, to) = (landings.trailing_zeros() / 12, landings.trailing_zeros() % 12);
        landings &= landings - 1;
        let moved = if distance == 0 { own } else { own ^ 1 << (to - distance) } | 1 << to;
        let victim = enemy & geometry.enemy_bits[to as usize];
        let after = if side == 0 { [moved, enemy ^ victim] } else { [enemy ^ victim, moved] };
        let rolls_again =
            (geometry.rosettes >> to & 1 == 1) | ((victim != 0) & geometry.capture_rolls_again);
        let holder = side ^ usize::from(rolls_again);
        let (region, place) = region(layout.locate(after, holder));
        steps.push(BlockMove {
            place: place as u32,
            region: region as u8,
            stride: row_width(spares(layout.pair, after)[1 - holder]) as u8,
            rolls_again,
            way: if distance == 0 { ROLLS as u32 + to } else { distance - 1 } as u8,
        });
    }

    steps[first as usize..].rotate_left(entered.count_ones() as usize);
    let moves = (steps.len() as u32 - first - entered.count_ones()) as u8;

    let layer = [layout.pair[side] - 1, layout.pair[1 - side]];
    let exit_rolls = (own << (Field::BITS - geometry.squares)).reverse_bits() & 0b1111;
    let mut exits = [0; ROLLS];
    for roll in squares_in(if layer[0] > 0 { exit_rolls } else { 0 }) {
        let left = own ^ 1 << (geometry.squares - 1 - roll);
        exits[roll as usize] = layout.packing.block(layer, left, enemy) as u32;
    }
    let steps = first..steps.len() as u32;
    BlockMoves { spare: spare[side], enemy_spare: spare[1 - side], exit_rolls, exits, moves, steps }
}
