//! Games a second in the plain simulator, as `ur match` reports them.

use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

const GAMES: u32 = 500_000;
const RUNS: usize = 7;

fn games_a_second(agents: [&str; 2], threads: u32) -> Result<f64> {
    let home = tempfile::tempdir()?;
    let output = Command::new(env!("CARGO_BIN_EXE_ur"))
        .arg("match")
        .args(agents)
        .args(format!("--games {GAMES} --threads {threads} --seed 1 --json").split(' '))
        .env("UR_HOME", home.path())
        .output()?;
    let result: Value = serde_json::from_slice(&output.stdout)?;
    Ok(f64::from(GAMES) / result["seconds"].as_f64().context("the match reported no time")?)
}

fn main() -> Result<()> {
    println!("Games of finkel a second: the median of {RUNS} runs of {GAMES}, and their range");
    for agents in [["random", "random"], ["evolved", "bespoke"], ["paired-1", "paired-2"]] {
        for threads in [1, 2] {
            let runs = (0..RUNS).map(|_| games_a_second(agents, threads));
            let mut speeds = runs.collect::<Result<Vec<_>>>()?;
            speeds.sort_by(f64::total_cmp);
            let [least, median, most] = [0, RUNS / 2, RUNS - 1].map(|place| speeds[place]);
            let players = agents.join(" v ");
            println!("{players:<20} {threads} thread(s) {median:>9.0}  ({least:.0} to {most:.0})");
        }
    }
    Ok(())
}
