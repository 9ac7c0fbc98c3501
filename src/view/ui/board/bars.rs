//! The two bars around the board, each with players, words and tools.

use std::ops::Range;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Color32, Label, Order, RichText, Stroke, Ui, UiBuilder, vec2};

use super::{
    lesson,
    places::{EMBLEM_WIDTH, GAP, Places},
    pointing::Pointing,
    prompt, scrubber,
};
use crate::{
    agents::Player,
    app::{Intent, Mode, Phase, Refused, Screen},
    rules::{Game, Seat, picture::Pictured},
    view::{
        layout::Shape,
        ui::{
            asks::{Action, Asks, changed},
            emblem, online,
            pages::{Journal, Tab},
            shown::{Canvas, Shown},
            theme::{self, CORAL, GOLD, MUTED, RED, SHELL},
            touch, widgets,
        },
    },
    wording::percent,
};

pub struct Tool {
    pub label: &'static str,
    pub about: &'static str,
    pub action: Option<Action>,
    pub is_on: bool,
}

impl Tool {
    /// `action` is `None` while it cannot be used.
    pub fn new(label: &'static str, about: &'static str, action: Option<Action>) -> Self {
        Self { label, about, action, is_on: false }
    }
}

pub fn bars(mut canvas: ResMut<Canvas>, shown: Shown, pointing: Res<Pointing>, mut asks: Asks) {
    if !shown.layout.has_bars() || shown.current.mode == Mode::Display {
        return;
    }
    let (layout, seats) = (&*shown.layout, shown.current.game.players.len());
    let has_room_for_recap = !layout.has_short_bars() && seats == 2;
    canvas.layer("top bar", Order::Middle, layout.top_bar, |ui| {
        if let Mode::Lesson(index) = shown.current.mode {
            return lesson::show(ui, &shown, index, &mut asks);
        }
        let tools = upper_tools(&shown, &asks.journal);
        let places = Places::of_top_bar(layout, seats - 1, tools.len());
        ends(ui, &shown, &places, 1..seats, tools, &mut asks);
        if has_room_for_recap {
            in_column(ui, places.words, |ui| recap(ui, &shown));
        }
    });
    canvas.layer("bottom bar", Order::Middle, layout.bottom_bar, |ui| {
        let (has_line, mut tools) = (Places::has_line_of_tools(layout), lower_tools(&shown));
        tools.retain(|tool| has_line || !layout.has_short_bars() || tool.label == "Undo");
        if layout.shape == Shape::Tall && layout.has_short_bars() && has_line {
            tools.extend(why_tool(&shown, &asks.journal));
        }
        let lines = if shown.replay.is_some() { 2.0 } else { f32::from(!tools.is_empty()) };
        let places = Places::of_bottom_bar(layout, tools.len(), lines);
        ends(ui, &shown, &places, 0..1, tools, &mut asks);
        match &shown.replay {
            Some(replay) if has_line => {
                in_column(ui, places.words, |ui| recap(ui, &shown));
                scrubber::show(ui, places.tools, replay, &mut asks);
            }
            Some(replay) => scrubber::show(
                ui,
                places.words.with_max_x(ui.max_rect().right()),
                replay,
                &mut asks,
            ),
            None => in_column(ui, places.words, |ui| {
                instruct(ui, &shown, &pointing, has_room_for_recap, &mut asks)
            }),
        }
    });
}

fn instruct(
    ui: &mut Ui,
    shown: &Shown,
    pointing: &Pointing,
    has_room_for_recap: bool,
    asks: &mut Asks,
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    if shown.is_on(Screen::Analysis) {
        let words = match shown.current.ur() {
            Some(_) => "Click a square to change who stands there, or paste a position.",
            None => "Make moves for any side, or paste a list of moves.",
        };
        ui.add_space(8.0);
        widgets::paragraph(ui, RichText::new(touch::worded(ui, words)).color(GOLD));
    } else if shown.current.has_manual_dice()
        && shown.mover.running_phase() == Some(Phase::AwaitingRoll)
    {
        enter_throw(ui, shown, asks);
    } else {
        show_prompt(ui, shown, pointing, has_room_for_recap);
    }
}

pub fn in_row(ui: &mut Ui, rect: egui::Rect, contents: impl FnOnce(&mut Ui)) {
    let layout = egui::Layout::left_to_right(Align::Center);
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)));
}

fn in_column(ui: &mut Ui, rect: egui::Rect, contents: impl FnOnce(&mut Ui)) {
    let layout = egui::Layout::top_down(Align::Center);
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)));
}

/// Draws a bar's players and its tools.
fn ends(
    ui: &mut Ui,
    shown: &Shown,
    places: &Places,
    seats: Range<Seat>,
    tools: Vec<Tool>,
    asks: &mut Asks,
) {
    let width = places.plates.width() / seats.len() as f32;
    for (index, seat) in seats.enumerate().filter(|_| places.plates.is_positive()) {
        let left = places.plates.left() + index as f32 * width;
        in_row(ui, places.plates.with_min_x(left).with_max_x(left + width), |ui| {
            plate(ui, shown, seat)
        });
    }
    if !(shown.is_paused() || tools.is_empty()) && places.tools.is_positive() {
        in_row(ui, places.tools, |ui| show_tools(ui, tools, asks));
    }
}

