//! Solves a pair of layers, each stage once those that it leads to are solved.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy_tasks::{TaskPool, futures_lite::future::yield_now};
use fearless_simd::Level;

use super::{
    acceleration::Acceleration,
    layout::{PairLayout, STAGES, ends_of},
    stage::{Stage, Surroundings},
};

pub struct PairSolver<'a> {
    pub pool: &'a TaskPool,
    pub level: Level,
    /// Those that no stage is using, which are kept for their memory.
    pub accelerations: Vec<Acceleration>,
}

impl PairSolver<'_> {
    /// The floats of each stage; or `None` if `keep_going`, which gets the rough fraction done, returned false.
    pub fn solve<'f>(
        &mut self,
        layout: &PairLayout,
        mut floats: &'f mut [f32],
        exits: [&[u16]; 2],
        mut keep_going: impl FnMut(f32) -> bool,
    ) -> Option<[&'f [f32]; STAGES]> {
        let stage =
            |number| Some(Stage::new(number, floats.split_off_mut(..layout.length(number))?));
        let mut open: Vec<_> = (0..STAGES).rev().filter_map(stage).collect();
        open.retain(|stage| !stage.floats.is_empty());
        let total: usize = open.iter().map(|stage| stage.floats.len()).sum();
        let (mut solved, mut done) = ([&[][..]; STAGES], 0.0);
        while !open.is_empty() {
            let left =
                open.iter().map(|stage| (1.0 - stage.progress()) * stage.floats.len() as f32);
            done = (1.0 - left.sum::<f32>() / total as f32).max(done);
            if !keep_going(done) {
                return None;
            }
            self.advance(&mut open, &Surroundings { layout, level: self.level, exits, solved });
            for stage in open.extract_if(.., |stage| stage.is_solved()) {
                self.accelerations.extend(stage.acceleration);
                solved[stage.number] = stage.floats;
            }
        }
        Some(solved)
    }

    /// Gives each thread a stage until one is solved; or, if too few are ready, advances one on them all.
    fn advance(&mut self, open: &mut [Stage], around: &Surroundings) {
        let unsolved: Vec<_> = open.iter().map(|stage| ends_of(stage.number)).collect();
        let is_ready = |own: [usize; 2]| {
            !unsolved.iter().any(|&other| other != own && other[0] >= own[0] && other[1] >= own[1])
        };
        let mut ready: Vec<_> =
            open.iter_mut().filter(|stage| is_ready(ends_of(stage.number))).collect();
        let depth = |stage: &Stage| ends_of(stage.number).iter().sum::<usize>();
        ready.sort_by_key(|stage| std::cmp::Reverse((stage.has_begun(), depth(stage))));
        // Without stages, a second copy of the floats would double the memory.
        let has_stages = around.layout.packing.geometry.ends != 0;
        let (threads, is_any_solved) = (self.pool.thread_num(), &AtomicBool::new(false));
        let is_shared = !has_stages || ready.len() < threads;
        ready.truncate(if is_shared { 1 } else { threads });
        for stage in ready.iter_mut().filter(|stage| has_stages && !stage.has_begun()) {
            stage.acceleration = Some(self.accelerations.pop().unwrap_or_default());
        }
        if is_shared {
            return ready[0].advance(around, Some(self.pool));
        }
        self.pool.scope_with_executor(false, None, |scope| {
            for stage in ready {
                scope.spawn(async move {
                    while !is_any_solved.load(Relaxed) {
                        stage.advance(around, None);
                        is_any_solved.fetch_or(stage.is_solved(), Relaxed);
                        yield_now().await;
                    }
                });
            }
        });
    }
}
