//! Games a second in the vector simulator and the plain one, and how time and memory grow with the games.

mod measuring;

use anyhow::{Context, Result};

const RUNS: usize = 5;
const USUAL_GAMES: u64 = 2_000_000;

/// With the peak memory in MB.
fn games_a_second(agents: &str, games: u64, flags: &str) -> Result<(f64, Option<u64>)> {
    let home = tempfile::tempdir()?;
    let (result, memory) =
        measuring::run(home.path(), &format!("match {agents} --games {games} --seed 1 {flags}"))?;
    Ok((games as f64 / result["seconds"].as_f64().context("the match reported no time")?, memory))
}

fn main() -> Result<()> {
    println!(
        "Thousands of games a second, the median of {RUNS} runs: plain, vector, and vector on two threads"
    );
    for (agents, games) in [
        ("random random", USUAL_GAMES),
        ("paired-1 paired-2", USUAL_GAMES / 2),
        ("bespoke cautious", USUAL_GAMES / 2),
        ("evolved bespoke", USUAL_GAMES / 2),
        ("sage sage", USUAL_GAMES / 20),
        ("random random --rules blitz", USUAL_GAMES),
        ("random random --rules masters", USUAL_GAMES),
        ("random random --rules aseb", USUAL_GAMES),
    ] {
        let mut speeds = [const { Vec::new() }; 3];
        // By turns, so that a slow spell of the machine falls on all three.
        for _ in 0..RUNS {
            let ways = [
                (games / 5, "--threads 1 --plain"),
                (games, "--threads 1"),
                (2 * games, "--threads 2"),
            ];
            for (speeds, (games, flags)) in speeds.iter_mut().zip(ways) {
                speeds.push(games_a_second(agents, games, flags)?.0 / 1e3);
            }
        }
        let [plain, one, two] =
            speeds.map(|mut speeds| *speeds.select_nth_unstable_by(RUNS / 2, f64::total_cmp).1);
        println!(
            "{agents:<30} {plain:>5.0} {one:>6.0} ({:.1} times plain) {two:>6.0} ({:.2} times one thread)",
            one / plain,
            two / one
        );
    }
    for games in [USUAL_GAMES, 10 * USUAL_GAMES] {
        let (speed, memory) = games_a_second("evolved bespoke", games, "--threads 2")?;
        let memory = memory.map_or("?".into(), |memory| memory.to_string());
        println!("{games} games take {:.2} s and {memory} MB", games as f64 / speed);
    }
    Ok(())
}
