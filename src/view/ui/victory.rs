//! The screen of a finished game.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Frame, Label, Order, RichText, Stroke, Ui, vec2},
};

use super::{
    Canvas, Pass, emblem,
    theme::{self, GOLD, MUTED, PANEL},
    widgets,
};
use crate::{
    game::{
        Busy, Intent, Pause, Phase,
        clock::Clock,
        players::Players,
        table::{Play, Table},
    },
    rules::ur::Side,
    view::layout::Layout,
};

/// The last counter's flourish is seen first.
const DELAY_SECONDS: f32 = 0.9;
const FADE_SECONDS: f32 = 0.4;
const WIDTH: f32 = 360.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        victory
            .run_if(in_state(Phase::Over).and_then(in_state(Pause::Running)))
            .in_set(Pass::Screens),
    );
}

fn victory(
    canvas: ResMut<Canvas>,
    (layout, clock): (Res<Layout>, Res<Clock>),
    (table, players): (Res<Table>, Res<Players>),
    mut intents: MessageWriter<Intent>,
    mut busy: MessageWriter<Busy>,
) {
    let opacity = ((clock.in_phase - DELAY_SECONDS) / FADE_SECONDS).min(1.0);
    if opacity < 1.0 {
        busy.write(Busy);
    }
    let Some(winner) = table.rules.winner(&table.position).filter(|_| opacity > 0.0) else {
        return;
    };
    let shade = Color32::from_black_alpha(120).gamma_multiply(opacity);
    canvas.layer_painter(egui::LayerId::background()).rect_filled(layout.window, 0, shade);
    let area = egui::Area::new("victory".into())
        .order(Order::Foreground)
        .anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO);
    area.fade_in(false).show(&canvas, |ui| {
        ui.set_opacity(opacity);
        let frame = Frame::new()
            .fill(PANEL)
            .stroke(Stroke::new(1.5, GOLD))
            .corner_radius(14)
            .inner_margin(24);
        frame.shadow(ui.visuals().popup_shadow).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.vertical_centered(|ui| heading(ui, winner, &table, &players));
            ui.add_space(8.0);
            figures(ui, winner, &table, &players);
            ui.add_space(12.0);
            if widgets::primary(ui, "Rematch", vec2(WIDTH, 44.0)).clicked() {
                intents.write_batch([Intent::ChooseRules(table.rules), Intent::NewGame]);
            }
            if widgets::button(ui, "Change players or rules", vec2(WIDTH, 34.0)).clicked() {
                intents.write(Intent::OpenMenu);
            }
        });
    });
}

fn heading(ui: &mut Ui, winner: Side, table: &Table, players: &Players) {
    emblem::show(ui, players.of(winner).mind(), Some(winner), 92.0);
    let title = if players.lone_person() == Some(winner) {
        "You win!".into()
    } else {
        format!("{} wins", players.title(winner))
    };
    ui.add(Label::new(theme::title(title, 40.0).color(GOLD)).truncate());
    let homes = [winner, winner.other()].map(|side| table.position.army(side).home());
    ui.label(
        RichText::new(format!(
            "{} home to {}, after {} rolls",
            homes[0],
            homes[1],
            table.history.len()
        ))
        .color(MUTED),
    );
}

fn figures(ui: &mut Ui, winner: Side, table: &Table, players: &Players) {
    let plays = |side| table.history.iter().filter(move |play| play.side == side);
    let count = |side, is_counted: fn(&Play) -> bool| {
        plays(side).filter(|play| is_counted(play)).count().to_string()
    };
    let mean_roll = |side| {
        plays(side).map(|play| f32::from(play.roll)).sum::<f32>()
            / plays(side).count().max(1) as f32
    };
    let column = |side| {
        [
            count(side, |play| play.effect.captures),
            count(side, |play| play.effect.rosette),
            format!("{:.2}", mean_roll(side)),
        ]
    };
    ui.columns_const(|[left, middle, right]| {
        let fill = |ui: &mut Ui, title: &str, cells: [RichText; 3]| {
            ui.vertical_centered(|ui| {
                ui.add(Label::new(theme::title(title, 19.0)).truncate());
                cells.into_iter().for_each(|cell| _ = ui.label(cell));
            });
        };
        fill(left, players.title(winner), column(winner).map(RichText::new));
        fill(
            middle,
            " ",
            ["Captures", "Rosettes", "Mean roll"].map(|name| RichText::new(name).color(MUTED)),
        );
        fill(right, players.title(winner.other()), column(winner.other()).map(RichText::new));
    });
}
