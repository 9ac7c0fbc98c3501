//! Budgets, starts, populations, rank tests and sequential tests.

use serde_json::json;

use crate::Shell;

fn column(sheet: &str, name: &str) -> Vec<f64> {
    let place =
        sheet.lines().next().unwrap().split(',').position(|heading| heading == name).unwrap();
    sheet.lines().skip(1).map(|row| row.split(',').nth(place).unwrap().parse().unwrap()).collect()
}

#[test]
fn a_budget_ends_every_method_in_the_generation_that_spends_it_and_can_be_raised() {
    let shell = Shell::new();
    for method in ["round-robin", "paired", "cma", "steady-state"] {
        let flags = format!(
            "--method {method} --rules finkel:1 --population 10 --measure-games 2 --title-games 0 --seed 1"
        );
        let result = shell.json(&format!("evolve {flags} --budget 5000 --out {method}"));
        let games = column(&shell.read(&format!("{method}/generations.csv")), "games");
        assert_eq!(result["ending"], "budget");
        assert_eq!(games.iter().filter(|&&games| games >= 5_000.0).count(), 1, "{method}");
        shell.json(&format!("evolve --resume {method} --budget 9000"));
        shell.json(&format!("evolve {flags} --budget 9000 --out {method}-whole"));
        for file in ["generations.csv", "population.csv"] {
            assert_eq!(
                shell.read(&format!("{method}/{file}")),
                shell.read(&format!("{method}-whole/{file}"))
            );
        }
    }
    shell.fails("evolve --resume cma --budget 100", 2, "a new budget must be greater");
    shell.fails("evolve --budget 0 --out none", 2, "--budget must be from 1");
    shell.fails("evolve --resume cma --budget 0", 2, "--budget must be from 1");
}

#[test]
fn the_first_generation_lies_around_its_start_by_the_step_size() {
    let shell = Shell::new();
    shell.write("start.agent.ron", crate::sample_agent());
    for (method, step_size) in [("cma", 0.01), ("cma", 0.003), ("paired", 0.02)] {
        let flags = format!(
            "--rules finkel:1 --genome classic --population 200 --set games=2 --set step_size={step_size}"
        );
        let out = format!("{method}-{step_size}");
        shell.json(&format!("evolve --method {method} --start start.agent.ron {flags} --generations 1 --seed 1 --out {out}"));
        let sheet = shell.read(&format!("{out}/population.csv"));
        let (genes, fitness) = (column(&sheet, "capture"), column(&sheet, "fitness"));
        let spread = (genes.iter().map(|gene| (gene - 0.509).powi(2)).sum::<f64>() / 200.0).sqrt();
        assert!(
            genes.len() == 200 && (0.8..1.2).contains(&(spread / step_size)),
            "{method}: {spread}"
        );
        assert!(fitness.is_sorted_by(|a, b| a >= b));
    }
    std::fs::remove_file(shell.path("start.agent.ron")).unwrap();
    assert_eq!(shell.json("evolve --resume cma-0.01 --generations 2")["generations"], 2);
    for (flags, cause) in [
        ("--start sage", "`sage` has the `rich` genome, and this run breeds `classic`"),
        ("--start greedy", "has no genome"),
        ("--method cma --set step_size=0", "from 0.001 to 1"),
        ("--set tournament_size=3", "would change nothing"),
    ] {
        shell.fails(&format!("evolve {flags} --out refused"), 2, cause);
    }
}

#[test]
fn a_report_measures_against_any_agent_and_finds_the_stronger_group() {
    let shell = Shell::new();
    let flags = "--rules finkel:3 --population 30 --replicates 5 --measure-games 2 --generations 1 --seed 1";
    shell.json(&format!(
        "evolve {flags} --set start=evolved,none --set games=2 --method paired --out runs"
    ));
    let report = |against: &str| {
        shell.json(&format!(
            "report runs --against {against} --games 1000 --out r.html --csv data --svg plots"
        ))
    };
    let (strong, weak) = (report("sage"), report("random"));
    assert_eq!(strong["against"], "sage");
    assert!(strong["groups"][0]["win_rate"].as_f64() < weak["groups"][0]["win_rate"].as_f64());
    let test = &weak["comparisons"][0];
    assert_eq!((&test["a12"], &test["groups"][0]), (&json!(1.0), &json!("paired, start evolved")));
    assert!((test["p_holm"].as_f64().unwrap() - 2.0 / 252.0).abs() < 1e-12);
    assert!(
        shell.read("r.html").contains("Which is stronger?")
            && shell.read("data/comparisons.csv").lines().count() == 2
    );
    for (plot, words) in [("final-strength", "Wins against random"), ("1-genes", ">Gene<")] {
        let svg = shell.read(&format!("plots/{plot}.svg"));
        assert!(svg.contains(words) && svg.contains(r##"height="100%" fill="#ffffff""##));
    }
}

#[test]
fn a_sequential_test_stops_a_match_at_the_same_game_on_any_number_of_threads() {
    let shell = Shell::new();
    for (agents, accepted) in [("evolved greedy", json!("H1")), ("greedy evolved", json!("H0"))] {
        let [one, many] = [1, 3].map(|threads| {
            shell.json(&format!("match {agents} --sprt -5,20 --seed 1 --threads {threads}"))
        });
        assert_eq!((&one["sprt"]["accepted"], &one["ending"]), (&accepted, &json!("sprt")));
        assert!(one["games"].as_u64().unwrap() < 2_000 && one["games"] == many["games"]);
    }
    let undecided = shell.json("match greedy greedy --sprt 0,1 --games 100 --seed 1");
    assert_eq!(
        (&undecided["sprt"]["accepted"], &undecided["ending"]),
        (&json!(null), &json!("games"))
    );
    shell.fails("match greedy random --sprt 10,0", 2, "the smaller first");
    shell.fails("match greedy random --sprt 0,5 --sprt-error 0.5", 2, "below 0.5");
}
