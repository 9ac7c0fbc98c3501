//! The functions of `storage/fs.rs`, on a browser's files in [memory](super::memory).

use std::{
    io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError},
};

use jiff::Timestamp;

use super::{
    StoredFile,
    memory::{Change, Contents, Memory},
};

/// Is shown each change that is made through [`change`].
pub static LISTENER: OnceLock<fn(&Change)> = OnceLock::new();

pub fn memory() -> MutexGuard<'static, Memory> {
    static MEMORY: LazyLock<Mutex<Memory>> = LazyLock::new(Mutex::default);
    MEMORY.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn change(change: Change) {
    LISTENER.get().into_iter().for_each(|listener| listener(&change));
    memory().apply(change);
}

pub(super) fn write_at(path: &Path, from: usize, bytes: Vec<u8>) {
    change(Change::Write { path: path.into(), from, bytes, modified: Timestamp::now() });
}

pub(super) fn contents(path: &Path) -> io::Result<Contents> {
    memory().file(path).cloned().ok_or(ErrorKind::NotFound.into())
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_dir(path)
}

pub fn is_file(path: &Path) -> bool {
    memory().file(path).is_some()
}

pub fn is_dir(path: &Path) -> bool {
    !entries(path).is_empty()
}

pub fn describe(path: &Path) -> Option<StoredFile> {
    let Contents { bytes, modified } = contents(path).ok()?;
    Some(StoredFile { path: path.into(), modified, bytes: bytes.len() as u64 })
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    memory().entries(folder)
}

pub fn read_to_string(path: &Path) -> io::Result<String> {
    io::read_to_string(File::open(path)?)
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    contents(path.as_ref()).map(|_| change(Change::Remove(path.as_ref().into())))
}

/// A folder has gone with its last file.
pub fn remove_dir(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn set_modified(path: &Path, modified: Timestamp) -> io::Result<()> {
    let from = contents(path)?.bytes.len();
    change(Change::Write { path: path.into(), from, bytes: Vec::new(), modified });
    Ok(())
}

struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A file as it was when it was opened.
pub struct File(Cursor<SharedBytes>);

impl File {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self(Cursor::new(SharedBytes(contents(path)?.bytes))))
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for File {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.seek(place)
    }
}

pub struct Appender {
    path: PathBuf,
    length: usize,
}

pub fn append_after(path: &Path, bytes: u64) -> io::Result<Appender> {
    let length = bytes.try_into().map_err(io::Error::other)?;
    write_at(path, length, Vec::new());
    Ok(Appender { path: path.into(), length })
}

impl Appender {
    /// Changes are stored in their order, so there is nothing to wait for.
    pub fn sync_data(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_at(&self.path, self.length, bytes.into());
        self.length += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// It only tells where the end is.
impl Seek for Appender {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        match place {
            SeekFrom::Current(0) => Ok(self.length as u64),
            _ => Err(ErrorKind::Unsupported.into()),
        }
    }
}
