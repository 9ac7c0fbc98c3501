//! Keeps the files in memory and those in the browser's storage the same.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use wasm_bindgen::prelude::*;

use super::page;
use crate::storage::{fs, memory::Change};

/// An upload or a download has a bare name, and is never stored.
fn is_transfer(path: &Path) -> bool {
    !path.has_root()
}

pub fn store(change: &Change) {
    let text = |path: &PathBuf| path.to_string_lossy().into_owned();
    match change {
        Change::Write { path, bytes, .. } if is_transfer(path) => {
            page::offer_download(&text(path), bytes.clone())
        }
        Change::Write { path, from, bytes, modified } => {
            page::store_write(&text(path), *from, bytes.clone(), modified.as_millisecond() as f64)
        }
        Change::Remove(path) => page::store_removal(&text(path)),
        Change::Claim(path, is_held) => page::set_claim(&text(path), *is_held),
    }
}

pub fn forget_transfers() {
    let mut memory = fs::memory();
    for path in memory.entries(Path::new("")).into_iter().filter(|path| is_transfer(path)) {
        memory.apply(Change::Remove(path));
    }
}

/// Takes in a write that is stored already: at the start, or from another tab.
#[wasm_bindgen(js_name = loadWrite)]
pub fn load_write(path: String, from: usize, bytes: Vec<u8>, modified: f64) {
    let modified = Timestamp::from_millisecond(modified as i64).unwrap_or_default();
    fs::memory().apply(Change::Write { path: path.into(), from, bytes, modified });
}

#[wasm_bindgen(js_name = loadRemoval)]
pub fn load_removal(path: String) {
    fs::memory().apply(Change::Remove(path.into()));
}

#[wasm_bindgen(js_name = loadClaims)]
pub fn load_claims(paths: Vec<String>) {
    fs::memory().claims_of_other_tabs = paths.into_iter().map(PathBuf::from).collect();
}
