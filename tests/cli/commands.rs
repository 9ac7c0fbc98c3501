use serde_json::{Value, json};

use crate::{Shell, repository_file, sample_agent, stderr, stdout};

const MIDDLE_GAME: &str = "3/3,10,14/1 1/2,6,7,14/2 l";

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn agents_lists_the_library_and_the_users_own() {
    let shell = Shell::new();
    shell.write("data/agents/pet.agent.ron", sample_agent());
    shell.write("data/agents/broken.agent.ron", "(");
    let result = shell.command("agents --json").assert().success();
    assert!(stderr(&result).contains("broken.agent.ron, line 1"));
    let agents = &serde_json::from_str::<Value>(&stdout(&result)).unwrap()["agents"];
    let names = column(agents, "name");
    let names = names.as_array().unwrap();
    assert_eq!((names.len(), &names[0], &names[38]), (39, &json!("evolved"), &json!("pet")));
    assert!(column(agents, "about").as_array().unwrap().iter().all(|about| about != ""));
    assert_eq!(shell.json("match pet random --games 2")["agents"], json!(["pet", "random"]));
}

#[test]
fn perft_agrees_with_the_reference() {
    let shell = Shell::new();
    assert_eq!(shell.json("perft --depth 0")["nodes"], 1);
    for (line, nodes) in [
        ("connect4 --depth 7", 823536),
        ("checkers --depth 6", 36768),
        ("othello f5 --depth 5", 8200 / 4),
        ("amazons --depth 2", 4307152),
        ("ludo --seats 2 6:0 4:1 --depth 1", 6),
    ] {
        assert_eq!(shell.json(&format!("perft --game {line}"))["nodes"], nodes, "{line}");
    }
    for row in repository_file("tests/reference/perft.tsv").lines().skip(1).step_by(7) {
        let [rules, position, depth, nodes] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let counted = shell.json(&format!("perft {position} --depth {depth} --rules {rules}"));
        assert_eq!(counted["nodes"].to_string(), nodes);
    }
}

#[test]
fn analyse_lists_the_moves_and_an_agents_view_of_them() {
    let shell = Shell::new();
    let plain = shell.json(&format!("analyse {MIDDLE_GAME} --roll 4"));
    assert_eq!(column(&plain["moves"], "from"), json!([0, 3]));
    assert_eq!(
        plain["moves"][1],
        json!({"from": 3, "move": "4:3", "position": "3/7,10,14/1 2/2,6,14/2 d"})
    );
    assert_eq!(plain.get("choice"), None);

    let greedy = shell.json(&format!("analyse {MIDDLE_GAME} --roll 4 --agent greedy"));
    assert_eq!(column(&greedy["moves"], "score"), json!([1.0, 2.0]));
    assert_eq!(greedy["choice"], 3);
}

#[test]
fn analyse_knows_a_pass_a_finished_game_and_no_roll() {
    let shell = Shell::new();
    let pass = shell.json("analyse 7/-/0 7/-/0 l --roll 0 --agent evolved");
    assert_eq!(column(&pass["moves"], "from"), json!([null]));
    assert_eq!(pass["moves"][0]["position"], "7/-/0 7/-/0 d");
    assert_eq!(pass.get("choice"), Some(&Value::Null));
    assert_eq!(shell.json("analyse 0/-/7 7/-/0 l --roll 2")["moves"], json!([]));
    let unrolled = shell.json("analyse 7/-/0 7/-/0 l");
    assert_eq!((unrolled.get("moves"), unrolled.get("value")), (None, Some(&Value::Null)));
}

#[test]
fn a_match_repeats_from_its_reported_seed_on_any_number_of_threads() {
    let shell = Shell::new();
    let run = |flags: &str| {
        let mut result = shell.json(&format!("match random cautious --games 3001 {flags}"));
        assert!(result["seconds"].take().as_f64().unwrap() > 0.0);
        result
    };
    let first = run("--threads 1");
    assert_eq!(run(&format!("--threads 5 --seed {}", first["seed"])), first);
    assert_ne!(run("--threads 1")["seed"], first["seed"]);

    let number = |value: &Value| value.as_f64().unwrap();
    assert_eq!(number(&first["wins"][0]) + number(&first["wins"][1]), 3001.0);
    assert!((number(&first["win_rate"]) - number(&first["wins"][0]) / 3001.0).abs() < 1e-12);
    assert!(
        [&first["interval"][0], &first["win_rate"], &first["interval"][1]].map(number).is_sorted()
    );
    assert_eq!((&first["games"], &first["draws"]), (&json!(3001), &json!(0)));
}

#[test]
fn a_seed_gives_the_recorded_game_of_format_1() {
    let shell = Shell::new();
    shell.text("match random greedy --rules blitz:3 --games 1 --seed 7 --record games");
    assert_eq!(shell.read("games/game-000001.rgn"), repository_file("tests/formats/game-1.rgn"));
    shell.fails("match rush pack --record games", 2, "already holds recorded games");
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let shell = Shell::new();
    shell.write("sum.agent.ron", sample_agent().replace("\"Sample\"", r#""=SUM(1,\"2\")""#));
    shell.text("match sum.agent.ron greedy --games 3 --csv games.csv");
    let sheet = shell.read("games.csv");
    let rows: Vec<_> = sheet.lines().collect();
    assert_eq!(rows.len(), 4);
    assert!(rows[1].starts_with(r#"1,"'=SUM(1,""2"")",greedy,"#), "{sheet}");
    assert!(rows[2].starts_with(r#"2,greedy,"'=SUM"#), "{sheet}");
}

#[test]
fn a_tournament_ranks_the_strongest_first() {
    let result = Shell::new().json("tournament random evolved greedy --games 400 --seed 1");
    assert_eq!(column(&result["standings"], "name"), json!(["evolved", "greedy", "random"]));
    assert_eq!(result["games"], 1200);
}

#[test]
fn a_person_plays_a_whole_game_in_the_terminal() {
    let shell = Shell::new();
    // With one counter every move is forced, and Enter plays it.
    let keys = "nonsense\n9\n".to_owned() + &"\n".repeat(500);
    let mut game = shell.command("play --rules finkel:1 --dark greedy --seed 1");
    let screen = stdout(&game.write_stdin(keys).assert().success());
    for expected in [
        "`nonsense` is not a legal move",
        "You have no counter there.",
        "│* * *│",
        " has won after",
    ] {
        assert!(screen.contains(expected), "{expected} in {screen}");
    }
    assert!(shell.text("play --seed 1").contains("Unfinished after"));
}

#[test]
fn two_agents_play_the_first_game_of_their_match() {
    let shell = Shell::new();
    let game = shell.json("play --light random --dark rush --seed 3");
    let duel = shell.json("match random rush --games 1 --seed 3");
    assert_eq!(game["rolls"].as_f64(), duel["mean_rolls"].as_f64());
    assert_eq!(game["winner"] == "light", duel["wins"][0] == 1);
}

#[test]
fn every_command_explains_itself_and_the_common_flags() {
    let shell = Shell::new();
    let overview = shell.text("--help");
    for name in ["play", "agents", "perft", "analyse", "match", "tournament", "evolve"] {
        assert!(overview.contains(&format!("\n  {name} ")));
        let help = shell.text(&format!("{name} --help"));
        assert!(
            ["--rules", "--seed", "--threads", "--json"].iter().all(|flag| help.contains(flag))
        );
    }
}
