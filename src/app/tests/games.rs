//! What holds for every game.

use std::fs;

use bevy::{state::state::State, tasks::block_on};

use super::{Bare, Heard};
use crate::{
    agents::{library::HUMAN, player::Player},
    app::{
        appraisal::Appraiser,
        coach::Advice,
        ga::{Control, Simulation, adoption, editor::Editor, exhibition::Exhibition},
        history::Archive,
        intent::{Intent, Source},
        picking::Picks,
        replay::Replay,
        roster::Roster,
        states::{Pause, Phase, Screen},
    },
    archive::{form::Form, saved_game::Aid, settings::Pace, standings::next_rung},
    games::{GameName, Rules},
    rules::{
        Game,
        chance::{Draw, Seed},
        picture::{Gesture, Pictured},
    },
    session::record::Fairness,
    testing::test_file,
};

/// Each game in a window of its own, at a person's first choice.
pub(super) fn each_game(players: [&str; 2]) -> impl Iterator<Item = Bare> {
    let games = ["finkel:2", "connect4", "ludo", "ludo:4", "checkers", "othello", "amazons"];
    games.into_iter().map(move |name| Bare::playing(name, players))
}

impl Bare {
    fn playing(name: &str, players: [&str; 2]) -> Self {
        println!("playing {name}");
        let mut game = Self::new();
        game.configure(|settings| (settings.pace, settings.auto_roll) = (Pace::Instant, true));
        game.start(name.parse::<Rules>().unwrap(), players);
        game.rest();
        game
    }

    /// Clicks on the spots with these names.
    fn click(&mut self, names: &str) {
        let rules = self.current().rules();
        for name in names.split(' ') {
            let is_named = |&spot: &_| rules.spot_name(0, spot).as_deref() == Some(name);
            self.ask(Intent::Pick(rules.spots().into_iter().find(is_named).unwrap()));
        }
    }
}

#[test]
fn a_game_is_played_out_by_clicks_through_undo_and_redo_and_saved_whole() {
    for mut game in each_game([HUMAN, "random"]) {
        let mut last_choice = None;
        game.play_out(|game| {
            if game.awaits_choice() && game.get::<Picks>().spots.is_empty() {
                let now = game.moment();
                if let Some(earlier) = last_choice.replace(now.clone()) {
                    for (intent, expected) in [(Intent::Undo, earlier), (Intent::Redo, now)] {
                        game.send(intent);
                        assert_eq!(game.moment(), expected);
                    }
                }
            }
        });
        game.ask(Intent::Undo);
        assert!(game.session().is_over());
        assert_eq!(game.saved_games(), [game.current().game.clone()]);
        assert!(game.problems().is_empty() && game.get::<Heard>().refusals.is_empty());
    }
}

/// A whole game of Ur leaves the hand and comes home, and one of Checkers has jumps.
#[test]
fn a_game_is_played_out_by_dragging() {
    for mut game in each_game([HUMAN, HUMAN]) {
        let (rules, mut noise) = (game.current().rules(), Seed(2).stream());
        let under_pointer = |spot| rules.spot_at(rules.place(spot));
        game.play_out(|game| {
            while game.awaits_choice() {
                let (moves, index) = (game.session().moves(), game.plays().len());
                let chosen = moves[noise.below(moves.len())];
                let Gesture { clicks, route } = rules.gesture(game.current().position(), chosen);
                game.send(Intent::Drop(
                    under_pointer(route[0]),
                    under_pointer(route[route.len() - 1]),
                ));
                if rules.game() == GameName::Amazons && game.plays().len() == index {
                    game.send(Intent::Pick(clicks[2][0]));
                }
                assert_eq!(game.plays()[index].1, chosen);
            }
        });
    }
}

#[test]
fn a_move_of_several_clicks_can_be_refused_changed_and_taken_back() {
    let mut game = Bare::playing("amazons", [HUMAN, HUMAN]);
    game.click("a7");
    assert_eq!(game.get::<Heard>().refusals.len(), 1);
    game.click("a4 d1 d7 d7");
    assert_eq!(game.get::<Picks>().spots.len(), 1);
    game.click("d8");
    game.send(Intent::Unpick);
    game.click("d7 d1");
    game.shown();
    assert_eq!(game.session().write_moves(), "d1-d7/d1");
}

