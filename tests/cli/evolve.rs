use crate::{Shell, repository_file};

const RUN_FILES: [&str; 4] = ["run.ron", "generations.csv", "champion.agent.ron", "mean.agent.ron"];

#[test]
fn a_seed_gives_the_run_of_format_1_on_any_number_of_threads() {
    let shell = Shell::new();
    for threads in [1, 3] {
        let flags = "--population 6 --generations 3 --seed 7";
        let result = shell.json(&format!("evolve {flags} --threads {threads} --out {threads}"));
        assert_eq!(result["games"], 3 * 6 * 5);
        assert!(result["seconds"].is_f64());
        for file in RUN_FILES {
            let expected = repository_file(&format!("tests/formats/run-1/{file}"));
            assert_eq!(shell.read(&format!("{threads}/{file}")), expected, "{file}");
        }
    }
}

#[test]
fn a_run_is_never_overwritten() {
    let shell = Shell::new();
    shell.text("evolve --population 2 --generations 1 --out run");
    let files = || RUN_FILES.map(|file| shell.read(&format!("run/{file}")));
    let before = files();
    shell.fails("evolve --population 2 --generations 1 --out run", 2, "already holds a run");
    assert_eq!(files(), before);
}

#[test]
fn each_bred_agent_is_the_output_of_the_command_that_it_records() {
    let shell = Shell::new();
    for name in ["evolved", "paired-1", "paired-2", "paired-3"] {
        let shipped = repository_file(&format!("agents/{name}.agent.ron"));
        let command = shipped.split("command: \"ur ").nth(1).unwrap().split('"').next().unwrap();
        shell.text(&format!("{command} --measure-games 2 --out {name}"));
        let mut files = vec![(shipped.clone(), "champion")];
        if name != "evolved" {
            files.push((repository_file(&format!("agents/{name}-mean.agent.ron")), "mean"));
        }
        for (shipped, file) in files {
            let bred = shell.read(&format!("{name}/{file}.agent.ron"));
            let from_origin = |text: &str| text.split_once("origin:").unwrap().1.to_owned();
            assert_eq!(from_origin(&bred), from_origin(&shipped));
        }
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_run_and_keeps_what_it_has_bred() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    let shell = Shell::new();
    let mut run = Command::new(env!("CARGO_BIN_EXE_ur"))
        .args("evolve --population 4 --generations 999999999 --log debug --json --out".split(' '))
        .arg(shell.path("run"))
        .env("UR_HOME", shell.path("data"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let log = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut generations = log.filter(|line| line.contains("a generation has played"));
    generations.nth(2).unwrap();
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", run.id())).status().unwrap();
    let bred = 3 + generations.count();
    let result: serde_json::Value =
        serde_json::from_slice(&run.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(result["ending"], "interrupted");
    assert_eq!(shell.read("run/generations.csv").lines().count(), 1 + bred);
    shell.text("match run/champion.agent.ron greedy --games 2");
}
