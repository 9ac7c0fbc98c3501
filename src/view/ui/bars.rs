//! What stands around the board: the two players, the prompt, the trays' labels and the dice's sum.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Align2, Color32, Label, Order, RichText, Stroke, Ui, UiBuilder, vec2},
};

use super::{
    Canvas, Pass, emblem, prompt,
    theme::{self, GOLD, INK, MUTED, SHELL},
    widgets,
};
use crate::{
    game::{Intent, Phase, Screen, table::Table, turn::Mover},
    rules::ur::Side,
    view::{
        layout::{BAR_HEIGHT, Layout},
        scene::places,
    },
};

const PLATE_WIDTH: f32 = 200.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        bars.run_if(in_state(Screen::Menu).or_else(in_state(Screen::Playing)))
            .in_set(Pass::Screens),
    );
}

fn bars(
    mut canvas: ResMut<Canvas>,
    layout: Res<Layout>,
    mover: Mover,
    table: Res<Table>,
    mut intents: MessageWriter<Intent>,
) {
    let extent = places::extent(table.rules.route());
    let width = (2.0 * places::half_width(table.rules.route()) * layout.unit)
        .max(760.0)
        .min(layout.stage.width() - 32.0);
    for (side, name, up) in [(Side::Dark, "top bar", -1.0), (Side::Light, "bottom bar", 1.0)] {
        let offset = up * (extent.y * layout.unit + BAR_HEIGHT) / 2.0;
        let bar = egui::Rect::from_center_size(
            layout.stage.center() + vec2(0.0, offset),
            vec2(width, BAR_HEIGHT - 8.0),
        );
        canvas.layer(name, Order::Middle, bar, |ui| {
            let part = |rect, layout| UiBuilder::new().max_rect(rect).layout(layout);
            let left = bar.with_max_x(bar.left() + PLATE_WIDTH);
            ui.scope_builder(part(left, egui::Layout::left_to_right(Align::Center)), |ui| {
                plate(ui, side, &mover, &table)
            });
            if layout.is_menu_in_sight() {
                return;
            }
            let middle =
                part(bar.shrink2(vec2(PLATE_WIDTH, 0.0)), egui::Layout::top_down(Align::Center));
            ui.scope_builder(middle, |ui| {
                if side == Side::Light {
                    show_prompt(ui, &mover, &table)
                } else {
                    show_recap(ui, &mover, &table)
                }
            });
            let menu_button = |ui: &mut Ui| {
                side == Side::Dark && widgets::button(ui, "Menu", vec2(84.0, 34.0)).clicked()
            };
            if ui
                .scope_builder(part(bar, egui::Layout::right_to_left(Align::Center)), menu_button)
                .inner
            {
                intents.write(Intent::Pause);
            }
        });
    }
    let painter = canvas.layer_painter(egui::LayerId::background());
    label_trays(&painter, &layout, &table);
    if let Some(roll) = table
        .roll
        .filter(|_| matches!(mover.phase(), Some(Phase::Choosing | Phase::Moving | Phase::Passing)))
    {
        let centre = layout.to_screen(places::sum(table.rules.route(), mover.turn.side));
        painter.circle(centre, 0.27 * layout.unit, SHELL, Stroke::new(0.03 * layout.unit, GOLD));
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            roll,
            theme::bold((0.36 * layout.unit).round()),
            INK,
        );
    }
}

fn plate(ui: &mut Ui, side: Side, mover: &Mover, table: &Table) {
    let has_turn = mover.phase().is_some() && mover.turn.side == side;
    if has_turn {
        let outline = Stroke::new(1.2, GOLD);
        ui.painter().rect(
            ui.max_rect(),
            26,
            Color32::from_black_alpha(110),
            outline,
            egui::StrokeKind::Inside,
        );
    }
    ui.add_space(4.0);
    emblem::show(ui, mover.players.of(side).mind(), Some(side), 44.0);
    ui.vertical(|ui| {
        ui.set_max_width(PLATE_WIDTH - 72.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(5.0);
        ui.add(
            Label::new(theme::title(mover.players.title(side), 21.0).color(if has_turn {
                GOLD
            } else {
                SHELL
            }))
            .truncate(),
        );
        ui.label(theme::note(format!(
            "{} of {} home",
            table.position.army(side).home(),
            table.rules.counters()
        )));
    });
}

fn show_prompt(ui: &mut Ui, mover: &Mover, table: &Table) {
    let [headline, detail] = prompt::prompt(mover, table);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(2.0);
    ui.add(Label::new(theme::title(headline, 25.0)).truncate());
    ui.add(Label::new(RichText::new(detail).color(GOLD)).truncate());
}

fn show_recap(ui: &mut Ui, mover: &Mover, table: &Table) {
    if let Some(play) = table.history.last() {
        ui.add_space(16.0);
        ui.add(
            Label::new(RichText::new(prompt::recap(&mover.players, play)).color(MUTED)).truncate(),
        );
    }
}

/// Names a tray at its empty end, while there is one.
fn label_trays(painter: &egui::Painter, layout: &Layout, table: &Table) {
    let route = table.rules.route();
    let font = theme::display((0.2 * layout.unit).round());
    for side in Side::BOTH {
        let (army, hand, home) = (
            table.position.army(side),
            places::hand_tray(route, side),
            places::home_tray(route, side),
        );
        for (is_free, name, place, anchor) in [
            (
                army.hand() < 6,
                "Hand",
                hand.center().with_x(hand.max.x - 0.25),
                Align2::RIGHT_CENTER,
            ),
            (army.home() < 4, "Home", home.center().with_x(home.min.x + 0.25), Align2::LEFT_CENTER),
        ] {
            if is_free {
                painter.text(
                    layout.to_screen(place),
                    anchor,
                    name,
                    font.clone(),
                    Color32::from_rgb(0x9C, 0x86, 0x5E),
                );
            }
        }
    }
}