/// They share the width.
pub fn show_tools(ui: &mut Ui, tools: Vec<Tool>, asks: &mut Asks) {
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (GAP, 2.0);
    let size = widgets::share(ui, tools.len(), 34.0);
    for Tool { label, about, action, is_on } in tools {
        let button =
            ui.add_enabled_ui(action.is_some(), |ui| widgets::toggle(ui, label, is_on, size)).inner;
        if let Some(action) = action.filter(|_| button.on_hover_text(about).clicked()) {
            asks.ask(action);
        }
    }
}

fn why_tool(shown: &Shown, journal: &Journal) -> Option<Tool> {
    let (about, action) =
        ("The reasons for the computer's last choice (W)", Action::Toggle(Tab::Why));
    shown
        .can_ask_why()
        .then(|| Tool { is_on: journal.shows_why(), ..Tool::new("Why?", about, Some(action)) })
}

fn upper_tools(shown: &Shown, journal: &Journal) -> Vec<Tool> {
    let route = changed(&shown.preferences, |settings| settings.show_route ^= true);
    let why = why_tool(shown, journal).filter(|_| !shown.layout.has_short_bars());
    let route = Tool {
        is_on: shown.preferences.show_route,
        ..Tool::new("Route", "Show the route (R)", Some(route))
    };
    let always = [
        Tool {
            is_on: journal.is_open && !matches!(journal.tab, Tab::Why | Tab::Online),
            ..Tool::new("Moves", "The moves and the dice (M)", Some(Action::ToggleMoves))
        },
        match **shown.screen {
            Screen::Playing
                if shown.followed().is_some_and(|followed| followed.playing().is_some()) =>
            {
                Tool {
                    is_on: journal.is_open && journal.tab == Tab::Online,
                    ..Tool::new(
                        "Menu",
                        "Offers, phrases and resigning (Esc)",
                        Some(Action::Toggle(Tab::Online)),
                    )
                }
            }
            Screen::Playing if !shown.current.is_online() => {
                Tool::new("Menu", "Pause (Esc)", Some(Intent::Pause.into()))
            }
            Screen::Replay => {
                Tool::new("Back", "Leave the replay (Esc)", Some(Intent::CloseReplay.into()))
            }
            _ => Tool::new("Back", "To the main menu (Esc)", Some(Intent::OpenMenu.into())),
        },
    ];
    why.into_iter().chain(shown.current.ur().map(|_| route)).chain(always).collect()
}

pub fn lower_tools(shown: &Shown) -> Vec<Tool> {
    let current = &shown.current;
    if let Some(followed) = shown.followed() {
        return online::table::tools(followed);
    }
    if !current.is_casual() || !(current.has_manual_dice() || current.game.has_people()) {
        return Vec::new();
    }
    let risks = "Show each move's risk of capture (K). The game then stops counting.";
    let undo = "Back to your last choice (U). The game then stops counting.";
    let is_choosing = shown.mover.phase() == Some(Phase::Choosing) && current.is_persons_turn();
    let hint = "Show the best move (H). The game then stops counting.";
    let mut tools = vec![
        Tool::new("Hint", hint, is_choosing.then_some(Intent::Hint.into())),
        Tool {
            is_on: current.shows_risks,
            ..Tool::new("Risks", risks, Some(Intent::ShowRisks(!current.shows_risks).into()))
        },
        Tool::new(
            "Undo",
            undo,
            current.game.undo_command(shown.preferences.auto_move).map(|_| Intent::Undo.into()),
        ),
        Tool::new(
            "Redo",
            "Forward again (Y)",
            current.session().can_redo().then_some(Intent::Redo.into()),
        ),
    ];
    tools.retain(|tool| tool.label != "Risks" || current.ur().is_some());
    tools
}

