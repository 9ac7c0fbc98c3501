//! The runs and the methods in the data folder: listed, laid over the plots, reported and deleted.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};
use jiff::Timestamp;

use super::{curve::Curve, run::Status, simulation::Simulation};
use crate::{
    agents::{AgentFile, Mind},
    ai::pool,
    app::{
        launch::Launch,
        signals::{Busy, Notice, take_finished},
        solutions::Solutions,
        states::Screen,
    },
    jobs::{self, evolving::WriteReport},
    lab::{
        evolve::{History, Method},
        runs::{
            BEST, CHAMPION, RunConfig, RunError, RunFolder, RunRecord, find_runs, generations_in,
        },
    },
    storage::{DataFolder, document::Document, fs},
};

#[derive(Message, Clone, Debug)]
pub enum Request {
    Overlay(PathBuf, bool),
    Delete(PathBuf),
    /// Writes a report to this file, of the run on the screen and the runs laid over it.
    Report(PathBuf),
    /// Saves the plan's method as a file in the data folder.
    SaveMethod,
}

pub struct SavedRun {
    pub path: PathBuf,
    pub config: RunConfig,
    pub generations: u64,
    /// Its best agent, and when that was written.
    pub best: Option<(Mind, Timestamp)>,
}

pub struct Overlay {
    pub path: PathBuf,
    pub config: RunConfig,
    /// The run's generations; empty until they have been read.
    pub history: History,
    pub curve: Curve,
    reading: Option<Task<Result<RunRecord, RunError>>>,
}

#[derive(Default)]
pub struct Listing {
    /// The saved runs, newest first.
    pub runs: Vec<SavedRun>,
    pub methods: Vec<Method>,
    /// What is wrong with each file that was skipped.
    pub broken: Vec<String>,
}

#[derive(Resource, Default)]
pub struct SavedRuns {
    pub listing: Listing,
    pub overlays: Vec<Overlay>,
    is_stale: bool,
    search: Option<Task<Listing>>,
    tasks: Vec<Option<Task<Notice>>>,
    /// The run on the screen when the folder was last listed.
    listed_with: Option<(Option<PathBuf>, Status, bool)>,
}

pub(super) fn mark_stale(mut saved_runs: ResMut<SavedRuns>) {
    saved_runs.is_stale = true;
}

/// The window's choice holds until the command line has bred the run further. The time is the last champion's.
fn best_in(run: &Path) -> Option<(Mind, Timestamp)> {
    let written = |file| fs::describe(&run.join(file)).map(|file| file.modified);
    let file = if written(BEST) >= written(CHAMPION) { BEST } else { CHAMPION };
    Some((AgentFile::read(&run.join(file)).ok()?.mind, written(CHAMPION)?))
}

fn list(data: &DataFolder) -> Listing {
    let mut listing = Listing::default();
    for path in find_runs(&data.runs()).into_iter().rev() {
        match RunConfig::in_folder(&path) {
            Ok(config) => listing.runs.push(SavedRun {
                generations: generations_in(&path),
                best: best_in(&path),
                path,
                config,
            }),
            Err(error) => listing.broken.push(error.to_string()),
        }
    }
    for (_, path) in Method::user_files(data) {
        match Method::read(&path) {
            Ok(method) => listing.methods.push(method),
            Err(error) => listing.broken.push(error.to_string()),
        }
    }
    listing
}

fn notice_for<T>(result: Result<T, impl Display>, done: impl FnOnce(T) -> String) -> Notice {
    match result {
        Ok(value) => Notice::Done(done(value)),
        Err(error) => Notice::problem(format!("Not done: {error}")),
    }
}

impl SavedRuns {
    pub fn is_reporting(&self) -> bool {
        !self.tasks.is_empty()
    }

    fn handle(
        &mut self,
        request: Request,
        simulation: &Simulation,
        solutions: &Solutions,
        data: DataFolder,
    ) {
        let task = match request {
            Request::Overlay(path, is_wanted) => {
                self.overlays.retain(|overlay| overlay.path != path);
                let Some(run) = self.listing.runs.iter().find(|run| is_wanted && run.path == path)
                else {
                    return;
                };
                let reading = Some(IoTaskPool::get().spawn(async move { RunRecord::read(&path) }));
                let (path, config, history) = (run.path.clone(), run.config.clone(), default());
                return self.overlays.push(Overlay {
                    path,
                    config,
                    history,
                    curve: default(),
                    reading,
                });
            }
            Request::Delete(path) => {
                self.overlays.retain(|overlay| overlay.path != path);
                IoTaskPool::get().spawn(async move {
                    notice_for(RunFolder::delete(&path), |()| "The run is deleted.".into())
                })
            }
            Request::Report(page) => {
                let shown = simulation.run.iter().filter_map(|run| run.folder.clone());
                let runs =
                    shown.chain(self.overlays.iter().map(|overlay| overlay.path.clone())).collect();
                let job =
                    WriteReport { runs, page: page.clone(), solutions: solutions.all().to_vec() };
                pool::start(None).spawn(async move {
                    notice_for(jobs::run(job).await, |()| {
                        format!("The report is in {}", page.display())
                    })
                })
            }
            Request::SaveMethod => {
                let method = simulation.plan.config.method.clone();
                IoTaskPool::get().spawn(async move {
                    notice_for(method.save(&data), |path| format!("Saved as {}", path.display()))
                })
            }
        };
        self.tasks.push(Some(task));
    }
}

pub(super) fn update(
    mut saved: ResMut<SavedRuns>,
    mut requests: MessageReader<Request>,
    (simulation, solutions): (Res<Simulation>, Res<Solutions>),
    (launch, screen): (Res<Launch>, Res<State<Screen>>),
    (mut busy, mut notices): (MessageWriter<Busy>, MessageWriter<Notice>),
) {
    let saved = &mut *saved;
    for request in requests.read() {
        saved.handle(request.clone(), &simulation, &solutions, launch.folder.clone());
    }
    for notice in saved.tasks.iter_mut().filter_map(take_finished) {
        notices.write(notice);
        saved.is_stale = true;
    }
    saved.tasks.retain(Option::is_some);

    let shown =
        simulation.run.as_ref().map(|run| (run.folder.clone(), run.status, run.is_settling()));
    saved.is_stale |= std::mem::replace(&mut saved.listed_with, shown) != saved.listed_with;
    if let Some(listing) = take_finished(&mut saved.search) {
        saved.listing = listing;
    }
    if saved.search.is_none() && std::mem::take(&mut saved.is_stale) {
        let data = launch.folder.clone();
        saved.search = Some(IoTaskPool::get().spawn(async move { list(&data) }));
    }

    let is_in_sight = **screen == Screen::Simulation;
    saved.overlays.retain_mut(|overlay| {
        match take_finished(&mut overlay.reading) {
            Some(Ok(record)) => overlay.history = record.history,
            Some(Err(error)) => {
                notices.write(Notice::problem(format!("Cannot show the run: {error}")));
                return false;
            }
            None => {}
        }
        let Overlay { curve, config, history, .. } = overlay;
        curve.follow_run(config, history, is_in_sight);
        true
    });
    let is_waiting = |overlay: &Overlay| overlay.reading.is_some() || overlay.curve.is_measuring();
    if saved.search.is_some() || saved.is_reporting() || saved.overlays.iter().any(is_waiting) {
        busy.write(Busy);
    }
}
