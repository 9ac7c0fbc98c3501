//! A small picture of a position, with the big board's art as egui's textures.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
};

use bevy::{
    image::Image,
    math::Vec2,
    tasks::{IoTaskPool, Task},
};
use bevy_egui::egui::{
    self, Color32, ColorImage, Context, Id, Painter, Rect, TextureHandle, TextureOptions, Ui, pos2,
    vec2,
};

use crate::{
    app::take_finished,
    archive::settings::Settings,
    games::{Position, Rules},
    rules::picture::{Pictured, Piece},
    view::{
        order::depth,
        scene::picture::{Picture, resolution_for},
    },
};

/// The textures of one picture of a board, which are drawn anew in the background when its size changes.
#[derive(Default)]
struct Textures {
    drawn: HashMap<Picture, (TextureHandle, f32)>,
    task: Option<Task<Drawn>>,
}

type Drawn = Vec<(Picture, Option<Image>, f32)>;

pub fn paint(
    ui: &Ui,
    name: &str,
    room: Rect,
    rules: Rules,
    position: &Position,
    settings: &Settings,
) {
    let extent =
        Vec2::from(rules.extent()) - Vec2::new(0.6, if rules.is_upright() { 1.0 } else { 0.0 });
    let unit = (Vec2::new(room.width(), room.height()) / extent).min_element().max(1.0);
    let piece = |piece: Piece| {
        (
            Picture::of_piece(rules, settings, piece),
            Vec2::from(rules.place(piece.spot)).extend(depth::PIECE),
        )
    };
    let mut parts = Picture::of_board(rules);
    parts.extend(rules.pieces(position).into_iter().map(piece));
    parts.sort_by(|a, b| a.1.z.total_cmp(&b.1.z));
    // egui shares its data through a lock, which only this thread ever takes.
    let textures = ui.data_mut(|data| {
        data.get_temp_mut_or_default::<Arc<Mutex<Textures>>>(Id::new(name)).clone()
    });
    let Ok(mut textures) = textures.try_lock() else { return };
    textures.update(
        ui,
        parts.iter().map(|part| part.0),
        resolution_for(unit * ui.pixels_per_point()),
    );
    for (picture, place) in parts {
        let Some((texture, _)) = textures.drawn.get(&picture) else { continue };
        let rect = Rect::from_center_size(
            room.center() + unit * vec2(place.x, -place.y),
            unit * egui::Vec2::from(picture.size().to_array()),
        );
        fill(ui.painter(), rect, texture);
    }
}

/// One small picture, which is quick enough to be drawn within the frame.
pub fn paint_picture(painter: &Painter, rect: Rect, picture: Picture) {
    let (context, resolution) =
        (painter.ctx(), resolution_for(rect.width() * painter.pixels_per_point()));
    let id = Id::new((picture, resolution.to_bits()));
    let texture = context
        .data(|data| data.get_temp(id))
        .unwrap_or_else(|| texture(context, picture.draw(resolution)));
    fill(painter, rect, &texture);
    context.data_mut(|data| data.insert_temp(id, texture));
}

fn fill(painter: &Painter, rect: Rect, texture: &TextureHandle) {
    painter.image(
        texture.id(),
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
}

fn texture(context: &Context, image: Option<Image>) -> TextureHandle {
    let image = image.unwrap_or_else(Image::transparent);
    let size = [image.width(), image.height()].map(|side| side as usize);
    let pixels = ColorImage::from_rgba_unmultiplied(size, &image.data.unwrap_or_default());
    context.load_texture("art", pixels, TextureOptions::LINEAR)
}

impl Textures {
    fn update(&mut self, ui: &Ui, needed: impl Iterator<Item = Picture>, resolution: f32) {
        for (picture, image, resolution) in take_finished(&mut self.task).into_iter().flatten() {
            self.drawn.insert(picture, (texture(ui, image), resolution));
        }
        let stale: HashSet<_> = needed
            .filter(|picture| self.drawn.get(picture).is_none_or(|drawn| drawn.1 != resolution))
            .collect();
        if !stale.is_empty() {
            // egui takes no side of more than 2,048 pixels.
            let draw =
                move |picture: Picture| (picture, picture.draw(resolution.min(150.0)), resolution);
            self.task.get_or_insert_with(|| {
                IoTaskPool::get().spawn(async move { stale.into_iter().map(draw).collect() })
            });
            ui.request_repaint();
        }
    }
}
