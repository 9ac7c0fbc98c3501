//! The game's name, over the board of the title screen.

use bevy::prelude::ResMut;
use bevy_egui::egui::{Align2, Color32, LayerId, Shape, Stroke, vec2};

use crate::view::{
    layout,
    ui::{
        shown::{Canvas, Shown},
        theme::{self, BRONZE, GOLD, SHELL},
    },
};

pub fn title(canvas: ResMut<Canvas>, shown: Shown) {
    let (band, presence) = (shown.layout.title, shown.layout.title_presence());
    if presence == 0.0 {
        return;
    }
    let mut painter = canvas.layer_painter(LayerId::background());
    painter.set_opacity(presence * presence);
    // Not from the band, whose every size on the way would cost a font of its own.
    let beside =
        if shown.layout.shape == layout::Shape::Tall { 0.0 } else { shown.layout.panel.width() };
    let size = ((shown.layout.window.width() - beside) / 12.5)
        .min(shown.layout.window.height() / 9.5)
        .round();
    let middle = band.center() + vec2(0.0, 0.25 * size);
    for (offset, colour) in
        [(vec2(1.5, 3.0), Color32::from_black_alpha(170)), (vec2(0.0, 0.0), GOLD)]
    {
        painter.text(
            middle + offset,
            Align2::CENTER_BOTTOM,
            shown.current.rules().facts().title,
            theme::display(size),
            colour,
        );
    }
    let font = theme::display((0.3 * size).max(15.0).round());
    let motto = shown.current.rules().facts().tagline.trim_end_matches('.');
    let line =
        painter.text(middle + vec2(0.0, 0.06 * size), Align2::CENTER_TOP, motto, font, SHELL);
    for (end, outwards) in [(line.left_center(), -size), (line.right_center(), size)] {
        let gem = end + vec2(0.25 * outwards, 0.0);
        painter.line_segment([gem, gem + vec2(1.8 * outwards, 0.0)], Stroke::new(1.2, BRONZE));
        let corners = [vec2(-1.6, 0.0), vec2(0.0, -1.0), vec2(1.6, 0.0), vec2(0.0, 1.0)];
        let diamond = corners.map(|corner| gem + 0.06 * size * corner);
        painter.add(Shape::convex_polygon(diamond.into(), GOLD, Stroke::NONE));
    }
}
