//! What is written on the table: the coordinates, the winning line, and in Ur the trays' names, the roll and the route.

use bevy::prelude::{Res, ResMut, Vec2};
use bevy_egui::egui::{Align2, Color32, LayerId, Painter, Rect, Stroke, vec2};

use super::marks::{Marks, PATH};
use crate::{
    app::{LESSONS, Mode, Phase, Screen},
    games::{
        Rules,
        ur::{self, Side, Ur, picture::TRAY_ROW},
    },
    rules::{Seat, picture::Pictured},
    view::{
        scene::dice::dice_place,
        ui::{
            pages::{Page, Pages},
            shown::{Canvas, Shown},
            theme::{self, GOLD, INK, MUTED, SHELL},
        },
    },
};

pub fn label(canvas: ResMut<Canvas>, shown: Shown, pages: Res<Pages>) {
    let (painter, current) = (canvas.layer_painter(LayerId::background()), &*shown.current);
    let marks = Marks { painter: &painter, current, layout: &shown.layout };
    if !matches!(current.mode, Mode::Display | Mode::Lesson(_)) {
        coordinates(&painter, &shown);
    }
    if shown.mover.phase() != Some(Phase::Moving) {
        current
            .rules()
            .winning_spots(current.position())
            .into_iter()
            .for_each(|spot| marks.ring(spot, PATH));
    }
    let Some((rules, position)) = current.ur() else { return };
    name_trays(&painter, &shown, rules, &position);
    let is_explained = pages.last() == Some(&Page::Rules) && !shown.is_on(Screen::Replay);
    let shows_route = match current.mode {
        Mode::Lesson(index) => LESSONS[index].shows_route || shown.preferences.show_route,
        Mode::Display => false,
        _ => shown.preferences.show_route,
    };
    if is_explained || shows_route {
        marks.route(Side::BOTH[current.game.lone_person().unwrap_or(shown.mover.turn.seat)]);
    }
    if let Some(roll) = shown.mover.shown_roll(current) {
        let centre =
            shown.layout.to_screen(roll_place(current.rules(), shown.mover.thrower(current)));
        let radius = (0.27 * shown.layout.unit).max(12.0);
        painter.circle(centre, radius, SHELL, Stroke::new(radius / 9.0, GOLD));
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            roll,
            theme::bold((1.33 * radius).round()),
            INK,
        );
    }
}

/// Where the button that throws a seat's dice is, and in Ur their sum.
pub fn roll_place(rules: Rules, seat: Seat) -> Vec2 {
    let dice = dice_place(rules, seat);
    if rules.ur().is_some() { dice.with_y(dice.y.signum() * (TRAY_ROW + 0.13)) } else { dice }
}

/// Names a tray at its empty end, while there is one.
fn name_trays(painter: &Painter, shown: &Shown, rules: Ur, position: &ur::Position) {
    let font = theme::display((0.2 * shown.layout.unit).max(11.0).round());
    for side in Side::BOTH {
        let army = position.army(side);
        for (is_free, name, anchor) in [
            (army.hand() < 6, "Hand", Align2::RIGHT_CENTER),
            (army.home() < 4, "Home", Align2::LEFT_CENTER),
        ] {
            let ([x, y], width) = rules.tray(side, name == "Home");
            if is_free {
                let (inset, anchor) = if shown.layout.is_turned() {
                    (0.35, Align2::CENTER_CENTER)
                } else {
                    (0.25, anchor)
                };
                painter.text(
                    shown.layout.to_screen(Vec2::new(x - x.signum() * (width / 2.0 - inset), y)),
                    anchor,
                    name,
                    font.clone(),
                    MUTED,
                );
            }
        }
    }
}

/// The names that moves are written in: along the edges, or else in the corner of each square.
fn coordinates(painter: &Painter, shown: &Shown) {
    let (rules, layout, unit) = (shown.current.rules(), &shown.layout, shown.layout.unit);
    let Some([columns, rows]) = rules.facts().axes else {
        // Where each seat has numbers of its own, they are those of the person who is to use them.
        let seat = shown.current.game.lone_person().unwrap_or(shown.mover.turn.seat);
        let font = theme::bold((0.12 * unit).max(9.0).round());
        for (spot, name) in rules.spots().into_iter().filter_map(|spot| {
            Some((spot, rules.spot_name(seat, spot).filter(|name| !name.is_empty())?))
        }) {
            let (corner, name) = (
                layout.spot(rules, spot) - vec2(0.49, 0.49) * unit,
                painter.layout_no_wrap(name, font.clone(), SHELL),
            );
            painter.rect_filled(
                Rect::from_min_size(corner, name.size() + vec2(3.0, -2.0)),
                2,
                Color32::from_black_alpha(240),
            );
            painter.galley(corner + vec2(1.5, -1.0), name, SHELL);
        }
        return;
    };
    let (size, font) = (rules.facts().size, theme::bold((0.22 * unit).max(11.0).round()));
    let [left, down] = size.map(|side| (0.72 + 0.03 * f32::from(side)) * unit);
    let write = |place, name: &str| {
        let name = painter.layout_no_wrap(name.into(), font.clone(), SHELL);
        let in_sight = Rect::from_center_size(layout.stage.shrink(8.0).clamp(place), name.size());
        // A board that fills the screen leaves the name only its patterned frame to lie on.
        if in_sight.center().distance(place) > 1.0 {
            painter.rect_filled(
                in_sight.expand2(vec2(2.0, -1.0)),
                2,
                Color32::from_black_alpha(240),
            );
        }
        painter.galley(in_sight.min, name, SHELL);
    };
    for (index, name) in (0..).zip(columns.split_whitespace()) {
        write(layout.spot(rules, [index, size[1] - 1]) + vec2(0.0, down), name);
    }
    for (index, name) in (0..).zip(rows.split_whitespace()) {
        write(layout.spot(rules, [0, index]) - vec2(left, 0.0), name);
    }
}
