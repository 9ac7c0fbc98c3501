//! A player's ratings and games.

use bevy_egui::egui::{Label, RichText, Ui};

use super::keep_asking;
use crate::{
    app::{Face, online::OnlineIntent},
    online::{
        protocol::{GameFilter, Query, Title},
        wording,
    },
    view::ui::{
        asks::Asks,
        emblem,
        menu::games::local_time,
        shown::Shown,
        theme::{self, GOLD},
        widgets,
    },
    wording::{count, counted},
};

pub fn show(ui: &mut Ui, shown: &Shown, name: &Title, asks: &mut Asks) {
    ratings(ui, shown, name, asks);
    history(ui, shown, name, asks);
}

pub fn ratings(ui: &mut Ui, shown: &Shown, name: &Title, asks: &mut Asks) {
    keep_asking(ui, "profile", Query::Player { name: name.clone() }, asks);
    let Some(profile) = shown.online.profile.as_ref().filter(|profile| profile.name == *name)
    else {
        return;
    };
    ui.add_space(4.0);
    emblem::profile(
        ui,
        (if profile.bot { Face::Bot } else { Face::Person }, None),
        name,
        |_| {},
        |ui| {
            let lost = profile.games.saturating_sub(profile.wins.saturating_add(profile.draws));
            let [won, drawn, lost] = [profile.wins, profile.draws, lost].map(count);
            widgets::note(
                ui,
                format!(
                    "{}: {won} won, {drawn} drawn, {lost} lost",
                    counted(profile.games, "game")
                ),
            );
        },
    );
    for ranked in &profile.ratings {
        let rating = RichText::new(ranked.rating.to_string()).font(theme::bold(16.0)).color(GOLD);
        widgets::ends(
            ui,
            format!("{}, {}", ranked.rules.title(), counted(ranked.games, "game")),
            rating,
        );
    }
}

pub fn history(ui: &mut Ui, shown: &Shown, name: &Title, asks: &mut Asks) {
    let page = |after| {
        Query::Games(GameFilter {
            player: Some(name.clone()),
            newest_first: true,
            after,
            ..GameFilter::default()
        })
    };
    keep_asking(ui, "history", page(None), asks);
    let history = &shown.online.history;
    if !history.games.is_empty() {
        widgets::section(ui, "Games, to replay");
    }
    for game in &history.games {
        let card = widgets::card(ui, &format!("past {}", game.id), false, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let names: Vec<_> = game.players.iter().map(|player| &*player.name).collect();
            ui.add(Label::new(theme::title(names.join(" v "), 18.0)).truncate());
            ui.add(
                Label::new(RichText::new(wording::past_result(game)).small().color(GOLD))
                    .truncate(),
            );
            widgets::note(ui, format!("{} · {}", game.rules.title(), local_time(game.time)));
        });
        asks.ask_if(card.clicked(), OnlineIntent::Query(Query::Record { game: game.id.clone() }));
    }
    if history.next.is_some() {
        asks.row(ui, [("Show more", OnlineIntent::Query(page(history.next)).into())]);
    }
}
