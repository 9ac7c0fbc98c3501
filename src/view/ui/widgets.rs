//! The controls that the screens share.

use bevy::prelude::trace;
use bevy_egui::egui::{
    Align, Button, Color32, ComboBox, FontId, Frame, Id, Key, Label, Layout, Rect, Response,
    RichText, Sense, Stroke, StrokeKind, TextEdit, Ui, UiBuilder, Vec2, Widget, WidgetText, vec2,
};

use super::{
    control_log,
    theme::{self, BRONZE, CARD, GOLD, HOVER, INK, LAPIS, ROUND, SHELL},
    touch,
};
use crate::storage::label;

/// Every control goes through here, to be located, and scrolled into sight when the keys reach it.
pub fn register(ui: &Ui, name: &str, response: Response) -> Response {
    control_log::locate(ui, name, response.rect);
    control_log::note_if_too_small(ui, name, &response);
    // egui's own `gained_focus` misses the arrow keys.
    let is_new = || {
        ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Option<Id>>(Id::new("focus")).replace(response.id)
        }) != Some(response.id)
    };
    if response.has_focus() && is_new() {
        trace!("focus on {name}");
        response.scroll_to_me(None);
    }
    response
}

/// Adds a widget at this size, or as much larger as a finger needs.
pub fn sized(ui: &mut Ui, size: impl Into<[f32; 2]>, widget: impl Widget) -> Response {
    ui.add_sized(size.into().map(|side| touch::target(ui, side)), widget)
}

fn add(ui: &mut Ui, label: &str, size: Vec2, button: Button) -> Response {
    let response = sized(ui, size, button);
    register(ui, label, response)
}

/// A button that is lit, in bold, while it is on. Its words shrink to fit.
pub fn toggle(ui: &mut Ui, label: &str, is_on: bool, size: Vec2) -> Response {
    let room = size.x - 2.0 * ui.spacing().button_padding.x;
    let width = ui.painter().layout_no_wrap(label.into(), theme::bold(14.5), GOLD).size().x;
    let points = (14.5 * room / (width + 2.0)).clamp(11.0, 14.5);
    let button = if is_on {
        Button::new(RichText::new(label).font(theme::bold(points)).color(GOLD))
            .fill(LAPIS)
            .stroke(Stroke::new(1.0, GOLD))
    } else {
        Button::new(RichText::new(label).font(FontId::proportional(points)))
    };
    add(ui, label, size, button.truncate())
}

/// A box to tick, with a note under it unless `about` is empty.
pub fn tick(ui: &mut Ui, value: &mut bool, label: &str, about: &str) {
    let response = ui.checkbox(value, label);
    register(ui, label, response);
    if !about.is_empty() {
        ui.add_space(-8.0);
        note(ui, about);
    }
}

pub fn paragraph(ui: &mut Ui, text: impl Into<WidgetText>) {
    ui.add(Label::new(text).wrap());
}

/// A paragraph of small print.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    paragraph(ui, theme::note(text));
}

/// Says what is wrong with each file that a list leaves out.
pub fn skipped(ui: &mut Ui, causes: impl IntoIterator<Item = impl std::fmt::Display>) {
    for why in causes {
        paragraph(ui, theme::message(&format!("Skipped {why}")).color(theme::CORAL));
    }
}

/// A field for a short text. What is typed stays as it is typed until the field is left.
pub fn text_field<const MAX: usize>(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    text: &mut label::Label<0, MAX>,
) -> Response {
    let id = ui.id().with(name);
    let draft =
        ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut typed: String = draft.unwrap_or_else(|| text.to_string());
    let field = TextEdit::singleline(&mut typed).id(id).hint_text(hint).char_limit(MAX);
    let response = ui.add(field.margin(touch::field_margin(ui)).desired_width(f32::INFINITY));
    if response.changed() {
        *text = typed.parse().unwrap_or_default();
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
    register(ui, name, response)
}

/// A field that hides what is typed, and keeps it exactly.
pub fn password_field(ui: &mut Ui, hint: &str, password: &mut String) -> Response {
    let field = TextEdit::singleline(password).password(true).hint_text(hint).char_limit(200);
    let response = ui.add(field.margin(touch::field_margin(ui)).desired_width(f32::INFINITY));
    register(ui, "password", response)
}

/// Whether Enter has just been pressed in a text field.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Once `is_asked`, puts a question until it is answered or leaves the screen. Returns a yes.
pub fn confirmed(ui: &mut Ui, is_asked: bool, question: &str, yes: &str) -> bool {
    let (id, pass) = (Id::new(question), ui.cumulative_pass_nr());
    if !is_asked && ui.data(|data| data.get_temp::<u64>(id)).is_none_or(|last| last + 1 < pass) {
        return false;
    }
    paragraph(ui, RichText::new(question).color(theme::CORAL));
    let row = |ui: &mut Ui| {
        let size = share(ui, 2, 34.0);
        [yes, "Cancel"].map(|label| button(ui, label, size).clicked())
    };
    let row = ui.horizontal(row);
    if is_asked {
        row.response.scroll_to_me(None);
    }
    let is_answered = row.inner.contains(&true);
    ui.data_mut(|data| data.insert_temp(id, if is_answered { 0 } else { pass }));
    row.inner[0]
}

pub fn button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    toggle(ui, label, false, size)
}

