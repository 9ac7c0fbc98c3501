//! The choices that the window remembers between launches.

use std::{collections::BTreeMap, io::ErrorKind};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    agents::library::HUMAN,
    games::{GameName, Rules, ur::Ur},
    rules::{MOST_SEATS, Seat, picture::Stone},
    storage::{
        DataFolder,
        atomic::WriteError,
        document::{Document, Format, InvalidField, ReadError},
        label::Nickname,
    },
};

pub const TEXT_SCALES: [u8; 5] = [100, 125, 150, 175, 200];
pub const LONGEST_MATCH: u8 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    Slow,
    Normal,
    Quick,
    Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Starter {
    Light,
    Dark,
    Lot,
    Alternate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameChoices {
    rules: Rules,
    /// The names of agents, or `human`, by seat.
    players: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
enum SettingError {
    #[error("`{0}` is a number from {1} to {2}, not {3}")]
    Range(&'static str, u8, u8, u8),
    #[error("`{0}` is one of {1:?}")]
    Stone(&'static str, [Stone; 4]),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub format: Format<2>,
    /// The game that the menu shows.
    pub game: GameName,
    /// Ur's rules and players. Those of the other games are in `other_games`.
    rules: Ur,
    light: String,
    dark: String,
    other_games: BTreeMap<GameName, GameChoices>,
    /// The names of the people in each seat, in any game.
    pub light_name: Nickname,
    pub dark_name: Nickname,
    pub third_name: Nickname,
    pub fourth_name: Nickname,
    /// Ur's counters. Light's are pale and dark's deep, so that the sides never differ by hue alone.
    pub light_colour: Stone,
    pub dark_colour: Stone,
    pub starter: Starter,
    pub match_wins: u8,
    pub manual_dice: bool,
    pub pace: Pace,
    pub auto_roll: bool,
    pub auto_move: bool,
    pub show_route: bool,
    pub chance_bar: bool,
    pub tutor: bool,
    /// The two volumes and the text scale are in percent.
    pub music_volume: u8,
    pub effects_volume: u8,
    pub text_scale: u8,
    pub reduce_motion: bool,
    pub full_screen: bool,
    /// The window's width and height, once it has been resized.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<[u16; 2]>,
}

impl Document for Settings {
    type Format = Format<2>;
    const MOST_MEGABYTES: u64 = 1;

    fn check(&self) -> Result<(), InvalidField> {
        for (field, value, least, most) in [
            ("match_wins", self.match_wins, 1, LONGEST_MATCH),
            ("music_volume", self.music_volume, 0, 100),
            ("effects_volume", self.effects_volume, 0, 100),
            ("text_scale", self.text_scale, 100, 200),
        ] {
            if !(least..=most).contains(&value) {
                return Err(InvalidField::new(
                    field,
                    SettingError::Range(field, least, most, value),
                ));
            }
        }
        for (field, stone, allowed) in [
            ("light_colour", self.light_colour, Stone::PALE),
            ("dark_colour", self.dark_colour, Stone::DEEP),
        ] {
            if !allowed.contains(&stone) {
                return Err(InvalidField::new(field, SettingError::Stone(field, allowed)));
            }
        }
        Ok(())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format,
            game: GameName::Ur,
            other_games: BTreeMap::new(),
            third_name: Nickname::default(),
            fourth_name: Nickname::default(),
            rules: Ur::default(),
            light: HUMAN.into(),
            dark: "shepherd".into(),
            light_name: Nickname::default(),
            dark_name: Nickname::default(),
            light_colour: Stone::Shell,
            dark_colour: Stone::Jet,
            starter: Starter::Light,
            match_wins: 1,
            manual_dice: false,
            pace: Pace::Normal,
            auto_roll: false,
            auto_move: false,
            show_route: false,
            chance_bar: false,
            tutor: false,
            music_volume: 40,
            effects_volume: 80,
            text_scale: 100,
            reduce_motion: false,
            full_screen: false,
            window: None,
        }
    }
}

#[derive(Default)]
pub struct Loaded {
    pub settings: Settings,
    /// What to tell the user.
    pub problem: Option<String>,
    /// The file could be neither read nor set aside, so saving would destroy it.
    pub keep_file: bool,
}

impl Settings {
    pub fn is_coached(&self) -> bool {
        self.chance_bar || self.tutor
    }

    pub fn names(&self) -> [&Nickname; MOST_SEATS] {
        [&self.light_name, &self.dark_name, &self.third_name, &self.fourth_name]
    }

    pub fn names_mut(&mut self) -> [&mut Nickname; MOST_SEATS] {
        [&mut self.light_name, &mut self.dark_name, &mut self.third_name, &mut self.fourth_name]
    }

    /// The chosen rules of the chosen game.
    pub fn rules(&self) -> Rules {
        self.rules_of(self.game)
    }

    pub fn rules_of(&self, game: GameName) -> Rules {
        self.choices(game).rules
    }

    /// Chooses their game too.
    pub fn choose_rules(&mut self, rules: Rules) {
        self.game = rules.game();
        self.set_choices(GameChoices { rules, ..self.choices(self.game) });
    }

    /// The name of whoever was last chosen for a seat of a game.
    pub fn player(&self, game: GameName, seat: Seat) -> String {
        self.choices(game).players.swap_remove(seat)
    }

    /// For the chosen game.
    pub fn set_player(&mut self, seat: Seat, name: &str) {
        let mut choices = self.choices(self.game);
        choices.players[seat] = name.into();
        self.set_choices(choices);
    }

    pub fn stone(&self, rules: Rules, seat: Seat) -> Stone {
        if rules.ur().is_some() {
            [self.light_colour, self.dark_colour][seat]
        } else {
            rules.facts().sides[rules.side(seat)].1
        }
    }

    /// With a player for every seat that there could be. At first a person meets the ladder's lowest rung.
    fn choices(&self, game: GameName) -> GameChoices {
        let mut choices =
            match self.other_games.get(&game).filter(|choices| choices.rules.game() == game) {
                _ if game == GameName::Ur => GameChoices {
                    rules: self.rules.into(),
                    players: vec![self.light.clone(), self.dark.clone()],
                },
                Some(choices) => choices.clone(),
                None => GameChoices { rules: game.standard(), players: vec![HUMAN.into()] },
            };
        choices.players.resize(MOST_SEATS, game.facts().ladder[0].into());
        choices
    }

    fn set_choices(&mut self, choices: GameChoices) {
        match choices.rules.ur() {
            Some(rules) => {
                (self.rules, self.light, self.dark) =
                    (rules, choices.players[0].clone(), choices.players[1].clone())
            }
            None => _ = self.other_games.insert(choices.rules.game(), choices),
        }
    }

    /// Writes only what differs from `before`, and so keeps what another copy has changed since.
    pub fn save_changes(&self, before: &Self, folder: &DataFolder) -> Result<(), WriteError> {
        let (storage, path) = (folder.storage(), &folder.settings());
        let merged = Self::load(storage, path).ok().and_then(|stored| {
            let [mut merged, before, after] =
                [&stored, before, self].map(|settings| json!(settings));
            let changed =
                after.as_object()?.iter().filter(|&(field, value)| before[field] != *value);
            changed.for_each(|(field, value)| merged[field] = value.clone());
            serde_json::from_value::<Self>(merged).ok()
        });
        storage.replace(path, &merged.as_ref().unwrap_or(self).to_text())
    }

    /// Falls back on the defaults, and sets a file that it cannot use aside under another name.
    pub fn open(folder: &DataFolder) -> Loaded {
        let (storage, path) = (folder.storage(), &folder.settings());
        let error = match Self::load(storage, path) {
            Ok(settings) => return Loaded { settings, ..Loaded::default() },
            Err(ReadError::Unreadable(_, cause))
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Loaded::default();
            }
            Err(error) => error,
        };
        let mut names = (1..).map(|copy: u32| format!("settings.unread-{copy}.ron"));
        let kept = storage.set_aside(path, &mut names);
        let kept = kept.inspect(|_| _ = storage.replace(path, &Self::default().to_text()));
        let (keep_file, fate) = match kept {
            Ok(kept) => (
                false,
                format!("the file is kept as {}", kept.file_name().unwrap_or_default().display()),
            ),
            Err(_) => (true, "the file is left as it is".into()),
        };
        let problem = Some(format!("Using the default settings; {fate}. {error}"));
        Loaded { settings: Self::default(), problem, keep_file }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{storage::Disk, testing::test_file};

    #[test]
    fn format_1_opens_whole() {
        let (settings, text) =
            Settings::load_with_text(&Disk, &test_file("formats/settings-1.ron")).unwrap();
        assert_eq!(settings.rules.to_string(), "blitz:3");
        assert_eq!(
            (&*settings.light, &*settings.dark, settings.pace),
            ("rush", HUMAN, Pace::Quick)
        );
        assert_eq!((&*settings.dark_name, settings.match_wins), ("Ζεύς", 3));
        let written = settings.to_text();
        assert!(
            text.lines().all(|line| line.contains("format") || written.contains(line)),
            "{written}"
        );
    }

    #[test]
    fn format_2_opens_whole() {
        let (settings, text) =
            Settings::load_with_text(&Disk, &test_file("formats/settings-2.ron")).unwrap();
        assert_eq!(
            (settings.rules().to_string(), settings.player(GameName::Ludo, 2)),
            ("ludo:3".into(), "seven".into())
        );
        assert_eq!(settings.to_text(), text);
    }

    #[test]
    fn two_copies_keep_each_others_changes() {
        let home = tempfile::tempdir().unwrap();
        let (folder, usual) = (DataFolder::at(home.path()), Settings::default());
        Settings { match_wins: 3, ..usual.clone() }.save_changes(&usual, &folder).unwrap();
        Settings { auto_roll: true, ..usual.clone() }.save_changes(&usual, &folder).unwrap();
        assert_eq!(
            Settings::read(&folder.settings()).unwrap(),
            Settings { match_wins: 3, auto_roll: true, ..usual }
        );
    }

    #[test]
    fn every_damaged_file_is_reported_and_kept() {
        let home = tempfile::tempdir().unwrap();
        let folder = DataFolder::at(home.path());
        assert_eq!(Settings::open(&folder).problem, None);
        for (copy, text, cause) in [
            (1, "(rules: \"finkle\")", "`finkel`"),
            (2, "(format: 9)", "newer"),
            (3, "(text_scale: 5)", "100 to 200"),
        ] {
            std::fs::write(folder.settings(), text).unwrap();
            let loaded = Settings::open(&folder);
            assert_eq!(loaded.settings, Settings::default());
            assert!(loaded.problem.unwrap().contains(cause));
            let kept = home.path().join(format!("settings.unread-{copy}.ron"));
            assert_eq!(std::fs::read_to_string(kept).unwrap(), text);
            assert_eq!(Settings::open(&folder).problem, None);
        }
    }
}
