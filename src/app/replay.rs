//! Steps through a past game, to and fro.

use bevy::{prelude::*, tasks::Task};

use super::{
    clock::Clock,
    current::{CurrentGame, Mode},
    history::Archive,
    intent::Intent,
    launch::Launch,
    own_file::OwnFile,
    setup::NextGame,
    signals::{Busy, take_finished},
    solutions::Solutions,
    states::{Screen, Step},
};
use crate::{
    analysis::{judgement::Judgement, review::Review},
    archive::{history::Entry, saved_game::SavedGame},
    jobs::{self, playing::ReviewGame},
    rules::Game,
    session::{
        Event,
        record::{DiceError, Fairness},
        tags::Tags,
    },
};

const STEP_SECONDS: f32 = 1.1;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (open, (review, steer, close).chain().run_if(resource_exists::<Replay>))
            .chain()
            .in_set(Step::Setup),
    );
    app.add_systems(OnExit(Screen::Replay), |mut commands: Commands| {
        commands.remove_resource::<Replay>()
    });
}

#[derive(Resource)]
pub struct Replay {
    pub entry: Entry,
    /// What the game says of its dice, and whether that holds.
    pub tags: Tags,
    pub fairness: Result<Fairness, DiceError>,
    /// How many plays lead to the position that is shown.
    pub cursor: usize,
    /// The champion judges, unless there is a table.
    pub review: Option<Review>,
    reviewing: Option<Task<Review>>,
    is_studying: bool,
    /// The finished game whose result it was opened from.
    origin: Option<CurrentGame>,
    /// While it runs by itself, how long the position has been showing.
    running: Option<f32>,
}

impl Replay {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn length(&self) -> usize {
        self.entry.game.session.plays().len()
    }

    pub fn studied(&self) -> Option<&Judgement> {
        self.review.as_ref()?.plays.get(self.cursor).filter(|_| self.is_studying)
    }

    fn current(&self) -> CurrentGame {
        let (game, next) = (&self.entry.game, self.entry.game.session.plays().get(self.cursor));
        let mut session =
            if next.is_some() { game.session.after(self.cursor) } else { game.session.unsealed() };
        if let Some(next) = next.filter(|_| self.is_studying && game.rules().has_dice()) {
            session.observe(&Event::Rolled(next.roll));
        }
        let mut shown = SavedGame::new(session, game.players.clone());
        shown.details.handovers.clone_from(&game.details.handovers);
        CurrentGame::new(shown, Mode::Replay, None)
    }
}

fn open(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    (archive, current, launch): (Res<Archive>, Res<CurrentGame>, Res<Launch>),
    mut next: ResMut<NextGame>,
) {
    for intent in intents.read() {
        let Intent::OpenReplay(path) = intent else { continue };
        let Some(entry) = archive.history.games.iter().find(|entry| entry.path == *path) else {
            continue;
        };
        let record = entry.game.record();
        let (fairness, cursor) = (record.check_dice(), record.session.plays().len());
        info!(rules = %entry.game.rules(), plays = cursor, "a replay has begun");
        let is_its_result = current.session().is_over()
            && current.file.as_ref().is_some_and(|file| file.path == *path);
        // With a file that is yet to be claimed, so that the replay can still delete it or go on with it.
        let file = Some(OwnFile::new(&launch.folder, path.clone()));
        let origin =
            is_its_result.then(|| CurrentGame { file, is_revisited: true, ..current.clone() });
        let replay = Replay {
            entry: entry.clone(),
            tags: record.tags,
            fairness,
            cursor,
            review: None,
            reviewing: None,
            is_studying: false,
            origin,
            running: None,
        };
        next.another_game(replay.current());
        commands.insert_resource(replay);
    }
}

fn close(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    replay: Res<Replay>,
    mut next: ResMut<NextGame>,
) {
    if intents.read().filter(|intent| matches!(intent, Intent::CloseReplay)).count() > 0 {
        match replay.origin.clone() {
            Some(finished) => next.another_game(finished),
            None => commands.set_state(Screen::Menu),
        }
    }
}

fn review(mut replay: ResMut<Replay>, solutions: Res<Solutions>, mut busy: MessageWriter<Busy>) {
    if let Some(review) = take_finished(&mut replay.reviewing) {
        replay.review = Some(review);
    }
    let solution = solutions.of(replay.entry.game.rules());
    if replay.review.as_ref().is_some_and(|review| !review.is_estimate || solution.is_none()) {
        return;
    }
    if replay.reviewing.is_none() {
        let (game, solution) = (SavedGame::clone(&replay.entry.game), solution.cloned());
        replay.reviewing = Some(jobs::spawn(ReviewGame { game, solution }));
    }
    busy.write(Busy);
}

fn steer(
    mut intents: MessageReader<Intent>,
    mut replay: ResMut<Replay>,
    (time, clock): (Res<Time>, Res<Clock>),
    mut next: ResMut<NextGame>,
    mut busy: MessageWriter<Busy>,
) {
    let (before, end) = ((replay.cursor, replay.is_studying), replay.length());
    for intent in intents.read() {
        match *intent {
            Intent::Seek(plays) | Intent::Study(plays) => {
                (replay.cursor, replay.running) = (plays.min(end), None);
                replay.is_studying = matches!(intent, Intent::Study(_));
            }
            Intent::RunReplay(runs) => {
                (replay.running, replay.is_studying) = (runs.then_some(0.5 * STEP_SECONDS), false);
                replay.cursor %= if runs { end.max(1) } else { usize::MAX };
            }
            _ => {}
        }
    }
    // Even the instant pace leaves each move in sight.
    let step = clock.delta.min(4.0 * time.delta_secs());
    if let Some(shown_for) = replay.running.map(|shown_for| shown_for + step) {
        replay.cursor = end.min(replay.cursor + usize::from(shown_for >= STEP_SECONDS));
        replay.running = (replay.cursor < end).then_some(shown_for % STEP_SECONDS);
        busy.write(Busy);
    }
    if (replay.cursor, replay.is_studying) != before {
        next.same_game(replay.current());
    }
}
