//! `.rgu`, the table format of RoyalUr-Java and of the programs that follow it.
//!
//! Big-endian: `RGU`, the version, a JSON header after its length, the number of maps and each
//! one's count, all their 32-bit keys, and all their values. A key's upper half chooses its map.

pub(super) mod keys;

use std::{
    convert::Infallible,
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use memmap2::Mmap;
use serde_json::{Value, json};

use self::keys::Keys;
use super::{
    cost::Cost,
    error::{SolveError, failed},
    file::PartialTable,
    packing::{CERTAIN, Packing},
    solution::Solution,
    tables::Tables,
};
use crate::{
    games::ur::{record::RoyalSettings, rule_set::Ur},
    rules::{
        Game,
        chance::{Draw, Seed},
    },
    storage::{
        atomic::{Draft, WriteError},
        transient::Transient,
    },
    suggest::excerpt,
};

const MAGIC: &[u8] = b"RGU";
const VERSION: u8 = 0;
/// A table whose values are further than this from what their own moves make them is no solution.
const LARGEST_RESIDUAL: f64 = 1e-3;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("{0}: {1}")]
    Refused(PathBuf, RguError),
    #[error(transparent)]
    Store(#[from] SolveError),
}

/// What is wrong with an `.rgu` file.
#[derive(Debug, thiserror::Error)]
pub enum RguError {
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("it is not an .rgu table, which begins with `RGU`")]
    NotRgu,
    #[error("the table is truncated")]
    Truncated,
    #[error(".rgu version {0} is newer than this program reads ({VERSION})")]
    Newer(u8),
    #[error("its header is over the limit of 1 MB")]
    LongHeader,
    #[error("its header is not JSON: {0}")]
    Header(serde_json::Error),
    #[error("in its header's `game_settings`: {}", excerpt(&.0.to_string()))]
    Settings(serde_json::Error),
    #[error("{0}")]
    UnsupportedRules(Box<dyn std::error::Error + Send + Sync>),
    #[error("its values are `{0}`, not percent16, f32 or f64")]
    ValueType(String),
    #[error("it is a table of {found}, not of {expected}")]
    OtherRules { found: Ur, expected: Ur },
    #[error("it has {found} values, and {rules} has {needed} positions")]
    TooFewValues { found: usize, needed: usize, rules: Ur },
    #[error("it lacks the key {0}, which a table of {1} has")]
    MissingKey(u64, Ur),
    #[error("the value of key {0} is not from 0 to 100")]
    BadValue(u64),
    #[error("its values are not those of perfect play under {0}")]
    NotPerfectPlay(Ur),
}

pub fn export(solution: &Solution, rules: Ur, path: &Path) -> Result<(), WriteError> {
    let mut file = BufWriter::with_capacity(1 << 20, Draft::new(path)?);
    let written = write(solution, rules, &mut file)
        .and_then(|()| file.into_inner().map_err(|error| error.into_error()));
    written.map_err(WriteError::at(path))?.commit()
}

fn write(solution: &Solution, rules: Ur, file: &mut impl Write) -> io::Result<()> {
    let (keys, mut counts) = (Keys::new(rules), Vec::<u32>::new());
    let Ok(()) = keys.try_for_each::<Infallible>(|key, _, _| {
        let map = (key >> 32) as usize;
        counts.resize(counts.len().max(map + 1), 0);
        counts[map] += 1;
        Ok(())
    });
    let header =
        json!({"value_type": "percent16", "game_settings": RoyalSettings::from(rules)}).to_string();
    file.write_all(
        &[MAGIC, &[VERSION], &(header.len() as u32).to_be_bytes(), header.as_bytes()].concat(),
    )?;
    for number in [counts.len() as u32].iter().chain(&counts) {
        file.write_all(&number.to_be_bytes())?;
    }
    keys.try_for_each(|key, _, _| file.write_all(&(key as u32).to_be_bytes()))?;
    keys.try_for_each(|_, light, dark| {
        file.write_all(&solution.packed_value(light, dark).to_be_bytes())
    })
}

/// A file's parts.
struct Contents<'a> {
    rules: Ur,
    counts: Vec<usize>,
    keys: &'a [[u8; 4]],
    values: &'a [u8],
    /// The size of one value, in bytes.
    width: usize,
}

