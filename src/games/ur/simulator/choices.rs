//! The genomes' choices of one step.
//!
//! A vector scores as many moves as its fullest lane has, and about half of all lanes have no choice.
//! So the lanes that have one are gathered into vectors of their own, in order of their number of moves.

use fearless_simd::prelude::*;

use super::{
    games::{COUNT_BITS, Games, HOME},
    seats::{Kind, MOST_GAMES, Seats},
};
use crate::{
    games::ur::{
        agents::{rich, scenarios},
        bitwise::{BoardMasks, SideBits, Turn},
    },
    rules::lanes::{Lanes, MOST_LANES},
};

/// For each byte, the numbers of its set bits, a byte each.
static SET_BITS: [u64; 256] = {
    let (mut numbers, mut byte) = ([0; 256], 1usize);
    while byte < 256 {
        numbers[byte] = numbers[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    numbers
};

pub struct Choices<S: Simd> {
    /// A vector for each gene.
    weights: [Lanes<S>; rich::GENES],
    /// For each slot: the two boards; the two sides' counts and the roll; and the move.
    boards: [[u16; 2]; MOST_GAMES],
    counts: [u16; MOST_GAMES],
    moves: [u16; MOST_GAMES],
    /// The slots that have a choice, with room to write whole vectors.
    slots: [u8; MOST_GAMES + MOST_LANES],
    has_weights: bool,
}

#[expect(clippy::needless_range_loop, reason = "an iterator's methods may not be inlined")]
impl<S: Simd> Choices<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            weights: [Lanes::splat(simd, 0); _],
            boards: [[0; 2]; _],
            counts: [0; _],
            moves: [0; _],
            slots: [0; _],
            has_weights: false,
        }
    }

    /// Leaves each lane that a genome plays with only its move.
    #[inline(always)]
    pub fn make(
        &mut self,
        vectors: &mut [Games<S>],
        masks: &BoardMasks,
        player: usize,
        seats: &Seats,
    ) {
        let lanes = S::u16s::LEN;
        for games in &*vectors {
            let (low, high) = games.boards[player].interleave(games.boards[1 - player]);
            let boards = self.boards[games.first_slot..][..lanes].as_flattened_mut();
            low.store_slice(&mut boards[..lanes]);
            high.store_slice(&mut boards[lanes..]);
            let counts = games.counts[player]
                | (games.counts[1 - player] | games.roll << COUNT_BITS) << COUNT_BITS;
            counts.store_slice(&mut self.counts[games.first_slot..][..lanes]);
            games.moves.store_slice(&mut self.moves[games.first_slot..][..lanes]);
        }
        for kind in [Kind::Classic, Kind::Rich, Kind::Neural] {
            let count = if seats.gathers(kind) { self.list(vectors, player, kind) } else { 0 };
            for vector in 0..count.div_ceil(Lanes::<S>::COUNT) {
                self.choose(masks, kind, vector * Lanes::<S>::COUNT, seats);
            }
        }
        for games in vectors {
            games.moves =
                S::u16s::from_slice(games.moves.token(), &self.moves[games.first_slot..][..lanes]);
        }
    }

    /// Lists the slots in which this kind has a choice, and returns how many they are.
    #[inline(always)]
    fn list(&mut self, vectors: &[Games<S>], player: usize, kind: Kind) -> usize {
        let mut count = 0;
        for choices in [4, 3, 2] {
            for games in vectors {
                let has_so_many =
                    games.choices.min(S::u16s::splat(games.choices.token(), 4)).simd_eq(choices);
                let bits =
                    (has_so_many & games.is_played_by(player, kind)).to_bitmask().to_le_bytes();
                for byte in 0..S::u16s::LEN / 8 {
                    let first = (games.first_slot + 8 * byte) as u64 * 0x0101_0101_0101_0101;
                    let slots = SET_BITS[usize::from(bits[byte])] + first;
                    self.slots[count..count + 8].copy_from_slice(&slots.to_le_bytes());
                    count += bits[byte].count_ones() as usize;
                }
            }
        }
        // The last vector is filled up with a choice that is made anyway.
        let last = self.slots[count.saturating_sub(1)];
        self.slots[count..count + MOST_LANES].fill(last);
        count
    }

    /// Makes a vector's worth of the listed choices.
    #[inline(always)]
    fn choose(&mut self, masks: &BoardMasks, kind: Kind, first: usize, seats: &Seats) {
        let (slots, simd) = (&self.slots[first..][..Lanes::<S>::COUNT], self.weights[0].0.token());
        let genes = if kind == Kind::Rich { rich::GENES } else { scenarios::GENES };
        if kind != Kind::Neural && (seats.has_several_genomes || !self.has_weights) {
            let mut rows = [&[][..]; MOST_LANES];
            for lane in 0..Lanes::<S>::COUNT {
                rows[lane] = &seats.weights[usize::from(slots[lane])][..genes];
            }
            Lanes::transpose(&rows, genes, &mut self.weights);
            self.has_weights = true;
        }
        let boards = Lanes::<S>(S::i32s::from_fn(
            simd,
            #[inline(always)]
            |lane| bytemuck::cast(self.boards[usize::from(slots[lane])]),
        ));
        let counts = Lanes::<S>(S::i32s::from_fn(
            simd,
            #[inline(always)]
            |lane| self.counts[usize::from(slots[lane])].into(),
        ));
        let turn = Turn {
            mover: side(boards & 0xFFFF, counts),
            enemy: side(boards >> 16, counts >> COUNT_BITS),
            roll: counts >> (2 * COUNT_BITS) & 7,
        };
        let moves = masks.moves(&turn);
        let target = match (kind, seats.neural) {
            (Kind::Neural, Some(neural)) => neural.choose_in_lanes(masks, &turn, moves),
            (Kind::Rich, _) => rich::choose_in_lanes(masks, &self.weights, &turn, moves),
            _ => scenarios::choose_in_lanes(masks, &self.weights, &turn, moves),
        };
        let target = (target & masks.board) >> 1;
        for lane in 0..Lanes::<S>::COUNT {
            self.moves[usize::from(slots[lane])] = target.0[lane] as u16;
        }
    }
}

#[inline(always)]
pub fn side<S: Simd>(board: Lanes<S>, counts: Lanes<S>) -> SideBits<Lanes<S>> {
    let most = i32::from(HOME) - 1;
    SideBits { board: board << 1, hand: counts & most, home: counts >> HOME.ilog2() & most }
}
