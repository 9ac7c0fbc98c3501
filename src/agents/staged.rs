//! Othello's [`Staged`] weights, as an agent file has them.

use std::io::Read;

use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{
    ai::packed,
    games::othello::{Staged, Stages},
};

/// A byte for each stage of each pattern, as its difference from the stage before, packed by zlib.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Staged")]
struct Stored {
    #[serde(with = "packed")]
    weights: Vec<u8>,
}

impl Serialize for Staged {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let differences = |stages: &Stages<i8>| {
            let mut last = 0;
            stages.map(|weight| weight.wrapping_sub(std::mem::replace(&mut last, weight)) as u8)
        };
        let (bytes, mut weights): (Vec<u8>, _) =
            (self.weights().iter().flat_map(differences).collect(), Vec::new());
        ZlibEncoder::new(&bytes[..], Compression::default())
            .read_to_end(&mut weights)
            .map_err(ser::Error::custom)?;
        Stored { weights }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Staged {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { weights } = Stored::deserialize(deserializer)?;
        let (needed, mut bytes) = (Staged::length() * size_of::<Stages<i8>>(), Vec::new());
        let read = ZlibDecoder::new(&weights[..]).take(needed as u64 + 1).read_to_end(&mut bytes);
        if read.ok() != Some(needed) {
            return Err(de::Error::custom("the `weights` have been changed or cut short"));
        }
        let sums = |differences: &Stages<u8>| {
            let mut sum = 0_i8;
            differences.map(|difference| {
                sum = sum.wrapping_add(difference as i8);
                sum
            })
        };
        Ok(Self::new(bytes.as_chunks().0.iter().map(sums).collect()))
    }
}
