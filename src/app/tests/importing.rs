//! Other programs' records and collections.

use std::fs;

use super::{Bare, Heard};
use crate::{
    agents::library,
    app::{
        exchange::Import,
        history::Archive,
        intent::{Intent, Source},
        preferences::Preferences,
        replay::Replay,
        roster::Roster,
        signals::Notice,
        states::Screen,
    },
    archive::{form::Form, saved_game::SavedGame, settings::Pace, share},
    games::{GameName, Rules},
    storage::document::Document,
    testing::test_file,
};

fn case(name: &str) -> String {
    fs::read_to_string(test_file(&format!("cases/{name}"))).unwrap()
}

impl Bare {
    fn replayed(&self) -> &SavedGame {
        &self.get::<Replay>().entry.game
    }

    fn titles(&self) -> Option<&[Result<String, String>]> {
        self.get::<Import>().listing.as_ref().map(|listing| &listing.titles[..])
    }
}

#[test]
fn a_record_or_a_position_is_pasted_whichever_game_is_open() {
    let mut game = Bare::new();
    for (open, name, plays) in [
        (GameName::Ur, "checkers/fen.pdn", 21),
        (GameName::ConnectFour, "othello/set-up.ggf", 50),
        (GameName::Ludo, "othello/board.txt", 0),
        (GameName::Othello, "ur/version-1.json", 32),
        (GameName::Amazons, "amazons/numbered.txt", 21),
        (GameName::Othello, "checkers/comments.pdn", 24),
    ] {
        game.ask(Intent::OpenMenu);
        game.send(Intent::ChooseRules(open.standard()));
        game.send(Intent::Import(Source::Text(case(name)), None));
        game.until(|game| game.screen() == Screen::Replay || !game.problems().is_empty());
        assert_eq!(
            (game.problems(), game.replayed().session.plays().len()),
            (vec![], plays),
            "{name}"
        );
    }
    let is_told =
        |notice: &Notice| matches!(notice, Notice::Done(words) if words.contains("4 comments"));
    assert!(game.get::<Heard>().notices.iter().any(is_told));
}

#[test]
fn a_collection_opens_as_a_list_in_which_only_a_sound_game_is_picked() {
    let mut game = Bare::new();
    let text = case("checkers/several-games.pdn").replace("9-14 24-20", "9-14 24-21");
    game.ask(Intent::Import(Source::Text(text.clone()), None));
    let [Ok(first), Err(fault), Ok(_)] = game.titles().unwrap() else { panic!() };
    assert_eq!(first, "Player A v Player B, Club night, 2024.??.??. Player B won, 50 moves");
    assert!(fault.starts_with("game 2, line 19: move 2 cannot be `24-21`"), "{fault}");
    for index in [1, 3] {
        game.ask(Intent::PickImported(index));
        assert_eq!((game.screen(), game.titles().is_some()), (Screen::Menu, true));
    }
    game.ask(Intent::CancelImport);
    assert_eq!(game.titles(), None);

    game.ask(Intent::Import(Source::Text(text), None));
    game.send(Intent::PickImported(2));
    game.until(|game| game.screen() == Screen::Replay);
    assert_eq!((game.titles(), game.replayed().session.plays().len()), (None, 31));
}

#[test]
fn an_export_keeps_an_earlier_record_and_leaves_any_other_file() {
    let mut game = Bare::new();
    let (folder, several) = (tempfile::tempdir().unwrap(), case("checkers/several-games.pdn"));
    let saved = crate::archive::collection::parse_game(&several, None).unwrap().0;
    let path = |name: &str| folder.path().join(name);
    for (name, text) in [("club.pdn", &*several), ("notes.pdn", "Buy milk.")] {
        fs::write(path(name), text).unwrap();
        game.ask(Intent::Export(path(name), Form::of(&path(name)).unwrap(), saved.clone().into()));
    }
    assert_eq!(fs::read_to_string(path("club-2.pdn")).unwrap(), several);
    assert_eq!(fs::read_to_string(path("notes.pdn")).unwrap(), "Buy milk.");
    assert!(
        matches!(game.problems()[..], [problem] if problem.contains("is not a record of a game"))
    );
}

#[test]
fn a_link_opens_its_game_or_seats_its_agent() {
    let mut game = Bare::new();
    let link = |text: &str| Source::Text(share::link("https://example.org/", text).unwrap());
    game.ask(Intent::Import(link(&case("ur/version-1.json")), None));
    assert_eq!(game.replayed().session.plays().len(), 32);

    let agent = library::built_in(GameName::Othello, "evolved").unwrap();
    game.send(Intent::Import(link(&agent.file.to_text()), None));
    game.until(|game| game.screen() == Screen::Playing);
    assert_eq!(game.current().rules().game(), GameName::Othello);
    assert_eq!(game.current().game.players[1].mind(), Some(&agent.file.mind));
}

#[test]
fn an_exported_agent_and_an_export_of_all_the_data_are_imported_as_any_file_is() {
    let (mut from, mut to, place) = (Bare::new(), Bare::new(), tempfile::tempdir().unwrap());
    let [agent, all] = ["sage.agent.ron", "all.zip"].map(|name| place.path().join(name));
    let sage = library::built_in(GameName::Ur, "sage").unwrap().file.clone();
    let own = |game: &Bare| game.get::<Roster>().own_for(Rules::default()).count();
    from.ask(Intent::ExportAgent(agent.clone(), sage.into()));
    from.send(Intent::Import(Source::File(agent), None));
    from.until(|game| own(game) == 1);
    from.ask(Intent::Import(Source::Text(case("ur/version-1.json")), None));
    from.configure(|settings| settings.pace = Pace::Slow);
    from.rest();
    from.ask(Intent::ExportAll(all.clone()));

    to.send(Intent::Import(Source::File(all), None));
    to.until(|game| own(game) == 1 && game.get::<Archive>().history.games.len() == 1);
    assert_eq!((to.get::<Preferences>().pace, to.problems()), (Pace::Slow, vec![]));
}
