//! The time, memory and disk of each full solve, and then of opening its table and grading with it.

mod measuring;

use anyhow::{Context, Result};
use serde_json::Value;

use self::measuring::run;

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
