//! Reads format 1 of Ur's saved game, which had other fields than the file that all games now share.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::Deserialize;

use super::{
    saved_game::{Aid, Details, SavedGame, Series},
    validation::{SaveError, at_most, built_in_agent, own_agent, restore},
};
use crate::{
    agents::{AgentFile, Player},
    games::{erased::Erasable, ur::record},
    rules::{dice_seed::DiceSeed, script::MAX_ROLLS},
    storage::{
        document::Format,
        label::{Label, Nickname},
    },
};

#[derive(Deserialize)]
#[serde(try_from = "Stored")]
pub struct FirstUrGame(pub SavedGame);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "SavedGame")]
struct Stored {
    #[serde(rename = "format")]
    _format: Format<1>,
    started: Timestamp,
    last_played: Timestamp,
    seconds: u32,
    players: Players,
    seed: Option<DiceSeed>,
    aids: BTreeSet<Aid>,
    series: Score,
    now: Moment,
    /// The latest last.
    #[serde(deserialize_with = "at_most::<_, _, MAX_ROLLS>")]
    undone: Vec<Moment>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Players {
    controllers: [Controller; 2],
    names: [Nickname; 2],
}

#[derive(Deserialize)]
enum Controller {
    Person,
    BuiltIn(Label<0, 400>),
    Own(String, Box<AgentFile>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Series")]
struct Score {
    target: u8,
    wins: [u8; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Moment {
    /// In RGN.
    record: String,
    roll: Option<u8>,
}

impl TryFrom<Stored> for FirstUrGame {
    type Error = SaveError;

    fn try_from(stored: Stored) -> Result<Self, SaveError> {
        let Stored {
            started,
            last_played,
            seconds,
            players,
            aids,
            series: Score { target, wins },
            ..
        } = stored;
        let read =
            |moment: &Moment| Ok((record::read(&moment.record, None)?.0.session, moment.roll));
        let moments: Vec<_> = stored
            .undone
            .iter()
            .chain([&stored.now])
            .map(read)
            .collect::<Result<_, SaveError>>()?;
        let ((furthest, roll), earlier) = (&moments[0], &moments[1..]);
        if earlier.iter().any(|(moment, _)| *moment != furthest.after(moment.plays().len())) {
            return Err(SaveError::Undone);
        }
        let mut session = furthest.game().any_session(furthest);
        let undos =
            earlier.iter().map(|(moment, roll)| (moment.plays().len(), roll.is_some())).collect();
        restore(&mut session, *roll, stored.seed.map(|seed| (seed, 0)), undos)?;
        let player = |(controller, name)| match controller {
            Controller::Person => Ok(Player::Person(name)),
            Controller::BuiltIn(name) => Ok(built_in_agent(&name, *session.game())),
            Controller::Own(name, file) => own_agent(&name, *file, *session.game()),
        };
        let players = players
            .controllers
            .into_iter()
            .zip(players.names)
            .map(player)
            .collect::<Result<_, _>>()?;
        let series = Series { target, wins: [wins[0], wins[1], 0, 0] };
        let details =
            Details { started, last_played, seconds, aids, series, handovers: Vec::new() };
        Ok(Self(SavedGame { details, ..SavedGame::new(session, players) }))
    }
}
