//! Sound through a browser's own mixer. Bevy's would mix on the page's thread, and crackle whenever a
//! frame is long.

use bevy::{ecs::system::SystemParam, prelude::*};
use wasm_bindgen::prelude::*;

use crate::sound::{Effect, RATE};

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = addClip)]
    fn add_clip(samples: Vec<f32>, rate: u32);
    #[wasm_bindgen(js_name = playClip)]
    fn play_clip(clip: usize, level: f32, speed: f32);
    #[wasm_bindgen(js_name = loopClip)]
    fn loop_clip(clip: usize, level: f32);
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Mixer>();
}

#[derive(Resource, Default)]
struct Mixer {
    clips: usize,
    music_level: f32,
}

#[derive(SystemParam)]
pub struct Output<'w, 's> {
    mixer: ResMut<'w, Mixer>,
    _state: std::marker::PhantomData<&'s ()>,
}

impl Output<'_, '_> {
    pub fn add_clip(&mut self, samples: Vec<f32>) {
        self.mixer.clips += 1;
        add_clip(samples, RATE);
    }

    pub fn play(&mut self, effect: Effect, level: f32, speed: f32) {
        play_clip(effect as usize, level, speed);
    }

    /// At 0 it stops.
    pub fn set_music(&mut self, level: f32) {
        if self.mixer.clips > Effect::ALL.len()
            && std::mem::replace(&mut self.mixer.music_level, level) != level
        {
            loop_clip(Effect::ALL.len(), level);
        }
    }
}
