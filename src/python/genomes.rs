//! Genomes as rows of numbers: what they are, how well they play, and their agent files.

use std::{ffi::OsString, ops::Range, path::PathBuf};

use anyhow::{Result, bail};
use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use super::calling::{interruptibly, parse_rules, value_error};
use crate::{
    agents::{AgentFile, GenomeKind, Playable, library},
    ai::{
        Genome, Species,
        fixture::{Contestant, Fixture},
        pool::{self, Grain},
    },
    cli::{self, context::Context, failure::bad_input, series::until_stopped},
    games::{Rules, with_game},
    rules::chance::Seed,
    storage::{
        DataFolder, atomic,
        document::{Document, Format},
    },
};

/// With no name, the game's usual kind.
fn kind_of(rules: Rules, name: Option<&str>) -> PyResult<GenomeKind> {
    let kind = name.map_or(Ok(GenomeKind::usual(rules.game())), str::parse).map_err(value_error)?;
    kind.check_game(rules.game()).map_err(value_error)?;
    Ok(kind)
}

fn genomes(kind: GenomeKind, rows: &PyReadonlyArray2<f64>) -> PyResult<Vec<Genome>> {
    let (layout, rows) = (kind.layout(), rows.as_array());
    if rows.ncols() != layout.genes.len() {
        let game = kind.game;
        let fitting = GenomeKind::of_game(game)
            .into_iter()
            .find(|other| other.layout().genes.len() == rows.ncols());
        let hint =
            fitting.map(|other| format!("; did you mean genome='{other}'?")).unwrap_or_default();
        return Err(value_error(format!(
            "the `{kind}` genome has {} genes, not {}{hint}",
            layout.genes.len(),
            rows.ncols()
        )));
    }
    let [least, most] = layout.bounds;
    if let Some(((row, gene), value)) =
        rows.indexed_iter().find(|(_, value)| !(least..=most).contains(&(**value as f32)))
    {
        let name = &layout.genes[gene].name;
        return Err(value_error(format!(
            "row {row}, gene {gene} (`{name}`): a gene is a number from {least} to {most}, not {value}"
        )));
    }
    Ok(rows
        .outer_iter()
        .map(|row| Genome::new(row.iter().map(|&gene| gene as f32).collect()))
        .collect())
}

/// A genome's name, the names of its genes, their bounds, and the range that random ones are drawn in.
type Description = (String, Vec<String>, [f32; 2], [f32; 2]);

#[pyfunction]
pub fn describe_genome(rules: &str, name: Option<&str>) -> PyResult<Description> {
    let kind = kind_of(parse_rules(rules)?, name)?;
    let layout = kind.layout();
    Ok((
        kind.name().into(),
        layout.genes.iter().map(|gene| gene.name.clone()).collect(),
        layout.bounds,
        layout.range,
    ))
}

#[pyfunction]
pub fn genes_of(rules: &str, agent: &str) -> PyResult<Vec<f32>> {
    let agent = library::find(&DataFolder::locate(), parse_rules(rules)?, agent, &[])
        .map_err(value_error)?;
    let (_, genome) = agent
        .file
        .mind
        .genome()
        .ok_or_else(|| value_error(format!("`{}` has no genome", agent.name)))?;
    Ok(genome.genes.clone())
}

/// `genes` has one row. With no path, the agent joins the library. Gives the file's path.
#[pyfunction]
pub fn save_agent(
    py: Python,
    rules: &str,
    genome: Option<&str>,
    genes: PyReadonlyArray2<f64>,
    name: &str,
    about: &str,
    path: Option<PathBuf>,
) -> PyResult<PathBuf> {
    let kind = kind_of(parse_rules(rules)?, genome)?;
    let agent = AgentFile {
        format: Format,
        name: name.parse().map_err(|cause| value_error(format!("`name`: {cause}")))?,
        about: about.parse().map_err(|cause| value_error(format!("`about`: {cause}")))?,
        origin: None,
        mind: kind.mind(&genomes(kind, &genes)?),
    };
    interruptibly(py, |_| match path {
        Some(path) => Ok(atomic::replace(&path, &agent.to_text()).map(|()| path)?),
        None => Ok(library::save(&DataFolder::locate(), &agent)?.path),
    })
}

#[pyfunction]
pub fn evaluate<'py>(
    py: Python<'py>,
    flags: Vec<OsString>,
    rules: &str,
    genome: Option<&str>,
    genes: PyReadonlyArray2<f64>,
    against: &str,
    games: u64,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let kind = kind_of(parse_rules(rules)?, genome)?;
    let genomes = genomes(kind, &genes)?;
    let rates = interruptibly(py, |_| {
        let context = cli::context_of(&flags)?;
        with_game!(context.rules, game => win_rates(&context, game, (kind, &genomes), against, games))
    })?;
    Ok(PyArray1::from_vec(py, rates))
}

/// Each genome plays the games that it would in a match with this seed.
fn win_rates<G: Playable>(
    context: &Context,
    game: G,
    (kind, genomes): (GenomeKind, &[Genome]),
    against: &str,
    games: u64,
) -> Result<Vec<f64>> {
    let (rival, series) = (context.bot::<G>(&context.agent(against)?)?, Seed(context.seed));
    let members: Vec<_> = G::species(kind)
        .iter()
        .flat_map(|species| genomes.iter().map(|genome| species.express(genome)))
        .collect();
    let total = games
        .checked_mul(members.len() as u64)
        .ok_or_else(|| bad_input("that is too many games"))?;
    let grain = Grain::BATCHED.for_players(members.first().into_iter().chain([&rival]));
    // Each piece of work gives the half points of each row that it has met.
    let work = move |numbers: Range<u64>| {
        let rows = (numbers.start / games..numbers.end.div_ceil(games)).map(|row| {
            (
                row as usize,
                numbers.start.saturating_sub(row * games)..games.min(numbers.end - row * games),
            )
        });
        let mut fixtures = Vec::with_capacity((numbers.end - numbers.start) as usize);
        for (row, indices) in rows.clone() {
            fixtures
                .extend(indices.map(|index| Fixture::new([&members[row], &rival], series, index)));
        }
        let results = Contestant::play_all(&game, &fixtures);
        let mut points =
            results.iter().map(|result| result.winner().map_or(1, |winner| 2 - 2 * winner as u64));
        rows.map(|(row, indices)| (row, points.by_ref().take(indices.count()).sum())).collect()
    };
    let mut half_points = vec![0; genomes.len()];
    let play = pool::for_each(0..total, grain, work, |(row, points): (usize, u64)| {
        half_points[row] += points
    });
    if until_stopped(play).is_none() {
        bail!("interrupted");
    }
    Ok(half_points.into_iter().map(|points| points as f64 / games as f64 / 2.0).collect())
}
