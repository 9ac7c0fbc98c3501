//! Keeps a browser's other tabs off a file. `web/src/tabs.js` tells them of each lock.

use std::path::{Path, PathBuf};

use super::{fs, memory::Change};

#[derive(Debug)]
pub struct FileLock(PathBuf);

impl FileLock {
    /// `None` while another holds it.
    pub fn take(path: &Path) -> Option<Self> {
        let is_free = !fs::memory().is_claimed(path);
        is_free.then(|| {
            fs::change(Change::Claim(path.into(), true));
            Self(path.into())
        })
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        fs::change(Change::Claim(self.0.clone(), false));
    }
}
