//! The tutorial, the blind trial, replays and imports.

use std::{collections::HashSet, fs};

use bevy::prelude::*;

use super::{Bare, Heard};
use crate::{
    agents::library::HUMAN,
    app::{
        current::{Face, MASKS, Mode},
        exchange::Import,
        history::Archive,
        intent::{Intent, Source},
        lessons::LESSONS,
        replay::Replay,
        states::{Phase, Screen},
    },
    archive::{
        form::Form,
        saved_game::{Aid, SavedGame},
        settings::Pace,
        trial::{Experience, TrialDesign, Verdict},
    },
    games::{
        Rules,
        erased::Erasable,
        ur::{HAND, Ur, record},
    },
    rules::chance::Seed,
    session::record::Fairness,
    testing::{reference, test_file},
};

impl Bare {
    fn import(&mut self, source: Source, rules: Option<Rules>) {
        self.ask(Intent::Import(source, rules));
    }
}

#[test]
fn each_lesson_shows_what_it_says_whatever_the_learner_picks() {
    let mut game = Bare::new();
    game.configure(|settings| (settings.auto_roll, settings.manual_dice) = (true, true));
    let mut played = Vec::new();
    for (index, lesson) in LESSONS.iter().enumerate() {
        game.ask(Intent::Lesson(index));
        assert_eq!((&game.current().mode, game.plays().len()), (&Mode::Lesson(index), 0));
        let mut noise = Seed(1).stream();
        while game.current().beat().is_some() {
            game.act(&mut noise);
        }
        game.rest();
        game.ask(Intent::Roll);
        assert_eq!((game.plays().len(), game.session().roll()), (lesson.beats.len(), None));
        played.push(Ur::default().own_session(game.session()).plays().to_vec());
    }
    let effect = |lesson: usize, index: usize| {
        let play = &played[lesson][index];
        Ur::default().effect(&play.before, play.chosen)
    };
    assert_eq!(played[1][0].chosen.from(), HAND);
    assert!(effect(2, 0).rosette && played[2][1].seat == 0);
    assert!(effect(3, 0).captures);
    assert!(played[5][0].roll == 0 && played[5][0].chosen.is_pass());
    assert!(played[6][0].chosen.is_pass() && effect(6, 2).comes_home);
    assert_eq!(game.current().game.players[1].id(), "shepherd");
    assert_eq!(game.session().winner(), Some(0));

    for (lesson, from, expected) in [(3, HAND, "For this lesson"), (4, 6, "safe from capture")] {
        game.ask(Intent::Lesson(lesson));
        game.ask(Intent::Roll);
        game.send(game.on_square(from));
        assert!(game.get::<Heard>().refusals.last().unwrap().contains(expected));
    }
    assert!(!game.folder().games().exists());
}

pub(super) fn begin_trial(game: &mut Bare) {
    let design =
        TrialDesign { rules: Ur::default().with_counters(2).unwrap(), ..TrialDesign::standard() };
    game.ask(Intent::BeginTrial("Ann".parse().unwrap(), Experience::Some, design));
}

#[test]
fn a_trial_is_blind_and_unaided_and_can_be_left_at_any_point() {
    let mut game = Bare::new();
    game.configure(|settings| (settings.pace, settings.manual_dice) = (Pace::Instant, true));
    begin_trial(&mut game);
    let leave_and_resume = |game: Bare| {
        let mut game = game.relaunch();
        game.ask(Intent::Continue(game.get::<Archive>().history.trials[0].0.clone()));
        game
    };
    let rate = Intent::Rate(Verdict { ratings: [1, 2, 3, 4], remark: default() });
    let mut met = HashSet::new();
    for mask in MASKS {
        game.reach_choice(1);
        let before = (game.moment(), game.current().game.players.clone());
        let person = Intent::Seat(1, game.player(HUMAN));
        for intent in [Intent::Undo, Intent::ShowRisks(true), person, rate.clone()] {
            game.ask(intent);
        }
        game = leave_and_resume(game);
        assert_eq!((game.moment(), game.current().game.players.clone()), before);
        assert_eq!((game.current().title(1), game.current().face(1)), (mask, Face::Masked));
        assert_eq!(game.aids(), []);
        met.insert(game.current().game.players[1].id().to_owned());

        game.play_out(|_| {});
        game = leave_and_resume(game);
        assert_eq!(game.phase(), Some(Phase::Over));
        game.ask(rate.clone());
    }
    assert_eq!(met, ["aggressive", "bespoke", "evolved"].map(String::from).into());

    let mut game = game.relaunch();
    let history = &game.get::<Archive>().history;
    assert!(history.games.is_empty() && history.trials[0].1.current().is_none());
    assert!(history.trials[0].1.rounds.iter().all(|round| round.game.details.seconds > 0));
    let sheet = game.folder().root().join("results.csv");
    game.ask(Intent::ExportTrials(sheet.clone()));
    assert_eq!(fs::read_to_string(sheet).unwrap().matches(",Ann,some,finkel:2,").count(), 3);
}

