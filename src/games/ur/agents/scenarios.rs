//! The 30-gene agent: a move scores the mean weight of the scenarios that it hits.

use std::{array, sync::LazyLock};

use fearless_simd::prelude::*;

use crate::{
    ai::{Family, GeneLayout, Genome, Policy, Reason},
    games::ur::{
        bitwise::{BoardMasks, SideBits, Turn},
        moves::{Move, Moves},
        position::{Army, HAND, Position},
        rule_set::{RuleSet, Ur},
    },
    rules::lanes::{Lanes, Word},
};

#[rustfmt::skip]
pub static LAYOUT: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout { pivot: 0.5, ..GeneLayout::new([0.0, 1.0], [
    Family::single("rosette", "Land on a rosette", "It lands on a rosette."),
    Family::single("capture", "Capture", "It lands on an enemy."),
    Family::single("enter_board", "Bring a counter on", "It leaves the hand."),
    Family::single("enter_centre", "Enter the shared lane", "It reaches or passes the start of the centre."),
    Family::single("enter_end", "Leave the shared lane", "It reaches or passes the start of the end, short of home."),
    Family::single("exit_board", "Come home", "It comes home."),
    Family::single("furthest", "Move the leader", "It moves the furthest counter that can move."),
    Family::single("closest", "Move the last counter", "It moves the hindmost counter that can move."),
    Family::series("spaces_pre", 1..5, "Flee an enemy {} behind", "It leaves a shared square with an enemy this far behind."),
    Family::series("spaces_post", 1..5, "Stand {} before an enemy", "It lands on a shared square with an enemy this far behind."),
    Family::series("friendlies", 0..7, "{} of its own on board", "This many of its own counters are on the board."),
    Family::series("hostiles", 0..7, "{} enemies on board", "This many enemy counters are on the board."),
])});

pub const GENES: usize = 30;
const GROUPS: usize = 4;
const SPACES_PRE: usize = 8;
const SPACES_POST: usize = 12;
const FRIENDLIES: usize = 16;
const HOSTILES: usize = 23;
/// Seven counters on the board count as six.
const MOST_COUNTED: usize = 6;

/// The low bits of a sum, which count its genes. No move hits more than 15.
const COUNT: i32 = 0xF;
/// What a gene of 1 weighs.
const WHOLE: f32 = (1 << 27) as f32;

/// A genome's weights, ready to be summed.
///
/// A weight is a whole number, so that a sum is the same in any order, and its low four bits are 1,
/// so that a sum also counts its terms. The first 16 genes are hit or not, and fall in four groups
/// of four, each with a table of the sums that it can give.
#[derive(Clone, Debug)]
pub struct Scenarios {
    pub weights: [i32; GENES],
    group_sums: [[i32; 16]; GROUPS],
}

impl Scenarios {
    pub fn new(genome: &Genome) -> Self {
        let weights: [i32; GENES] = array::from_fn(|gene| match genome.without.has(gene) {
            true => 0,
            false => (genome.genes[gene] * WHOLE) as i32 & !COUNT | 1,
        });
        let sums =
            |group| array::from_fn(|hits| genes_hit(group, hits).map(|gene| weights[gene]).sum());
        Self { weights, group_sums: array::from_fn(sums) }
    }

    pub fn reasons(
        &self,
        rules: &Ur,
        position: &Position,
        moves: &Moves,
        candidate: Move,
    ) -> Vec<Reason> {
        let groups = hits(rules, position, moves, candidate).into_iter().enumerate();
        let genes =
            groups.flat_map(|(group, hits)| genes_hit(group, hits)).chain(crowd(rules, position));
        let genes: Vec<_> = genes.filter(|&gene| self.weights[gene] != 0).collect();
        let reason = |&gene: &usize| Reason {
            gene: &LAYOUT.genes[gene],
            worth: (self.weights[gene] & !COUNT) as f32 / WHOLE,
        };
        genes.iter().map(reason).collect()
    }
}

/// The genes of a group whose bits are set in `hits`. The group's first gene is the highest bit.
fn genes_hit(group: usize, hits: usize) -> impl Iterator<Item = usize> {
    (0..4).filter(move |gene| hits & 8 >> gene != 0).map(move |gene| 4 * group + gene)
}

