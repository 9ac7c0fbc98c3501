//! A game as the fixed arrays that other programs learn from. `docs/inputs.md` describes them.

use super::network::Signals;
use crate::rules::Game;

pub trait Encoded: Game {
    /// How many inputs a network has.
    fn inputs(&self) -> usize;

    /// Sets a network's inputs, from the place of the side to move. Agent files depend on them.
    fn see(&self, position: &Self::Position, inputs: &mut Signals);

    /// The same pieces with the next seat to move, which gives that seat's view of them.
    #[cfg_attr(not(feature = "python"), allow(dead_code))]
    fn turned(&self, position: &Self::Position) -> Self::Position;

    /// How many numbers there are for moves.
    fn actions(&self) -> usize;

    /// The number of a legal move, which no other move of the same roll has.
    fn action(&self, position: &Self::Position, chosen: Self::Move) -> usize;

    /// The length of an observation: the inputs, and then one for each roll if there are dice.
    fn observed(&self) -> usize {
        self.inputs() + if self.has_dice() { self.odds().len() } else { 0 }
    }

    /// Fills in an observation that is all zeros. `inputs` is room to work in, which is slow to make.
    #[inline]
    fn observe(
        &self,
        position: &Self::Position,
        roll: Option<Self::Roll>,
        inputs: &mut Signals,
        observation: &mut [f32],
    ) {
        inputs.clear();
        self.see(position, inputs);
        inputs.iter().for_each(|(input, strength)| observation[input] = strength);
        if let Some(place) =
            self.odds().iter().position(|odds| Some(odds.0) == roll).filter(|_| self.has_dice())
        {
            observation[self.inputs() + place] = 1.0;
        }
    }
}
