//! Whole numbers in the lanes of a vector, a game to a lane.
//!
//! A mask is a word of all ones (true) or all zeros (false). Everything here is inlined by force:
//! the compiler may use the instructions chosen at run time only inside the function that
//! `dispatch!` calls.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512, Level, i32x8, i32x16};

use super::chance::Seed;

/// What one `i32` and a vector of them can both do, so that code is written once for the two.
pub trait Word:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<i32, Output = Self>
    + Sub<i32, Output = Self>
    + Mul<i32, Output = Self>
    + BitAnd<i32, Output = Self>
    + BitOr<i32, Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// `value` in every lane.
    fn all(self, value: i32) -> Self;
    fn shifted_up(self, places: Self) -> Self;
    /// Shifts up by a roll, which is from 0 to 4.
    fn forwards(self, roll: Self) -> Self;
    /// Shifts the low 27 bits down by a roll.
    fn backwards(self, roll: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn exceeds(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn greatest(self, other: Self) -> Self;
    fn count_bits(self) -> Self;
    /// The number of the highest of the low 24 bits, and 0 where there is none.
    fn highest_bit(self) -> Self;
    /// Adds the products of the halves of two [paired](Self::paired) words.
    fn add_products(self, pair: Self, weights: i32) -> Self;

    /// Two signed numbers of 16 bits in one word.
    #[inline(always)]
    fn paired(self, high: Self) -> Self {
        self & 0xFFFF | high << 16
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        self.equals(self.all(0))
    }

    /// 1 if any bit is set, and otherwise 0. The word must not be negative.
    #[inline(always)]
    fn any_bit(self) -> Self {
        self.least(self.all(1))
    }

    /// The lowest bit alone.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & !(self - 1)
    }
}

#[rustfmt::skip]
impl Word for i32 {
    #[inline(always)] fn all(self, value: i32) -> Self { value }
    #[inline(always)] fn shifted_up(self, places: Self) -> Self { self << places }
    #[inline(always)] fn forwards(self, roll: Self) -> Self { self << roll }
    #[inline(always)] fn backwards(self, roll: Self) -> Self { self >> roll }
    #[inline(always)] fn equals(self, other: Self) -> Self { -Self::from(self == other) }
    #[inline(always)] fn exceeds(self, other: Self) -> Self { -Self::from(self > other) }
    #[inline(always)] fn least(self, other: Self) -> Self { self.min(other) }
    #[inline(always)] fn greatest(self, other: Self) -> Self { self.max(other) }
    #[inline(always)] fn count_bits(self) -> Self { self.count_ones() as Self }
    #[inline(always)] fn highest_bit(self) -> Self { (self | 1).ilog2() as Self }

    #[inline(always)]
    fn add_products(self, pair: Self, weights: i32) -> Self {
        self + Self::from(pair as i16) * Self::from(weights as i16) + (pair >> 16) * (weights >> 16)
    }
}

/// As many words as the processor's widest vector holds. `>>` brings in zeros.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(pub S::i32s);

pub const MOST_LANES: usize = 16;

/// For each roll, the factor that shifts by it; and the factor that shifts by the rest of four.
const FORWARDS: [u8; 16] = [1, 2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const BACKWARDS: [u8; 16] = [16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $operator<i32> for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: i32) -> Self {
                Self(self.0.$method(other))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Shl<u32> for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, places: u32) -> Self {
        Self(self.0 << places)
    }
}

impl<S: Simd> Shr<u32> for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, places: u32) -> Self {
        Self((self.0.cast_unsigned() >> places).cast_signed())
    }
}

#[rustfmt::skip]
impl<S: Simd> Word for Lanes<S> {
    #[inline(always)] fn all(self, value: i32) -> Self { Self::splat(self.0.token(), value) }
    #[inline(always)] fn shifted_up(self, places: Self) -> Self { Self(self.0 << places.0) }
    #[inline(always)] fn equals(self, other: Self) -> Self { Self(self.0.simd_eq(other.0).to_vector()) }
    #[inline(always)] fn exceeds(self, other: Self) -> Self { Self(self.0.simd_gt(other.0).to_vector()) }
    #[inline(always)] fn least(self, other: Self) -> Self { Self(self.0.min(other.0)) }
    #[inline(always)] fn greatest(self, other: Self) -> Self { Self(self.0.max(other.0)) }
    #[inline(always)] fn count_bits(self) -> Self { Self(self.0.count_ones()) }

    #[inline(always)]
    fn forwards(self, roll: Self) -> Self {
        if Self::SHIFTS_BY_LANE { self.shifted_up(roll) } else { self * roll.look_up(&FORWARDS) }
    }

    #[inline(always)]
    fn backwards(self, roll: Self) -> Self {
        if Self::SHIFTS_BY_LANE { Self(self.0 >> roll.0) } else { (self * roll.look_up(&BACKWARDS)) >> 4 }
    }

    #[inline(always)]
    fn add_products(self, pair: Self, weights: i32) -> Self {
        let weights = self.all(weights);
        #[cfg(target_arch = "x86_64")]
        if let Level::Avx512(avx512) = self.0.token().level() {
            let wide = |words: Self| i32x16::from_slice(avx512, words.0.as_slice());
            let sums = with_products(avx512, wide(self), wide(pair), wide(weights));
            return Self(S::i32s::from_slice(self.0.token(), sums.as_slice()));
        }
        self + Self(pair.0.bitcast::<S::i16s>().pairwise_dot_product(weights.0.bitcast::<S::i16s>()))
    }

