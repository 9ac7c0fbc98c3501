//! Outside engines, and `ur engine`.

use std::{
    fs,
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};

use crate::{Shell, repository_file, stderr, stdout};

const UR: &str = env!("CARGO_BIN_EXE_ur");
const RULES: [&str; 7] =
    ["finkel:3", "ludo", "ludo:3", "connect4", "checkers", "othello", "amazons"];

impl Shell {
    /// One with `faulty.py` and `starter.py` in it.
    pub fn with_engines() -> Self {
        let shell = Self::new();
        shell.write("faulty.py", repository_file("tests/engines/faulty.py"));
        shell.write("starter.py", repository_file("examples/starter_bot.py"));
        shell
    }

    /// Starts a command, and waits until this holds.
    pub fn started(&self, line: &str, is_ready: impl Fn() -> bool) -> Child {
        let mut command = Command::new(UR);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.path(""))
            .env("UR_HOME", self.path("data"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !is_ready() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(5));
        }
        child
    }
}

pub fn signal(child: &Child, signal: i32) {
    // SAFETY: the child has not been waited for, so the number is still its own.
    assert_eq!(unsafe { libc::kill(child.id().cast_signed(), signal) }, 0);
}

fn ours(agent: &str) -> String {
    format!("'ugi:\"{UR}\" engine {agent}'")
}

fn games_of(result: &Value) -> Vec<&Value> {
    ["wins", "wins_by_seat", "mean_rolls", "mean_captures", "distinct_games", "forfeits"]
        .map(|key| &result[key])
        .into()
}

#[test]
fn an_agent_plays_the_same_games_as_an_engine_as_it_does_inside() {
    let shell = Shell::new();
    for (rules, agent) in [
        ("blitz", "sage"),
        ("othello", "evolved"),
        ("connect4", "evolved"),
        ("checkers", "evolved"),
    ] {
        let flags = format!("random --rules {rules} --games 4 --seed 3 --movetime 60000");
        let outside =
            shell.json(&format!("match {} {flags}", ours(&format!("{agent} --rules {rules}"))));
        assert_eq!(
            games_of(&outside),
            games_of(&shell.json(&format!("match {agent} {flags}"))),
            "{rules}"
        );
    }
    let grade = |agent: &str| {
        shell.json(&format!("grade {agent} --rules finkel:2 --games 40 --seed 1 --movetime 60000"))
    };
    assert_eq!(grade(&ours("greedy"))["loss_per_choice"], grade("greedy")["loss_per_choice"]);
}

#[test]
fn the_starter_bot_plays_every_game_against_one_of_our_engines() {
    assert!(repository_file("examples/starter_bot.py").lines().count() < 30);
    let shell = Shell::with_engines();
    for rules in RULES {
        let line = format!(
            "match 'ugi:python3 starter.py' {} --rules {rules} --games 2 --clock 600+1",
            ours("random")
        );
        let result = shell.json(&line);
        assert_eq!((&result["games"], &result["forfeits"]), (&json!(2), &json!([0, 0])), "{rules}");
        assert_eq!(result["agents"], json!(["Starter", "random"]));
    }
}

#[test]
fn a_fault_forfeits_one_game_with_its_reason_and_the_match_goes_on() {
    for (fault, time, reason) in [
        ("late", "--movetime 2000", "did not answer `go` within 2100 ms"),
        ("late", "--clock 2+0", "did not answer `go` within 2100 ms"),
        ("mumbling", "--movetime 2000", "did not answer `go` within 2100 ms, but wrote `3:0`"),
        ("illegal", "--movetime 60000", "played `z9 [2J`, which is not a legal move"),
        ("dead", "--movetime 60000", "exited with status 1, saying `ValueError: no idea`"),
        ("flood", "--movetime 60000", "wrote over 4 MB without answering"),
    ] {
        let shell = Shell::with_engines();
        let flags = format!(
            "--rules finkel:2 --games 4 --seed 1 --threads 1 --csv games.csv --record kept {time}"
        );
        let result =
            shell.json(&format!("match greedy 'ugi:python3 faulty.py {fault} once' {flags}"));
        assert_eq!((&result["games"], &result["forfeits"]), (&json!(4), &json!([0, 1])), "{fault}");
        assert_eq!(
            result["forfeit_reasons"],
            json!([{"agent": fault, "reason": reason, "games": 1}])
        );
        let row = shell.read("games.csv").lines().nth(1).unwrap().to_owned();
        assert!(
            row.starts_with(&format!("1,greedy,{fault},greedy,light,")) && row.contains(reason),
            "{row}"
        );
        assert!(shell.read("kept/game-000001.rgn").contains(reason));
        assert!(shell.text("replay kept/game-000001.rgn").contains("forfeited"));
    }
}

