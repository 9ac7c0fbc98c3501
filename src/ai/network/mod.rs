//! A neural network that values positions: layers of rectified units, and one output.

mod forward;
mod inputs;
mod layers;
mod stored;

pub use self::{
    forward::NetworkEvaluator,
    inputs::{NetworkInputs, Signals, Width},
    layers::{Layer, Network, ShapeError},
};
