//! The binary, as a script or a person at a terminal meets it.

mod bad_input;
mod collections;
mod commands;
mod data;
mod dataset;
#[cfg(unix)]
mod engines;
mod evolve;
mod exact;
mod experiments;
mod figures;
#[cfg(target_os = "linux")]
mod online;
mod other_games;
mod outputs;
mod records;
mod report;
mod run_folders;
mod solving;
mod starting;
#[cfg(unix)]
mod stops;
mod styles;
mod terminal;
#[cfg(unix)]
mod tournaments;
mod train;

use std::{
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::{Command, assert::Assert};
use serde_json::Value;
use tempfile::TempDir;

/// An empty working folder, whose data folder is `data`.
struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// `line` is split as a shell would split it if it has a single quote, and otherwise at its spaces.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ur"));
        let plain = || line.split_whitespace().map(String::from).collect();
        command
            .args(shlex::split(line).filter(|_| line.contains(" '")).unwrap_or_else(plain))
            .current_dir(self.0.path());
        command.env("UR_HOME", self.path("data"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(name);
        }
        command
    }

    #[track_caller]
    fn text(&self, line: &str) -> String {
        stdout(&self.command(line).assert().success())
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    fn fails(&self, line: &str, status: i32, cause: &str) {
        let result = self.command(line).assert().code(status).stdout("");
        assert!(stderr(&result).contains(cause), "`{line}` said: {}", stderr(&result));
    }
}

fn stdout(result: &Assert) -> String {
    String::from_utf8_lossy(&result.get_output().stdout).into()
}

fn stderr(result: &Assert) -> String {
    String::from_utf8_lossy(&result.get_output().stderr).into()
}

fn repository_file(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

fn sample_agent() -> String {
    repository_file("tests/reference/sample.agent.ron")
}
