//! What the controls stand in: the side panel, a dialog, a scrolling area.

use std::hash::Hash;

use bevy_egui::egui::{
    Color32, Context, Frame, Id, Modal, Rect, ScrollArea, Stroke, Ui, UiBuilder, UiStackInfo, vec2,
};

use super::theme::{self, GOLD, INK, LAPIS, PANEL, SHELL};
use crate::view::layout::{Layout, Shape};

const FADE_SECONDS: f64 = 0.22;

const INLAY: f32 = 7.0;
const WIDEST_SHEET: f32 = 520.0;
/// Marks the contents of a scrolling area.
const SCROLLS: &str = "scrolls";

/// Fills `ui` as the window's panel, whether that is at the side or a sheet.
pub fn panel(ui: &mut Ui, layout: &Layout, contents: impl FnOnce(&mut Ui)) {
    let rect = layout.panel;
    if layout.shape != Shape::Tall {
        return side_panel(ui, rect, contents);
    }
    ui.painter().rect_filled(rect, 0, PANEL);
    inlay(ui, rect.with_max_y(rect.top() + INLAY));
    let margin = ((rect.width() - WIDEST_SHEET) / 2.0).max(14.0);
    let inside = rect.with_min_y(rect.top() + INLAY).shrink2(vec2(margin, 10.0));
    ui.scope_builder(UiBuilder::new().max_rect(inside), contents);
}

pub fn side_panel(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(rect, 0, PANEL);
    inlay(ui, rect.with_min_x(rect.right() - INLAY));
    let inside = rect.with_max_x(rect.right() - INLAY).shrink2(vec2(16.0, 14.0));
    ui.scope_builder(UiBuilder::new().max_rect(inside), contents);
}

/// A panel's edge, inlaid like the board's.
fn inlay(ui: &Ui, edge: Rect) {
    ui.painter().rect_filled(edge, 0, INK);
    let along = if edge.width() > edge.height() { vec2(1.0, 0.0) } else { vec2(0.0, 1.0) };
    let colours = [LAPIS, SHELL.gamma_multiply(0.75), theme::RED, SHELL.gamma_multiply(0.75)];
    for (index, colour) in
        (0..=(edge.size().max_elem() / 12.0) as u16).zip(colours.into_iter().cycle())
    {
        let corner = edge.min + along.yx() + 12.0 * f32::from(index) * along;
        let size = 11.0 * along + (INLAY - 2.0) * along.yx();
        ui.painter().rect_filled(Rect::from_min_size(corner, size), 0, colour);
    }
}

/// Within another such area it adds none, because a finger could not tell which of the two it drags.
pub fn scrolling(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    if ui.stack().iter().any(|outer| outer.tags().contains(SCROLLS)) {
        return body(ui);
    }
    let marked = UiBuilder::new().ui_stack_info(UiStackInfo::default().with_tag(SCROLLS));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ui.scope_builder(marked, body));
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
