//! A mind as an agent file stores it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    kinds::{GenomeKind, Weights},
    patterns::Patterns,
    planes::Planes,
    shipped::{PerAgent, Shipped},
    wrappers::{ErrorModel, Searcher, Share},
};
use crate::{
    ai::{Genome, Species, ValueTable, named_genes, network::NetworkEvaluator, search::Limits},
    engine::Engine,
    games::{
        GameName,
        othello::Staged,
        ur::agents::{InputSet, UrSpecies},
    },
    rules::Seat,
    storage::document,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mind {
    Random,
    Greedy,
    Genome(#[serde(serialize_with = "write_classic", deserialize_with = "read_classic")] Genome),
    Rich(#[serde(serialize_with = "write_rich", deserialize_with = "read_rich")] Genome),
    TwoSeat {
        light: Box<Mind>,
        dark: Box<Mind>,
    },
    Perfect,
    Network(NetworkEvaluator<InputSet>),
    Values(ValueTable),
    Distilled,
    Search(Searcher<Core>),
    Fallible(ErrorModel<Core>),
    Weights(Weights),
    BoardNetwork(NetworkEvaluator<Planes>),
    Patterns(Patterns),
    Shipped(Shipped),
    /// For a game of two, and for a larger one.
    BySeats {
        two: Box<Mind>,
        more: Box<Mind>,
    },
    /// A rich genome at another strength. See [`Styled`](crate::ai::Styled).
    Styled {
        sway: Share,
        /// It is `Distilled` that judges the loss. With 1, no move is ruled out.
        worst: Share,
        #[serde(serialize_with = "write_rich", deserialize_with = "read_rich")]
        genes: Genome,
    },
    /// The exact search of a game that has one, with no limit.
    Solver(GameName),
    Staged(Staged),
    /// An outside program. No file can hold one.
    #[serde(skip)]
    Engine(Engine),
}

impl Mind {
    pub fn engine(&self) -> Option<&Engine> {
        if let Self::Engine(engine) = self { Some(engine) } else { None }
    }

    pub fn needs_table(&self) -> bool {
        (0..2).any(|seat| *self.playing(seat).core() == Self::Perfect)
    }

    /// The evaluator of a mind that is built around one, and otherwise itself.
    pub fn core(&self) -> &Self {
        match self {
            Self::Search(Searcher { around, .. }) | Self::Fallible(ErrorModel { around, .. }) => {
                around.mind().core()
            }
            Self::Shipped(shipped) => shipped.mind().core(),
            Self::BySeats { two, .. } => two.core(),
            _ => self,
        }
    }

    /// Whether it scores moves by a rule or by genes, and values no position.
    pub fn is_policy(&self) -> bool {
        (0..2).all(|seat| !self.playing(seat).core().is_evaluator())
    }

    /// The mind that plays where there are this many seats.
    pub fn among(&self, seats: usize) -> &Self {
        match self {
            Self::BySeats { two, more } => if seats > 2 { more } else { two }.among(seats),
            _ => self,
        }
    }

    pub fn is_evaluator(&self) -> bool {
        match self {
            Self::Network(_) | Self::BoardNetwork(_) | Self::Patterns(_) | Self::Values(_) => true,
            Self::Distilled | Self::Perfect | Self::Staged(_) => true,
            Self::Weights(weights) => weights.kind.depth.is_some(),
            Self::Shipped(shipped) => shipped.mind().core().is_evaluator(),
            _ => false,
        }
    }

    /// Whether its values are meant as chances of winning, and not only to put moves in order.
    pub fn knows_chances(&self) -> bool {
        self.core().is_evaluator() && !matches!(self.core(), Self::Weights(_))
    }

    /// The game of each seat's mind, where it could play no other.
    pub fn games(&self) -> impl Iterator<Item = GameName> {
        let minds =
            [2, 3].into_iter().flat_map(|seats| [0, 1].map(|seat| self.among(seats).playing(seat)));
        minds.filter_map(|mind| match mind.core() {
            Self::Genome(_) | Self::Rich(_) | Self::Network(_) => Some(GameName::Ur),
            Self::Perfect | Self::Distilled | Self::Styled { .. } => Some(GameName::Ur),
            Self::Weights(weights) => Some(weights.kind.game),
            Self::BoardNetwork(evaluator) => Some(evaluator.encoding.0.game()),
            Self::Patterns(patterns) => Some(patterns.game),
            Self::Solver(game) => Some(*game),
            Self::Staged(_) => Some(GameName::Othello),
            _ => None,
        })
    }

    /// A search around its evaluator; `None` if it has none.
    pub fn searching(&self, limits: Limits) -> Option<Self> {
        Some(Self::Search(Searcher { around: self.core().clone().try_into().ok()?, limits }))
    }

    /// The same mind, with every search of its held to about this long a move.
    #[must_use]
    pub fn within(&self, milliseconds: u64) -> Self {
        let held = |mind: &Self| Box::new(mind.within(milliseconds));
        match self {
            Self::TwoSeat { light, dark } => Self::TwoSeat { light: held(light), dark: held(dark) },
            Self::BySeats { two, more } => Self::BySeats { two: held(two), more: held(more) },
            Self::Search(Searcher { around, limits }) => Self::Search(Searcher {
                around: around.clone(),
                limits: limits.within(milliseconds),
            }),
            _ => self.clone(),
        }
    }

    /// The numbers that it has learned.
    pub fn parameters(&self) -> Option<usize> {
        match self.core() {
            Self::Network(evaluator) => Some(evaluator.network.parameters()),
            Self::BoardNetwork(evaluator) => Some(evaluator.network.parameters()),
            Self::Patterns(patterns) => Some(patterns.weights.len()),
            Self::Staged(staged) => Some(staged.weights().as_flattened().len()),
            Self::Values(table) => Some(table.positions()),
            _ => self.genome().map(|(_, genome)| genome.genes.len()),
        }
    }

    /// The mind that plays a seat in a game of two, which is never a `TwoSeat` or a `BySeats`.
    pub fn playing(&self, seat: Seat) -> &Self {
        match self {
            Self::TwoSeat { light, dark } => [light, dark][seat % 2].playing(seat),
            Self::BySeats { two, .. } => two.playing(seat),
            _ => self,
        }
    }

    /// Its genome, or the first seat's where it has one for each.
    pub fn genome(&self) -> Option<(GenomeKind, &Genome)> {
        match self.playing(0).core() {
            Self::Weights(Weights { kind, genome }) => Some((*kind, genome)),
            Self::Genome(genome) => Some((UrSpecies::Classic.into(), genome)),
            Self::Rich(genome) | Self::Styled { genes: genome, .. } => {
                Some((UrSpecies::Rich.into(), genome))
            }
            _ => None,
        }
    }
}

fn write_classic<S: Serializer>(genome: &Genome, serializer: S) -> Result<S::Ok, S::Error> {
    named_genes::write(UrSpecies::Classic.layout(), genome, serializer)
}

fn read_classic<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Genome, D::Error> {
    named_genes::read(UrSpecies::Classic.layout(), deserializer)
}

fn write_rich<S: Serializer>(genome: &Genome, serializer: S) -> Result<S::Ok, S::Error> {
    named_genes::write(UrSpecies::Rich.layout(), genome, serializer)
}

fn read_rich<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Genome, D::Error> {
    named_genes::read(UrSpecies::Rich.layout(), deserializer)
}

/// A mind that values positions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Mind", into = "Mind")]
pub struct Core(Box<Mind>);

impl Core {
    pub fn mind(&self) -> &Mind {
        &self.0
    }
}

impl TryFrom<Mind> for Core {
    type Error = &'static str;

    fn try_from(mind: Mind) -> Result<Self, Self::Error> {
        mind.is_evaluator().then(|| Self(mind.into())).ok_or(
            "this needs a mind that values positions, such as `Network`, `Values`, `Distilled` or `Perfect`",
        )
    }
}

impl From<Core> for Mind {
    fn from(core: Core) -> Self {
        *core.0
    }
}

impl GenomeKind {
    /// The mind that one genome makes for both seats, or that two make for a seat each.
    pub fn mind(self, genomes: &[Genome]) -> Mind {
        let single = |genome: &Genome| {
            let mind = match UrSpecies::ALL.into_iter().find(|species| self == Self::from(*species))
            {
                Some(UrSpecies::Classic) => Mind::Genome(genome.clone()),
                Some(UrSpecies::Rich) => Mind::Rich(genome.clone()),
                _ => Mind::Weights(Weights { kind: self, genome: genome.clone() }),
            };
            let limits = Limits { depth: self.depth, ..Limits::default() };
            mind.searching(limits).filter(|_| self.depth > Some(1)).unwrap_or(mind)
        };
        match genomes {
            [light, dark] => {
                Mind::TwoSeat { light: single(light).into(), dark: single(dark).into() }
            }
            _ => single(&genomes[0]),
        }
    }
}

impl Shipped {
    pub fn mind(self) -> &'static Mind {
        #[derive(Deserialize)]
        #[serde(rename = "Agent")]
        struct OnlyMind {
            mind: Mind,
        }
        static MINDS: PerAgent<Mind> = PerAgent::new();
        MINDS.get(self, || {
            document::parse::<OnlyMind>(self.text())
                .expect("the tests read every built-in agent")
                .mind
        })
    }
}
