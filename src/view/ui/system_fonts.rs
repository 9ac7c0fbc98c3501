//! Borrows a font from the system for any letter on the screen that ours lack, such as a Chinese name's.

use std::collections::HashSet;

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        Context, FontData, FontId, Shape,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    },
};
use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use super::{
    shown::{Canvas, Pass},
    theme,
};
use crate::app::{Busy, take_finished};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, borrow.in_set(Pass::Overlays));
}

#[derive(Default)]
struct Search {
    /// Each letter is looked for once.
    seen: HashSet<char>,
    task: Option<Task<Vec<FontInsert>>>,
}

fn borrow(canvas: Res<Canvas>, mut search: Local<Search>, mut busy: MessageWriter<Busy>) {
    if search.task.is_some() {
        take_finished(&mut search.task)
            .into_iter()
            .flatten()
            .for_each(|font| canvas.add_font(font));
        busy.write(Busy);
        return;
    }
    let mut missing = painted_letters(&canvas);
    missing.retain(|&letter| {
        let has_glyph = || canvas.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter));
        search.seen.insert(letter) && !has_glyph()
    });
    if !missing.is_empty() {
        search.task = Some(IoTaskPool::get().spawn(async move { fonts_for(missing) }));
        busy.write(Busy);
    }
}

/// Those that are not ASCII.
fn painted_letters(context: &Context) -> Vec<char> {
    let layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    context.graphics(|graphics| {
        let shapes = layers.into_iter().filter_map(|layer| graphics.get(layer));
        let texts =
            shapes.flat_map(|list| list.all_entries()).filter_map(|entry| match &entry.shape {
                Shape::Text(shape) => Some(shape.galley.text()),
                _ => None,
            });
        texts.flat_map(str::chars).filter(|letter| !letter.is_ascii()).collect()
    })
}

/// The plainest faces that between them have these letters.
fn fonts_for(mut letters: Vec<char>) -> Vec<FontInsert> {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
        (face.style != Style::Normal, weight, face.monospaced, !name.contains("Sans"), name.len())
    });
    let take = |face: &FaceInfo| {
        let wanted = Some(letters.len()).filter(|&count| count > 0)?;
        let data = database.with_face_data(face.id, |bytes, index| {
            let font = FontRef::from_index(bytes, index).ok()?;
            let outline = |letter| font.outline_glyphs().get(font.charmap().map(letter)?);
            letters.retain(|&letter| outline(letter).is_none());
            (letters.len() < wanted)
                .then(|| FontData { index, ..FontData::from_owned(bytes.into()) })
        })??;
        info!(font = face.post_script_name, "borrowed a font");
        let last = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
        Some(FontInsert::new(&face.post_script_name, data, theme::families().map(last).into()))
    };
    faces.into_iter().filter_map(take).collect()
}