/// The one button on a screen that most people want.
pub fn primary(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    let gilded = |ui: &mut Ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        let bright = GOLD.lerp_to_gamma(Color32::WHITE, 0.3);
        for (widget, fill) in [
            (&mut widgets.inactive, GOLD),
            (&mut widgets.hovered, bright),
            (&mut widgets.active, bright),
        ] {
            (widget.weak_bg_fill, widget.bg_stroke) =
                (fill, Stroke::new(1.0, if fill == GOLD { GOLD } else { SHELL }));
        }
        let text =
            RichText::new(label).font(theme::bold((0.4 * size.y).clamp(14.5, 19.0))).color(INK);
        add(ui, label, size, Button::new(text))
    };
    ui.scope(gilded).inner
}

pub fn button_if(ui: &mut Ui, is_enabled: bool, label: &str, size: Vec2) -> Response {
    ui.add_enabled_ui(is_enabled, |ui| button(ui, label, size)).inner
}

pub fn primary_if(ui: &mut Ui, is_enabled: bool, label: &str, size: Vec2) -> Response {
    ui.add_enabled_ui(is_enabled, |ui| primary(ui, label, size)).inner
}

/// The size of each of `count` controls that share a row.
pub fn share(ui: &Ui, count: usize, height: f32) -> Vec2 {
    let gaps = ui.spacing().item_spacing.x * (count - 1) as f32;
    vec2((ui.available_width() - gaps) / count as f32, touch::target(ui, height))
}

/// A row of choices with the current one lit, or two rows where one would be too fine for a finger.
/// Returns another if it was clicked.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    choices: &[T],
    current: T,
    label: impl Fn(T) -> String,
) -> Option<T> {
    const GAP: f32 = 4.0;
    let least = |&choice: &T| {
        let words = ui.painter().layout_no_wrap(label(choice), FontId::proportional(11.0), GOLD);
        touch::target(ui, words.size().x + 4.0)
    };
    let fits = !touch::is_touched(ui)
        || (choices.iter().map(least).fold(0.0, f32::max) + GAP) * choices.len() as f32
            <= ui.available_width() + GAP;
    let (across, mut picked) = (choices.len().div_ceil(if fits { 1 } else { 2 }).max(1), None);
    let mut row = |ui: &mut Ui, choices: &[T]| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (GAP, 2.0);
        let size = share(ui, across, 30.0);
        for &choice in choices {
            if toggle(ui, &label(choice), choice == current, size).clicked() && choice != current {
                picked = Some(choice);
            }
        }
    };
    let rows =
        |ui: &mut Ui| choices.chunks(across).for_each(|some| _ = ui.horizontal(|ui| row(ui, some)));
    ui.vertical(rows);
    picked
}

/// A labelled [`segmented`] row that changes the value itself.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: &[T],
    label: impl Fn(T) -> String,
) {
    ui.label(theme::note(name));
    ui.add_space(-4.0);
    *value = ui.push_id(name, |ui| segmented(ui, choices, *value, label)).inner.unwrap_or(*value);
}

/// A list that drops down, of choices with a line about each. Returns the one that was clicked.
pub fn drop_down<'a>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    width: f32,
    choices: impl Iterator<Item = (&'a str, &'a str)>,
) -> Option<usize> {
    let list = |ui: &mut Ui| {
        let mut picked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, (label, about)) in choices.enumerate() {
            let response = ui.selectable_label(label == current, label);
            let response = register(ui, &format!("pick {label}"), response);
            if if about.is_empty() { response } else { response.on_hover_text(about) }.clicked() {
                picked = Some(index);
                ui.close();
            }
        }
        picked
    };
    let menu =
        ComboBox::from_id_salt(name).selected_text(current).width(width).height(330.0).truncate();
    let shown =
        ui.allocate_ui(vec2(width, touch::target(ui, 28.0)), |ui| menu.show_ui(ui, list)).inner;
    register(ui, name, shown.response);
    shown.inner.flatten()
}

