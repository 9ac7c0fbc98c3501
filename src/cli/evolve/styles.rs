//! A map of styles, as JSON and as a table.

use std::{collections::BTreeSet, path::Path};

use serde_json::{Value, json};

use crate::{
    cli::output,
    lab::{
        evolve::{Elite, Place, StyleMap},
        runs::RunConfig,
    },
};

pub fn to_json(config: &RunConfig, run: &Path, map: Option<&StyleMap>) -> Value {
    let [across, up] = config.axes().map(|habit| habit.name);
    let entry = |(&place, elite): (&Place, &Elite)| {
        json!({
            "agent": config.style_path(run, place).display().to_string(),
            "measures": {across: elite.measures[0], up: elite.measures[1]},
            "cell": place,
            "against_benchmark": elite.win_rate,
        })
    };
    map.into_iter().flat_map(|map| &map.elites).map(entry).collect()
}

/// Each cell's wins against the benchmark. An axis is marked with the cell's number, and where it begins.
pub fn to_text(config: &RunConfig, map: &StyleMap) -> String {
    let (axes, places) = (config.axes(), map.elites.keys());
    let [columns, rows] =
        [0, 1].map(|axis| places.clone().map(|place| place[axis]).collect::<BTreeSet<_>>());
    let start = |axis: usize, cell: i32| axes[axis].figure(f64::from(cell) * map.steps[axis]);
    let line = |first: [String; 2], cell: &dyn Fn(i32) -> String| -> Vec<String> {
        first.into_iter().chain(columns.iter().map(|&column| cell(column))).collect()
    };
    let row = |&row: &i32| {
        line([format!("{row:02}"), start(1, row)], &|column| {
            let elite = map.elites.get(&[column, row]);
            elite.map_or(String::new(), |elite| format!("{:.0}", 100.0 * elite.win_rate))
        })
    };
    let heading = line(["Cell".into(), String::new()], &|column| format!("{column:02}"));
    let starts = line([String::new(), "From".into()], &|column| start(0, column));
    let lines: Vec<_> = [starts].into_iter().chain(rows.iter().rev().map(row)).collect();
    format!(
        "Each style's wins against the benchmark, in percent. Across: {}. Up: {}.\n{}",
        axes[0].title.to_lowercase(),
        axes[1].title.to_lowercase(),
        output::table(">", &heading.iter().map(String::as_str).collect::<Vec<_>>(), &lines)
            .trim_end(),
    )
}
