//! The effects and the music, as samples.

mod music;
mod synth;

pub use self::synth::{Effect, RATE};

/// The clips are numbered: the effects in their order, and then the music.
pub const MUSIC: usize = Effect::ALL.len();

pub fn render(clip: usize) -> Vec<f32> {
    Effect::ALL.get(clip).map_or_else(music::render, |effect| effect.render())
}
