//! The classic genomes of one vector's lanes, where they differ. Such a genome takes longer to gather
//! than to score a move with, so it stays in its lane.

use fearless_simd::prelude::*;

use super::{choices::side, games::Games, seats::Kind};
use crate::{
    games::ur::{
        agents::scenarios::{self, GENES},
        bitwise::{BoardMasks, Turn},
    },
    rules::lanes::Lanes,
};

/// A vector for each gene: of the even lanes, and of the odd.
pub struct SeatedGenomes<S: Simd>([[Lanes<S>; GENES]; 2]);

impl<S: Simd> SeatedGenomes<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self([[Lanes::splat(simd, 0); GENES]; 2])
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "an iterator's methods may not be inlined")]
    pub fn seat(&mut self, lane: usize, weights: &[i32; GENES]) {
        for gene in 0..GENES {
            self.0[lane % 2][gene].0[lane / 2] = weights[gene];
        }
    }

    /// The moves of `games`, with only the chosen one in each lane that has a classic genome.
    #[inline(always)]
    pub fn choose(&self, games: &Games<S>, masks: &BoardMasks, player: usize) -> S::u16s {
        let is_classic = games.is_played_by(player, Kind::Classic) & games.choices.simd_gt(1);
        let roll = games.roll & 7 & is_classic.to_vector().cast_unsigned();
        let mut chosen = Lanes::splat(roll.token(), 0);
        for (half, shift) in [(0, 0), (1, 16)] {
            let own = |words: S::u16s| Lanes::<S>(words.bitcast()) >> shift & 0xFFFF;
            let turn = Turn {
                mover: side(own(games.boards[player]), own(games.counts[player])),
                enemy: side(own(games.boards[1 - player]), own(games.counts[1 - player])),
                roll: own(roll),
            };
            let moves = masks.moves(&turn) & !1;
            let target = scenarios::choose_in_lanes(masks, &self.0[half], &turn, moves);
            chosen = chosen | (target & masks.board) >> 1 << shift;
        }
        is_classic.select(chosen.0.bitcast(), games.moves)
    }
}
