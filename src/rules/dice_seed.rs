//! The seed of one game's dice. Its hash can be shown beforehand without giving the rolls away.

use std::{fmt, str::FromStr};

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde_with::{DeserializeFromStr, SerializeDisplay};
use sha2::{Digest, Sha256};

use super::chance::{Seed, Stream};
use crate::suggest::excerpt;

/// The generator's whole state, written as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct DiceSeed(pub [u8; 16]);

impl DiceSeed {
    pub fn stream(self) -> Stream {
        Stream::from_seed(self.0)
    }

    /// The SHA-256 of its digits, as `printf %s SEED | sha256sum` gives it.
    pub fn hash(self) -> String {
        hex::encode(Sha256::digest(self.to_string()))
    }

    /// The seed that a server's secret and its players' numbers make together: the first half of the
    /// SHA-256 of all their digits, with a space between each two.
    #[must_use]
    pub fn mixed_with(self, others: &[Self]) -> Self {
        let text = others.iter().fold(self.to_string(), |text, other| format!("{text} {other}"));
        let hash = Sha256::digest(text);
        Self(std::array::from_fn(|index| hash[index]))
    }

    /// A seed for the agents' own chance. It comes from the hash, so it tells nothing of the dice.
    pub fn public_seed(self) -> Seed {
        let hash = Sha256::digest(self.to_string());
        Seed(u64::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }
}

/// The seed with the same stream.
impl From<Seed> for DiceSeed {
    fn from(seed: Seed) -> Self {
        let mut state = [0; 16];
        SplitMix64::seed_from_u64(seed.0).fill_bytes(&mut state);
        Self(state)
    }
}

impl fmt::Display for DiceSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a dice seed is 32 hexadecimal digits, not `{0}`")]
pub struct DiceSeedError(String);

impl FromStr for DiceSeed {
    type Err = DiceSeedError;

    fn from_str(text: &str) -> Result<Self, DiceSeedError> {
        let digits: String = text.split_whitespace().collect();
        hex::FromHex::from_hex(digits).map(Self).map_err(|_| DiceSeedError(excerpt(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_the_one_that_sha256sum_gives() {
        let seed: DiceSeed = "00112233 44556677 8899AABB CCDDEEFF".parse().unwrap();
        assert_eq!(seed.hash(), "5947d7c33d783f94b3b4c1a96ebc8991ed28f1b069b71e03376cba8caa98a720");
    }

    #[test]
    fn a_numbered_seed_keeps_its_stream() {
        assert_eq!(DiceSeed::from(Seed(7)).stream(), Seed(7).stream());
    }
}
