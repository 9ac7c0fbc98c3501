//! Our share of an engine's move. This program is also the engine, which answers at once with the
//! first move that it is offered, so all of a move's time is counted as ours.

mod measuring;

use std::{
    env, fs,
    io::{self, BufRead, BufReader, Write},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};

use self::measuring::run;

const AS_ENGINE: &str = "UR_BENCH_ENGINE";

fn be_engine() -> Result<()> {
    for line in io::stdin().lock().lines() {
        match line?.as_str() {
            "ugi" => println!("ugiok"),
            "isready" => println!("readyok"),
            "quit" => break,
            line if let Some((_, moves)) = line.split_once(" searchmoves ") => {
                println!("bestmove {}", moves.split(' ').next().unwrap_or_default());
            }
            _ => {}
        }
    }
    Ok(())
}

/// The microseconds of a line to the engine and a line back, with nothing else done.
fn bare_round_trip() -> Result<f64> {
    const TRIPS: u32 = 50_000;
    let mut engine =
        Command::new(env::current_exe()?).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).context("no pipes")?;
    let (mut answers, started) = (BufReader::new(output).lines(), Instant::now());
    for _ in 0..TRIPS {
        input.write_all(b"isready\n")?;
        answers.next().context("no answer")??;
    }
    let seconds = started.elapsed().as_secs_f64();
    drop(input);
    engine.wait()?;
    Ok(1e6 * seconds / f64::from(TRIPS))
}

fn main() -> Result<()> {
    if env::var_os(AS_ENGINE).is_some() {
        return be_engine();
    }
    // SAFETY: no other thread has been started.
    unsafe { env::set_var(AS_ENGINE, "1") };
    let home = tempfile::tempdir()?;
    let (engine, log) = (env::current_exe()?, home.path().join("engine.log"));
    for (game, games) in [
        ("ur", 1_000),
        ("ludo", 600),
        ("connect4", 4_000),
        ("checkers", 1_500),
        ("othello", 1_500),
        ("amazons", 400),
    ] {
        let line =
            format!("match ugi:{} random --game {game} --games {games} --seed 1", engine.display());
        run(home.path(), &format!("{line} --engine-log {}", log.display()))?;
        let moves = fs::read_to_string(&log)?.matches("> go ").count() as f64;
        fs::remove_file(&log)?;
        let mut times = Vec::new();
        for threads in [1, 2] {
            let result = run(home.path(), &format!("{line} --threads {threads}"))?.0;
            ensure!(result["forfeits"][0] == 0, "the engine has forfeited");
            times.push(
                1e6 * f64::from(threads) * result["seconds"].as_f64().context("no time")? / moves,
            );
        }
        let bare = bare_round_trip()?;
        println!(
            "{game:9} {:5.1} µs a move on one thread, and {:5.1} µs on each of two; a bare round trip is {bare:.1} µs",
            times[0], times[1]
        );
    }
    Ok(())
}
