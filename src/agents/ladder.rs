//! The opponents that the menu leads with, and the scale of strength that their ratings define.

use std::{collections::HashMap, sync::LazyLock};

use serde::Deserialize;

use super::{characters, library, mind::Mind, shipped::embedded};
use crate::{
    games::{GameName, Rules},
    rules::facts::Setting,
};

/// An agent is about as strong as a rung that is within this many points of it.
const NEAR: f64 = 45.0;
/// The same for perfect play, which is claimed only for an agent that wins about 48% against it.
const NEAR_PERFECT: f64 = 15.0;

/// A place on Elo's scale, where a lead of 400 points is odds of ten to one.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rating {
    pub points: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

/// On Elo's scale, 400 points are odds of ten to one.
pub const POINTS_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// The share of games that a lead of so many points wins.
pub fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead / POINTS_PER_LOG_ODDS))
}

/// What `ur tournament --json` or `ur rate --json` printed, as it is kept in `agents/ratings/`.
#[derive(Deserialize)]
struct Results {
    #[serde(alias = "ratings")]
    standings: Vec<Rated>,
}

#[derive(Deserialize)]
pub(super) struct Rated {
    name: String,
    rating: f64,
    interval: [f64; 2],
    /// For a character, how it plays at each rung's strength.
    #[serde(default)]
    pub rungs: Vec<characters::Tuning>,
}

pub(super) fn rated(rules: Rules, name: &str) -> Option<&'static Rated> {
    static ALL: LazyLock<HashMap<&str, Vec<Rated>>> = LazyLock::new(|| {
        let read = |rules: Rules| {
            let set = rules.rule_set_name();
            let texts = ["", "others/", "searches/", "characters/"]
                .into_iter()
                .filter_map(|folder| embedded(&format!("ratings/{folder}{set}.json")));
            let results = texts.filter_map(|text| serde_json::from_str::<Results>(text).ok());
            (set, results.flat_map(|results| results.standings).collect())
        };
        GameName::ALL.into_iter().flat_map(GameName::rule_sets).map(read).collect()
    });
    ALL.get(rules.rule_set_name())?.iter().find(|rated| rated.name == name)
}

impl Rated {
    pub(super) fn rating(&self) -> Rating {
        Rating { points: self.rating, margin: (self.interval[1] - self.interval[0]) / 2.0 }
    }
}

/// A built-in agent's rating under a rule set, measured with its usual number.
pub fn rating(rules: Rules, name: &str) -> Option<Rating> {
    let built_in = rated(rules, name).filter(|_| rules.facts().agents.contains(&name));
    built_in.map(Rated::rating).or_else(|| characters::rating(rules, name))
}

/// Whether a win under these rules climbs the ladder. With fewer counters, it is mostly the dice that win.
pub fn is_climbed_under(rules: Rules) -> bool {
    rules.facts().setting != Setting::Counters || rules.number() >= rules.usual().number()
}

/// Each rung's title and rating, from the weakest up.
pub fn rungs(rules: Rules) -> Vec<(String, f64)> {
    let rung = |name: &&str| {
        let title = library::built_in(rules.game(), name)?.file.name.to_string();
        Some((title, rating(rules, name)?.points))
    };
    rules.facts().ladder.iter().filter_map(rung).collect()
}

/// A rating in words, such as `about as strong as Scribe`.
pub fn likeness(rules: Rules, points: f64) -> String {
    let rungs = rungs(rules);
    let gap = |rung: &(String, f64)| (rung.1 - points).abs();
    let perfect = rating(rules, "perfect").map(|perfect| perfect.points);
    let is_near = |rung: &&(String, f64)| {
        gap(rung) <= if perfect == Some(rung.1) { NEAR_PERFECT } else { NEAR }
    };
    let nearest = rungs.iter().filter(is_near).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let (below, above) = rungs.split_at(rungs.partition_point(|rung| rung.1 < points));
    match (nearest, below.last(), above.first()) {
        (Some((near, _)), ..) => format!("about as strong as {near}"),
        (_, Some((below, _)), Some((above, _))) => format!("between {below} and {above}"),
        (_, Some((top, _)), None) => format!("stronger than {top}"),
        (_, None, Some((bottom, _))) => format!("weaker than {bottom}"),
        (_, None, None) => "in a game with no ladder".into(),
    }
}

