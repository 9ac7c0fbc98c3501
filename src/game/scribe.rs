//! Every write to disk, off the frame and one at a time, so that an older one cannot finish last.

use std::{
    collections::{HashSet, VecDeque},
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on},
};

use super::{Busy, Notice, Step, take_finished};
use crate::store::atomic::WriteError;

pub fn plugin(app: &mut App) {
    app.init_resource::<Scribe>().add_systems(Update, write.in_set(Step::Writing));
}

/// What to tell the user of a write.
#[derive(Clone)]
pub enum Telling {
    /// Nothing, unless it is the first of its kind to fail: then these words, and the cause.
    Unasked(&'static str),
    /// These words when it is done, or else the cause.
    Asked(String),
}

type Written = (PathBuf, Telling, Result<(), WriteError>);
type Work = Box<dyn FnOnce(&Path) -> Result<(), WriteError> + Send + Sync>;

#[derive(Resource, Default)]
pub struct Scribe {
    queue: VecDeque<(PathBuf, Telling, Work)>,
    task: Option<Task<Written>>,
    /// The files that hold less than we have in memory.
    behind: HashSet<PathBuf>,
    told: HashSet<&'static str>,
}

impl Scribe {
    pub fn order(
        &mut self,
        path: PathBuf,
        telling: Telling,
        work: impl FnOnce(&Path) -> Result<(), WriteError> + Send + Sync + 'static,
    ) {
        self.queue.push_back((path, telling, Box::new(work)));
    }

    pub fn is_idle(&self) -> bool {
        self.task.is_none() && self.queue.is_empty()
    }

    pub fn is_behind_on(&self, path: &Path) -> bool {
        self.behind.contains(path)
    }

    pub fn is_behind(&self) -> bool {
        !self.behind.is_empty()
    }

    fn notice(
        &mut self,
        path: PathBuf,
        telling: Telling,
        result: Result<(), WriteError>,
    ) -> Option<Notice> {
        match (telling, result) {
            (Telling::Asked(words), Ok(())) => Some(Notice::Done(words)),
            (Telling::Asked(_), Err(error)) => Some(Notice::problem(format!("Not done: {error}"))),
            (Telling::Unasked(_), Ok(())) => {
                self.behind.remove(&path);
                None
            }
            (Telling::Unasked(words), Err(error)) => {
                self.behind.insert(path);
                self.told.insert(words).then(|| Notice::problem(format!("{words}: {error}")))
            }
        }
    }
}

/// Closing the window loses no write.
impl Drop for Scribe {
    fn drop(&mut self) {
        let running = self.task.take().map(|task| block_on(task).2);
        let results =
            running.into_iter().chain(self.queue.drain(..).map(|(path, _, work)| work(&path)));
        results.filter_map(Result::err).for_each(|error| warn!("{error}"));
    }
}

fn write(mut commands: Commands, mut scribe: ResMut<Scribe>) {
    if let Some((path, telling, result)) = take_finished(&mut scribe.task)
        && let Some(notice) = scribe.notice(path, telling, result)
    {
        commands.write_message(notice);
    }
    if scribe.task.is_none()
        && let Some((path, telling, work)) = scribe.queue.pop_front()
    {
        scribe.task = Some(IoTaskPool::get().spawn(async move {
            let result = work(&path);
            (path, telling, result)
        }));
    }
    if !scribe.is_idle() {
        commands.write_message(Busy);
    }
}
