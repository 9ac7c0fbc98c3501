//! How a kind of genome makes players.

use super::{
    agent::Agent,
    genome::{GeneLayout, Genome},
    habits::Observer,
};
use crate::rules::Game;

/// A kind of genome for a game: what its genes are, and the player that they make.
pub trait Species: Copy + Send + Sync + 'static {
    type Game: Game;
    type Agent: Agent<Self::Game>;

    fn layout(self) -> &'static GeneLayout;

    /// Makes the agent that plays by this genome.
    fn express(self, genome: &Genome) -> Self::Agent;

    /// The score that one of this species' agents gives to a legal move.
    fn score(
        player: &Self::Agent,
        game: &Self::Game,
        position: &<Self::Game as Game>::Position,
        moves: &<Self::Game as Game>::Moves,
        candidate: <Self::Game as Game>::Move,
    ) -> f32;

    /// How fast an agent's score for a move grows with each gene, give or take an amount that is the
    /// same for all its moves. A genome of hundreds of genes needs this to be bred well.
    fn slopes(
        _player: &Self::Agent,
        _game: &Self::Game,
        _position: &<Self::Game as Game>::Position,
        _candidate: <Self::Game as Game>::Move,
    ) -> Option<Vec<f32>> {
        None
    }

    /// An agent that plays as `players[0]` in the first seat, and as `players[1]` in the other.
    fn by_seat(players: [Self::Agent; 2]) -> Self::Agent;

    /// The game's `greedy`: the fixed opponent that strength is measured against.
    fn yardstick() -> Self::Agent;

    /// What can be seen of its agents' play. The first two are the usual axes of a map of styles.
    fn habits() -> Vec<Observer<Self::Game>> {
        vec![Observer::length(), Observer::choices()]
    }

    /// Makes an agent from one genome for both seats, or from one for each.
    fn express_all(self, genomes: &[Genome]) -> Self::Agent {
        match genomes {
            [first, second] => Self::by_seat([self.express(first), self.express(second)]),
            _ => self.express(&genomes[0]),
        }
    }
}
