//! The page that joins a server, or hosts one.

use bevy_egui::egui::Ui;

use super::form::Form;
use crate::{
    IS_BROWSER,
    app::online::{Connecting, OnlineIntent, SignIn},
    view::ui::{
        asks::Asks,
        shown::Shown,
        theme::{self, CORAL},
        widgets,
    },
    wording::capitalised,
};

pub fn show(ui: &mut Ui, shown: &Shown, connecting: &Connecting, form: &mut Form, asks: &mut Asks) {
    if connecting.is_under_way(&shown.online) {
        widgets::paragraph(ui, "Connecting…");
        return asks.row(ui, [("Cancel", OnlineIntent::Disconnect.into())]);
    }
    if let Some(problem) = &connecting.problem {
        widgets::paragraph(ui, theme::message(&capitalised(problem)).color(CORAL));
    }
    widgets::section(ui, "Your name");
    let mut is_entered = widgets::is_entered(&widgets::text_field(
        ui,
        "your name",
        "What others will call you",
        &mut form.name,
    ));
    if connecting.needs_password {
        is_entered |=
            widgets::is_entered(&widgets::password_field(ui, "Its password", &mut form.password));
    } else {
        widgets::note(ui, "A name is all that you need. This device remembers that it is yours.");
    }

    widgets::section(ui, "Join a server");
    is_entered |= widgets::is_entered(&widgets::text_field(
        ui,
        "address",
        "Its address, or a friend's link",
        &mut form.address,
    ));
    let (has_name, size) = (!form.name.is_empty(), widgets::share(ui, 1, 44.0));
    let can_connect = has_name && !form.address.is_empty();
    let connects = widgets::primary_if(ui, can_connect, "Connect", size).clicked()
        || (can_connect && is_entered);

    let hosts = !IS_BROWSER && offer_to_host(ui, has_name);
    if connects || hosts {
        let password =
            Some(std::mem::take(&mut form.password)).filter(|password| !password.is_empty());
        let server = connects.then(|| form.address.to_string());
        asks.ask(OnlineIntent::Connect(SignIn { server, name: form.name.to_string(), password }));
    }
}

fn offer_to_host(ui: &mut Ui, has_name: bool) -> bool {
    widgets::section(ui, "Or be the server");
    let button =
        widgets::button_if(ui, has_name, "Host on this network", widgets::share(ui, 1, 34.0));
    widgets::note(
        ui,
        "Anyone on your network can then join you, for as long as this window is open. Its games and ratings are kept for next time.",
    );
    button.clicked()
}
