//! What a game without dice supplies so that its positions can be searched to the very end.
//!
//! A *score* is the game's own measure of a result with best play, for the side to move: positive for
//! a win, 0 for a draw, and the negative of the other side's.

use super::Game;

const NODES_BETWEEN_CHECKS: u64 = 1 << 12;

/// The least and the most that a score can be.
pub type Bounds = [i32; 2];

pub trait Solver<G: Game>: Send {
    /// What is known without any search. The two are equal in a finished game.
    fn bounds(&self, position: &G::Position) -> Bounds;

    /// Every legal move, the likeliest best first.
    fn order(&mut self, position: &G::Position) -> Vec<G::Move>;

    /// Finds whether the score is `goal` or more. If so, it returns such a number that the score is no
    /// less than; and if not, one under `goal` that the score is no more than. `None` if `effort` ran out.
    fn test(&mut self, position: &G::Position, goal: i32, effort: &mut Effort) -> Option<i32>;

    /// Roughly the fewest nodes in which a position like this is ever decided.
    fn fewest_nodes(&self, position: &G::Position) -> u64;

    /// Why the position is out of reach, if it is: words to follow "a position", such as "with 40 empty squares".
    fn obstacle(&self, position: &G::Position) -> Option<String>;

    /// What a score means, to follow a side's name: "wins by 6 discs".
    fn in_words(&self, position: &G::Position, score: i32) -> String;
}

/// Counts a search's nodes, and ends it.
pub struct Effort<'a> {
    pub nodes: u64,
    pub most_nodes: u64,
    /// It is told the nodes now and then, and returns false to stop.
    keep_going: &'a mut (dyn FnMut(u64) -> bool + Send),
    is_stopped: bool,
}

impl<'a> Effort<'a> {
    pub fn new(most_nodes: u64, keep_going: &'a mut (dyn FnMut(u64) -> bool + Send)) -> Self {
        Self { nodes: 0, most_nodes, keep_going, is_stopped: false }
    }

    /// Counts a node; `None` if the search must end.
    #[inline(always)]
    pub fn spend(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.is_stopped = self.is_stopped || !(self.keep_going)(self.nodes);
        }
        (self.nodes <= self.most_nodes && !self.is_stopped).then_some(())
    }
}
