mod running;
mod styles;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{
    context::Context,
    failure::{bad_input, interrupted, run_failure},
};
use crate::{
    agents::{About, GenomeKind, Name},
    engine::{EngineCommand, list::EngineList},
    lab::{
        evolve::{
            Method, SetupError,
            fields::{NONE, list_from_text, list_to_text},
        },
        runs::{
            End, MOST_RUNS, Plan, RunConfig, RunError, RunFolder, find_runs,
            sweep::{self, Setting},
        },
        training::TrainingMethod,
    },
    suggest::excerpt,
};

const AFTER_HELP: &str = "\
DIR gets champion.agent.ron (the run's best agent), mean.agent.ron (the last generation's mean), generations.csv, population.csv, \
run.ron and a checkpoint; with --method styles, also an agent for each style in DIR/styles. Several runs get a folder each under DIR. However a run is stopped, --resume goes on with it.

Examples:
  ur evolve --method cma --out my-run
  ur play --dark my-run/champion.agent.ron
  ur evolve --set mutation=0,0.01,0.1 --replicates 5 --out sweep
  ur report sweep --out sweep.html";

/// Breed agents with a genetic algorithm
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, allow_negative_numbers = true)]
pub struct Arguments {
    /// The folder for the run's files. An existing run is never overwritten
    #[arg(long, value_name = "DIR", required_unless_present = "resume")]
    out: Option<PathBuf>,
    /// Go on with the run in this folder, or with all those under it
    #[arg(long, value_name = "DIR", conflicts_with = "out")]
    resume: Option<PathBuf>,
    /// End after this many in all [default: the method's; no limit with --plateau or --budget]
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// End with the generation in which this many games in all have decided fitness, to compare methods at equal cost
    #[arg(long, value_name = "GAMES")]
    budget: Option<u64>,
    /// An agent or an engine for the members to play, in place of the method's opponents; give it again for more. With --resume, it allows a run's engine
    #[arg(long, value_name = "AGENT")]
    benchmark: Vec<String>,
    #[command(flatten)]
    new: NewRun,
}

