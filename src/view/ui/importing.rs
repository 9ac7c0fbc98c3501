//! What an import may have to ask: which rules a record has, or which game of a collection is wanted.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Button, Key, ScrollArea, Ui, vec2},
};

use super::{
    asks::Asks,
    frames,
    shown::{Canvas, Pass},
    theme::{self, CORAL, GOLD, SHELL},
    touch, widgets,
};
use crate::{
    app::{Import, Intent},
    games::Rules,
    storage::label::Label,
    wording::{count, counted},
};

const ROW_HEIGHT: f32 = 28.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (pick_rules, pick_game).in_set(Pass::Dialogs));
}

fn cancel(ui: &mut Ui, asks: &mut Asks) {
    ui.add_space(6.0);
    asks.row(ui, [("Cancel", Intent::CancelImport.into())]);
    asks.ask_if(ui.input(|input| input.key_pressed(Key::Escape)), Intent::CancelImport);
}

fn pick_rules(canvas: ResMut<Canvas>, import: Res<Import>, mut asks: Asks) {
    let Some((source, fits)) = &import.ambiguous else { return };
    frames::dialog(&canvas, "ambiguous", 340.0, 1.0, |ui| {
        ui.label(theme::title("Which rules?", 28.0).color(GOLD));
        widgets::paragraph(ui, "This record names no rules, and its moves fit each of these.");
        for rules in fits.iter().copied().map(Rules::from) {
            asks.row(ui, [(&rules.title(), Intent::Import(source.clone(), Some(rules)).into())]);
        }
        cancel(ui, &mut asks);
    });
}

/// A collection can be long, so it is gone through only when the words change.
#[derive(Default)]
struct Search {
    words: Label<0, 80>,
    /// The games whose lines have every word, and how many games cannot be read.
    found: Option<(Vec<usize>, usize)>,
}

fn matching(titles: &[Result<String, String>], words: &str) -> Vec<usize> {
    let words = words.to_lowercase();
    let has_words = |&index: &usize| {
        let (Ok(line) | Err(line)) = &titles[index];
        let line = line.to_lowercase();
        words.split_whitespace().all(|word| line.contains(word))
    };
    (0..titles.len()).filter(has_words).collect()
}

fn pick_game(
    canvas: ResMut<Canvas>,
    import: Res<Import>,
    mut search: Local<Search>,
    mut asks: Asks,
) {
    let Some(titles) = import.listing.as_ref().map(|listing| &listing.titles) else {
        return *search = default();
    };
    frames::dialog(&canvas, "collection", 720.0, 1.0, |ui| {
        ui.label(theme::title("Which game?", 28.0).color(GOLD));
        let Search { words, found } = &mut *search;
        let before = words.clone();
        widgets::text_field(ui, "search", "Search by player, event or year", words);
        found.take_if(|_| *words != before);
        let (found, faults) = found.get_or_insert_with(|| {
            (matching(titles, words), titles.iter().filter(|title| title.is_err()).count())
        });
        let mut note =
            format!("{} of {}.", count(found.len() as u64), counted(titles.len() as u64, "game"));
        note.extend(
            (*faults > 0).then(|| {
                format!(" {} cannot be read; the cause is in red.", count(*faults as u64))
            }),
        );
        widgets::note(ui, note);
        let row_height = touch::target(ui, ROW_HEIGHT);
        let height = (canvas.content_rect().height() - 280.0)
            .max(3.0 * row_height)
            .min(titles.len() as f32 * (row_height + 2.0));
        ui.scope(|ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.y) = (2.0, 2.0);
            let list = ScrollArea::vertical()
                .auto_shrink(false)
                .max_height(height)
                .min_scrolled_height(height);
            list.show_rows(ui, row_height, found.len(), |ui, rows| {
                found[rows].iter().for_each(|&index| row(ui, index, &titles[index], &mut asks));
            });
        });
        cancel(ui, &mut asks);
    });
}

fn row(ui: &mut Ui, index: usize, title: &Result<String, String>, asks: &mut Asks) {
    let (line, colour) = match title {
        Ok(line) => (format!("{}.  {line}", index + 1), SHELL),
        Err(fault) => (fault.clone(), CORAL),
    };
    let button = Button::new(theme::message(&line).color(colour)).right_text("").truncate();
    let button = ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    let button = widgets::register(ui, &format!("listed {index}"), button)
        .on_hover_text(theme::message(&line));
    asks.ask_if(button.clicked(), Intent::PickImported(index));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_keeps_the_lines_that_have_every_word_in_any_case() {
        let titles = [
            Ok("Ann v Bo, 1990".into()),
            Err("game 2: no such square".into()),
            Ok("Bo v Cy, 1991".into()),
        ];
        let found = ["", "bo", "1991 BO", "square", "di"].map(|words| matching(&titles, words));
        assert_eq!(found, [vec![0, 1, 2], vec![0, 2], vec![2], vec![1], vec![]]);
    }
}
