//! The file that `--engine-log` writes.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
    time::Instant,
};

use crate::{storage::atomic::WriteError, terminal::harmless};

const HEADING: &str =
    "# Seconds, engine, and > for a line to it, < from it, ! from its standard error.\n";

#[derive(Clone)]
pub struct DialogueLog {
    file: Arc<File>,
    started: Instant,
}

impl DialogueLog {
    /// Adds to an earlier log, and leaves a file of any other kind alone.
    pub fn open(path: &Path) -> Result<Self, WriteError> {
        let open = || {
            let mut file = File::options().create(true).append(true).open(path)?;
            let mut start = Vec::new();
            if path.is_file() {
                File::open(path)?.take(HEADING.len() as u64).read_to_end(&mut start)?;
            }
            if !start.is_empty() && start != HEADING.as_bytes() {
                return Err(io::Error::other("it is not an engine log, and is left as it is"));
            }
            file.write_all(HEADING.as_bytes())?;
            Ok(Self { file: file.into(), started: Instant::now() })
        };
        open().map_err(WriteError::at(path))
    }

    /// A log that cannot be written is no reason to spoil a game.
    pub(super) fn add(&self, engine: &str, mark: char, line: &str) {
        let seconds = self.started.elapsed().as_secs_f64();
        let entry = harmless(&format!("{seconds:.6} {engine} {mark} {line}\n"));
        let _ = (&*self.file).write_all(entry.as_bytes());
    }
}
