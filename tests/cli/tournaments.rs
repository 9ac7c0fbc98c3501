//! A class's tournament, from a folder.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::{Value, json};

use crate::{Shell, engines::signal, repository_file, sample_agent};

fn names(list: &Value) -> Vec<&str> {
    let mut names: Vec<_> =
        list.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

fn agent(mind: &str) -> String {
    format!("(format: 1, name: \"Mine\", mind: {mind})")
}

#[test]
fn every_kind_of_entrant_plays_and_the_broken_and_the_barred_are_left_out() {
    let (shell, starter) = (Shell::new(), repository_file("examples/starter_bot.py"));
    for (file, text) in [
        ("=a<b>.agent.ron", sample_agent()),
        ("script.py", starter.clone()),
        ("program", format!("#!/usr/bin/env python3\n{starter}")),
        ("folder/bot.py", starter.clone()),
        ("folder/train.py", "open('ran', 'w')".into()),
        ("unclear/a.py", starter.clone()),
        ("unclear/b.py", starter.clone()),
        ("wild.engine", "\u{feff}# Mine.\r\nugi:python3 faulty.py illegal\r\n".into()),
        ("faulty.py", repository_file("tests/engines/faulty.py")),
        ("notes.txt", "Due on Monday.".into()),
        ("typo.agent.ron", sample_agent().replace("capture:", "captur:")),
        ("crash.py", "import nothing_of_the_kind".into()),
        ("bare.engine", "python3 script2.py".into()),
        ("empty/essay.txt", String::new()),
        ("perfect.agent.ron", agent("Perfect")),
        (
            "hidden.agent.ron",
            agent("TwoSeat(light: Search((depth: 1, around: Distilled)), dark: Random)"),
        ),
        ("copy.agent.ron", repository_file("agents/sage.agent.ron")),
    ] {
        shell.write(&format!("class/{file}"), text);
    }
    fs::set_permissions(shell.path("class/program"), fs::Permissions::from_mode(0o755)).unwrap();
    let line = "tournament class greedy --rules finkel:3 --games 2 --movetime 60000 --out class/results --no-built-in";
    let result = shell.json(line);
    assert_eq!(
        names(&result["standings"]),
        ["=a<b>", "folder", "greedy", "program", "script", "wild"]
    );
    assert_eq!(
        names(&result["left_out"]),
        ["bare", "copy", "crash", "empty", "hidden", "perfect", "typo", "unclear"]
    );
    assert_eq!((&result["games"], &result["standings"][5]["name"]), (&json!(30), &json!("wild")));

    let (sheet, page) =
        (shell.read("class/results/cross-table.csv"), shell.read("class/results/cross-table.html"));
    assert!(sheet.contains(",'=a<b>,") && sheet.lines().count() == 7 && !page.contains("a<b>"));
    for words in [
        "=a&lt;b&gt;",
        "No module named",
        "did you mean `capture`",
        "built-in mind `Perfect`",
        "not a legal move",
        "notes.txt",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert_eq!(
        shell.json("replay class/results/games/a-b_v_greedy/game-000002.rgn")["rules"],
        "finkel:3"
    );
    assert_eq!(shell.json(line)["standings"], result["standings"]);
    assert!(!shell.path("class/folder/ran").exists());
    shell.write("class/folder/train.py", "");
    shell.fails(line, 2, "with `folder` as it was before it changed");
}

#[test]
fn engines_forfeit_nothing_where_open_files_are_scarce() {
    let shell = Shell::new();
    for number in 0..10 {
        shell.write(
            &format!("class/{number}.engine"),
            format!("ugi:'{}' engine random", env!("CARGO_BIN_EXE_ur")),
        );
    }
    let script = "ulimit -n 48; exec \"$0\" tournament class --rules finkel:2 --games 1 --threads 1 --movetime 60000 --json";
    let mut command = std::process::Command::new("sh");
    command
        .args(["-c", script, env!("CARGO_BIN_EXE_ur")])
        .current_dir(shell.path(""))
        .env("UR_HOME", shell.path("data"));
    let result: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    assert_eq!((&result["games"], &result["forfeit_reasons"]), (&json!(45), &json!([])));
}

#[test]
fn forty_entrants_resume_after_any_stop_with_the_results_of_an_unbroken_run() {
    let shell = Shell::new();
    for number in 0..39 {
        let genes = sample_agent()
            .replace("0.509", &format!("0.{number:02}"))
            .replace("0.78", &format!("0.{}", 99 - number));
        shell.write(&format!("class/s{number:02}.agent.ron"), genes);
    }
    shell.write(
        "class/s39.py",
        repository_file("tests/engines/faulty.py").replace("sys.argv[1]", "'none'"),
    );
    let line = |out: &str| {
        format!("tournament class --rules finkel:2 --games 4 --movetime 60000 --out {out}")
    };
    let folders = || fs::read_dir(shell.path("stopped/games")).map_or(0, Iterator::count);
    for (stop, after, seed) in [(libc::SIGINT, 100, "--seed 5"), (libc::SIGKILL, 400, "")] {
        let mut child = shell.started(&format!("{} {seed}", line("stopped")), || folders() > after);
        signal(&child, stop);
        child.wait().unwrap();
    }
    let (resumed, unbroken) =
        (shell.json(&line("stopped")), shell.json(&(line("whole") + " --seed 5")));
    assert_eq!((&resumed["games"], &resumed["standings"]), (&json!(3_120), &unbroken["standings"]));
    for file in
        ["cross-table.csv", "games/s00_v_s01/game-000001.rgn", "games/s38_v_s39/game-000004.rgn"]
    {
        assert_eq!(shell.read(&format!("stopped/{file}")), shell.read(&format!("whole/{file}")));
    }

    shell.fails(&(line("whole") + " --seed 6"), 2, "holds a tournament with --seed 5");
    shell.write("class/s07.agent.ron", sample_agent());
    shell.fails(&line("whole"), 2, "with `s07` as it was before it changed");
}

#[test]
fn a_kept_tournament_has_the_games_of_one_that_is_not_kept() {
    let (shell, line) =
        (Shell::new(), "tournament greedy evolved random --game connect4 --games 6 --seed 2");
    let (kept, unkept) = (shell.json(&format!("{line} --out kept")), shell.json(line));
    assert_eq!(
        (&kept["standings"], &kept["distinct_games"]),
        (&unkept["standings"], &unkept["distinct_games"])
    );
}

#[test]
fn a_tournament_of_format_1_resumes() {
    let shell = Shell::new();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/tournament-1.bin");
    shell.write("kept/tournament.bin", fs::read(stored).unwrap());
    let line = "tournament greedy evolved random --game connect4";
    let (kept, fresh) = (
        shell.json(&format!("{line} --out kept")),
        shell.json(&format!("{line} --games 6 --seed 2")),
    );
    assert_eq!(kept["standings"], fresh["standings"]);
    assert!(!shell.path("kept/games").exists());
}
