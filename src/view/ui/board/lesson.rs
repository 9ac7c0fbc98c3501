//! The tutorial's words, in the place of the top bar.

use bevy_egui::egui::{Align, Layout, Rect, RichText, Stroke, StrokeKind, Ui, UiBuilder, vec2};

use crate::{
    app::{Intent, LESSONS, Phase},
    view::{
        layout::Shape,
        ui::{
            asks::Asks,
            focus, frames,
            shown::Shown,
            theme::{self, GOLD, PANEL},
            touch, widgets,
        },
    },
};

const BUTTONS_WIDTH: f32 = 96.0;

pub fn show(ui: &mut Ui, shown: &Shown, index: usize, asks: &mut Asks) {
    let (lesson, current, card) = (&LESSONS[index], &shown.current, ui.max_rect());
    ui.painter().rect(card, 12, PANEL, Stroke::new(1.0, GOLD), StrokeKind::Inside);
    let inside = card.shrink2(vec2(12.0, 8.0));
    let (left, [next, leave]) = if shown.layout.shape == Shape::Low {
        let (upper, row) = inside.split_top_bottom_at_y(inside.bottom() - 44.0);
        let (leave, next) = row.split_left_right_at_fraction(0.5);
        (upper, [next, leave].map(|half| half.shrink2(vec2(2.0, 0.0))))
    } else {
        let (left, column) = inside.split_left_right_at_x(inside.right() - BUTTONS_WIDTH);
        let sized = |top, height| {
            Rect::from_min_size(column.min + vec2(0.0, top), vec2(BUTTONS_WIDTH, height))
        };
        (left.with_max_x(left.right() - 8.0), [sized(0.0, 44.0), sized(48.0, 30.0)])
    };

    let is_thrown =
        matches!(shown.mover.phase(), Some(Phase::Choosing | Phase::Moving | Phase::Passing));
    let words = current.beat().map_or(lesson.moral, |beat| beat.words[usize::from(is_thrown)]);
    let sizes = match (shown.layout.has_short_bars(), shown.layout.shape) {
        (false, _) => [23.0, 16.0],
        (true, Shape::Wide) => [17.0, 12.0],
        (true, Shape::Tall | Shape::Low) => [18.0, 13.5],
    };
    let text = &mut ui.new_child(UiBuilder::new().max_rect(left));
    text.spacing_mut().item_spacing.y = 1.0;
    let title = format!("{} of {} · {}", index + 1, LESSONS.len(), lesson.title);
    text.label(theme::title(title, sizes[0]).color(GOLD));
    text.set_opacity(frames::fade_in(text, "lesson fade", words));
    widgets::paragraph(text, RichText::new(touch::worded(ui, words)).size(sizes[1]));

    let mut at = |rect| {
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center)))
    };
    let is_last = index + 1 == LESSONS.len();
    let goes_on = at(next).add_enabled_ui(current.beat().is_none() && !shown.is_paused(), |ui| {
        let label = if is_last { "Play" } else { "Next" };
        widgets::primary(ui, label, next.size()).clicked() || focus::confirms(ui, true)
    });
    match (goes_on.inner, is_last) {
        (true, true) => first_game(shown, asks),
        (true, false) => asks.ask(Intent::Lesson(index + 1)),
        (false, _) => {}
    }
    asks.ask_if(widgets::button(&mut at(leave), "Leave", leave.size()).clicked(), Intent::OpenMenu);
}

/// Starts a game under the rules that were taught, and against the same opponent.
fn first_game(shown: &Shown, asks: &mut Asks) {
    asks.ask(Intent::ChooseRules(shown.current.rules()));
    for (seat, player) in shown.current.game.players.iter().enumerate() {
        asks.ask(Intent::Seat(seat, player.clone()));
    }
    asks.ask(Intent::NewGame);
}
