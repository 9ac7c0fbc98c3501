//! Exact play in Connect Four and in Othello's endings.

use serde_json::{Value, json};

use super::Shell;

/// The first player has three in the bottom row after one more move, open at both ends.
const OPEN_THREE: &str = "3344";
/// Black takes h8 and the disc beside it, and no other square is empty.
const LAST_MOVE: &str = "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXO- X";

fn column(result: &Value, list: &str, field: &str) -> Vec<Value> {
    result[list].as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

#[test]
fn perfect_gives_the_exact_score_and_a_line_that_reaches_it() {
    let shell = Shell::new();
    let line = format!("analyse {OPEN_THREE} --game connect4 --agent perfect");
    let result = shell.json(&line);
    assert_eq!(
        [&result["exact"], &result["proven"], &result["value"]],
        [&json!(18), &json!("win"), &json!(1.0)]
    );
    assert!(["2", "5"].contains(&result["move"].as_str().unwrap()));
    assert_eq!(result["line"].as_array().unwrap().len(), 3);
    assert!(shell.text(&line).contains("with best play wins in 2 moves"));

    let lost =
        shell.json(&format!("analyse {OPEN_THREE}5 --game connect4 --agent perfect --every-move"));
    assert_eq!(column(&lost, "moves", "exact"), vec![json!(-18); 7]);
    let over = shell.json(&format!("analyse {OPEN_THREE}562 --game connect4 --agent perfect"));
    assert_eq!([&over["exact"], &over["choice"]], [&json!(-18), &Value::Null]);

    let start = shell.json("analyse --game connect4 --agent perfect");
    assert_eq!(column(&start, "moves", "exact"), [-2, -1, 0, 1, 0, -1, -2].map(Value::from));

    let ending = shell.json(&format!("analyse '{LAST_MOVE}' --game othello --agent perfect"));
    assert_eq!([&ending["exact"], &ending["move"]], [&json!(32), &json!("h8")]);
}

#[test]
fn a_position_that_is_out_of_reach_is_refused() {
    let shell = Shell::new();
    for line in
        ["analyse --agent perfect", "match perfect random", "grade perfect", "play --dark perfect"]
    {
        shell.fails(&format!("{line} --game othello"), 2, "with 60 empty squares; 28 are the most");
    }
    let engine = shell
        .command("engine perfect --game othello")
        .write_stdin("position startpos\ngo\n")
        .assert();
    assert!(super::stdout(&engine).ends_with("28 are the most\nbestmove none\n"));
    shell.fails("analyse 4 --game connect4 --agent greedy --every-move", 2, "is for the `perfect`");
    shell.fails("grade greedy --game ludo", 2, "is for ur, connect4 and othello, not ludo");
    shell.fails("book --game othello --out book.txt", 2, "is for connect4, not othello");
    shell.write("x.agent.ron", "(format: 1, name: \"X\", mind: Solver(\"checkers\"))");
    shell.fails("match x.agent.ron random --game checkers", 2, "this game has none");
    shell.write(
        "y.agent.ron",
        "(format: 1, name: \"Y\", mind: BySeats(two: Random, more: Solver(\"ludo\")))",
    );
    shell.fails("match y.agent.ron random --rules ludo:4", 2, "this game has none");
}

#[test]
fn a_review_says_which_losses_are_exact() {
    let shell = Shell::new();
    shell.text("play --game othello --light random --dark random --seed 1 --record o.game.ron");
    let review = shell.json("review o.game.ron");
    let (exact, losses) = (column(&review, "moves", "exact"), column(&review, "moves", "loss"));
    assert!(
        exact[..20].iter().all(|exact| exact == false)
            && exact[50..].iter().all(|exact| exact == true)
    );
    assert!(losses[50..].iter().all(|loss| [0.0, 0.5, 1.0].contains(&loss.as_f64().unwrap())));
}

#[test]
fn a_grade_counts_the_choices_that_it_knows_exactly() {
    let grade = Shell::new().json("grade random --game connect4 --opening 0 --games 1 --seed 1");
    let count = |value: &Value| value.as_u64().unwrap();
    let by_loss = ["nothing", "half", "all"].map(|name| count(&grade["choices_losing"][name]));
    assert_eq!([&grade["opponent"], &grade["win_rate"]], [&json!("champion"), &json!(0.0)]);
    assert_eq!(by_loss.iter().sum::<u64>(), count(&grade["exact_choices"]));
    // It began with a won game, and lost it.
    assert!(
        by_loss[1] + by_loss[2] > 0 && count(&grade["exact_choices"]) <= count(&grade["choices"])
    );
}

#[test]
fn the_champion_and_perfect_win_from_the_empty_board() {
    let shell = Shell::new();
    for first in ["champion", "perfect"] {
        let result =
            shell.json(&format!("match {first} adept --game connect4 --opening 0 --games 1"));
        assert_eq!(result["wins"], json!([1, 0]), "{first}");
    }
}
