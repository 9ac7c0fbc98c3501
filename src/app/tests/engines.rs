use super::Bare;
use crate::{
    app::{engines::EngineCheck, intent::Intent, roster::Roster},
    games::{GameName, Rules},
    testing::test_file,
};

impl Bare {
    fn add_engine(&mut self, fault: &str) {
        self.ask(Intent::AddEngine(format!(
            "python3 '{}' {fault}",
            test_file("engines/faulty.py").display()
        )));
    }

    fn engines(&self, game: GameName) -> Vec<&str> {
        self.get::<Roster>().engines_for(game).map(|engine| engine.name.as_str()).collect()
    }
}

#[test]
fn an_engine_is_added_only_if_it_answers_and_is_kept_until_it_is_removed() {
    let mut game = Bare::new();
    game.ask(Intent::AddEngine("./missing".into()));
    assert!(game.get::<EngineCheck>().problem.as_ref().unwrap().contains("could not be run"));
    (0..2).for_each(|_| game.add_engine("none"));
    game.seat(1, "engine:none-2");
    let mut game = game.relaunch();
    assert_eq!(game.engines(GameName::Ur), ["engine:none", "engine:none-2"]);
    assert_eq!((game.engines(GameName::Ludo), game.problems()), (vec![], vec![]));
    game.ask(Intent::DeleteAgent("engine:none-2".into()));
    let game = game.relaunch();
    assert_eq!((game.engines(GameName::Ur), game.problems()), (vec!["engine:none"], vec![]));
}

#[test]
fn a_saved_game_holds_no_command_and_goes_on_with_the_engine_of_that_name() {
    let mut game = Bare::new();
    game.add_engine("none");
    game.start("finkel:2".parse::<Rules>().unwrap(), ["engine:none", "greedy"]);
    game.seat(1, "human");
    game.until(|game| !game.session().plays().is_empty());
    let path = game.path();
    let mut game = game.relaunch();
    assert!(!std::fs::read_to_string(&path).unwrap().contains("faulty"));
    game.ask(Intent::Continue(path));
    game.seat(1, "greedy");
    game.until(|game| game.session().is_over());
    assert_eq!(
        (game.current().game.players[0].id(), game.session().resigned()),
        ("engine:none", None)
    );
}

#[test]
fn an_engine_that_errs_forfeits_with_its_reason() {
    let mut game = Bare::new();
    game.add_engine("illegal");
    game.start(Rules::default(), ["engine:illegal", "greedy"]);
    game.until(|game| game.session().is_over());
    assert_eq!(game.current().game.result_in_words(), "illegal forfeited");
    assert!(game.problems()[0].contains("not a legal move"));
}
