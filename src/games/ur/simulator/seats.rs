//! Who plays one side of the games in the lanes.

use crate::{
    ai::Bot,
    games::ur::{agents::UrPolicy, rule_set::Ur},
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
            _ => None,
        }
    }
}

pub struct Seats<'a> {
    /// A bit for each kind that has had a seat.
    kinds: u8,
    /// The weights of the genome in each slot that has one.
    pub weights: [&'a [i32]; MOST_GAMES],
    first: Option<&'a [i32]>,
    has_several: bool,
}

impl<'a> Seats<'a> {
    pub fn new() -> Self {
        Self { kinds: 0, weights: [&[]; MOST_GAMES], first: None, has_several: false }
    }

    #[inline(always)]
    pub fn take(&mut self, slot: usize, kind: Kind, player: &'a Bot<Ur>) {
        self.kinds |= 1 << kind as u8;
        let weights = match player {
            Bot::Policy(UrPolicy::Classic(genome)) => &genome.weights[..],
            Bot::Policy(UrPolicy::Rich(genome)) => &genome.weights[..],
            _ => return,
        };
        self.weights[slot] = weights;
        self.has_several |= !std::ptr::eq(*self.first.get_or_insert(weights), weights);
    }

    #[inline(always)]
    pub fn has(&self, kind: Kind) -> bool {
        self.kinds >> kind as u8 & 1 == 1
    }

    #[inline(always)]
    pub fn has_genomes(&self) -> bool {
        self.first.is_some()
    }

    #[inline(always)]
    pub fn has_several_genomes(&self) -> bool {
        self.has_several
    }
}