/// The two genes that every move of a position hits.
#[inline(always)]
fn crowd(rules: &Ur, position: &Position) -> [usize; 2] {
    let on_board =
        |army: Army| usize::from(rules.counters() - army.hand() - army.home()).min(MOST_COUNTED);
    [FRIENDLIES + on_board(position.mover()), HOSTILES + on_board(position.enemy())]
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
        let [a, b, c, d] = hits(rules, position, moves, candidate);
        let ([friendlies, hostiles], sums) = (crowd(rules, position), &self.group_sums);
        let sum = sums[0][a] + sums[1][b] + sums[2][c] + sums[3][d];
        let sum = sum + self.weights[friendlies] + self.weights[hostiles];
        (sum & !COUNT) as f32 / (sum & COUNT).max(1) as f32 / WHOLE
    }
}

/// The choice among `moves` of the genome in each lane.
#[inline(always)]
pub fn choose_in_lanes<S: Simd>(
    masks: &BoardMasks,
    weights: &[Lanes<S>],
    turn: &Turn<Lanes<S>>,
    mut moves: Lanes<S>,
) -> Lanes<S> {
    let weights: &[_; GENES] = weights.first_chunk().expect("there is a vector for each gene");
    let [rosette, capture, enter_board, enter_centre, enter_end, exit_board, furthest, closest, ..] =
        weights;
    let (zero, enemy, entry) = (moves.all(0), turn.enemy.board, moves.all(1).forwards(turn.roll));
    let (rosettes, victims) = (moves.all(masks.rosettes), masks.across(enemy));
    let (centre, end) =
        ((entry - 1) << masks.centre_start, (entry - 1) << masks.end_start & masks.board);
    let pursued = [
        masks.across(enemy << 1),
        masks.across(enemy << 2),
        masks.across(enemy << 3),
        masks.across(enemy << 4),
    ];
    let crowd = by_crowd(masks, &turn.mover, &weights[FRIENDLIES..])
        + by_crowd(masks, &turn.enemy, &weights[HOSTILES..]);
    // The moves come from the lowest up. Only the first can enter, and only the last come home.
    let mut certain = crowd + *closest + enter_board.where_they_meet(moves, entry);
    let last = *furthest + exit_board.where_they_meet(moves, moves.all(1 << masks.home));
    let (mut best, mut highest) = (zero, zero);
    loop {
        let target = moves.lowest();
        let source = target.backwards(turn.roll);
        moves = moves ^ target;
        let mut sum = certain
            + (last & moves.is_empty())
            + rosette.where_they_meet(target, rosettes)
            + capture.where_they_meet(target, victims)
            + enter_centre.where_they_meet(target, centre)
            + enter_end.where_they_meet(target, end);
        for gap in 0..4 {
            sum = sum
                + weights[SPACES_PRE + gap].where_they_meet(source, pursued[gap])
                + weights[SPACES_POST + gap].where_they_meet(target, pursued[gap]);
        }
        let score = (sum & !COUNT).to_floats() / (sum & COUNT).greatest(sum.all(1)).to_floats();
        // The bits of positive floats are in their order, and WebAssembly is slow to compare floats so.
        highest = highest.greatest(Lanes(score.to_bits().cast_signed()));
        certain = crowd;
        // A lane whose moves have run out has no target.
        let least = highest.0.bitcast::<S::f32s>() - <Scenarios as Policy<Ur>>::TIE * WHOLE;
        let is_best = score.simd_ge(least);
        best = best.greatest(target & Lanes(is_best.to_vector()));
        if !moves.exceeds(zero).holds_anywhere() {
            return best;
        }
    }
}

/// The weight of the number of counters on the board.
#[inline(always)]
fn by_crowd<S: Simd>(
    masks: &BoardMasks,
    bits: &SideBits<Lanes<S>>,
    weights: &[Lanes<S>],
) -> Lanes<S> {
    let (zero, count) = (bits.hand.all(0), bits.hand.all(masks.counters) - bits.hand - bits.home);
    let (is_odd, has_two) = (zero.exceeds(count << 31), zero.exceeds(count << 30));
    let few = has_two
        .choose(is_odd.choose(weights[3], weights[2]), is_odd.choose(weights[1], weights[0]));
    let many = has_two.choose(weights[MOST_COUNTED], is_odd.choose(weights[5], weights[4]));
    zero.exceeds(count << 29).choose(many, few)
}
