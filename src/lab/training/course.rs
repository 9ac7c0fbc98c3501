//! Everything that decides a training.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{
    ai::{
        About, AgentFile, Name, Origin,
        network::Network,
        ur::{Mind, Sight, UrSpecies},
    },
    rules::{GameName, ur::Ur},
    store::document::Format,
    suggest::{UnknownName, by_name},
    wording::count,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Way {
    Td,
    Distil,
    Neuro,
    Q,
    Imitate,
}

impl Way {
    pub const ALL: [Self; 5] = [Self::Td, Self::Distil, Self::Neuro, Self::Q, Self::Imitate];

    pub fn name(self) -> &'static str {
        ["td", "distil", "neuro", "q", "imitate"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Td => {
                "A network that plays itself, and learns each position's value from the next."
            }
            Self::Distil => "A network fitted to the solved game's order of moves.",
            Self::Neuro => {
                "A network whose weights and shape evolve, from the results of games alone."
            }
            Self::Q => {
                "A table of values, learned in self-play. It suits games with two or three counters."
            }
            Self::Imitate => "A genome bred to make the choices in recorded games.",
        }
    }

    pub fn has_network(self) -> bool {
        matches!(self, Self::Td | Self::Distil | Self::Neuro)
    }

    /// Whether its network's shape is chosen beforehand.
    pub fn has_shape(self) -> bool {
        matches!(self, Self::Td | Self::Distil)
    }
}

impl FromStr for Way {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("method", text, &Self::ALL, Self::name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub way: Way,
    pub rules: Ur,
    pub seed: u64,
    pub rounds: u64,
    pub sight: Sight,
    pub hidden: Vec<usize>,
    pub genome: UrSpecies,
    /// The flags that name the games to imitate.
    pub source: String,
    pub name: Name,
    pub about: Option<About>,
}

impl Course {
    pub const MOST_ROUNDS: u64 = 1_000_000;

    pub fn new(way: Way, rules: Ur, seed: u64) -> Self {
        let (rounds, hidden): (_, &[usize]) = match way {
            Way::Td => (300, &[96, 32]),
            Way::Distil => (500, &[128, 80, 48]),
            Way::Neuro => (400, &[]),
            Way::Q => (100, &[]),
            Way::Imitate => (40, &[]),
        };
        let name = match way {
            Way::Imitate => "Double",
            Way::Q => "My table",
            _ => "My network",
        };
        let (sight, genome, name) = (Sight::default(), UrSpecies::default(), Name::trimmed(name));
        Self {
            way,
            rules,
            seed,
            rounds,
            sight,
            hidden: hidden.into(),
            genome,
            source: String::new(),
            name,
            about: None,
        }
    }

    pub fn check(&self) -> Result<(), String> {
        if !(1..=Self::MOST_ROUNDS).contains(&self.rounds) {
            return Err(format!("a training has 1 to {} rounds", count(Self::MOST_ROUNDS)));
        }
        if self.way.has_shape() { Network::check_shape(&self.hidden) } else { Ok(()) }
    }

    pub(super) fn agent(&self, mind: Mind, rounds_done: u64) -> AgentFile {
        let Self { way, rules, seed, rounds, .. } = *self;
        let stopped = if rounds_done < rounds {
            format!(" Stopped after {} of {} rounds.", count(rounds_done), count(rounds))
        } else {
            String::new()
        };
        let about = match (&self.about, way) {
            (Some(about), _) => about.to_string(),
            (None, Way::Imitate) => way.about().into(),
            (None, _) => format!("Trained by the {} method, on {rules}.", way.name()),
        };
        let origin = Origin { game: GameName::Ur, rules, command: self.command(), seed };
        AgentFile {
            format: Format,
            name: self.name.clone(),
            about: About::trimmed(&(about + &stopped)),
            origin: Some(origin),
            mind,
        }
    }

    fn command(&self) -> String {
        let hidden: Vec<_> = self.hidden.iter().map(usize::to_string).collect();
        let parts = [
            (true, format!("ur train --rules {} --method {}", self.rules, self.way.name())),
            (self.way.has_network(), format!(" --sees {}", self.sight.name())),
            (self.way.has_shape(), format!(" --hidden {}", hidden.join(","))),
            (self.way == Way::Imitate, format!(" --genome {}{}", self.genome.name(), self.source)),
            (true, format!(" --rounds {} --seed {}", self.rounds, self.seed)),
        ];
        parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)).collect()
    }
}
