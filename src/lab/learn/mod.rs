//! Learning algorithms, for any game of two seats. Each advances a round at a time, and its state
//! between rounds can be saved.

mod adam;
mod backprop;
pub mod examples;
mod fitting;
mod imitation;
pub mod lanes;
mod matrix;
mod neuro;
mod pattern_q;
mod q;
mod round;
mod soap;
mod staged;
#[cfg(test)]
mod tests;

pub use self::{
    fitting::{Descent, Fitting},
    imitation::{Choice, Imitation, agreement},
    neuro::Neuro,
    pattern_q::PatternLearning,
    q::QLearning,
    round::Round,
    staged::StagedLearning,
};
