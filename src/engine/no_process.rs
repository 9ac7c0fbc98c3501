//! What `process.rs` is in a browser, which can run no program.

use std::{io, path::Path, time::Duration};

pub use bevy_tasks::block_on;

use super::{command::EngineCommand, fault::Fault, log::DialogueLog};

pub enum Process {}

impl Process {
    pub fn start(
        _: &EngineCommand,
        _: Option<&Path>,
        _: &str,
        _: Option<DialogueLog>,
    ) -> io::Result<Self> {
        Err(io::Error::other("a browser cannot run other programs"))
    }

    pub fn tell(&mut self, _: &str) {
        match *self {}
    }

    pub async fn ask<T>(
        &mut self,
        _: &str,
        _: Duration,
        _: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        match *self {}
    }
}
