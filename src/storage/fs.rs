//! The file system, as far as code that also runs in a browser may use it. `browser/fs.rs` has the
//! same functions. `Path`'s own `exists`, `is_file` and `metadata` find nothing there.

pub use std::fs::{File, read_to_string, remove_dir, remove_file};
use std::{
    io::{self, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use super::StoredFile;

pub type Appender = File;

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

pub fn describe(path: &Path) -> Option<StoredFile> {
    let facts = path.metadata().ok()?;
    let modified = facts.modified().ok().and_then(|time| time.try_into().ok());
    Some(StoredFile {
        path: path.into(),
        modified: modified.unwrap_or_default(),
        bytes: facts.len(),
    })
}

/// A folder's files and folders, in no order. Empty if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Cuts a file to so many bytes, or makes it, and opens it to be added to.
pub fn append_after(path: &Path, bytes: u64) -> io::Result<Appender> {
    let mut file = File::options().create(true).truncate(false).write(true).open(path)?;
    file.set_len(bytes)?;
    file.seek(SeekFrom::End(0)).map(|_| file)
}

pub fn set_modified(path: &Path, time: Timestamp) -> io::Result<()> {
    File::options().write(true).open(path)?.set_modified(time.try_into().map_err(io::Error::other)?)
}
