//! All chance, pinned: a seed gives the same numbers on every machine and in every release.
//!
//! The generator is xoshiro128++, whose 32-bit adds, shifts and xors suit vector lanes. Ranges
//! and shuffles are drawn here because `rand` is free to change its own between versions.

use rand::{Rng, SeedableRng};

use super::game::Seat;

pub type Stream = rand_xoshiro::Xoshiro128PlusPlus;

/// A node in a tree of independent streams, such as (seed, generation, game).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    #[must_use]
    pub fn branch(self, label: u64) -> Self {
        Self(scramble(scramble(self.0).wrapping_add(label)))
    }

    /// The four words that its stream starts from.
    pub fn state(self) -> [u32; 4] {
        let [low, high] = [self.0, self.0.wrapping_add(SPLITMIX_STEP)].map(scramble);
        [low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32]
    }

    pub fn stream(self) -> Stream {
        Stream::seed_from_u64(self.0)
    }
}

const SPLITMIX_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// One step of SplitMix64.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(SPLITMIX_STEP);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// For a position that is too large to be its own key.
#[inline]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| scramble(hash ^ word))
}

/// Draws that each take a fixed count of 32-bit numbers.
pub trait Draw: Rng {
    /// Uniform in `0..bound`, to within `bound / 2^32`.
    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.next_u32()) * bound as u64) >> 32) as usize
    }

    /// Uniform in `[0, 1)`.
    fn fraction(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Normal, with a mean of 0 and a variance of 1. It takes two numbers.
    fn normal(&mut self) -> f64 {
        let [radius, angle] = [(); 2].map(|()| (f64::from(self.next_u32()) + 0.5) / 2f64.powi(32));
        // The system's own logarithm and cosine differ from machine to machine.
        (-2.0 * libm::log(radius)).sqrt() * libm::cos(std::f64::consts::TAU * angle)
    }

    /// Each is 1 or −1. It takes a number for every 32.
    fn signs(&mut self, count: usize) -> Vec<f32> {
        let bits = std::iter::repeat_with(|| self.next_u32())
            .flat_map(|word| (0..32).map(move |bit| word >> bit & 1));
        bits.take(count).map(|bit| 2.0 * bit as f32 - 1.0).collect()
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl<R: Rng> Draw for R {}

/// The seeds of one game. The dice have a stream that no player draws from.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    dice: Seed,
    minds: Seed,
}

impl Chance {
    /// Game `index` of a series, in which games `2n` and `2n + 1` have the same dice.
    pub fn of_game(series: Seed, index: u64) -> Self {
        let pair = series.branch(index / 2);
        Self { dice: pair.branch(0), minds: pair.branch(1 + index % 2) }
    }

    pub fn dice(self) -> Seed {
        self.dice
    }

    pub fn mind(self, seat: Seat) -> Seed {
        self.minds.branch(seat as u64)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn scramble_is_splitmix64() {
        assert_eq!(scramble(0), 0xE220_A839_7B1D_CDAF);
    }

    #[test]
    fn neighbouring_seeds_and_labels_share_no_stream() {
        let mut seen = HashSet::new();
        for (seed, generation) in (0..30).flat_map(|a| (0..30).map(move |b| (a, b))) {
            for game in 0..30 {
                let mut stream = Seed(seed).branch(generation).branch(game).stream();
                assert!(seen.insert(stream.next_u64()));
            }
        }
    }

    #[test]
    fn every_order_of_a_shuffle_is_as_likely() {
        let mut stream = Seed(1).stream();
        let mut counts = std::collections::HashMap::new();
        for _ in 0..60_000 {
            let mut items = [0, 1, 2];
            stream.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (9_600..10_400).contains(count)));
    }
}
