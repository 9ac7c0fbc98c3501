//! The lab's games a second under Xvfb, as a share of the same run's headless.
//!
//! Drawing is done in software there, and what it costs is counted against the window.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/window/desktop.rs"]
mod desktop;

use std::{path::Path, thread::sleep, time::Duration};

use anyhow::{Context, Result};
use serde_json::Value;

use self::desktop::{Display, Window};

const ROUNDS: usize = 2;
const WATCHED: Duration = Duration::from_secs(15);

/// The generations that the window bred, and the seconds that they took.
fn in_the_window(display: &Display, home: &Path, method: &str) -> Result<(u64, f64)> {
    let mut window = Window::open(display, display.game(home).args(["--seed", "1"]));
    window.click("The lab", |window| window.has("Settings"));
    window.click("Settings", |window| window.has("Start"));
    window.try_click("Uncapped");
    window.click("method", |window| window.has("pick "));
    window.click(&format!("pick {method}"), |window| !window.has("pick "));
    window.click("use generations", |window| !window.has("Generations"));
    window.click("Start", |window| window.has("Pause"));
    sleep(WATCHED);
    window.click("Stop", |window| window.has("Start"));
    window.logged(&format!("method=\"{method}\"")).pop().context("another method ran")?;
    let report = window.logged("the simulation is over").pop().context("the run did not end")?;
    let field = |name: &str| report.split(' ').find_map(|word| word.strip_prefix(name));
    let (generations, seconds) =
        field("generations=").zip(field("seconds=")).context("no totals")?;
    Ok((generations.parse()?, seconds.parse()?))
}

fn headless(display: &Display, home: &Path, method: &str, generations: u64) -> Result<f64> {
    let line = format!("evolve --method {method} --generations {generations} --seed 1 --out run");
    let output = display.game(home).args(line.split(' ')).arg("--json").output()?;
    let result: Value = serde_json::from_slice(&output.stdout)?;
    result["seconds"].as_f64().context("the run reported no time")
}

fn main() -> Result<()> {
    let display = Display::start();
    for method in ["round-robin", "cma"] {
        for _ in 0..ROUNDS {
            let home = tempfile::tempdir()?;
            let (generations, windowed) = in_the_window(&display, home.path(), method)?;
            let bare = headless(&display, home.path(), method, generations)?;
            println!(
                "{method}, {generations} generations: {windowed:.1} s in the window, \
                 {bare:.1} s headless: {:.0}%",
                100.0 * bare / windowed
            );
        }
    }
    Ok(())
}
