//! A network's inputs in Ur. They count the counters that are not home, so one network also plays
//! the games with fewer counters.

use std::str::FromStr;

use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};

use super::features::{CENTRE, NextRoll, before, hindmost, progress, pursuers};
use crate::{
    ai::{
        encoding::Encoded,
        network::{NetworkInputs, Signals, Width},
    },
    games::ur::{
        bitwise::{BoardMasks, SideBits, Turn},
        moves::Move,
        position::Position,
        rule_set::{MAX_COUNTERS, Ur},
    },
    rules::lanes::{Lanes, Word},
    suggest::{UnknownName, by_name},
};

const SQUARES: usize = 16;
const COUNTS: usize = MAX_COUNTERS as usize;
/// The one-hot inputs of a side: its squares, its counters in hand, and its counters not home.
const RAW: usize = SQUARES + 2 * COUNTS;
const MEASURES: usize = 28;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum InputSet {
    /// The board, and measures of the race, the threats and the centre.
    #[default]
    Features,
    /// Only where the counters are.
    Board,
}

impl InputSet {
    pub const ALL: [Self; 2] = [Self::Features, Self::Board];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for InputSet {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("sight", text, &Self::ALL, Self::name)
    }
}

impl Width for InputSet {
    fn width(&self) -> usize {
        2 * RAW + if *self == Self::Features { 2 * MEASURES } else { 0 }
    }
}

#[expect(clippy::needless_range_loop, reason = "an iterator's methods may not be inlined")]
impl NetworkInputs<Ur> for InputSet {
    #[inline(always)]
    fn see(self, rules: &Ur, position: &Position, inputs: &mut Signals) {
        let (masks, (Turn { mover, enemy, .. }, _)) =
            (BoardMasks::of(rules), Turn::of(position, Move::PASS));
        if self == Self::Features {
            for (first, side, other) in
                [(2 * RAW, &mover, &enemy), (2 * RAW + MEASURES, &enemy, &mover)]
            {
                let (measures, mut strengths) = (measures(&masks, side, other), [0.0; MEASURES]);
                for index in 0..MEASURES {
                    strengths[index] = measures[index].0 as f32 * (1.0 / measures[index].1);
                }
                strengths[0] /= length_of_race(&masks, side, other) as f32;
                inputs.add_all(first, strengths);
            }
        }
        let mut lit = counters(&masks, &mover) as u64 | (counters(&masks, &enemy) as u64) << RAW;
        while lit != 0 {
            inputs.light(lit.trailing_zeros() as usize);
            lit &= lit - 1;
        }
    }

    #[inline(always)]
    fn see_all<S: Simd>(self, simd: S, rules: &Ur, positions: &[Position], inputs: &mut [S::f32s]) {
        let (masks, zero) = (BoardMasks::of(rules), Lanes::splat(simd, 0));
        let mut sides = [SideBits { board: zero, hand: zero, home: zero }; 2];
        for lane in 0..positions.len() {
            let (Turn { mover, enemy, .. }, _) = Turn::of(&positions[lane], Move::PASS);
            for (bits, own) in [(0, mover), (1, enemy)] {
                (sides[bits].board.0[lane], sides[bits].hand.0[lane], sides[bits].home.0[lane]) =
                    (own.board, own.hand, own.home);
            }
        }
        for bits in 0..2 {
            let (side, other) = (&sides[bits], &sides[1 - bits]);
            let (mut lit, raw) = (counters(&masks, side), &mut inputs[bits * RAW..][..RAW]);
            for input in 0..RAW {
                (raw[input], lit) = ((lit & 1).to_floats(), lit >> 1);
            }
            if self == Self::Features {
                let (measures, strengths) = (
                    measures(&masks, side, other),
                    &mut inputs[2 * RAW + bits * MEASURES..][..MEASURES],
                );
                for index in 0..MEASURES {
                    strengths[index] = measures[index].0.to_floats() * (1.0 / measures[index].1);
                }
                strengths[0] /= length_of_race(&masks, side, other).to_floats();
            }
        }
    }
}

