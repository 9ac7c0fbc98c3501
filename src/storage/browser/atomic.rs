//! The functions of `storage/atomic.rs` in a browser, where a write is one change in memory. No user
//! names a path there, so no file can be in the way of one of another kind.

use std::{
    io::{self, Cursor, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

pub use super::error::WriteError;
use super::{fs, kind::Kind};

pub struct Draft {
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self, WriteError> {
        Ok(Self { path: path.into(), bytes: Cursor::default() })
    }

    pub fn of_kind(path: &Path, _: Kind) -> Result<Self, WriteError> {
        Self::new(path)
    }

    pub fn commit(self) -> Result<(), WriteError> {
        fs::write_at(&self.path, 0, self.bytes.into_inner());
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Draft {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(place)
    }
}

pub fn is_draft(_: &Path) -> bool {
    false
}

pub fn remove_if_abandoned(_: &Path) {}

pub fn replace(path: &Path, text: &str) -> Result<(), WriteError> {
    fs::write_at(path, 0, text.into());
    Ok(())
}

pub fn create(path: &Path, text: &str) -> Result<(), WriteError> {
    match fs::is_file(path) {
        true => Err(WriteError::at(path)(ErrorKind::AlreadyExists.into())),
        false => replace(path, text),
    }
}

pub(super) fn set_aside(path: &Path, names: impl Iterator<Item = String>) -> io::Result<PathBuf> {
    let mut places = names.map(|name| path.with_file_name(name));
    let free = places.find(|place| !fs::is_file(place)).unwrap_or_default();
    fs::write_at(&free, 0, fs::contents(path)?.bytes.to_vec());
    fs::write_at(path, 0, Vec::new());
    Ok(free)
}
