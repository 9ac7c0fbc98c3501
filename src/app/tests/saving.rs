use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use super::{Bare, games::each_game, playing::PHASES};
use crate::{
    agents::library::HUMAN,
    app::{
        history::Archive,
        intent::Intent,
        preferences::Preferences,
        states::{Phase, Screen},
    },
    archive::{history::History, saved_game::SavedGame, settings::Pace},
    games::{
        GameName,
        ur::{RuleSet, Ur},
    },
    rules::{
        Game,
        chance::{Draw, Seed},
    },
    storage::DataFolder,
    testing::reference,
};

impl Bare {
    pub(super) fn continue_latest(&mut self) {
        let (path, _) = self.get::<Archive>().to_continue(self.get::<Preferences>().game).unwrap();
        self.send(Intent::Continue(path.into()));
        self.until(|game| game.screen() == Screen::Playing);
    }

    pub(super) fn saved_games(&self) -> Vec<SavedGame> {
        let history = History::read(&self.folder(), &[]);
        assert_eq!(history.damaged, []);
        history.games.iter().map(|entry| SavedGame::clone(&entry.game)).collect()
    }
}

#[test]
fn continue_brings_back_the_very_game_from_any_phase() {
    for phase in PHASES {
        let mut game = Bare::new();
        game.start(RuleSet::Blitz.standard(), ["random", "greedy"]);
        game.reach(phase);
        game.ask(Intent::Pause);
        let mut twin = Bare::new();
        twin.start(RuleSet::Blitz.standard(), ["random", "greedy"]);
        twin.play_out(|_| {});

        let left = game.current().game.clone();
        let mut game = game.relaunch();
        assert_eq!(game.saved_games(), [left]);
        game.continue_latest();
        game.play_out(|_| {});
        assert_eq!(game.plays(), twin.plays(), "{phase:?}");
    }
}

#[test]
fn continue_keeps_the_redo_and_an_agent_whose_file_has_gone() {
    let mut game = Bare::new();
    game.drop_in("agents/pet.agent.ron", reference("sample.agent.ron"));
    game.start(Ur::default(), [HUMAN, "pet"]);
    game.reach_choice(2);
    let (later, opponent) = (game.moment(), game.player("pet"));
    game.ask(Intent::Undo);
    let earlier = game.moment();
    fs::remove_dir_all(game.folder().agents()).unwrap();

    let mut game = game.relaunch();
    game.continue_latest();
    assert_eq!((game.moment(), &game.current().game.players[1]), (earlier, &opponent));
    game.ask(Intent::Redo);
    assert_eq!(game.moment(), later);
}

const VICTIM: &str = "UR_TEST_VICTIM";

/// Plays on for ever, and tells each number of actions once the player could have seen them.
fn play_until_killed(data: &Path) -> ! {
    let mut game = Bare::launch(data, None);
    game.configure(|settings| settings.pace = Pace::Instant);
    loop {
        match game.get::<Archive>().to_continue(GameName::Ur) {
            Some(_) => game.continue_latest(),
            None => game.start(Ur::default(), ["greedy", "random"]),
        }
        while game.phase() != Some(Phase::Over) {
            if matches!(game.phase(), Some(Phase::Choosing | Phase::AwaitingRoll)) {
                let game = &game.current().game;
                // A pass is no action of anyone's, and follows from the roll that was saved.
                let has_passed = game
                    .session
                    .plays()
                    .last()
                    .is_some_and(|play| game.rules().is_pass(play.chosen));
                println!(
                    "seen {} {}",
                    game.details.started,
                    actions(game) - usize::from(has_passed)
                );
            }
            game.frames(1);
        }
    }
}

fn actions(game: &SavedGame) -> usize {
    2 * game.session.plays().len() + usize::from(game.session.roll().is_some())
}