#[test]
fn a_resignation_and_a_win_in_a_rematch_count_under_the_persons_name() {
    for mut game in each_game([HUMAN, "greedy"]) {
        // In Ur only a win with all the counters climbs.
        let rules =
            game.current().rules().ur().map_or(game.current().rules(), |_| Rules::default());
        let mut noise = Seed(1).stream();
        let (name, ladder) = (rules.game(), rules.facts().ladder);
        game.configure(|settings| settings.light_name = "Ann".parse().unwrap());
        game.start(rules, [HUMAN, ladder[0]]);
        game.rest();
        game.make_first_move();
        game.ask(Intent::Resign(0));
        assert_eq!(
            (game.phase(), game.saved_games()[0].result_in_words()),
            (Some(Phase::Over), "Ann resigned".into())
        );
        assert_eq!(next_rung(name, game.get::<Archive>().standings(name)), Some(ladder[0]));

        let (adviser, mut games) = (Player::named(name, "evolved"), 1);
        while game.session().winner() != Some(0) {
            game.send(Intent::NextGame);
            assert!(game.plays().is_empty() && games < 20);
            game.play_out(|game| {
                if game.awaits_choice() {
                    game.make(block_on(adviser.choose(game.session(), &mut noise, None)).unwrap());
                }
            });
            games += 1;
        }
        let game = game.relaunch();
        let standings = game.get::<Archive>().standings(name);
        let [row] = standings else { panic!("{standings:?}") };
        assert_eq!((&*row.player, row.wins, row.draws + row.losses), ("Ann", 1, games - 1));
        assert_eq!(next_rung(name, standings), Some(ladder[1]));
    }
}

#[test]
fn the_champion_gives_a_hint_and_the_chances() {
    for mut game in each_game([HUMAN, "greedy"]) {
        game.ask(Intent::Hint);
        let Advice::Hint(hint) = *game.get() else { panic!("no hint") };
        assert!(hint.is_estimate && game.session().moves().contains(&hint.best));
        assert_eq!(game.aids(), [Aid::Hints]);

        game.configure(|settings| settings.chance_bar = true);
        game.rest();
        let rules = game.current().rules();
        let chances = &game.get::<Appraiser>().chances(rules, true).unwrap()[..rules.seats()];
        let is_certain = chances.contains(&0.0);
        assert_eq!(is_certain, hint.proven.is_some(), "{chances:?}");
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-6, "{chances:?}");
    }
}

#[test]
fn a_move_is_reviewed_analysed_and_tried_again_with_its_roll() {
    for mut game in each_game([HUMAN, HUMAN]) {
        let (rules, index, before) = (game.current().rules(), game.plays().len(), game.shown());
        game.make_first_move();
        let (session, (roll, chosen)) = (game.session().clone(), game.plays()[index]);
        game.ask(Intent::OpenReplay(game.path()));
        game.ask(Intent::Study(index));
        assert_eq!((game.screen(), game.shown()), (Screen::Replay, before.clone()));
        assert_eq!(game.get::<Replay>().studied().unwrap().chosen, chosen);

        let branch = Box::new(session.branch(index, Some(roll)));
        game.send(Intent::Analyse(branch.clone()));
        game.make(chosen);
        assert_eq!((game.screen(), game.shown()), (Screen::Analysis, session.write_position()));

        game.ask(Intent::PlayFrom(branch));
        assert_eq!(
            (game.shown(), game.session().roll(), game.aids()),
            (before, Some(roll), vec![Aid::SetUp])
        );
        game.make(chosen);
        game.ask(Intent::Resign(0));
        let fairness = game.saved_games()[0].record().check_dice().unwrap();
        assert_eq!(matches!(fairness, Fairness::Verified | Fairness::Partial), rules.has_dice());
    }
}

