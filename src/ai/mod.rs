//! The ways to choose a move: policies, evaluators and search. No game is named here.

mod agent;
pub mod bot;
pub mod design;
pub mod encoding;
pub mod evaluator;
pub mod exact;
mod fallible;
pub mod fixture;
pub mod formula;
mod genome;
pub mod habits;
pub mod heuristics;
pub mod named_genes;
pub mod network;
pub mod ongoing;
pub mod outsider;
pub mod packed;

pub mod patterns;
pub mod playout;
pub mod pool;
pub mod search;
mod seating;
pub mod species;
pub mod stepwise;
mod styled;
mod value_table;

pub use self::{
    agent::{Agent, Policy, Reason},
    bot::{Bot, Strategies},
    evaluator::Evaluator,
    fallible::Fallible,
    genome::{Crossover, Family, Gene, GeneLayout, GeneSet, Genome},
    species::Species,
    styled::Styled,
    value_table::ValueTable,
};