#[test]
fn no_pace_and_no_click_hurries_a_trials_opponent() {
    let mut game = Bare::new();
    game.configure(|settings| settings.pace = Pace::Instant);
    begin_trial(&mut game);
    let (mut frames, mut thoughts) = (0, Vec::new());
    game.play_out(|game| {
        game.app.world_mut().write_message(Intent::Skip);
        match (game.phase(), game.current().is_persons_turn()) {
            (Some(Phase::Choosing), false) => frames += 1,
            _ if frames > 0 => thoughts.push(std::mem::take(&mut frames)),
            _ => {}
        }
    });
    assert!(thoughts.len() > 5 && thoughts.iter().all(|&frames| frames >= 4), "{thoughts:?}");
}

#[test]
fn a_replay_shows_every_position_in_any_order_and_runs_to_its_end() {
    let mut game = Bare::new();
    game.configure(|settings| settings.pace = Pace::Instant);
    game.start("blitz:3".parse::<Rules>().unwrap(), ["greedy", "random"]);
    game.play_out(|_| {});
    let (record, path) = (game.session().clone(), game.path());
    game.ask(Intent::OpenReplay(path));
    assert_eq!(
        (game.screen(), &game.get::<Replay>().fairness),
        (Screen::Replay, &Ok(Fairness::Verified))
    );
    let stops = record.plays().len() + 1;
    for rolls in (0..2 * stops).map(|step| step * step % stops) {
        game.send(Intent::Seek(rolls));
        assert_eq!(game.shown(), record.after(rolls).write_position());
    }
    game.ask(Intent::RunReplay(true));
    assert_eq!(game.shown(), record.write_position());

    game.ask(Intent::PlayFrom(Box::new(record.branch(9, None))));
    assert_eq!(
        (game.session().position_after(0), game.aids()),
        (record.position_after(9), vec![Aid::SetUp])
    );
}

#[test]
fn a_replay_goes_back_to_the_result_that_it_was_opened_from() {
    let mut game = Bare::new();
    game.configure(|settings| settings.pace = Pace::Instant);
    game.start("finkel:1".parse::<Rules>().unwrap(), [HUMAN, "random"]);
    game.play_out(|_| {});
    let (session, path) = (game.session().clone(), game.path());
    for _ in 0..2 {
        game.ask(Intent::OpenReplay(path.clone()));
        game.ask(Intent::Seek(3));
        game.ask(Intent::CloseReplay);
        assert_eq!((game.phase(), game.session()), (Some(Phase::Over), &session));
    }
    game.ask(Intent::OpenMenu);
    game.ask(Intent::OpenReplay(path));
    game.ask(Intent::CloseReplay);
    assert_eq!(game.screen(), Screen::Menu);
}

#[test]
fn an_import_opens_joins_the_past_games_once_and_exports_again() {
    let mut game = Bare::new();
    let rgn = reference("games/aseb.rgn");
    game.import(Source::File(test_file("reference/games/aseb.rgn")), None);
    game.import(Source::Text(rgn.clone()), None);
    assert_eq!((game.screen(), game.shown()), (Screen::Replay, "0/3,5,8,9/1 0/-/5 d".into()));

    let (path, record) =
        (game.folder().root().join("out.json"), SavedGame::clone(&game.get::<Replay>().entry.game));
    game.ask(Intent::Export(path.clone(), Form::Json, Box::new(record)));
    assert_eq!(
        record::read(&fs::read_to_string(path).unwrap(), None).unwrap().0,
        record::read(&rgn, None).unwrap().0
    );

    game.ask(Intent::OpenMenu);
    let mut game = game.relaunch();
    let [entry] = &game.get::<Archive>().history.games[..] else { panic!() };
    game.ask(Intent::Delete(entry.path.clone()));
    assert!(game.relaunch().get::<Archive>().history.games.is_empty());
}

#[test]
fn an_ambiguous_import_asks_for_its_rules_and_an_illegal_one_says_why() {
    let mut game = Bare::new();
    game.import(Source::Text("1. A@A2 / C@C3 2. A@A2".into()), None);
    assert!(game.problems()[0].contains("move 3 in turn 2"));
    game.import(Source::Text("1. A@A2 / C@C3".into()), None);
    let (source, fits) = game.get::<Import>().ambiguous.clone().unwrap();
    assert_eq!(game.screen(), Screen::Menu);
    game.import(source, Some(fits[1].into()));
    assert_eq!(game.shown(), "4/3/0 4/2/0 l");
}
