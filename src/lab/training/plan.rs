//! Everything that decides a training.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr};

use super::error::TrainingError;
use crate::{
    agents::{About, AgentFile, GenomeKind, Mind, Name, Origin},
    ai::network::Network,
    games::{GameName, Rules, ur::agents::InputSet},
    rules::Game,
    storage::document::Format,
    suggest::{UnknownName, by_name},
    wording::count,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "lowercase")]
pub enum TrainingMethod {
    /// A network that plays itself, and learns each position's value from the next.
    Td,
    /// A network fitted to the solved game's order of moves.
    Distil,
    /// A network whose weights and shape evolve, from the results of games alone.
    Neuro,
    /// Values learned in self-play: in a table, which suits a small game, or over patterns where a game has them.
    Q,
    /// A genome bred to make the choices in recorded games.
    Imitate,
    /// A network that predicts the final margin of random games.
    Margin,
    /// Weights for Othello's patterns at each stage of the game, learned from its own searches.
    Staged,
}

impl TrainingMethod {
    pub const ALL: [Self; 7] =
        [Self::Td, Self::Distil, Self::Neuro, Self::Q, Self::Imitate, Self::Margin, Self::Staged];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The variant's doc comment, which the window shows and an imitation's file stores.
    pub fn about(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// Whether the method can train for these rules. `Distil` needs a solved game, and only Ur is.
    pub fn suits(self, rules: Rules) -> bool {
        match self {
            Self::Distil => rules.ur().is_some(),
            Self::Staged => rules.game() == GameName::Othello,
            _ => true,
        }
    }

    pub fn has_network(self) -> bool {
        matches!(self, Self::Td | Self::Distil | Self::Neuro | Self::Margin)
    }

    /// Whether its network's shape is chosen beforehand.
    pub fn has_shape(self) -> bool {
        matches!(self, Self::Td | Self::Distil | Self::Margin)
    }
}

impl FromStr for TrainingMethod {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("method", text, &Self::ALL, Self::name)
    }
}

/// What `td` learns from its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Learns {
    /// The value of each position that comes up.
    Values,
    /// The order of each roll's best moves, and their values.
    Order,
}

impl Learns {
    pub const ALL: [Self; 2] = [Self::Order, Self::Values];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Learns {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("thing to learn", text, &Self::ALL, Self::name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainingPlan {
    #[serde(rename = "way")]
    pub method: TrainingMethod,
    pub rules: Rules,
    pub seed: u64,
    pub rounds: u64,
    /// The network's inputs. Only Ur has `Features`.
    #[serde(rename = "sight")]
    pub inputs: InputSet,
    pub hidden: Vec<usize>,
    /// It is `None` in a checkpoint from before there was a choice, which learns values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub learns: Option<Learns>,
    pub genome: GenomeKind,
    /// The flags that name the games to imitate.
    pub source: String,
    pub name: Name,
    pub about: Option<About>,
}

impl TrainingPlan {
    pub const MOST_ROUNDS: u64 = 1_000_000;

    pub fn new(method: TrainingMethod, rules: impl Into<Rules>, seed: u64) -> Self {
        let rules = rules.into();
        let learns = if rules.ur().is_some() { Learns::Order } else { Learns::Values };
        Self::learning(learns, method, rules, seed)
    }

    /// The usual plan, where `td` learns this. No other method heeds it.
    pub fn learning(learns: Learns, method: TrainingMethod, rules: Rules, seed: u64) -> Self {
        let (rounds, hidden, name) = match method {
            TrainingMethod::Td if learns == Learns::Order => {
                (1_100, vec![128, 80, 48], "My network")
            }
            TrainingMethod::Td => (300, vec![96, 32], "My network"),
            TrainingMethod::Distil => (500, vec![128, 80, 48], "My network"),
            TrainingMethod::Neuro => (400, vec![], "My network"),
            TrainingMethod::Q => (100, vec![], "My table"),
            TrainingMethod::Staged => (1_000, vec![], "My patterns"),
            TrainingMethod::Imitate => (40, vec![], "Double"),
            TrainingMethod::Margin => (100, vec![16], "My network"),
        };
        let inputs = if rules.ur().is_some() { InputSet::Features } else { InputSet::Board };
        let (genome, source, name) =
            (GenomeKind::usual(rules.game()), String::new(), Name::trimmed(name));
        let learns = (method == TrainingMethod::Td).then_some(learns);
        Self {
            method,
            rules,
            seed,
            rounds,
            inputs,
            hidden,
            learns,
            genome,
            source,
            name,
            about: None,
        }
    }

    pub fn check(&self) -> Result<(), TrainingError> {
        let Self { method, rules, .. } = *self;
        if !(1..=Self::MOST_ROUNDS).contains(&self.rounds) {
            return Err(TrainingError::Rounds { most: Self::MOST_ROUNDS });
        }
        let plays = self.genome.check_game(rules.game());
        plays.map_err(|cause| TrainingError::WrongGenome(cause.into()))?;
        if !method.suits(rules) {
            return Err(match method {
                TrainingMethod::Staged => TrainingError::NoStages(rules.game()),
                _ => TrainingError::Unsolved(rules.game()),
            });
        }
        if rules.ur().is_none() && self.inputs != InputSet::Board {
            return Err(TrainingError::NoFeatures(rules.game()));
        }
        if rules.seats() > 2 && method != TrainingMethod::Imitate {
            return Err(TrainingError::TooManySeats { method: method.name(), rules });
        }
        if method.has_shape() { Ok(Network::check_shape(&self.hidden)?) } else { Ok(()) }
    }

    pub(super) fn agent(&self, mind: Mind, rounds_done: u64) -> AgentFile {
        let Self { method, rules, seed, rounds, .. } = *self;
        let mut about = match (&self.about, method) {
            (Some(about), _) => about.to_string(),
            (None, TrainingMethod::Imitate) => method.about().into(),
            (None, _) => format!("Trained by the {} method, on {rules}.", method.name()),
        };
        if rounds_done < rounds {
            about += &format!(" Stopped after {} of {} rounds.", count(rounds_done), count(rounds));
        }
        let origin = Some(Origin { game: rules.game(), rules, command: self.command(), seed });
        let (name, about) = (self.name.clone(), About::trimmed(&about));
        AgentFile { format: Format, name, about, origin, mind }
    }

    fn command(&self) -> String {
        let Self { method, rules, seed, rounds, .. } = *self;
        let mut command = format!("ur train --rules {rules} --method {}", method.name());
        if let Some(learns) = self.learns {
            command += &format!(" --learns {}", learns.name());
        }
        if method.has_network() {
            command += &format!(" --sees {}", self.inputs.name());
        }
        if method.has_shape() {
            let hidden: Vec<_> = self.hidden.iter().map(usize::to_string).collect();
            command += &format!(" --hidden {}", hidden.join(","));
        }
        if method == TrainingMethod::Imitate {
            command += &format!(" --genome {}{}", self.genome.name(), self.source);
        }
        command + &format!(" --rounds {rounds} --seed {seed}")
    }
}
