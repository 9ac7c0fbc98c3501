//! The job that makes the sounds.

use serde::{Deserialize, Serialize};
use serde_with::{As, Bytes};

use super::{Job, link::Link};
use crate::sound;

#[derive(Serialize, Deserialize)]
pub struct Synthesise;

/// As bytes, because millions of separate numbers would hold up the page that reads them.
#[derive(Serialize, Deserialize)]
pub struct Samples(#[serde(with = "As::<Bytes>")] Vec<u8>);

impl Samples {
    pub fn to_floats(&self) -> Vec<f32> {
        let mut floats = vec![0.0; self.0.len() / size_of::<f32>()];
        bytemuck::cast_slice_mut(&mut floats).copy_from_slice(&self.0);
        floats
    }
}

impl Job for Synthesise {
    type Update = ();
    /// The effects in their order, and then the music.
    type Output = Vec<Samples>;

    async fn run(self, _: Link<()>) -> Vec<Samples> {
        sound::render_all().map(|clip| Samples(bytemuck::cast_slice(&clip).into())).collect()
    }
}
