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

#[cfg(test)]
mod tests {
    use bevy_tasks::block_on;

    use super::*;
    use crate::{
        games::ur::RuleSet,
        lab::profile::{Effort, Subject},
        rules::chance::Seed,
    };

    /// Gives a character's figure for a habit, from fresh games.
    fn habits_at(strength: &str) -> impl Fn(&str, &str) -> f64 {
        let rules = Rules::default();
        let measured = NAMES.map(|name| {
            let subject = Subject::new(rules, at(rules, name, strength).unwrap().file.mind.clone());
            (name, block_on(subject.habits(Seed(2027), Effort::Rungs(300))).unwrap())
        });
        move |character, habit| {
            let (_, habits) = measured.iter().find(|entry| entry.0 == character).unwrap();
            habits.0.iter().find(|entry| entry.0.name == habit).unwrap().1
        }
    }

    #[test]
    fn each_characters_play_bears_its_sentence_out() {
        let of = habits_at(BRED);
        let ends = |habit| {
            let mut names = NAMES;
            names.sort_by(|a, b| of(a, habit).total_cmp(&of(b, habit)));
            (names[0], names[7])
        };

        assert_eq!((ends("captures"), ends("danger")), (("gazelle", "lion"), ("tortoise", "lion")));
        assert_eq!((ends("appetite").0, ends("centre").1), ("gazelle", "bull"));
        assert!(
            of("scorpion", "crowd") < 2.6
                && of("scorpion", "danger") < 0.5
                && of("scorpion", "appetite") > 0.9
        );
        assert!(of("fox", "appetite") > 0.9 && of("fox", "danger") < of("lion", "danger") - 0.02);
        assert!((0.62..0.74).contains(&of("owl", "appetite")));
        assert!(of("ram", "danger") > 0.58 && of("ram", "appetite") < 0.72);
        assert!((2.0..3.0).contains(&of("tortoise", "crowd")));
    }

    #[test]
    fn a_style_still_shows_at_a_lower_rung_and_a_higher() {
        for rung in ["shepherd", "queen"] {
            let of = habits_at(rung);
            assert!(of("lion", "appetite") > 0.85 && of("gazelle", "appetite") < 0.65, "{rung}");
            assert!(of("lion", "captures") > 1.5 * of("gazelle", "captures"), "{rung}");
            assert!(of("lion", "danger") > of("tortoise", "danger") + 0.05, "{rung}");
        }
    }

    #[test]
    fn every_character_reaches_every_rung_under_every_rule_set() {
        for rules in RuleSet::ALL.map(|set| Rules::from(set.standard())) {
            for (name, rung) in NAMES
                .iter()
                .flat_map(|name| rules.facts().ladder.iter().map(move |rung| (name, rung)))
            {
                let own = ladder::rating(rules, &at(rules, name, rung).unwrap().name).unwrap();
                let gap = own.points - ladder::rating(rules, rung).unwrap().points;
                assert!(gap.abs() < 45.0, "{rules}, {name} as {rung}: {gap}");
            }
        }
    }
}
