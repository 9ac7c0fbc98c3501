//! What a record says about its game, besides the moves.

pub const MOST_TAGS: usize = 100;
const LONGEST_TEXT: usize = 1_000;

/// The tags that have a meaning here. A tag that is named after a side names its player.
pub mod tag {
    pub const START_TIME: &str = "StartTime";
    pub const DICE_SEED: &str = "DiceSeed";
    pub const DICE_HASH: &str = "DiceHash";
    /// `manual`, where the throws were typed in.
    pub const DICE: &str = "Dice";
    /// How many opening rolls were made before the dice were sealed.
    pub const GIVEN: &str = "DiceFrom";
    /// The id of a game that was played through a server.
    pub const ONLINE_GAME: &str = "OnlineGame";
    /// These three make the seed of such a game. The hash was shown before the players drew their numbers.
    pub const SERVER_HASH: &str = "ServerHash";
    pub const SERVER_SECRET: &str = "ServerSecret";
    pub const PLAYER_NUMBERS: &str = "PlayerNumbers";
    pub const ASSISTED: &str = "Assisted";
    /// Why an engine or an online player lost a game that it did not finish.
    pub const FORFEIT: &str = "Forfeit";
    /// A last roll with which no move was made.
    pub const UNPLAYED_ROLL: &str = "UnplayedRoll";
    pub use crate::rules::script::{RESULT, TERMINATION};
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TagError {
    #[error("the record is over the limit of {MOST_TAGS} tags")]
    TooMany,
    #[error("a tag is over the limit of {LONGEST_TEXT} characters")]
    TooLong,
}

/// Names in any letter case, and their values: each one line that is safe to print.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        let one_line = |text: &str| text.replace(char::is_control, " ").trim().to_owned();
        let name = one_line(name);
        self.take(&name);
        self.0.push((name, one_line(&value.to_string())));
    }

    /// [`set`](Self::set), for a tag from a file.
    pub fn admit(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        if self.0.len() >= MOST_TAGS {
            return Err(TagError::TooMany);
        }
        if [name, value].iter().any(|text| text.chars().nth(LONGEST_TEXT).is_some()) {
            return Err(TagError::TooLong);
        }
        self.set(name, value);
        Ok(())
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(self.0.remove(index).1)
    }
}
