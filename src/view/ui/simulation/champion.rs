//! The shown generation's champion, to save or to play.

use bevy_egui::egui::{self, Align, Frame, Label, Layout, Margin, TextEdit, Ui, vec2};

use crate::{
    ai::{
        Crossover, Genome, Name, Species,
        ur::{Mind, Scenarios},
    },
    game::{
        ga::{Control, Run},
        table::Face,
    },
    lab::evolve::Generation,
    rules::chance::{Draw, Seed},
    view::ui::{
        emblem,
        theme::{self, CARD, ROUND},
        widgets,
    },
    wording::{count, percent},
};

const DEFAULT_NAME: &str = "My champion";
const ACTIONS_WIDTH: f32 = 370.0;

pub fn show(ui: &mut Ui, run: &Run, shown: &Generation, name: &mut String) -> Option<Control> {
    let card = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        let is_wide = ui.available_width() > 2.0 * ACTIONS_WIDTH;
        let beside = ui.horizontal(|ui| {
            summary(ui, run, shown);
            is_wide.then(|| actions(ui, name, ACTIONS_WIDTH))
        });
        beside
            .inner
            .unwrap_or_else(|| ui.horizontal(|ui| actions(ui, name, ui.available_width())).inner)
    };
    Frame::new()
        .fill(CARD)
        .corner_radius(ROUND)
        .inner_margin(Margin::symmetric(12, 8))
        .show(ui, card)
        .inner
}

fn summary(ui: &mut Ui, run: &Run, shown: &Generation) {
    emblem::show(ui, Face::Mind(&Mind::Genome(shown.champion.genome.clone())), None, 48.0);
    let Some(strength) = run.shown_strength() else { return };
    let [low, high] = strength.interval().map(percent);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(2.0);
        ui.add(
            Label::new(theme::title(
                format!("The champion beats Greedy in {}", percent(strength.win_rate())),
                21.0,
            ))
            .extend(),
        );
        ui.add(
            Label::new(theme::note(format!(
                "of {} fresh games (95% interval {low} to {high})",
                count(strength.games)
            )))
            .extend(),
        );
    });
}

fn actions(ui: &mut Ui, typed: &mut String, width: f32) -> Option<Control> {
    let row = |ui: &mut Ui| {
        let plays = widgets::primary(ui, "Play against it", vec2(130.0, 32.0)).clicked();
        let saves = widgets::button(ui, "Save", vec2(60.0, 32.0)).clicked();
        let field = TextEdit::singleline(typed)
            .hint_text(DEFAULT_NAME)
            .char_limit(60)
            .margin(Margin::symmetric(8, 6));
        let field = ui.add(field.desired_width(width - 222.0));
        let field = widgets::register(ui, "name", field);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let name = typed.parse().unwrap_or_else(|_| Name::trimmed(DEFAULT_NAME));
        if plays {
            Some(Control::Challenge(name))
        } else {
            (saves || entered).then_some(Control::Save(name))
        }
    };
    ui.with_layout(Layout::right_to_left(Align::Center), row).inner
}

/// A few random agents' emblems, as an ornament.
pub fn flower_bed(ui: &mut Ui) {
    let widths = [44.0, 62.0, 92.0, 62.0, 44.0];
    let size = vec2(widths.iter().sum::<f32>() + 4.0 * ui.spacing().item_spacing.x, 100.0);
    let mut stream = Seed(3).stream();
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        for width in widths {
            let genes = Scenarios::GENES.iter().map(|_| stream.fraction()).collect();
            emblem::show(
                ui,
                Face::Mind(&Mind::Genome(Genome { genes, crossover: Crossover::Average })),
                None,
                width,
            );
        }
    });
}
