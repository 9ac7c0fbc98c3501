//! The job that breeds a run, from generation to generation without waiting for a frame; and the job
//! that reports on runs.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Job, link::Link};
use crate::{
    ai::Genome,
    games::ur::solve::Solution,
    lab::{
        evolve::{AnyEvolution, Ending, Generation, State, StyleMap},
        report::{self, NothingToDraw, Report},
        runs::{End, RunConfig, RunError, RunFolder, RunRecord, strength::Baseline},
    },
    storage::{
        DataFolder,
        atomic::{self, WriteError},
        names::{dated, portable_stem, variations},
    },
};

/// As many members as the screen has room for.
const MEMBERS_SHOWN: usize = 48;
const BETWEEN_UPDATES: Duration = Duration::from_millis(40);

#[derive(Serialize, Deserialize)]
pub struct Evolve {
    /// A new run's folder is this one, or a numbered one beside it.
    path: PathBuf,
    /// `None` for a run that is in its folder already.
    config: Option<RunConfig>,
    /// A new end for that run.
    generations: Option<u64>,
    #[serde(skip, default = "DataFolder::locate")]
    data: DataFolder,
}

#[derive(Default, Serialize, Deserialize)]
pub struct RunUpdate {
    /// The config and the folder of a run that has just been opened.
    pub opened: Option<(RunConfig, PathBuf)>,
    /// The generations that the run already had then.
    pub earlier: Vec<Generation>,
    pub bred: Vec<(Generation, Timestamp)>,
    /// The fraction of the current generation that is played, if it is a long one.
    pub progress: Option<f64>,
    pub problems: Vec<String>,
    /// An even sample of the latest generation, the fittest first, and the map as it stood then.
    pub population: Option<(Vec<Genome>, Option<StyleMap>)>,
    pub ending: Option<Ending>,
}

impl RunUpdate {
    fn show(&mut self, state: &State) {
        let ranked = state.ranked().unwrap_or_default();
        let shown = ranked.len().min(MEMBERS_SHOWN);
        let sample = (0..shown).map(|place| ranked[place * ranked.len() / shown].clone());
        self.population = Some((sample.collect(), state.style_map().cloned()));
    }
}

impl Evolve {
    pub fn new(config: RunConfig, data: DataFolder) -> Self {
        let path = data.runs().join(dated(&portable_stem(&config.method.name)));
        Self { path, config: Some(config), generations: None, data }
    }

    pub fn saved(path: PathBuf, generations: Option<u64>, data: DataFolder) -> Self {
        Self { path, config: None, generations, data }
    }

    fn begin(&self, mut config: RunConfig) -> Result<Breeding, RunError> {
        config.find_starts(&self.data)?;
        let benchmark = config.find_benchmark(&self.data)?;
        let evolution =
            config.start(&config.with_engines(&benchmark, &self.data)?, State::default())?;
        let mut update = RunUpdate::default();
        let stem = self.path.file_name().unwrap_or_default().to_string_lossy();
        for path in variations(&stem).map(|name| self.path.with_file_name(name)) {
            match RunFolder::reserve(&path, &config, &benchmark).and_then(|()| self.open(&path)) {
                Err(RunError::Taken(_)) => {}
                Err(error) => {
                    update.problems.push(format!("This run is not being kept: {error}"));
                    break;
                }
                breeding => return breeding,
            }
        }
        Ok(Breeding { evolution, run_folder: None, is_saved: true, update })
    }

    fn open(&self, path: &Path) -> Result<Breeding, RunError> {
        let end = End { generations: self.generations, budget: None };
        let (run_folder, evolution) = RunFolder::open(path, end, &self.data)?;
        let mut earlier = RunRecord::read(path)?.history.all().to_vec();
        // The checkpoint has the latest generation in more detail than its row does.
        earlier.pop();
        earlier.extend(evolution.state().latest().cloned());
        let opened = Some((run_folder.config.clone(), path.into()));
        let mut update = RunUpdate { opened, earlier, ..RunUpdate::default() };
        update.show(evolution.state());
        Ok(Breeding { evolution, run_folder: Some(run_folder), is_saved: true, update })
    }
}