#[test]
fn a_kill_at_any_moment_loses_nothing_that_was_seen() {
    if let Some(data) = std::env::var_os(VICTIM) {
        play_until_killed(data.as_ref());
    }
    let (home, mut noise) = (tempfile::tempdir().unwrap(), Seed(1).stream());
    let this_test = std::thread::current().name().unwrap().to_owned();
    let mut earlier: Vec<SavedGame> = Vec::new();
    for _ in 0..100 {
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args([&this_test, "--exact", "--nocapture"])
            .env(VICTIM, home.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut seen = lines.filter_map(|line| Some(line.split_once("seen ")?.1.to_owned()));
        let first = seen.next().unwrap();
        std::thread::sleep(Duration::from_micros(noise.below(60_000) as u64));
        victim.kill().and_then(|()| victim.wait()).unwrap();

        let last = seen.last().unwrap_or(first);
        let (started, count) = last.split_once(' ').unwrap();
        let history = History::read(&DataFolder::at(home.path()), &[]);
        assert_eq!(history.damaged, []);
        let saved = |started| {
            history
                .played(GameName::Ur)
                .map(|(_, game)| game)
                .find(|game| game.details.started == started)
        };
        // A game in which nothing has been done yet need not be on the disk.
        let kept = saved(started.parse().unwrap()).map_or(0, actions);
        assert!(kept >= count.parse().unwrap(), "{kept} actions are kept of {last}");
        for game in earlier.iter().filter(|game| !game.is_blank()) {
            let later = saved(game.details.started).expect("an earlier game is still there");
            assert!(later.session.plays().starts_with(game.session.plays()));
        }
        earlier = history.played(GameName::Ur).map(|(_, game)| game.clone()).collect();
    }
    assert!(earlier.iter().map(actions).sum::<usize>() > 50);
}

#[test]
fn two_copies_keep_their_own_games_and_neither_can_take_the_others() {
    let mut first = Bare::new();
    first.start(Ur::default(), [HUMAN, "greedy"]);
    first.reach_choice(1);
    let mut second = first.second_copy();
    let path = second.get::<Archive>().to_continue(GameName::Ur).unwrap().0.to_owned();
    for intent in [Intent::Continue(path.clone()), Intent::Delete(path.clone())] {
        second.ask(intent);
    }
    assert_eq!((second.screen(), second.problems().len()), (Screen::Menu, 2));
    assert!(second.problems()[0].contains("another window"));

    second.start(RuleSet::Aseb.standard(), ["rush", "pack"]);
    let mut noise = Seed(1).stream();
    second.play_out(|_| {
        if first.plays().len() < 40 {
            first.act(&mut noise);
        }
    });
    first.rest();
    let saved = first.saved_games();
    assert!(
        saved.len() == 2
            && [&first, &second].iter().all(|copy| saved.contains(&copy.current().game))
    );

    let left = first.moment();
    drop(first);
    second.ask(Intent::Continue(path));
    assert_eq!(second.moment(), left);
}

#[test]
fn a_damaged_save_is_reported_and_kept() {
    for mut game in each_game([HUMAN, "greedy"]) {
        game.make_first_move();
        game.rest();
        let (rules, path) = (game.current().rules(), game.path());
        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, &text[..text.len() / 2]).unwrap();

        let mut game = game.relaunch();
        assert!(game.get::<Archive>().to_continue(rules.game()).is_none());
        assert!(game.problems()[0].starts_with("A save cannot be opened, and is kept"));
        game.ask(Intent::NewGame);
        game.make_first_move();
        game.rest();
        assert_eq!(fs::read_to_string(&path).unwrap(), text[..text.len() / 2]);
    }
}

#[test]
fn a_game_that_was_never_rolled_in_leaves_no_file() {
    let mut game = Bare::new();
    game.start(Ur::default(), [HUMAN, HUMAN]);
    game.start(Ur::default(), [HUMAN, HUMAN]);
    game.ask(Intent::OpenMenu);
    assert_eq!(fs::read_dir(game.folder().games()).unwrap().count(), 0);
}

#[test]
fn where_nothing_can_be_written_it_is_said_once_and_the_game_still_continues() {
    let home = tempfile::tempdir().unwrap();
    // Permissions would not stop the root user, but a file in the folder's place stops everyone.
    fs::write(home.path().join("data"), "").unwrap();
    let mut game = Bare::in_folder(home);
    game.start(Ur::default(), [HUMAN, "pack"]);
    game.reach_choice(2);
    let left = game.moment();
    for intent in [Intent::OpenMenu, Intent::LookInFolder] {
        game.ask(intent);
    }
    game.continue_latest();
    assert_eq!(game.moment(), left);
    let mut told: Vec<_> = game
        .problems()
        .iter()
        .map(|told| told.split(": cannot write").next().unwrap().to_owned())
        .collect();
    told.sort();
    assert_eq!(told, ["The game cannot be saved", "Your choices will not be remembered"]);
}
