//! The choices of pace, sound and sight.

use bevy_egui::egui::{Slider, Ui};

use super::options::named;
use crate::{
    IS_BROWSER,
    archive::settings::{Pace, Settings, TEXT_SCALES},
    view::ui::{theme, touch, widgets},
};

pub fn show(ui: &mut Ui, settings: &mut Settings) {
    widgets::section(ui, "Play");
    let paces = [Pace::Slow, Pace::Normal, Pace::Quick, Pace::Instant];
    widgets::choice(
        ui,
        &touch::worded(ui, "Pace. A click skips the computer's turn."),
        &mut settings.pace,
        &paces,
        named,
    );
    widgets::tick(ui, &mut settings.auto_roll, "Roll for me", "");
    widgets::tick(ui, &mut settings.auto_move, "Play forced moves for me", "");
    widgets::tick(ui, &mut settings.show_route, "Show the route in Ur", "");

    widgets::section(ui, "The coach");
    widgets::tick(ui, &mut settings.chance_bar, "Show the winning chances", "");
    let about = "With either of these, a game counts as assisted. Where a game is not solved, its Champion judges.";
    widgets::tick(ui, &mut settings.tutor, "Stop my mistakes", about);

    widgets::section(ui, "Sound");
    volume(ui, "Music", &mut settings.music_volume);
    volume(ui, "Effects", &mut settings.effects_volume);

    widgets::section(ui, "Sight");
    widgets::choice(ui, "Text size", &mut settings.text_scale, &TEXT_SCALES, |scale| {
        format!("{scale}%")
    });
    widgets::tick(ui, &mut settings.reduce_motion, "Reduce motion", "");
    if !IS_BROWSER {
        widgets::tick(ui, &mut settings.full_screen, "Full screen", "");
    }
}

fn volume(ui: &mut Ui, name: &str, percent: &mut u8) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().slider_width = ui.available_width();
        let level = if *percent == 0 { "Off".into() } else { format!("{percent}%") };
        widgets::field(ui, name, |ui| ui.label(theme::note(level)));
        ui.spacing_mut().interact_size.y = touch::target(ui, 22.0);
        let slider = ui.add(Slider::new(percent, 0..=100).step_by(5.0).show_value(false));
        widgets::register(ui, name, slider);
    });
}
