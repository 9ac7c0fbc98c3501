use std::fs;

use serde_json::Value;

use crate::{Shell, repository_file};

const SMALL: &str = "--population 6 --generations 5 --rules finkel:2";

fn groups(report: &Value) -> Vec<(&str, u64)> {
    report["groups"]
        .as_array()
        .unwrap()
        .iter()
        .map(|group| (group["name"].as_str().unwrap(), group["runs"].as_u64().unwrap()))
        .collect()
}

#[test]
fn a_sweep_with_replicates_is_drawn_with_its_data_and_its_plots() {
    let shell = Shell::new();
    let sweep = shell.json(&format!("evolve {SMALL} --set mutation=0,0.5 --set without=none,capture --replicates 3 --seed 9 --out sweep"));
    assert!(sweep["games"] == 12 * 5 * 30 && sweep["runs"].as_array().unwrap().len() == 12);
    shell.text(&format!("evolve {SMALL} --mutation 0.5 --without capture --seed 10 --out alone"));
    assert_eq!(
        shell.read("alone/generations.csv"),
        shell.read("sweep/mutation-0.5_without-capture/seed-10/generations.csv")
    );

    let report =
        shell.json("report sweep alone --out page.html --svg plots --csv data --against perfect");
    let expected = [
        "round-robin, without capture, mutation 0",
        "round-robin, mutation 0",
        "round-robin, without capture, mutation 0.5",
        "round-robin, mutation 0.5",
    ];
    let mut found = groups(&report);
    found.sort_by_key(|(name, _)| expected.iter().position(|known| known == name));
    assert_eq!(found, expected.map(|name| (name, 3)));
    let page = shell.read("page.html");
    assert_eq!(fs::read_dir(shell.path("plots")).unwrap().count(), 5 + 4 * 4);
    assert!(
        page.contains(&shell.read("plots/2-means-stacked.svg"))
            && page.contains("Wins against perfect play")
    );
    assert!(
        !page.replace("http://www.w3.org/2000/svg", "").contains("http:")
            && !page.contains("<script")
            && !page.contains("NaN")
    );
    let lines = |name: &str| shell.read(&format!("data/{name}.csv")).lines().count() - 1;
    assert_eq!(["runs", "strength", "genes", "means"].map(lines), [12, 4 * 5, 2 * 59, 6 * 59]);
    // With a table, the run itself measures the very same games.
    let again =
        shell.json("evolve --resume alone")["against_perfect"]["win_rate"].as_f64().unwrap();
    assert!(shell.read("data/runs.csv").contains(&format!("seed-10,perfect play,{again:.5}")));
}

#[test]
fn a_label_names_what_sets_a_group_apart_and_no_more() {
    let shell = Shell::new();
    let sweep = shell.json(&format!(
        "evolve {SMALL} --set method=cma,paired --set mutation=0.01,0.010,0.2 --out runs/a"
    ));
    assert_eq!(sweep["runs"].as_array().unwrap().len(), 3);
    shell.text("evolve --rules finkel:2 --method elitist --generations 5 --without capture,spaces_pre --seed 1 --out runs/b");
    shell.text("evolve --rules finkel:2 --method elitist --generations 5 --without Spaces_pre --without capture --seed 2 --out runs/c");
    let expected = [
        ("cma, population 6", 1),
        ("paired, population 6, mutation 0.2", 1),
        ("paired, population 6, mutation 0.01", 1),
        ("elitist, without capture+spaces_pre", 2),
    ];
    let report = shell.json("report runs --out page.html");
    assert!(
        groups(&report).len() == 4 && expected.iter().all(|group| groups(&report).contains(group)),
        "{report}"
    );
}

#[test]
fn a_users_words_stay_words_in_the_page_and_the_sheets() {
    let shell = Shell::new();
    shell.write(
        "odd.method.ron",
        r#"(name: "=1+1 <img src=x> 'é' & \"", population: 4, generations: 2)"#,
    );
    shell.text("evolve --method odd.method.ron --out @run");
    shell.text("report @run --out page.html --csv data --svg plots");
    assert!(
        !shell.read("page.html").contains("<img")
            && shell.read("plots/1-genes.svg").contains("&lt;img src=x&gt; &#39;é&#39; &amp;")
    );
    assert!(
        shell.read("data/runs.csv").contains("\"'=1+1 <img")
            && shell.read("data/runs.csv").contains(",'@run,")
    );
}

#[test]
fn runs_of_every_format_are_drawn_and_a_damaged_row_is_named() {
    let shell = Shell::new();
    ["run-1", "run-2", "run-2-cma"].into_iter().for_each(|name| shell.copy_stored_run(name));
    assert_eq!(
        groups(&shell.json("report . --out page.html")),
        [
            ("round-robin, population 6, generations 3", 1),
            ("two-seat, rich, without risk, population 3, generations 2, steps 4", 1),
            ("cma, population 4, generations 2, opponents Benchmark, benchmark greedy+rush", 1)
        ]
    );

    let rows = shell.read("run-1/generations.csv");
    let strength = |text: String| {
        shell.write("run-1/generations.csv", text);
        shell.json("report run-1 --out page.html")["groups"][0]["win_rate"].clone()
    };
    assert_eq!(
        strength(format!(
            "\u{feff}{}",
            rows.replace(',', ";").replace('.', ",").replace('\n', "\r\n")
        )),
        strength(rows.clone() + "4,120,2,0.8")
    );
    shell.write("run-1/generations.csv", rows.replace("\n3,90,", "\n3,\"1,090\","));
    shell.text("report run-1 --out page.html --csv data");
    assert!(shell.read("data/runs.csv").contains(",7,3,1090,"));
    shell.write("run-1/generations.csv", rows.replace("0.90000", "inf"));
    shell.fails(
        "report run-1 --out page.html",
        2,
        "line 3, in `best_fitness`: `inf` is not a number",
    );
}

/// The commands are the manual's own, made small.
#[cfg(unix)]
#[test]
fn runs_from_gnu_parallel_and_from_a_job_array_merge_as_if_made_by_one_command() {
    let shell = Shell::new();
    let manual = repository_file("docs/experiments.md");
    let command = |words: &str| {
        manual
            .lines()
            .find(|line| line.contains(words) && line.contains("ur evolve"))
            .unwrap()
            .replace("ur evolve", &format!("ur evolve {SMALL}"))
    };
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_ur")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let scripts = [
        command("parallel ").replace("{1..10}", "1 2"),
        format!("for SLURM_ARRAY_TASK_ID in 2 3; do {}; done", command("--threads \"$SLURM")),
    ];
    for script in scripts {
        let mut bash = assert_cmd::Command::new("bash");
        bash.args(["-ec", &script])
            .current_dir(shell.path(""))
            .env("PATH", &path)
            .env("HOME", shell.path(""));
        bash.env("UR_HOME", shell.path("data")).env("SLURM_CPUS_PER_TASK", "1").assert().success();
    }
    shell.text(&format!("evolve {SMALL} --method cma --replicates 3 --seed 1 --out one/cma"));
    shell.text(&format!("evolve {SMALL} --method paired --replicates 2 --seed 1 --out one/paired"));
    let [merged, together] = ["runs cluster", "one"]
        .map(|folders| shell.json(&format!("report {folders} --out page.html")));
    assert_eq!(groups(&merged), [("cma", 3), ("paired", 2)]);
    assert_eq!(merged["groups"], together["groups"]);
}
