//! Sound through a browser's own mixer. Bevy's would mix on the page's thread, and crackle whenever a
//! frame is long.

use bevy::{ecs::system::SystemParam, prelude::*};
use wasm_bindgen::prelude::*;

use crate::sound::{Effect, MUSIC, RATE};

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = makeClips)]
    fn make_clips(count: usize, rate: u32);
    #[wasm_bindgen(js_name = playClip)]
    fn play_clip(clip: usize, level: f32, speed: f32);
    #[wasm_bindgen(js_name = loopClip)]
    fn loop_clip(clip: usize, level: f32);
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Mixer>();
    make_clips(MUSIC + 1, RATE);
}

#[derive(Resource, Default)]
struct Mixer {
    music_level: f32,
}

#[derive(SystemParam)]
pub struct Output<'w, 's> {
    mixer: ResMut<'w, Mixer>,
    _state: std::marker::PhantomData<&'s ()>,
}

impl Output<'_, '_> {
    pub fn play(&mut self, effect: Effect, level: f32, speed: f32) {
        play_clip(effect as usize, level, speed);
    }

    /// At 0 it stops.
    pub fn set_music(&mut self, level: f32) {
        if std::mem::replace(&mut self.mixer.music_level, level) != level {
            loop_clip(MUSIC, level);
        }
    }
}
