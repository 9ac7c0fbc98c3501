//! The neural genome: the rich genome's weighted sum, and a small network over the same measures.
//!
//! Each hidden unit also sees the position before the move, so it can make a measure count for more
//! in one kind of position than in another. Sums are whole numbers, and so the same in any order.

mod inputs;

use std::{array, sync::LazyLock};

use fearless_simd::prelude::*;

use self::inputs::{Choice, INPUTS, OF_MOVE, scale, typical};
use super::rich;
use crate::{
    ai::{Family, GeneLayout, GeneSet, Genome, Policy, Reason},
    games::ur::{
        bitwise::{BoardMasks, Turn},
        moves::{Move, Moves},
        position::Position,
        rule_set::Ur,
    },
    rules::lanes::{Lanes, Word},
};

const UNITS: [&str; 8] =
    ["unit_a", "unit_b", "unit_c", "unit_d", "unit_e", "unit_f", "unit_g", "unit_h"];
/// The weighted sum comes first, and then the units.
const SUMS: usize = 1 + UNITS.len();
/// What a gene of 1 adds to a sum for an input of one.
const WHOLE: f32 = i16::MAX as f32;

pub static LAYOUT: LazyLock<GeneLayout> = LazyLock::new(|| {
    let about =
        "The network's hidden units weigh the same measures, and the position before the move.";
    let unit = |name| Family::series(name, 1..INPUTS as u8 + 1, "The hidden units", about);
    let families = rich::families().into_iter().chain(UNITS.map(unit));
    GeneLayout { named: rich::GENES, ..GeneLayout::new([-1.0, 1.0], families) }
});

#[derive(Clone, Debug)]
pub struct Neural {
    /// For each two inputs, their [paired](Word::paired) weights in each sum.
    weights: [[i32; SUMS]; INPUTS / 2],
    biases: [i32; SUMS],
    /// The measures that no sum sees.
    without: GeneSet,
}

/// The units take from the score and add to it by turns.
#[inline(always)]
fn of_units<W: Word>(sums: &[W; SUMS]) -> W {
    let zero = sums[0].all(0);
    let mut output = zero;
    for pair in 0..UNITS.len() / 2 {
        output = output - sums[2 * pair + 1].greatest(zero) + sums[2 * pair + 2].greatest(zero);
    }
    output
}

#[expect(clippy::needless_range_loop, reason = "an iterator's methods may not be inlined")]
impl Neural {
    pub fn new(genome: &Genome) -> Self {
        let weight = |input: usize, sum: usize| {
            let gene = match sum.checked_sub(1) {
                Some(unit) => OF_MOVE + unit * INPUTS + input,
                // The position before the move adds as much to one move's sum as to another's.
                None if input >= OF_MOVE => return 0,
                None => input,
            };
            if genome.without.has(input) {
                0
            } else {
                (genome.genes[gene] * WHOLE / scale(input)) as i32
            }
        };
        let weights: [[i32; SUMS]; INPUTS] =
            array::from_fn(|input| array::from_fn(|sum| weight(input, sum)));
        let bias = |sum: usize| {
            -(0..INPUTS).map(|input| weights[input][sum] as f32 * typical(input)).sum::<f32>()
                as i32
        };
        let pair = |pair: usize| {
            array::from_fn(|sum| weights[2 * pair][sum].paired(weights[2 * pair + 1][sum]))
        };
        Self {
            weights: array::from_fn(pair),
            biases: array::from_fn(bias),
            without: genome.without,
        }
    }

    /// Adds the inputs from number `first` on.
    #[inline(always)]
    fn add<W: Word>(&self, mut sums: [W; SUMS], first: usize, inputs: &[W]) -> [W; SUMS] {
        for pair in 0..inputs.len() / 2 {
            let amounts = inputs[2 * pair].paired(inputs[2 * pair + 1]);
            for sum in 0..SUMS {
                sums[sum] = sums[sum].add_products(amounts, self.weights[first / 2 + pair][sum]);
            }
        }
        sums
    }

    #[inline(always)]
    fn sums_of_turn<W: Word>(&self, choice: &Choice<W>) -> [W; SUMS] {
        let inputs = choice.inputs_of_turn();
        let mut sums = [inputs[0]; SUMS];
        for sum in 0..SUMS {
            sums[sum] = inputs[0].all(self.biases[sum]);
        }
        self.add(sums, OF_MOVE, &inputs)
    }

    #[inline(always)]
    fn output<W: Word>(&self, choice: &Choice<W>, of_turn: [W; SUMS], target: W) -> W {
        let sums = self.add(of_turn, 0, &choice.inputs_of_move(target));
        sums[0] + of_units(&sums)
    }