    /// Converts to a float and reads its exponent.
    #[inline(always)]
    fn highest_bit(self) -> Self {
        (Self((self | 1).to_floats().to_bits().cast_signed()) >> 23) - 127
    }
}

impl<S: Simd> Lanes<S> {
    pub const COUNT: usize = S::i32s::LEN;
    /// WebAssembly and SSE cannot shift each lane by a count of its own, and multiply instead.
    const SHIFTS_BY_LANE: bool = Self::COUNT > 4 || cfg!(target_arch = "aarch64");

    #[inline(always)]
    pub fn splat(simd: S, value: i32) -> Self {
        Self(S::i32s::splat(simd, value))
    }

    #[inline(always)]
    pub fn to_floats(self) -> S::f32s {
        self.0.to_float()
    }

    /// Selects `if_so` in the lanes where this mask is true, and `if_not` in the others.
    #[inline(always)]
    pub fn choose(self, if_so: Self, if_not: Self) -> Self {
        Self(S::mask32s::from_vector(self.0).select(if_so.0, if_not.0))
    }

    /// Whether this mask is true in any lane.
    #[inline(always)]
    pub fn holds_anywhere(self) -> bool {
        S::mask32s::from_vector(self.0).any_true()
    }

    /// `self` in the lanes where `first` and `second` share one of their low 31 bits, and 0
    /// elsewhere.
    #[inline(always)]
    pub fn where_they_meet(self, first: Self, second: Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Level::Avx2(avx2) = self.0.token().level() {
            let [value, sign] = [self.0, (first & second).0];
            let signed = with_sign(
                avx2,
                i32x8::from_slice(avx2, value.as_slice()),
                i32x8::from_slice(avx2, sign.as_slice()),
            );
            return Self(S::i32s::from_slice(value.token(), signed.as_slice()));
        }
        self & !(first & second).is_empty()
    }

    /// Replaces each lane, whose value must be from 0 to 15, by that entry of the table.
    #[inline(always)]
    pub fn look_up(self, table: &[u8; 16]) -> Self {
        let table = S::u8s::block_splat((*table).simd_into(self.0.token()));
        Self(table.swizzle_dyn_within_blocks(self.0.to_bytes()).bitcast()) & 0xFF
    }

    /// What [`Draw::below`](super::chance::Draw::below) makes of these numbers, for bounds under 2^15.
    #[inline(always)]
    pub fn scaled_to(self, bound: Self) -> Self {
        ((self >> 16) * bound + (((self & 0xFFFF) * bound) >> 16)) >> 16
    }

    /// Turns a row for each lane into a vector for each of the `length` columns, which are no fewer than the lanes.
    #[inline(always)]
    pub fn transpose(rows: &[&[i32]; MOST_LANES], length: usize, columns: &mut [Self]) {
        let (simd, lanes) = (columns[0].0.token(), Self::COUNT);
        for tile in 0..length.div_ceil(lanes) {
            let first = (tile * lanes).min(length - lanes);
            let mut vectors = [S::i32s::splat(simd, 0); MOST_LANES];
            for lane in 0..lanes {
                vectors[lane] = S::i32s::from_slice(simd, &rows[lane][first..first + lanes]);
            }
            for _ in 0..lanes.ilog2() {
                let before = vectors;
                for row in 0..lanes / 2 {
                    (vectors[2 * row], vectors[2 * row + 1]) =
                        before[row].interleave(before[row + lanes / 2]);
                }
            }
            for lane in 0..lanes {
                columns[first + lane] = Self(vectors[lane]);
            }
        }
    }

    #[inline(always)]
    fn rotated(self, places: u32) -> Self {
        self << places | self >> (32 - places)
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// One instruction, where a comparison and a mask are two.
    #[inline(always)]
    fn with_sign(avx2: Avx2, value: i32x8<Avx2>, sign: i32x8<Avx2>) -> i32x8<Avx2> {
        std::arch::x86_64::_mm256_sign_epi32(value.into(), sign.into()).simd_into(avx2)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// One instruction, where the products and the sum are two.
    #[inline(always)]
    fn with_products(
        avx512: Avx512,
        sums: i32x16<Avx512>,
        pairs: i32x16<Avx512>,
        weights: i32x16<Avx512>,
    ) -> i32x16<Avx512> {
        std::arch::x86_64::_mm512_dpwssd_epi32(sums.into(), pairs.into(), weights.into())
            .simd_into(avx512)
    }
);

/// A [`Stream`](super::chance::Stream) in each lane.
#[derive(Clone, Copy)]
pub struct Streams<S: Simd>([Lanes<S>; 4]);

impl<S: Simd> Streams<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self([Lanes::splat(simd, 0); 4])
    }

    #[inline(always)]
    pub fn seed(&mut self, lane: usize, seed: Seed) {
        for (word, value) in self.0.iter_mut().zip(seed.state()) {
            word.0[lane] = value as i32;
        }
    }

    /// The next number of each stream. Only the streams in the `is_drawn` lanes advance.
    #[inline(always)]
    pub fn next(&mut self, is_drawn: Lanes<S>) -> Lanes<S> {
        let [a, b, c, d] = self.0;
        let (ac, bd) = (a ^ c, b ^ d);
        self.0 = [
            a ^ (bd & is_drawn),
            b ^ (ac & is_drawn),
            c ^ ((a ^ b << 9) & is_drawn),
            is_drawn.choose(bd.rotated(11), d),
        ];
        (a + d).rotated(7) + a
    }
}