impl Encoded for Ur {
    fn inputs(&self) -> usize {
        InputSet::Features.width()
    }

    fn see(&self, position: &Position, inputs: &mut Signals) {
        InputSet::Features.see(self, position, inputs);
    }

    fn turned(&self, &Position { mover, enemy, turn }: &Position) -> Position {
        Position { mover: enemy, enemy: mover, turn: turn.other() }
    }

    fn actions(&self) -> usize {
        usize::from(self.route().home()) + 1
    }

    /// No counter moves from home, so its number is free for the pass.
    fn action(&self, _: &Position, chosen: Move) -> usize {
        if chosen.is_pass() { self.route().home() } else { chosen.from() }.into()
    }
}

/// A bit for each of a side's raw inputs.
#[inline(always)]
fn counters<W: Word>(masks: &BoardMasks, side: &SideBits<W>) -> W {
    let one = side.hand.all(1);
    let (hand, left) = (one.shifted_up(side.hand) >> 1, one.shifted_up(left(masks, side)) >> 1);
    side.board >> 1 | hand << SQUARES as u32 | left << (SQUARES + COUNTS) as u32
}

#[inline(always)]
fn left<W: Word>(masks: &BoardMasks, side: &SideBits<W>) -> W {
    side.home.all(masks.counters) - side.home
}

/// The squares that a side's counters have yet to travel, in total.
#[inline(always)]
fn still_to_go<W: Word>(masks: &BoardMasks, side: &SideBits<W>) -> W {
    left(masks, side) * masks.home as i32 - progress(side.board)
}

#[inline(always)]
fn length_of_race<W: Word>(masks: &BoardMasks, side: &SideBits<W>, other: &SideBits<W>) -> W {
    still_to_go(masks, side) + still_to_go(masks, other) + 10
}

/// A side's features, each with its divisor. The first must also be divided by the length of the
/// race.
#[inline(always)]
fn measures<W: Word>(
    masks: &BoardMasks,
    side: &SideBits<W>,
    other: &SideBits<W>,
) -> [(W, f32); MEASURES] {
    let (next, to_go) = (NextRoll::of(masks, side, other), still_to_go(masks, side));
    let lead = still_to_go(masks, other) - to_go;
    let (holds, is_held) = (side.board >> CENTRE & 1, other.board >> CENTRE & 1);
    let (friends, enemies) = (before(side, 12) - 4, before(other, 12) - 4);
    let (waiting, to_pass) = ((side.board & 0b11110).count_bits(), before(other, CENTRE));
    [
        (lead, 0.3),
        (to_go - 55, 30.0),
        (next.capture, 8.0),
        (next.capture_gain, 60.0),
        (next.capture_gain * lead, 1500.0),
        (next.rosette, 8.0),
        (next.centre, 6.0),
        (next.cornered, 12.0),
        (next.blocked, 10.0),
        (next.choices - 32, 24.0),
        (progress(next.prey), 14.0),
        (progress(next.prey) * lead, 300.0),
        (progress(next.prey) * holds, 10.0),
        (next.prey.highest_bit(), 10.0),
        (next.prey.count_bits(), 2.0),
        (next.near_prey.count_bits() * is_held, 1.5),
        (pursuers(masks, other, side), 5.0),
        (holds * to_pass, 5.0),
        (holds * before(side, CENTRE), 5.0),
        (holds * to_pass.any_bit(), 1.0),
        (holds * other.hand, 3.0),
        (holds * waiting, 2.0),
        (is_held * waiting, 2.0),
        (hindmost(masks, side) * friends, 24.0),
        ((side.board >> (masks.home - 1)) * enemies, 3.0),
        ((left(masks, side) - 4) * enemies, 8.0),
        (progress(side.board) * enemies, 60.0),
        (friends * lead, 40.0),
    ]
}
