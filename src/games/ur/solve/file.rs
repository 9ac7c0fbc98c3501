//! A table on disk: a header with a checksum for each pair of layers, and then the values.
//!
//! An unfinished table has the same form under another name, and is renamed when it is whole.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use super::packing::{Layer, Packing, pairs};
use crate::games::ur::rule_set::{RuleSet, Ur};

const MAGIC: &[u8; 8] = b"URTABLE\n";
const VERSION: u32 = 1;
pub const HEADER_BYTES: usize = 256;
/// The magic, the version, the rule set's name, and how many checksums follow.
const FIXED_BYTES: usize = 24;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TableError {
    #[error("it is not a table of these rules")]
    Foreign,
    #[error("format {0} is newer than this program reads (format {VERSION}); update ur")]
    Newer(u32),
    #[error("it is cut short")]
    Short,
    #[error("a checksum does not match")]
    Checksum,
}

fn name_bytes(set: RuleSet) -> [u8; 8] {
    std::array::from_fn(|index| set.name().as_bytes().get(index).copied().unwrap_or(0))
}

fn write_header(set: RuleSet, checksums: &[u32]) -> Vec<u8> {
    let count = checksums.len() as u32;
    let mut header =
        [&MAGIC[..], &VERSION.to_le_bytes(), &name_bytes(set), &count.to_le_bytes()].concat();
    header.extend(checksums.iter().flat_map(|checksum| checksum.to_le_bytes()));
    header.resize(HEADER_BYTES - 4, 0);
    header.extend(crc32fast::hash(&header).to_le_bytes());
    header
}

/// The checksums of the pairs that are finished.
pub fn read_header(set: RuleSet, bytes: &[u8]) -> Result<Vec<u32>, TableError> {
    let header = bytes.get(..HEADER_BYTES).ok_or(TableError::Short)?;
    let words: Vec<u32> = header.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    if !header.starts_with(MAGIC) {
        Err(TableError::Foreign)
    } else if crc32fast::hash(&header[..HEADER_BYTES - 4]) != words[words.len() - 1] {
        Err(TableError::Checksum)
    } else if words[2] > VERSION {
        Err(TableError::Newer(words[2]))
    } else if header[12..20] != name_bytes(set) {
        Err(TableError::Foreign)
    } else {
        Ok(words[FIXED_BYTES / 4..].iter().copied().take(words[5] as usize).collect())
    }
}

/// Where some values lie in the file.
pub fn bytes_of(values: Range<usize>) -> Range<usize> {
    HEADER_BYTES + 2 * values.start..HEADER_BYTES + 2 * values.end
}

pub fn file_bytes(rules: Ur) -> u64 {
    bytes_of(0..Packing::of(rules.set()).length(rules.counters())).end as u64
}

/// A table in the making.
pub struct PartialTable {
    file: File,
    path: PathBuf,
    rules: Ur,
    checksums: Vec<u32>,
}

impl PartialTable {
    /// Keeps the pairs that are sound, up to the first that is not.
    pub fn open(path: &Path, rules: Ur) -> io::Result<Self> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let mut header = Vec::new();
        (&file).take(HEADER_BYTES as u64).read_to_end(&mut header)?;
        let mut partial = Self { file, path: path.into(), rules, checksums: Vec::new() };
        let mut values = Vec::new();
        for (pair, expected) in
            pairs(rules.counters()).zip(read_header(rules.set(), &header).unwrap_or_default())
        {
            let is_read = partial.read(Packing::of(rules.set()).pair(pair), &mut values).is_ok();
            if !is_read || crc32fast::hash(bytemuck::cast_slice(&values)) != expected {
                break;
            }
            partial.checksums.push(expected);
        }
        Ok(partial)
    }

    /// The pairs that are still to be added, in order.
    pub fn missing(&self) -> impl Iterator<Item = Layer> + use<> {
        pairs(self.rules.counters()).skip(self.checksums.len())
    }

    /// Reads a range of values, leaving them in the table's byte order.
    pub fn read(&mut self, range: Range<usize>, values: &mut Vec<u16>) -> io::Result<()> {
        values.resize(range.len(), 0);
        self.file.seek(SeekFrom::Start(bytes_of(range).start as u64))?;
        self.file.read_exact(bytemuck::cast_slice_mut(values))
    }

    /// Appends a pair's values. It must be the first of the missing pairs.
    pub fn add(&mut self, pair: Layer, parts: &[impl AsRef<[u16]>]) -> io::Result<()> {
        let place = bytes_of(Packing::of(self.rules.set()).pair(pair));
        self.file.seek(SeekFrom::Start(place.start as u64))?;
        let mut checksum = crc32fast::Hasher::new();
        for bytes in parts.iter().map(|values| bytemuck::cast_slice(values.as_ref())) {
            self.file.write_all(bytes)?;
            checksum.update(bytes);
        }
        self.checksums.push(checksum.finalize());
        self.write_header()
    }

    fn write_header(&mut self) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(&write_header(self.rules.set(), &self.checksums))
    }

    pub fn finish(mut self, destination: &Path) -> io::Result<()> {
        self.write_header()?;
        self.file.set_len(file_bytes(self.rules))?;
        self.file.sync_all()?;
        drop(self.file);
        fs::rename(self.path, destination)
    }
}
