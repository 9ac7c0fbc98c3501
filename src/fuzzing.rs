//! What `scripts/fuzz` gives its inputs to. Each target reads some bytes as the program would, and
//! panics if that does, or if what was read does not survive being written and read again.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    agents::{AgentFile, GenomeKind},
    ai::{pool, search::Limits},
    archive::{
        collection::{Collection, parse_game},
        form::Form,
        reading::GameError,
        saved_game::SavedGame,
        settings::Settings,
        trial::Trial,
    },
    games::{
        GameName, Rules,
        ur::{
            RuleSet,
            solve::{Tables, rgu},
        },
    },
    lab::{
        evolve::Method,
        runs::{RunConfig, RunFolder, RunRecord, generations_in, sweep},
        training::Checkpoint,
    },
    rules::{Game, dice_seed::DiceSeed, picture::Pictured},
    session::Session,
    storage::{DataFolder, Disk, document::Document},
};

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let target = std::env::var("UR_FUZZ").expect("UR_FUZZ names the target");
    run(&target, bytes);
});

fn run(target: &str, bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let (folder, text) = (folder.path(), String::from_utf8_lossy(bytes));
    match target {
        "rgn" | "json" | "pdn" | "pgn" | "ggf" | "wtb" => {
            let path = write(folder, &format!("game.{target}"), bytes);
            check_games(Collection::read(&Disk, &path, None));
        }
        "typed" => typed(folder, &text),
        "ron" => documents(&text),
        "csv" => rows(folder, bytes),
        "checkpoint" => checkpoint(folder, bytes),
        "table" => table(folder, bytes),
        _ => panic!("there is no target `{target}`"),
    }
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
    folder.join(name)
}

fn check_games(collection: Result<Collection, GameError>) {
    let readings = collection.map(|collection| collection.games().collect::<Vec<_>>());
    for reading in readings.unwrap_or_else(|fault| vec![Err(fault)]) {
        match reading {
            Ok(reading) => check_game(&reading.game),
            Err(fault) => assert!(!fault.to_string().is_empty()),
        }
    }
}

fn check_game(game: &SavedGame) {
    let (rules, session) = (game.rules(), &game.session);
    let _ = (game.headline(), game.record().check_dice(), rules.pieces(session.position()));
    // A game of no moves from the usual start is written as an empty list, which is no record.
    let forms = Form::all_for(rules).iter().filter(|_| !session.write_line().is_empty());
    for form in forms.chain([&Form::Saved]) {
        let text = form.write(game);
        let again = parse_game(&text, Some(rules));
        let (again, _) = again.unwrap_or_else(|fault| panic!("{fault}, in:\n{text}"));
        assert_eq!(rules.key(again.session.position()), rules.key(session.position()), "{text}");
    }
}

/// Positions, lists of moves and the values of flags.
fn typed(folder: &Path, text: &str) {
    for rules in GameName::ALL.map(GameName::standard) {
        check_games(Collection::parse(text, Some(rules)));
        if let Ok(session) = Session::read_position(rules, text) {
            let again = Session::read_position(rules, &session.write_position());
            assert_eq!(rules.key(again.unwrap().position()), rules.key(session.position()));
        }
    }
    if let Ok(rules) = text.parse::<Rules>() {
        assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules);
    }
    let _ = (text.parse::<Limits>(), text.parse::<DiceSeed>(), text.parse::<GenomeKind>());
    let settings: Result<Vec<_>, _> = text.lines().map(str::parse::<sweep::Setting>).collect();
    // A benchmark is named by paths, which must not lead out of the folder.
    if let Some(settings) = settings.ok().filter(|_| !text.contains('/')) {
        let base = RunConfig::usual(GameName::Ur.standard(), 1);
        let _ = sweep::expand(&base, &settings, None, &DataFolder::at(folder));
    }
}

fn documents(text: &str) {
    fn check<D: Document>(text: &str) -> Option<D> {
        let document = D::parse(text).ok()?;
        let written = document.to_text();
        assert_eq!(D::parse(&written).unwrap().to_text(), written);
        Some(document)
    }
    let _ = (check::<AgentFile>(text), check::<Settings>(text), check::<Trial>(text));
    let _ = (check::<Method>(text), check::<RunConfig>(text));
    check::<SavedGame>(text).inspect(check_game);
}

/// Copies in a stored run, with one file replaced.
fn run_with(folder: &Path, name: &str, bytes: &[u8]) {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/run-2-cma");
    for file in fs::read_dir(stored).unwrap().flatten() {
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    write(folder, name, bytes);
}

fn rows(folder: &Path, bytes: &[u8]) {
    run_with(folder, "generations.csv", bytes);
    if let Ok(record) = RunRecord::read(folder) {
        let _ = record.history.all().last().map(|last| record.config.champion(last).to_text());
    }
    let _ = (
        generations_in(folder),
        RunFolder::open(folder, Default::default(), &DataFolder::at(folder)),
    );
}

/// The checksum is made right, or nothing past the header would ever be read.
fn checkpoint(folder: &Path, bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    if let Some((header, body)) = bytes.split_first_chunk_mut::<16>() {
        header[12..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    }
    run_with(folder, "checkpoint.bin", &bytes);
    let _ = RunFolder::open(folder, Default::default(), &DataFolder::at(folder));
    write(folder, "agent.checkpoint", &bytes);
    let _ = Checkpoint::of(&folder.join("agent"));
}

/// Both our own table and an `.rgu` file.
fn table(folder: &Path, bytes: &[u8]) {
    let tables = Tables::new(&DataFolder::at(folder), pool::start(None));
    let rules = RuleSet::Finkel.standard().with_counters(1).unwrap();
    let path = tables.path(rules.set(), Some(rules.counters()));
    write(path.parent().unwrap(), &path.file_name().unwrap().to_string_lossy(), bytes);
    let _ = (tables.find(rules), rgu::import(&tables, &write(folder, "in.rgu", bytes), None));
}

#[test]
fn every_kept_input_passes() {
    let mut inputs = 0;
    for folder in fs::read_dir(crate::testing::test_file("fuzz")).unwrap().flatten() {
        for input in crate::storage::sorted_files(&folder.path()) {
            println!("{}", input.display());
            run(&folder.file_name().to_string_lossy(), &fs::read(input).unwrap());
            inputs += 1;
        }
    }
    assert!(inputs > 0);
}
