//! The effects and the music, as samples.

mod music;
mod synth;

pub use self::synth::{Effect, RATE};

/// The effects in their order, and then the music.
pub fn render_all() -> impl Iterator<Item = Vec<f32>> {
    Effect::ALL.into_iter().map(Effect::render).chain([music::render()])
}
