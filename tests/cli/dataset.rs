//! `ur dataset`. The Python tests read its arrays, and rebuild its inputs.

use crate::Shell;

#[test]
fn a_row_agrees_with_analyse_and_the_file_is_the_same_on_any_number_of_threads() {
    let shell = Shell::new();
    for threads in [1, 3] {
        let result = shell.json(&format!("dataset --rules finkel:3 --positions 300 --seed 1 --threads {threads} --out {threads}.csv"));
        assert_eq!(
            (result["positions"].as_u64(), result["values"].as_str()),
            (Some(300), Some("estimates"))
        );
    }
    let sheet = shell.read("1.csv");
    assert_eq!(sheet, shell.read("3.csv"));
    let rows: Vec<_> =
        csv::Reader::from_reader(sheet.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 300);
    for row in rows.iter().step_by(60) {
        let found = shell.json(&format!(
            "analyse {} --roll {} --rules finkel:3 --agent perfect",
            &row[1], &row[2]
        ));
        let near = |cell: &str, value: &serde_json::Value| {
            (cell.parse::<f64>().unwrap() - value.as_f64().unwrap()).abs() < 1e-6
        };
        let moves = found["moves"].as_array().unwrap();
        assert!(near(&row[3], &found["value"]) && row[5].parse().ok() == found["choice"].as_u64());
        assert!(row[7].split(' ').eq(moves.iter().map(|legal| legal["move"].as_str().unwrap())));
        assert!(row[8].split(' ').zip(moves).all(|(cell, legal)| near(cell, &legal["score"])));
    }
}

#[test]
fn bad_requests_are_refused_and_replace_nothing() {
    let shell = Shell::new();
    shell.write("notes.npz", "My notes.");
    for (flags, cause) in [
        ("--out a.txt", "an .npz or a .csv"),
        ("--out a.npz --positions 0", "--positions"),
        ("--out a.npz --explore 2", "from 0 to 1"),
        ("--out notes.npz --agent greedy", "left as it is"),
        ("--out a.npz --rules finkel:1", "ever a choice"),
    ] {
        shell.fails(&format!("dataset {flags}"), 2, cause);
    }
    assert!(!shell.path("a.npz").exists() && shell.read("notes.npz") == "My notes.");
    (0..2).for_each(|_| _ = shell.json("dataset --game ludo --positions 5 --out a.npz"));
}
