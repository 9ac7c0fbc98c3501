use serde_json::json;

use crate::{Shell, repository_file};

const POSITION: &str = "3/3,10,14/1 1/2,6,7,14/2 l";

#[test]
fn a_trained_agent_repeats_on_any_threads_records_its_command_and_is_never_overwritten() {
    let shell = Shell::new();
    for method in
        ["q", "td --hidden 8,4", "td --learns values", "distil --sees board --hidden 8", "neuro"]
    {
        let name = method.replace(' ', "");
        let result = shell.json(&format!("train --rules finkel:2 --method {method} --rounds 2 --seed 5 --threads 1 --out {name}.ron"));
        assert!(
            result["seconds"].is_f64() && result["rounds"] == 2 && result["ending"] == "rounds"
        );
        let agent = shell.read(&format!("{name}.ron"));
        let command = agent.split_once("command: \"ur ").unwrap().1.split_once('"').unwrap().0;
        shell.text(&format!("{command} --threads 3 --out {name}-again.ron"));
        assert_eq!(shell.read(&format!("{name}-again.ron")), agent);
        assert_eq!(shell.read(&format!("{name}.ron.csv")).lines().count(), 3);
        shell.fails(&format!("{command} --out {name}.ron"), 2, "is never overwritten");
        shell.fails(&format!("train --resume {name}.ron"), 2, "no training to resume");
        assert!(
            shell.json(&format!("match {name}.ron@depth=2 random --rules finkel:2 --games 20"))["games"]
                == 20
        );
    }
}

#[test]
fn imitate_copies_the_named_player_of_recorded_games() {
    let shell = Shell::new();
    shell.text("match rush pack --games 10 --seed 1 --record games");
    shell.write("games/notes.json", "{}");
    let result = shell.json(
        "train --method imitate --from games --player Rush --rounds 10 --seed 1 --out copy.ron",
    );
    assert!(result["agreement"]["rate"].as_f64().unwrap() > 0.9);
    shell.fails(
        "train --method imitate --from games --player rash --out other.ron",
        2,
        "did you mean `rush`?",
    );
    shell.fails("train --method imitate --out other.ron", 2, "play a game or two first");
    assert!(!shell.path("other.ron").exists());
}

#[cfg(unix)]
#[test]
fn a_killed_training_goes_on_to_the_agent_of_one_that_never_stopped() {
    use std::process::Command;

    let (shell, flags) =
        (Shell::new(), "train --method td --rules finkel:2 --hidden 8 --rounds 150 --seed 1");
    let mut training = Command::new(env!("CARGO_BIN_EXE_ur"))
        .args(format!("{flags} --out killed.ron").split(' '))
        .current_dir(shell.path(""))
        .env("UR_HOME", shell.path("data"))
        .spawn()
        .unwrap();
    while !shell.path("killed.ron.csv").exists() {
        assert!(training.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    training.kill().and_then(|()| training.wait()).unwrap();
    assert!(shell.read("killed.ron").contains("Stopped after"));
    shell.text("train --resume killed.ron.checkpoint");
    shell.text(&format!("{flags} --out whole.ron"));
    assert!(
        shell.read("killed.ron") == shell.read("whole.ron")
            && !shell.path("killed.ron.checkpoint").exists()
    );
}

#[test]
fn the_shipped_q_is_the_output_of_the_command_that_it_records() {
    let (shell, shipped) = (Shell::new(), repository_file("agents/q.agent.ron"));
    let command = shipped.split_once("command: \"ur ").unwrap().1.split_once('"').unwrap().0;
    shell.text(&format!("{command} --out q.ron"));
    assert!(
        shell.read("q.ron").split_once("origin:").unwrap().1
            == shipped.split_once("origin:").unwrap().1
    );
}

#[test]
fn the_champion_needs_no_table_and_a_limited_search_repeats() {
    let shell = Shell::new();
    for rules in ["finkel", "blitz", "masters", "aseb", "finkel:3"] {
        let result =
            shell.json(&format!("match champion random --rules {rules} --games 6 --seed 1"));
        assert!(result["wins"][0].as_u64().unwrap() >= 5, "{rules}");
    }
    for limit in ["depth=4", "nodes=3000"] {
        let [one, many] = [1, 3].map(|threads| {
            shell.json(&format!(
                "analyse {POSITION} --roll 2 --agent distil@{limit} --threads {threads}"
            ))
        });
        assert_eq!(
            (&one["moves"], &one["search"]["nodes"]),
            (&many["moves"], &many["search"]["nodes"])
        );
        assert!(one["search"]["depth"].as_u64().unwrap() > 2 && one["value"].is_f64());
    }
    assert!(!shell.path("data/tables").exists());
}

#[test]
fn review_uses_the_champion_until_there_is_a_table_and_says_so() {
    let shell = Shell::new();
    shell.text("play --rules finkel:3 --light random --dark champion --seed 1 --record game.rgn");
    assert!(shell.text("review game.rgn").contains("the champion's estimates"));
    let estimated = shell.json("review game.rgn --judge champion");
    assert!(!shell.path("data/tables").exists());
    let exact = shell.json("review game.rgn");
    assert_eq!([&estimated["judge"], &exact["judge"]], [&json!("champion"), &json!("perfect")]);
    let figure =
        |review: &serde_json::Value, side: &str, name: &str| review[side][name].as_f64().unwrap();
    assert!((figure(&estimated, "light", "loss") - figure(&exact, "light", "loss")).abs() < 0.02);
    assert!(figure(&estimated, "dark", "loss") < 1e-5);
    assert!(!shell.text("review game.rgn").contains("estimates"));
}

#[test]
fn agents_that_share_a_name_are_told_apart() {
    let shell = Shell::new();
    for path in ["data/agents/td.agent.ron", "a.ron", "b.ron"] {
        shell.write(path, crate::sample_agent());
    }
    assert_eq!(shell.json("match a.ron b.ron --games 2")["agents"], json!(["a.ron", "b.ron"]));
    let result = shell.command("match td rush --games 2").assert().success();
    assert!(crate::stderr(&result).contains("is `td-2`"));
}
