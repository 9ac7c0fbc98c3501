use std::{fs, path::Path};

use crate::{Shell, repository_file};

const RUN_FILES: [&str; 5] =
    ["run.ron", "generations.csv", "champion.agent.ron", "mean.agent.ron", "checkpoint.bin"];
const FEW_GENES: &str = "--without spaces_pre,spaces_post,friendlies,hostiles,enter_board,enter_centre,enter_end,exit_board";
/// What made `tests/formats/run-2`, with `--generations 2`; and the same for `run-2-cma` and `run-2-styles`.
const STORED_RUN: &str =
    "--method two-seat --genome rich --without risk --population 3 --set steps=4 --seed 7";
const STORED_CMA_RUN: &str =
    "--method cma --population 4 --set opponents=benchmark --set benchmark=greedy+rush --seed 7";

const STORED_ES_RUN: &str = "--method es --genome classic --population 4 --set games=8 --seed 7";
const STORED_MAP: &str =
    "--method styles-small --population 4 --set games=8 --set axes=centre+crowd --seed 7";

impl Shell {
    fn run_files(&self, run: &str) -> [Vec<u8>; 5] {
        RUN_FILES.map(|file| fs::read(self.path(run).join(file)).unwrap())
    }

    pub fn copy_stored_run(&self, name: &str) {
        for file in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name))
                .unwrap()
                .flatten()
                .filter(|file| file.path().is_file())
        {
            self.write(
                &format!("{name}/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            );
        }
    }
}

#[test]
fn every_method_gives_one_result_on_any_number_of_threads_and_through_a_resume() {
    let shell = Shell::new();
    let methods = shell.json("methods")["methods"].as_array().unwrap().clone();
    assert_eq!(methods.len(), 12);
    for name in methods.iter().map(|method| method["name"].as_str().unwrap()) {
        let flags = format!(
            "--method {name} --seed 3 {}",
            if name == "grid" { FEW_GENES } else { "--population 21" }
        );
        let whole =
            shell.json(&format!("evolve {flags} --generations 3 --threads 1 --out {name}-whole"));
        shell.text(&format!("evolve {flags} --generations 1 --threads 3 --out {name}"));
        let resumed = shell.json(&format!("evolve --resume {name} --generations 3 --threads 2"));
        assert!(shell.run_files(name) == shell.run_files(&format!("{name}-whole")), "{name}");
        assert_eq!(
            whole["best_fitness"].as_array().unwrap().len(),
            1 + usize::from(name == "two-seat")
        );
        assert!(
            whole["games"] == resumed["games"]
                && whole["against_greedy"] == resumed["against_greedy"]
                && resumed["seconds"].is_f64()
        );
    }
}

#[test]
fn stored_runs_of_format_2_go_on_to_what_their_seeds_give() {
    let shell = Shell::new();
    for (stored, flags) in [
        ("run-2", STORED_RUN),
        ("run-2-cma", STORED_CMA_RUN),
        ("run-2-styles", STORED_MAP),
        ("run-2-es", STORED_ES_RUN),
    ] {
        shell.copy_stored_run(stored);
        shell.text(&format!("evolve --resume {stored} --generations 4"));
        shell.text(&format!("evolve {flags} --generations 4 --out fresh-{stored}"));
        assert!(shell.run_files(stored) == shell.run_files(&format!("fresh-{stored}")));
    }
}

#[test]
fn a_seed_still_breeds_the_champion_of_format_1_whose_run_is_left_as_it_is() {
    let shell = Shell::new();
    shell.text("evolve --population 6 --generations 3 --seed 7 --out run");
    let mind = |text: String| text.split_once("mind:").unwrap().1.to_owned();
    shell.copy_stored_run("run-1");
    shell.fails("evolve --resume run-1 --generations 5", 2, "no checkpoint");
    assert_eq!(shell.read("run-1/run.ron"), repository_file("tests/formats/run-1/run.ron"));
    assert_eq!(
        mind(shell.read("run/champion.agent.ron")),
        mind(shell.read("run-1/champion.agent.ron"))
    );
}

#[test]
fn a_run_is_never_overwritten_or_hidden() {
    let shell = Shell::new();
    shell.text("evolve --population 2 --generations 2 --seed 1 --out runs/seed-1");
    let before = shell.run_files("runs/seed-1");
    for flags in [
        "--out runs/seed-1",
        "--out runs/seed-1 --replicates 2",
        "--out runs",
        "--out runs --seed 0 --replicates 2",
    ] {
        shell.fails(
            &format!("evolve --population 2 --generations 1 {flags}"),
            2,
            "already holds a run",
        );
    }
    shell.fails("evolve --out runs/seed-1/inner", 2, "is inside the run");
    shell.fails("evolve --resume runs --generations 1", 2, "2 generations already");
    assert!(shell.run_files("runs/seed-1") == before && !shell.path("runs/seed-0").exists());
}

