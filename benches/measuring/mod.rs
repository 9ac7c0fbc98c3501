//! Runs the binary, and watches its memory.

use std::{fs, path::Path, process::Command, thread::sleep, time::Duration};

use anyhow::{Result, ensure};
use serde_json::Value;

/// Its JSON, and the most memory that it held in MB, where the system tells.
pub fn run(home: &Path, line: &str) -> Result<(Value, Option<u64>)> {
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
