//! The tables in the data folder, and the solving of one that is missing.

use std::{fs, io, path::PathBuf, thread::sleep, time::Duration};

use bevy_tasks::TaskPool;
use fearless_simd::Level;
use memmap2::MmapMut;
use tracing::{info, warn};

use super::{
    cost::{Cost, work},
    error::{SolveError, failed},
    file::{PartialTable, TableError},
    layout::{LANES, PairLayout, floats_needed},
    packing::{Packing, pairs},
    pair::PairSolver,
    solution::Solution,
};
use crate::{
    games::ur::rule_set::{MAX_COUNTERS, RuleSet, Ur},
    storage::{DataFolder, atomic::WriteError, lock::FileLock},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// Another copy of the program is solving this rule set.
    Waiting,
    /// The fraction that is solved, from 0 to 1.
    Solving(f32),
}

/// A file in the folder of tables.
#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub path: PathBuf,
    pub set: RuleSet,
    /// The counters a side; `None` for an unfinished solve.
    pub counters: Option<u8>,
    pub bytes: u64,
}

#[derive(Clone)]
pub struct Tables {
    folder: PathBuf,
    pub(super) pool: &'static TaskPool,
    level: Level,
}

impl Tables {
    pub fn new(folder: &DataFolder, pool: &'static TaskPool) -> Self {
        Self { folder: folder.tables(), pool, level: Level::new() }
    }

    #[cfg(test)]
    pub(super) fn with(self, level: Level, pool: &'static TaskPool) -> Self {
        Self { level, pool, ..self }
    }

    pub fn path(&self, set: RuleSet, counters: Option<u8>) -> PathBuf {
        let ending = counters.map_or(".partial".into(), |counters| format!("-{counters}.table"));
        self.folder.join(format!("{}{ending}", set.name()))
    }

    /// Lists the files: for each rule set, its tables from the largest down, and then its
    /// unfinished solve.
    pub fn stored(&self) -> Vec<Stored> {
        let kinds = || (1..=MAX_COUNTERS).rev().map(Some).chain([None]);
        let all =
            RuleSet::ALL.into_iter().flat_map(|set| kinds().map(move |counters| (set, counters)));
        let found = all.filter_map(|(set, counters)| {
            let path = self.path(set, counters);
            Some(Stored { bytes: path.metadata().ok()?.len(), path, set, counters })
        });
        found.collect()
    }

    /// The largest stored table that serves these rules. A damaged one becomes an unfinished solve.
    pub fn find(&self, rules: Ur) -> Result<Option<Solution>, SolveError> {
        self.find_or_salvage(rules, None)
    }

    fn find_or_salvage(
        &self,
        rules: Ur,
        lock: Option<&FileLock>,
    ) -> Result<Option<Solution>, SolveError> {
        let partial = self.path(rules.set(), None);
        let sizes = (rules.counters()..=MAX_COUNTERS).rev();
        for larger in sizes.filter_map(|counters| rules.with_counters(counters)) {
            let path = self.path(rules.set(), Some(larger.counters()));
            match Solution::open(&path, larger, self.pool) {
                Ok(Ok(solution)) => return Ok(Some(solution)),
                Ok(Err(newer @ TableError::Newer(_))) => {
                    return Err(SolveError::Unusable(path, newer));
                }
                Ok(Err(damage)) => {
                    warn!("{} is damaged, and must be solved again: {damage}", path.display());
                    let own = lock.is_none().then(|| FileLock::take(&partial)).flatten();
                    if lock.or(own.as_ref()).is_some() {
                        fs::rename(&path, &partial).map_err(failed(&path))?;
                    }
                }
                Err(_) if !path.exists() => {}
                Err(cause) => return Err(SolveError::File(path, cause)),
            }
        }
        Ok(None)
    }

    /// Deletes a table, or an unfinished solve that no process is working on.
    pub fn delete(&self, stored: &Stored) -> Result<(), WriteError> {
        let lock = FileLock::take(&stored.path).ok_or(io::ErrorKind::ResourceBusy.into());
        lock.and_then(|_lock| fs::remove_file(&stored.path)).map_err(WriteError::at(&stored.path))
    }

    /// Waits until no other copy is making a table of this rule set.
    pub(super) fn lock(
        &self,
        set: RuleSet,
        mut keep_going: impl FnMut(Progress) -> bool,
    ) -> Result<FileLock, SolveError> {
        fs::create_dir_all(&self.folder).map_err(failed(&self.folder))?;
        loop {
            match FileLock::take(&self.path(set, None)) {
                Some(lock) => return Ok(lock),
                None if keep_going(Progress::Waiting) => sleep(Duration::from_millis(100)),
                None => return Err(SolveError::Stopped),
            }
        }
    }

