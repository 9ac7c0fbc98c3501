//! The controls that the screens share.

use bevy::prelude::{Local, Res, trace};
use bevy_egui::egui::{
    Align, Button, Color32, Frame, Id, Layout, Rect, Response, RichText, Sense, Stroke, StrokeKind,
    Ui, UiBuilder, Vec2, WidgetText, pos2, vec2,
};

use super::{
    Canvas,
    theme::{self, BRONZE, CARD, GOLD, INK, LAPIS, PANEL, ROUND, SHELL},
};

const CONTROLS: &str = "ur::controls";

/// Notes where a control is. At the `trace` level the log lists them, for tests to click on.
pub fn locate(ui: &Ui, name: &str, rect: Rect) {
    if tracing::enabled!(target: CONTROLS, tracing::Level::TRACE)
        && ui.is_enabled()
        && ui.is_visible()
        && ui.clip_rect().contains(rect.center())
    {
        let pixel = rect.center() * ui.pixels_per_point();
        ui.data_mut(|data| {
            *data.get_temp_mut_or_default::<String>(Id::new(CONTROLS)) +=
                &format!("|{name}@{:.0},{:.0}", pixel.x, pixel.y)
        });
    }
}

pub fn log_controls(canvas: Res<Canvas>, mut logged: Local<String>) {
    let controls =
        canvas.data_mut(|data| data.remove_temp::<String>(Id::new(CONTROLS))).unwrap_or_default();
    if controls != *logged {
        trace!(target: CONTROLS, "controls{controls}");
        *logged = controls;
    }
}

fn add(ui: &mut Ui, label: &str, size: Vec2, button: Button) -> Response {
    let response = ui.add_sized(size, button);
    locate(ui, label, response.rect);
    response
}

pub fn button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    add(ui, label, size, Button::new(label).truncate())
}

/// The one button on a screen that most people want.
pub fn primary(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    let gilded = |ui: &mut Ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        let bright = GOLD.lerp_to_gamma(Color32::WHITE, 0.3);
        for (widget, fill) in [
            (&mut widgets.inactive, GOLD),
            (&mut widgets.hovered, bright),
            (&mut widgets.active, bright),
        ] {
            (widget.weak_bg_fill, widget.bg_stroke) =
                (fill, Stroke::new(1.0, if fill == GOLD { GOLD } else { SHELL }));
        }
        let text =
            RichText::new(label).font(theme::bold((0.4 * size.y).clamp(14.5, 19.0))).color(INK);
        add(ui, label, size, Button::new(text))
    };
    ui.scope(gilded).inner
}

/// The size of each of `count` controls that share a row.
pub fn share(ui: &Ui, count: usize, height: f32) -> Vec2 {
    let gaps = ui.spacing().item_spacing.x * (count - 1) as f32;
    vec2((ui.available_width() - gaps) / count as f32, height)
}

/// A row of choices with the current one lit. Returns another if it was clicked.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    choices: &[T],
    current: T,
    label: impl Fn(T) -> String,
) -> Option<T> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let size = share(ui, choices.len(), 30.0);
        let mut picked = None;
        for &choice in choices {
            let label = label(choice);
            let button = if choice == current {
                Button::new(RichText::new(&label).font(theme::bold(14.5)).color(GOLD))
                    .fill(LAPIS)
                    .stroke(Stroke::new(1.0, GOLD))
            } else {
                Button::new(&label)
            };
            if add(ui, &label, size, button.truncate()).clicked() && choice != current {
                picked = Some(choice);
            }
        }
        picked
    };
    ui.horizontal(row).inner
}

/// A small heading with a rule after it.
pub fn section(ui: &mut Ui, name: &str) {
    ui.add_space(6.0);
    let heading = ui
        .label(
            RichText::new(name.to_uppercase())
                .font(theme::bold(11.5))
                .extra_letter_spacing(1.6)
                .color(GOLD),
        )
        .rect;
    ui.painter().hline(
        heading.right() + 10.0..=ui.max_rect().right(),
        heading.center().y,
        Stroke::new(1.0, BRONZE),
    );
}

/// A panel that is one big button.
pub fn card(ui: &mut Ui, name: &str, is_current: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let framed = |ui: &mut Ui| {
        let response = ui.response();
        let is_lit = response.hovered() || response.has_focus();
        let frame = Frame::new()
            .fill(if is_lit { LAPIS } else { CARD })
            .corner_radius(ROUND)
            .inner_margin(9);
        let rect = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        });
        if is_lit || is_current {
            ui.painter().rect_stroke(
                rect.response.rect,
                ROUND,
                Stroke::new(1.0, GOLD),
                StrokeKind::Inside,
            );
        }
    };
    let response =
        ui.scope_builder(UiBuilder::new().id_salt(name).sense(Sense::click()), framed).response;
    locate(ui, name, response.rect);
    response.on_hover_cursor(bevy_egui::egui::CursorIcon::PointingHand)
}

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
        UiBuilder::new().max_rect(rect.with_max_x(edge.left()).shrink2(vec2(18.0, 14.0))),
        contents,
    );
}

/// Keeps `height` at the foot of `ui` for `footer`, and lets the rest scroll.
pub fn with_footer(
    ui: &mut Ui,
    height: f32,
    body: impl FnOnce(&mut Ui),
    footer: impl FnOnce(&mut Ui),
) {
    let free = ui.available_rect_before_wrap();
    let (above, below) = free.split_top_bottom_at_y(free.bottom() - height);
    ui.scope_builder(UiBuilder::new().max_rect(above.with_max_y(above.bottom() - 10.0)), |ui| {
        scrolling(ui, body)
    });
    ui.scope_builder(UiBuilder::new().max_rect(below), footer);
}

pub fn scrolling(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    bevy_egui::egui::ScrollArea::vertical().auto_shrink(false).show(ui, body);
}

/// A label on the left and a control on the right.
pub fn field<R>(
    ui: &mut Ui,
    label: impl Into<WidgetText>,
    control: impl FnOnce(&mut Ui) -> R,
) -> R {
    let row = |ui: &mut Ui| {
        ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), control).inner
    };
    ui.horizontal(row).inner
}
