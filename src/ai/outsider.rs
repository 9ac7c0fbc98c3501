//! A player outside this program, which is told the moves so far and may fail to answer.

use super::stepwise::Stepwise;
use crate::rules::{Game, MOST_SEATS, Seat};

/// The seconds that each seat has left; `None` until a clock has run for it.
pub type Clocks = [Option<f64>; MOST_SEATS];

/// Asks for the move of the side to move, or gives the reason why there is none.
pub type Ask<G> =
    Box<dyn FnMut(&Stepwise<G>, &mut Clocks) -> Result<<G as Game>::Move, String> + Send>;

pub trait Outsider<G: Game>: Send + Sync {
    /// Takes a seat for one game, which lasts until the result is dropped.
    fn join(&self) -> Ask<G>;
}

/// A game that a player has lost by giving no legal move in time.
#[derive(Clone, Debug, PartialEq)]
pub struct Forfeit {
    pub seat: Seat,
    /// The roll that it did not play.
    pub roll: u8,
    pub reason: String,
}
