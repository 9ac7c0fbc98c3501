//! The ways into a game, and the room that is being waited in.

use bevy_egui::egui::{Align, Layout, RichText, Ui, vec2};

use super::form::{CLOCKS, Form};
use crate::{
    app::online::OnlineIntent,
    online::{
        address::Link,
        client::Client,
        protocol::{Clock, Join, Room, loose_room_code, name_key, room_code},
        wording,
    },
    view::ui::{
        asks::Asks,
        control_log,
        pages::{OnlinePage, Page},
        shown::Shown,
        theme::{self, GOLD},
        widgets,
    },
    wording::counted,
};

pub fn show(ui: &mut Ui, shown: &Shown, client: &Client, form: &mut Form, asks: &mut Asks) {
    if client.is_waiting() {
        return wait(ui, shown, client, asks);
    }
    let short = |clock| match clock {
        Clock::None => "No clock".into(),
        Clock::Timed { start, increment } => format!("{} + {}", start / 60_000, increment / 1_000),
    };
    widgets::choice(
        ui,
        "Minutes each, and seconds gained with each move",
        &mut form.clock,
        &CLOCKS,
        short,
    );
    widgets::tick(ui, &mut form.is_rated, "Rated", "");
    let terms = form.terms(shown.preferences.rules());
    asks.main(ui, "Quick pairing", OnlineIntent::Join(terms.clone()));
    let private = OnlineIntent::Join(Join { private: true, ..terms.clone() });
    asks.row(
        ui,
        [
            ("Invite a friend", private.into()),
            ("Play a bot", Page::Online(OnlinePage::Bots).into()),
        ],
    );

    let rooms = client.lobby.as_ref().map_or(&[][..], |lobby| &lobby.rooms);
    widgets::section(ui, "Rooms");
    by_code(ui, rooms, terms, form, asks);
    for room in rooms {
        let title = match room.name.starts_with('#') {
            true => wording::names(&room.players),
            false => format!("{}: {}", room.name, wording::names(&room.players)),
        };
        let card = widgets::card(ui, &format!("room {}", room.name), false, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::ends(ui, theme::title(title, 18.0), theme::note("Join ›"));
            widgets::note(ui, wording::room_terms(room));
        });
        asks.ask_if(
            card.clicked(),
            OnlineIntent::Join(Join { room: Some(room.name.to_string()), ..Join::default() }),
        );
    }
    if rooms.is_empty() {
        widgets::note(ui, "No public room is open. Type a name to open one.");
    }
}

fn by_code(ui: &mut Ui, rooms: &[Room], terms: Join, form: &mut Form, asks: &mut Asks) {
    let row = |ui: &mut Ui| {
        let is_clicked =
            widgets::button_if(ui, !form.room.is_empty(), "Join", vec2(60.0, 30.0)).clicked();
        let field =
            widgets::text_field(ui, "code", "A friend's code, or a room's name", &mut form.room);
        is_clicked || (widgets::is_entered(&field) && !form.room.is_empty())
    };
    if ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner {
        let typed = form.room.to_string();
        let room = typed
            .parse::<Link>()
            .ok()
            .and_then(|link| link.room)
            .or(loose_room_code(&typed))
            .unwrap_or(typed);
        // A room that is open already has its terms.
        let is_open = room_code(&room).is_some()
            || rooms.iter().any(|open| name_key(&open.name) == name_key(&room));
        asks.ask(OnlineIntent::Join(Join {
            room: Some(room),
            ..if is_open { Join::default() } else { terms }
        }));
    }
}

fn wait(ui: &mut Ui, shown: &Shown, client: &Client, asks: &mut Asks) {
    ui.add_space(6.0);
    match &client.room {
        Some(room) => in_room(ui, shown, client, room, asks),
        None => widgets::paragraph(ui, "Asking the server…"),
    }
    asks.row(ui, [("Stop waiting", OnlineIntent::LeaveRoom.into())]);
}

fn in_room(ui: &mut Ui, shown: &Shown, client: &Client, room: &Room, asks: &mut Asks) {
    let free = room.seats.saturating_sub(room.players.len());
    ui.vertical_centered(|ui| {
        let awaited = if room.seats == 2 {
            "an opponent".into()
        } else {
            counted(free as u64, "more player")
        };
        widgets::paragraph(ui, theme::title(format!("Waiting for {awaited}"), 23.0));
        widgets::note(ui, wording::room_terms(room));
        if room.players.len() > 1 {
            widgets::paragraph(ui, format!("Here: {}", wording::names(&room.players)));
        }
        if !room.name.starts_with('#') {
            ui.add_space(6.0);
            widgets::note(
                ui,
                if room.private {
                    "Give your friend this code, or the link"
                } else {
                    "The room is called"
                },
            );
            let size = if room.private { 36.0 } else { 22.0 };
            let name = ui.label(RichText::new(&*room.name).font(theme::bold(size)).color(GOLD));
            control_log::locate(ui, &format!("waiting in {}", room.name), name.rect);
        }
    });
    if room.private {
        let link =
            shown.online.public_address.as_ref().unwrap_or(&client.server).link_to(&room.name);
        widgets::remembering(
            ui,
            "copied",
            || false,
            |ui, is_copied| {
                let label = if *is_copied { "The link is copied" } else { "Copy the link" };
                if widgets::primary(ui, label, widgets::share(ui, 1, 40.0)).clicked() {
                    ui.copy_text(link);
                    *is_copied = true;
                }
            },
        );
    }
    if room.players.first() == client.name() {
        let label = if room.seats == 2 { "Play a bot instead" } else { "Fill the seats with bots" };
        asks.row(ui, [(label, Page::Online(OnlinePage::Bots).into())]);
    }
}
