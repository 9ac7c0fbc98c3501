//! The player's own profile, their password, and the ways to leave.

use bevy_egui::egui::{CollapsingHeader, Ui};

use super::{form::Form, profile};
use crate::{
    app::online::OnlineIntent,
    online::{client::Client, protocol::Query},
    view::ui::{asks::Asks, shown::Shown, widgets},
};

pub fn show(
    ui: &mut Ui,
    shown: &Shown,
    (client, is_hosting): (&Client, bool),
    form: &mut Form,
    asks: &mut Asks,
) {
    let Some(name) = client.name() else { return };
    profile::ratings(ui, shown, name, asks);
    if is_hosting {
        let is_asked = widgets::button(ui, "Stop hosting…", widgets::share(ui, 1, 34.0)).clicked();
        let question = "Everyone is cut off. Their games go on when you host again.";
        asks.ask_if(widgets::confirmed(ui, is_asked, question, "Stop"), OnlineIntent::Disconnect);
    } else {
        asks.row(ui, [("Leave this server", OnlineIntent::Disconnect.into())]);
    }
    let fold = CollapsingHeader::new("Password, or deleting your player")
        .show_unindented(ui, |ui| settings(ui, client, form, asks));
    widgets::register(ui, "Password, or", fold.header_response);
    profile::history(ui, shown, name, asks);
}

fn settings(ui: &mut Ui, client: &Client, form: &mut Form, asks: &mut Asks) {
    let (words, label) = match client.welcome.iter().any(|welcome| welcome.has_password) {
        true => (
            "You have a password. Changing it signs your other devices out.",
            "Change the password",
        ),
        false => ("With a password, you can use your name on another device.", "Set the password"),
    };
    widgets::note(ui, words);
    let field = widgets::password_field(ui, "Eight characters or more", &mut form.password);
    let (is_ready, size) = (!form.password.is_empty(), widgets::share(ui, 1, 30.0));
    if widgets::button_if(ui, is_ready, label, size).clicked()
        || (is_ready && widgets::is_entered(&field))
    {
        asks.ask(OnlineIntent::Query(Query::SetPassword {
            password: std::mem::take(&mut form.password),
        }));
    }
    let is_asked = widgets::button(ui, "Delete my player…", size).clicked();
    let question =
        "Delete your name, ratings and arena agents for good? Your games stay, without your name.";
    asks.ask_if(
        widgets::confirmed(ui, is_asked, question, "Delete it"),
        OnlineIntent::Query(Query::DeleteMe),
    );
}