    /// Solves the rules unless a table serves them by now. `keep_going` can stop it by returning false.
    pub fn solve(
        &self,
        rules: Ur,
        mut keep_going: impl FnMut(Progress) -> bool,
    ) -> Result<Solution, SolveError> {
        let (set, path) = (rules.set(), self.path(rules.set(), None));
        let lock = self.lock(set, &mut keep_going)?;
        if let Some(solution) = self.find_or_salvage(rules, Some(&lock))? {
            return Ok(solution);
        }
        let (cost, begun) = (Cost::of(rules), path.metadata().map_or(0, |partial| partial.len()));
        Cost { disk: cost.disk.saturating_sub(begun), ..cost }.check(&self.folder)?;
        let floats = floats_needed(Packing::of(set), [rules.counters(); 2]);
        let mut memory =
            MmapMut::map_anon(4 * floats).map_err(|_| SolveError::Refused(cost.memory))?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);

        let smaller =
            self.stored().into_iter().find(|stored| stored.set == set && stored.counters.is_some());
        if let Some(smaller) = smaller.filter(|smaller| smaller.bytes > begun) {
            fs::copy(&smaller.path, &path).map_err(failed(&path))?;
        }
        let mut partial = PartialTable::open(&path, rules).map_err(failed(&path))?;
        info!(%rules, pairs = partial.missing().count(), level = ?self.level, "solving");
        self.fill(rules, &mut partial, bytemuck::cast_slice_mut(&mut memory), keep_going)?;
        drop(memory);
        let solution = self.install(rules, partial)?;
        // Removing a smaller table can fail while another program has it mapped.
        for counters in 1..rules.counters() {
            let _ = fs::remove_file(self.path(set, Some(counters)));
        }
        Ok(solution)
    }

    fn fill(
        &self,
        rules: Ur,
        partial: &mut PartialTable,
        floats: &mut [f32],
        mut keep_going: impl FnMut(Progress) -> bool,
    ) -> Result<(), SolveError> {
        let (packing, path) = (Packing::of(rules.set()), self.path(rules.set(), None));
        let share = |pair| work(packing, pair) as f32;
        let total: f32 = pairs(rules.counters()).map(share).sum();
        let mut done = total - partial.missing().map(share).sum::<f32>();
        let mut solver =
            PairSolver { pool: self.pool, level: self.level, accelerations: Vec::new() };
        let mut layers = [Vec::new(), Vec::new()];
        for layer in &mut layers {
            layer
                .try_reserve_exact(packing.layer([rules.counters(); 2]).len() + LANES)
                .map_err(|_| SolveError::Refused(Cost::of(rules).memory))?;
        }
        for counts in partial.missing() {
            for (exit, [own, enemy]) in layers.iter_mut().zip([counts, [counts[1], counts[0]]]) {
                partial.read(packing.layer([own - 1, enemy]), exit).map_err(failed(&path))?;
                exit.resize(if own == 1 { 0 } else { exit.len() + LANES }, 0);
            }
            let layout = &PairLayout::new(packing, counts);
            let report =
                |part: f32| keep_going(Progress::Solving((done + part * share(counts)) / total));
            let solved = solver.solve(layout, floats, [&layers[0], &layers[1]], report);
            let solved = &solved.ok_or(SolveError::Stopped)?;
            let sides = if counts[0] == counts[1] { 1 } else { 2 };
            self.pool.scope_with_executor(false, None, |scope| {
                for (side, packed) in layers[..sides].iter_mut().enumerate() {
                    packed.resize(packing.layer(counts).len(), 0);
                    scope.spawn(async move { layout.pack(solved, side, packed) });
                }
            });
            partial.add(counts, &layers[..sides]).map_err(failed(&path))?;
            done += share(counts);
        }
        Ok(())
    }

    pub(super) fn install(&self, rules: Ur, partial: PartialTable) -> Result<Solution, SolveError> {
        let path = self.path(rules.set(), Some(rules.counters()));
        partial.finish(&path).map_err(failed(&path))?;
        let opened = Solution::open(&path, rules, self.pool).map_err(failed(&path))?;
        opened.map_err(|damage| SolveError::Unusable(path, damage))
    }
}
