//! The keys: shortcuts, Escape, and the ring that shows which control has the focus.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, FocusDirection, Key, LayerId, Modifiers, Order, Stroke, StrokeKind},
};

use super::{
    asks::{Action, Asks, changed},
    board::bars,
    file_dialog::Filing,
    pages::{FileJob, Tab},
    shown::{Canvas, Pass, Shown},
    theme::{INK, SHELL},
};
use crate::{
    IS_BROWSER,
    app::{Import, Intent, Mode, Phase, Screen},
    archive::form::Form,
};

/// For the page that lists them.
pub const KEYS: [(&str, &str); 15] = [
    ("Space, Enter", "Roll; move; skip the computer's turn"),
    ("Arrows", "Pick a move or a control"),
    ("Tab", "The next control"),
    ("Esc", "Pause; back"),
    ("U, Ctrl+Z", "Undo"),
    ("Y, Ctrl+Y", "Redo"),
    ("R", "Show the route (Ur)"),
    ("H", "A hint"),
    ("K", "Show each move's risk (Ur)"),
    ("M", "The moves and the dice"),
    ("W", "Why that move?"),
    ("0 to 6", "Enter a throw of real dice"),
    ("Ctrl+C", "Copy the game"),
    ("Ctrl+V", "Paste a game or a position"),
    ("F11", "Full screen"),
];

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (shortcuts.in_set(Pass::Keys), ring_focus.in_set(Pass::Overlays)),
    );
}

/// As the last pass ended. By the time that we see an Escape, egui has let go of the text field.
#[derive(Resource, Default)]
struct WasTyping(bool);

fn shortcuts(
    canvas: ResMut<Canvas>,
    shown: Shown,
    (filing, import, keys): (Res<Filing>, Res<Import>, Res<ButtonInput<KeyCode>>),
    was_typing: Option<Res<WasTyping>>,
    mut asks: Asks,
) {
    // egui gives a key the modifiers of the frame's end, by when a quick chord has been let go.
    let was_chord = keys.any_just_released([KeyCode::ControlLeft, KeyCode::ControlRight]);
    let pressed = |modifiers: Modifiers, key| {
        canvas.input_mut(|input| {
            input.consume_key(modifiers, key)
                || (was_chord
                    && modifiers == Modifiers::COMMAND
                    && input.consume_key(Modifiers::NONE, key))
        })
    };
    if !IS_BROWSER && pressed(Modifiers::NONE, Key::F11) {
        asks.ask(changed(&shown.preferences, |settings| settings.full_screen ^= true));
    }
    if was_typing.is_some_and(|was_typing| was_typing.0) || filing.is_browsing() {
        return;
    }
    let is_in_dialog = canvas.memory(|memory| memory.top_modal_layer().is_some());

    let is_on_controls = shown.is_on(Screen::Menu) || shown.is_paused() || is_in_dialog;
    let arrows = [Key::ArrowDown, Key::ArrowUp, Key::ArrowLeft, Key::ArrowRight];
    if is_on_controls
        && canvas.memory(|memory| memory.focused().is_none())
        && arrows.into_iter().any(|arrow| pressed(Modifiers::NONE, arrow))
    {
        canvas.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
    }
    if import.ambiguous.is_some()
        || import.listing.is_some()
        || shown.solutions.question.is_some()
        || asks.aid.0.is_some()
    {
        return;
    }
    if !egui::Popup::is_any_open(&canvas) && pressed(Modifiers::NONE, Key::Escape) {
        escape(&shown, &mut asks);
    }
    // A browser hands over what is pasted unasked.
    asks.ask_if(!IS_BROWSER && pressed(Modifiers::COMMAND, Key::V), FileJob::Paste);
    for (modifiers, key, action) in in_a_game(&shown) {
        asks.ask_if(pressed(modifiers, key), action);
    }
}

fn escape(shown: &Shown, asks: &mut Asks) {
    let is_over = shown.mover.running_phase() == Some(Phase::Over);
    match **shown.screen {
        Screen::Loading => {}
        Screen::Simulation => asks.ask(Intent::LeaveSimulation),
        Screen::Menu => _ = asks.pages.pop(),
        _ if shown.is_paused() => {
            let is_at_root = asks.pages.pop().is_none();
            asks.ask_if(is_at_root, Intent::Resume);
        }
        _ if !shown.picks.spots.is_empty() => asks.ask(Intent::Unpick),
        _ if asks.journal.is_open && shown.layout.is_narrow() => asks.ask(Action::ToggleJournal),
        Screen::Playing
            if shown.followed().is_some_and(|followed| followed.playing().is_some()) =>
        {
            asks.ask(Action::Toggle(Tab::Online))
        }
        Screen::Playing if !is_over && !shown.current.is_online() => asks.ask(Intent::Pause),
        Screen::Replay => asks.ask(Intent::CloseReplay),
        Screen::Playing | Screen::Analysis => asks.ask(Intent::OpenMenu),
    }
}

/// A chord comes before the same keys with fewer modifiers, which would take it for theirs.
fn in_a_game(shown: &Shown) -> Vec<(Modifiers, Key, Action)> {
    let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
    if !shown.screen.shows_a_game() || shown.is_paused() {
        return Vec::new();
    }
    let mut keys = vec![
        (plain, Key::R, changed(&shown.preferences, |settings| settings.show_route ^= true)),
        (command, Key::C, FileJob::Copy(Form::all_for(shown.current.rules())[0]).into()),
    ];
    let tools = bars::lower_tools(shown);
    for (modifiers, key, label) in [
        (plain, Key::H, "Hint"),
        (plain, Key::K, "Risks"),
        (command | Modifiers::SHIFT, Key::Z, "Redo"),
        (command, Key::Z, "Undo"),
        (command, Key::Y, "Redo"),
        (plain, Key::U, "Undo"),
        (plain, Key::Y, "Redo"),
    ] {
        let action =
            tools.iter().find(|tool| tool.label == label).and_then(|tool| tool.action.clone());
        // The keys of a tool that is greyed out are still taken, or a shorter chord would have them.
        keys.push((modifiers, key, action.unwrap_or(Action::Several(Vec::new()))));
    }
    if !matches!(shown.current.mode, Mode::Lesson(_)) {
        keys.push((plain, Key::M, Action::ToggleMoves));
    }
    if shown.can_ask_why() {
        keys.push((plain, Key::W, Action::Toggle(Tab::Why)));
    }
    let digits = [Key::Num0, Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
    keys.extend((0..).zip(digits).map(|(roll, key)| (plain, key, Intent::Throw(roll).into())));
    if let Some(replay) = &shown.replay {
        let seek = |key, rolls| (plain, key, Intent::Seek(rolls).into());
        keys.extend([seek(Key::Home, 0), seek(Key::End, replay.length())]);
    }
    keys
}

fn ring_focus(mut commands: Commands, canvas: ResMut<Canvas>) {
    commands.insert_resource(WasTyping(canvas.text_edit_focused()));
    let focused = canvas.memory(|memory| memory.focused());
    let Some(control) = focused.and_then(|id| canvas.read_response(id)) else { return };
    let painter = canvas.layer_painter(LayerId::new(Order::Tooltip, "focus".into()));
    // Dark under bright, to stand out from gold and from lapis alike.
    for (width, colour) in [(4.0, INK), (2.0, SHELL)] {
        let ring = control.interact_rect.expand(2.0);
        painter.rect_stroke(ring, 8, Stroke::new(width, colour), StrokeKind::Middle);
    }
}
