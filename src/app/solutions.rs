//! The solved tables that are open, and the jobs that find or make one.
//!
//! Both jobs wait on the task pool, and so each has a thread of its own to wait in.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    save_queue::{SaveNotice, SaveQueue},
    signals::Notice,
};
use crate::{
    IS_BROWSER,
    games::{
        Rules,
        ur::{
            RuleSet, Ur,
            solve::{Progress, Solution, SolveError, Stored, Tables},
        },
    },
};

/// What a job found or made, between the lists of the stored tables before it and after it.
type Job = JoinHandle<(Vec<Stored>, Result<Option<Solution>, SolveError>, Vec<Stored>)>;

struct Solve {
    rules: Ur,
    job: Job,
    /// The bits of the part that is done, which is NaN while it waits for another copy; and whether to go on.
    shared: Arc<(AtomicU32, AtomicBool)>,
}

#[derive(Resource)]
pub struct Solutions {
    tables: Tables,
    pub stored: Vec<Stored>,
    /// The rules whose cost the player is being told.
    pub question: Option<Ur>,
    open: Vec<Solution>,
    pub(super) sought: Vec<Ur>,
    pub(super) declined: Vec<Ur>,
    search: Option<Job>,
    solve: Option<Solve>,
}

impl Solutions {
    pub(super) fn new(tables: Tables) -> Self {
        let (stored, open, sought, declined) = default();
        Self { tables, stored, question: None, open, sought, declined, search: None, solve: None }
    }

    pub fn of(&self, rules: impl Into<Rules>) -> Option<&Solution> {
        let rules = rules.into().ur()?;
        self.open.iter().find(|solution| solution.serves(rules))
    }

    pub fn all(&self) -> &[Solution] {
        &self.open
    }

    pub fn solving(&self) -> Option<(Ur, Progress)> {
        let solve = self.solve.as_ref()?;
        let part = f32::from_bits(solve.shared.0.load(Ordering::Relaxed));
        Some((solve.rules, if part.is_nan() { Progress::Waiting } else { Progress::Solving(part) }))
    }

    /// Whether it is known that these rules could have a table, and have none for now.
    pub fn lacks(&self, rules: impl Into<Rules>) -> bool {
        rules.into().ur().is_some_and(|rules| {
            self.of(rules).is_none() && !self.is_searching() && self.sought.contains(&rules)
        })
    }

    pub(super) fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub(super) fn seek(&mut self, rules: Ur) {
        self.sought.push(rules);
        if IS_BROWSER {
            return;
        }
        let is_open = self.of(rules).is_some();
        self.search =
            Some(self.job(move |tables| if is_open { Ok(None) } else { tables.find(rules) }));
    }

    fn job(
        &self,
        work: impl FnOnce(&Tables) -> Result<Option<Solution>, SolveError> + Send + 'static,
    ) -> Job {
        let tables = self.tables.clone();
        thread::spawn(move || (tables.stored(), work(&tables), tables.stored()))
    }

    pub(super) fn begin(&mut self, rules: Ur) {
        let shared = Arc::new((AtomicU32::new(0), AtomicBool::new(true)));
        let link = Arc::clone(&shared);
        let goes_on = move |progress| {
            let part = if let Progress::Solving(part) = progress { part } else { f32::NAN };
            link.0.store(part.to_bits(), Ordering::Relaxed);
            link.1.load(Ordering::Relaxed)
        };
        self.solve = Some(Solve {
            rules,
            shared,
            job: self.job(move |tables| tables.solve(rules, goes_on).map(Some)),
        });
    }

    pub(super) fn cancel(&self) {
        self.solve.iter().for_each(|solve| solve.shared.1.store(false, Ordering::Relaxed));
    }

    /// Unmaps it first, without which Windows would refuse.
    pub(super) fn delete(&mut self, stored: Stored, saves: &mut SaveQueue) {
        let is_it = |solution: &mut Solution| {
            (solution.rules().set(), Some(solution.rules().counters()))
                == (stored.set, stored.counters)
        };
        let (mapped, tables) = (self.open.extract_if(.., is_it).next(), self.tables.clone());
        self.stored.retain(|other| *other != stored);
        saves.order(
            stored.path.clone(),
            SaveNotice::Asked("The table is deleted.".into()),
            move |_| {
                // A task that was using it is about to be dropped.
                let deadline = Instant::now() + Duration::from_secs(5);
                while mapped.as_ref().is_some_and(|mapped| !mapped.is_sole())
                    && Instant::now() < deadline
                {
                    thread::sleep(Duration::from_millis(10));
                }
                drop(mapped);
                tables.delete(&stored)
            },
        );
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.cancel();
    }
}

pub(super) fn collect(mut solutions: ResMut<Solutions>, mut notices: MessageWriter<Notice>) {
    let searched = solutions.search.take_if(|job| job.is_finished()).map(|job| (job, false));
    let solved =
        solutions.solve.take_if(|solve| solve.job.is_finished()).map(|solve| (solve.job, true));
    for (job, is_new) in searched.into_iter().chain(solved) {
        let Ok((before, result, after)) = job.join() else {
            notices.write(Notice::problem(
                "The solver stopped on a fault of its own; the log has the details.".into(),
            ));
            continue;
        };
        solutions.stored = after;
        let notice = match result {
            Ok(Some(solution)) => {
                let words = format!("The game is solved for {}.", solution.rules());
                info!(rules = %solution.rules(), is_new, "a table is open");
                solutions.open.retain(|smaller| !solution.serves(smaller.rules()));
                solutions.question.take_if(|rules| solution.serves(*rules));
                solutions.declined.retain(|&rules| !solution.serves(rules));
                solutions.open.push(solution);
                is_new.then_some(Notice::Done(words))
            }
            Ok(None) => salvaged(&before, &solutions.stored).map(|set| {
                Notice::problem(format!(
                    "The table of {} is damaged, and must be solved again.",
                    set.name()
                ))
            }),
            Err(SolveError::Stopped) => None,
            Err(error) => Some(Notice::problem(format!("There is no table: {error}"))),
        };
        notices.write_batch(notice);
    }
}

/// The rule set whose table a search has found damaged, and turned into an unfinished solve.
fn salvaged(before: &[Stored], after: &[Stored]) -> Option<RuleSet> {
    let gone = before.iter().find(|table| table.counters.is_some() && !after.contains(table))?;
    after.iter().any(|table| (table.set, table.counters) == (gone.set, None)).then_some(gone.set)
}