impl Job for Evolve {
    type Update = RunUpdate;
    /// The error is why it could not start.
    type Output = Result<(), String>;

    fn reads(&self, path: &Path) -> bool {
        let is_own = path.to_string_lossy().starts_with(&*self.path.to_string_lossy());
        is_own || path.starts_with(self.data.agents())
    }

    async fn run(mut self, mut link: Link<RunUpdate>) -> Self::Output {
        let breeding = match self.config.take() {
            Some(config) => self.begin(config),
            None => self.open(&self.path),
        };
        let (mut breeding, mut told) =
            (breeding.map_err(|error| error.to_string())?, Instant::now());
        while let Some(order) = link.order().await {
            let is_over = breeding.evolution.ending().is_some();
            if is_over || breeding.evolution.generation() >= order.limit {
                if is_over || !order.is_running {
                    breeding.save();
                }
                link.send(breeding.take_update());
                link.wait().await;
            } else if breeding.advance().await && told.elapsed() >= BETWEEN_UPDATES {
                link.send(breeding.take_update());
                told = Instant::now();
            }
        }
        breeding.save();
        link.send(breeding.take_update());
        Ok(())
    }
}

struct Breeding {
    evolution: AnyEvolution,
    /// `None` where the data folder cannot be written.
    run_folder: Option<RunFolder>,
    is_saved: bool,
    /// What has yet to be reported.
    update: RunUpdate,
}

impl Breeding {
    /// Returns whether the run goes on. Its last generation is reported only once it is saved.
    async fn advance(&mut self) -> bool {
        let finished = self.evolution.advance().await;
        self.write(|run_folder, evolution| run_folder.record(evolution, finished.as_ref()));
        self.is_saved = false;
        if let Some(generation) = finished {
            self.update.show(self.evolution.state());
            self.update.bred.push((generation, Timestamp::now()));
        }
        self.evolution.ending().is_none()
    }

    fn take_update(&mut self) -> RunUpdate {
        let (progress, ending) = (self.evolution.progress(), self.evolution.ending());
        RunUpdate { progress, ending, ..std::mem::take(&mut self.update) }
    }

    fn save(&mut self) {
        if !std::mem::replace(&mut self.is_saved, true) {
            self.write(RunFolder::save);
        }
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut RunFolder, &AnyEvolution) -> Result<(), WriteError>,
    ) {
        let written = self.run_folder.as_mut().map(|run_folder| write(run_folder, &self.evolution));
        if let Some(Err(error)) = written {
            self.update.problems.push(format!("This run is no longer being kept: {error}"));
            self.run_folder = None;
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct WriteReport {
    pub runs: Vec<PathBuf>,
    pub page: PathBuf,
    #[serde(skip)]
    pub solutions: Vec<Solution>,
}

impl WriteReport {
    async fn write(self) -> anyhow::Result<()> {
        let records = self.runs.iter().map(|run| RunRecord::read(run)).collect::<Result<_, _>>()?;
        let (groups, _) = report::sort(records);
        anyhow::ensure!(!groups.is_empty(), NothingToDraw);
        let tables = groups.iter().map(|group| {
            let rules = group.config().rules.ur()?;
            self.solutions.iter().find(|solution| solution.serves(rules)).cloned()
        });
        let baselines = Baseline::for_all(tables.collect());
        let report = Report::measure(groups.into_iter().zip(baselines).collect(), || {}).await;
        Ok(atomic::replace(&self.page, &report.page())?)
    }
}

impl Job for WriteReport {
    type Update = ();
    type Output = Result<(), String>;

    fn reads(&self, path: &Path) -> bool {
        self.runs.iter().any(|run| path.starts_with(run))
    }

    async fn run(self, _: Link<()>) -> Self::Output {
        self.write().await.map_err(|error| error.to_string())
    }
}
