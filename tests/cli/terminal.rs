//! A person at the keyboard, and the records that they keep.

use serde_json::{Value, json};

use crate::{Shell, repository_file, stderr, stdout};

/// Each game's rules, and a first move that is legal with `--seed 2`.
const OPENINGS: [(&str, &str); 6] = [
    ("finkel", "0"),
    ("connect4", "4"),
    ("ludo", "0"),
    ("checkers", "11-15"),
    ("othello", "f5"),
    ("amazons", "d1-d7/g7"),
];

impl Shell {
    /// Types a line for each word of `keys`, and returns the screen and the JSON.
    #[track_caller]
    fn play(&self, flags: &str, keys: &str) -> (String, Value) {
        let keys: String = keys.split_whitespace().map(|word| format!("{word}\n")).collect();
        let result =
            self.command(&format!("play {flags} --json")).write_stdin(keys).assert().success();
        (stderr(&result), serde_json::from_str(&stdout(&result)).unwrap())
    }
}

#[test]
fn every_board_shows_the_coordinates_of_its_moves() {
    let coordinates = [
        "1 2 3 4 5 6 7 8",
        "1 2 3 4 5 6 7",
        "11 12 13 14 15 . 25",
        "20 19 18 17",
        "a b c d e f g h",
        "a b c d e f g h i j",
    ];
    for ((rules, _), expected) in OPENINGS.into_iter().zip(coordinates) {
        let (screen, _) = Shell::new().play(&format!("--rules {rules} --seed 2"), "");
        let is_there = |line: &str| {
            line.split_whitespace().collect::<Vec<_>>().join(" ").starts_with(expected)
        };
        assert!(screen.lines().any(is_there), "{screen}");
    }
}

#[test]
fn every_game_has_undo_redo_hint_resign_and_a_review() {
    for (rules, first) in OPENINGS {
        let shell = Shell::new();
        let play =
            |keys: &str| shell.play(&format!("--rules {rules} --seed 2 --record g.json"), keys);
        let (screen, start) = play("undo redo hint");
        assert!(screen.contains("no move of yours to undo") && screen.contains("nothing to redo"));
        let hint = screen.split_once("Hint: ").unwrap().1.split([' ', '.']).next().unwrap();
        assert!(play(hint).1["rolls"].as_u64() > start["rolls"].as_u64(), "{screen}");
        assert_eq!(play(&format!("{first} undo")).1, start);
        assert_eq!(play(&format!("{first} undo redo")).1, play(first).1);

        let (_, ended) = play(&format!("{first} resign"));
        let (record, review) =
            (shell.json("replay g.json"), shell.json("review g.json --judge champion"));
        assert!(record["resigned"].is_string() && record["resigned"] != ended["winner"]);
        assert_eq!((&record["winner"], &record["rolls"]), (&ended["winner"], &ended["rolls"]));
        let moves = review["moves"].as_array().unwrap();
        assert_eq!(json!(moves.len()), record["rolls"]);
        assert!(
            moves
                .iter()
                .all(|entry| entry["loss"].as_f64() >= Some(0.0) && entry.get("grade").is_some())
        );
        assert!(shell.text("review g.json").contains("the champion's estimate"));
    }
}

#[test]
fn a_game_goes_on_from_every_form_of_file_as_if_it_had_never_stopped() {
    for (rules, keys, forms) in [
        ("finkel", ["0", "0"], ["rgn", "json", "game.ron"]),
        ("ludo", ["0", "1"], ["game.ron", "json", "txt"]),
    ] {
        let (shell, flags) = (Shell::new(), format!("--rules {rules} --seed 2"));
        let (_, whole) = shell.play(&format!("{flags} --dark evolved"), &keys.join(" "));
        for form in forms {
            let (screen, part) =
                shell.play(&format!("{flags} --dark evolved --record g.{form}"), keys[0]);
            assert!(screen.contains(&format!("--record g.{form} --continue")) && part != whole);
            // A list of moves has neither players nor dice.
            let answers = if form == "txt" { "human evolved" } else { "" };
            let (_, rest) = shell.play(
                &format!("{flags} --record g.{form} --continue"),
                &format!("{answers} {}", keys[1]),
            );
            if form == "txt" {
                assert!(
                    rest["position"]
                        .as_str()
                        .unwrap()
                        .starts_with(part["position"].as_str().unwrap())
                );
            } else {
                assert_eq!(rest, whole, "{rules} {form}");
            }
            assert_eq!(
                shell.json(&format!("replay g.{form} {flags}"))["position"],
                rest["position"]
            );
        }
    }
}

