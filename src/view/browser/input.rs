//! What the page hands to the game between frames: files, the clipboard, a phone's keyboard and notices.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bevy::prelude::*;
use bevy_egui::{
    EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet,
    egui::{Event, Key, Modifiers, OutputCommand},
};
use wasm_bindgen::prelude::*;

use super::{files, page};
use crate::{
    app::{Busy, Intent, Notice, Source, online::Waker},
    online::client::Wake,
    view::ui::filing::Pasted,
};

enum Input {
    Intent(Intent),
    Notice(Notice),
    /// It becomes a notice only in a frame, since that logs it, and the page may tell of one before there is a log.
    Problem(String),
    Egui(Event),
}

static WAITING: Mutex<Vec<Input>> = Mutex::new(Vec::new());
static WAKE: OnceLock<Wake> = OnceLock::new();

pub fn plugin(app: &mut App) {
    WAKE.get_or_init(|| Arc::clone(&app.world().resource::<Waker>().0));
    app.add_systems(
        PreUpdate,
        take.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(PostUpdate, give.after(EguiPostUpdateSet::ProcessOutput));
}

fn queue(input: Input) {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner).push(input);
    WAKE.get().into_iter().for_each(|wake| wake());
}

fn press(key: Key) {
    for pressed in [true, false] {
        let modifiers = Modifiers::NONE;
        queue(Input::Egui(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }
}

#[wasm_bindgen(js_name = importFile)]
pub fn import_file(name: String, bytes: Vec<u8>) {
    files::forget_transfers();
    files::load_write(name.clone(), 0, bytes, 0.0);
    queue(Input::Intent(Intent::Import(Source::File(name.into()), None)));
}

#[wasm_bindgen]
pub fn paste(text: String) {
    queue(Input::Egui(Event::Paste(text)));
}

/// Copies or cuts what is selected in a text field.
#[wasm_bindgen]
pub fn copy(cuts: bool) {
    queue(Input::Egui(if cuts { Event::Cut } else { Event::Copy }));
}

/// Deletes so many letters before the cursor, and then types.
#[wasm_bindgen(js_name = typeText)]
pub fn type_text(deleted: usize, text: String) {
    (0..deleted).for_each(|_| press(Key::Backspace));
    queue(Input::Egui(Event::Text(text)));
}

#[wasm_bindgen(js_name = pressEnter)]
pub fn press_enter() {
    press(Key::Enter);
}

#[wasm_bindgen]
pub fn notify(words: String, is_problem: bool) {
    queue(if is_problem { Input::Problem(words) } else { Input::Notice(Notice::Done(words)) });
}

fn take(mut commands: Commands, egui: Single<(&mut EguiInput, &EguiOutput)>) {
    let (mut input, output) = egui.into_inner();
    // The canvas gives up the focus to the page's field, so that a phone shows its keyboard.
    input.focused = true;
    let is_typing = output.platform_output.ime.is_some();
    for waiting in std::mem::take(&mut *WAITING.lock().unwrap_or_else(PoisonError::into_inner)) {
        match waiting {
            Input::Intent(intent) => _ = commands.write_message(intent),
            Input::Notice(notice) => _ = commands.write_message(notice),
            Input::Problem(words) => _ = commands.write_message(Notice::problem(words)),
            Input::Egui(Event::Paste(text)) if !is_typing => {
                _ = commands.write_message(Pasted(text))
            }
            Input::Egui(event) => input.events.push(event),
        }
        commands.write_message(Busy);
    }
}

fn give(output: Single<&EguiOutput>, touches: Res<Touches>, mut was_typing: Local<bool>) {
    let output = &output.platform_output;
    for command in &output.commands {
        if let OutputCommand::CopyText(text) = command {
            page::copy_text(text);
        }
    }
    // Safari shows its keyboard only as a finger lifts, and so must know by then.
    let is_touched = output.mutable_text_under_cursor && touches.iter().next().is_some();
    let is_typing = output.ime.is_some() || is_touched;
    if std::mem::replace(&mut *was_typing, is_typing) != is_typing {
        page::set_typing(is_typing);
    }
}
