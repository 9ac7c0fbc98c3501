//! Takes runs to their ends, one after another, and says how they did.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::Result;
use bevy_tasks::block_on;
use serde_json::{Value, json};
use tracing::{debug, info};

use super::styles;
use crate::{
    cli::{
        context::Context,
        failure::{interrupted, run_failure},
        output::{self, BOLD},
    },
    lab::{
        evolve::{Ending, Generation, StyleMap},
        runs::{CHAMPION, End, RunConfig, RunFolder, STYLES, strength::Baseline},
        tally::Rate,
    },
    wording::{count, counted, percent, quoted_path, rate},
};

struct Outcome {
    path: PathBuf,
    config: RunConfig,
    ending: Option<Ending>,
    /// The last generation; `None` if the run was interrupted in its first.
    last: Option<Generation>,
    /// The games of every kind that this command has played for the run.
    games: u64,
    seconds: f64,
    /// The last generation's best fitness in each population.
    best_fitness: Option<Vec<f64>>,
    /// The champion against greedy, and against perfect play where there is a table.
    strengths: Vec<(Baseline, Rate)>,
    map: Option<StyleMap>,
}

pub fn run_all(context: &Context, folder: &Path, runs: &[PathBuf]) -> Result<()> {
    let mut outcomes = Vec::new();
    for (number, path) in (1..).zip(runs) {
        let caption = (runs.len() > 1).then(|| format!("run {number} of {}: ", runs.len()));
        outcomes.push(run(context, path, &caption.unwrap_or_default())?);
        if interrupted() {
            let folder = quoted_path(folder);
            output::remark(&format!("To go on: ur evolve --resume {folder}"));
            break;
        }
    }
    match &outcomes[..] {
        [outcome] if RunFolder::is_a_run(folder) || folder.is_file() => {
            context.report(outcome.to_json(), &outcome.to_text())
        }
        _ => report_all(context, folder, &outcomes),
    }
}

fn run(context: &Context, path: &Path, caption: &str) -> Result<Outcome> {
    let (mut run_folder, mut evolution) =
        RunFolder::open(path, End::default(), &context.folder).map_err(run_failure)?;
    let (started, games_before) =
        (Instant::now(), evolution.state().latest().map_or(0, Generation::all_games));
    let bar = output::progress(run_folder.config.method.generations, "generations")
        .with_position(evolution.generation());
    bar.reset_eta();
    while !interrupted() && evolution.ending().is_none() {
        let finished = block_on(evolution.advance());
        run_folder.record(&evolution, finished.as_ref())?;
        if let Some(Generation { number, strength: (strength, _), .. }) = finished {
            debug!(number, strength, "a generation has played");
            let cells = evolution
                .state()
                .style_map()
                .map(|map| counted(map.elites.len() as u64, "style") + ", and ");
            let (cells, strength) = (cells.unwrap_or_default(), percent(strength));
            bar.set_message(format!("{caption}{cells}the champion beats greedy in {strength}"));
            bar.inc(1);
        } else if let Some(part) = evolution.progress() {
            let part = percent(part);
            bar.set_message(format!("{caption}{part} of this generation's games are played"));
        }
    }
    run_folder.save(&evolution)?;
    let (seconds, last, config) =
        (started.elapsed().as_secs_f64(), evolution.state().latest().cloned(), run_folder.config);
    drop(bar);
    info!(generations = evolution.generation(), path = %path.display(), "the run is over");

    let perfect = context.stored_solution(config.rules).map(Baseline::Perfect);
    let measure = |baseline: Baseline| {
        let games = baseline.precise_games(config.rules);
        let rate = block_on(baseline.measure_champion(&config, last.as_ref()?, games));
        Some((baseline, rate))
    };
    let strengths = [Baseline::Greedy].into_iter().chain(perfect).filter_map(measure).collect();
    let games = last.as_ref().map_or(0, Generation::all_games) - games_before;
    let best_fitness =
        last.as_ref().and_then(|last| evolution.state().best_fitness(last.champion.genomes.len()));
    let (path, ending) = (path.into(), evolution.ending());
    let map = evolution.state().style_map().cloned();
    Ok(Outcome { map, best_fitness, path, config, ending, last, games, seconds, strengths })
}

impl Outcome {
    fn total(&self, of: impl Fn(&Generation) -> u64) -> u64 {
        self.last.as_ref().map_or(0, of)
    }

