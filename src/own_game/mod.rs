//! Breeds a player for a two-player game of your own, by any of the lab's methods.
//!
//! Implement [`BoardGame`] for your position, and call [`evolve`].
//!
//! ```
#![doc = include_str!("../../examples/twenty_one.rs")]
//! ```

mod adapter;
mod board_game;
#[cfg(test)]
mod tests;

use bevy_tasks::block_on;

use self::adapter::{Adapter, FeatureAgent, FeatureSpecies};
pub use self::board_game::{BoardGame, Outcome};
use crate::{
    ai::{GeneSet, Genome, Policy, Species},
    lab::{
        duel::duel,
        evolve::{Evolution, Method, Setup, SetupError, State},
    },
    rules::{Game, chance::Seed},
    storage::document::{Document, Flaw},
    suggest::UnknownName,
};

const MOST_FEATURES: usize = 64;

/// Why nothing could be bred.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("a game has 1 to {MOST_FEATURES} FEATURES, and a DIE of at least 1")]
    Constants,
    #[error(transparent)]
    MethodFile(Flaw),
    #[error(transparent)]
    Setup(SetupError),
}

/// A win rate, in which a draw counts as half.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strength {
    /// The share of games won, from 0 to 1.
    pub win_rate: f64,
    /// The win rate's 95% interval.
    pub interval: [f64; 2],
}

/// A bred player. It makes the move whose features, each times its gene, add up to the most.
pub struct Champion<B: BoardGame> {
    species: FeatureSpecies<B>,
    /// One genome for both players, or one for each.
    genomes: Vec<Genome>,
}

impl<B: BoardGame> Champion<B> {
    /// Each feature's name and gene, as player 0 or player 1. Only the `two-seat` method makes the two differ.
    pub fn genes(&self, player: usize) -> Vec<(&'static str, f32)> {
        let genes = &self.genomes[player % self.genomes.len()].genes;
        B::FEATURES.iter().copied().zip(genes.iter().copied()).collect()
    }

    /// The champion's move; `None` where there is no move to make.
    pub fn choose(&self, position: &B, roll: u8) -> Option<B::Move> {
        let (game, position) = (Adapter::new(), Ok(*position));
        self.player().best(&game, &position, game.moves(&position, roll))?
    }

    /// Plays `games` against random moves, taking turns to go first.
    pub fn against_random(&self, games: u64, seed: u64) -> Strength {
        let players = [self.player(), FeatureAgent::Random];
        let tally = block_on(duel(Adapter::<B>::new(), players, Seed(seed), games));
        Strength { win_rate: tally.win_rate(), interval: tally.interval() }
    }

    fn player(&self) -> FeatureAgent {
        self.species.express_all(&self.genomes)
    }
}

/// Breeds on every core. The same arguments always give the same champion.
///
/// `method` is a name that `ur methods` lists, or the whole text of a method file. Where it plays a
/// benchmark, that is the random player.
///
/// # Errors
///
/// If the method is unknown or unsound, if `generations` is 0, or if the game's constants are out of range.
pub fn evolve<B: BoardGame>(
    method: &str,
    generations: u64,
    seed: u64,
) -> Result<Champion<B>, Error> {
    if !(1..=MOST_FEATURES).contains(&B::FEATURES.len()) || B::DIE == 0 {
        return Err(Error(Cause::Constants));
    }
    let method = Method { generations: Some(generations), ..find(method).map_err(Error)? };
    let (species, benchmark) = (FeatureSpecies::new(), [FeatureAgent::Random].into());
    let (game, without) = (Adapter::new(), GeneSet::default());
    let setup = Setup { game, species, without, method, benchmark, starts: Vec::new(), seed };
    let mut evolution =
        Evolution::new(setup, State::default()).map_err(|cause| Error(Cause::Setup(cause)))?;
    let mut genomes = Vec::new();
    while evolution.ending().is_none() {
        if let Some(generation) = block_on(evolution.advance()) {
            genomes = generation.champion.genomes;
        }
    }
    Ok(Champion { species, genomes })
}

fn find(method: &str) -> Result<Method, Cause> {
    if method.contains('(') {
        return Method::parse(method).map_err(Cause::MethodFile);
    }
    let names = Method::presets().iter().map(|preset| &*preset.name);
    let unknown = || Cause::Setup(UnknownName::new("method", method, names).into());
    Method::preset(method).cloned().ok_or_else(unknown)
}
