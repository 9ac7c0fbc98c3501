//! What the controls stand in: the side panel, a dialog, a scrolling area.

use std::hash::Hash;

use bevy_egui::egui::{
    Color32, Context, Frame, Id, Modal, Rect, ScrollArea, Stroke, Ui, UiBuilder, pos2, vec2,
};

use super::theme::{self, GOLD, INK, LAPIS, PANEL, SHELL};

const FADE_SECONDS: f64 = 0.22;

/// Fills `ui` as the panel on the window's left, whose edge is inlaid like the board's.
pub fn side_panel(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    const INLAY: f32 = 7.0;
    ui.painter().rect_filled(rect, 0, PANEL);
    let edge = rect.with_min_x(rect.right() - INLAY);
    ui.painter().rect_filled(edge, 0, INK);
    let colours = [LAPIS, SHELL.gamma_multiply(0.75), theme::RED, SHELL.gamma_multiply(0.75)];
    for (index, colour) in (0..=(rect.height() / 12.0) as u16).zip(colours.into_iter().cycle()) {
        let corner = pos2(edge.left() + 1.0, edge.top() + 12.0 * f32::from(index));
        ui.painter().rect_filled(Rect::from_min_size(corner, vec2(INLAY - 2.0, 11.0)), 0, colour);
    }
    ui.scope_builder(
        UiBuilder::new().max_rect(rect.with_max_x(edge.left()).shrink2(vec2(16.0, 14.0))),
        contents,
    );
}

pub fn scrolling(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, body);
}

/// A framed box in the middle of the window, which takes all the pointer and the keys.
pub fn dialog(
    context: &Context,
    name: &str,
    width: f32,
    opacity: f32,
    contents: impl FnOnce(&mut Ui),
) {
    let room = context.content_rect().size() - vec2(56.0, 56.0);
    let frame =
        Frame::new().fill(PANEL).stroke(Stroke::new(1.5, GOLD)).corner_radius(14).inner_margin(20);
    let id = Id::new(name);
    let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false)).frame(Frame::NONE);
    modal.backdrop_color(Color32::from_black_alpha(130).gamma_multiply(opacity)).show(
        context,
        |ui| {
            ui.set_opacity(opacity);
            frame.shadow(ui.visuals().popup_shadow).show(ui, |ui| {
                ui.set_width(width.min(room.x));
                ScrollArea::vertical()
                    .max_height(room.y)
                    .min_scrolled_height(room.y)
                    .show(ui, contents);
            });
        },
    );
}

/// Rises from 0 to 1 whenever `subject` changes or was not there a pass ago, unless motion is reduced.
pub fn fade_in(context: &Context, name: &str, subject: impl Hash + std::fmt::Debug) -> f32 {
    let (now, pass, subject) =
        (context.input(|input| input.time), context.cumulative_pass_nr(), Id::new(subject));
    let since = context.data_mut(|data| {
        let last = data.get_temp::<(Id, u64, f64)>(Id::new(name));
        let since =
            last.filter(|last| last.0 == subject && last.1 + 1 >= pass).map_or(now, |last| last.2);
        data.insert_temp(Id::new(name), (subject, pass, since));
        since
    });
    if now >= since + FADE_SECONDS || !theme::has_motion(context) {
        return 1.0;
    }
    context.request_repaint();
    ((now - since) / FADE_SECONDS) as f32
}
