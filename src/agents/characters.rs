//! Ur's characters: agents from a map of styles, which can also play at each rung's strength.
//!
//! They are no part of the library's lists, which seeded runs and tournaments take as their defaults.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    file::AgentFile,
    ladder::{self, Rating},
    library::NamedAgent,
    mind::Mind,
    shipped::embedded,
    wrappers::Share,
};
use crate::{games::Rules, storage::document::Document};

pub const NAMES: [&str; 8] =
    ["lion", "bull", "scorpion", "fox", "owl", "ram", "gazelle", "tortoise"];
/// The built-in genomes that were set by hand, each to one idea.
pub const ARCHETYPES: [&str; 6] =
    ["aggressive", "rush", "pack", "cautious", "controller", "bespoke"];

/// Stands where a rung's name would, for the strength that a character was bred to.
pub const BRED: &str = "bred";

/// The settings with which a character plays at one rung's strength, and the rating that they give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub rung: String,
    pub sway: Share,
    pub worst: Share,
    pub rating: f64,
    pub margin: f64,
}

fn file(name: &str) -> Option<&'static AgentFile> {
    static FILES: LazyLock<[Option<AgentFile>; NAMES.len()]> = LazyLock::new(|| {
        NAMES.map(|name| AgentFile::parse(embedded(&format!("characters/{name}.agent.ron"))?).ok())
    });
    FILES[NAMES.iter().position(|&known| known == name)?].as_ref()
}

/// The character and the strength in a name such as `lion@scribe`. A user's file may be called
/// `lion`, so only the whole form is sure to be the character.
pub fn parts(name: &str) -> Option<(&str, &str)> {
    name.split_once('@').filter(|(character, _)| NAMES.contains(character))
}

fn tuning(rules: Rules, character: &str, rung: &str) -> Option<&'static Tuning> {
    ladder::rated(rules, character)?.rungs.iter().find(|tuning| tuning.rung == rung)
}

/// A character at the strength of a rung under these rules, or as it was [`BRED`].
pub fn at(rules: Rules, character: &str, strength: &str) -> Option<Arc<NamedAgent>> {
    let mut file = file(character).filter(|file| file.plays(rules))?.clone();
    if strength != BRED {
        let &Tuning { sway, worst, .. } = tuning(rules, character, strength)?;
        file.mind = Mind::Styled { sway, worst, genes: file.mind.genome()?.1.clone() };
    }
    Some(Arc::new(NamedAgent { name: format!("{character}@{strength}"), file }))
}

pub fn named(rules: Rules, name: &str) -> Option<Arc<NamedAgent>> {
    parts(name).and_then(|(character, strength)| at(rules, character, strength))
}

/// Each character under its plain name, as it was bred.
pub fn all(rules: Rules) -> impl Iterator<Item = NamedAgent> {
    NAMES.into_iter().filter_map(move |name| {
        Some(NamedAgent {
            name: name.into(),
            file: file(name).filter(|file| file.plays(rules))?.clone(),
        })
    })
}

pub(super) fn rating(rules: Rules, name: &str) -> Option<Rating> {
    match parts(name)? {
        (character, BRED) => Some(ladder::rated(rules, character)?.rating()),
        (character, rung) => tuning(rules, character, rung)
            .map(|tuning| Rating { points: tuning.rating, margin: tuning.margin }),
    }
}
