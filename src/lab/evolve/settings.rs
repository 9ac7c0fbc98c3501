//! The methods of evolution, and what can be set about a run.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::suggest::{UnknownName, by_name};

/// How a generation's fitness is decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    #[default]
    RoundRobin,
    Paired,
}

impl Method {
    pub const ALL: [Self; 2] = [Self::RoundRobin, Self::Paired];

    pub fn name(self) -> &'static str {
        match self {
            Self::RoundRobin => "round-robin",
            Self::Paired => "paired",
        }
    }

    /// The published settings, but for `round-robin`'s title match.
    pub fn preset(self) -> Settings {
        Settings {
            method: self,
            population: 100,
            mutation: 0.01,
            newcomers: 0.05,
            generations: Some(match self {
                Self::RoundRobin => 300,
                Self::Paired => 1_000,
            }),
            plateau: None,
            title_games: match self {
                Self::RoundRobin => 400,
                Self::Paired => 0,
            },
            measure_games: 400,
        }
    }
}

impl FromStr for Method {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("method", text, &Self::ALL, Self::name)
    }
}

/// A run ends at `generations` or on a `plateau`, whichever comes first; with neither, never.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub method: Method,
    pub population: usize,
    /// Each gene's chance of a fresh random value in a child.
    pub mutation: f32,
    /// The share of each generation that is wholly random.
    pub newcomers: f32,
    pub generations: Option<u64>,
    /// Ends the run once this many generations are no stronger than as many before them.
    pub plateau: Option<u64>,
    /// Each generation's fittest becomes the champion by beating the old one over this many games;
    /// with 0, unchallenged. The title has no part in breeding.
    pub title_games: u64,
    /// Games against the yardstick each generation, for the champion and again for the population.
    pub measure_games: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("{setting} must be from {range}, not {value}")]
pub struct Invalid {
    setting: &'static str,
    range: String,
    value: String,
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), Invalid> {
        within("population", self.population, 2..=100_000)?;
        within("mutation", self.mutation, 0.0..=1.0)?;
        within("newcomers", self.newcomers, 0.0..=1.0)?;
        within("generations", self.generations.unwrap_or(1), 1..=1_000_000_000)?;
        within("plateau", self.plateau.unwrap_or(1), 1..=100_000)?;
        within("title-games", self.title_games, 0..=1_000_000)?;
        within("measure-games", self.measure_games, 2..=1_000_000)
    }
}

fn within<T: PartialOrd + Display>(
    setting: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Invalid> {
    if range.contains(&value) {
        return Ok(());
    }
    let range = format!("{} to {}", range.start(), range.end());
    Err(Invalid { setting, range, value: value.to_string() })
}