#[derive(clap::Args)]
#[group(skip)]
struct NewRun {
    /// A name from `ur methods`, or the path of a method file [default: the genome's; in Ur, round-robin]
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// In Ur, classic (the 30 published genes), rich or neural; `ur methods --game NAME` lists another game's [default: the game's first; for es in Ur, neural]
    #[arg(long, value_name = "NAME")]
    genome: Option<GenomeKind>,
    /// Change any setting of the method, or method, genome, rules or without; several values make a run of each
    #[arg(long, value_name = "KEY=V1,V2")]
    set: Vec<Setting>,
    /// Make this many runs of each, with the seeds from --seed upwards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS))]
    replicates: Option<u64>,
    /// Leave out a gene, or a series such as spaces_pre: no move hits it
    #[arg(long, value_name = "GENE")]
    without: Vec<String>,
    /// Draw the first generation around this agent, which has the genome that is bred
    #[arg(long, value_name = "AGENT")]
    start: Option<String>,
    /// Agents in each generation, up to 100,000
    #[arg(long, value_name = "N")]
    population: Option<u64>,
    /// End once the last N generations are no stronger than the N before them
    #[arg(long, value_name = "N")]
    plateau: Option<u64>,
    /// The chance of a mutation
    #[arg(long, value_name = "FRACTION")]
    mutation: Option<f32>,
    /// The share of children that are wholly random
    #[arg(long, value_name = "FRACTION")]
    newcomers: Option<f32>,
    /// Games in which each generation's fittest challenges the champion; with 0 the last fittest is the champion
    #[arg(long, value_name = "N")]
    title_games: Option<u64>,
    /// Games against greedy behind each point of the strength curves; they never steer the run
    #[arg(long, value_name = "N")]
    measure_games: Option<u64>,
    /// The champion's name [default: Champion]
    #[arg(long, value_name = "TEXT")]
    name: Option<Name>,
    /// The champion's line in the menu [default: how it was bred]
    #[arg(long, value_name = "TEXT")]
    about: Option<About>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        // From here on, Ctrl-C waits until the folders are consistent.
        interrupted();
        self.allow_engines(context)?;
        let Some(folder) = &self.resume else {
            let folder = self.out.clone().unwrap_or_default();
            return running::run_all(context, &folder, &self.reserve(context, &folder)?);
        };
        let contradicts = |run: &PathBuf| {
            RunConfig::in_folder(run).is_ok_and(|config| context.contradicts(config.rules))
        };
        let new = &self.new;
        let others = [
            ("seed", context.is_seed_chosen),
            (context.rules_flag(), find_runs(folder).iter().any(contradicts)),
            ("set", !new.set.is_empty()),
            ("replicates", new.replicates.is_some()),
            ("name", new.name.is_some()),
            ("about", new.about.is_some()),
        ];
        let others = others.into_iter().filter_map(|(key, is_given)| is_given.then_some(key));
        let mut given = self.flags().map(|(key, _)| key).chain(others);
        if let Some(flag) = given.find(|key| !["generations", "budget", "benchmark"].contains(key))
        {
            return Err(bad_input(format!(
                "a run goes on with the settings that it began with; leave out --{}",
                flag.replace('_', "-")
            )));
        }
        Plan::finish_under(folder).map_err(run_failure)?;
        let runs = find_runs(folder);
        if runs.is_empty() {
            return Err(bad_input(RunError::Missing(folder.clone())));
        }
        // Every run is told its new end at once, in case this command is stopped too.
        let end = End { generations: self.generations, budget: self.budget };
        self.check_flags()?;
        for run in &runs {
            self.check_benchmark(run)?;
        }
        for run in runs.iter().filter(|_| end != End::default()) {
            RunFolder::open(run, end, &context.folder).map_err(run_failure)?;
        }
        running::run_all(context, folder, &runs)
    }

    /// Notes the engines that are typed as a benchmark, so that the run may start them now and when it resumes.
    fn allow_engines(&self, context: &Context) -> Result<()> {
        let set =
            self.new.set.iter().filter(|setting| setting.is("benchmark")).flat_map(Setting::values);
        let typed = set
            .chain(&self.benchmark)
            .flat_map(|list| list_from_text(list))
            .filter(|name| EngineCommand::is_meant(name));
        let commands: Vec<EngineCommand> =
            typed.map(|name| name.parse()).collect::<Result<_, _>>().map_err(bad_input)?;
        for command in commands {
            EngineList::change(&context.folder, |list| {
                let new = (!list.benchmarks.contains(&command)).then_some(command);
                list.benchmarks.extend(new);
            })?;
        }
        Ok(())
    }

    fn check_benchmark(&self, run: &Path) -> Result<()> {
        let Ok(config) = RunConfig::in_folder(run) else { return Ok(()) };
        match self.benchmark.iter().find(|typed| !config.method.benchmark.contains(typed)) {
            Some(other) => Err(bad_input(format!(
                "`{}` is not in the benchmark that {} began with",
                excerpt(other),
                run.display()
            ))),
            None => Ok(()),
        }
    }

    /// Tries each flag's value on its own, so that an error can name the flag.
    fn check_flags(&self) -> Result<()> {
        for (key, value) in self.flags() {
            if let Err(SetupError::Value { cause, .. }) = Method::default().set(key, &value, &[]) {
                return Err(bad_input(format!("--{} {cause}", key.replace('_', "-"))));
            }
        }
        Ok(())
    }

    /// Checks every run, and only then makes their folders.
    fn reserve(&self, context: &Context, folder: &Path) -> Result<Vec<PathBuf>> {
        let unknown =
            self.new.method.as_deref().filter(|name| Method::find(name, &context.folder).is_err());
        if let Some(method) = unknown.and_then(|name| name.parse::<TrainingMethod>().ok()) {
            return Err(bad_input(format!(
                "that method is a training: ur train --method {} --out FILE",
                method.name()
            )));
        }
        let mut base = RunConfig::usual(context.rules, context.seed);
        base.name = self.new.name.clone().unwrap_or(base.name);
        base.about.clone_from(&self.new.about);
        let mut settings = self.new.set.clone();
        self.check_flags()?;
        settings.extend(self.flags().map(|(key, value)| Setting::single(key, value)));
        let has_budget = settings.iter().any(|setting| setting.is("budget"));
        for (is_implied, key, value) in [
            (has_budget || self.new.plateau.is_some(), "generations", NONE),
            (has_budget, "plateau", NONE),
            (!self.benchmark.is_empty(), "opponents", "Benchmark"),
        ] {
            if is_implied && !settings.iter().any(|setting| setting.is(key)) {
                settings.push(Setting::single(key, value));
            }
        }
        let runs = sweep::expand(&base, &settings, self.new.replicates, &context.folder)
            .map_err(run_failure)?;
        Plan::new(runs, &context.folder).and_then(|plan| plan.reserve(folder)).map_err(run_failure)
    }

    /// The given flags that are short for `--set KEY=VALUE`, as keys and values.
    fn flags(&self) -> impl Iterator<Item = (&'static str, String)> {
        let new = &self.new;
        let whole = |value: Option<u64>| value.map(|value| value.to_string());
        let fraction = |value: Option<f32>| value.map(|value| value.to_string());
        // An engine's command runs on to the next engine, so the others go first.
        let mut benchmark = self.benchmark.clone();
        benchmark.sort_by_key(|name| EngineCommand::is_meant(name));
        let flags = [
            ("benchmark", (!benchmark.is_empty()).then(|| list_to_text(&benchmark))),
            ("start", new.start.clone()),
            ("budget", whole(self.budget)),
            ("method", new.method.clone()),
            ("genome", new.genome.map(|genome| genome.name().into())),
            ("without", (!new.without.is_empty()).then(|| new.without.join(","))),
            ("population", whole(new.population)),
            ("generations", whole(self.generations)),
            ("plateau", whole(new.plateau)),
            ("mutation", fraction(new.mutation)),
            ("newcomers", fraction(new.newcomers)),
            ("title_games", whole(new.title_games)),
            ("measure_games", whole(new.measure_games)),
        ];
        flags.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}
