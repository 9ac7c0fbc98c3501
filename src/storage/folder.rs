//! The data folder, and the place of each kind of file in it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::backend::{Disk, Storage};

/// Where settings, games, trials, runs, tables, the user's agents and the log are kept. It need not exist, or be writable.
#[derive(Clone, Debug)]
pub struct DataFolder {
    root: PathBuf,
    storage: Arc<dyn Storage>,
}

impl DataFolder {
    pub fn new(root: PathBuf, storage: Arc<dyn Storage>) -> Self {
        Self { root, storage }
    }

    /// A folder on the disk.
    pub fn at(path: &Path) -> Self {
        Self::new(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), Arc::new(Disk))
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    /// `UR_HOME`, or else the platform's place for a program's data.
    #[cfg(not(target_family = "wasm"))]
    pub fn locate() -> Self {
        let chosen = std::env::var_os("UR_HOME").filter(|path| !path.is_empty());
        let usual = || Some(directories::BaseDirs::new()?.data_dir().join("ur"));
        let path = chosen.map(PathBuf::from).or_else(usual);
        Self::at(&path.unwrap_or_else(|| "ur-data".into()))
    }

    /// In a browser, every path but those of uploads and downloads lies under this one.
    #[cfg(target_family = "wasm")]
    pub fn locate() -> Self {
        Self::new("/ur".into(), Arc::new(Disk))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn agents(&self) -> PathBuf {
        self.root.join("agents")
    }

    pub fn games(&self) -> PathBuf {
        self.root.join("games")
    }

    pub fn trials(&self) -> PathBuf {
        self.root.join("trials")
    }

    pub fn runs(&self) -> PathBuf {
        self.root.join("runs")
    }

    pub fn trainings(&self) -> PathBuf {
        self.root.join("trainings")
    }

    pub fn methods(&self) -> PathBuf {
        self.root.join("methods")
    }

    pub fn tables(&self) -> PathBuf {
        self.root.join("tables")
    }

    /// The user's names on servers, with their tokens.
    pub fn online(&self) -> PathBuf {
        self.root.join("online")
    }

    /// Makes the folder of names so that no other user can read it, since a token is all that it takes
    /// to play as its owner.
    pub fn make_online_private(&self) {
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let _ = std::fs::create_dir_all(&self.root).and_then(|()| builder.create(self.online()));
    }

    /// The database of a server that runs here.
    pub fn server(&self) -> PathBuf {
        self.root.join("server.sqlite")
    }

    pub fn engines(&self) -> PathBuf {
        self.root.join("engines.ron")
    }

    pub fn settings(&self) -> PathBuf {
        self.root.join("settings.ron")
    }

    pub fn log(&self) -> PathBuf {
        self.root.join("ur.log")
    }
}
