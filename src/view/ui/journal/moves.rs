//! The move list.

use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Label, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2,
    vec2,
};

use super::review::slip_name;
use crate::{
    app::{Intent, Replay, reaches_rosette},
    games::Rules,
    rules::{Game, notation::Notation},
    session::Play,
    view::ui::{
        asks::Asks,
        emblem,
        menu::games,
        shown::Shown,
        theme::{self, GOLD, HOVER, LAPIS, MUTED, SHELL},
        touch, widgets,
    },
};

const ROW_HEIGHT: f32 = 26.0;

pub fn show(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    shown.replay.iter().for_each(|replay| caption(ui, replay));
    let is_studying = shown.replay.as_ref().is_some_and(|replay| replay.studied().is_some());
    let (plays, current) =
        (shown.game().session.plays(), shown.current.plays().len() + usize::from(is_studying));
    let review = shown.replay.as_ref().and_then(|replay| replay.review.as_ref());
    if plays.is_empty() {
        ui.label(theme::note("No move has been made yet."));
    }
    let has_moved = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), current))
        != current;
    ui.spacing_mut().item_spacing.y = 0.0;
    // Only a replay's rows can be picked.
    let height = if shown.replay.is_some() { touch::target(ui, ROW_HEIGHT) } else { ROW_HEIGHT };
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, plays.len(), |ui, rows| {
        if has_moved {
            let top = ui.cursor().top() + height * (current as f32 - 1.0 - rows.start as f32);
            let row = Rect::from_min_size(pos2(ui.cursor().left(), top), vec2(1.0, height));
            ui.scroll_to_rect(row, Some(Align::Center));
        }
        for index in rows {
            let sense = if shown.replay.is_some() { Sense::CLICK } else { Sense::hover() };
            let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
            if index + 1 == current {
                ui.painter().rect(rect, 5, LAPIS, Stroke::new(1.0, GOLD), StrokeKind::Inside);
            } else if row.hovered() && shown.replay.is_some() {
                ui.painter().rect_filled(rect, 5, HOVER);
            }
            let slip = review.and_then(|review| slip_name(review.plays.get(index)?.mark));
            paint(ui, rect, shown, index + 1, &plays[index], slip);
            asks.ask_if(
                row.clicked(),
                if slip.is_some() { Intent::Study(index) } else { Intent::Seek(index + 1) },
            );
        }
    });
}

fn paint(
    ui: &Ui,
    rect: Rect,
    shown: &Shown,
    number: usize,
    play: &Play<Rules>,
    slip: Option<(&str, Color32)>,
) {
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    let (painter, small) = (ui.painter(), FontId::proportional(12.5));
    painter.text(at(30.0), Align2::RIGHT_CENTER, number, small.clone(), MUTED);
    let rules = shown.current.rules();
    emblem::paint_counter(painter, at(46.0), 8.0, shown.counter(rules, play.seat));
    if rules.has_dice() {
        painter.text(at(70.0), Align2::CENTER_CENTER, play.roll, theme::bold(14.5), SHELL);
    }
    let words = rules.in_words(&play.before, play.chosen);
    painter.text(
        at(if rules.has_dice() { 86.0 } else { 66.0 }),
        Align2::LEFT_CENTER,
        words,
        FontId::proportional(14.0),
        SHELL,
    );

    let effect = match (rules.captures(&play.before, play.chosen), reaches_rosette(rules, play)) {
        (0, false) => String::new(),
        (0, true) => "rosette".into(),
        (_, true) => "capture, rosette".into(),
        (count, false) => format!("takes {count}"),
    };
    let (words, font, colour) = match slip {
        Some((name, colour)) => {
            painter.rect_filled(
                rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 3.0)),
                1,
                colour,
            );
            (name, theme::bold(12.5), colour)
        }
        None => (&*effect, small, MUTED),
    };
    painter.text(at(rect.width() - 8.0), Align2::RIGHT_CENTER, words, font, colour);
}

/// Who played, and how it ended.
fn caption(ui: &mut Ui, replay: &Replay) {
    let [players, result, facts] = games::in_words(&replay.entry);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add(Label::new(theme::title(players, 23.0).color(GOLD)).truncate());
    widgets::paragraph(ui, result);
    widgets::note(ui, facts);
    if replay.fairness.is_err() {
        widgets::paragraph(
            ui,
            theme::note("Its dice fail their check: see Dice.").color(theme::CORAL),
        );
    }
    ui.add_space(8.0);
}
