//! Who is at an online game, and what the player can ask of them or say.

use bevy_egui::egui::Ui;
use strum::VariantArray;

use crate::{
    app::{Intent, online::OnlineIntent},
    online::{
        followed::Followed,
        protocol::{Command, Offer, Phrase},
        wording,
    },
    view::ui::{
        asks::{Action, Asks},
        board::bars::Tool,
        emblem,
        pages::Tab,
        shown::Shown,
        theme::{self, CORAL},
        widgets,
    },
};

pub fn send(command: Command) -> Action {
    OnlineIntent::Command(command).into()
}

pub fn tools(followed: &Followed) -> Vec<Tool> {
    let offer = |offer| followed.offering(offer).map(send);
    let mut tools = vec![
        Tool::new(
            "Undo",
            "Ask to take your last move back (U). The game is then not rated.",
            offer(Offer::Takeback),
        ),
        Tool::new("Draw", "Offer a draw", offer(Offer::Draw)),
        Tool::new("Say", "Say something", Some(Action::Toggle(Tab::Online))),
    ];
    tools.retain(|tool| {
        followed.playing().is_some() && (tool.label == "Say" || followed.game.seats().len() == 2)
    });
    tools
}

pub fn phrases(ui: &mut Ui, phrases: &[Phrase], asks: &mut Asks) {
    ui.horizontal(|ui| {
        let size = widgets::share(ui, phrases.len(), 30.0);
        for &phrase in phrases {
            asks.ask_if(
                widgets::button(ui, &phrase.to_string(), size).clicked(),
                send(Command::Say { phrase }),
            );
        }
    });
}

pub fn show(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let Some(followed) = shown.followed() else { return };
    let (game, start) = (&followed.game, &followed.game.start);
    widgets::note(
        ui,
        wording::terms(start.rules, Some(start.clock), Some(start.rated && !game.has_takeback)),
    );
    for (seat, player) in start.players.iter().enumerate() {
        let face = (shown.face(seat), Some(shown.counter(start.rules, seat)));
        let presence = |ui: &mut Ui| {
            _ = followed.is_away(seat).then(|| ui.label(theme::note("Away").color(CORAL)))
        };
        emblem::profile(ui, face, &player.name, presence, |ui| {
            let who = [
                Some(start.rules.seat_name(seat).into()),
                player.bot.then(|| "a bot".into()),
                player.rating.map(|rating| format!("rated {rating}")),
            ];
            widgets::note(ui, who.into_iter().flatten().collect::<Vec<String>>().join(", "));
        });
    }
    if followed.playing().is_none() {
        return asks.row(ui, [("Back to the lobby", Intent::OpenMenu.into())]);
    }
    widgets::section(ui, "Say");
    Phrase::VARIANTS.chunks(3).for_each(|row| phrases(ui, row, asks));
    widgets::section(ui, "The game");
    if game.seats().len() == 2 {
        ui.horizontal(|ui| {
            let size = widgets::share(ui, 2, 34.0);
            for (label, command) in [
                ("Ask to undo", followed.offering(Offer::Takeback)),
                ("Offer a draw", followed.offering(Offer::Draw)),
            ] {
                let is_clicked = widgets::button_if(ui, command.is_some(), label, size).clicked();
                command
                    .filter(|_| is_clicked)
                    .into_iter()
                    .for_each(|command| asks.ask(send(command)));
            }
        });
    }
    let is_asked = widgets::button(ui, "Resign…", widgets::share(ui, 1, 34.0)).clicked();
    asks.ask_if(
        widgets::confirmed(ui, is_asked, "Resign, and lose this game?", "Yes, resign"),
        send(Command::Resign),
    );
    widgets::note(
        ui,
        "An online game does not pause, and the coach is off until it ends. If you close the window, connect again to go on.",
    );
}
