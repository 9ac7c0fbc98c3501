//! A mind as an agent file stores it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{UrPlayer, UrSpecies, rich, scenarios};
use crate::{
    ai::{Genome, Species, named_genes},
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
}

impl Mind {
    pub fn needs_table(&self) -> bool {
        Side::BOTH.into_iter().any(|side| *self.playing(side) == Self::Perfect)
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
