use std::{fs, process::Stdio, time::Duration};

use crate::{Shell, stderr};

#[test]
fn solve_stores_exports_and_imports_a_table() {
    let (shell, other) = (Shell::new(), Shell::new());
    let solved = shell.json("solve --rules aseb:2 --export out.rgu");
    assert_eq!(
        solved["bytes"],
        fs::metadata(shell.path("data/tables/aseb-2.table")).unwrap().len()
    );
    assert_eq!(shell.json("solve --rules aseb:1")["table"], "found");

    let bytes = fs::read(shell.path("out.rgu")).unwrap();
    other.write("in.rgu", &bytes);
    other.fails(
        "solve --import in.rgu --rules blitz",
        2,
        "in.rgu: it is a table of aseb:2, not of blitz",
    );
    assert_eq!(other.json("solve --import in.rgu")["start_value"], solved["start_value"]);
    other.write("in.rgu", &bytes[..bytes.len() / 2]);
    other.fails("solve --import in.rgu", 2, "in.rgu: the table is truncated");
    other.fails("solve --import none.rgu", 2, "none.rgu: it cannot be read");
}

#[test]
fn solves_that_are_killed_or_run_at_once_end_in_the_one_true_table() {
    let (shell, unbroken) = (Shell::new(), Shell::new());
    let start = || {
        let mut solve = std::process::Command::new(env!("CARGO_BIN_EXE_ur"));
        solve.args(["solve", "--rules", "finkel:3"]).env("UR_HOME", shell.path("data"));
        solve.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for milliseconds in (10..200).step_by(15) {
        let mut victim = start();
        std::thread::sleep(Duration::from_millis(milliseconds));
        victim.kill().and_then(|()| victim.wait()).unwrap();
    }
    assert!([start(), start()].iter_mut().all(|solve| solve.wait().unwrap().success()));
    unbroken.text("solve --rules finkel:3");
    let [table, expected] =
        [shell, unbroken].map(|shell| fs::read(shell.path("data/tables/finkel-3.table")).unwrap());
    assert!(table == expected);
}

#[test]
fn a_command_that_needs_a_table_solves_it_first_and_says_so_and_again_if_it_is_damaged() {
    let (shell, line) =
        (Shell::new(), "analyse 1/9/0 0/11/1 l --rules finkel:2 --roll 2 --agent perfect");
    let says = || stderr(&shell.command(line).assert().success());
    assert!(says().contains("There is no table of finkel:2 yet") && says().is_empty());
    let seen = shell.json(line);
    assert!(seen["choice"] == 9 && seen["moves"][1]["score"].as_f64() > seen["value"].as_f64());

    let mut bytes = fs::read(shell.path("data/tables/finkel-2.table")).unwrap();
    bytes[9_000] ^= 1;
    shell.write("data/tables/finkel-2.table", bytes);
    assert!(says().contains("is damaged"));
    assert_eq!(shell.json(line), seen);
}

#[test]
fn grade_reaches_its_precision_and_repeats_on_any_number_of_threads() {
    let shell = Shell::new();
    let grade = |threads| {
        shell.json(&format!("grade bespoke --rules blitz:2 --seed 1 --threads {threads}"))
    };
    let (one, three) = (grade(1), grade(3));
    assert!(
        ["win_rate", "interval", "loss_per_choice", "by_kind"]
            .iter()
            .all(|field| one[field] == three[field])
    );
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    assert!(number(&one["interval"][1]) - number(&one["interval"][0]) <= 0.004);
    let lost: f64 =
        one["by_phase"].as_array().unwrap().iter().map(|phase| number(&phase["loss"])).sum();
    assert!((0.5 - lost - number(&one["win_rate"])).abs() < 1e-9);
    assert!(shell.text("grade perfect --rules blitz:2 --games 1").contains("wins 50.0%"));
}

#[test]
fn review_grades_each_choice_and_its_parts_add_up() {
    let shell = Shell::new();
    let played = shell
        .json("play --rules finkel:3 --light random --dark perfect --seed 1 --record game.rgn");
    let review = shell.json("review game.rgn");
    let sum: f64 =
        ["start_value", "luck", "skill"].iter().map(|part| review[part].as_f64().unwrap()).sum();
    assert!((sum - f64::from(played["winner"] == "light")).abs() < 1e-9);
    assert_eq!((&review["rolls"], &review["dark"]["accuracy"]), (&played["rolls"], &1.0.into()));
    assert!(shell.text("review game.rgn").contains("mistake"));
    shell.write("empty.rgn", "[Rules \"finkel:3\"]");
    assert!(shell.text("review empty.rgn").contains("Every choice was good."));
}
