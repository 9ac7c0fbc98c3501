//! The fixed opponents that a method names.

use std::path::Path;

use super::{CHECKPOINT, Keeper, Recipe, RunError, keeper::Checkpoint};
use crate::{
    ai::{library, ur::Mind},
    lab::evolve::{Invalid, parts::Opponents},
    store::{DataFolder, snapshot},
};

impl Recipe {
    /// Empty for a method that has no use for them.
    pub fn find_benchmark(&self, data: &DataFolder) -> Result<Vec<Mind>, RunError> {
        if self.method.opponents != Opponents::Benchmark {
            return Ok(Vec::new());
        }
        if self.method.benchmark.is_empty() {
            let minds = library::built_in().map(|agent| agent.file.mind.clone());
            return Ok(minds.filter(Mind::is_policy).collect());
        }
        let mut minds = Vec::new();
        for name in &self.method.benchmark {
            if Keeper::is_a_run(Path::new(name)) && library::built_in_named(name).is_none() {
                minds.extend(survivors(Path::new(name))?);
                continue;
            }
            let agent = library::find(data, name, &[])?;
            if agent.file.mind.needs_table() {
                let cause = format!(
                    "`{}` cannot be in a benchmark: the solved table measures a run, and never guides it",
                    agent.name
                );
                return Err(Invalid::Combination(cause).into());
            }
            minds.push(agent.file.mind);
        }
        Ok(minds)
    }
}

/// The fittest of a run's last generation.
fn survivors(run: &Path) -> Result<Vec<Mind>, RunError> {
    let unfinished = || {
        RunError::Unsound(
            run.into(),
            "it has no finished generation to take agents from; resume it first".into(),
        )
    };
    let Checkpoint { recipe, state, .. } =
        snapshot::read(&run.join(CHECKPOINT))?.ok_or_else(unfinished)?;
    let ranked = state.ranked().ok_or_else(unfinished)?;
    let survivors = &ranked[..recipe.method.surviving(ranked.len())];
    Ok(survivors.iter().map(|&genome| recipe.genome.mind(std::slice::from_ref(genome))).collect())
}
