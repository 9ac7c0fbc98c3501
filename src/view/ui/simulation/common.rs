//! Widgets that several of the lab's tabs share.

use std::path::Path;

use bevy_egui::egui::{Align, Frame, Label, Layout, RichText, Ui, vec2};

use crate::{
    agents::Mind,
    ai::{Genome, Species},
    app::Face,
    games::ur::agents::UrSpecies,
    lab::evolve::parts::Part,
    rules::chance::{Draw, Seed},
    view::ui::{
        emblem,
        theme::{self, CARD, GOLD, ROUND},
        widgets,
    },
    wording::sentence_case,
};

/// Fills a tab that has nothing to show yet.
pub fn introduction(ui: &mut Ui, title: &str, about: &str, next: &str) {
    ui.add_space((0.5 * ui.available_height().min(ui.clip_rect().height()) - 170.0).max(0.0));
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(480.0));
        emblem_row(ui);
        ui.label(theme::title(title, 34.0));
        ui.label(RichText::new(about).color(theme::MUTED));
        ui.add_space(6.0);
        ui.label(RichText::new(next).color(GOLD));
    });
}

/// A few random agents' emblems, as an ornament.
pub fn emblem_row(ui: &mut Ui) {
    let widths = [44.0, 62.0, 92.0, 62.0, 44.0];
    let size = vec2(widths.iter().sum::<f32>() + 4.0 * ui.spacing().item_spacing.x, 100.0);
    let mut stream = Seed(3).stream();
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        for width in widths {
            let genes =
                UrSpecies::Classic.layout().genes.iter().map(|_| stream.fraction()).collect();
            emblem::show(ui, Face::Mind(&Mind::Genome(Genome::new(genes))), None, width);
        }
    });
}

/// The heading over a run or a training, with its `facts` on the right.
pub fn headline(ui: &mut Ui, title: String, facts: String) {
    if ui.available_width() < 400.0 {
        ui.label(theme::title(title, 24.0));
        ui.add_space(-6.0);
        return widgets::note(ui, facts);
    }
    ui.horizontal(|ui| {
        ui.set_height(36.0);
        let title = theme::title(title, (ui.available_width() / 21.0).min(30.0));
        widgets::field(ui, title, |ui| ui.add(Label::new(theme::note(facts)).halign(Align::Max)));
    });
}

/// The frame of a saved run or an unfinished training in the side panel.
pub fn card<R>(ui: &mut Ui, path: &Path, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let framed = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui)
    };
    let frame = Frame::new().fill(CARD).corner_radius(ROUND).inner_margin(9);
    ui.push_id(path, |ui| frame.show(ui, framed).inner).inner
}

/// A drop-down list of the choices for one part of a method.
pub fn pick_part(ui: &mut Ui, name: &str, width: f32, part: &mut dyn Part) {
    let names: Vec<_> = part.choices().iter().map(|(name, _)| sentence_case(name)).collect();
    let choices = names.iter().zip(part.choices()).map(|(name, &(_, about))| (&**name, about));
    if let Some(index) = widgets::drop_down(ui, name, &names[part.index()], width, choices) {
        part.pick(index);
    }
}
