//! What in an online game needs the player's eye: a lost connection, an offer, an opponent who has gone.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Align2, Frame, Order, RichText, Sense, Stroke, vec2};

use super::table::send;
use crate::{
    app::{Screen, online::OnlineIntent},
    online::{
        followed::Followed,
        protocol::{Command, Offer},
        wording,
    },
    view::ui::{
        asks::{Action, Asks},
        control_log,
        shown::{Canvas, Shown},
        theme::{CORAL, GOLD, PANEL},
        widgets,
    },
};

type Buttons = Vec<(&'static str, Action)>;

fn matter(followed: &Followed) -> Option<(String, Buttons)> {
    let game = &followed.game;
    if let Some(open) = followed.offer_to_us() {
        let answers = vec![
            ("Accept", send(Command::Accept { after: open.number })),
            ("Decline", send(Command::Decline { after: open.number })),
        ];
        return Some((wording::offer(game, open.seat, open.offer) + ".", answers));
    } else if let Some(open) = game.offer.filter(|_| followed.playing().is_some()) {
        let words = if open.offer == Offer::Draw {
            "You have offered a draw."
        } else {
            "You have asked to take your move back."
        };
        return Some((words.into(), Vec::new()));
    }
    let absent = game.seats().find(|&seat| followed.is_away(seat)).map(|seat| game.name(seat));
    match (absent, followed.claim_in()?) {
        (absent, wait) if wait.is_zero() => {
            let words = absent.map_or("Nothing has been played for a long time.".into(), |name| {
                format!("{name} has not come back.")
            });
            let label = if !game.has_everyone_moved() {
                "End it"
            } else if game.seats().len() == 2 {
                "Claim the win"
            } else {
                "Play on"
            };
            Some((words, vec![(label, send(Command::Claim))]))
        }
        (Some(name), wait) => Some((
            format!(
                "{name} is away, and has {}:{:02} to come back.",
                wait.as_secs() / 60,
                wait.as_secs() % 60
            ),
            Vec::new(),
        )),
        (None, _) => None,
    }
}

pub fn show(canvas: Res<Canvas>, shown: Shown, mut asks: Asks) {
    let Some(followed) =
        shown.followed().filter(|followed| shown.is_on(Screen::Playing) && !followed.is_over())
    else {
        return;
    };
    let outage = shown.online.client.as_ref().and_then(|client| client.outage.as_ref());
    let lost = outage.map(|_| {
        (
            "The connection is lost. Trying again…".into(),
            vec![("Leave", OnlineIntent::Disconnect.into())],
        )
    });
    let Some((words, buttons)) = lost.or_else(|| matter(followed)) else { return };
    let (layout, colour) = (&shown.layout, if outage.is_some() { CORAL } else { GOLD });
    // It lies between the top bar's ends where they leave room, and otherwise under them.
    let room = layout.top_bar.width() - 440.0;
    let (place, width) = match followed.game.seats().len() == 2 && room >= 330.0 {
        true => (layout.top_bar.center_top(), room.min(440.0)),
        false => (
            layout.top_bar.center_bottom() + vec2(0.0, 2.0),
            420f32.min(layout.stage.width() - 20.0),
        ),
    };
    let area = egui::Area::new("online banner".into())
        .order(Order::Foreground)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(place);
    area.sense(Sense::CLICK).show(&canvas, |ui| {
        let frame = Frame::new()
            .fill(PANEL)
            .stroke(Stroke::new(1.5, colour))
            .corner_radius(10)
            .inner_margin(vec2(10.0, 6.0));
        frame.show(ui, |ui| {
            ui.set_width(width - 24.0);
            control_log::locate(
                ui,
                &format!("banner {words}"),
                egui::Rect::from_pos(place + vec2(0.0, 12.0)),
            );
            ui.allocate_ui_with_layout(
                vec2(width - 24.0, 36.0),
                egui::Layout::right_to_left(egui::Align::Center),
                |ui| {
                    for (label, action) in buttons.into_iter().rev() {
                        let size = vec2(24.0 + 7.0 * label.len() as f32, 32.0);
                        asks.ask_if(widgets::button(ui, label, size).clicked(), action);
                    }
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        widgets::paragraph(ui, RichText::new(words).color(colour))
                    });
                },
            );
        });
    });
}
