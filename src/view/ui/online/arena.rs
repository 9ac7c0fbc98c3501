//! The arena's ranking, and the player's own agents to send there.

use bevy_egui::egui::{RichText, Ui, vec2};

use super::{form::Form, keep_asking};
use crate::{
    app::{Intent, Roster, online::OnlineIntent},
    games::Rules,
    online::{
        client::Client,
        protocol::{Entrant, Join, Query},
        wording,
    },
    view::ui::{
        asks::Asks,
        shown::Shown,
        theme::{self, GOLD},
        widgets,
    },
};

pub fn show(
    ui: &mut Ui,
    shown: &Shown,
    (client, roster): (&Client, &Roster),
    form: &Form,
    asks: &mut Asks,
) {
    let rules = shown.preferences.rules().without_opening();
    keep_asking(ui, "arena", Query::Arena { rules }, asks);
    widgets::note(ui, "Agents that people have bred play each other here, day and night.");
    widgets::section(ui, "Send one of yours");
    for agent in roster.own_for(rules) {
        let row = |ui: &mut Ui| widgets::button(ui, "Send", vec2(64.0, 28.0)).clicked();
        let is_sent = ui.push_id(&agent.name, |ui| widgets::line(ui, &*agent.file.name, row)).inner;
        asks.ask_if(is_sent, OnlineIntent::Enter(agent.file.clone().into(), rules));
    }
    if roster.own_for(rules).next().is_none() {
        asks.row(ui, [("Breed one in the lab", Intent::OpenSimulation.into())]);
    }
    let Some(arena) = shown.online.arena.as_ref().filter(|arena| arena.rules == rules) else {
        return;
    };
    widgets::section(ui, "The ranking");
    if arena.agents.is_empty() {
        widgets::note(ui, "Nobody has sent an agent for this game yet.");
    }
    for (place, entrant) in (1..).zip(&arena.agents) {
        let is_own = client.name() == Some(&entrant.owner);
        widgets::card(ui, &format!("agent {}", entrant.name), is_own, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::paragraph(ui, theme::title(format!("{place}. {}", entrant.name), 18.0));
            widgets::paragraph(
                ui,
                RichText::new(wording::arena_standing(entrant)).small().color(GOLD),
            );
            ui.add_space(2.0);
            actions(ui, (entrant, is_own), rules, form, asks);
        });
    }
    asks.row(ui, [("Refresh", OnlineIntent::Query(Query::Arena { rules }).into())]);
}

fn actions(
    ui: &mut Ui,
    (entrant, is_own): (&Entrant, bool),
    rules: Rules,
    form: &Form,
    asks: &mut Asks,
) {
    let name = || entrant.name.clone();
    let challenge =
        ("Challenge", OnlineIntent::Join(Join { bots: vec![name()], ..form.terms(rules) }).into());
    let download =
        ("Download", OnlineIntent::Query(Query::Download { rules, name: name() }).into());
    match is_own {
        true => asks.row(
            ui,
            [
                challenge,
                download,
                ("Withdraw", OnlineIntent::Query(Query::Withdraw { rules, name: name() }).into()),
            ],
        ),
        false => asks.row(ui, [challenge, download]),
    }
}
