//! The lab's games a second under Xvfb, as a share of the same run's headless.
//!
//! Drawing is done in software there, and what it costs is counted against the window.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/window/desktop.rs"]
mod desktop;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::desktop::{Display, Window};

const ROUNDS: usize = 2;
const WATCHED: Duration = Duration::from_secs(15);
const OVER: &str = "the simulation is over";
/// The genes that the window leaves out of a grid.
const OUT_OF_A_GRID: &str = "spaces_pre,spaces_post,friendlies,hostiles";

struct Totals {
    generations: u64,
    games: u64,
    seconds: f64,
}

fn in_the_window(display: &Display, home: &Path, method: &str) -> Result<Totals> {
    let mut window = Window::open(display, display.game(home).args(["--seed", "1"]));
    window.click("The lab", |window| window.has("Settings"));
    window.click("Settings", |window| window.has("Start"));
    window.try_click("Uncapped");
    window.click("method", |window| window.has("pick "));
    window.click(&format!("pick {method}@"), |window| !window.has("pick "));
    if method != "grid" {
        window.click("use generations", |window| !window.has("Generations"));
    }
    window.click("Start", |window| window.count("a simulation has begun") > 0);
    let began = Instant::now();
    window.until(|window| window.count(OVER) > 0 || began.elapsed() > WATCHED);
    window.click("Stop", |window| window.count(OVER) > 0);
    window.logged(&format!("method=\"{method}\"")).pop().context("another method ran")?;
    let report = window.logged(OVER).pop().context("the run did not end")?;
    let field =
        |name: &str| report.split(' ').find_map(|word| word.strip_prefix(name)).context("no total");
    Ok(Totals {
        generations: field("generations=")?.parse()?,
        games: field("games=")?.parse()?,
        seconds: field("seconds=")?.parse()?,
    })
}

fn json(display: &Display, home: &Path, line: &str) -> Result<Value> {
    let output = display.game(home).args(line.split(' ')).arg("--json").output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn headless(display: &Display, home: &Path, method: &str, generations: u64) -> Result<Totals> {
    let mut line =
        format!("evolve --method {method} --generations {generations} --seed 1 --out run");
    if method == "grid" {
        line += &format!(" --without {OUT_OF_A_GRID}");
    }
    let result = json(display, home, &line)?;
    let games = ["games", "title_games", "measuring_games"].map(|kind| result[kind].as_u64());
    Ok(Totals {
        generations,
        games: games.into_iter().sum::<Option<_>>().context("the run reported no games")?,
        seconds: result["seconds"].as_f64().context("the run reported no time")?,
    })
}

/// Arguments name the methods to measure, in place of all.
fn main() -> Result<()> {
    let display = Display::start();
    let named: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let listed = json(&display, tempfile::tempdir()?.path(), "methods")?;
    let methods = listed["methods"].as_array().context("no methods are listed")?;
    for method in methods.iter().filter_map(|method| method["name"].as_str()) {
        if !named.is_empty() && !named.iter().any(|name| name == method) {
            continue;
        }
        for _ in 0..ROUNDS {
            let home = tempfile::tempdir()?;
            let windowed = in_the_window(&display, home.path(), method)?;
            let bare = headless(&display, home.path(), method, windowed.generations)?;
            ensure!(windowed.games == bare.games, "the two runs of {method} played other games");
            println!(
                "{method}, {} generations: {:.1} s in the window, {:.1} s headless: {:.0}%",
                bare.generations,
                windowed.seconds,
                bare.seconds,
                100.0 * bare.seconds / windowed.seconds
            );
        }
    }
    Ok(())
}