    fn ending(&self) -> (&'static str, &'static str) {
        match self.ending {
            Some(Ending::Generations) => ("generations", "Finished"),
            Some(Ending::Budget) => ("budget", "Spent its budget"),
            Some(Ending::Plateau) => ("plateau", "Reached a plateau"),
            None => ("interrupted", "Interrupted"),
        }
    }

    fn to_json(&self) -> Value {
        let against = |is_perfect: bool| {
            let (baseline, (win_rate, interval)) =
                self.strengths.iter().find(|(baseline, _)| baseline.is_perfect() == is_perfect)?;
            let games = baseline.precise_games(self.config.rules);
            Some(json!({"games": games, "win_rate": win_rate, "interval": interval}))
        };
        let mut json = json!({
                    "rules": self.config.rules,
                    "method": self.config.method.name,
                    "genome": self.config.genome,
                    "seed": self.config.seed,
                    "generations": self.total(|last| last.number),
                    "ending": self.ending().0,
                    "games": self.total(|last| last.games),
                    "title_games": self.total(|last| last.title_games),
                    "measuring_games": self.total(|last| last.measuring_games),
                    "best_fitness": self.best_fitness,
                    "seconds": self.seconds,
                    "folder": self.path.display().to_string(),
                    "champion": self.last.as_ref().map(|_| self.path.join(CHAMPION).display().to_string()),
                    "against_greedy": against(false),
                    "against_perfect": against(true),
        });
        if self.config.is_map() {
            json["styles"] = styles::to_json(&self.config, &self.path, self.map.as_ref());
        }
        json
    }

    fn to_text(&self) -> String {
        let Some(last) = &self.last else { return "Interrupted in the first generation.".into() };
        let RunConfig { rules, seed, .. } = self.config;
        let (ending, number, method) =
            (self.ending().1, count(last.number), &self.config.method.name);
        let mut lines = vec![format!("{ending} at generation {number} of the {method} method.")];
        if let Some(&[first, second]) = self.best_fitness.as_deref() {
            lines.push(format!(
                "The best fitness is {first:.3} in the first seat, and {second:.3} in the second."
            ));
        }
        for (baseline, (win_rate, interval)) in &self.strengths {
            let (opponent, rate) = (baseline.name(), rate(*win_rate, *interval));
            let games = count(baseline.precise_games(rules));
            lines.push(format!("{BOLD}Against {opponent}, the champion wins {rate}{BOLD:#} over {games} fresh games."));
        }
        if let Some(map) = &self.map {
            let (count, folder) =
                (counted(map.elites.len() as u64, "style"), self.path.join(STYLES));
            lines.push(styles::to_text(&self.config, map));
            lines.push(format!("The map has {count}, each a file in {}", folder.display()));
        }
        lines.push(output::effort(self.games, self.seconds, rules, seed));
        lines.push(format!("Saved as {}", self.path.join(CHAMPION).display()));
        lines.join("\n")
    }
}

fn report_all(context: &Context, folder: &Path, outcomes: &[Outcome]) -> Result<()> {
    let seconds: f64 = outcomes.iter().map(|outcome| outcome.seconds).sum();
    let games: u64 = outcomes.iter().map(|outcome| outcome.total(|last| last.games)).sum();
    let row = |outcome: &Outcome| {
        let name = outcome.path.strip_prefix(folder).unwrap_or(&outcome.path).display().to_string();
        let strength = |index: usize| {
            let words = |(_, (rate, [low, high])): &(_, Rate)| {
                format!("{} ±{:.1}", percent(*rate), 50.0 * (high - low))
            };
            outcome.strengths.get(index).map_or("-".into(), words)
        };
        let (generations, games) =
            (outcome.total(|last| last.number), outcome.total(|last| last.games));
        let seed = outcome.config.seed.to_string();
        vec![name, seed, count(generations), count(games), strength(0), strength(1)]
    };
    let heading = ["Run", "Seed", "Generations", "Games", "v greedy", "v perfect"];
    let rows: Vec<_> = outcomes.iter().map(row).collect();
    let text = format!(
        "{}\nThe wins are each champion's, on fresh dice, with a 95% interval.\n{} in {seconds:.1} s. To draw them: ur report {} --out report.html",
        output::table("<", &heading, &rows),
        counted(outcomes.len() as u64, "run"),
        quoted_path(folder),
    );
    let runs: Vec<_> = outcomes.iter().map(Outcome::to_json).collect();
    context.report(json!({"games": games, "seconds": seconds, "runs": runs}), &text)
}
