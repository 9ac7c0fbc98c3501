//! The server and its clients, on the loopback address.

mod abuse;
mod accounts;
mod arena;
mod cheating;
mod crowd;
mod durability;
mod joining;
mod raw;
mod server;
mod web;

use std::{
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::Value;

use self::server::{PATIENCE, Server};
use super::Shell;

/// A command that is ended if its test fails.
struct Running(Option<Child>);

impl Running {
    /// Its status, its JSON, and its standard error.
    fn wait(mut self) -> (i32, Value, String) {
        until(|| self.0.as_mut().unwrap().try_wait().unwrap().is_some());
        let output = self.0.take().unwrap().wait_with_output().unwrap();
        let json = serde_json::from_slice(&output.stdout).unwrap_or_default();
        (output.status.code().unwrap(), json, String::from_utf8_lossy(&output.stderr).into())
    }

    #[track_caller]
    fn games(self) -> Vec<Value> {
        let (status, json, said) = self.wait();
        assert_eq!(status, 0, "{said}");
        json["games"].as_array().unwrap().clone()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| _ = child.kill().and_then(|()| child.wait()));
    }
}

impl Shell {
    fn join(&self, url: &str, flags: &str) -> Running {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ur"));
        command.args(["join", url, "--json"]).args(shlex::split(flags).unwrap());
        command.current_dir(self.path("")).env("UR_HOME", self.path("data"));
        Running(Some(
            command
                .stdin(Stdio::null())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        ))
    }

    /// One of the operator's commands.
    fn operate(&self, server: &Server, line: &str) -> Value {
        self.json(&format!("serve {line} --database {}", server.database().display()))
    }
}

#[track_caller]
fn until(mut is_reached: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_reached() {
        assert!(Instant::now() < deadline, "it has not come about");
        sleep(Duration::from_millis(20));
    }
}
