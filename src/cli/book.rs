use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use bevy_tasks::block_on;
use clap::builder::RangedU64ValueParser;
use serde_json::json;

use super::{context::Context, failure::bad_input, output};
use crate::{
    games::{GameName, connect4::book_making},
    storage::{
        atomic::{self, Draft},
        kind::Kind,
    },
    wording::counted,
};

/// Work out Connect Four's opening book again, as it is built in. It takes many minutes
#[derive(clap::Args)]
#[command(after_help = "Example: ur book --out book.txt")]
pub struct Arguments {
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Every position of up to this many discs gets its exact score
    #[arg(long, value_name = "N", default_value = "2", allow_negative_numbers = true,
          value_parser = RangedU64ValueParser::<usize>::new().range(0..=8))]
    discs: usize,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        if let Some(game) = context.chosen_game.filter(|&game| game != GameName::ConnectFour) {
            return Err(bad_input(format!("`ur book` is for connect4, not {}", game.name())));
        }
        // Fails now, and not after the work, if the file cannot be written.
        drop(Draft::of_kind(&self.out, Kind::Text)?);
        let (started, tick) =
            (Instant::now(), output::game_ticker(output::progress(None, "positions")));
        let book = block_on(book_making::make(self.discs, tick));
        atomic::replace(&self.out, &format!("# ur book --discs {}\n{book}", self.discs))?;
        let (positions, seconds) = (book.entries().len() as u64, started.elapsed().as_secs_f64());
        let path = self.out.display().to_string();
        let text = format!(
            "Saved {} as {path}. This took {seconds:.0} s.",
            counted(positions, "position")
        );
        context.report(json!({"positions": positions, "seconds": seconds, "path": path}), &text)
    }
}
