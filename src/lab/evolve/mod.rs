//! Genetic algorithms, for any game and any [`Species`](crate::ai::Species) of genome.

mod any;
mod breeding;
mod cma;
mod contest;
mod error;
mod es;
mod evolution;
pub mod fields;
mod generation;
mod history;
mod matching;
pub mod method;
mod metric;
pub mod parts;
mod plateau;
mod scoring;
mod selection;
mod state;
mod style_map;
mod styles;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod toy_tests;
pub mod variation;

pub use self::{
    any::AnyEvolution,
    cma::{Cma, cholesky},
    error::SetupError,
    evolution::{Ending, Evolution, Setup},
    generation::{Champion, Generation, Spread},
    history::History,
    method::Method,
    scoring::fresh_dice,
    selection::ranking,
    state::State,
    style_map::{Elite, Place, StyleMap},
};
