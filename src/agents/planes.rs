//! A network's inputs in the games that have [`Heuristics`]: where the pieces are.

use serde::{Deserialize, Serialize};

use crate::{
    ai::{
        heuristics::Heuristics,
        network::{NetworkInputs, Signals, Width},
    },
    games::{Rules, ur::Ur, with_game},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Rules", into = "Rules")]
pub struct Planes(pub Rules);

/// How many planes' inputs a game has. Ur has none, since its networks have inputs of their own.
trait PlaneInputs {
    fn plane_inputs(&self) -> usize {
        0
    }
}

impl PlaneInputs for Ur {}

impl<G: Heuristics> PlaneInputs for G {
    fn plane_inputs(&self) -> usize {
        self.inputs()
    }
}

impl Width for Planes {
    fn width(&self) -> usize {
        with_game!(self.0, game => game.plane_inputs())
    }
}

impl<G: Heuristics> NetworkInputs<G> for Planes {
    #[inline]
    fn see(self, game: &G, position: &G::Position, inputs: &mut Signals) {
        game.see(position, inputs);
    }
}

impl TryFrom<Rules> for Planes {
    type Error = &'static str;

    fn try_from(rules: Rules) -> Result<Self, Self::Error> {
        Some(Self(rules))
            .filter(|planes| planes.width() > 0)
            .ok_or("a network for Ur is a `Network`, not a `BoardNetwork`")
    }
}

impl From<Planes> for Rules {
    fn from(planes: Planes) -> Self {
        planes.0
    }
}
