//! The kinds of genome that play Ur.

use super::{
    habits,
    neural::{self, Neural},
    policy::UrPolicy,
    rich::{self, Rich},
    scenarios::{self, Scenarios},
};
use crate::{
    ai::{
        Bot, GeneLayout, Genome, Species, Strategies,
        design::Design,
        fixture::{Fixture, GameResult},
        habits::Observer,
        patterns::Patterned,
    },
    games::ur::{
        moves::{Move, Moves},
        position::Position,
        rule_set::Ur,
        simulator,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UrSpecies {
    Classic,
    Rich,
    Neural,
}

static DESIGNS: [Design; 3] = [
    Design::of_moves("classic", "round-robin", &scenarios::LAYOUT, "The 30 published genes."),
    Design::of_moves("rich", "round-robin", &rich::LAYOUT, "Every square, threat and block."),
    Design::of_moves(
        "neural",
        "es",
        &neural::LAYOUT,
        "The rich genes, and a small network over them.",
    ),
];

impl UrSpecies {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Rich, Self::Neural];

    pub fn design(self) -> &'static Design {
        &DESIGNS[self as usize]
    }
}

impl Patterned for Ur {}

impl Strategies for Ur {
    type Policy = UrPolicy;
    type Species = UrSpecies;

    const LINES_A_MOVE: u64 = 9;
    const DRAWS_WHEN_FORCED: bool = true;

    fn greedy() -> UrPolicy {
        UrPolicy::Greedy
    }

    fn genomes() -> Vec<(&'static Design, UrSpecies)> {
        UrSpecies::ALL.map(|species| (species.design(), species)).into()
    }

    fn play_all(&self, fixtures: &[Fixture<Bot<Self>>]) -> Vec<GameResult<Self>> {
        simulator::play_at(fearless_simd::Level::new(), self, fixtures)
    }
}

impl Species for UrSpecies {
    type Game = Ur;
    type Agent = Bot<Ur>;

    fn layout(self) -> &'static GeneLayout {
        self.design().layout
    }

    fn express(self, genome: &Genome) -> Bot<Ur> {
        match self {
            Self::Classic => Bot::Policy(UrPolicy::Classic(Box::new(Scenarios::new(genome)))),
            Self::Rich => Bot::Policy(UrPolicy::Rich(Box::new(Rich::new(genome)))),
            Self::Neural => Bot::Policy(UrPolicy::Neural(Box::new(Neural::new(genome)))),
        }
    }

    fn score(
        player: &Bot<Ur>,
        rules: &Ur,
        position: &Position,
        moves: &Moves,
        candidate: Move,
    ) -> f32 {
        player.score(rules, position, moves, candidate)
    }

    fn slopes(
        player: &Bot<Ur>,
        rules: &Ur,
        position: &Position,
        candidate: Move,
    ) -> Option<Vec<f32>> {
        let UrPolicy::Neural(neural) = player.policy()? else { return None };
        Some(neural.slopes(rules, position, candidate))
    }

    fn by_seat(players: [Bot<Ur>; 2]) -> Bot<Ur> {
        Bot::TwoSeat(Box::new(players))
    }

    fn yardstick() -> Bot<Ur> {
        Bot::greedy()
    }

    fn habits() -> Vec<Observer<Ur>> {
        habits::all()
    }
}
