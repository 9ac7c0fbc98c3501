//! Genetic algorithms, for any game and any [`Species`](crate::ai::Species) of genome.

mod any;
mod breeding;
mod cma;
mod contest;
mod evolution;
pub mod fields;
mod generation;
mod history;
mod matching;
pub mod method;
pub mod parts;
mod plateau;
mod selection;
mod state;
#[cfg(test)]
mod tests;
pub mod variation;
mod verdict;

pub use self::{
    any::Evolving,
    cma::{Cma, cholesky},
    evolution::{Ending, Evolution, Setup},
    fields::Invalid,
    generation::{Champion, Generation, Spread},
    history::History,
    method::Method,
    selection::ranking,
    state::State,
    verdict::fresh_dice,
};
