//! A network's inputs.

use fearless_simd::prelude::*;

use super::layers::WIDEST;
use crate::rules::Game;

/// How many inputs a kind of [`NetworkInputs`] has.
pub trait Width {
    fn width(&self) -> usize;
}

/// Encodes a position as a network's inputs, from the point of view of the side to move.
pub trait NetworkInputs<G: Game>: Copy + Send + Sync + 'static {
    fn see(self, game: &G, position: &G::Position, inputs: &mut Signals);

    /// Encodes up to a vector's worth of positions, with a vector for each input and a lane for
    /// each position.
    #[inline(always)]
    fn see_all<S: Simd>(
        self,
        simd: S,
        game: &G,
        positions: &[G::Position],
        inputs: &mut [S::f32s],
    ) {
        inputs.fill(S::f32s::splat(simd, 0.0));
        for (lane, position) in positions.iter().enumerate() {
            Signals::of(self, game, position)
                .iter()
                .for_each(|(source, strength)| inputs[source][lane] = strength);
        }
    }
}

/// A sparse vector of the inputs or activations that are not 0. Zeros pad it to a multiple of four.
pub struct Signals {
    pub(super) count: usize,
    pub(super) sources: [u16; WIDEST],
    pub(super) strengths: [f32; WIDEST],
}

impl Signals {
    #[inline(always)]
    pub fn new() -> Self {
        Self { count: 0, sources: [0; WIDEST], strengths: [0.0; WIDEST] }
    }

    #[inline(always)]
    pub fn of<G: Game>(encoding: impl NetworkInputs<G>, game: &G, position: &G::Position) -> Self {
        let mut inputs = Self::new();
        encoding.see(game, position, &mut inputs);
        inputs
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Sets one input to 1.
    #[inline(always)]
    pub fn light(&mut self, source: usize) {
        (self.sources[self.count], self.strengths[self.count]) = (source as u16, 1.0);
        self.count += 1;
    }

    /// Sets consecutive inputs from `first` on, without skipping zeros.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "an iterator's methods may not be inlined")]
    pub fn add_all<const COUNT: usize>(&mut self, first: usize, strengths: [f32; COUNT]) {
        let sources = &mut self.sources[self.count..][..COUNT];
        for index in 0..COUNT {
            sources[index] = (first + index) as u16;
        }
        self.strengths[self.count..][..COUNT].copy_from_slice(&strengths);
        self.count += COUNT;
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        (0..self.count).map(|index| (self.sources[index].into(), self.strengths[index]))
    }
}
