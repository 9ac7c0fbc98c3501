//! Files that appear whole or not at all, and never in the place of a file of another kind.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::{NamedTempFile, TempPath};

use super::{error::Refusal, kind::Kind, names::numbered, transient::Transient};

pub use super::error::WriteError;

const DRAFT_PREFIX: &str = ".ur-";

/// A file being written beside its destination. Dropping it leaves nothing behind.
pub struct Draft {
    file: File,
    place: TempPath,
    /// The destination as it was named, for messages.
    path: PathBuf,
    /// The destination with its symbolic links followed.
    target: PathBuf,
    _transient: Transient,
}

impl Draft {
    /// Creates the destination's folder if need be.
    pub fn new(path: &Path) -> Result<Self, WriteError> {
        Self::open(path).map_err(WriteError::at(path))
    }

    /// Fails now, and not at the commit, if the path holds a file of another kind than this.
    pub fn of_kind(path: &Path, kind: Kind) -> Result<Self, WriteError> {
        admit(path, Some(kind)).and_then(|()| Self::open(path)).map_err(WriteError::at(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        // Renaming over a device or a pipe would replace it, not write to it.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(io::Error::new(ErrorKind::InvalidInput, "it is not an ordinary file"));
        }
        let target = follow_links(path)?;
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
            _ => error,
        })?;
        // Opened by hand for the user's usual permissions, where a temporary file's would be private.
        let open = |path: &Path| Transient::new(path, || File::create_new(path));
        let made = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, open);
        let ((_transient, file), place) = made.map(NamedTempFile::into_parts)?;
        copy_permissions(&target, &file);
        Ok(Self { file, place, path: path.into(), target, _transient })
    }

    /// Puts the file in place, over any of its own kind. If one of another kind has come there
    /// meanwhile, this fails, and the work is kept under a numbered name.
    pub fn commit(self) -> Result<(), WriteError> {
        let path = self.path.clone();
        self.put_in_place().map_err(WriteError::at(&path))
    }

    fn put_in_place(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        self.file.rewind()?;
        let Some(other) = other_kind(&self.path, Kind::of(&self.path, &self.file)?)? else {
            copy_permissions(&self.target, &self.file);
            return Ok(self.place.persist(&self.target)?);
        };
        let beside = numbered(&self.target).find(|path| is_free(path)).unwrap_or_default();
        self.place.persist_noclobber(&beside)?;
        Err(io::Error::other(Refusal::KeptBeside(other, beside)))
    }

    fn holding(path: &Path, text: &str) -> io::Result<Self> {
        let mut draft = Self::open(path)?;
        draft.write_all(text.as_bytes()).map(|()| draft)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Draft {
    fn seek(&mut self, place: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}

/// The kind of the file at this path, if there is one and it is not of this kind.
fn other_kind(path: &Path, kind: Option<Kind>) -> io::Result<Option<Kind>> {
    Ok(Kind::at(path)?.filter(|&there| there != kind.unwrap_or(Kind::Text)))
}

fn admit(path: &Path, kind: Option<Kind>) -> io::Result<()> {
    match other_kind(path, kind)? {
        Some(other) => Err(io::Error::other(Refusal::OtherKind(other))),
        None => check_writable(path),
    }
}

/// A rename would take no notice of the file's own mode.
fn check_writable(path: &Path) -> io::Result<()> {
    match path.metadata().is_ok_and(|there| there.permissions().readonly()) {
        true => Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only")),
        false => Ok(()),
    }
}

/// Where a write to this path lands. The file there need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

/// Failures are ignored, because some file systems have no owners or modes.
fn copy_permissions(from: &Path, to: &File) {
    let Ok(old) = from.metadata() else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(to, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(to, None, Some(old.gid())));
    }
    let _ = to.set_permissions(old.permissions());
}

pub fn is_draft(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX))
}

/// Removes the file if it is a draft that a killed process left behind more than a day ago.
pub fn remove_if_abandoned(path: &Path) {
    let age = || path.metadata().ok()?.modified().ok()?.elapsed().ok();
    if is_draft(path) && age().is_some_and(|age| age > Duration::from_hours(24)) {
        let _ = fs::remove_file(path);
    }
}

/// Writes a file, over any of the same kind.
pub fn replace(path: &Path, text: &str) -> Result<(), WriteError> {
    let write = || {
        admit(path, Kind::of(path, text.as_bytes())?)?;
        Draft::holding(path, text)?.put_in_place()
    };
    write().map_err(WriteError::at(path))
}

/// Fails with [`ErrorKind::AlreadyExists`] rather than replace a file.
pub fn create(path: &Path, text: &str) -> Result<(), WriteError> {
    let write = || {
        let draft = Draft::holding(path, text)?;
        draft.file.sync_all()?;
        Ok(draft.place.persist_noclobber(&draft.target)?)
    };
    write().map_err(WriteError::at(path))
}

/// Moves a file to the first of these names that is free. An empty file takes its place, so that
/// the next write there finds the mode and the links as they were.
pub(super) fn set_aside(path: &Path, names: impl Iterator<Item = String>) -> io::Result<PathBuf> {
    check_writable(path)?;
    let empty = Draft::open(path)?;
    let mut places = names.map(|name| empty.target.with_file_name(name));
    let free = places.find(|place| is_free(place)).unwrap_or_default();
    fs::rename(&empty.target, &free)?;
    empty.place.persist(&empty.target)?;
    Ok(free)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_draft_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        replace(&path, "old").unwrap();
        drop(Draft::holding(&path, "new").unwrap());
        assert_eq!(create(&path, "new").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn neither_a_file_that_came_meanwhile_nor_the_work_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let [path, beside] = ["out.csv", "out-2.csv"].map(|name| folder.path().join(name));
        let draft = Draft::holding(&path, "a,b,c").unwrap();
        fs::write(&path, "<html>").unwrap();
        let error = draft.commit().unwrap_err();
        assert!(error.is_refusal() && error.to_string().ends_with("out-2.csv instead"), "{error}");
        assert!(replace(&path, "a,b,c").unwrap_err().is_refusal());
        let [old, new] = [path, beside].map(|path| fs::read_to_string(path).unwrap());
        assert_eq!([old, new], ["<html>", "a,b,c"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_mode_and_the_links_to_it() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [first, second, file, ring] =
            ["first", "second", "deep/file", "ring"].map(|name| folder.path().join(name));
        symlink("second", &first).and(symlink("deep/file", &second)).unwrap();
        replace(&first, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        replace(&first, "older").unwrap();
        let kept = set_aside(&first, ["file", "kept"].map(String::from).into_iter()).unwrap();
        replace(&first, "new").unwrap();
        assert_eq!(fs::read_to_string(kept).unwrap(), "older");
        assert!(first.is_symlink() && second.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert_eq!(replace(&first, "newer").unwrap_err().kind(), ErrorKind::PermissionDenied);
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        symlink("ring", &ring).unwrap();
        assert!(replace(&ring, "new").unwrap_err().to_string().contains("loop"));
    }
}