    /// The choice among `moves` in each lane.
    #[inline(always)]
    pub fn choose_in_lanes<S: Simd>(
        &self,
        masks: &BoardMasks,
        turn: &Turn<Lanes<S>>,
        moves: Lanes<S>,
    ) -> Lanes<S> {
        let choice = Choice::new(masks, *turn);
        let of_turn = self.sums_of_turn(&choice);
        rich::highest_in_lanes(
            moves,
            #[inline(always)]
            |target| self.output(&choice, of_turn, target),
        )
    }

    /// How fast a move's output grows with each gene.
    pub fn slopes(&self, rules: &Ur, position: &Position, candidate: Move) -> Vec<f32> {
        let ((turn, target), masks) = (Turn::of(position, candidate), BoardMasks::of(rules));
        let choice = Choice::new(&masks, turn);
        let inputs = [&choice.inputs_of_move(target)[..], &choice.inputs_of_turn()].concat();
        let sums = self.add(self.biases, 0, &inputs);
        let amounts: [f32; INPUTS] = array::from_fn(|input| match self.without.has(input) {
            true => 0.0,
            false => (inputs[input] as f32 - typical(input)) / scale(input),
        });
        let mut slopes = amounts[..OF_MOVE].to_vec();
        for (&sum, sign) in sums[1..].iter().zip([-1.0, 1.0].into_iter().cycle()) {
            slopes.extend(amounts.map(|amount| if sum > 0 { sign * amount } else { 0.0 }));
        }
        slopes
    }

    /// What each named gene adds for a move, beyond what it would for a pass; and then all the units.
    pub fn reasons(&self, rules: &Ur, position: &Position, candidate: Move) -> Vec<Reason> {
        let ((turn, target), masks) = (Turn::of(position, candidate), BoardMasks::of(rules));
        let choice = Choice::new(&masks, turn);
        let [moved, still] = [target, 0].map(|target| choice.inputs_of_move(target));
        let named = (0..OF_MOVE).map(|gene| {
            let weight = (self.weights[gene / 2][0] >> (16 * (gene % 2))) as i16;
            (moved[gene] - still[gene]) * i32::from(weight)
        });
        let hidden = |inputs: &[i32]| of_units(&self.add(self.sums_of_turn(&choice), 0, inputs));
        let worths = LAYOUT.genes.iter().zip(named.chain([hidden(&moved) - hidden(&still)]));
        let worths = worths.filter(|&(_, worth)| worth != 0);
        worths.map(|(gene, worth)| Reason { gene, worth: worth as f32 / WHOLE }).collect()
    }
}

impl Policy<Ur> for Neural {
    /// The output for the move, less that for a pass.
    fn score(&self, rules: &Ur, position: &Position, _: &Moves, candidate: Move) -> f32 {
        let ((turn, target), masks) = (Turn::of(position, candidate), BoardMasks::of(rules));
        let choice = Choice::new(&masks, turn);
        let of_turn = self.sums_of_turn(&choice);
        (self.output(&choice, of_turn, target) - self.output(&choice, of_turn, 0)) as f32 / WHOLE
    }

    /// The sums are exact, so only equals tie.
    fn best(&self, rules: &Ur, position: &Position, mut moves: Moves) -> Option<Move> {
        if moves.len() < 2 {
            return moves.next();
        }
        let masks = BoardMasks::of(rules);
        let choice = Choice::new(&masks, Turn::of(position, moves.clone().next()?).0);
        let of_turn = self.sums_of_turn(&choice);
        moves
            .max_by_key(|&candidate| self.output(&choice, of_turn, Turn::of(position, candidate).1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::{
            Game,
            chance::{Draw, Seed},
        },
        testing::positions_of_a_game,
    };

    #[test]
    fn a_score_is_the_sum_of_its_reasons_and_of_each_gene_times_its_slope() {
        let (rules, mut stream, mut choices) = (Ur::default(), Seed(1).stream(), 0);
        let mut genome =
            Genome::new(LAYOUT.genes.iter().map(|_| stream.fraction() - 0.5).collect());
        genome.without = LAYOUT.select(&["risk".into()]).unwrap();
        let neural = Neural::new(&genome);
        for position in positions_of_a_game(rules, 1) {
            let moves = rules.moves(&position, 2);
            let (Some(first), Some(second)) = (moves.clone().next(), moves.clone().nth(1)) else {
                continue;
            };
            let score = |candidate| neural.score(&rules, &position, &moves, candidate);
            let by_slopes = |candidate| {
                let slopes = neural.slopes(&rules, &position, candidate);
                slopes.iter().zip(&genome.genes).map(|(slope, gene)| slope * gene).sum::<f32>()
            };
            let reasons = Neural::reasons(&neural, &rules, &position, first);
            assert!(
                (reasons.iter().map(|reason| reason.worth).sum::<f32>() - score(first)).abs()
                    < 1e-4
            );
            assert!(reasons.iter().all(|reason| reason.gene.name != "risk"));
            assert!(
                (score(first) - score(second) - (by_slopes(first) - by_slopes(second))).abs()
                    < 0.03
            );
            choices += 1;
        }
        assert!(choices > 20);
    }
}
