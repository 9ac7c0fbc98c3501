//! A method of evolution: its parts and their settings, as a `*.method.ron` file holds them.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use serde::{Deserialize, Serialize};

use super::{
    cma::USUAL_STEP_SIZE,
    error::{LARGEST_POPULATION, SetupError, ValueError},
    fields::{Field, FieldValue, choice_names, is_same_word},
    parts::{CrossoverMode, Dice, Fitness, Mutates, Opponents, Replacement, Seats, Selection},
};
use crate::{
    agents::{About, Name, library::FindError},
    storage::{
        DataFolder,
        atomic::{self, WriteError},
        document::{Document, Format, InvalidField},
        names::{names_a_file, portable_stem, stem, variations},
        sorted_files,
    },
    suggest::UnknownName,
};

const EXTENSION: &str = ".method.ron";
const MOST_GAMES: u64 = 1_000_000;
/// Smaller steps are lost in the rounding of genes.
const LEAST_STEP_SIZE: f32 = 0.001;
/// The settings that say only where a run ends.
pub const ENDINGS: [&str; 3] = ["generations", "plateau", "budget"];

macro_rules! preset_files {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../../methods/", $name, ".method.ron"))),*]
    };
}

/// The built-in methods. The first is the default.
const PRESET_FILES: [&str; 12] = preset_files! {
    "round-robin", "cma", "cma-small", "es", "paired", "steady-state", "two-seat", "truncation",
    "elitist", "grid", "styles", "styles-small"
};

/// A method of evolution. [`fields`](Self::fields) explains each setting. A setting that a file
/// leaves out has the value that it has in `round-robin`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Method {
    pub format: Format<1>,
    pub name: Name,
    pub about: About,
    pub population: u64,
    pub generations: Option<u64>,
    pub plateau: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub start: Vec<String>,
    #[serde(skip_serializing_if = "is_usual_step_size")]
    pub step_size: f32,
    pub opponents: Opponents,
    pub benchmark: Vec<String>,
    #[serde(skip_serializing_if = "is_each")]
    pub seats: Seats,
    pub sample: Option<u64>,
    pub games: u64,
    pub most_games: Option<u64>,
    pub dice: Dice,
    pub fitness: Fitness,
    pub replacement: Replacement,
    pub survivors: f32,
    pub steps: u64,
    pub shake: f32,
    pub grid: Vec<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub axes: Vec<String>,
    #[serde(skip_serializing_if = "is_usual_cells")]
    pub cells: u64,
    #[serde(skip_serializing_if = "is_usual_annealing")]
    pub annealing: f32,
    pub selection: Selection,
    #[serde(skip_serializing_if = "is_usual_tournament_size")]
    pub tournament_size: u64,
    pub crossover: CrossoverMode,
    pub mutation: f32,
    pub mutates: Mutates,
    pub nudge: Option<f32>,
    pub newcomers: f32,
    pub title_games: u64,
    pub measure_games: u64,
}

fn is_each(seats: &Seats) -> bool {
    *seats == Seats::Each
}

fn is_usual_cells(cells: &u64) -> bool {
    *cells == Method::default().cells
}

fn is_usual_annealing(annealing: &f32) -> bool {
    *annealing == Method::default().annealing
}

fn is_usual_step_size(step_size: &f32) -> bool {
    *step_size == USUAL_STEP_SIZE
}

fn is_usual_tournament_size(size: &u64) -> bool {
    *size == Method::default().tournament_size
}

impl Default for Method {
    fn default() -> Self {
        Self {
            format: Format,
            name: Name::trimmed("custom"),
            about: About::default(),
            population: 100,
            generations: Some(300),
            plateau: None,
            budget: None,
            start: Vec::new(),
            step_size: USUAL_STEP_SIZE,
            opponents: Opponents::Everyone,
            benchmark: Vec::new(),
            seats: Seats::Each,
            sample: None,
            games: 2,
            most_games: None,
            dice: Dice::Own,
            fitness: Fitness::Wins,
            replacement: Replacement::All,
            survivors: 0.25,
            steps: 100,
            shake: 0.05,
            grid: vec![0.0, 0.5, 1.0],
            axes: Vec::new(),
            cells: 10,
            annealing: 0.01,
            selection: Selection::Proportional,
            tournament_size: 2,
            crossover: CrossoverMode::Inherited,
            mutation: 0.01,
            mutates: Mutates::EachGene,
            nudge: None,
            newcomers: 0.05,
            title_games: 400,
            measure_games: 400,
        }
    }
}