#[test]
fn a_run_that_was_tampered_with_is_refused_and_left_alone() {
    let shell = Shell::new();
    type Edit = fn(Vec<u8>) -> Vec<u8>;
    let edits: [(_, Edit, _); 4] = [
        (
            "run.ron",
            |bytes| {
                String::from_utf8(bytes).unwrap().replace("population: 3", "population: 4").into()
            },
            "has been edited",
        ),
        ("generations.csv", |bytes| bytes[..bytes.len() - 5].into(), "changed or cut short"),
        ("checkpoint.bin", |bytes| bytes[..bytes.len() - 5].into(), "damaged"),
        ("checkpoint.bin", |bytes| [&bytes[..8], &[9], &bytes[9..]].concat(), "format 9 is newer"),
    ];
    for (file, edit, cause) in edits {
        shell.copy_stored_run("run-2");
        shell.write(
            &format!("run-2/{file}"),
            edit(fs::read(shell.path("run-2").join(file)).unwrap()),
        );
        let before = shell.run_files("run-2");
        shell.fails("evolve --resume run-2 --generations 4", 2, cause);
        assert!(shell.run_files("run-2") == before);
    }
}

#[test]
fn an_edited_preset_runs_and_its_champion_records_a_command_that_needs_no_file() {
    let shell = Shell::new();
    let text = shell
        .text("methods elitist")
        .replace("\"elitist\"", "\"mine\"")
        .replace("population: 100", "population: 12")
        .replace("InTurn,", "Tournament,");
    shell.write("mine.method.ron", &text);
    let result =
        shell.json("evolve --method mine.method.ron --generations 2 --without capture --out run");
    let champion = shell.read("run/champion.agent.ron");
    shell.text(&format!("{} --out again", recorded_command(&champion)));
    assert_eq!(
        (result["method"].as_str(), result["games"].as_u64()),
        (Some("mine"), Some(2 * 12 * 12 * 2))
    );
    assert_eq!(from_origin(&shell.read("again/champion.agent.ron")), from_origin(&champion));

    for (old, new, cause) in [
        ("mutation: 1", "mutation: NaN", "`mutation` must be from 0 to 1, not NaN"),
        ("fitness:", "fitnes:", "did you mean `fitness`?"),
    ] {
        shell.write("bad.method.ron", text.replace(old, new));
        let line = text.lines().position(|line| line.trim_start().starts_with(old)).unwrap() + 1;
        shell.fails("evolve --method bad.method.ron --out bad", 2, cause);
        shell.fails("methods bad.method.ron", 2, &format!("line {line}"));
    }
}

#[test]
fn a_grids_best_are_the_benchmark_of_another_run_which_outlives_them() {
    let shell = Shell::new();
    shell.text(&format!("evolve --method grid {FEW_GENES} --out grid"));
    shell.text("evolve --method truncation --population 4 --set benchmark=grid --set games=2 --generations 1 --out run");
    fs::remove_dir_all(shell.path("grid")).unwrap();
    // A tenth of 3 to the power of 4.
    assert_eq!(shell.json("evolve --resume run --generations 2")["games"], 2 * 4 * 8 * 2);
}

#[test]
fn a_sweep_is_told_its_new_end_before_any_of_it_goes_on() {
    let shell = Shell::new();
    shell.text("evolve --population 2 --generations 1 --replicates 3 --seed 1 --out sweep");
    shell.write("sweep/seed-3/checkpoint.bin", "damaged");
    shell.fails("evolve --resume sweep --generations 4", 2, "damaged");
    assert_eq!(shell.read("sweep/seed-1/generations.csv").lines().count(), 2);
    assert_eq!(shell.json("evolve --resume sweep/seed-2/run.ron")["generations"], 4);
}

#[test]
fn the_largest_population_is_bred_and_kept() {
    let shell = Shell::new();
    shell.text("evolve --method paired --population 100000 --generations 1 --out run");
    assert_eq!(shell.json("evolve --resume run --generations 2")["games"], 100_000);
}

