//! Everything that decides a run of evolution, and the agent files that it yields.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{error::RunError, files::CONFIG};
use crate::{
    agents::{About, AgentFile, GenomeKind, Mind, Name, Origin, Playable, library},
    ai::{GeneSet, Genome},
    games::{GameName, Rules, ur::Ur, with_game},
    lab::evolve::{
        AnyEvolution, Evolution, Generation, Method, Setup, SetupError, State,
        fields::list_to_text, method::ENDINGS, parts::Replacement,
    },
    storage::{
        DataFolder,
        document::{Document, Format, InvalidField, ReadError},
        label::Label,
    },
    wording::quoted,
};

/// A run's settings, stored as `run.ron`. Its `format` is the version of the whole folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Recipe")]
pub struct RunConfig {
    format: Format<2>,
    game: GameName,
    pub genome: GenomeKind,
    pub without: Vec<String>,
    /// These must be rules of `game`.
    pub rules: Rules,
    pub seed: u64,
    /// The champion's name.
    pub name: Name,
    pub about: Option<About>,
    pub method: Method,
    /// The genomes of the method's `start`, as they were when the run began.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    starts: Vec<Genome>,
}

#[derive(Debug, thiserror::Error)]
#[error("`rules`: {0} are not those of {game}", game = .1.name())]
struct RulesOfAnotherGame(Rules, GameName);

impl Document for RunConfig {
    type Format = Format<2>;
    // It holds a method, and a list is longer as we write it than as it may be typed.
    const MOST_MEGABYTES: u64 = 4;

    fn check(&self) -> Result<(), InvalidField> {
        self.genome.check_game(self.game).map_err(|cause| InvalidField::new("game", cause))?;
        if self.rules.game() != self.game {
            return Err(InvalidField::new("rules", RulesOfAnotherGame(self.rules, self.game)));
        }
        let without = self.genome.layout().select(&self.without);
        without.map_err(|cause| InvalidField::new("without", cause))?;
        let layout = self.genome.layout();
        let fits = |start: &Genome| {
            start.genes.len() == layout.genes.len()
                && start
                    .genes
                    .iter()
                    .all(|gene| (layout.bounds[0]..=layout.bounds[1]).contains(gene))
        };
        if !self.starts.iter().all(fits) {
            return Err(InvalidField::new(
                "starts",
                format!("`starts` are not `{}` genomes", self.genome),
            ));
        }
        self.method.check()
    }
}

impl RunConfig {
    pub fn new(rules: impl Into<Rules>, method: Method, seed: u64) -> Self {
        let (rules, name, without) = (rules.into(), Name::trimmed("Champion"), Vec::new());
        let (game, genome) = (rules.game(), GenomeKind::usual(rules.game()));
        Self {
            format: Format,
            game,
            genome,
            without,
            rules,
            seed,
            name,
            about: None,
            method,
            starts: Vec::new(),
        }
    }

    /// A config with the game's default genome, and that genome's default method.
    pub fn usual(rules: Rules, seed: u64) -> Self {
        let mut config = Self::new(rules, Method::default(), seed);
        config.use_usual_method();
        config
    }

    /// Switches to the genome's default method.
    pub fn use_usual_method(&mut self) {
        self.method = Method::preset(self.genome.method).cloned().unwrap_or_default();
    }

    /// Switches to the genome that the game has for an evolution strategy, if the method is one.
    pub fn use_methods_own_genome(&mut self) {
        let is_es = |method: &Method| method.replacement == Replacement::Es;
        let is_own = |kind: &GenomeKind| Method::preset(kind.method).is_some_and(is_es);
        if is_es(&self.method) {
            self.genome =
                GenomeKind::of_game(self.game).into_iter().find(is_own).unwrap_or(self.genome);
        }
    }

    /// Sets the rules. If they are of another game, the genome and the method go back to its
    /// defaults.
    pub fn set_rules(&mut self, rules: Rules) {
        if rules.game() != self.game {
            let (name, about) = (self.name.clone(), self.about.take());
            *self = Self { name, about, ..Self::usual(rules, self.seed) };
        }
        self.rules = rules;
    }

    /// Reads the folder's `run.ron`, in any released format.
    pub fn in_folder(folder: &Path) -> Result<Self, ReadError> {
        let path = folder.join(CONFIG);
        Self::read(&path).or_else(|error| ConfigV1::read(&path).map(Self::from).map_err(|_| error))
    }

    /// The genes that `without` names. The set is empty if a name is unknown, and then `start`
    /// fails.
    pub fn left_out(&self) -> GeneSet {
        self.genome.layout().select(&self.without).unwrap_or_default()
    }

    /// Looks up the agents that a new run starts from.
    pub fn find_starts(&mut self, data: &DataFolder) -> Result<(), RunError> {
        let genome_of = |name: &String| {
            let agent = library::find(data, self.rules, name, &[])?;
            match agent.file.mind.genome() {
                Some((kind, genome)) if kind == self.genome => Ok(genome.clone()),
                other => {
                    let has = other
                        .map_or("no genome".into(), |(kind, _)| format!("the `{kind}` genome"));
                    Err(RunError::OtherStart { agent: agent.name, has, bred: self.genome.name() })
                }
            }
        };
        let names = self.method.start.iter().filter(|_| self.method.uses("start"));
        self.starts = names.map(genome_of).collect::<Result<_, _>>()?;
        Ok(())
    }

    pub fn start(&self, benchmark: &[Mind], state: State) -> Result<AnyEvolution, RunError> {
        self.genome.check_game(self.game).map_err(|cause| RunError::Rules(cause.into()))?;
        Ok(with_game!(self.rules, game => self.start_on(game, benchmark, state))?)
    }