#[test]
fn a_game_is_exported_and_imported_in_every_form_and_deleted() {
    for mut game in each_game([HUMAN, "greedy"]) {
        game.make_first_move();
        let (saved, plays) = (game.current().game.clone(), game.plays());
        for &form in Form::all_for(saved.rules()) {
            let path = game.folder().root().join(format!("out{}", form.extension()));
            game.ask(Intent::OpenMenu);
            game.ask(Intent::Export(path.clone(), form, Box::new(saved.clone())));
            game.send(Intent::Import(Source::File(path), None));
            game.until(|game| game.screen() == Screen::Replay || !game.problems().is_empty());
            assert_eq!((game.problems(), game.plays()), (vec![], plays.clone()), "{form:?}");
        }
        game.ask(Intent::OpenMenu);
        assert!(game.saved_games().len() > 1);
        for entry in game.get::<Archive>().history.games.clone() {
            game.ask(Intent::Delete(entry.path));
        }
        assert!(game.saved_games().is_empty() && game.get::<Archive>().history.games.is_empty());
    }
}

#[test]
fn a_relaunch_continues_a_game_and_one_that_lacks_its_agent_waits_for_another() {
    for mut game in each_game([HUMAN, "greedy"]) {
        game.make_first_move();
        game.rest();
        let (left, path) = (game.moment(), game.path());
        let mut game = game.relaunch();
        game.continue_latest();
        assert_eq!((game.moment(), **game.get::<State<Pause>>()), (left.clone(), Pause::Running));

        let mut game = game.relaunch();
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("greedy", "gone")).unwrap();
        game.continue_latest();
        for seat in 1..game.current().rules().seats() {
            game.ask(Intent::Resume);
            game.make_first_move();
            assert_eq!(
                (game.moment(), **game.get::<State<Pause>>()),
                (left.clone(), Pause::Paused)
            );
            game.seat(seat, "random");
        }
        game.ask(Intent::Resume);
        game.make_first_move();
        game.until(|game| game.session().plays()[left.1..].iter().any(|play| play.seat == 1));
        assert_eq!(game.problems(), [""; 0]);
    }
}

#[test]
fn the_games_that_the_last_release_saved_are_listed_and_open() {
    let mut game = Bare::new();
    for name in GameName::ALL.into_iter().filter(|&name| name != GameName::Ur) {
        let text = fs::read(test_file(&format!("formats/other-games-1/{name}.game.ron"))).unwrap();
        game.drop_in(&format!("games/{name}/old.game.ron"), text);
        let entry = game.get::<Archive>().history.of_game(name).next().unwrap().clone();
        game.send(Intent::OpenReplay(entry.path.clone()));
        game.frames(1);
        assert_eq!(
            (game.screen(), game.shown()),
            (Screen::Replay, entry.game.session.write_position())
        );
        game.ask(Intent::Continue(entry.path));
        assert_eq!((game.screen(), game.session()), (Screen::Playing, &entry.game.session));
    }
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn computers_play_each_other_to_the_end() {
    for game in each_game(["greedy", "greedy"]) {
        assert_eq!(
            (game.phase(), game.shown()),
            (Some(Phase::Over), game.saved_games()[0].session.write_position())
        );
    }
}

#[test]
fn the_lab_turns_to_the_open_game_and_its_champion_is_played_and_kept() {
    let mut game = Bare::playing("ludo:3", [HUMAN, "greedy"]);
    let rules = game.current().rules();
    game.send(Intent::OpenSimulation);
    game.frames(2);
    let mut plan = game.get::<Simulation>().plan.clone();
    assert_eq!(
        (plan.config.rules, game.get::<Editor>().draft.species.game),
        (rules, GameName::Ludo)
    );
    (plan.config.method.population, plan.config.method.generations) = (6, Some(2));
    game.send(Control::Plan(Box::new(plan)));
    game.send(Control::Start);
    game.until(|game| game.get::<Simulation>().run.as_ref().is_some_and(|run| run.is_over()));
    game.send(Control::Watch(true));
    game.until(|game| game.get::<Exhibition>().wins != [0; 2]);

    let run = game.get::<Simulation>().run.as_ref().unwrap();
    let champion = run.config.champion(run.shown().unwrap());
    game.send(Control::Adopt(adoption::Request::Play(champion.clone().into(), rules)));
    game.rest();
    game.make_first_move();

    let mut game = game.relaunch();
    game.continue_latest();
    assert_eq!(game.current().game.players[2].agent().unwrap().file, champion);
    let own = |rules| game.get::<Roster>().own_for(rules).count();
    assert_eq!((own(Rules::default()), own(GameName::Ludo.standard())), (0, 1));
}
