use std::fs;

use super::Bare;
use crate::{
    agents::{AgentFile, characters, ladder, library::HUMAN},
    app::{
        history::Archive,
        intent::Intent,
        lineup::Lineup,
        preferences::Preferences,
        roster::Roster,
        strength::{Strengths, Unrated},
    },
    archive::settings::Pace,
    games::Rules,
    storage::document::Document,
    testing::{reference, ur_agent},
};

impl Bare {
    pub(super) fn drop_in(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder().root().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self.ask(Intent::LookInFolder);
    }

    pub(super) fn own_agents(&self) -> Vec<&str> {
        self.get::<Roster>().own_for(Rules::default()).map(|agent| agent.name.as_str()).collect()
    }

    /// The rating that the menu shows, once it is known.
    pub(super) fn strength(&mut self, name: &str) -> Result<f64, Unrated> {
        let agent = self.player(name).agent().unwrap().clone();
        let rating =
            |game: &Self| game.get::<Strengths>().rating(game.get::<Preferences>().rules(), &agent);
        self.until(|game| rating(game) != Err(Unrated::Measuring));
        rating(self).map(|rating| rating.points)
    }

    fn seated(&self) -> [String; 2] {
        let players = self.get::<Lineup>().players(Rules::default(), self.get::<Preferences>());
        [0, 1].map(|seat| players[seat].id().into())
    }
}

#[test]
fn a_copy_of_a_built_in_agent_is_given_its_place_on_the_ladder() {
    let mut game = Bare::new();
    for name in ["greedy", "bespoke", "perfect"] {
        game.drop_in(&format!("agents/my-{name}.agent.ron"), ur_agent(name).file.to_text());
    }
    for name in ["greedy", "bespoke"] {
        let stored = ladder::rating(Rules::default(), name).unwrap().points;
        assert_eq!(game.strength(name), Ok(stored));
        let measured = game.strength(&format!("my-{name}")).unwrap();
        assert!((measured - stored).abs() < 25.0, "{name}: {measured} and {stored}");
    }
    assert_eq!(game.strength("my-perfect"), Err(Unrated::NeedsTable));
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn an_agent_is_renamed_with_its_comments_kept_and_unseated_when_it_is_deleted() {
    let mut game = Bare::new();
    let text = format!("// \"Sample\" is my first.\n{}", reference("sample.agent.ron"));
    game.drop_in("agents/pet.agent.ron", &text);
    game.seat(1, "pet");
    game.ask(Intent::RenameAgent("pet".into(), "My \"Rex\"".parse().unwrap()));
    let path = game.folder().agents().join("pet.agent.ron");
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        text.replace(": \"Sample\"", ": \"My \\\"Rex\\\"\"")
    );
    assert_eq!(game.player("pet").name(), "My \"Rex\"");
    game.ask(Intent::DeleteAgent("pet".into()));
    assert!(!path.exists() && game.own_agents().is_empty());
    let game = game.relaunch();
    assert_eq!((game.seated(), game.problems()), ([HUMAN, "shepherd"].map(String::from), vec![]));
}

#[test]
fn a_character_keeps_its_rung_through_a_relaunch_and_under_other_rules() {
    let mut game = Bare::new();
    game.seat(1, "lion@scribe");
    let mut game = game.relaunch();
    assert_eq!(game.seated(), [HUMAN, "lion@scribe"]);
    let blitz: Rules = "blitz".parse().unwrap();
    game.send(Intent::ChooseRules(blitz));
    game.ask(Intent::NewGame);
    let seated = game.relaunch();
    let (_, saved) = seated.get::<Archive>().to_continue(blitz.game()).unwrap();
    assert_eq!(saved.players[1].agent(), characters::at(blitz, "lion", "scribe").as_ref());
}

#[test]
fn a_dropped_file_appears_however_it_was_saved_and_goes_when_removed() {
    let mut game = Bare::new();
    let sample = reference("sample.agent.ron");
    let windows = format!("\u{feff}{}", sample.replace('\n', "\r\n").replace("1.0,", "1,"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    game.drop_in("agents/a#b.agent.ron", &sample);
    game.drop_in("agents/marked.agent.ron", &windows);
    game.drop_in("agents/notepad.agent.ron.txt", utf16);
    game.drop_in("Ζεύς v1.2.agent.ron", &sample);
    assert_eq!(game.own_agents(), ["a#b", "marked", "notepad", "Ζεύς v1.2"]);
    let expected = AgentFile::parse(&sample).unwrap();
    assert!(game.get::<Roster>().own_for(Rules::default()).all(|agent| agent.file == expected));

    fs::remove_dir_all(game.folder().agents()).unwrap();
    game.ask(Intent::LookInFolder);
    assert_eq!(game.own_agents(), ["Ζεύς v1.2"]);
}

#[test]
fn a_broken_file_is_reported_once_and_skipped_until_it_is_mended() {
    let mut game = Bare::new();
    let sample = reference("sample.agent.ron");
    game.drop_in("agents/bad.agent.ron", sample.replace("0.509", "NaN"));
    game.drop_in("agents/huge.agent.ron", sample.clone() + &" ".repeat(16 << 20));
    game.drop_in("agents/sound.agent.ron", &sample);
    assert_eq!(game.own_agents(), ["sound"]);
    let [bad, huge] = game.problems()[..] else { panic!("{:?}", game.problems()) };
    assert!(bad.contains("bad.agent.ron, line 7, in `capture`"), "{bad}");
    assert!(huge.contains("huge.agent.ron: the file is over the limit of 16 MB"), "{huge}");

    game.drop_in("agents/bad.agent.ron", &sample);
    assert_eq!(game.own_agents(), ["bad", "sound"]);
}

#[test]
fn a_seated_agent_follows_its_file() {
    let mut game = Bare::new();
    let sample = reference("sample.agent.ron");
    game.drop_in("agents/pet.agent.ron", &sample);
    game.seat(1, "pet");
    game.drop_in("agents/pet.agent.ron", sample.replace("\"Sample\"", "\"Renamed\""));
    game.send(Intent::NewGame);
    assert_eq!(game.current().title(1), "Renamed");
}

#[test]
fn choices_last_until_the_next_launch_and_a_lost_agent_is_reported() {
    let mut game = Bare::new();
    let rules = "aseb:2".parse().unwrap();
    game.drop_in("agents/pet.agent.ron", reference("sample.agent.ron"));
    game.seat(0, "rush");
    game.seat(1, "pet");
    game.send(Intent::ChooseRules(rules));
    game.configure(|settings| settings.pace = Pace::Quick);

    let game = game.relaunch();
    assert_eq!(game.seated(), ["rush", "pet"]);
    assert_eq!(game.current().rules(), rules);
    assert_eq!(game.get::<Preferences>().pace, Pace::Quick);

    fs::remove_dir_all(game.folder().agents()).unwrap();
    let game = game.relaunch();
    assert_eq!(game.seated(), ["rush", "shepherd"]);
    assert_eq!(game.problems(), ["`pet` last played Dark, but is no longer among the agents."]);
}

#[test]
fn damaged_settings_are_reported_and_the_game_starts() {
    let mut game = Bare::new();
    game.drop_in("settings.ron", "(rules: ");
    let game = game.relaunch();
    assert_eq!(game.seated(), [HUMAN, "shepherd"]);
    assert!(game.problems()[0].contains("kept as settings.unread-1.ron"));
}
