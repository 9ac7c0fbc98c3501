//! The menu beside the board: the first screen, and the pause in a game.

use bevy::{prelude::*, window::WindowFocused};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Key, Order, RichText, Ui, vec2},
};

use super::{
    Canvas, Pass,
    picker::Cast,
    rules,
    theme::{self, GOLD},
    widgets,
};
use crate::{
    game::{Intent, Pause, Phase, Screen, preferences::Preferences, table::Table},
    rules::ur::Side,
    store::settings::Pace,
    view::layout::Layout,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        menu.run_if(in_state(Screen::Menu).or_else(in_state(Screen::Playing)))
            .in_set(Pass::Screens),
    );
    app.add_systems(Update, look_for_agents_on_return);
}

/// The user may have been away putting a file in the data folder.
fn look_for_agents_on_return(
    mut focus: MessageReader<WindowFocused>,
    mut intents: MessageWriter<Intent>,
) {
    if focus.read().any(|event| event.focused) {
        intents.write(Intent::LookForAgents);
    }
}

/// `picking` is the side whose list of players is open.
fn menu(
    mut canvas: ResMut<Canvas>,
    layout: Res<Layout>,
    (cast, preferences, table): (Cast, Res<Preferences>, Res<Table>),
    pause: Option<Res<State<Pause>>>,
    phase: Option<Res<State<Phase>>>,
    mut picking: Local<Option<Side>>,
    mut intents: MessageWriter<Intent>,
) {
    let is_open = pause.is_none_or(|pause| **pause == Pause::Paused);
    if canvas.input(|input| input.key_pressed(Key::Escape)) && picking.take().is_none() {
        intents.write(if is_open { Intent::Resume } else { Intent::Pause });
    }
    if !layout.is_menu_in_sight() {
        *picking = None;
        return;
    }
    let game = phase.map(|phase| *phase.get());
    canvas.layer("menu", Order::Middle, layout.menu, |ui| {
        // While it slides away it must not take the second half of a double click.
        if !is_open {
            ui.disable();
        }
        widgets::side_panel(ui, layout.menu, |ui| match *picking {
            Some(side) => {
                let is_done =
                    ui.push_id(side, |ui| player_page(ui, side, &cast, &mut intents)).inner;
                *picking = picking.filter(|_| !is_done);
            }
            None => {
                let (mut asked, mut then) = (None, None);
                heading(ui);
                let choices =
                    |ui: &mut Ui| asked = choices(ui, &cast, &preferences, &table, &mut picking);
                widgets::with_footer(ui, 84.0, choices, |ui| then = actions(ui, game));
                intents.write_batch(asked.into_iter().chain(then));
            }
        });
    });
}

fn heading(ui: &mut Ui) {
    let size = (ui.available_width() / 9.6).min(34.0);
    ui.vertical_centered(|ui| ui.label(theme::title("The Royal Game of Ur", size).color(GOLD)));
}

fn choices(
    ui: &mut Ui,
    cast: &Cast,
    preferences: &Preferences,
    table: &Table,
    picking: &mut Option<Side>,
) -> Option<Intent> {
    let mut intent = None;
    widgets::section(ui, "Players");
    for side in Side::BOTH {
        if cast.seat(ui, side).clicked() {
            (*picking, intent) = (Some(side), Some(Intent::LookForAgents));
        }
    }
    widgets::section(ui, "Rules");
    let rules = rules::picker(ui, preferences.rules);
    ui.label(theme::note(rules::about(preferences.rules.set())));
    if preferences.rules != table.rules {
        ui.label(RichText::new("These rules begin with the next game.").small().color(GOLD));
    }
    let pace = ui.horizontal(|ui| {
        ui.label(theme::note("Pace"));
        widgets::segmented(
            ui,
            &[Pace::Normal, Pace::Quick, Pace::Instant],
            preferences.pace,
            |pace| format!("{pace:?}"),
        )
    });
    intent.or(rules.map(Intent::ChooseRules)).or(pace.inner.map(Intent::ChoosePace))
}

/// `game` is the phase of the game on the table, if there is one.
fn actions(ui: &mut Ui, game: Option<Phase>) -> Option<Intent> {
    let can_resume = game.is_some_and(|phase| phase != Phase::Over);
    let (label, first) =
        if can_resume { ("Resume", Intent::Resume) } else { ("Play", Intent::NewGame) };
    let mut intent =
        widgets::primary(ui, label, widgets::share(ui, 1, 44.0)).clicked().then_some(first);
    ui.horizontal(|ui| {
        if can_resume && widgets::button(ui, "New game", vec2(104.0, 34.0)).clicked() {
            intent = Some(Intent::NewGame);
        }
        if widgets::button(ui, "Evolve an opponent", widgets::share(ui, 1, 34.0)).clicked() {
            intent = Some(Intent::OpenSimulation);
        }
    });
    intent
}

/// Returns whether the page is done with.
fn player_page(ui: &mut Ui, side: Side, cast: &Cast, intents: &mut MessageWriter<Intent>) -> bool {
    let title = theme::title(format!("Who plays {}?", side.name()), 25.0).color(GOLD);
    let goes_back =
        widgets::field(ui, title, |ui| widgets::button(ui, "‹ Back", vec2(72.0, 30.0)).clicked());
    ui.add_space(4.0);
    let mut picked = None;
    widgets::scrolling(ui, |ui| picked = cast.list(ui, side));
    picked.map(|controller| intents.write(Intent::Seat(side, controller))).is_some() || goes_back
}
