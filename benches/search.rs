//! How near to its time limit a search answers, and how long each shipped agent takes over a move.

mod measuring;

use anyhow::{Context, Result};

use self::measuring::run;

const POSITIONS: [&str; 3] =
    ["5/2,6/0 5/3,8/0 l", "3/3,10,14/1 1/2,6,7,14/2 l", "1/1,4,8,11/2 2/2,5,12/2 d"];

fn main() -> Result<()> {
    let home = tempfile::tempdir()?;
    for threads in [1, 2] {
        for limit in [10, 50, 500] {
            let mut found = Vec::new();
            for (position, roll) in
                POSITIONS.into_iter().flat_map(|position| (1..=3).map(move |roll| (position, roll)))
            {
                let line = format!(
                    "analyse {position} --roll {roll} --agent champion@ms={limit} --threads {threads}"
                );
                let search = &run(home.path(), &line)?.0["search"];
                found.push([
                    1e3 * search["seconds"].as_f64().context("no time")?,
                    search["depth"].as_f64().context("no depth")?,
                ]);
            }
            let times = || found.iter().map(|[time, _]| *time);
            let (least, most) = (times().fold(f64::MAX, f64::min), times().fold(0.0, f64::max));
            let depth = found.iter().map(|[_, depth]| depth).sum::<f64>() / found.len() as f64;
            println!(
                "{limit} ms on {threads}: it answers in {least:.2} to {most:.2} ms, at a mean depth of {depth:.1}"
            );
        }
    }
    println!("Microseconds a roll, playing itself on one thread:");
    for agent in run(home.path(), "agents")?.0["agents"].as_array().context("no agents")? {
        let name = agent["name"].as_str().context("no name")?;
        let (rules, games) = (
            if name == "q" { "finkel:2" } else { "finkel" },
            if name == "champion" { 50 } else { 2_000 },
        );
        let (result, _) = run(
            home.path(),
            &format!(
                "match {name} {name} --rules {rules} --games {games} --seed 1 --threads 1 --plain"
            ),
        )?;
        let rolls = f64::from(games) * result["mean_rolls"].as_f64().context("no rolls")?;
        println!("{name:<14} {:.2}", 1e6 * result["seconds"].as_f64().context("no time")? / rolls);
    }
    Ok(())
}
