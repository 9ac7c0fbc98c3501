//! The player's accuracy, game by game, worked out while the menu shows it.

use std::collections::HashMap;

use bevy::{prelude::*, tasks::Task};
use jiff::Timestamp;

use super::{
    history::Archive,
    intent::Intent,
    preferences::Preferences,
    signals::{Busy, take_finished},
    solutions::Solutions,
    states::{Screen, Step},
};
use crate::{
    ai::pool,
    analysis::review::Account,
    jobs::{self, playing::ReviewGame},
};

/// The champion takes a few seconds over each game.
const MOST_GAMES: usize = 50;

pub fn plugin(app: &mut App) {
    app.init_resource::<Accuracies>();
    app.add_systems(Update, measure.run_if(in_state(Screen::Menu)).in_set(Step::Saving));
    app.add_systems(OnExit(Screen::Menu), |mut accuracies: ResMut<Accuracies>| {
        (accuracies.is_wanted, accuracies.task) = (false, None)
    });
}

/// When a game began, and whether it is the champion that judges it.
type Key = (Timestamp, bool);

#[derive(Resource, Default)]
pub struct Accuracies {
    /// One for each of the latest finished, unassisted games against the computer that offered a choice, the earliest first.
    pub games: Vec<Account>,
    /// How many more have yet to be judged.
    pub waiting: usize,
    pub has_estimates: bool,
    pub is_wanted: bool,
    known: HashMap<Key, Account>,
    task: Option<Task<(Key, Account)>>,
}

fn measure(
    mut accuracies: ResMut<Accuracies>,
    mut intents: MessageReader<Intent>,
    (archive, solutions, preferences): (Res<Archive>, Res<Solutions>, Res<Preferences>),
    mut busy: MessageWriter<Busy>,
) {
    let accuracies = &mut *accuracies;
    accuracies.is_wanted |=
        intents.read().filter(|intent| matches!(intent, Intent::MeasureAccuracy)).count() > 0;
    if !accuracies.is_wanted {
        return;
    }
    accuracies.known.extend(take_finished(&mut accuracies.task));
    (accuracies.games, accuracies.waiting, accuracies.has_estimates) = default();
    let games = archive.history.played(preferences.game).map(|(_, game)| game);
    let games = games.filter(|game| game.details.aids.is_empty() && game.session.is_over());
    for (game, seat) in games.filter_map(|game| Some((game, game.lone_person()?))).take(MOST_GAMES)
    {
        let solution = solutions.of(game.rules());
        let key = (game.details.started, solution.is_none());
        accuracies.has_estimates |= solution.is_none();
        if let Some(account) = accuracies.known.get(&key) {
            accuracies.games.extend(account.accuracy().map(|_| account));
            continue;
        }
        accuracies.waiting += 1;
        accuracies.task.get_or_insert_with(|| {
            let review = jobs::run(ReviewGame { game: game.clone(), solution: solution.cloned() });
            pool::start(None).spawn(async move { (key, review.await.account(seat)) })
        });
    }
    accuracies.games.reverse();
    if accuracies.task.is_some() {
        busy.write(Busy);
    }
}
