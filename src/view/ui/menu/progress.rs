//! The player's rating and accuracy over time, and the record against each opponent.

use bevy_egui::egui::{Label, RichText, Ui};

use crate::{
    agents::ladder,
    analysis::judgement::{accuracy, score},
    app::{Accuracies, Intent},
    rules::Game,
    view::ui::{
        asks::Asks,
        chart::Chart,
        rules,
        shown::Shown,
        solving, strength,
        theme::{self, GOLD, SKY},
        widgets,
    },
    wording::counted,
};

/// The line of accuracy is over this many games.
const RECENT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tab {
    Rating,
    Accuracy,
    Records,
}

pub fn show(ui: &mut Ui, shown: &Shown, accuracies: &Accuracies, asks: &mut Asks) {
    widgets::remembering(
        ui,
        "tab",
        || Tab::Rating,
        |ui, tab| {
            let tabs = [Tab::Rating, Tab::Accuracy, Tab::Records];
            *tab = widgets::segmented(ui, &tabs, *tab, super::options::named).unwrap_or(*tab);
            match tab {
                Tab::Rating => rating(ui, shown),
                Tab::Accuracy => accuracy_over_time(ui, shown, accuracies, asks),
                Tab::Records => records(ui, shown),
            }
        },
    );
    ui.add_space(6.0);
    widgets::note(
        ui,
        "A game counts if it is finished, with no hint, undo, manual dice or change of players.",
    );
}

fn rating(ui: &mut Ui, shown: &Shown) {
    let rules = shown.preferences.rules().usual();
    let (ratings, rungs) = (shown.archive.ratings(rules), ladder::rungs(rules));
    widgets::paragraph(ui, theme::title(strength::of_player(shown, rules), 21.0));
    if let Some(&latest) = ratings.last() {
        let all =
            || ratings.iter().map(|rating| rating.points).chain(rungs.iter().map(|rung| rung.1));
        let range = [all().fold(f64::MAX, f64::min) - 30.0, all().fold(f64::MIN, f64::max) + 30.0];
        let marks: Vec<_> = rungs.iter().map(|(name, points)| (*points, name.clone())).collect();
        let chart = Chart::new(ui, 230.0, 1..=ratings.len(), "Game", range, &marks);
        chart.line(ratings.iter().map(|rating| rating.points), GOLD);
        let games = counted(ratings.len() as u64, "game");
        widgets::note(ui, format!("From {games}. {}", strength::explained(rules, latest)));
    }
    if rules.ur().is_some() {
        widgets::note(ui, rules::too_few_counters(rules));
    } else if shown.preferences.rules().seats() > 2 {
        widgets::note(ui, "Only a game of two is rated.");
    }
}

fn accuracy_over_time(ui: &mut Ui, shown: &Shown, accuracies: &Accuracies, asks: &mut Asks) {
    asks.ask_if(!accuracies.is_wanted, Intent::MeasureAccuracy);
    let games = &accuracies.games;
    let recent = |end: usize| {
        let some = &games[end.saturating_sub(RECENT)..end];
        let losses = (
            some.iter().map(|game| game.loss).sum(),
            some.iter().map(|game| game.random_loss).sum(),
        );
        accuracy(losses.0, losses.1).map_or(0.0, score)
    };
    if !games.is_empty() {
        let latest = match games.len() {
            1 => "game".into(),
            played => format!("{} games", played.min(RECENT)),
        };
        ui.label(theme::title(
            format!("{:.0} out of 100, in your last {latest}", recent(games.len())),
            21.0,
        ));
        let marks = [0.0, 20.0, 40.0, 60.0, 80.0, 100.0].map(|mark| (mark, mark.to_string()));
        let chart = Chart::new(ui, 180.0, 1..=games.len(), "Game", [0.0, 100.0], &marks);
        for (number, game) in (1..).zip(games) {
            chart.painter.circle_filled(
                chart.at(number, game.accuracy().map_or(0.0, score)),
                2.5,
                SKY,
            );
        }
        chart.line((1..=games.len()).map(recent), GOLD);
        widgets::note(
            ui,
            "Each dot is a game, and the line is the last ten. Perfect play scores 100, and moving at random 20.",
        );
    }
    if accuracies.waiting > 0 {
        widgets::note(ui, format!("Going through {}…", counted(accuracies.waiting as u64, "game")));
    } else if games.is_empty() {
        ui.label("No game counts yet.");
    }
    if accuracies.has_estimates {
        solving::explain_estimates(ui, shown, asks);
    }
}

fn records(ui: &mut Ui, shown: &Shown) {
    let standings = shown.archive.standings(shown.preferences.game);
    for row in standings {
        ui.add(
            Label::new(theme::title(format!("{} v {}", row.player, row.opponent), 19.0)).truncate(),
        );
        ui.add_space(-6.0);
        ui.label(RichText::new(row.in_words()).color(GOLD));
        ui.separator();
    }
    if standings.is_empty() {
        ui.label("No game counts yet.");
    }
}
