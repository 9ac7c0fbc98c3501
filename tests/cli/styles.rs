//! Maps of styles, the characters that came from one, and ratings.

use std::fs;

use serde_json::Value;

use crate::{Shell, repository_file};

impl Shell {
    /// The name and the text of each file of a map.
    fn styles(&self, run: &str) -> Vec<(String, String)> {
        let files = fs::read_dir(self.path(run).join("styles")).unwrap().flatten();
        let read = |file: fs::DirEntry| {
            (file.file_name().display().to_string(), fs::read_to_string(file.path()).unwrap())
        };
        let mut files: Vec<_> = files.map(read).collect();
        files.sort();
        files
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_map_is_the_same_through_a_resume_and_its_agents_have_the_habits_that_it_gives_them() {
    let (shell, flags) = (Shell::new(), "--method styles --genome rich --population 32 --seed 2");
    let map = shell.json(&format!("evolve {flags} --generations 8 --out whole"));
    shell.text(&format!("evolve {flags} --generations 3 --threads 1 --out parts"));
    shell.text("evolve --resume parts --generations 8");
    let mut styles = map["styles"].as_array().unwrap().clone();
    assert!(shell.styles("whole") == shell.styles("parts"));
    assert!(styles.len() > 8 && styles.len() == shell.styles("whole").len());
    styles.sort_by(|a, b| {
        number(&a["measures"]["captures"]).total_cmp(&number(&b["measures"]["captures"]))
    });
    for style in [&styles[0], &styles[styles.len() - 1]] {
        let fresh =
            shell.json(&format!("rate {} --games 200 --seed 9", style["agent"].as_str().unwrap()));
        for habit in ["captures", "danger"] {
            let ratio =
                number(&fresh["ratings"][0]["measures"][habit]) / number(&style["measures"][habit]);
            assert!((0.8..1.25).contains(&ratio), "{habit}: {style} and {fresh}");
        }
    }
}

#[test]
fn every_game_has_a_map_whose_agents_play() {
    let shell = Shell::new();
    for game in ["connect4", "ludo", "checkers", "othello", "amazons"] {
        let small = "--population 4 --generations 1 --set games=2 --set measure_games=2 --seed 1";
        let map =
            shell.json(&format!("evolve --game {game} --method styles-small {small} --out {game}"));
        let style = &map["styles"][0];
        assert_eq!(style["measures"].as_object().unwrap().len(), 2);
        let line =
            format!("match {} random --game {game} --games 2", style["agent"].as_str().unwrap());
        assert_eq!(shell.json(&line)["games"], 2);
    }
}

#[test]
fn a_wrong_axis_or_rung_is_named() {
    let shell = Shell::new();
    shell.fails("evolve --method styles --set axes=captures,dangr --out run", 2, "danger");
    shell.fails("evolve --method styles --set axes=captures --out run", 2, "two");
    shell.fails("match lion@scribbe greedy", 2, "scribe");
    shell.fails("match lion greedy --game ludo", 2, "lion");
    shell.fails("rate greedy --rungs", 2, "rich");
    shell.fails("rate greedy --rules finkel:3", 2, "finkel");
    assert!(!shell.path("run").exists());
}

#[test]
fn a_character_is_about_as_strong_as_the_rung_that_it_is_set_to() {
    let shell = Shell::new();
    for (character, rung) in [("lion", "shepherd"), ("tortoise", "merchant"), ("gazelle", "queen")]
    {
        let played = shell.json(&format!("match {character}@{rung} {rung} --games 1000 --seed 5"));
        assert!((0.42..0.58).contains(&number(&played["win_rate"])), "{character}: {played}");
    }
}

#[test]
fn a_stored_agent_at_a_rungs_strength_is_rated_there() {
    let shell = Shell::new();
    shell.write("styled.agent.ron", repository_file("tests/formats/styled-1.agent.ron"));
    let rated = shell.json("rate styled.agent.ron --games 400 --seed 1");
    assert_eq!(rated["ratings"][0]["likeness"], "about as strong as Potter");
}

#[test]
fn the_accuracy_that_people_are_shown_rises_with_the_rungs_from_above_0_to_100() {
    let shell = Shell::new();
    let scores = ["shepherd", "boatman", "scribe", "queen", "perfect"].map(|rung| {
        let text = shell.text(&format!("grade {rung} --rules finkel:3 --games 400 --seed 1"));
        let (_, after) = text.split_once("ccuracy").unwrap();
        after
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|word| word.parse::<u32>().ok())
            .unwrap()
    });
    assert!(scores[0] > 0 && scores.is_sorted_by(|a, b| a < b) && scores[4] == 100, "{scores:?}");
}