#[test]
fn a_record_without_its_seed_goes_on_with_new_dice_and_says_so() {
    let shell = Shell::new();
    let (_, part) = shell.play("--seed 2 --record g.rgn", "0");
    shell.play("--seed 3 --record g.rgn --continue --light greedy", "");
    let record = shell.json("replay g.rgn");
    assert_eq!(
        (&record["dice"], &record["tags"]["DiceFrom"]),
        (&json!("partial"), &json!(part["rolls"].to_string()))
    );
    shell.fails("play --record lost.rgn --continue", 2, "cannot read lost.rgn");
}

#[test]
fn a_save_from_the_window_keeps_its_secret_seed() {
    let (shell, seed) = (Shell::new(), "d70d3259e4e1cb631c663cf4d73c4c04");
    shell.write(
        "g.game.ron",
        repository_file("tests/formats/data-1/games/20261225-120000-00000001.game.ron"),
    );
    let (screen, report) = shell.play("--record g.game.ron --continue", "redo");
    assert!(!screen.contains(seed) && report["dice_seed"].is_null());
    assert!(shell.read("g.game.ron").contains(seed));
    assert_eq!(shell.json("replay g.game.ron")["rolls"], report["rolls"]);
}

#[test]
fn a_missing_agent_is_named_and_the_user_is_asked_who_plays() {
    for (rules, file) in [("finkel", "g.rgn"), ("ludo", "g.game.ron")] {
        let shell = Shell::new();
        shell.play(&format!("--rules {rules} --dark greedy --seed 2 --record {file}"), "0");
        shell.write(file, shell.read(file).replace("greedy", "gone"));
        let (screen, _) = shell.play(&format!("--record {file} --continue"), "randm random resign");
        for words in ["`gone`, who is not among the agents", "Who plays", "did you mean `random`?"]
        {
            assert!(screen.contains(words), "{screen}");
        }
        assert_eq!(shell.json(&format!("replay {file}"))["players"], json!(["human", "random"]));
    }
}

#[test]
fn another_record_is_kept_under_a_numbered_name_and_another_kind_of_file_is_left_alone() {
    for (rules, form) in
        [("finkel", "rgn"), ("finkel", "json"), ("othello", "game.ron"), ("ludo:4", "txt")]
    {
        let shell = Shell::new();
        let play = |seed| {
            format!(
                "play --rules {rules} --light random --dark random --seed {seed} --record g.{form}"
            )
        };
        shell.text(&play(1));
        let export = format!("replay g-2.{form} --rules {rules} --export g.{form}");
        for (line, kept) in
            [(play(2), format!("g-2.{form}")), (export.clone(), format!("g-3.{form}"))]
        {
            let before = shell.read(&format!("g.{form}"));
            let said = stderr(&shell.command(&line).assert().success());
            assert!(said.contains(&format!("kept as {kept}")), "{said}");
            assert_eq!(shell.read(&kept), before);
        }
        shell.text(&export);
        assert!(!shell.path(&format!("g-4.{form}")).exists());

        shell.write(&format!("g.{form}"), "{\"milk\": 2}");
        [play(1), export].iter().for_each(|line| shell.fails(line, 2, "is not a record of a game"));
        assert_eq!(shell.read(&format!("g.{form}")), "{\"milk\": 2}");
    }
}
