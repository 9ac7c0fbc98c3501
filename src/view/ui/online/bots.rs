//! The page that picks one of the server's own bots.

use bevy_egui::egui::Ui;

use super::form::Form;
use crate::{
    agents::library,
    app::{Face, online::OnlineIntent},
    games::Rules,
    online::{
        client::Client,
        protocol::{Join, Title},
    },
    view::ui::{asks::Asks, emblem, shown::Shown, strength, widgets},
};

pub fn show(ui: &mut Ui, shown: &Shown, client: &Client, form: &Form, asks: &mut Asks) {
    let rules = client.room.as_ref().map_or(shown.preferences.rules(), |room| room.rules);
    let serves = |table: &Rules| {
        table.rule_set_name() == rules.rule_set_name() && table.number() >= rules.number()
    };
    let has_table = client.welcome.iter().any(|welcome| welcome.solved.iter().any(serves));
    let rungs =
        rules.facts().ladder.iter().filter_map(|rung| library::built_in(rules.game(), rung));
    for agent in rungs.filter(|agent| agent.file.plays(rules)) {
        let is_there = has_table || !agent.file.mind.needs_table();
        let card = |ui: &mut Ui| {
            widgets::card(ui, &agent.name, false, |ui| {
                emblem::profile(
                    ui,
                    (Face::Agent(&agent), None),
                    &agent.file.name,
                    |_| {},
                    |ui| match is_there {
                        true => strength::of_agent(ui, shown, rules, &agent),
                        false => widgets::note(ui, "This server has not solved these rules."),
                    },
                );
            })
        };
        if ui.add_enabled_ui(is_there, card).inner.clicked() {
            let bot = Title::trimmed(&agent.name);
            asks.ask(match client.room {
                Some(_) => OnlineIntent::Fill(bot),
                None => OnlineIntent::Join(Join { bots: vec![bot], ..form.terms(rules) }),
            });
            asks.pages.pop();
        }
    }
}
