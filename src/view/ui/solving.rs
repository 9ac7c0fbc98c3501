//! The question before a solve, its progress, and the stored tables.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Frame, Key, Order, ProgressBar, Stroke, Ui, vec2},
};

use super::{
    asks::Asks,
    frames,
    shown::{Canvas, Pass, Shown},
    theme::{self, GOLD, PANEL},
    widgets,
};
use crate::{
    IS_BROWSER,
    ai::pool,
    app::Intent,
    games::{
        Rules,
        ur::{
            Ur,
            solve::{Cost, Progress},
        },
        with_game,
    },
    rules::Game,
    wording::{sentence_case, size},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (ask, show_progress).chain().in_set(Pass::Dialogs));
}

fn ask(canvas: ResMut<Canvas>, shown: Shown, mut asks: Asks) {
    let Some(rules) = shown.solutions.question else { return };
    frames::dialog(&canvas, "solve", 400.0, frames::fade_in(&canvas, "solve fade", ()), |ui| {
        ui.label(theme::title(format!("Solve {}?", Rules::from(rules).title()), 28.0).color(GOLD));
        widgets::paragraph(
            ui,
            "The perfect opponent and an exact coach need the best move in every position. Your computer works that out once, and keeps it.",
        );
        let cost = Cost::of(rules).in_words(pool::start(None).thread_num());
        widgets::paragraph(ui, egui::RichText::new(format!("It takes {cost}.")).color(GOLD));
        widgets::note(
            ui,
            "You can play meanwhile, and cancel at any time. Until it is done, Champion moves for Perfect.",
        );
        ui.add_space(4.0);
        asks.main(ui, "Solve", Intent::AnswerSolve(true));
        asks.row(ui, [("Not now", Intent::AnswerSolve(false).into())]);
        asks.ask_if(ui.input(|input| input.key_pressed(Key::Escape)), Intent::AnswerSolve(false));
    });
}

fn show_progress(canvas: ResMut<Canvas>, shown: Shown, mut asks: Asks) {
    let Some((rules, progress)) = shown.solutions.solving() else { return };
    // Over the far side's home, where it hides nothing that can be clicked.
    let area = egui::Area::new("solving".into())
        .order(Order::Foreground)
        .anchor(Align2::RIGHT_TOP, vec2(-8.0, 64.0));
    area.show(&canvas, |ui| {
        let frame = Frame::new()
            .fill(PANEL)
            .stroke(Stroke::new(1.0, GOLD))
            .corner_radius(8)
            .inner_margin(8);
        frame.show(ui, |ui| {
            ui.set_width(200.0);
            let (words, part) = match progress {
                Progress::Waiting => ("Another copy is solving".into(), 0.0),
                Progress::Solving(part) => (format!("Solving {rules}: {:.0}%", 100.0 * part), part),
            };
            let cancels = widgets::field(ui, theme::note(words), |ui| {
                widgets::button(ui, "Cancel", vec2(58.0, 26.0)).clicked()
            });
            asks.ask_if(cancels, Intent::CancelSolve);
            ui.add(ProgressBar::new(part).desired_height(6.0).fill(GOLD));
        });
    });
}

/// Offers a solve, in the place of whatever needs the table of these rules.
pub fn offer(ui: &mut Ui, shown: &Shown, rules: Ur, asks: &mut Asks) {
    if IS_BROWSER {
        widgets::note(
            ui,
            "This needs the solved game, which only the desktop's program works out.",
        );
    } else if shown.solutions.solving().is_some() {
        widgets::note(ui, "This needs the solved game, and will appear once it is ready.");
    } else if shown.solutions.lacks(rules) {
        widgets::note(ui, "This needs the solved game, which your computer works out once.");
        solve_button(ui, shown, rules.into(), asks);
    }
}

/// Says that the champion is the judge, over figures that it has given.
pub fn explain_estimates(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let rules = shown.current.rules();
    let why = if rules.ur().is_some() && IS_BROWSER {
        "A browser has no room for the solved game, but Champion plays within 0.1 points of it."
    } else if rules.ur().is_some() {
        "Once the game is solved, they are exact."
    } else if with_game!(rules, game => game.solver().is_some()) {
        "Where it can search to the very end, they are exact, and say so."
    } else {
        "We have no solution of this game, so they can be wrong."
    };
    widgets::note(ui, format!("These are Champion's estimates. {why}"));
    solve_button(ui, shown, rules, asks);
}

pub fn stored_tables(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    widgets::section(ui, "Solved tables");
    if IS_BROWSER {
        let words = "A browser has no room for the solved game. Here Champion is the coach, and moves for Perfect.";
        return widgets::note(ui, words);
    }
    let solving = shown.solutions.solving().map(|(rules, _)| rules.set());
    for stored in shown.solutions.stored.iter().filter(|stored| solving != Some(stored.set)) {
        let name = match stored
            .counters
            .and_then(|counters| stored.set.standard().with_counters(counters))
        {
            Some(rules) => Rules::from(rules).title(),
            None => format!("{}, unfinished", sentence_case(stored.set.name())),
        };
        let delete = |ui: &mut Ui| widgets::button(ui, "Delete", vec2(64.0, 28.0)).clicked();
        let deletes = widgets::field(ui, format!("{name}, {}", size(stored.bytes)), delete);
        asks.ask_if(deletes, Intent::DeleteTable(stored.clone()));
    }
    solve_button(ui, shown, shown.current.rules(), asks);
}

/// It is there only for rules that lack a table and could be solved now.
fn solve_button(ui: &mut Ui, shown: &Shown, rules: Rules, asks: &mut Asks) {
    let can_solve = !IS_BROWSER && shown.solutions.solving().is_none();
    if let Some(ur) = rules.ur().filter(|_| can_solve && shown.solutions.lacks(rules)) {
        asks.row(ui, [(&format!("Solve {}…", rules.title()), Intent::OfferSolve(ur).into())]);
    }
}
