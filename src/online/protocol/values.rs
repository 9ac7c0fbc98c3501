//! The small values in messages, each of which is checked as it is read.

use std::{fmt, ops::Deref, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_security::{GeneralSecurityProfile, skeleton};

use crate::{
    engine::{NotAClock, TimeControl, milliseconds},
    entropy::fresh_dice_seed,
    storage::label::Label,
    suggest::excerpt,
};

/// A name as a server gives it, which is only ever shown or sent back.
pub type Title = Label<1, 100>;

/// The name of a player or a room, as someone has chosen it.
#[derive(Clone, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct Name<const LONGEST: usize>(String);

pub type PlayerName = Name<24>;
pub type RoomName = Name<60>;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NameError {
    #[error("a name has 1 to {0} characters")]
    Length(usize),
    #[error("a name begins with a letter or a digit")]
    Start,
    #[error("a name is made of letters, digits, spaces and - _ . ', and cannot hold {0:?}")]
    Character(char),
}

impl<const LONGEST: usize> FromStr for Name<LONGEST> {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let composed: String = text.chars().take(8 * LONGEST).nfkc().collect();
        let words: Vec<_> = composed.split(' ').filter(|word| !word.is_empty()).collect();
        // Phones and word processors curl an apostrophe as it is typed.
        let name = words.join(" ").replace('’', "'");
        let is_letter =
            |c: char| c.identifier_allowed() && (c.is_alphanumeric() || is_combining_mark(c));
        match name.chars().find(|&c| !is_letter(c) && !" -_.'".contains(c)) {
            Some(other) => Err(NameError::Character(other)),
            None if !(1..=LONGEST).contains(&name.chars().count()) => {
                Err(NameError::Length(LONGEST))
            }
            None if !name.starts_with(char::is_alphanumeric) => Err(NameError::Start),
            None => Ok(Self(name)),
        }
    }
}

/// The same for names that differ only in case, or in letters that look alike.
pub fn name_key(name: &str) -> String {
    let folded = name.nfkc().collect::<String>().to_uppercase().to_lowercase();
    skeleton(&folded).collect::<String>().to_lowercase()
}

impl<const LONGEST: usize> Deref for Name<LONGEST> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const LONGEST: usize> fmt::Display for Name<LONGEST> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Too long to guess, so whoever knows it may see the game. It is safe as a file's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct GameId(String);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a game's id, which is 8 to 32 letters and digits")]
pub struct NotAGameId(String);

impl GameId {
    pub fn fresh() -> Self {
        Self(hex::encode(&fresh_dice_seed().0[..8]))
    }
}

impl FromStr for GameId {
    type Err = NotAGameId;

    fn from_str(text: &str) -> Result<Self, NotAGameId> {
        let is_id =
            (8..=32).contains(&text.len()) && text.bytes().all(|c| c.is_ascii_alphanumeric());
        is_id.then(|| Self(text.to_ascii_lowercase())).ok_or_else(|| NotAGameId(excerpt(text)))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A private room's code, such as `4829-1305`, in the form that the server knows it by.
pub fn room_code(typed: &str) -> Option<String> {
    let (first, second) = typed.trim().split_once(['-', '–', ' '])?;
    let is_half = |half: &str| half.len() == 4 && half.bytes().all(|c| c.is_ascii_digit());
    (is_half(first) && is_half(second)).then(|| format!("{first}-{second}"))
}

/// The code that eight digits are, with or without its hyphen.
pub fn loose_room_code(typed: &str) -> Option<String> {
    let joined = || {
        typed
            .trim()
            .split_at_checked(4)
            .and_then(|(first, second)| room_code(&format!("{first}-{second}")))
    };
    room_code(typed).or_else(joined)
}

/// Written `none`, or as seconds: `300+3`.
#[derive(Clone, Copy, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub enum Clock {
    None,
    /// In milliseconds.
    Timed {
        start: u64,
        increment: u64,
    },
}

impl From<TimeControl> for Clock {
    fn from(time: TimeControl) -> Self {
        match time {
            TimeControl::Clock { start, increment } => Self::Timed {
                start: milliseconds(start).max(1),
                increment: milliseconds(increment),
            },
            TimeControl::EachMove(_) => Self::None,
        }
    }
}

impl FromStr for Clock {
    type Err = NotAClock;

    fn from_str(text: &str) -> Result<Self, NotAClock> {
        if text == "none" { Ok(Self::None) } else { text.parse::<TimeControl>().map(Self::from) }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::None => f.write_str("none"),
            Self::Timed { start, increment } => {
                write!(f, "{}+{}", start as f64 / 1e3, increment as f64 / 1e3)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_script_are_taken_as_they_are_typed() {
        for (typed, name) in [
            ("  Ada   L. ", "Ada L."),
            ("Zoe\u{308}", "Zoë"),
            ("O’Neil", "O'Neil"),
            ("ليلى", "ليلى"),
            ("प्रिया", "प्रिया"),
            ("太郎_2", "太郎_2"),
        ] {
            assert_eq!(&*typed.parse::<PlayerName>().unwrap(), name);
        }
    }

    #[test]
    fn markup_control_characters_and_formulas_are_no_names() {
        let long = "a".repeat(25);
        for typed in [
            "<b>",
            "a\u{1b}[2J",
            "a\nb",
            "a\u{202e}b",
            "a\u{200b}",
            "a\u{3164}",
            "=1",
            "-a",
            "a@b",
            " ",
            &long,
        ] {
            assert!(typed.parse::<PlayerName>().is_err(), "{typed:?}");
        }
    }

    #[test]
    fn names_that_look_alike_have_one_key() {
        for (one, other) in
            [("alice", "ALICE"), ("alice", "\u{430}lice"), ("Straße", "STRASSE"), ("bob", "b0b")]
        {
            assert_eq!(name_key(one), name_key(other));
        }
        assert_ne!(name_key("zoe"), name_key("zoë"));
    }

    #[test]
    fn a_clock_reads_back_as_it_is_written() {
        for text in ["none", "300+3", "0.5+0.05"] {
            assert_eq!(text.parse::<Clock>().unwrap().to_string(), text);
        }
    }
}
