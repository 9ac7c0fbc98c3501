//! A browser's files. The page holds them all in memory, and a worker those that its job needs.
//!
//! Each change is also handed to a listener: the page's stores it in IndexedDB, and a worker's sends
//! it to the page.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_with::{As, Bytes};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    /// Cuts a file to `from` bytes, and adds to it. So a file that only grows is stored in parts.
    Write {
        path: PathBuf,
        from: usize,
        #[serde(with = "As::<Bytes>")]
        bytes: Vec<u8>,
        modified: Timestamp,
    },
    Remove(PathBuf),
    /// Takes a file's lock, or lets it go.
    Claim(PathBuf, bool),
}

#[derive(Clone, Default)]
pub struct Contents {
    pub bytes: Arc<Vec<u8>>,
    pub modified: Timestamp,
}

#[derive(Default)]
pub struct Memory {
    files: BTreeMap<PathBuf, Contents>,
    claims: BTreeSet<PathBuf>,
    pub claims_of_other_tabs: BTreeSet<PathBuf>,
}

impl Memory {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Write { path, from: 0, bytes, modified } => {
                self.files.insert(path, Contents { bytes: bytes.into(), modified });
            }
            Change::Write { path, from, bytes, modified } => {
                let file = self.files.entry(path).or_default();
                let stored = Arc::make_mut(&mut file.bytes);
                stored.resize(from, 0);
                stored.extend(bytes);
                file.modified = modified;
            }
            Change::Remove(path) => _ = self.files.remove(&path),
            Change::Claim(path, true) => _ = self.claims.insert(path),
            Change::Claim(path, false) => _ = self.claims.remove(&path),
        }
    }

    pub fn file(&self, path: &Path) -> Option<&Contents> {
        self.files.get(path)
    }

    /// A folder's files and folders. A folder is there for as long as it holds a file.
    pub fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        let later = self.files.range(folder.to_owned()..);
        let inside = later.map_while(|(path, _)| path.strip_prefix(folder).ok());
        let mut entries: Vec<_> =
            inside.filter_map(|path| Some(folder.join(path.iter().next()?))).collect();
        entries.dedup();
        entries
    }

    pub fn is_claimed(&self, path: &Path) -> bool {
        self.claims.contains(path) || self.claims_of_other_tabs.contains(path)
    }

    /// The changes that give an empty memory these files, and all the locks.
    pub fn copy_of(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<Change> {
        let write = |(path, file): (&PathBuf, &Contents)| Change::Write {
            path: path.clone(),
            from: 0,
            bytes: file.bytes.to_vec(),
            modified: file.modified,
        };
        let claims = self.claims.union(&self.claims_of_other_tabs);
        let files = self.files.iter().filter(|(path, _)| is_wanted(path)).map(write);
        files.chain(claims.map(|path| Change::Claim(path.clone(), true))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn memory_of(writes: &[(&str, usize, &str)]) -> Memory {
        let mut memory = Memory::default();
        for &(path, from, text) in writes {
            let (path, bytes, modified) = (path.into(), text.into(), Timestamp::UNIX_EPOCH);
            memory.apply(Change::Write { path, from, bytes, modified });
        }
        memory
    }

    #[test]
    fn a_write_cuts_the_file_and_adds_to_it() {
        let memory = memory_of(&[("/a", 0, "one two"), ("/a", 4, "2"), ("/a", 5, " 3")]);
        assert_eq!(*memory.file("/a".as_ref()).unwrap().bytes, b"one 2 3");
    }

    #[test]
    fn a_folder_lists_each_of_its_own_entries_once() {
        let paths = ["/a/x/1", "/a/x/2", "/a/x-2/1", "/a/y", "/a-b/z", "/ab"];
        let memory = memory_of(&paths.map(|path| (path, 0, "")));
        assert_eq!(memory.entries("/a".as_ref()), ["/a/x", "/a/x-2", "/a/y"].map(PathBuf::from));
        assert!(memory.entries("/a/y".as_ref()).is_empty());
    }

    #[test]
    fn a_copy_has_the_wanted_files_and_the_locks_of_every_tab() {
        let mut memory = memory_of(&[("/a", 0, "1"), ("/b", 0, "2")]);
        memory.claims_of_other_tabs.insert("/c".into());
        let mut copy = Memory::default();
        memory.copy_of(|path| path == "/a").into_iter().for_each(|change| copy.apply(change));
        assert_eq!(copy.entries("/".as_ref()), [PathBuf::from("/a")]);
        assert!(copy.is_claimed("/c".as_ref()) && !copy.is_claimed("/a".as_ref()));
    }
}
