//! Tells what a file holds, so that no output replaces a file of another kind.

use std::{
    io::{self, Read},
    path::Path,
};

use super::{
    fs::{self, File},
    text,
};

/// The first bytes of a [snapshot](super::snapshot).
pub(super) const SNAPSHOT_MARK: &[u8; 8] = b"ur state";
/// The first entry of the ZIP file that holds all of a user's data.
pub const BACKUP_INDEX: &str = "ur-data.ron";
/// Where the name of a ZIP file's first entry begins.
const ZIP_NAME_AT: usize = 30;
/// Enough of a file's start to tell its kind by.
const HEAD_BYTES: u64 = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Kind {
    #[strum(to_string = "an agent")]
    Agent,
    #[strum(to_string = "a method")]
    Method,
    #[strum(to_string = "the state of a run or a training")]
    Snapshot,
    /// A CSV file that is part of a run or a training, and cannot be exported again.
    #[strum(to_string = "the curve of a run or a training")]
    Curve,
    #[strum(to_string = "a CSV file")]
    Csv,
    #[strum(to_string = "a web page")]
    Page,
    #[strum(to_string = "a picture")]
    Svg,
    #[strum(to_string = "an .rgu table")]
    Rgu,
    #[strum(to_string = "a file of NumPy arrays")]
    Npz,
    #[strum(to_string = "an export of all your data")]
    Backup,
    /// Records, settings, and any other text. Only their own readers can tell these apart.
    #[strum(to_string = "a file of another kind")]
    Text,
    #[strum(to_string = "a file of another kind")]
    Binary,
}

impl Kind {
    /// The kind of a file that is, or is to be, at `path`. `None` if it is empty.
    pub fn of(path: &Path, contents: impl Read) -> io::Result<Option<Self>> {
        let mut head = Vec::new();
        contents.take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(match &head[..] {
            [b'R', b'G', b'U', 0..9, ..] => Some(Self::Rgu),
            [b'P', b'K', 3, 4, ..]
                if head
                    .get(ZIP_NAME_AT..)
                    .is_some_and(|name| name.starts_with(BACKUP_INDEX.as_bytes())) =>
            {
                Some(Self::Backup)
            }
            [b'P', b'K', 3, 4, ..] if head.windows(4).any(|word| word == b".npy") => {
                Some(Self::Npz)
            }
            _ if head.starts_with(SNAPSHOT_MARK) => Some(Self::Snapshot),
            _ => Self::of_text(path, text::decode(&head).trim_start()),
        })
    }

    /// `None` where there is nothing to lose: no file, or an empty one.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        if fs::is_file(path) { Self::of(path, File::open(path)?) } else { Ok(None) }
    }

    /// The contents decide. The name counts only where they say nothing.
    fn of_text(path: &Path, text: &str) -> Option<Self> {
        let mut lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let first = lines.find(|line| !line.trim().is_empty()).or(text.lines().next())?;
        let first = first.trim().to_lowercase();
        let starts = |marks: &[&str]| marks.iter().any(|mark| first.starts_with(mark));
        let columns: Vec<_> = first.split([',', ';', '\t']).map(|c| c.trim_matches('"')).collect();
        let is_name = |column: &&str| column.chars().all(|c| c.is_alphanumeric() || c == '_');
        let name = path.to_string_lossy().to_lowercase();
        Some(match columns[..] {
            _ if text.contains(|letter| letter < '\t') => Self::Binary,
            _ if starts(&["<!doctype html", "<html"]) => Self::Page,
            _ if starts(&["<svg"]) => Self::Svg,
            _ if starts(&["(", "agent(", "method("]) => Self::of_ron(lines),
            _ if starts(&["[", "{"]) => Self::Text,
            ["generation", "games", "champion_born", ..] | ["round", "games", "measure", ..] => {
                Self::Curve
            }
            [_, _, _, ..] if columns.iter().all(is_name) => Self::Csv,
            _ if name.ends_with(".agent.ron") => Self::Agent,
            _ => match name.rsplit('.').next() {
                Some("csv") => Self::Csv,
                Some("html" | "htm") => Self::Page,
                Some("svg") => Self::Svg,
                Some("rgu") => Self::Rgu,
                _ => Self::Text,
            },
        })
    }

    /// Goes by the outermost fields, because a saved game can hold a whole agent.
    fn of_ron<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let fields: Vec<_> = lines.filter_map(|line| Some(line.split_once(':')?.0)).collect();
        let indent = |field: &str| field.len() - field.trim_start().len();
        let outermost = fields.iter().map(|field| indent(field)).min();
        let has = |name| {
            fields.iter().any(|field| field.trim() == name && Some(indent(field)) == outermost)
        };
        match has("name") {
            true if has("mind") || has("origin") => Self::Agent,
            true if !has("method") => Self::Method,
            _ => Self::Text,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::test_file;

    #[test]
    fn each_stored_format_is_told_by_its_contents_under_any_name() {
        for (file, kind) in [
            ("formats/run-2/champion.agent.ron", Kind::Agent),
            ("formats/trainings-1/td.agent.ron", Kind::Agent),
            ("reference/sample.agent.ron", Kind::Agent),
            ("formats/elitist-1.method.ron", Kind::Method),
            ("formats/run-2/checkpoint.bin", Kind::Snapshot),
            ("formats/run-1/generations.csv", Kind::Curve),
            ("formats/trainings-1/td.agent.ron.csv", Kind::Curve),
            ("formats/finkel-1.table", Kind::Binary),
            ("formats/run-2/run.ron", Kind::Text),
            ("formats/settings-2.ron", Kind::Text),
            ("formats/game-1.rgn", Kind::Text),
            ("formats/data-1/games/20261225-120000-00000001.game.ron", Kind::Text),
            ("formats/data-1/trials/20261225-120000-00000002.trial.ron", Kind::Text),
            ("formats/data-2/ur.game.ron", Kind::Text),
            ("formats/data-2/test.trial.ron", Kind::Text),
        ] {
            for name in ["out", "out.csv", "out.html", "out.rgu", "out.agent.ron"] {
                let contents = File::open(test_file(file)).unwrap();
                assert_eq!(Kind::of(Path::new(name), contents).unwrap(), Some(kind), "{file}");
            }
        }
    }

    #[test]
    fn the_name_counts_only_where_the_contents_say_nothing() {
        for (name, contents, kind) in [
            ("a.csv", " \r\n", None),
            ("a.CSV", "old", Some(Kind::Csv)),
            ("a.txt", "old", Some(Kind::Text)),
            ("a.txt", "Dear Ann, dear Bob, hello", Some(Kind::Text)),
            ("a.txt", "\u{feff}game;light;dark\r\n", Some(Kind::Csv)),
            ("a.csv", "<!DOCTYPE html>", Some(Kind::Page)),
            ("a.csv", "PK\x03\x04", Some(Kind::Binary)),
        ] {
            assert_eq!(Kind::of(Path::new(name), contents.as_bytes()).unwrap(), kind, "{contents}");
        }
    }
}
