//! At the `trace` level the log says where each control is, for tests to click on.

use bevy::prelude::{Local, Res, trace};
use bevy_egui::egui::{Id, Rect, Response, Ui};

use super::{shown::Canvas, touch};

const TARGET: &str = "ur::controls";

pub fn locate(ui: &Ui, name: &str, rect: Rect) {
    if tracing::enabled!(target: TARGET, tracing::Level::TRACE)
        && ui.is_enabled()
        && ui.is_visible()
        && ui.clip_rect().contains(rect.center())
    {
        let pixel = rect.center() * ui.pixels_per_point();
        ui.data_mut(|data| {
            *data.get_temp_mut_or_default::<String>(Id::new(TARGET)) +=
                &format!("|{name}@{:.0},{:.0}", pixel.x, pixel.y)
        });
    }
}

pub fn note_if_too_small(ui: &Ui, name: &str, response: &Response) {
    if response.rect.size().min_elem() + 0.5 < touch::target(ui, 0.0) && !ui.is_sizing_pass() {
        trace!(target: TARGET, "too small for a finger: {name}, {}", response.rect.size());
    }
}

/// Logs the controls of this pass, if they are not those of the last.
pub fn write(canvas: Res<Canvas>, mut logged: Local<String>) {
    let controls =
        canvas.data_mut(|data| data.remove_temp::<String>(Id::new(TARGET))).unwrap_or_default();
    if controls != *logged {
        trace!(target: TARGET, "controls{controls}");
        *logged = controls;
    }
}