    fn start_on<G: Playable>(
        &self,
        game: G,
        benchmark: &[Mind],
        state: State,
    ) -> Result<AnyEvolution, SetupError> {
        let setup = Setup {
            game,
            species: G::species(self.genome).expect("its game has been checked"),
            without: self.genome.layout().select(&self.without)?,
            method: self.method.clone(),
            benchmark: benchmark.iter().filter_map(|mind| G::bot(mind, None)).collect(),
            starts: self.starts.clone(),
            seed: self.seed,
        };
        Ok(Box::new(Evolution::new(setup, state)?))
    }

    /// Every setting in use except the seed, with its value as `--set` takes it.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let own = [
            ("method", self.method.name.to_string()),
            ("genome", self.genome.name().into()),
            ("rules", self.rules.to_string()),
            ("without", list_to_text(&self.genome.layout().names_in(self.left_out()))),
        ];
        own.into_iter().chain(self.method.settings()).collect()
    }

    /// Whether two runs breed the same generations, for as long as both last.
    pub fn breeds_like(&self, other: &Self) -> bool {
        let steers = |(key, _): &(&str, String)| *key != "method" && !ENDINGS.contains(key);
        let steering = |config: &Self| config.settings().into_iter().filter(steers);
        self.seed == other.seed && self.starts == other.starts && steering(self).eq(steering(other))
    }

    pub fn champion(&self, generation: &Generation) -> AgentFile {
        let champion = &generation.champion;
        let what = format!("The best of generation {}", champion.born);
        let agent = self.agent(&self.name, &what, &champion.genomes, generation.number);
        AgentFile { about: self.about.clone().unwrap_or(agent.about), ..agent }
    }

    pub fn mean(&self, generation: &Generation) -> AgentFile {
        let kind = if self.genome.layout().pivot != 0.0 { "normalised mean" } else { "mean" };
        let genome = generation.mean_genome(self.genome.layout());
        let what = format!("The {kind} of generation {}", generation.number);
        self.agent(&format!("{} mean", self.name), &what, &[genome], generation.number)
    }

    pub(super) fn agent(
        &self,
        name: &str,
        what: &str,
        genomes: &[Genome],
        generation: u64,
    ) -> AgentFile {
        let Self { game, rules, seed, .. } = *self;
        let about = format!("{what} of the {} method, on {rules}.", self.method.name);
        AgentFile {
            format: Format,
            name: Label::trimmed(name),
            about: Label::trimmed(&about),
            origin: Some(Origin { game, rules, command: self.command(generation), seed }),
            mind: self.genome.mind(genomes),
        }
    }

    /// The command that repeats this run as far as `generation`. It needs no method file.
    pub fn command(&self, generation: u64) -> String {
        let base = self.method.base();
        let (rules, method, genome) = (self.rules, &base.name, self.genome.name());
        let mut command = format!("ur evolve --rules {rules} --method {method} --genome {genome}");
        if !self.without.is_empty() {
            command += &format!(" --without {}", self.without.join(","));
        }
        for (key, value) in self.method.changes_from(base) {
            if !ENDINGS.contains(&key) && key != "measure_games" {
                command += &format!(" --set {}", quoted(&format!("{key}={value}")));
            }
        }
        command + &format!(" --generations {generation} --seed {}", self.seed)
    }
}

/// Format 1 of `run.ron`, which had two methods and no checkpoint.
#[derive(Serialize, Deserialize)]
struct ConfigV1 {
    format: Format<1>,
    rules: Ur,
    seed: u64,
    settings: SettingsV1,
}

#[derive(Serialize, Deserialize)]
struct SettingsV1 {
    method: MethodV1,
    population: u64,
    mutation: f32,
    newcomers: f32,
    generations: Option<u64>,
    plateau: Option<u64>,
    title_games: u64,
    measure_games: u64,
}

#[derive(Serialize, Deserialize)]
enum MethodV1 {
    RoundRobin,
    Paired,
}

impl Document for ConfigV1 {
    type Format = Format<1>;
    const MOST_MEGABYTES: u64 = RunConfig::MOST_MEGABYTES;
}

impl From<ConfigV1> for RunConfig {
    fn from(ConfigV1 { rules, seed, settings, .. }: ConfigV1) -> Self {
        let SettingsV1 { population, mutation, newcomers, generations, plateau, .. } = settings;
        let name = ["round-robin", "paired"][settings.method as usize];
        let preset = Method::preset(name).cloned().unwrap_or_default();
        let mut method = Method { population, mutation, newcomers, generations, plateau, ..preset };
        (method.title_games, method.measure_games) = (settings.title_games, settings.measure_games);
        Self::new(rules, method, seed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_reported_at_the_line_of_its_own_field() {
        let text =
            RunConfig::new(Ur::default(), Method::preset("cma").unwrap().clone(), 1).to_text();
        for (good, bad) in [
            ("game: \"ur\"", "game: \"ludo\""),
            ("rules: \"finkel\"", "rules: \"othello\""),
            ("without: []", "without: [\"nothing\"]"),
            ("population: 200", "population: 1"),
            ("survivors: 0.5", "survivors: 2.0"),
            ("opponents: HallOfFame", "opponents: OtherSeat"),
        ] {
            let line = 1 + text.lines().position(|line| line.contains(good)).unwrap();
            let fault = RunConfig::parse(&text.replace(good, bad)).unwrap_err().to_string();
            assert!(fault.starts_with(&format!("line {line}: ")), "{fault}");
        }
    }
}
