//! The map of styles as it fills: a cell's place says how its agent plays, and its colour how well.

use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2,
    epaint::TextShape, pos2, vec2,
};

use super::state::{Cell, LabUi};
use crate::{
    agents::ladder::{self, likeness},
    ai::habits::Habit,
    app::ga::Run,
    lab::{
        evolve::{Elite, Place, StyleMap},
        ratings::lead_for,
    },
    view::ui::{
        control_log,
        theme::{self, CARD, GOLD, INK, LAPIS, MUTED, NIGHT, SHELL},
        touch, widgets,
    },
};

/// From the weakest to the strongest. Each is lighter than the last, so that hue is not all that tells them apart.
const SHADES: [Color32; 5] = [CARD, LAPIS, Color32::from_rgb(0x3A, 0x93, 0xA8), GOLD, SHELL];

fn shade(part: f64) -> Color32 {
    let place = part.clamp(0.0, 0.999) as f32 * (SHADES.len() - 1) as f32;
    SHADES[place as usize].lerp_to_gamma(SHADES[place as usize + 1], place.fract())
}

/// Where the cells lie on the screen.
struct Grid {
    rect: Rect,
    first: Place,
    counts: [i32; 2],
}

impl Grid {
    /// It takes in the cells that are filled, and so grows with the map.
    fn new(rect: Rect, map: &StyleMap) -> Option<Self> {
        let along = |axis: usize| map.elites.keys().map(move |place| place[axis]);
        let first = [along(0).min()?, along(1).min()?];
        Some(Self {
            rect,
            first,
            counts: [along(0).max()? - first[0] + 1, along(1).max()? - first[1] + 1],
        })
    }

    fn cell(&self, [column, row]: Place) -> Rect {
        let size = self.rect.size() / vec2(self.counts[0] as f32, self.counts[1] as f32);
        let steps = vec2((column - self.first[0]) as f32, (self.first[1] - row - 1) as f32);
        Rect::from_min_size(self.rect.left_bottom() + size * steps, size)
    }

    fn axes(&self, ui: &Ui, map: &StyleMap, habits: [&Habit; 2]) {
        let (painter, font) = (ui.painter(), FontId::proportional(11.5));
        for (axis, room) in [(0, 44.0), (1, 24.0)] {
            let every =
                (room * self.counts[axis] as f32 / self.rect.size()[axis].max(1.0)).ceil() as i32;
            let cells = self.first[axis]..self.first[axis] + self.counts[axis];
            for cell in cells.filter(|cell| cell % every.max(1) == 0) {
                let corner = self.cell([cell; 2]).left_bottom();
                let (place, align) = match axis {
                    0 => (pos2(corner.x, self.rect.bottom() + 4.0), Align2::CENTER_TOP),
                    _ => (pos2(self.rect.left() - 5.0, corner.y), Align2::RIGHT_CENTER),
                };
                painter.text(
                    place,
                    align,
                    habits[axis].figure(f64::from(cell) * map.steps[axis]),
                    font.clone(),
                    MUTED,
                );
            }
        }
        let font = FontId::proportional(13.0);
        painter.text(
            self.rect.center_bottom() + vec2(0.0, 19.0),
            Align2::CENTER_TOP,
            habits[0].title,
            font.clone(),
            SHELL,
        );
        let title = painter.layout_no_wrap(habits[1].title.into(), font, SHELL);
        let start = self.rect.left_center() + vec2(-54.0, title.size().x / 2.0);
        painter.add(TextShape::new(start, title, SHELL).with_angle(-FRAC_PI_2));
    }
}

pub fn show(ui: &mut Ui, lab_ui: &mut LabUi, run: &Run) {
    let Some(map) = &run.map else { return };
    widgets::section(ui, &format!("The map · {} styles", map.elites.len()));
    let words = touch::worded(ui, "Click a cell to meet its agent. The brighter, the stronger.");
    ui.label(theme::note(words).size(12.5));
    let (room, response) =
        ui.allocate_exact_size(ui.available_size().max(Vec2::splat(150.0)), Sense::CLICK);
    let Some(grid) =
        Grid::new(Rect::from_min_max(room.min + vec2(56.0, 2.0), room.max - vec2(84.0, 38.0)), map)
    else {
        return;
    };
    let (rules, habits, painter) = (run.config.rules, run.config.axes(), ui.painter());
    // The map knows only wins against its benchmark. Its strongest is the champion, which ties those to the ladder.
    let champion = run.curve.points().next_back().zip(map.strongest());
    let anchor = champion
        .map(|((_, profile), strongest)| profile.rating.points - lead_for(strongest.win_rate));
    let rating = |elite: &Elite| anchor.map(|anchor| anchor + lead_for(elite.win_rate));
    let rungs = ladder::rungs(rules);
    let [low, high] = [rungs.first(), rungs.last()].map(|rung| rung.map_or(0.0, |rung| rung.1));
    let part = |rating: f64| 0.15 + 0.85 * (rating - low) / (high - low);
    painter.rect_filled(grid.rect.expand(2.0), 4, NIGHT);
    for (&place, elite) in &map.elites {
        painter.rect_filled(
            grid.cell(place).shrink(0.7),
            2,
            rating(elite).map_or(CARD, |rating| shade(part(rating))),
        );
    }
    grid.axes(ui, map, habits);
    key(ui, grid.rect, rungs.iter().map(|(name, rating)| (name, part(*rating))));
    let outline = |place, width, colour| {
        _ = painter.rect_stroke(grid.cell(place), 2, Stroke::new(width, colour), StrokeKind::Middle)
    };
    if let Some(cell) = &lab_ui.cell {
        control_log::locate(ui, "chosen cell", grid.cell(cell.place));
        outline(cell.place, 5.0, INK);
        outline(cell.place, 2.5, Color32::WHITE);
    }
    map.elites.keys().take(1).for_each(|&place| control_log::locate(ui, "cell", grid.cell(place)));
    let under =
        |pointer: Pos2| map.elites.iter().find(|(place, _)| grid.cell(**place).contains(pointer));
    let pointed = response.interact_pointer_pos().or(response.hover_pos()).and_then(under);
    if response.clicked() {
        lab_ui.cell =
            pointed.map(|(&place, elite)| Cell { run: run.started, place, elite: elite.clone() });
    }
    if let Some((&place, elite)) = pointed {
        outline(place, 1.5, MUTED);
        let [across, up] = [0, 1].map(|axis| habits[axis].state(elite.measures[axis]));
        let strength =
            rating(elite).map(|rating| format!(" It seems {}.", likeness(rules, rating)));
        let words = format!("It {across}, and {up}.{}", strength.unwrap_or_default());
        response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(words);
    }
}

/// The shades up the map's right side, with each rung at its own.
fn key<'a>(ui: &Ui, map: Rect, rungs: impl Iterator<Item = (&'a String, f64)>) {
    const STEPS: u8 = 40;
    let at =
        |part: f64| pos2(map.right() + 10.0, map.bottom() - part as f32 * (map.height() - 6.0));
    for step in 0..STEPS {
        let [from, to] = [step, step + 1].map(|end| f64::from(end) / f64::from(STEPS));
        ui.painter().rect_filled(
            Rect::from_two_pos(at(from), at(to) + vec2(10.0, -0.5)),
            0,
            shade(from),
        );
    }
    for (name, part) in rungs {
        ui.painter().text(
            at(part) + vec2(15.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(11.0),
            MUTED,
        );
    }
}
