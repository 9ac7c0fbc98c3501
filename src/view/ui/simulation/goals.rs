//! The three runs that take one click, on which the lab opens.

use bevy_egui::egui::{RichText, Ui};

use super::{
    common,
    state::{Lab, LabUi},
};
use crate::{
    app::ga::Control,
    lab::runs::Goal,
    view::ui::{
        theme::{self, MUTED},
        widgets,
    },
};

pub const HOW_IT_WORKS: &str = "An agent is a handful of genes: how much it likes a capture, a threat, a risky square. \
    The first generation is random. Those that win most have the most children, and so they teach themselves the game.";

/// For the panel.
pub fn list(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    for goal in Goal::ALL {
        let card = widgets::entry(ui, goal.title(), goal.about(lab.rules().game()));
        lab_ui.ask_if(card.clicked(), Control::Begin(goal));
    }
}

/// For the room that a run will have.
pub fn invitation(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    ui.add_space((0.5 * ui.available_height().min(ui.clip_rect().height()) - 250.0).max(0.0));
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(520.0));
        common::emblem_row(ui);
        ui.label(theme::title("What shall evolution do?", 34.0));
        ui.add_space(6.0);
        for goal in Goal::ALL {
            let card = widgets::card(ui, goal.title(), false, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add_space(4.0);
                ui.label(theme::title(goal.title(), 25.0).color(theme::GOLD));
                widgets::paragraph(ui, RichText::new(goal.about(lab.rules().game())).color(MUTED));
                ui.add_space(4.0);
            });
            lab_ui.ask_if(card.clicked(), Control::Begin(goal));
            ui.add_space(2.0);
        }
    });
}
