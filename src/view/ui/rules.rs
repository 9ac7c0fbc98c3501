//! The choice of rules, in the menu and in the simulation.

use bevy_egui::egui::Ui;

use super::widgets;
use crate::{
    games::{Rules, ur::RuleSet},
    wording::sentence_case,
};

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

pub fn too_few_counters(rules: Rules) -> String {
    format!(
        "With fewer than {} counters, a game is not rated and climbs no rung.",
        rules.usual().number()
    )
}

/// The rule sets of a game that has several. Returns another if it was picked.
pub fn set_picker(ui: &mut Ui, rules: Rules) -> Option<Rules> {
    let sets = Some(rules.game().rule_sets()).filter(|sets| sets.len() > 1)?;
    widgets::segmented(ui, &sets, rules.usual(), Rules::title)
}

/// The game's one number, such as its counters or its seats.
pub fn number_picker(ui: &mut Ui, rules: Rules) -> Option<Rules> {
    let (setting, mut number) = (rules.facts().setting, rules.number());
    widgets::choice(
        ui,
        &sentence_case(setting.about()),
        &mut number,
        &setting.range().collect::<Vec<_>>(),
        |number| number.to_string(),
    );
    rules.with_number(&number.to_string()).ok().filter(|&other| other != rules)
}

pub fn picker(ui: &mut Ui, rules: Rules) -> Option<Rules> {
    set_picker(ui, rules).or(number_picker(ui, rules))
}
