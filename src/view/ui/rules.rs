//! The choice of rules, in the menu and in the simulation.

use bevy_egui::egui::Ui;

use super::{theme, widgets};
use crate::rules::ur::{MAX_COUNTERS, RuleSet, Ur};

pub fn title(set: RuleSet) -> String {
    let (first, rest) = set.name().split_at(1);
    first.to_uppercase() + rest
}

pub fn about(set: RuleSet) -> &'static str {
    match set {
        RuleSet::Finkel => {
            "The classic rules. A rosette earns another roll, and is safe from capture."
        }
        RuleSet::Blitz => {
            "A longer route where nowhere is safe, and a capture earns another roll too."
        }
        RuleSet::Masters => {
            "A longer route where nowhere is safe, and three dice: a blank roll counts 4."
        }
        RuleSet::Aseb => "The Egyptian board: one long shared lane, with safe rosettes.",
    }
}

/// Returns other rules if they were picked.
pub fn picker(ui: &mut Ui, rules: Ur) -> Option<Ur> {
    let set = widgets::segmented(ui, &RuleSet::ALL, rules.set(), title);
    let counts: Vec<u8> = (1..=MAX_COUNTERS).collect();
    let counters = ui.horizontal(|ui| {
        ui.label(theme::note("Counters"));
        widgets::segmented(ui, &counts, rules.counters(), |count| count.to_string())
    });
    set.map(RuleSet::standard).or_else(|| rules.with_counters(counters.inner?))
}
