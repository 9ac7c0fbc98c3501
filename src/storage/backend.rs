//! Where stored files live. Games, trials, settings and agents are all read and written through
//! [`Storage`], so that something other than a disk can hold them.

use std::{
    fmt::Debug,
    io::{self, Read},
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use super::{
    atomic::{self, WriteError},
    fs::{self, File},
    lock::FileLock,
};

/// Keeps other copies of the program off a file until it is dropped.
pub type Claim = Box<dyn Debug + Send + Sync>;

#[derive(Clone, Debug, PartialEq)]
pub struct StoredFile {
    pub path: PathBuf,
    pub modified: Timestamp,
    pub bytes: u64,
}

/// Every write is atomic: a reader finds the old file or the new one, never a part.
pub trait Storage: Debug + Send + Sync {
    /// Reads no further than `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    fn replace(&self, path: &Path, text: &str) -> Result<(), WriteError>;

    /// Fails with [`io::ErrorKind::AlreadyExists`] rather than replace a file.
    fn create(&self, path: &Path, text: &str) -> Result<(), WriteError>;

    fn remove(&self, path: &Path) -> Result<(), WriteError>;

    /// Gives a file the first of these names in its folder that is free, and returns its new path.
    /// The caller then writes the old path, where an empty file may be keeping the mode till then.
    fn set_aside(
        &self,
        path: &Path,
        names: &mut dyn Iterator<Item = String>,
    ) -> Result<PathBuf, WriteError>;

    /// A folder's files by name, without the hidden ones. Empty if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<StoredFile>;

    /// `None` while another copy of the program has the file.
    fn claim(&self, path: &Path) -> Option<Claim>;
}

/// The system's [files](fs), which in a browser are kept in IndexedDB.
#[derive(Debug)]
pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn replace(&self, path: &Path, text: &str) -> Result<(), WriteError> {
        atomic::replace(path, text)
    }

    fn create(&self, path: &Path, text: &str) -> Result<(), WriteError> {
        atomic::create(path, text)
    }

    fn remove(&self, path: &Path) -> Result<(), WriteError> {
        fs::remove_file(path).map_err(WriteError::at(path))
    }

    fn set_aside(
        &self,
        path: &Path,
        names: &mut dyn Iterator<Item = String>,
    ) -> Result<PathBuf, WriteError> {
        atomic::set_aside(path, names).map_err(WriteError::at(path))
    }

    fn list(&self, folder: &Path) -> Vec<StoredFile> {
        let describe = |path: PathBuf| {
            if path.file_name()?.to_string_lossy().starts_with('.') {
                atomic::remove_if_abandoned(&path);
                return None;
            }
            fs::describe(&path)
        };
        sorted_files(folder).into_iter().filter_map(describe).collect()
    }

    fn claim(&self, path: &Path) -> Option<Claim> {
        Some(Box::new(FileLock::take(path)?))
    }
}

/// The files in a folder on disk, by name. Empty if it cannot be read.
pub fn sorted_files(folder: &Path) -> Vec<PathBuf> {
    let mut paths = fs::entries(folder);
    paths.retain(|path| fs::is_file(path));
    paths.sort();
    paths
}
