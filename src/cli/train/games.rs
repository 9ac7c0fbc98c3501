//! Finds the games to imitate.

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::Result;
use tracing::warn;

use crate::{
    archive::{Shelf, is_record},
    cli::{Context, failure::bad_input, replay},
    lab::training::samples::{self, Sample},
    rules::ur::{Side, record::Record},
    store::sorted_files,
    suggest::UnknownName,
};

pub fn samples(from: &[PathBuf], player: Option<&str>, context: &Context) -> Result<Vec<Sample>> {
    let mut records: Vec<Record> = Vec::new();
    for path in from {
        if !path.is_dir() {
            records.push(replay::read(path, context)?.0);
            continue;
        }
        let (files, before) =
            (sorted_files(path).into_iter().filter(|file| is_record(file)), records.len());
        let read = |file: PathBuf| {
            replay::read(&file, context).inspect_err(|why| warn!("skipped a file: {why}")).ok()
        };
        records.extend(files.filter_map(read).map(|(record, _)| record));
        if records.len() == before {
            return Err(bad_input(format!("{} holds no recorded game", path.display())));
        }
    }
    if from.is_empty() {
        let shelf = Shelf::read(&context.folder);
        shelf.damaged.iter().for_each(|(why, _)| warn!("skipped a file: {why}"));
        if player.is_none() {
            return Ok(shelf.own_play());
        }
        records = shelf.games.into_iter().map(|entry| entry.record).collect();
    }
    let sides = || records.iter().flat_map(|record| Side::BOTH.map(|side| (record, side)));
    let is_wanted = |&(record, side): &(&Record, Side)| {
        player.is_none_or(|player| {
            [record.name(side), side.name()]
                .iter()
                .any(|name| name.to_lowercase() == player.to_lowercase())
        })
    };
    let samples = samples::enough(
        sides().filter(is_wanted).map(|(record, side)| Sample::new(record.clone(), side)),
    );
    match player {
        Some(player) if samples.is_empty() && !records.is_empty() => {
            let names: BTreeSet<_> = sides().map(|(record, side)| record.name(side)).collect();
            Err(bad_input(UnknownName::new("player", player, names.into_iter().take(20))))
        }
        _ => Ok(samples),
    }
}