#[test]
fn chatter_on_either_stream_costs_nothing() {
    let line =
        "match 'ugi:python3 faulty.py chatty' random --rules finkel:2 --games 2 --movetime 60000";
    assert_eq!(Shell::with_engines().json(line)["forfeits"], json!([0, 0]));
}

#[test]
fn a_forfeit_loses_a_grade_all_the_chance_that_was_left() {
    let result = Shell::with_engines()
        .json("grade 'ugi:python3 faulty.py illegal' --rules finkel:3 --games 30 --seed 1");
    assert_eq!((&result["forfeits"], &result["win_rate"]), (&json!([30, 0]), &json!(0.0)));
    assert!((0.4..0.6).contains(&result["loss_per_choice"].as_f64().unwrap()));
}

#[test]
fn the_dialogue_is_the_documented_one_and_tells_nothing_of_the_seed() {
    let shell = Shell::with_engines();
    let line =
        "match 'ugi:python3 faulty.py spy' greedy --games 1 --seed 987654321 --engine-log talk.log";
    shell.json(line);
    let log = shell.read("talk.log");
    let said: Vec<_> =
        log.lines().skip(1).map(|line| line.splitn(3, ' ').nth(2).unwrap()).collect();
    assert_eq!(
        said[..6],
        [
            "> ugi",
            "< id name spy",
            "< ugiok",
            "> setoption name Rules value finkel",
            "> isready",
            "< readyok"
        ]
    );
    let go = said.iter().position(|line| line.starts_with("> go")).unwrap();
    assert_eq!(said[go - 2], "> uginewgame");
    assert!(
        said[go - 1].starts_with("> position startpos moves ")
            && said[go].starts_with("> go movetime 1000 roll ")
    );
    assert!(said[go].contains(" searchmoves ") && said[go + 1].starts_with("< bestmove "));
    assert_eq!(said.last(), Some(&"> quit"));
    assert!(!(log + &shell.read("seen")).contains("987654321"));

    shell.json("match 'ugi:python3 starter.py' greedy --game connect4 --games 1 --clock 10+0.5 --engine-log talk.log");
    let log = shell.read("talk.log");
    assert!(log.contains(
        "> go p1time 10000 p2time 10000 p1inc 500 p2inc 500 searchmoves 1 2 3 4 5 6 7\n"
    ));
    assert_eq!(log.matches("setoption").count(), 1);
    shell.fails("match greedy random --engine-log starter.py", 2, "not an engine log");
}

