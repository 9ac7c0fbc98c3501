//! The files of a run: its recipe, a row a generation, and the agents that it ends with.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::{Generation, Recipe};
use crate::{
    ai::{About, Crossover, Name, Species, ur::Scenarios},
    store::{
        atomic::{self, WriteError},
        document::Document,
        label::Label,
        sheet::Sheet,
    },
};

const RECIPE: &str = "run.ron";
const GENERATIONS: &str = "generations.csv";
const CHAMPION: &str = "champion.agent.ron";
const MEAN: &str = "mean.agent.ron";

#[derive(Debug, thiserror::Error)]
pub enum CreateError {
    #[error("{} already holds a run, which is never overwritten; choose another folder", .0.display())]
    Taken(PathBuf),
    #[error(transparent)]
    Write(#[from] WriteError),
}

pub struct RunFolder {
    path: PathBuf,
    recipe: Recipe,
    generations: Sheet,
}

impl RunFolder {
    pub fn create(path: &Path, recipe: &Recipe) -> Result<Self, CreateError> {
        let taken = || CreateError::Taken(path.to_owned());
        if [GENERATIONS, CHAMPION, MEAN].iter().any(|file| path.join(file).exists()) {
            return Err(taken());
        }
        // Only one of several runs started at once can create this.
        match atomic::create(&path.join(RECIPE), &recipe.to_text()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(taken()),
            result => result?,
        }
        let mut generations = Sheet::new(&path.join(GENERATIONS))?;
        generations.row(header())?;
        Ok(Self { path: path.to_owned(), recipe: recipe.clone(), generations })
    }

    pub fn add(&mut self, generation: &Generation) -> Result<(), WriteError> {
        self.generations.row(row(generation))
    }

    /// Returns the champion's path.
    pub fn finish(
        self,
        name: &Name,
        about: Option<About>,
        last: &Generation,
    ) -> Result<PathBuf, WriteError> {
        let champion = self.path.join(CHAMPION);
        let mut agent = self.recipe.champion(name.clone(), last);
        agent.about = about.unwrap_or(agent.about);
        atomic::replace(&champion, &agent.to_text())?;
        let mean = self.recipe.mean(Label::trimmed(&format!("{name} mean")), last);
        atomic::replace(&self.path.join(MEAN), &mean.to_text())?;
        self.generations.finish()?;
        Ok(champion)
    }
}

fn header() -> impl Iterator<Item = String> {
    let totals = [
        "generation",
        "games",
        "champion_born",
        "best_fitness",
        "champion_v_greedy",
        "champion_v_greedy_low",
        "champion_v_greedy_high",
        "population_v_greedy",
    ];
    let shares = Crossover::ALL.map(|crossover| format!("share_{}", crossover.name()));
    let statistics = ["champion", "mean", "min", "q1", "median", "q3", "max"];
    let genes = Scenarios::GENES
        .iter()
        .flat_map(move |gene| statistics.map(|name| format!("{gene}_{name}")));
    totals.into_iter().map(String::from).chain(shares).chain(genes)
}

fn row(generation: &Generation) -> impl Iterator<Item = String> {
    let Generation { strength, population_strength, .. } = generation;
    let [low, high] = strength.interval();
    let rates =
        [generation.best_fitness, strength.win_rate(), low, high, population_strength.win_rate()];
    let genes = generation.spreads.iter().zip(&generation.champion.genome.genes);
    let genes = genes.flat_map(|(spread, &champion)| {
        [champion, spread.mean].into_iter().chain(spread.quartiles)
    });
    let fractions = generation.crossover_shares.into_iter().chain(genes).map(f64::from);
    let counts = [generation.number, generation.games, generation.champion.born]
        .map(|count| count.to_string());
    counts.into_iter().chain(rates.into_iter().chain(fractions).map(|value| format!("{value:.5}")))
}
