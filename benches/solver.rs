//! The time, memory and disk of each full solve, and then of opening its table and grading with it.

use std::{fs, path::Path, process::Command, thread::sleep, time::Duration};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Its JSON, and the most memory that it held in MB, where the system tells.
fn run(home: &Path, line: &str) -> Result<(Value, Option<u64>)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ur"));
    command.args(line.split(' ')).arg("--json").env("UR_HOME", home);
    let output = home.join("output");
    let mut child = command.stdout(fs::File::create(&output)?).spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes =
            status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        peak = peak.max(kilobytes.and_then(|number| number.parse::<u64>().ok()));
        sleep(Duration::from_millis(5));
    }
    ensure!(child.wait()?.success(), "`ur {line}` failed");
    Ok((serde_json::from_slice(&fs::read(output)?)?, peak.map(|peak| peak * 1024 / 1_000_000)))
}

fn main() -> Result<()> {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let all = ["finkel", "blitz", "aseb", "masters"].map(String::from).to_vec();
    for rules in if named.is_empty() { all } else { named } {
        let home = tempfile::tempdir()?;
        let number = |result: &Value, field: &str| result[field].as_f64().context("no figure");
        let (solved, memory) = run(home.path(), &format!("solve --rules {rules}"))?;
        let (opened, _) = run(home.path(), &format!("solve --rules {rules}"))?;
        let (graded, _) = run(home.path(), &format!("grade evolved --rules {rules} --seed 1"))?;
        println!(
            "{rules}: {:.6} in {:.1} s and {} MB, to a table of {:.0} MB that opens in {:.0} ms; \
             evolved is graded {:.1}% in {:.1} s",
            number(&solved, "start_value")?,
            number(&solved, "seconds")?,
            memory.map_or("?".into(), |memory| memory.to_string()),
            number(&solved, "bytes")? / 1e6,
            number(&opened, "seconds")? * 1e3,
            number(&graded, "win_rate")? * 100.0,
            number(&graded, "seconds")?,
        );
    }
    Ok(())
}
