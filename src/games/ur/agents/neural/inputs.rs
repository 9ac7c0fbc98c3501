//! What the neural genome sees: the rich measures of each move, and then the position before it.
//!
//! Agent files depend on the order of the inputs, on their scales and on their typical values.

use crate::{
    games::ur::{
        agents::{
            features::{Context, MoveFeatures},
            rich::{self, SQUARES},
        },
        bitwise::{BoardMasks, Turn},
    },
    rules::lanes::Word,
};

pub const OF_MOVE: usize = rich::GENES;
pub const OF_TURN: usize = SQUARES + TURN_SCALES.len();
pub const INPUTS: usize = OF_MOVE + OF_TURN;

const TURN_SCALES: [i32; 6] = [30, 3, 3, 4, 4, 4];

/// The amount of each input that counts as one.
const SCALES: [i32; INPUTS] = {
    let (mut scales, mut input) = ([1; INPUTS], SQUARES);
    while input < OF_MOVE {
        scales[input] = rich::UNITS[input - SQUARES];
        input += 1;
    }
    scales.split_at_mut(OF_MOVE + SQUARES).1.copy_from_slice(&TURN_SCALES);
    scales
};

/// Each input's mean, in hundredths, over the moves that `sage` chooses in `finkel`. A hidden unit sees
/// how far each is from that. Otherwise evolution soon leaves it always on or always off.
#[rustfmt::skip]
const TYPICAL: [i32; INPUTS] = [
    44, 47, 42, 51, 16, 21, 16, 45, 11, 8, 5, 7, 15, 22, 0, 0,
    174, -79, 14, 25, 18, 122, 46, -56, 276, 1814, 378, -3867, 298, 2060, 698, 624, 526, 14, 172, 465, 141,
    14, 200, 162, 44, 89, 55, 10, 36, 12, 481, 50, 540, 4341, 3, 18, 249, 240, 74, 75, -110, -184,
    44, 52, 43, 40, 16, 24, 17, 35, 11, 8, 5, 7, 15, 19, 0, 0,
    -285, 89, 71, 199, 176, 188,
];

/// The two measures that are products with the lead lose their low bits, or their weights would be
/// too small for 16 bits.
const LARGE: [usize; 2] = [SQUARES + 7, SQUARES + 11];
const DROPPED_BITS: u32 = 4;

fn divisor(input: usize) -> f32 {
    if LARGE.contains(&input) { (1 << DROPPED_BITS) as f32 } else { 1.0 }
}

/// The amount of an input, as a [`Choice`] gives it, that counts as one.
pub fn scale(input: usize) -> f32 {
    SCALES[input] as f32 / divisor(input)
}

/// An input's typical amount, as a [`Choice`] gives it.
pub fn typical(input: usize) -> f32 {
    TYPICAL[input] as f32 / 100.0 / divisor(input)
}

/// A turn, with what all its moves have in common. Only the low 16 bits of an input count.
pub struct Choice<'a, W> {
    masks: &'a BoardMasks,
    turn: Turn<W>,
    context: Context<W>,
}

#[expect(clippy::needless_range_loop, reason = "an iterator's methods may not be inlined")]
impl<'a, W: Word> Choice<'a, W> {
    #[inline(always)]
    pub fn new(masks: &'a BoardMasks, turn: Turn<W>) -> Self {
        Self { masks, turn, context: Context::of(masks, &turn) }
    }

    #[inline(always)]
    pub fn inputs_of_turn(&self) -> [W; OF_TURN] {
        let (Turn { mover, enemy, .. }, context) = (self.turn, self.context);
        let mut inputs = [enemy.board; OF_TURN];
        for square in 0..SQUARES {
            inputs[square] = enemy.board >> (square as u32 + 1) & 1;
        }
        let race = [context.lead, context.friends_behind, context.enemies_behind];
        inputs[SQUARES..][..3].copy_from_slice(&race);
        inputs[SQUARES + 3..].copy_from_slice(&[mover.hand, enemy.hand, enemy.home]);
        inputs
    }

    #[inline(always)]
    pub fn inputs_of_move(&self, target: W) -> [W; OF_MOVE] {
        let after = MoveFeatures::after(self.masks, &self.turn, target);
        let measures = rich::measures(self.masks, &self.context, &after);
        let mut inputs = [target; OF_MOVE];
        for square in 0..SQUARES {
            inputs[square] = after.mover.board >> (square as u32 + 1) & 1;
        }
        inputs[SQUARES..].copy_from_slice(&measures);
        for input in LARGE {
            inputs[input] = inputs[input] >> DROPPED_BITS;
        }
        inputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ai::fixture::GameResult,
        games::ur::Ur,
        rules::{Game, chance::Seed},
        testing::ur_bot,
    };

    #[test]
    fn the_typical_values_are_those_of_sages_choices() {
        let (rules, sage) = (Ur::default(), ur_bot("sage"));
        let (masks, mut sums, mut count) = (BoardMasks::of(&rules), [0.0; INPUTS], 0.0);
        for index in 0..500 {
            GameResult::play(&rules, [&sage; 2], Seed(1), 2 * index, |position, roll, chosen| {
                if rules.moves(position, roll).len() > 1 {
                    let (turn, target) = Turn::of(position, chosen);
                    let choice = Choice::new(&masks, turn);
                    let inputs =
                        choice.inputs_of_move(target).into_iter().chain(choice.inputs_of_turn());
                    sums.iter_mut().zip(inputs).for_each(|(sum, input)| *sum += input as f32);
                    count += 1.0;
                }
            });
        }
        for (input, sum) in sums.into_iter().enumerate() {
            assert!(scale(input) <= 150.0, "{input}");
            assert!((sum / count - typical(input)).abs() < 0.15 * scale(input), "{input}");
        }
    }
}