impl Document for Method {
    type Format = Format<1>;
    const MOST_MEGABYTES: u64 = 1;

    fn check(&self) -> Result<(), InvalidField> {
        self.validate().map_err(|error| match error {
            SetupError::Value { key, .. } => InvalidField::new(key, error),
            _ => InvalidField::new("opponents", error),
        })
    }
}

impl Method {
    #[rustfmt::skip]
    pub fn fields(&mut self) -> Vec<Field<'_>> {
        use {Replacement::*, FieldValue::*};
        let (opponents, replacement) = (self.opponents, self.replacement);
        let (breeds, is_steady) = (self.breeds(), replacement == SteadyState);
        let (is_map, is_es) = (replacement == Styles, replacement == Es);
        let is_paired = matches!(opponents, Opponents::Partner | Opponents::Twin);
        let has_steps = matches!(replacement, Cma | Styles | Es) || breeds && !self.start.is_empty();
        let has_tournaments = breeds && self.selection == Selection::Tournament;
        let is_mutual = is_paired || opponents == Opponents::Everyone && self.sample.is_none();
        let field = |key, is_used, value, about| Field { key, about, is_used, value };
        vec![
            field("population", replacement != Grid, Whole(&mut self.population, 2..=LARGEST_POPULATION), "Agents in each generation."),
            field("generations", true, OptionalWhole(&mut self.generations, 1..=1_000_000_000, 300), "The run ends after this many."),
            field("plateau", true, OptionalWhole(&mut self.plateau, 1..=100_000, 100), "The run ends once this many generations are no stronger than as many before them."),
            field("budget", true, OptionalWhole(&mut self.budget, 1..=1_000_000_000_000_000, 1_000_000), "The run ends with the generation in which this many games have decided fitness."),
            field("start", replacement != Grid, Names(&mut self.start), "Agents of this genome that the first generation is drawn around. With none, it starts from nothing."),
            field("step_size", has_steps, Fraction(&mut self.step_size), if is_es {
                    "The size of a mutation, as a share of the parent's own."
                } else {
                    "The standard deviation of the first generation's genes, as a share of their range."
                }),
            field("opponents", true, Choice(&mut self.opponents), "Whom each member plays."),
            field("benchmark", opponents == Opponents::Benchmark, Names(&mut self.benchmark), if is_map {
                    "Agents, and folders of runs for their survivors. With none, the strongest built-in genome."
                } else {
                    "Agents, and folders of runs for their survivors. With none, the library."
                }),
            field("seats", opponents == Opponents::Benchmark, Choice(&mut self.seats), "Where a member sits against the benchmark."),
            field("sample", !is_paired, OptionalWhole(&mut self.sample, 1..=LARGEST_POPULATION, 20), "Only this many of the opponents are played, drawn afresh each time."),
            field("games", true, Whole(&mut self.games, 1..=MOST_GAMES), "Games against each opponent."),
            field("most_games", !is_map, OptionalWhole(&mut self.most_games, 1..=MOST_GAMES, 100), "The games grow towards this many while luck hides the gaps in fitness."),
            field("dice", !is_mutual || is_steady, Choice(&mut self.dice), "Whether the members are tried on the same dice."),
            field("fitness", true, Choice(&mut self.fitness), "What a game is worth."),
            field("replacement", true, Choice(&mut self.replacement), "How one generation leads to the next."),
            field("survivors", matches!(replacement, Worst | Cma | Grid | Styles), Fraction(&mut self.survivors), "The fittest share of the members, and at least two."),
            field("steps", is_steady, Whole(&mut self.steps, 1..=1_000_000), "Steps in a generation."),
            field("shake", is_steady, Fraction(&mut self.shake), "A step's chance of mutating everyone, and not one member."),
            field("grid", replacement == Grid, Fractions(&mut self.grid), "The values of each gene, as fractions of its range."),
            field("axes", is_map, Names(&mut self.axes),
                "The two habits that the map is drawn over. With none, the game's first two."),
            field("cells", is_map, Whole(&mut self.cells, 2..=25),
                "About this many cells of each axis span the first generation. The map may grow past them."),
            field("annealing", is_map || is_es, Fraction(&mut self.annealing), if is_es {
                    "How soon the parent's steps shrink: with 0.01 they are halved after 100 generations."
                } else {
                    "How soon the searches tire of a cell: 0 seeks only strength, and 1 mostly new styles."
                }),
            field("selection", breeds, Choice(&mut self.selection), "How parents are found."),
            field("tournament_size", has_tournaments, Whole(&mut self.tournament_size, 1..=1_000), "How many members are drawn for each parent."),
            field("crossover", breeds, Choice(&mut self.crossover), "How a child mixes its parents' genes."),
            field("mutation", breeds, Fraction(&mut self.mutation), "The chance of a mutation."),
            field("mutates", breeds, Choice(&mut self.mutates), "What has that chance."),
            field("nudge", breeds, OptionalFraction(&mut self.nudge, 0.1), "A mutation moves a gene by up to this share of its range. With None, it draws a fresh value."),
            field("newcomers", breeds, Fraction(&mut self.newcomers), "The share of children that are wholly random."),
            field("title_games", true, Whole(&mut self.title_games, 0..=MOST_GAMES), "Games in which a generation's fittest must beat the champion to replace it. With 0, it always does."),
            field("measure_games", true, Whole(&mut self.measure_games, 2..=MOST_GAMES), "Games against greedy behind each point of the curves. They never steer the run."),
        ]
    }

    /// Sets one setting from text. An unknown key's error may also suggest one of `other_keys`.
    pub fn set(&mut self, key: &str, text: &str, other_keys: &[&str]) -> Result<(), SetupError> {
        let mut fields = self.fields();
        let Some(field) = fields.iter_mut().find(|field| is_same_word(field.key, key)) else {
            let known = fields.iter().map(|field| field.key).chain(other_keys.iter().copied());
            return Err(UnknownName::new("setting", key, known).into());
        };
        let result = field.value.set(text.trim()).and_then(|()| field.value.check());
        result.map_err(|cause| SetupError::Value { key: field.key, cause })
    }

    /// The settings that this method uses, each with its value as [`set`](Self::set) takes it.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let mut copy = self.clone();
        let used = copy.fields().into_iter().filter(|field| field.is_used);
        used.map(|field| (field.key, field.value.to_text())).collect()
    }

    pub fn uses(&self, key: &str) -> bool {
        self.settings().iter().any(|(used, _)| is_same_word(used, key))
    }

    /// The [`settings`](Self::settings) whose values differ in `base`.
    pub fn changes_from(&self, base: &Self) -> Vec<(&'static str, String)> {
        let (mut changes, mut base) = (self.settings(), base.clone());
        for Field { key, value, .. } in base.fields() {
            changes.retain(|own| *own != (key, value.to_text()));
        }
        changes
    }

    pub fn validate(&self) -> Result<(), SetupError> {
        for Field { key, value, .. } in self.clone().fields() {
            value.check().map_err(|cause| SetupError::Value { key, cause })?;
        }
        if self.step_size < LEAST_STEP_SIZE {
            let [least, most, found] =
                [LEAST_STEP_SIZE, 1.0, self.step_size].map(|size| size.to_string());
            return Err(SetupError::Value {
                key: "step_size",
                cause: ValueError::OutOfRange { least, most, found },
            });
        }
        if self.opponents == Opponents::OtherSeat && !self.breeds() {
            return Err(SetupError::OnePopulation(self.replacement));
        }
        if self.replacement == Replacement::Styles && self.opponents != Opponents::Benchmark {
            return Err(SetupError::StylesWithoutBenchmark);
        }
        Ok(())
    }

    pub fn presets() -> &'static [Self] {
        static PRESETS: LazyLock<[Method; PRESET_FILES.len()]> = LazyLock::new(|| {
            PRESET_FILES.map(|text| Method::parse(text).expect("the tests read every preset"))
        });
        &*PRESETS
    }

    pub fn preset(name: &str) -> Option<&'static Self> {
        Self::presets().iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()))
    }

    /// The method files in the data folder, each with the name that finds it.
    pub fn user_files(data: &DataFolder) -> Vec<(String, PathBuf)> {
        let files = sorted_files(&data.methods()).into_iter();
        files.filter_map(|path| Some((stem(&path, EXTENSION)?, path))).collect()
    }

    /// Finds a method by a preset's name, by its name in the data folder, or by its path.
    pub fn find(wanted: &str, data: &DataFolder) -> Result<Self, FindError> {
        if let Some(preset) = Self::preset(wanted) {
            return Ok(preset.clone());
        }
        let files = Self::user_files(data);
        let own = files.iter().find(|(name, _)| name.to_lowercase() == wanted.to_lowercase());
        let own = own.map(|(_, path)| path.as_path());
        if let Some(path) = own.or(names_a_file(wanted).then_some(Path::new(wanted))) {
            return Ok(Self::read(path)?);
        }
        let presets = Self::presets().iter().map(|preset| &*preset.name);
        let known = presets.chain(files.iter().map(|(name, _)| name.as_str()));
        Err(UnknownName::new("method", wanted, known).into())
    }

    /// Saves the method as a new file in the data folder, under a name that no preset has.
    pub fn save(&self, data: &DataFolder) -> Result<PathBuf, WriteError> {
        let mut names =
            variations(&portable_stem(&self.name)).filter(|name| Self::preset(name).is_none());
        loop {
            let name = names.next().unwrap_or_default();
            let path = data.methods().join(format!("{name}{EXTENSION}"));
            let renamed = Self { name: Name::trimmed(&name), ..self.clone() };
            match atomic::create(&path, &renamed.to_annotated_text()) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                result => return result.map(|()| path),
            }
        }
    }

    /// The preset of the same name, or else the one that differs in the fewest settings.
    pub fn base(&self) -> &'static Self {
        let nearest =
            || Self::presets().iter().min_by_key(|preset| self.changes_from(preset).len());
        Self::preset(&self.name).or_else(nearest).unwrap_or(&Self::presets()[0])
    }

    /// Whether the crossover gene has any effect.
    pub fn inherits_crossover(&self) -> bool {
        self.crossover == CrossoverMode::Inherited && self.breeds()
    }

    /// Whether new members are children of parents, as they are not in an evolution strategy, a grid or a map.
    fn breeds(&self) -> bool {
        matches!(self.replacement, Replacement::All | Replacement::Worst | Replacement::SteadyState)
    }

    /// How many members survive from a population of this size: at least two.
    pub fn surviving(&self, members: usize) -> usize {
        ((self.survivors * members as f32).round() as usize).max(2).min(members)
    }

    /// A method file with the settings that are in use, each under a line that explains it.
    pub fn to_annotated_text(&self) -> String {
        let mut copy = self.clone();
        let quoted = |text: &str| ron::to_string(text).unwrap_or_default();
        let [name, about] = [&*self.name, &*self.about].map(quoted);
        let mut text = format!("(\n    format: 1,\n    name: {name},\n    about: {about},\n");
        let used = copy.fields().into_iter().filter(|field| field.is_used);
        for Field { key, about, value, .. } in used {
            text += &format!("    // {about}");
            if let FieldValue::Choice(part) = &value {
                text += &format!(" One of {}.", choice_names(*part));
            }
            text += &format!("\n    {key}: {},\n", value.to_ron());
        }
        text + ")\n"
    }
}
