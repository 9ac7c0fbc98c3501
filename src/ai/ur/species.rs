//! The kinds of genome that play Ur.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Mind, Rich, Scenarios, UrPlayer, rich, scenarios};
use crate::{
    ai::{Blueprint, Genome, Species},
    rules::ur::{Move, Moves, Position, Ur},
    suggest::{UnknownName, by_name},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum UrSpecies {
    #[default]
    Classic,
    Rich,
}

impl UrSpecies {
    pub const ALL: [Self; 2] = [Self::Classic, Self::Rich];

    pub fn name(self) -> &'static str {
        ["classic", "rich"][self as usize]
    }

    /// Of one genome for both seats, or one for each.
    pub fn mind(self, genomes: &[Genome]) -> Mind {
        let single = |genome: &Genome| match self {
            Self::Classic => Mind::Genome(genome.clone()),
            Self::Rich => Mind::Rich(genome.clone()),
        };
        match genomes {
            [light, dark] => {
                Mind::TwoSeat { light: single(light).into(), dark: single(dark).into() }
            }
            _ => single(&genomes[0]),
        }
    }
}

impl Species for UrSpecies {
    type Game = Ur;
    type Player = UrPlayer;

    fn blueprint(self) -> &'static Blueprint {
        match self {
            Self::Classic => &scenarios::BLUEPRINT,
            Self::Rich => &rich::BLUEPRINT,
        }
    }

    fn express(self, genome: &Genome) -> UrPlayer {
        match self {
            Self::Classic => UrPlayer::Genome(Box::new(Scenarios::new(genome))),
            Self::Rich => UrPlayer::Rich(Box::new(Rich::new(genome))),
        }
    }

    fn score(
        player: &UrPlayer,
        rules: &Ur,
        position: &Position,
        moves: &Moves,
        candidate: Move,
    ) -> f32 {
        player.score(rules, position, moves, candidate)
    }

    fn by_seat(players: [UrPlayer; 2]) -> UrPlayer {
        UrPlayer::TwoSeat(Box::new(players))
    }

    fn yardstick() -> UrPlayer {
        UrPlayer::Greedy
    }

    /// Scaling all the genes about the middle of their range changes no order of moves.
    fn confine(self, genome: &mut Genome) {
        let blueprint = self.blueprint();
        let (middle, [least, most]) = (blueprint.value_at(0.5), blueprint.range);
        let reach =
            genome.genes.iter().map(|gene| (gene - middle).abs()).fold(most - middle, f32::max);
        for gene in &mut genome.genes {
            *gene = (middle + (*gene - middle) * ((most - middle) / reach)).clamp(least, most);
        }
    }
}

impl From<UrSpecies> for &'static str {
    fn from(species: UrSpecies) -> Self {
        species.name()
    }
}

impl FromStr for UrSpecies {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("genome", text, &Self::ALL, Self::name)
    }
}

impl TryFrom<String> for UrSpecies {
    type Error = UnknownName;

    fn try_from(text: String) -> Result<Self, UnknownName> {
        text.parse()
    }
}
