//! The saved game's file, `NAME.game.ron`.
//!
//! Format 2 adds fields to format 1 of the games other than Ur, and a game that needs none of them is
//! still written as format 1.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    first_format::FirstUrGame,
    move_list::MoveList,
    saved_game::{Details, SavedGame},
    validation::{SaveError, at_most, built_in_agent, own_agent, restore},
};
use crate::{
    agents::{
        AgentFile, Player,
        library::{self, HUMAN},
    },
    rules::{Game, Seat, chance::Seed, dice_seed::DiceSeed},
    session::{
        Command, Event,
        tags::{MOST_TAGS, Tags},
    },
    storage::{
        document::{self, Document, Flaw, Format},
        label::{Label, Nickname},
    },
};

/// Enough that a few too many are refused as more than the game has seats.
const MOST_PLAYERS: usize = 16;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    #[serde(deserialize_with = "at_most::<_, _, MOST_PLAYERS>")]
    players: Vec<StoredPlayer>,
    /// A seed that is one number, as `--seed` gives.
    dice: Option<u64>,
    /// The furthest that the game has come. The `undos` lead back from there.
    line: MoveList,
    #[serde(default, skip_serializing_if = "is_default")]
    seed: Option<DiceSeed>,
    #[serde(default, skip_serializing_if = "is_default")]
    given: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    roll: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    resigned: Option<Seat>,
    /// How many plays each undo left, and whether the next had been rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    undos: Vec<(usize, bool)>,
    #[serde(default, skip_serializing_if = "is_default")]
    details: Details,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "at_most::<_, _, MOST_TAGS>"
    )]
    tags: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPlayer {
    /// `human`, or an agent's name.
    name: Label<0, 400>,
    /// A user's own agent is stored whole, because its file may change or go.
    #[serde(default, skip_serializing_if = "is_default")]
    own: Option<AgentFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    nickname: Nickname,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Stored {
    fn of(game: &SavedGame) -> Self {
        let rules = game.rules();
        let player = |player: &Player| {
            let own = player.agent().filter(|&agent| {
                // An engine is stored by its name alone, so that opening a game never runs a command.
                !agent.is_engine()
                    && library::built_in(rules.game(), &agent.name).as_ref() != Some(agent)
            });
            let nickname =
                if let Player::Person(name) = player { name.clone() } else { Nickname::default() };
            StoredPlayer {
                name: Label::trimmed(&player.stored_name()),
                own: own.map(|agent| agent.file.clone()),
                nickname,
            }
        };
        let (mut furthest, mut undos) = (game.session.clone(), Vec::new());
        while furthest.can_redo() {
            undos.insert(0, (furthest.plays().len(), furthest.roll().is_some()));
            furthest.observe(&Event::Redone);
        }
        let stored = Self {
            format: 2,
            players: game.players.iter().map(player).collect(),
            dice: game.short_seed,
            line: MoveList::of(&furthest),
            seed: furthest.seed().filter(|_| game.short_seed.is_none()),
            given: furthest.given(),
            roll: furthest.roll().filter(|_| rules.has_dice()),
            resigned: furthest.resigned(),
            undos,
            details: game.details.clone(),
            tags: game.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        };
        let is_plain = rules.ur().is_none()
            && is_default(&(stored.seed, stored.given, stored.roll, stored.resigned))
            && is_default(&stored.details)
            && !furthest.is_set_up()
            && stored.undos.is_empty()
            && stored.tags.is_empty()
            && stored.players.iter().all(|player| player.nickname.is_empty());
        Self { format: if is_plain { 1 } else { 2 }, ..stored }
    }

    fn game(self) -> Result<SavedGame, SaveError> {
        Format::<2>::try_from(self.format)?;
        let mut session = self.line.play()?;
        let rules = *session.game();
        let seed =
            self.dice.map(|short| Seed(short).into()).or(self.seed).map(|seed| (seed, self.given));
        restore(&mut session, self.roll, seed, self.undos)?;
        self.resigned
            .map(|seat| session.apply(seat, Command::Resign))
            .transpose()
            .map_err(|cause| SaveError::Field("resigned", cause))?;
        if self.players.len() != rules.seats() {
            return Err(SaveError::Seats(rules, self.players.len()));
        }
        let player = |StoredPlayer { name, own, nickname }| match own {
            Some(file) => own_agent(&name, file, rules),
            None if &*name == HUMAN => Ok(Player::Person(nickname)),
            None => Ok(built_in_agent(&name, rules)),
        };
        let players = self.players.into_iter().map(player).collect::<Result<_, _>>()?;
        let mut tags = Tags::default();
        self.tags.iter().try_for_each(|(name, value)| tags.admit(name, value))?;
        Ok(SavedGame { session, players, short_seed: self.dice, details: self.details, tags })
    }
}

impl Serialize for SavedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.game().map_err(D::Error::custom)
    }
}

impl Document for SavedGame {
    type Format = Format<2>;

    fn migrate(text: &str) -> Option<Result<Self, Flaw>> {
        Some(document::parse::<FirstUrGame>(text).map(|migrated| migrated.0))
    }
}
