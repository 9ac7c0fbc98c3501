//! The lobby: how the connection stands, and its five parts.

use bevy_egui::egui::{Label, RichText, Ui, vec2};

use super::{
    Sources, account, arena,
    form::{Form, Part},
    keep_asking, play,
};
use crate::{
    app::online::OnlineIntent,
    online::{client::Client, protocol::Query, wording},
    view::ui::{
        asks::Asks,
        menu::game,
        pages::{OnlinePage, Page},
        shown::Shown,
        theme::{self, CORAL, GOLD},
        widgets,
    },
    wording::{count, counted},
};

pub fn show(
    ui: &mut Ui,
    shown: &Shown,
    (client, sources): (&Client, &Sources),
    form: &mut Form,
    asks: &mut Asks,
) {
    status(ui, shown, client, sources.connecting.is_hosting());
    let parts = [Part::Play, Part::Watch, Part::Ranks, Part::Arena, Part::You];
    form.part =
        widgets::segmented(ui, &parts, form.part, |part| format!("{part:?}")).unwrap_or(form.part);
    let is_of_one_game = matches!(form.part, Part::Ranks | Part::Arena)
        || (form.part == Part::Play && !client.is_waiting());
    if is_of_one_game {
        asks.ask_if(game::card(ui, shown).clicked(), Page::Online(OnlinePage::Game));
    }
    ui.push_id(form.part as u8, |ui| match form.part {
        Part::Play => play::show(ui, shown, client, form, asks),
        Part::Watch => games(ui, client, asks),
        Part::Ranks => leaderboard(ui, shown, form, asks),
        Part::Arena => arena::show(ui, shown, (client, &sources.roster), form, asks),
        Part::You => {
            account::show(ui, shown, (client, sources.connecting.is_hosting()), form, asks)
        }
    });
}

fn status(ui: &mut Ui, shown: &Shown, client: &Client, is_hosting: bool) {
    let address = shown.online.public_address.as_ref().unwrap_or(&client.server).to_string();
    let (name, place) =
        (client.name().map_or("", |name| name), address.trim_start_matches("http://"));
    if let Some(outage) = &client.outage {
        let words = format!("The connection is lost: {}. Trying again…", outage.cause);
        widgets::paragraph(ui, theme::message(&words).color(CORAL));
    } else if is_hosting {
        let words = RichText::new(format!("Others join at {place}")).small().color(GOLD);
        if widgets::field(ui, words, |ui| widgets::button(ui, "Copy", vec2(56.0, 24.0)).clicked()) {
            ui.copy_text(address);
        }
    } else {
        let online = client.lobby.as_ref().map_or(0, |lobby| lobby.connections.max(1));
        ui.add(
            Label::new(theme::note(format!("{name} · {} online · {place}", count(online as u64))))
                .truncate(),
        );
    }
}

fn games(ui: &mut Ui, client: &Client, asks: &mut Asks) {
    let games = client.lobby.as_ref().map_or(&[][..], |lobby| &lobby.games);
    if games.is_empty() {
        widgets::note(ui, "No public game is being played just now.");
    }
    for game in games {
        let card = widgets::card(ui, &format!("watch {}", game.id), false, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::paragraph(ui, theme::title(wording::players(&game.players), 17.0));
            widgets::note(ui, format!("{}, {}", game.rules.title(), wording::clock(game.clock)));
        });
        asks.ask_if(card.clicked(), OnlineIntent::Watch(game.id.clone()));
    }
}

fn leaderboard(ui: &mut Ui, shown: &Shown, form: &mut Form, asks: &mut Asks) {
    let rules = shown.preferences.rules().without_opening();
    keep_asking(ui, "leaderboard", Query::Leaderboard { rules }, asks);
    let Some(board) = shown.online.leaderboard.as_ref().filter(|board| board.rules == rules) else {
        return;
    };
    for (place, ranked) in (1..).zip(&board.players) {
        let card = widgets::card(ui, &format!("rank {}", ranked.name), false, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 22.0);
            let rating =
                RichText::new(ranked.rating.to_string()).font(theme::bold(16.0)).color(GOLD);
            widgets::ends(ui, theme::title(format!("{place}. {}", ranked.name), 18.0), rating);
            widgets::note(
                ui,
                format!(
                    "{}{}",
                    if ranked.bot { "A bot · " } else { "" },
                    counted(ranked.games, "rated game")
                ),
            );
        });
        if card.clicked() {
            form.viewed = Some(ranked.name.clone());
            asks.ask(Page::Online(OnlinePage::Profile));
        }
    }
    widgets::note(
        ui,
        match board.players.is_empty() {
            true => "Nobody has played a rated game of this here yet.",
            false => "A rating with a ? rests on few games, and comes after the others.",
        },
    );
}
