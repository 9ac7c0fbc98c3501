//! Solves one stage by value iteration, in place.
//!
//! The strips are swept from the most advanced back, so that only the second side's captures meet
//! a value from the sweep before. Strips that are equally advanced do not depend on each other, and
//! can be shared among threads: the result is the same on any number of them.

use bevy_tasks::TaskPool;
use fearless_simd::{Level, dispatch};

use super::{
    acceleration::Acceleration,
    guess,
    kernel::{self, Scratch, Strip},
    layout::{PairLayout, STAGES, StripLayout, advancement},
    plan::{DONE, LATER, OWN, StripPlan},
};

/// A sweep that changes no value by more than this is the last. A table's own step is 1.5e-5.
const SETTLED: f32 = 1.2e-5;

/// What a stage reads besides its own floats.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub layout: &'a PairLayout,
    pub level: Level,
    /// For each side, the finished layer that it reaches by bringing a counter home, with a row's
    /// worth of padding. It is empty where that wins.
    pub exits: [&'a [u16]; 2],
    /// The stages that are solved. The others are empty.
    pub solved: [&'a [f32]; STAGES],
}

pub struct Stage<'a> {
    pub number: usize,
    pub floats: &'a mut [f32],
    pub acceleration: Option<Acceleration>,
    /// The largest change in the last sweep.
    change: f32,
    passes: u32,
    /// The first strip that this pass has yet to reach, and the largest change before it.
    next: usize,
    change_so_far: f32,
    scratch: Box<Scratch>,
    /// There are none until it has begun.
    plans: Vec<StripPlan>,
}

impl<'a> Stage<'a> {
    pub fn new(number: usize, floats: &'a mut [f32]) -> Self {
        Self {
            number,
            floats,
            acceleration: None,
            change: 1.0,
            passes: 0,
            next: 0,
            change_so_far: 0.0,
            scratch: Box::new(Scratch::new()),
            plans: Vec::new(),
        }
    }

    pub fn has_begun(&self) -> bool {
        !self.plans.is_empty()
    }

    pub fn is_solved(&self) -> bool {
        self.change <= SETTLED
    }

    /// Roughly, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.change.ln() / SETTLED.ln()).clamp(0.0, 1.0)
    }

    /// Works through the next wave of equally advanced strips, on the `pool` if there is one. The first
    /// pass over them all makes the plans and the guess, and each later one is a sweep.
    pub fn advance(&mut self, around: &Surroundings, pool: Option<&TaskPool>) {
        let strips = &around.layout.stages[self.number];
        let Some(wave) = waves(&strips[self.next..]).next() else { return };
        let (start, end) = (wave[0].floats.start, wave[wave.len() - 1].floats.end);
        let (done, rest) = self.floats.split_at_mut(start);
        let (mut rest, later) = rest.split_at_mut(end - start);
        let mut regions = [&[][..]; OWN + 1];
        regions[..STAGES].copy_from_slice(&around.solved);
        (regions[DONE], regions[LATER]) = (done, later);
        let is_planned = self.passes > 0;
        let work = |(layout, plan, floats): Job, scratch: &mut Scratch| {
            if !is_planned {
                *plan = StripPlan::new(around.layout, layout, end);
                match guess::twin_of(self.number) {
                    Some(twin) => {
                        floats.copy_from_slice(&around.solved[twin][layout.floats.clone()])
                    }
                    None => guess::fill(around.layout, around.exits, layout, floats),
                }
                return 1.0;
            }
            let strip = Strip { plan, floats, regions: &regions, exits: around.exits };
            let odds = &around.layout.packing.geometry.odds;
            dispatch!(around.level, simd => kernel::update_strip(simd, odds, strip, scratch))
        };
        self.plans.resize_with(strips.len(), StripPlan::default);
        let jobs = wave.iter().zip(&mut self.plans[self.next..]).map(|(layout, plan)| {
            (layout, plan, rest.split_off_mut(..layout.floats.len()).unwrap_or_default())
        });
        let change = match pool {
            Some(pool) => share_out(pool, jobs, work),
            None => jobs.map(|job| work(job, &mut self.scratch)).fold(0.0, f32::max),
        };
        (self.next, self.change_so_far) = (self.next + wave.len(), self.change_so_far.max(change));
        if self.next == strips.len() {
            self.finish_pass(around.level);
        }
    }

    fn finish_pass(&mut self, level: Level) {
        (self.next, self.change) = (0, std::mem::take(&mut self.change_so_far));
        self.passes += 1;
        match &mut self.acceleration {
            Some(acceleration) if self.passes == 1 => acceleration.begin(self.floats),
            Some(acceleration) if self.change > SETTLED => acceleration.advance(level, self.floats),
            _ => {}
        }
    }
}

fn waves(strips: &[StripLayout]) -> impl Iterator<Item = &[StripLayout]> {
    strips.chunk_by(|a, b| advancement(a.first) == advancement(b.first))
}

type Job<'a> = (&'a StripLayout, &'a mut StripPlan, &'a mut [f32]);

/// Returns the largest result.
fn share_out<'a>(
    pool: &TaskPool,
    jobs: impl Iterator<Item = Job<'a>> + Send,
    work: impl Fn(Job, &mut Scratch) -> f32 + Sync,
) -> f32 {
    let jobs = std::sync::Mutex::new(jobs);
    let worker = || async {
        let (mut scratch, mut largest) = (Scratch::new(), 0.0);
        let next = || jobs.lock().ok()?.next();
        while let Some(job) = next() {
            largest = work(job, &mut scratch).max(largest);
            // Other work in the pool waits for one strip at most.
            bevy_tasks::futures_lite::future::yield_now().await;
        }
        largest
    };
    // The caller only waits, so that the pool's threads are all the threads.
    let results = pool.scope_with_executor(false, None, |scope| {
        (0..pool.thread_num()).for_each(|_| scope.spawn(worker()));
    });
    results.into_iter().fold(0.0, f32::max)
}