impl<'a> Contents<'a> {
    fn read(mut bytes: &'a [u8]) -> Result<Self, RguError> {
        if !bytes.starts_with(MAGIC) {
            return Err(RguError::NotRgu);
        }
        let mut take = |length: usize| bytes.split_off(..length).ok_or(RguError::Truncated);
        let number =
            |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte));
        let version = take(MAGIC.len() + 1)?[MAGIC.len()];
        if version != VERSION {
            return Err(RguError::Newer(version));
        }
        let limited =
            |bytes| Some(bytes).filter(|&bytes| bytes <= 1 << 20).ok_or(RguError::LongHeader);
        let length = limited(number(take(4)?))?;
        let header: Value = serde_json::from_slice(take(length)?).map_err(RguError::Header)?;
        let settings = serde_json::from_value::<RoyalSettings>(header["game_settings"].clone());
        let rules = settings.map_err(RguError::Settings)?.rules();
        let rules = rules.map_err(|cause| RguError::UnsupportedRules(cause.into()))?;
        let width = match header["value_type"].as_str().unwrap_or("percent16") {
            "percent16" => 2,
            "f32" => 4,
            "f64" => 8,
            other => return Err(RguError::ValueType(excerpt(other))),
        };
        let maps = number(take(4)?);
        let counts: Vec<_> =
            take(limited(maps.saturating_mul(4))?)?.chunks(4).map(number).collect();
        let total = counts.iter().fold(0usize, |total, &count| total.saturating_add(count));
        let (keys, values) =
            (take(total.saturating_mul(4))?.as_chunks().0, take(total.saturating_mul(width))?);
        Ok(Self { rules, counts, keys, values, width })
    }

    /// A value scaled to 0 to 65,535; `None` if it is not a percentage.
    fn value(&self, index: usize) -> Option<u16> {
        let bytes = &self.values[index * self.width..][..self.width];
        let percent = match bytes.len() {
            2 => return Some(u16::from_be_bytes(bytes.try_into().ok()?)),
            4 => f32::from_be_bytes(bytes.try_into().ok()?).into(),
            _ => f64::from_be_bytes(bytes.try_into().ok()?),
        };
        (-0.001..=100.001)
            .contains(&percent)
            .then(|| (percent / 100.0 * f64::from(CERTAIN)).round() as u16)
    }

    /// Copies the values into our own table's order, skipping the keys of finished games.
    fn repack(&self, packed: &mut [u16]) -> Result<(), RguError> {
        let packing = Packing::of(self.rules.set());
        let maps = (0u64..).zip(&self.counts);
        let uppers = maps.flat_map(|(upper, &count)| std::iter::repeat_n(upper << 32, count));
        let lowers = self.keys.iter().map(|&lower| u64::from(u32::from_be_bytes(lower)));
        let mut keys = uppers.zip(lowers).map(|(upper, lower)| upper | lower).enumerate();
        Keys::new(self.rules).try_for_each(|key, light, dark| {
            if light.left > 0 {
                let found =
                    keys.find(|&(_, theirs)| theirs >= key).filter(|&(_, theirs)| theirs == key);
                let (index, _) = found.ok_or(RguError::MissingKey(key, self.rules))?;
                let value = self.value(index).ok_or(RguError::BadValue(key))?;
                packed[packing.index(dark, light)] = (u16::MAX - value).to_le();
            }
            Ok(())
        })
    }
}

/// Stores the table in an `.rgu` file, which must be of the `expected` rules if there are any.
pub fn import(tables: &Tables, path: &Path, expected: Option<Ur>) -> Result<Solution, ImportError> {
    let refuse = |cause| ImportError::Refused(path.into(), cause);
    // SAFETY: it is only read, and a change meanwhile is the user's own doing.
    let map = File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
    let map = map.map_err(|cause| refuse(RguError::Unreadable(cause)))?;
    let contents = Contents::read(&map).map_err(refuse)?;
    let (rules, packing) = (contents.rules, Packing::of(contents.rules.set()));
    if let Some(expected) = expected.filter(|&expected| expected != rules) {
        return Err(refuse(RguError::OtherRules { found: rules, expected }));
    }
    let length = packing.length(rules.counters());
    if contents.keys.len() < length {
        let found = contents.keys.len();
        return Err(refuse(RguError::TooFewValues { found, needed: length, rules }));
    }
    let _lock = tables.lock(rules.set(), |_| true)?;
    // A scratch file, so that a bad import cannot harm an unfinished solve or a stored table.
    let scratch = tables.path(rules.set(), None).with_extension("import");
    let cost = Cost::of(rules);
    Cost { memory: cost.disk, ..cost }.check(scratch.parent().unwrap_or(path))?;
    let mut packed = vec![0; length];
    contents.repack(&mut packed).map_err(refuse)?;

    let _scratch =
        Transient::new(&scratch, || File::create(&scratch).map(drop)).map_err(failed(&scratch))?;
    let store = || {
        let mut partial = PartialTable::open(&scratch, rules)?;
        partial.missing().try_for_each(|pair| partial.add(pair, &[&packed[packing.pair(pair)]]))?;
        let is_true = Solution::open(&scratch, rules, tables.pool)?
            .is_ok_and(|solution| is_solution(&solution));
        Ok(is_true.then_some(partial))
    };
    let stored = store().map_err(failed(&scratch));
    let installed = stored.map(|partial| partial.map(|partial| tables.install(rules, partial)));
    Ok(installed?.ok_or_else(|| refuse(RguError::NotPerfectPlay(rules)))??)
}

/// Whether the values fit their own moves, in the positions of some random games.
fn is_solution(solution: &Solution) -> bool {
    let (rules, mut stream) = (solution.rules(), Seed(1).stream());
    let mut position = rules.start();
    (0..100_000).all(|_| {
        let mut moves = rules.moves(&position, rules.roll(&mut stream));
        let chosen = moves.nth(stream.below(moves.len()));
        position = chosen.map_or(rules.start(), |chosen| rules.play(&position, chosen));
        solution.residual(&rules, &position) <= LARGEST_RESIDUAL
    })
}
