use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use bevy_tasks::block_on;
use serde_json::json;
use tracing::{debug, info};

use super::{
    Context,
    failure::{bad_input, interrupted},
    output::{self, BOLD},
};
use crate::{
    ai::{About, Name, Species, ur::Scenarios},
    lab::evolve::{
        Ending, Method, Recipe, Settings, measure_champion,
        run_folder::{CreateError, RunFolder},
    },
    suggest::{UnknownName, by_name},
    wording::{count, percent, rate},
};

const AFTER_HELP: &str = "\
DIR gets champion.agent.ron (the run's best agent), mean.agent.ron (the last generation's normalised mean), \
generations.csv and run.ron. Ctrl-C ends the run early and still writes them.

Example: ur evolve --seed 1 --out my-run && ur play --dark my-run/champion.agent.ron";

/// Breed agents with a genetic algorithm
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, allow_negative_numbers = true)]
pub struct Arguments {
    /// The folder for the run's files. An existing run is never overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// round-robin (all against all, from both seats) or paired (one game each)
    #[arg(long, value_name = "NAME", default_value = "round-robin")]
    method: Method,
    /// The kind of genome: classic has the 30 published genes
    #[arg(long, value_name = "NAME", default_value = Scenarios::NAME, value_parser = genome_name)]
    genome: String,
    /// Agents in each generation [default: 100]
    #[arg(long, value_name = "N")]
    population: Option<usize>,
    /// End after this many [default: 300, or 1000 for paired; no limit with --plateau]
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// End once the last N generations are no stronger than the N before them
    #[arg(long, value_name = "N")]
    plateau: Option<u64>,
    /// Each gene's chance of a fresh value in a child [default: 0.01]
    #[arg(long, value_name = "FRACTION")]
    mutation: Option<f32>,
    /// The share of each generation that is wholly random [default: 0.05]
    #[arg(long, value_name = "FRACTION")]
    newcomers: Option<f32>,
    /// Games in which each generation's fittest challenges the champion; with 0 the last fittest is the champion [default: 400, or 0 for paired]
    #[arg(long, value_name = "N")]
    title_games: Option<u64>,
    /// Games against greedy behind each point of the strength curves; they never steer the run [default: 400]
    #[arg(long, value_name = "N")]
    measure_games: Option<u64>,
    /// The champion's name
    #[arg(long, value_name = "TEXT", default_value = "Champion")]
    name: Name,
    /// The champion's line in the menu [default: how it was bred]
    #[arg(long, value_name = "TEXT")]
    about: Option<About>,
}

fn genome_name(text: &str) -> Result<String, UnknownName> {
    by_name("genome", text, &[Scenarios::NAME], |name| name).map(String::from)
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let recipe = Recipe::new(context.rules, self.settings(), context.seed);
        let mut run = recipe.start().map_err(|invalid| bad_input(format!("--{invalid}")))?;
        let mut folder = RunFolder::create(&self.out, &recipe).map_err(|error| match error {
            CreateError::Taken(_) => bad_input(error),
            CreateError::Write(error) => error.into(),
        })?;

        let started = Instant::now();
        let bar = output::progress(recipe.settings.generations, "generations");
        let last = loop {
            let generation = block_on(run.step());
            folder.add(&generation)?;
            let strength = generation.strength.win_rate();
            debug!(generation.number, strength, "a generation has played");
            bar.set_message(format!("the champion beats greedy in {}", percent(strength)));
            bar.inc(1);
            if interrupted() || run.ending().is_some() {
                break generation;
            }
        };
        let seconds = started.elapsed().as_secs_f64();
        drop(bar);
        let champion = folder.finish(&self.name, self.about.clone(), &last)?;
        let strength = block_on(measure_champion::<Scenarios>(context.rules, context.seed, &last));
        info!(last.number, strength = strength.win_rate(), "the run is over");

        let (ending, why) = match run.ending() {
            Some(Ending::Generations) => ("generations", "Finished"),
            Some(Ending::Plateau) => ("plateau", "Reached a plateau"),
            None => ("interrupted", "Interrupted"),
        };
        let json = json!({
            "rules": context.rules,
            "method": self.method.name(),
            "genome": self.genome,
            "seed": context.seed,
            "generations": last.number,
            "ending": ending,
            "games": last.games,
            "title_games": last.title_games,
            "measuring_games": last.measuring_games,
            "seconds": seconds,
            "champion": champion.display().to_string(),
            "against_greedy": {"games": strength.games, "win_rate": strength.win_rate(), "interval": strength.interval()},
        });
        let lines = [
            format!("{why} at generation {} of a {} run.", count(last.number), self.method.name()),
            format!(
                "{BOLD}The champion beats greedy in {}{BOLD:#} of {} fresh games.",
                rate(strength.win_rate(), strength.interval()),
                count(strength.games),
            ),
            output::effort(last.all_games(), seconds, context),
            format!("Saved as {}", champion.display()),
        ];
        context.report(json, &lines.join("\n"))
    }

    fn settings(&self) -> Settings {
        let preset = self.method.preset();
        Settings {
            population: self.population.unwrap_or(preset.population),
            mutation: self.mutation.unwrap_or(preset.mutation),
            newcomers: self.newcomers.unwrap_or(preset.newcomers),
            generations: self.generations.or(preset.generations.filter(|_| self.plateau.is_none())),
            plateau: self.plateau,
            title_games: self.title_games.unwrap_or(preset.title_games),
            measure_games: self.measure_games.unwrap_or(preset.measure_games),
            ..preset
        }
    }
}
