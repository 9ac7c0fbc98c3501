//! The rules of Othello once more, with a vector lane for each of the board's four directions.

use fearless_simd::{prelude::*, u64x4};

const STEPS: [u64; 4] = [1, 7, 8, 9];
const INNER: u64 = 0x7E7E_7E7E_7E7E_7E7E;
/// The cells at which a disc can be flipped along each direction.
const FLIPPABLE: [u64; 4] = [INNER, INNER, u64::MAX, INNER];
const EDGE_ROWS: u64 = 0xFF00_0000_0000_00FF;

/// The discs of the side to move, and the other's.
#[derive(Clone, Copy)]
pub struct Discs {
    pub own: u64,
    pub other: u64,
}

#[inline(always)]
fn merged<S: Simd>(lanes: u64x4<S>) -> u64 {
    let (low, high) = lanes.split();
    let halves = low | high;
    halves[0] | halves[1]
}

impl Discs {
    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub fn after(self, cell: u64, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own | flips | cell }
    }

    /// The unbroken runs of the other's discs that start beside `from`, up the board and down it.
    #[inline(always)]
    fn runs<S: Simd>(self, simd: S, from: u64) -> [u64x4<S>; 2] {
        let (step, from) = (u64x4::load_array(simd, STEPS), u64x4::splat(simd, from));
        let (enemies, stride) = (u64x4::load_array(simd, FLIPPABLE) & self.other, step + step);
        let (mut up, mut down) = (enemies & from << step, enemies & from >> step);
        (up, down) = (up | enemies & up << step, down | enemies & down >> step);
        let pairs_up = enemies & enemies << step;
        let pairs_down = pairs_up >> step;
        for _ in 0..2 {
            (up, down) = (up | pairs_up & up << stride, down | pairs_down & down >> stride);
        }
        [up, down]
    }

    #[inline(always)]
    pub fn moves<S: Simd>(self, simd: S) -> u64 {
        let ([up, down], step) = (self.runs(simd, self.own), u64x4::load_array(simd, STEPS));
        merged(up << step | down >> step) & self.empty()
    }

    #[inline(always)]
    pub fn flips<S: Simd>(self, simd: S, cell: u64) -> u64 {
        let ([up, down], step) = (self.runs(simd, cell), u64x4::load_array(simd, STEPS));
        let none = u64x4::splat(simd, 0);
        let up = (up << step & self.own).simd_eq(none).select(none, up);
        merged(up | (down >> step & self.own).simd_eq(none).select(none, down))
    }

    /// Some of the other's discs that can never be flipped.
    #[inline(always)]
    pub fn stable_others<S: Simd>(self, simd: S) -> u64 {
        const RIM: u64 = !INNER | EDGE_ROWS;
        let (step, mut stable) = (u64x4::load_array(simd, STEPS), 0);
        // The cells whose line has an empty cell, in each direction.
        let within = u64x4::load_array(simd, [INNER, !RIM, !EDGE_ROWS, !RIM]);
        let mut up = u64x4::splat(simd, self.empty());
        let mut down = up;
        for _ in 0..6 {
            (up, down) = (up | within & up << step, down | within & down >> step);
        }
        let exposed = (up | down) & within;
        loop {
            let firm = u64x4::splat(simd, stable);
            let more = self.other & !merged(exposed & !(firm << step | firm >> step));
            if more == stable {
                return stable;
            }
            stable = more;
        }
    }
}

/// The cells beside any of these.
#[inline(always)]
pub const fn around(cells: u64) -> u64 {
    let sideways = cells << 1 & !0x0101_0101_0101_0101 | cells >> 1 & !0x8080_8080_8080_8080;
    let row = sideways | cells;
    sideways | row << 8 | row >> 8
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::{
        games::othello::{Othello, rules::openings},
        rules::Game,
        session::Session,
        testing::played_at_random,
    };

    #[test]
    fn every_instruction_set_keeps_the_rules_and_no_stable_disc_is_ever_flipped() {
        let mut most_stable = 0;
        for (seed, level) in
            (0..150).zip([Level::new(), Level::baseline(), Level::fallback()].repeat(50))
        {
            let (session, mut stable) = (played_at_random(Session::new(Othello(0)), seed, 200), 0);
            for play in session.plays() {
                let discs = Discs::from(&play.before);
                assert_eq!(
                    dispatch!(level, simd => discs.moves(simd)),
                    openings(discs.own, discs.other)
                );
                stable |= dispatch!(level, simd => discs.stable_others(simd));
                let Some(cell) = play.chosen.map(|cell| 1 << cell) else { continue };
                let flips = dispatch!(level, simd => discs.flips(simd, cell));
                assert_eq!(
                    discs.after(cell, flips).own,
                    Othello(0).play(&play.before, play.chosen).own
                );
                assert_eq!(flips & stable, 0);
            }
            most_stable = most_stable.max(stable.count_ones());
        }
        assert!(most_stable > 32);
    }
}
