use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{context::Context, failure::bad_input};
use crate::{
    archive::backup::{self, BackupError},
    wording::counted,
};

/// Move all your data to or from another computer or a browser, as one file
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write your games, agents, runs, trials, settings and online names to a ZIP file
    Export { file: PathBuf },
    /// Add what such a file holds to the data folder, and take its settings
    Import { file: PathBuf },
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Export { file } => {
                let files = backup::export(&context.folder, &file)?;
                let words = format!("Wrote {} to {}.", counted(files, "file"), file.display());
                context.report(json!({"files": files}), &words)
            }
            Command::Import { file } => {
                let imported =
                    backup::import(&context.folder, &file).map_err(|error| match error {
                        BackupError::Write(cause) => cause.into(),
                        cause => bad_input(format!("cannot import {}: {cause}", file.display())),
                    })?;
                let json = json!({
                    "added": imported.added,
                    "renamed": imported.renamed,
                    "known": imported.known,
                    "settings": imported.settings.is_some(),
                });
                context.report(json, &imported.in_words())
            }
        }
    }
}