/// A small heading with a rule after it.
pub fn section(ui: &mut Ui, name: &str) {
    ui.add_space(6.0);
    let heading = ui
        .label(
            RichText::new(name.to_uppercase())
                .font(theme::bold(11.5))
                .extra_letter_spacing(1.6)
                .color(GOLD),
        )
        .rect;
    ui.painter().hline(
        heading.right() + 10.0..=ui.max_rect().right(),
        heading.center().y,
        Stroke::new(1.0, BRONZE),
    );
}

/// A panel that is one big button.
pub fn card(ui: &mut Ui, name: &str, is_current: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let framed = |ui: &mut Ui| {
        let response = ui.response();
        let is_lit = response.hovered() || response.has_focus();
        let fill = match (is_current, is_lit) {
            (true, _) => CARD.lerp_to_gamma(LAPIS, 0.6),
            (false, true) => HOVER,
            (false, false) => CARD,
        };
        let frame = Frame::new().fill(fill).corner_radius(ROUND).inner_margin(9);
        let rect = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
            ui.expand_to_include_y(ui.min_rect().top() + touch::target(ui, 18.0) - 18.0);
        });
        if is_current {
            ui.painter().rect_stroke(
                rect.response.rect,
                ROUND,
                Stroke::new(2.0, GOLD),
                StrokeKind::Inside,
            );
        }
    };
    let response =
        ui.scope_builder(UiBuilder::new().id_salt(name).sense(Sense::click()), framed).response;
    register(ui, name, response).on_hover_cursor(bevy_egui::egui::CursorIcon::PointingHand)
}

/// A card of a title over a line about it.
pub fn entry(ui: &mut Ui, title: &str, about: &str) -> Response {
    card(ui, title, false, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        paragraph(ui, theme::title(title, 19.0));
        note(ui, about);
    })
}

pub fn is_next_in_sight(ui: &Ui) -> bool {
    ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, vec2(1.0, 16.0)))
}

/// Lets `show` change a state that lasts while it is shown, and begins as `first` each time that it appears.
pub fn remembering<T: Clone + Send + Sync + 'static, R>(
    ui: &mut Ui,
    name: &str,
    first: impl FnOnce() -> T,
    show: impl FnOnce(&mut Ui, &mut T) -> R,
) -> R {
    let (id, pass) = (ui.id().with(name), ui.cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<(T, u64)>(id)).filter(|&(_, last)| last + 1 >= pass);
    let mut state = kept.map_or_else(first, |(state, _)| state);
    let result = show(ui, &mut state);
    ui.data_mut(|data| data.insert_temp(id, (state, pass)));
    result
}

/// A label on the left and a control on the right.
pub fn field<R>(
    ui: &mut Ui,
    label: impl Into<WidgetText>,
    control: impl FnOnce(&mut Ui) -> R,
) -> R {
    let row = |ui: &mut Ui| {
        ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), control).inner
    };
    ui.horizontal(row).inner
}

/// Like [`field`], but the label gives way to the control.
pub fn line<R>(ui: &mut Ui, label: impl Into<WidgetText>, control: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        let result = control(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(label).truncate())
        });
        result
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

/// A [`line`] with words at both ends.
pub fn ends(ui: &mut Ui, left: impl Into<WidgetText>, right: impl Into<WidgetText>) {
    line(ui, left, |ui| ui.label(right));
}

/// Players' figures under their names. Each row's name stands between two players, or else before them all.
pub fn comparison(ui: &mut Ui, titles: &[&str], rows: Vec<(&str, Vec<String>)>) {
    let (names_at, size) = if titles.len() == 2 { (1, 14.5) } else { (0, 11.5) };
    ui.columns(titles.len() + 1, |columns| {
        for (column, ui) in columns.iter_mut().enumerate() {
            let player = (column != names_at).then(|| column - usize::from(column > names_at));
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.vertical_centered(|ui| {
                ui.add(
                    Label::new(theme::title(
                        player.map_or(" ", |player| titles[player]),
                        size + 4.5,
                    ))
                    .truncate(),
                );
                for (name, cells) in &rows {
                    let cell = player.map_or(RichText::new(*name).color(theme::MUTED), |player| {
                        RichText::new(&cells[player])
                    });
                    ui.add(Label::new(cell.size(size)).truncate());
                }
            });
        }
    });
}