#[test]
fn the_reported_strength_is_the_saved_champions() {
    let shell = Shell::new();
    let reported =
        shell.json("evolve --population 20 --generations 15 --seed 1 --out run")["against_greedy"]
            ["win_rate"]
            .as_f64()
            .unwrap();
    let measured =
        shell.json("match run/champion.agent.ron greedy --games 100000 --seed 2")["win_rate"]
            .as_f64()
            .unwrap();
    assert!((reported - measured).abs() < 0.012, "{reported} and {measured}");
}

fn recorded_command(agent: &str) -> &str {
    agent.split("command: \"ur ").nth(1).unwrap().split('"').next().unwrap()
}

fn from_origin(agent: &str) -> &str {
    agent.split_once("origin:").unwrap().1
}

fn breed_again(name: &str) {
    let (shell, shipped) = (Shell::new(), repository_file(&format!("agents/{name}.agent.ron")));
    shell.text(&format!("{} --measure-games 2 --out run", recorded_command(&shipped)));
    assert_eq!(from_origin(&shell.read("run/champion.agent.ron")), from_origin(&shipped));
    if name.starts_with("paired") {
        assert_eq!(
            from_origin(&shell.read("run/mean.agent.ron")),
            from_origin(&repository_file(&format!("agents/{name}-mean.agent.ron")))
        );
    }
}

#[test]
fn each_classic_agent_is_the_output_of_the_command_that_it_records() {
    ["evolved", "paired-1", "paired-2", "paired-3"].into_iter().for_each(breed_again);
}

#[test]
fn es_breeds_its_own_genome_unless_told_otherwise_and_resumes_on_any_threads() {
    let shell = Shell::new();
    let flags = "evolve --method es --population 9 --set games=8 --seed 1";
    shell.text(&format!("{flags} --generations 5 --threads 1 --out whole"));
    shell.text(&format!("{flags} --generations 3 --threads 3 --out broken"));
    shell.text("evolve --resume broken --generations 5");
    let champion = shell.read("whole/champion.agent.ron");
    assert!(champion.contains("Weights(neural(("));
    assert_eq!(champion, shell.read("broken/champion.agent.ron"));
    assert_eq!(shell.json("match whole/champion.agent.ron greedy --games 20")["games"], 20);
    shell.text("report whole --out whole.html");
    assert!(!shell.read("whole.html").contains("unit a"));
    for (name, choice, mind) in
        [("rich", "--genome rich", "Rich(("), ("ludo", "--game ludo", "Weights(")]
    {
        shell.text(&format!("{flags} {choice} --generations 2 --out {name}"));
        let champion = shell.read(&format!("{name}/champion.agent.ron"));
        assert!(champion.contains(mind) && !champion.contains("neural"));
    }
}

#[test]
fn sage_is_the_output_of_the_command_that_it_records() {
    breed_again("sage");
}

#[cfg(unix)]
#[test]
fn neither_ctrl_c_nor_a_kill_changes_the_result_and_a_second_copy_is_kept_out() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    let shell = Shell::new();
    let flags = "--population 4 --measure-games 2 --title-games 2 --seed 1";
    let rows = || shell.read("run/generations.csv").lines().count() - 1;
    for (line, signal) in [
        (&*format!("{flags} --generations 999999999 --out run"), "INT"),
        ("--resume run", "KILL"),
        ("--resume run", "KILL"),
        ("--resume run", "INT"),
    ] {
        let mut run = Command::new(env!("CARGO_BIN_EXE_ur"))
            .args(format!("evolve {line} --log debug --json").split(' '))
            .current_dir(shell.path(""))
            .env("UR_HOME", shell.path("data"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // It cannot run far ahead of a log that nobody reads.
        let log = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
        let mut generations = log.filter(|line| line.contains("a generation has played"));
        generations.nth(30).unwrap();
        shell.fails("evolve --resume run", 1, "another copy");
        Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", run.id())).status().unwrap();
        generations.count();
        let output = run.wait_with_output().unwrap().stdout;
        if signal == "INT" {
            let result: serde_json::Value = serde_json::from_slice(&output).unwrap();
            assert!(result["ending"] == "interrupted" && result["generations"] == rows());
        }
        shell.text("report run --out run.html");
    }
    let last = rows() + 5;
    shell.text(&format!("evolve --resume run --generations {last}"));
    shell.text(&format!("evolve {flags} --generations {last} --out whole"));
    assert!(shell.run_files("run") == shell.run_files("whole"));
    assert!(shell.path("run/population.csv").exists());
    assert_eq!(fs::read_dir(shell.path("run")).unwrap().count(), RUN_FILES.len() + 1);
}
