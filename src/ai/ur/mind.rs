//! A mind as an agent file stores it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Judge, Sight, UrPlayer, UrSpecies, rich, scenarios,
    wrappers::{Frailty, Searcher},
};
use crate::{
    ai::{
        Fallible, Genome, Species, ValueTable, named_genes,
        network::Brain,
        search::{Limits, Search},
    },
    rules::ur::Side,
    solve::Solution,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mind {
    Random,
    Greedy,
    Genome(#[serde(serialize_with = "write_classic", deserialize_with = "read_classic")] Genome),
    Rich(#[serde(serialize_with = "write_rich", deserialize_with = "read_rich")] Genome),
    TwoSeat { light: Box<Mind>, dark: Box<Mind> },
    Perfect,
    Network(Brain<Sight>),
    Values(ValueTable),
    Distilled,
    Search(Searcher),
    Fallible(Frailty),
}

impl Mind {
    pub fn needs_table(&self) -> bool {
        Side::BOTH.into_iter().any(|side| *self.playing(side).core() == Self::Perfect)
    }

    /// The evaluator of a mind that is built around one, and otherwise itself.
    pub fn core(&self) -> &Self {
        match self {
            Self::Search(Searcher { around, .. }) | Self::Fallible(Frailty { around, .. }) => {
                around.mind()
            }
            _ => self,
        }
    }

    /// Whether it scores moves by a rule or by genes, and values no position.
    pub fn is_policy(&self) -> bool {
        Side::BOTH.into_iter().all(|side| !self.playing(side).core().is_evaluator())
    }

    pub(super) fn is_evaluator(&self) -> bool {
        matches!(self, Self::Network(_) | Self::Values(_) | Self::Distilled | Self::Perfect)
    }

    /// A search around its evaluator; `None` if it has none.
    pub fn searching(&self, limits: Limits) -> Option<Self> {
        Some(Self::Search(Searcher { around: self.core().clone().try_into().ok()?, limits }))
    }

    /// The numbers that it has learned.
    pub fn parameters(&self) -> Option<usize> {
        match self.core() {
            Self::Network(brain) => Some(brain.network.parameters()),
            Self::Values(table) => Some(table.positions()),
            _ => self.genome().map(|(_, genome)| genome.genes.len()),
        }
    }

    fn judge(&self, solution: Option<&Solution>) -> Option<Judge> {
        match self.core() {
            Self::Network(brain) => Some(Judge::Network(brain.clone())),
            Self::Values(table) => Some(Judge::Values(table.clone())),
            Self::Distilled => Some(Judge::Distilled),
            _ => solution.cloned().map(Judge::Solved),
        }
    }

    /// Never a `TwoSeat`.
    pub fn playing(&self, side: Side) -> &Self {
        match self {
            Self::TwoSeat { light, dark } => [light, dark][side.seat()].playing(side),
            _ => self,
        }
    }

    /// Light's, of a mind that has one a seat.
    pub fn genome(&self) -> Option<(UrSpecies, &Genome)> {
        match self.playing(Side::Light) {
            Self::Genome(genome) => Some((UrSpecies::Classic, genome)),
            Self::Rich(genome) => Some((UrSpecies::Rich, genome)),
            _ => None,
        }
    }

    /// `None` for a mind that needs a table, without one.
    pub fn player_with(&self, solution: Option<&Solution>) -> Option<UrPlayer> {
        Some(match self {
            Self::Random => UrPlayer::Random,
            Self::Greedy => UrPlayer::Greedy,
            Self::Genome(genome) => UrSpecies::Classic.express(genome),
            Self::Rich(genome) => UrSpecies::Rich.express(genome),
            Self::TwoSeat { .. } => {
                let [light, dark] = Side::BOTH.map(|side| self.playing(side).player_with(solution));
                UrSpecies::by_seat([light?, dark?])
            }
            Self::Perfect => UrPlayer::Perfect(solution?.clone()),
            Self::Network(_) | Self::Values(_) | Self::Distilled => {
                UrPlayer::Judge(self.judge(solution)?)
            }
            &Self::Search(Searcher { limits, .. }) => {
                UrPlayer::Search(Search { evaluator: self.judge(solution)?, limits }.into())
            }
            &Self::Fallible(Frailty { sway, worst, .. }) => UrPlayer::Fallible(
                Fallible {
                    evaluator: self.judge(solution)?,
                    sway: sway.into(),
                    worst: worst.into(),
                }
                .into(),
            ),
        })
    }

    #[cfg(test)]
    pub fn player(&self) -> UrPlayer {
        self.player_with(None).unwrap()
    }
}

fn write_classic<S: Serializer>(genome: &Genome, serializer: S) -> Result<S::Ok, S::Error> {
    named_genes::write(&scenarios::BLUEPRINT, genome, serializer)
}

fn read_classic<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Genome, D::Error> {
    named_genes::read(&scenarios::BLUEPRINT, deserializer)
}

fn write_rich<S: Serializer>(genome: &Genome, serializer: S) -> Result<S::Ok, S::Error> {
    named_genes::write(&rich::BLUEPRINT, genome, serializer)
}

fn read_rich<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Genome, D::Error> {
    named_genes::read(&rich::BLUEPRINT, deserializer)
}
