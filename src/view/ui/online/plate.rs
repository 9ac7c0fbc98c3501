//! A seat's clock and presence, on its plate beside the board.

use bevy_egui::egui::{Align2, Color32, Label, Rect, RichText, Stroke, StrokeKind, Ui, vec2};

use crate::{
    online::{followed::Followed, wording},
    rules::Seat,
    view::ui::theme::{self, BRONZE, CORAL, GOLD, NIGHT, SHELL},
};

const SHORT_OF_TIME: u64 = 20;

fn clock(followed: &Followed, seat: Seat) -> Option<(String, Color32)> {
    let left = followed.time_left(seat)?;
    let colour = match followed.moment.running == Some(seat) {
        _ if left.as_secs() < SHORT_OF_TIME => CORAL,
        true => GOLD,
        false => SHELL,
    };
    Some((wording::time_left(left), colour))
}

/// The line under a name. `standing` is how the seat stands on the board.
pub fn line(ui: &mut Ui, followed: &Followed, seat: Seat, standing: String) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal(|ui| {
        if let Some((time, colour)) = clock(followed, seat) {
            ui.label(RichText::new(time).font(theme::bold(16.0)).color(colour));
        }
        let words = match followed.game.replaced.contains(&seat) {
            true => theme::note("A bot plays on"),
            false if followed.is_away(seat) => theme::note("Away").color(CORAL),
            false => theme::note(standing),
        };
        ui.add(Label::new(words).truncate());
    });
}

/// Across the top of the emblem that has just been drawn, on a plate that has room for nothing else.
pub fn badge(ui: &Ui, followed: &Followed, seat: Seat) {
    let Some((time, colour)) = clock(followed, seat) else { return };
    let time = if followed.is_away(seat) { "Away".into() } else { time };
    let rect = Rect::from_min_size(ui.max_rect().min - vec2(1.0, 4.0), vec2(54.0, 19.0));
    ui.painter().rect(rect, 9, NIGHT, Stroke::new(1.0, BRONZE), StrokeKind::Inside);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, time, theme::bold(13.5), colour);
}
