//! The 30-gene agent: a move scores the mean weight of the scenarios that it hits.

use std::array;

use super::UrPlayer;
use crate::{
    ai::{Genome, Policy, Species},
    rules::ur::{Army, HAND, Move, Moves, Position, Ur},
};

const GROUPS: usize = 4;
const FRIENDLIES: usize = 16;
const HOSTILES: usize = 23;
/// Seven counters on the board count as six.
const MOST_COUNTED: usize = 6;

/// A genome's weights, ready to be summed.
///
/// The first 16 genes are hit or not, and fall in four groups of four. Each group has a table of
/// the 16 sums that it can give. A score's terms are added in one fixed order, so that it is the
/// same to the last bit on every machine: `((g0 + g1) + (g2 + g3)) + (friendlies + hostiles)`.
#[derive(Clone, Debug)]
pub struct Scenarios {
    group_sums: [[f32; 16]; GROUPS],
    friendlies: [f32; MOST_COUNTED + 1],
    hostiles: [f32; MOST_COUNTED + 1],
}

impl Scenarios {
    pub fn new(genome: &Genome) -> Self {
        let genes = &genome.genes;
        let sum = |group: usize, hits: usize| {
            // A group's first gene is its highest bit.
            let hit = (0..4).filter(|gene| hits & 8 >> gene != 0);
            hit.fold(0.0, |sum, gene| sum + genes[4 * group + gene])
        };
        Self {
            group_sums: array::from_fn(|group| array::from_fn(|hits| sum(group, hits))),
            friendlies: array::from_fn(|count| genes[FRIENDLIES + count]),
            hostiles: array::from_fn(|count| genes[HOSTILES + count]),
        }
    }
}

/// Which genes of each group a move hits.
#[inline]
fn hits(rules: &Ur, position: &Position, moves: &Moves, candidate: Move) -> [usize; GROUPS] {
    let route = rules.route();
    let (from, to) = (candidate.from(), candidate.to());
    let effect = rules.effect(position, candidate);
    let (closest, furthest) = moves.extremes();
    let crosses = |start: u8| (from < start) & (to >= start);
    let group =
        |hits: [bool; 4]| hits.into_iter().fold(0, |bits, hit| bits << 1 | usize::from(hit));
    // The enemies 1 to 4 squares before a square. Its number is 0 off their route, which finds none.
    let pursuers =
        |square| (position.enemy().board() << 4 >> route.enemy_number(square)) as usize % 16;
    [
        group([effect.rosette, effect.captures, from == HAND, crosses(route.centre_start)]),
        group([
            crosses(route.end_start) & !effect.comes_home,
            effect.comes_home,
            from == furthest,
            from == closest,
        ]),
        pursuers(from),
        pursuers(to),
    ]
}

impl Policy<Ur> for Scenarios {
    #[inline]
    fn score(&self, rules: &Ur, position: &Position, moves: &Moves, candidate: Move) -> f32 {
        const HITS_IN_GROUP: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let on_board = |army: Army| {
            usize::from(rules.counters() - army.hand() - army.home()).min(MOST_COUNTED)
        };
        let crowd =
            self.friendlies[on_board(position.mover())] + self.hostiles[on_board(position.enemy())];
        let hits = hits(rules, position, moves, candidate);
        let sum = |group: usize| self.group_sums[group][hits[group]];
        let count = hits.iter().fold(2, |count, &group| count + HITS_IN_GROUP[group]);
        (((sum(0) + sum(1)) + (sum(2) + sum(3))) + crowd) / f32::from(count)
    }
}

impl Species for Scenarios {
    type Game = Ur;
    type Player = UrPlayer;

    const NAME: &'static str = "classic";

    #[rustfmt::skip]
    const GENES: &'static [&'static str] = &[
        "rosette", "capture", "enter_board", "enter_centre",
        "enter_end", "exit_board", "furthest", "closest",
        "spaces_pre_1", "spaces_pre_2", "spaces_pre_3", "spaces_pre_4",
        "spaces_post_1", "spaces_post_2", "spaces_post_3", "spaces_post_4",
        "friendlies_0", "friendlies_1", "friendlies_2", "friendlies_3", "friendlies_4", "friendlies_5", "friendlies_6",
        "hostiles_0", "hostiles_1", "hostiles_2", "hostiles_3", "hostiles_4", "hostiles_5", "hostiles_6",
    ];

    fn express(genome: &Genome) -> UrPlayer {
        UrPlayer::Genome(Box::new(Self::new(genome)))
    }

    fn yardstick() -> UrPlayer {
        UrPlayer::Greedy
    }
}
