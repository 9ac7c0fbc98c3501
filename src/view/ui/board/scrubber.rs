//! The controls of a replay.

use bevy_egui::egui::{Key, Rect, Slider, Ui, vec2};

use super::bars::in_row;
use crate::{
    app::{Intent, Replay},
    view::{
        layout::TOOLS_HEIGHT,
        ui::{asks::Asks, focus, theme, widgets},
    },
};

/// The slider goes under the buttons where there is the height for that.
pub fn show(ui: &mut Ui, room: Rect, replay: &Replay, asks: &mut Asks) {
    let mut cursor = replay.cursor;
    if room.height() > 1.5 * TOOLS_HEIGHT {
        let (upper, lower) = room.split_top_bottom_at_fraction(0.5);
        in_row(ui, upper, |ui| buttons(ui, room.width() - 98.0, replay, &mut cursor, asks));
        in_row(ui, lower, |ui| slider(ui, replay, &mut cursor));
    } else {
        in_row(ui, room, |ui| {
            buttons(ui, 66.0, replay, &mut cursor, asks);
            ui.add_space(6.0);
            slider(ui, replay, &mut cursor);
        });
    }
    asks.ask_if(cursor != replay.cursor, Intent::Seek(cursor));
}

fn buttons(ui: &mut Ui, play_width: f32, replay: &Replay, cursor: &mut usize, asks: &mut Asks) {
    let pressed = |ui: &Ui, key| focus::is_free(ui) && ui.input(|input| input.key_pressed(key));
    ui.spacing_mut().item_spacing.x = 5.0;
    if widgets::button(ui, "‹", vec2(34.0, 34.0)).on_hover_text("Back a move (Left)").clicked()
        || pressed(ui, Key::ArrowLeft)
    {
        *cursor = cursor.saturating_sub(1);
    }
    let label = if replay.is_running() { "Pause" } else { "Play" };
    if widgets::primary(ui, label, vec2(play_width, 34.0)).clicked() || focus::confirms(ui, true) {
        asks.ask(Intent::RunReplay(!replay.is_running()));
    }
    if widgets::button(ui, "›", vec2(34.0, 34.0)).on_hover_text("On a move (Right)").clicked()
        || pressed(ui, Key::ArrowRight)
    {
        *cursor += 1;
    }
}

fn slider(ui: &mut Ui, replay: &Replay, cursor: &mut usize) {
    let end = replay.length();
    ui.spacing_mut().slider_width = ui.available_width() - 66.0;
    let slider = ui.add(Slider::new(cursor, 0..=end).show_value(false).smart_aim(false));
    widgets::register(ui, "scrubber", slider);
    ui.label(theme::note(format!("{} / {end}", replay.cursor)));
}
