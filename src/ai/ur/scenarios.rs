//! The 30-gene agent: a move scores the mean weight of the scenarios that it hits.

use std::array;

use super::UrPlayer;
use crate::{
    ai::{Genome, Policy, Species},
    rules::ur::{Army, HAND, Move, Moves, Position, RuleSet, Ur},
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
    /// Each sum with the number of genes in it.
    group_sums: [[[f32; 2]; 16]; GROUPS],
    friendlies: [f32; MOST_COUNTED + 1],
    hostiles: [f32; MOST_COUNTED + 1],
}

impl Scenarios {
    pub fn new(genome: &Genome) -> Self {
        let genes = &genome.genes;
        let sum = |group: usize, hits: usize| {
            // A group's first gene is its highest bit.
            let hit = (0..4).filter(|gene| hits & 8 >> gene != 0);
            hit.fold([0.0; 2], |[sum, count], gene| [sum + genes[4 * group + gene], count + 1.0])
        };
        Self {
            group_sums: array::from_fn(|group| array::from_fn(|hits| sum(group, hits))),
            friendlies: array::from_fn(|count| genes[FRIENDLIES + count]),
            hostiles: array::from_fn(|count| genes[HOSTILES + count]),
        }
    }
}

/// The first two groups' genes, as the bits of a byte.
mod hit {
    pub const ROSETTE: u8 = 0x80;
    pub const CAPTURE: u8 = 0x40;
    pub const ENTER_BOARD: u8 = 0x20;
    pub const ENTER_CENTRE: u8 = 0x10;
    pub const ENTER_END: u8 = 0x08;
    pub const EXIT_BOARD: u8 = 0x04;
    pub const FURTHEST: u8 = 0x02;
    pub const CLOSEST: u8 = 0x01;
}

/// For each rule set and square, the genes that leaving it can hit, and those that reaching it can.
/// A move hits those that its two squares have in common.
static LANDMARKS: [[[u8; 2]; 32]; RuleSet::ALL.len()] = {
    let mut landmarks = [[[0; 2]; 32]; RuleSet::ALL.len()];
    let mut index = 0;
    while index < 32 * RuleSet::ALL.len() {
        let (set, square) = (RuleSet::ALL[index / 32], (index % 32) as u8);
        let (route, is_home) = (set.route(), square == set.route().home());
        let ahead = (square == HAND) as u8 * hit::ENTER_BOARD
            + (square < route.centre_start) as u8 * hit::ENTER_CENTRE
            + (square < route.end_start) as u8 * hit::ENTER_END;
        let passed =
            (hit::ENTER_BOARD | hit::ENTER_CENTRE | (!is_home as u8 * hit::ENTER_END)) & !ahead;
        landmarks[set as usize][index % 32] = [
            ahead | hit::ROSETTE | hit::EXIT_BOARD,
            passed
                + route.is_rosette(square) as u8 * hit::ROSETTE
                + is_home as u8 * hit::EXIT_BOARD,
        ];
        index += 1;
    }
    landmarks
};

/// Which genes of each group a move hits.
#[inline(always)]
fn hits(rules: &Ur, position: &Position, moves: &Moves, candidate: Move) -> [usize; GROUPS] {
    let (from, to) = (candidate.from(), candidate.to());
    let (landmarks, (closest, furthest)) = (&LANDMARKS[rules.set() as usize], moves.extremes());
    // Bit 4 is an enemy on the square, and bits 3 to 0 those 1 to 4 squares before it. Off their
    // route the square's number is 0, which finds none.
    let enemies =
        |square| (position.enemy().board() << 4 >> rules.route().enemy_number(square)) as u8;
    let first = (landmarks[usize::from(from % 32)][0] & landmarks[usize::from(to % 32)][1])
        + (enemies(to) >> 4 & 1) * hit::CAPTURE
        + u8::from(from == furthest) * hit::FURTHEST
        + u8::from(from == closest) * hit::CLOSEST;
    [first >> 4, first, enemies(from), enemies(to)].map(|bits| usize::from(bits % 16))
}

impl Policy<Ur> for Scenarios {
    #[inline(always)]
    fn score(&self, rules: &Ur, position: &Position, moves: &Moves, candidate: Move) -> f32 {
        let on_board = |army: Army| {
            usize::from(rules.counters() - army.hand() - army.home()).min(MOST_COUNTED)
        };
        let crowd =
            self.friendlies[on_board(position.mover())] + self.hostiles[on_board(position.enemy())];
        let hits = hits(rules, position, moves, candidate);
        let [a, b, c, d] = array::from_fn(|group| self.group_sums[group][hits[group]]);
        let [sum, count] = array::from_fn(|part| (a[part] + b[part]) + (c[part] + d[part]));
        (sum + crowd) / (count + 2.0)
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