/// The index of the highest rung of Ur's ladder that errs at least this much.
pub fn rung_like(sway: f32) -> usize {
    let errs_as_much = |name: &&str| {
        let rung = library::built_in(GameName::Ur, name);
        rung.is_some_and(|rung| matches!(&rung.file.mind, Mind::Fallible(errors) if f32::from(errors.sway) >= sway))
    };
    GameName::Ur.facts().ladder.iter().rposition(errs_as_much).unwrap_or(0)
}

/// The rung above the highest that has been beaten; `None` once the top has.
pub fn next_rung(game: GameName, is_beaten: impl Fn(&str) -> bool) -> Option<&'static str> {
    let rungs = game.facts().ladder;
    rungs
        .get(rungs.iter().rposition(|rung| is_beaten(rung)).map_or(0, |highest| highest + 1))
        .copied()
}

#[cfg(test)]
mod tests {
    use bevy_tasks::block_on;

    use super::*;
    use crate::{
        games::ur::{RuleSet, Ur},
        lab::duel::duel,
        rules::chance::Seed,
        testing::ur_bot,
    };

    #[test]
    fn the_ratings_rise_with_the_rungs_under_every_rule_set() {
        for set in RuleSet::ALL {
            let ratings = GameName::Ur
                .facts()
                .ladder
                .iter()
                .map(|name| rating(set.standard().into(), name).unwrap().points)
                .collect::<Vec<_>>();
            assert!(ratings.is_sorted_by(|lower, higher| lower + 10.0 < *higher), "{ratings:?}");
        }
    }

    #[test]
    fn each_rung_beats_the_one_below_as_its_rating_says() {
        for pair in GameName::Ur.facts().ladder.split_last().unwrap().1.windows(2) {
            let names = [pair[1], pair[0]];
            let players = names.map(ur_bot);
            let [higher, lower] = names.map(|name| rating(Rules::default(), name).unwrap().points);
            let expected = 1.0 / (1.0 + 10f64.powf((lower - higher) / 400.0));
            let rate = block_on(duel(Ur::default(), players, Seed(7), 600)).win_rate();
            assert!(
                (0.59..0.75).contains(&expected) && (rate - expected).abs() < 0.06,
                "{names:?}: {rate}, {expected}"
            );
        }
    }

    #[test]
    fn a_rating_is_told_by_the_rungs_around_it() {
        let words = [
            (GameName::Ur, 1_100.0),
            (GameName::Ur, 1_560.0),
            (GameName::Ur, 1_750.0),
            (GameName::ConnectFour, 2_080.0),
            (GameName::Ludo, 1_700.0),
        ];
        assert_eq!(
            words.map(|(game, points)| likeness(game.standard(), points)),
            [
                "weaker than Shepherd",
                "about as strong as Scribe",
                "between Queen and Perfect",
                "between Adept and Champion",
                "stronger than Champion"
            ]
        );
    }

    #[test]
    fn every_built_in_agent_is_rated_and_none_in_ur_above_perfect() {
        for rules in GameName::ALL.into_iter().flat_map(GameName::rule_sets) {
            let most = rating(rules, "perfect").map_or(f64::MAX, |perfect| perfect.points);
            for name in rules.facts().agents {
                assert!(
                    rating(rules, name).is_some_and(|own| own.points <= most),
                    "{rules} {name}"
                );
            }
        }
    }

    #[test]
    fn the_next_rung_is_above_the_highest_beaten() {
        let next = |beaten: &[&str]| next_rung(GameName::Ur, |name| beaten.contains(&name));
        assert_eq!(
            [next(&[]), next(&["greedy"]), next(&["shepherd", "scribe"])],
            ["shepherd", "shepherd", "priestess"].map(Some)
        );
        assert_eq!(next(&["perfect"]), None);
    }
}
