//! Everything that decides a run of Ur's evolution, and the agent files that it yields.

use serde::{Deserialize, Serialize};

use super::{Champion, Evolution, Generation, Settings, settings::Invalid};
use crate::{
    ai::{
        AgentFile, Genome, Name, Origin, Species,
        ur::{Mind, Scenarios},
    },
    rules::{GameName, ur::Ur},
    store::document::{Document, Format},
    store::label::Label,
};

/// Stored as a run's `run.ron`, where its format is that of the whole folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    format: Format<1>,
    game: GameName,
    genome: String,
    pub rules: Ur,
    pub seed: u64,
    pub settings: Settings,
}

impl Document for Recipe {
    type Format = Format<1>;
}

impl Recipe {
    pub fn new(rules: Ur, settings: Settings, seed: u64) -> Self {
        Self {
            format: Format,
            game: GameName::Ur,
            genome: Scenarios::NAME.into(),
            rules,
            seed,
            settings,
        }
    }

    pub fn start(&self) -> Result<Evolution<Scenarios>, Invalid> {
        Evolution::new(self.rules, self.settings, self.seed)
    }

    pub fn champion(&self, name: Name, generation: &Generation) -> AgentFile {
        let Champion { genome, born } = &generation.champion;
        self.agent(
            name,
            &format!("The fittest of generation {born}"),
            genome.clone(),
            generation.number,
        )
    }

    pub fn mean(&self, name: Name, generation: &Generation) -> AgentFile {
        self.agent(
            name,
            &format!("The normalised mean of generation {}", generation.number),
            generation.normalised_mean(),
            generation.number,
        )
    }

    fn agent(&self, name: Name, what: &str, genome: Genome, generation: u64) -> AgentFile {
        let (rules, seed, method) = (self.rules, self.seed, self.settings.method.name());
        AgentFile {
            format: Format,
            name,
            about: Label::trimmed(&format!("{what} in a {method} run on {rules}.")),
            origin: Some(Origin {
                game: self.game,
                rules,
                command: self.command(generation),
                seed,
            }),
            mind: Mind::Genome(genome),
        }
    }

    /// The command that repeats this run as far as `generation`.
    fn command(&self, generation: u64) -> String {
        let Settings { method, population, mutation, newcomers, title_games, .. } = self.settings;
        format!(
            "ur evolve --rules {} --method {} --population {population} --mutation {mutation} \
             --newcomers {newcomers} --title-games {title_games} \
             --generations {generation} --seed {}",
            self.rules,
            method.name(),
            self.seed,
        )
    }
}
