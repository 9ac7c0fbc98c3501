//! The Online screen, which is a few pages of the menu, and what an online game adds to the board.

mod account;
mod arena;
mod banner;
mod bots;
mod form;
mod lobby;
pub mod plate;
mod play;
mod profile;
pub mod result;
mod sign_in;
pub mod table;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use self::form::Form;
use super::{
    asks::Asks,
    menu::game,
    pages::{OnlinePage, Page, Pages},
    shown::{Pass, Shown},
    widgets,
};
use crate::{
    app::{
        CurrentGame, Roster, Screen,
        online::{Connecting, Online, OnlineIntent},
    },
    online::protocol::Query,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, banner::show.in_set(Pass::Screens));
    app.add_systems(OnEnter(Screen::Menu), return_to_lobby);
}

/// What these pages show, besides what every screen does.
#[derive(SystemParam)]
pub struct Sources<'w> {
    connecting: Res<'w, Connecting>,
    roster: Res<'w, Roster>,
}

fn return_to_lobby(mut pages: ResMut<Pages>, current: Res<CurrentGame>, online: Res<Online>) {
    if current.is_online() || (online.followed().is_some() && pages.is_empty()) {
        **pages = vec![Page::Online(OnlinePage::Lobby)];
    }
}

pub fn show(ui: &mut Ui, page: OnlinePage, shown: &Shown, sources: &Sources, asks: &mut Asks) {
    Form::edit(ui, &sources.connecting, |ui, form| match (page, shown.online.signed_in()) {
        (_, None) => sign_in::show(ui, shown, &sources.connecting, form, asks),
        (OnlinePage::Lobby, Some(client)) => lobby::show(ui, shown, (client, sources), form, asks),
        (OnlinePage::Bots, Some(client)) => bots::show(ui, shown, client, form, asks),
        (OnlinePage::Profile, _) => {
            form.viewed.iter().for_each(|name| profile::show(ui, shown, name, asks))
        }
        (OnlinePage::Game, _) => {
            game::choose(ui, shown, asks);
            if widgets::primary(ui, "Done", widgets::share(ui, 1, 38.0)).clicked() {
                asks.pages.pop();
            }
        }
    });
}

/// Asks the server each time that this part of the page appears, or the question changes.
fn keep_asking(ui: &mut Ui, name: &str, query: Query, asks: &mut Asks) {
    widgets::remembering(
        ui,
        name,
        || None,
        |_, asked| {
            asks.ask_if(
                asked.replace(query.clone()).as_ref() != Some(&query),
                OnlineIntent::Query(query),
            );
        },
    );
}