#[test]
fn an_engine_that_cannot_start_is_an_error_and_no_file_can_name_one() {
    let shell = Shell::with_engines();
    shell.write("agent.agent.ron", "(format: 1, name: \"A\", mind: Engine(\"ugi:touch ran\"))");
    shell.write("m.method.ron", "(opponents: Benchmark, benchmark: [\"ugi:touch ran\"])");
    shell.write("game.rgn", "[Light \"ugi:touch ran\"]\n[Dark \"greedy\"]\n\n");
    for (line, cause) in [
        ("match ugi:./missing greedy", "could not be run"),
        ("match 'ugi:python3 missing.py' greedy", "exited with status 2"),
        ("match ugi:starter.py greedy", "a script as python3 starter.py"),
        ("match starter.py greedy", "a program is written as \"ugi:COMMAND\""),
        ("match 'python3 starter.py' greedy", "a program is written as \"ugi:COMMAND\""),
        ("match ugi: greedy", "no command"),
        ("match gtp:gtp-rhino greedy", "is for othello"),
        ("match greedy random --clock 0", "SECONDS+INCREMENT"),
        ("match greedy random --clock 1+1 --movetime 5", "cannot be used with"),
        ("match agent.agent.ron greedy", "unknown name `Engine`"),
        ("evolve --method m.method.ron --out run", "to allow it, add --benchmark"),
    ] {
        shell.fails(line, 2, cause);
    }
    let _ = shell.command("play --record game.rgn --continue").write_stdin("q\n").output();
    assert!(!shell.path("ran").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_us_however_we_end() {
    let is_alive = |pid: &str| {
        fs::read_to_string(Path::new("/proc").join(pid).join("stat"))
            .is_ok_and(|stat| !stat.contains(") Z "))
    };
    for (ending, movetime) in
        [(None, 2_000), (Some(libc::SIGINT), 600_000), (Some(libc::SIGKILL), 600_000)]
    {
        let shell = Shell::with_engines();
        let line =
            format!("match 'ugi:python3 faulty.py family' greedy --games 1 --movetime {movetime}");
        let mut child = shell.started(&line, || shell.path("pids").exists());
        ending.into_iter().for_each(|ending| signal(&child, ending));
        child.wait().unwrap();
        // The wait is only so that a test which would hang fails instead.
        let is_gone = |_: &u32| {
            std::thread::sleep(Duration::from_millis(10));
            !shell.read("pids").split(' ').any(is_alive)
        };
        assert!((0..3_000).find(is_gone).is_some(), "{ending:?}");
    }
}

#[test]
fn an_engine_plays_and_forfeits_at_the_terminal_and_is_asked_by_analyse() {
    let shell = Shell::with_engines();
    let result = shell.json(
        "play --light 'ugi:python3 starter.py' --dark greedy --rules finkel:2 --movetime 60000",
    );
    assert!(result["forfeit"].is_null() && result["winner"].is_string());
    let result =
        shell.json("play --light 'ugi:python3 faulty.py illegal' --dark greedy --record a.json");
    assert_eq!(result["winner"], "dark");
    assert!(result["forfeit"].as_str().unwrap().starts_with("Light played"));
    let asked = |agent: &str| {
        shell.json(&format!("analyse 3/3,10,14/1 1/2,6,7,14/2 l --roll 2 --agent {agent}"))["choice"].clone()
    };
    assert_eq!(asked(&ours("sage")), asked("sage"));
}

#[test]
fn an_engine_is_a_benchmark_and_resumes_only_where_it_has_been_allowed() {
    let shell = Shell::with_engines();
    let flags = "--rules finkel:2 --population 4 --seed 1 --movetime 60000";
    let outside = shell
        .json(&format!("evolve --benchmark {} {flags} --generations 1 --out a", ours("greedy")));
    assert_eq!(outside["games"], 8);
    fs::remove_file(shell.path("data/engines.ron")).unwrap();
    shell.fails("evolve --resume a --generations 2", 2, "to allow it");
    shell.json(&format!("evolve --resume a --generations 2 --benchmark {}", ours("greedy")));
    shell.json("evolve --resume a --generations 3");
    shell.json(&format!("evolve --benchmark greedy {flags} --generations 3 --out b"));
    assert_eq!(shell.read("a/generations.csv"), shell.read("b/generations.csv"));
}

#[test]
fn a_run_and_a_report_own_up_to_their_engines_forfeits() {
    let (shell, engine) = (Shell::with_engines(), "'ugi:python3 faulty.py illegal'");
    let line = format!("evolve --benchmark {engine} --population 2 --generations 1 --out run");
    assert!(stderr(&shell.command(&line).assert().success()).contains("forfeited 4 games in all"));
    assert_eq!(
        shell.json(&format!("report run --against {engine} --games 2 --out a.html"))["forfeits"],
        3
    );
    assert!(shell.read("a.html").contains("illegal forfeited 3 games"));
}

#[test]
fn our_engine_answers_queries_keeps_to_the_offered_moves_and_survives_bad_lines() {
    let lines = "ugi\r\nposition startpos moves 1 2 1 2 1 2\nquery p1turn\nquery result\ngo depth 2\n\
        go movetime 50 searchmoves 7\ngo infinite\nisready\nstop\nposition startpos moves 1 2 1 2 1 2 1\n\
        query gameover\nquery result\ngo\nposition startpos moves 9\ngo\nnonsense\nposition fen startpos\nquery p1turn\nquit\nisready\n";
    let result = Shell::new()
        .command("engine champion --game connect4")
        .write_stdin(lines)
        .assert()
        .success();
    let said = stdout(&result);
    let answers: Vec<_> =
        said.lines().skip(3).filter(|line| !line.starts_with("info string error")).collect();
    let expected = "ugiok|response true|response none|bestmove 1|bestmove 7|readyok|bestmove 1|response true|\
        response p1win|bestmove none|bestmove none|response true";
    assert_eq!(answers.join("|"), expected);
    assert!(said.contains("move 1 cannot be `9`") && stderr(&result).is_empty());
}

/// `scripts/test` installs it.
#[cfg(target_os = "linux")]
#[test]
fn gtp_rhino_plays_whole_games_with_passes_and_beats_random() {
    let shell = Shell::new();
    let line = "match 'gtp:/usr/games/gtp-rhino -m 2 -e 4 -w 4 -b 0' random --game othello --games 20 --seed 1 --clock 600+0 --csv games.csv";
    let result = shell.json(line);
    assert_eq!(result["forfeits"], json!([0, 0]));
    assert!(
        result["wins"][0].as_u64().unwrap() >= 15 && shell.read("games.csv").contains(" pass ")
    );
}