fn plate(ui: &mut Ui, shown: &Shown, seat: Seat) {
    let (current, width) = (&shown.current, ui.max_rect().width());
    let has_turn = shown.mover.phase().is_some_and(|phase| phase != Phase::Over)
        && shown.mover.turn.seat == seat;
    if has_turn {
        let (fill, outline) = (Color32::from_black_alpha(110), Stroke::new(1.2, GOLD));
        ui.painter().rect(ui.max_rect(), 26, fill, outline, egui::StrokeKind::Inside);
    }
    ui.add_space(4.0);
    emblem::show(ui, shown.face(seat), Some(shown.counter(current.rules(), seat)), 44.0);
    if seat == current.game.players.iter().position(Player::is_person).unwrap_or(usize::MAX) {
        assisted_badge(ui, shown);
    }
    if width < 2.0 * EMBLEM_WIDTH {
        shown.followed().into_iter().for_each(|followed| online::plate::badge(ui, followed, seat));
        return;
    }
    ui.vertical(|ui| {
        ui.set_max_width(width - 68.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(5.0);
        let name =
            theme::title(current.title(seat), 21.0).color(if has_turn { GOLD } else { SHELL });
        ui.add(Label::new(name).truncate());
        let (rules, score) = (current.rules(), current.game.score());
        let mut facts = match shown.chances().map(|chances| 100.0 * chances[seat]) {
            _ if current.game.players[seat].needs_table()
                && current.is_casual()
                && shown.solutions.lacks(rules) =>
            {
                "Champion stands in".into()
            }
            Some(chance) if shown.is_estimate() => format!("{chance:.0}%, says Champion"),
            Some(chance) => format!("{chance:.1}% to win"),
            None => rules.standing(current.position(), seat),
        };
        if score.target > 1 {
            facts = format!("{}/{} · {facts}", score.wins[seat], score.target);
        }
        match shown.followed() {
            Some(followed) => online::plate::line(ui, followed, seat, facts),
            None => _ = ui.add(Label::new(theme::note(facts)).truncate()),
        }
    });
}

/// Across the top of the emblem that has just been drawn.
fn assisted_badge(ui: &Ui, shown: &Shown) {
    let Some(aids) = shown.current.game.aids_in_words().filter(|_| shown.current.is_casual())
    else {
        return;
    };
    let rect = egui::Rect::from_min_size(ui.max_rect().min - vec2(1.0, 2.0), vec2(54.0, 16.0));
    ui.painter().rect(rect, 8, RED, Stroke::new(1.0, GOLD), egui::StrokeKind::Inside);
    ui.painter().text(
        rect.center(),
        egui::Align2::CENTER_CENTER,
        "Assisted",
        theme::bold(10.5),
        SHELL,
    );
    let badge = ui.interact(rect, ui.id().with("assisted"), egui::Sense::hover());
    widgets::register(ui, "Assisted", badge)
        .on_hover_text(format!("Assisted by {aids}, so this game does not count."));
}

/// Where the top bar has no room for the last move, that takes the place of the instructions.
fn show_prompt(ui: &mut Ui, shown: &Shown, pointing: &Pointing, has_room_for_recap: bool) {
    let is_fresh =
        matches!(shown.mover.running_phase(), Some(Phase::AwaitingRoll | Phase::Choosing))
            && shown.picks.spots.is_empty();
    let [headline, mut detail] = prompt::prompt(shown, touch::is_touched(ui));
    if let Some([stands, lands]) = pointing.risk.map(|risks| risks.map(percent)) {
        detail = format!("Risk of capture: {stands} here, {lands} where it lands");
    } else if let Some(Refused(_, why)) =
        pointing.refused.as_ref().filter(|_| shown.current.ur().is_none())
    {
        return widgets::paragraph(ui, RichText::new(why).color(CORAL));
    } else if pointing.has_selection() && touch::is_touched(ui) {
        detail = "Tap it again to make this move.".into();
    } else if !has_room_for_recap && is_fresh && shown.current.beat().is_none() {
        detail = prompt::recap(&shown.current).or_else(|| sealed(shown)).unwrap_or(detail);
    }
    let sizes = match (shown.layout.has_short_bars(), shown.layout.shape) {
        (false, _) => [25.0, 14.5],
        (true, Shape::Wide) => [19.0, 12.5],
        (true, Shape::Tall | Shape::Low) => [22.0, 13.5],
    };
    ui.add(Label::new(theme::title(headline, sizes[0])).truncate());
    widgets::paragraph(ui, RichText::new(detail).size(sizes[1]).color(GOLD));
}

fn enter_throw(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let seat = shown.mover.turn.seat;
    let ask = match shown.current.title(seat) {
        "You" => "Throw your dice, and enter the roll".into(),
        name => format!("Throw for {name}, and enter the roll"),
    };
    // Buttons for a finger take all of one line's height.
    if ui.available_height() > touch::target(ui, 30.0) + 20.0 {
        ui.add(Label::new(RichText::new(ask).color(GOLD)).truncate());
        ui.add_space(2.0);
    }
    let rolls: Vec<u8> = shown.current.rules().odds().iter().map(|&(roll, _)| roll).collect();
    if let Some(roll) = widgets::segmented(ui, &rolls, u8::MAX, |roll| roll.to_string()) {
        asks.ask(Intent::Throw(roll));
    }
}

/// The start of the dice's hash, until the first roll.
fn sealed(shown: &Shown) -> Option<String> {
    let session = shown.current.session();
    let own = session
        .seed()
        .filter(|_| session.plays().len() == session.given() && session.roll().is_none());
    let servers =
        || shown.followed()?.game.start.hash.clone().filter(|_| session.plays().is_empty());
    let hash = own.map(|seed| seed.hash()).or_else(servers)?;
    Some(format!("Dice hash {} {}…", hash.get(..8)?, hash.get(8..16)?))
}

fn recap(ui: &mut Ui, shown: &Shown) {
    let last = prompt::recap(&shown.current);
    ui.add_space(16.0);
    widgets::paragraph(
        ui,
        RichText::new(last.or_else(|| sealed(shown)).unwrap_or_default()).color(MUTED),
    );
}
