//! What the window costs under Xvfb: the processor at rest, and a frame's systems in motion.
//!
//! A frame is timed from the first of its systems to the last, Bevy's own and egui's included,
//! and without the drawing that follows.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/window/desktop.rs"]
mod desktop;

use std::{fs, thread::sleep, time::Duration};

use anyhow::{Context, Result};

use self::desktop::{Display, Window};

const AT_REST: Duration = Duration::from_secs(10);
const IN_MOTION: Duration = Duration::from_secs(20);
const FRAMES: &str = "microseconds a frame: ";

/// The time that all its threads have run for.
fn processor_seconds(window: &Window) -> Result<f64> {
    let mut nanoseconds = 0.0;
    for thread in fs::read_dir(format!("/proc/{}/task", window.process()))? {
        let facts = fs::read_to_string(thread?.path().join("schedstat"))?;
        nanoseconds += facts.split(' ').next().context("no time")?.parse::<f64>()?;
    }
    Ok(nanoseconds / 1e9)
}

fn rest(window: &Window, place: &str) -> Result<()> {
    sleep(Duration::from_secs(4));
    let before = processor_seconds(window)?;
    sleep(AT_REST);
    let share = (processor_seconds(window)? - before) / AT_REST.as_secs_f64();
    println!("At rest {place}: {:.2}% of a core", 100.0 * share);
    Ok(())
}

fn motion(window: &Window, place: &str, action: impl Fn(&Window)) -> Result<()> {
    let earlier = window.count(FRAMES) + 1;
    let started = std::time::Instant::now();
    while started.elapsed() < IN_MOTION {
        action(window);
        sleep(Duration::from_millis(100));
    }
    let mut times: Vec<u32> = Vec::new();
    for line in window.logged(FRAMES).iter().skip(earlier) {
        times.extend(serde_json::from_str::<Vec<u32>>(
            line.split_once(FRAMES).context("no times")?.1,
        )?);
    }
    times.sort_unstable();
    let milliseconds = |part: f64| -> Result<f64> {
        let time = times.get((part * times.len() as f64) as usize).context("no frame was drawn")?;
        Ok(f64::from(*time) / 1e3)
    };
    let (median, slow) = (milliseconds(0.5)?, milliseconds(0.95)?);
    println!("{} frames {place}: median {median:.2} ms, 95th percentile {slow:.2} ms", times.len());
    Ok(())
}

fn main() -> Result<()> {
    let (display, home) = (Display::start(), tempfile::tempdir()?);
    fs::write(home.path().join("settings.ron"), "(music_volume: 0)")?;
    let mut window = Window::open(&display, display.game(home.path()).args(["--seed", "1"]));
    rest(&window, "on the title screen")?;
    motion(&window, "on the title screen, tabbing", |window| window.press("Tab"))?;
    window.click("Play", |window| window.has("Roll"));
    rest(&window, "before a roll")?;
    window.click("Roll", |window| window.has("move "));
    rest(&window, "before a move")?;
    motion(&window, "of play", |window| window.press("space"))?;
    window.click("Moves", |window| window.has("Close"));
    window.try_click("Route");
    window.try_click("Risks");
    window.try_click("Show the risks");
    motion(&window, "of play with the moves, the route and the risks", |window| {
        window.press("space")
    })
}
