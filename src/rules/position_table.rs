//! What a [`Solver`](super::solver::Solver) remembers of the positions that it has searched.
//!
//! An entry holds the whole position, so it is never taken for another's. The table starts small and
//! grows as it fills, so that a short search costs little.

use super::memory::{prefer_large_pages, prefetch};

const FIRST_BITS: u32 = 10;
const MOST_BYTES: usize = 128 << 20;
const WORK_BITS: u32 = 5;

/// A key is `WORDS` words, not all 0. The last word's low `FREE` bits are 0, and hold the facts and
/// the work that they took.
pub struct PositionTable<const WORDS: usize, const FREE: u32> {
    /// In pairs. The first of a pair keeps whichever took more work, and the second the newest.
    entries: Vec<[u64; WORDS]>,
    pair_bits: u32,
    filled: usize,
}

impl<const WORDS: usize, const FREE: u32> PositionTable<WORDS, FREE> {
    pub fn new() -> Self {
        Self::of_size(FIRST_BITS)
    }

    fn of_size(pair_bits: u32) -> Self {
        let mut entries = vec![[0; WORDS]; 2 << pair_bits];
        prefer_large_pages(&mut entries);
        Self { entries, pair_bits, filled: 0 }
    }

    #[inline(always)]
    fn key_of(mut entry: [u64; WORDS]) -> [u64; WORDS] {
        entry[WORDS - 1] &= u64::MAX << FREE;
        entry
    }

    #[inline(always)]
    fn place(&self, key: [u64; WORDS]) -> usize {
        let mix =
            |hash: u64, word: u64| (hash ^ hash >> 32 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        2 * (mix(key.into_iter().fold(0, mix), 0) >> (64 - self.pair_bits)) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, key: [u64; WORDS]) {
        prefetch(&self.entries[self.place(key)..], 2);
    }

    #[inline(always)]
    pub fn get(&self, key: [u64; WORDS]) -> Option<u64> {
        let pair = &self.entries[self.place(key)..][..2];
        let entry =
            std::hint::select_unpredictable(Self::key_of(pair[0]) == key, &pair[0], &pair[1]);
        (Self::key_of(*entry) == key).then_some((entry[WORDS - 1] & ((1 << FREE) - 1)) >> WORK_BITS)
    }

    #[inline(always)]
    pub fn insert(&mut self, mut key: [u64; WORDS], facts: u64, nodes: u64) {
        key[WORDS - 1] |= facts << WORK_BITS | u64::from((nodes | 1).ilog2().min(31));
        self.put(key);
        if 2 * self.filled > self.entries.len() && size_of_val(&*self.entries) <= MOST_BYTES / 4 {
            self.grow();
        }
    }

    #[inline(always)]
    fn put(&mut self, entry: [u64; WORDS]) {
        let (key, work) =
            (Self::key_of(entry), |entry: [u64; WORDS]| entry[WORDS - 1] % (1 << WORK_BITS));
        let place = self.place(key);
        let pair = &mut self.entries[place..][..2];
        self.filled += usize::from(pair[1] == [0; WORDS]);
        if Self::key_of(pair[0]) == key {
            pair[0] = entry;
        } else if work(entry) >= work(pair[0]) {
            (pair[0], pair[1]) = (entry, pair[0]);
        } else {
            pair[1] = entry;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let smaller = std::mem::replace(self, Self::of_size(self.pair_bits + 2));
        smaller
            .entries
            .into_iter()
            .filter(|entry| *entry != [0; WORDS])
            .for_each(|entry| self.put(entry));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn as_it_grows_it_keeps_nearly_all_and_mistakes_none() {
        let mut table = PositionTable::<1, 15>::new();
        for number in 1..=50_000 {
            table.insert([number << 15], number % 1_000, number % 77);
        }
        let found: Vec<_> =
            (1..=100_000).filter_map(|number| Some((number, table.get([number << 15])?))).collect();
        assert!(found.len() > 40_000);
        assert!(found.iter().all(|&(number, facts)| number <= 50_000 && facts == number % 1_000));
    }
}
