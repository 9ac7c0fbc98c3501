//! The runs that the lab offers to someone who wants no settings.

use super::config::RunConfig;
use crate::{
    agents::{GenomeKind, library},
    games::{GameName, Rules},
    lab::evolve::Method,
};

/// Enough where a game is slow, since the lab measures strength in games of its own.
const FEW_MEASURING_GAMES: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Strength,
    Styles,
    Published,
}

impl Goal {
    pub const ALL: [Self; 3] = [Self::Strength, Self::Styles, Self::Published];

    pub fn title(self) -> &'static str {
        ["Breed a strong opponent", "Breed a map of styles", "Repeat the published experiment"]
            [self as usize]
    }

    pub fn about(self, game: GameName) -> &'static str {
        match (self, game) {
            (Self::Strength, GameName::Ur) => {
                "From random genes to a player that is hard to beat, in about a minute."
            }
            (Self::Strength, _) => "From random genes to a player that knows the game.",
            (Self::Styles, _) => {
                "A map fills with players of different habits. Pick one, and play it."
            }
            (_, GameName::Ur) => {
                "Dylan Devalia's run of 2018, in which each agent plays one game to breed. See how far that gets."
            }
            (_, GameName::ConnectFour) => {
                "Dylan Kordsmeier's steady state, in which one child at a time replaces a weaker agent."
            }
            (_, GameName::Ludo) => {
                "Seven terms, bred against random players. The fittest few have all the children."
            }
            _ => {
                "The method of Ur's experiment of 2018, in which each agent plays one game to breed, tried on this game."
            }
        }
    }

    pub fn config(self, rules: Rules, seed: u64) -> RunConfig {
        let mut config = RunConfig::usual(rules, seed);
        let strongest = library::strongest_genome(rules.game());
        let best =
            strongest.file.mind.genome().map_or(GenomeKind::usual(rules.game()), |(kind, _)| kind);
        let is_slow = best.depth.is_some();
        let (genome, method) = match (self, rules.game()) {
            (Self::Strength, _) => (best, if is_slow { "cma-small" } else { "cma" }),
            (Self::Styles, _) => (best, if is_slow { "styles-small" } else { "styles" }),
            (_, GameName::ConnectFour) => (config.genome, "steady-state"),
            (_, GameName::Ludo) => (config.genome, "truncation"),
            _ => (config.genome, "paired"),
        };
        (config.genome, config.method) =
            (genome, Method::preset(method).cloned().unwrap_or_default());
        match (self, rules.ur()) {
            (Self::Published, Some(_)) => config.rules = "finkel:6".parse().unwrap_or(rules),
            _ if genome.depth.is_some() => config.method.measure_games = FEW_MEASURING_GAMES,
            _ => {}
        }
        config
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{lab::evolve::State, storage::DataFolder};

    #[test]
    fn every_goal_can_start_in_every_game() {
        let home = tempfile::tempdir().unwrap();
        for rules in GameName::ALL.map(GameName::standard) {
            for goal in Goal::ALL {
                let config = goal.config(rules, 1);
                let benchmark = config.find_benchmark(&DataFolder::at(home.path())).unwrap();
                assert!(config.start(&benchmark, State::default()).is_ok(), "{goal:?} in {rules}");
                assert_eq!(config.is_map(), goal == Goal::Styles);
            }
        }
    }
}
