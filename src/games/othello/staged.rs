//! An evaluator that adds up a learned weight for each [pattern](super::shapes), and so foresees the
//! final lead in discs. A pattern's weight changes as the board fills.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use fearless_simd::{Level, Simd, dispatch};

use super::{
    lines::Discs,
    rules::{Othello, Position},
    search::Searcher,
    shapes::{FIRSTS, FOUND, LAYOUT, PATTERNS, Shapes},
    solver::final_score,
};
use crate::ai::{Evaluator, evaluator::chance_from, search::OwnSearch};

/// Weights and values are in these parts of a disc.
pub const DISC: i32 = 8;
/// The numbers of empty squares for which a pattern has a weight of its own. Between them it has a blend.
const STAGES: [f32; 4] = [8.0, 22.0, 36.0, 50.0];
/// The blend is worked out once for this many counts of empty squares.
const EMPTIES_A_TABLE: u32 = 4;
/// A blended weight keeps this many more bits.
const FINE: u32 = 4;

/// A weight for each of the [`STAGES`].
pub type Stages<T> = [T; STAGES.len()];

struct Tables {
    weights: Vec<Stages<i8>>,
    /// Each has every pattern's blended weight.
    blends: [OnceLock<Box<[i16; PATTERNS]>>; 64 / EMPTIES_A_TABLE as usize + 1],
    shapes: &'static Shapes,
}

#[derive(Clone)]
pub struct Staged(Arc<Tables>);

/// Each stage's share of the blend.
fn shares(empties: u32) -> Stages<f32> {
    let middle = (empties - empties % EMPTIES_A_TABLE) as f32 + (EMPTIES_A_TABLE - 1) as f32 / 2.0;
    let middle = middle.clamp(STAGES[0], STAGES[STAGES.len() - 1]);
    STAGES.map(|stage| (1.0 - (middle - stage).abs() / (STAGES[1] - STAGES[0])).max(0.0))
}

/// The chance of winning that goes with a value. A lead is worth more as the end nears.
pub fn chance(value: i32, empties: u32) -> f32 {
    chance_from(value as f32 / DISC as f32 / (2.0 + 0.1 * empties as f32))
}

/// A third of the patterns' weights. A loop so short is unrolled, and each place's first is then a constant.
#[inline(always)]
fn add_up<const START: usize>(table: &[i16; PATTERNS], patterns: &[u16; FOUND]) -> i32 {
    let mut sum = 0;
    for place in START..START + FOUND / 3 {
        sum += i32::from(table[FIRSTS[place] + usize::from(patterns[place])]);
    }
    sum
}

impl Staged {
    /// There must be as many as [`length`](Self::length) says.
    pub fn new(weights: Vec<Stages<i8>>) -> Self {
        Self(Arc::new(Tables { weights, blends: [const { OnceLock::new() }; _], shapes: &LAYOUT }))
    }

    pub fn length() -> usize {
        LAYOUT.weights
    }

    pub fn weights(&self) -> &[Stages<i8>] {
        &self.0.weights
    }

    /// The numbers of the weights that make up a position's value, and each stage's share of them.
    /// `None` if the game is over.
    pub fn terms(position: &Position) -> Option<([u32; FOUND], Stages<f32>)> {
        let (discs, shapes) = (Discs::from(position), &*LAYOUT);
        let patterns = dispatch!(Level::new(), simd => shapes.patterns(simd, discs))?;
        let weights = std::array::from_fn(|place| {
            shapes.weight_of[FIRSTS[place] + usize::from(patterns[place])]
        });
        Some((weights, shares(discs.empty().count_ones())))
    }

    #[cold]
    fn blend(&self, empties: u32) -> Box<[i16; PATTERNS]> {
        let shares = shares(empties).map(|share| (share * (1 << FINE) as f32).round() as i16);
        let blended = |weights: &Stages<i8>| -> i16 {
            (0..STAGES.len()).map(|stage| i16::from(weights[stage]) * shares[stage]).sum()
        };
        let blends: Vec<_> = self.0.weights.iter().map(blended).collect();
        let mut table =
            Vec::from_iter(self.0.shapes.weight_of.iter().map(|&weight| blends[weight as usize]));
        table.resize(PATTERNS, 0);
        table.try_into().expect("it has just been given that length")
    }

    /// The mover's final lead, as far as it can be foreseen.
    #[inline(always)]
    pub(super) fn lead<S: Simd>(&self, simd: S, discs: Discs) -> i32 {
        let Some(patterns) = self.0.shapes.patterns(simd, discs) else {
            return DISC * final_score(discs);
        };
        let empties = discs.empty().count_ones();
        let table =
            self.0.blends[(empties / EMPTIES_A_TABLE) as usize].get_or_init(|| self.blend(empties));
        // Reading the patterns back from memory is quicker than picking each out of its vector.
        let patterns = std::hint::black_box(&patterns);
        let sum = add_up::<0>(table, patterns)
            + add_up::<16>(table, patterns)
            + add_up::<32>(table, patterns);
        ((sum + (1 << (FINE - 1))) >> FINE).clamp(-63 * DISC, 63 * DISC)
    }
}

impl Evaluator<Othello> for Staged {
    fn value(&self, _: &Othello, position: &Position) -> f32 {
        let discs = Discs::from(position);
        chance(dispatch!(Level::new(), simd => self.lead(simd, discs)), discs.empty().count_ones())
    }

    fn cost(&self) -> u64 {
        50
    }

    fn own_search(&self) -> Option<Box<dyn OwnSearch<Othello>>> {
        Some(Box::new(Searcher::new(self.clone())))
    }
}

impl PartialEq for Staged {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.weights() == other.weights()
    }
}

impl fmt::Debug for Staged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Staged").finish_non_exhaustive()
    }
}
