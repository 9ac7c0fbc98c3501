//! The sprites' images, drawn in the background when first needed and whenever the window calls for another resolution.

use std::collections::HashMap;

use bevy::{
    asset::AssetHandleProvider,
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use super::picture::{Picture, resolution_for};
use crate::{
    app::{Busy, take_finished},
    view::{layout::Layout, order::Show},
};

pub fn plugin(app: &mut App) {
    let handles = app.world().resource::<Assets<Image>>().get_handle_provider();
    app.insert_resource(Art { handles, images: HashMap::new(), task: None });
    app.add_systems(Update, redraw.in_set(Show::Animate));
}

type Drawn = Vec<(Handle<Image>, Option<Image>)>;

#[derive(Resource)]
pub struct Art {
    handles: AssetHandleProvider,
    /// Each picture's image, with the resolution that it was last ordered at.
    images: HashMap<Picture, (Handle<Image>, f32)>,
    task: Option<Task<Drawn>>,
}

impl Art {
    /// It shows nothing until its picture has been drawn.
    pub fn sprite(&mut self, picture: Picture) -> Sprite {
        let (image, _) = self
            .images
            .entry(picture)
            .or_insert_with(|| (self.handles.reserve_handle().typed(), 0.0));
        Sprite { image: image.clone(), custom_size: Some(picture.size()), ..default() }
    }

    #[cfg(target_family = "wasm")]
    pub fn is_drawn(&self) -> bool {
        self.task.is_none()
    }

    /// Keeps only the pictures that any game uses.
    pub fn forget_board(&mut self) {
        self.images
            .retain(|picture, _| !matches!(picture, Picture::Board(..) | Picture::Frame { .. }));
    }
}

fn redraw(
    mut art: ResMut<Art>,
    layout: Res<Layout>,
    window: Single<&Window>,
    mut images: ResMut<Assets<Image>>,
    mut busy: MessageWriter<Busy>,
) {
    let art = &mut *art;
    busy.write_batch(art.task.is_some().then_some(Busy));
    for (handle, drawn) in take_finished(&mut art.task).into_iter().flatten() {
        // This fails only for a picture that is no longer in use.
        let _ = drawn.map(|drawn| images.insert(&handle, drawn));
    }
    // Finer art than this cannot be told apart, and a phone would be slow to draw it.
    let resolution = resolution_for(layout.resolution * window.scale_factor().min(2.0));
    let stale = art
        .images
        .iter_mut()
        .filter(|(_, (_, ordered))| art.task.is_none() && *ordered != resolution);
    let orders: Vec<_> = stale
        .map(|(&picture, (handle, ordered))| {
            *ordered = resolution;
            (picture, handle.clone())
        })
        .collect();
    if !orders.is_empty() {
        let draw = move |(picture, handle): (Picture, _)| (handle, picture.draw(resolution));
        art.task =
            Some(IoTaskPool::get().spawn(async move { orders.into_iter().map(draw).collect() }));
        busy.write(Busy);
    }
}
