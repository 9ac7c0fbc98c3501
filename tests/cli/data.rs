//! `ur data`: all of a user's data as one file.

use std::io::Write;

use serde_json::json;

use super::*;

const GAME: &str = "tests/formats/game-1.rgn";

fn filled() -> Shell {
    let shell = Shell::new();
    shell.write("data/games/first.rgn", repository_file(GAME));
    shell.write("data/mine.agent.ron", sample_agent());
    shell.write("data/settings.ron", "(format: 2, pace: Quick, text_scale: 150)");
    shell.write("data/engines.ron", "left behind");
    shell.text("evolve --generations 2 --seed 1 --out data/runs/short");
    shell
}

fn import(from: &Shell, to: &Shell) -> Value {
    from.text("data export all.zip");
    to.write("all.zip", fs::read(from.path("all.zip")).unwrap());
    to.json("data import all.zip")
}

#[test]
fn an_export_brings_everything_that_is_the_users_and_only_once() {
    let (from, to) = (filled(), Shell::new());
    let added = import(&from, &to)["added"].as_u64().unwrap();
    assert_eq!(to.read("data/games/first.rgn"), repository_file(GAME));
    assert_eq!(to.read("data/agents/mine.agent.ron"), sample_agent());
    let written =
        |shell: &Shell| shell.path("data/games/first.rgn").metadata().unwrap().modified().unwrap();
    assert_eq!(written(&to), written(&from));
    let settings = to.read("data/settings.ron");
    assert!(settings.contains("pace: Quick") && settings.contains("text_scale: 100"));
    assert!(!to.path("data/engines.ron").exists());
    assert_eq!(
        import(&from, &to),
        json!({"added": 0, "renamed": 0, "known": added, "settings": false})
    );
    assert_eq!(to.json("evolve --resume data/runs/short --generations 3")["generations"], 3);
}

#[test]
fn an_import_replaces_nothing_and_keeps_a_runs_files_together() {
    let (from, to) = (filled(), Shell::new());
    to.write("data/games/first.rgn", "another game");
    to.write("data/settings.ron", "(format: 2, pace: Slow)");
    to.text("evolve --generations 1 --seed 2 --out data/runs/short");
    let own_run = to.read("data/runs/short/run.ron");
    assert!(import(&from, &to)["renamed"].as_u64() > Some(4));
    assert_eq!(to.read("data/games/first.rgn"), "another game");
    assert_eq!(to.read("data/games/first-2.rgn"), repository_file(GAME));
    assert_eq!(to.read("data/settings.earlier-1.ron"), "(format: 2, pace: Slow)");
    assert_eq!(to.read("data/runs/short/run.ron"), own_run);
    assert_eq!(import(&from, &to)["added"], 0);
    assert_eq!(to.json("evolve --resume data/runs/short-2 --generations 3")["seed"], 1);
}

#[test]
fn an_export_that_was_unpacked_and_compressed_with_its_folder_opens() {
    let (from, to) = (filled(), Shell::new());
    from.text("data export all.zip");
    let mut export = zip::ZipArchive::new(fs::File::open(from.path("all.zip")).unwrap()).unwrap();
    let mut again = zip::ZipWriter::new(fs::File::create(to.path("again.zip")).unwrap());
    // A Mac adds such files of its own.
    again.start_file("__MACOSX/all/._ur-data.ron", zip::write::SimpleFileOptions::DEFAULT).unwrap();
    for index in (0..export.len()).rev() {
        let file = export.by_index(index).unwrap();
        let name = format!("all/{}", file.name());
        again.raw_copy_file_rename(file, name).unwrap();
    }
    again.finish().unwrap();
    assert_eq!(to.json("data import again.zip"), import(&from, &Shell::new()));
    assert_eq!(to.read("data/games/first.rgn"), repository_file(GAME));
    export.extract(to.path("all")).unwrap();
    to.fails("data import all", 2, "compress it to a ZIP file again");
}

fn zipped(index: &str, name: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in [("ur-data.ron", index), (name, "text")] {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_file_that_is_damaged_newer_or_strays_is_refused_and_adds_nothing() {
    let (from, to) = (filled(), Shell::new());
    from.text("data export all.zip");
    let whole = fs::read(from.path("all.zip")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2..][..200].iter_mut().for_each(|byte| *byte ^= 1);
    let index = |format, name: &str| {
        format!("(format: {format}, files: {{{name:?}: \"2026-01-01T00:00:00Z\"}})")
    };
    let strays =
        ["games/../../escaped", "/escaped", "engines.ron", "tables/finkel-7.table", "games/c:\\a"];
    let strays = strays.map(|name| (zipped(&index(1, name), name), "no part of a data folder"));
    for (bytes, cause) in strays.into_iter().chain([
        (whole[..whole.len() - 40].into(), "it is damaged"),
        (flipped, "it is damaged"),
        (zipped(&index(2, "games/a"), "games/a"), "update ur"),
        (sample_agent().into(), "not an export of ur's data"),
    ]) {
        to.write("bad.zip", bytes);
        to.fails("data import bad.zip", 2, cause);
        assert!(!to.path("data/games").exists() && !to.path("escaped").exists());
    }
    from.fails("data export data/mine.agent.ron", 2, "it is an agent, and is left as it is");
}

#[test]
fn the_first_format_of_an_export_opens() {
    let shell = Shell::new();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/all-data-1.zip");
    shell.write("all.zip", fs::read(file).unwrap());
    assert_eq!(
        shell.json("data import all.zip"),
        json!({"added": 2, "renamed": 0, "known": 0, "settings": true})
    );
    assert_eq!(shell.read("data/games/first.rgn"), repository_file(GAME));
}
