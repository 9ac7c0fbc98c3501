//! Finds runs, and reads them for plots and reports.

use std::path::{Path, PathBuf};

use super::{
    config::RunConfig,
    error::{RowsError, RunError},
    files::{CHAMPION, CONFIG, ROWS},
    rows,
};
use crate::{lab::evolve::History, storage::fs};

/// How deep to search for runs: enough for machines' folders of sweeps. It also ends a loop of
/// links.
const DEEPEST: usize = 6;

pub struct RunRecord {
    pub path: PathBuf,
    pub config: RunConfig,
    /// The run's generations; empty if it has yet to finish one.
    pub history: History,
}

impl RunRecord {
    pub fn read(path: &Path) -> Result<Self, RunError> {
        let (config, rows) = (RunConfig::in_folder(path)?, path.join(ROWS));
        let history = match fs::describe(&rows) {
            Some(file) if file.bytes > 0 => rows::read(&rows, &config),
            _ if fs::exists(&path.join(CHAMPION)) => Err(RowsError::Empty),
            _ => Ok(History::default()),
        };
        let history = history.map_err(|cause| RunError::Rows(rows, cause))?;
        Ok(Self { path: path.into(), config, history })
    }
}

/// How many generations a run has finished. It reads only the end of `generations.csv`.
pub fn generations_in(run: &Path) -> u64 {
    rows::last_number(&run.join(ROWS)).unwrap_or(0)
}

/// The runs in and under a folder, sorted by name. The path may also be that of a `run.ron`.
pub fn find_runs(folder: &Path) -> Vec<PathBuf> {
    match folder.parent().filter(|_| folder.ends_with(CONFIG)) {
        Some(run) => search(CONFIG, &Path::new(".").join(run), 0),
        None => folders_with(CONFIG, folder),
    }
}

/// The outermost folders that hold this file, in and under a folder.
pub(super) fn folders_with(file: &str, folder: &Path) -> Vec<PathBuf> {
    search(file, folder, DEEPEST)
}

fn search(file: &str, folder: &Path, depth: usize) -> Vec<PathBuf> {
    if fs::is_file(&folder.join(file)) {
        return vec![folder.into()];
    }
    let mut folders = fs::entries(folder);
    folders.retain(|path| depth > 0 && fs::is_dir(path));
    // So that `seed-9` comes before `seed-10`.
    folders.sort_by_cached_key(|path| {
        let name = path.to_string_lossy();
        (name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned(), name.len(), path.clone())
    });
    folders.iter().flat_map(|folder| search(file, folder, depth - 1)).collect()
}
