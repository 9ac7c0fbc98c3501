//! Who plays one side of the games in the lanes.

use crate::{
    ai::{Bot, fixture::Fixture},
    games::ur::{
        agents::{UrPolicy, neural::Neural},
        rule_set::Ur,
    },
};

/// A game's slot fits in a byte.
pub const MOST_GAMES: usize = 256;

/// The kinds of agent that can play in a lane.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Random,
    Greedy,
    Classic,
    Rich,
    Neural,
}

impl Kind {
    /// Of a bot that [`Bot::playing`] gave.
    #[inline(always)]
    pub fn of(player: &Bot<Ur>) -> Option<Self> {
        match player {
            Bot::Random => Some(Self::Random),
            Bot::Policy(UrPolicy::Greedy) => Some(Self::Greedy),
            Bot::Policy(UrPolicy::Classic(_)) => Some(Self::Classic),
            Bot::Policy(UrPolicy::Rich(_)) => Some(Self::Rich),
            Bot::Policy(UrPolicy::Neural(_)) => Some(Self::Neural),
            _ => None,
        }
    }
}

pub struct Seats<'a> {
    /// A bit for each kind that has had a seat.
    kinds: u8,
    /// The weights of the genome in each slot that has one.
    pub weights: [&'a [i32]; MOST_GAMES],
    pub has_several_genomes: bool,
    /// A neural genome is too large to gather, so the lanes of one side all have the same.
    pub neural: Option<&'a Neural>,
}

impl<'a> Seats<'a> {
    /// For this player of all the fixtures.
    pub fn new(fixtures: &[Fixture<Bot<Ur>>], player: usize) -> Self {
        let is_first = |fixture: &Fixture<Bot<Ur>>| {
            let bot = fixture.players[player];
            std::ptr::eq(bot, fixtures[0].players[player]) && matches!(bot, Bot::Policy(_))
        };
        let has_several_genomes = !fixtures.iter().all(is_first);
        Self { kinds: 0, weights: [&[]; MOST_GAMES], has_several_genomes, neural: None }
    }

    /// The kind of a bot that may have a lane here.
    #[inline(always)]
    pub fn kind_of(&self, player: &Bot<Ur>) -> Option<Kind> {
        Kind::of(player).filter(|&kind| kind != Kind::Neural || !self.has_several_genomes)
    }

    #[inline(always)]
    pub fn take(&mut self, slot: usize, kind: Kind, player: &'a Bot<Ur>) {
        self.kinds |= 1 << kind as u8;
        let weights = match player {
            Bot::Policy(UrPolicy::Classic(genome)) => &genome.weights[..],
            Bot::Policy(UrPolicy::Rich(genome)) => &genome.weights[..],
            Bot::Policy(UrPolicy::Neural(genome)) => return self.neural = Some(genome),
            _ => return,
        };
        self.weights[slot] = weights;
    }

    #[inline(always)]
    pub fn has(&self, kind: Kind) -> bool {
        self.kinds >> kind as u8 & 1 == 1
    }

    /// Whether genomes of this kind play, and have their choices [gathered](super::choices).
    #[inline(always)]
    pub fn gathers(&self, kind: Kind) -> bool {
        self.has(kind) && (kind == Kind::Rich || !self.has_several_genomes)
    }

    #[inline(always)]
    pub fn gathers_any(&self) -> bool {
        self.gathers(Kind::Classic) || self.gathers(Kind::Rich) || self.gathers(Kind::Neural)
    }
}
