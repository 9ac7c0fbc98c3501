//! What a solve takes, and whether this machine has it.

use std::path::Path;

use tracing::debug;

use super::{
    error::SolveError,
    file,
    layout::floats_needed,
    packing::{Packing, counts_in, pairs},
    plan::BYTES_A_BLOCK,
};
use crate::{
    games::ur::rule_set::{RuleSet, Ur},
    wording::{duration, size},
};

/// The memory that the program, its indices and its threads take.
const OVERHEAD_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub disk: u64,
    pub memory: u64,
    /// The time on one core of an ordinary machine.
    pub seconds: f64,
}

/// The blocks in a pair of layers, to which its solving time is proportional.
pub fn work(packing: &Packing, pair: [u8; 2]) -> usize {
    counts_in(pair)
        .map(|[ours, theirs]| packing.groups[usize::from(ours)][usize::from(theirs)])
        .sum()
}

impl Cost {
    pub fn of(rules: Ur) -> Self {
        let (packing, most) = (Packing::of(rules.set()), [rules.counters(); 2]);
        let blocks: usize = pairs(rules.counters()).map(|pair| work(packing, pair)).sum();
        // These times come from the solver's benchmark.
        let microseconds_a_block = match rules.set() {
            RuleSet::Finkel => 20.0,
            RuleSet::Aseb => 36.0,
            RuleSet::Blitz => 26.0,
            RuleSet::Masters => 46.0,
        };
        // Two finished layers are read, and then two are written in their place.
        let packed = 2 * 2 * packing.layer(most).len();
        // Where there are stages, their acceleration takes about what is saved on their plans.
        let plans = BYTES_A_BLOCK * work(packing, most);
        Self {
            disk: file::file_bytes(rules),
            memory: (4 * floats_needed(packing, most) + packed + plans) as u64 + OVERHEAD_BYTES,
            seconds: blocks as f64 * microseconds_a_block / 1e6,
        }
    }

    pub fn in_words(self, threads: usize) -> String {
        let (time, memory, disk) =
            (duration(self.seconds / threads as f64), size(self.memory), size(self.disk));
        format!("about {time}, {memory} of memory, and {disk} of disk for the table")
    }

    /// Checks that there is enough memory and disk. An unknown amount is assumed to be enough.
    pub(super) fn afford(
        self,
        free_memory: Option<u64>,
        free_disk: Option<u64>,
    ) -> Result<(), SolveError> {
        let check = |what, needed, free: Option<u64>| match free {
            Some(free) if free < needed => Err(SolveError::TooLittle { what, needed, free }),
            _ => Ok(()),
        };
        check("memory", self.memory, free_memory).and(check("disk space", self.disk, free_disk))
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn check(self, folder: &Path) -> Result<(), SolveError> {
        self.afford(free_memory(), fs4::available_space(folder).ok())
    }

    #[cfg(target_family = "wasm")]
    pub(super) fn check(self, _: &Path) -> Result<(), SolveError> {
        Err(SolveError::Refused(self.memory))
    }
}

#[cfg(not(target_family = "wasm"))]
fn free_memory() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};
    let mut system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    // A batch job or a service is limited by its own cgroup, and a container by the root one.
    let own = sysinfo::get_current_pid().ok().and_then(|id| {
        let only = ProcessesToUpdate::Some(&[id]);
        system.refresh_processes_specifics(only, false, ProcessRefreshKind::nothing());
        system.process(id)?.cgroup_limits()
    });
    // A cgroup's own count of free memory leaves out its cached files, which can be dropped.
    let [own, root] = [own, system.cgroup_limits()]
        .map(|limits| limits.map(|limits| limits.total_memory.saturating_sub(limits.rss)));
    let machine = Some(system.available_memory()).filter(|&free| free > 0);
    debug!(machine, own, root, "free memory");
    [machine, own, root].into_iter().flatten().min()
}
