//! A game as it is shown to others, and the check of its dice against their seal.
//!
//! The seed's hash can be shown before the game, and the seed itself once the game is over.

use super::{
    referee::{Session, WrongRoll},
    tags::{Tags, tag},
};
use crate::rules::{
    Game,
    dice_seed::{DiceSeed, DiceSeedError},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Record<G: Game> {
    pub session: Session<G>,
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Fairness {
    Verified,
    Partial,
    Sealed,
    Manual,
    Unknown,
}

impl Fairness {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Verified => "Every roll follows from the seed, and the seed matches its hash.",
            Self::Partial => {
                "The game was taken up from earlier moves. Every roll since follows from the seed, and the seed matches its hash."
            }
            Self::Sealed => "The seed is revealed when the game ends, and can be checked then.",
            Self::Manual => "The throws were entered by hand.",
            Self::Unknown => "The record has no seed to check its rolls against.",
        }
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DiceError {
    #[error(transparent)]
    Seed(#[from] DiceSeedError),
    #[error("the record has a dice seed, but no hash to hold it to")]
    NoHash,
    #[error("the dice seed does not match the hash: its own is {0}")]
    WrongHash(String),
    #[error("the server's secret does not match the hash that it showed at the start")]
    WrongSecret,
    #[error("the dice seed is not the one that the server's secret and the players' numbers make")]
    WrongMix,
    #[error(transparent)]
    Roll(#[from] WrongRoll),
}

impl<G: Game> Record<G> {
    /// What may be shown of a session: the hash of its dice, and their seed only if the game is over.
    pub fn of(session: &Session<G>, mut tags: Tags) -> Self {
        if let Some(seed) = session.seed().filter(|_| session.game().has_dice()) {
            [
                tag::DICE,
                tag::DICE_SEED,
                tag::GIVEN,
                tag::SERVER_HASH,
                tag::SERVER_SECRET,
                tag::PLAYER_NUMBERS,
            ]
            .into_iter()
            .for_each(|name| _ = tags.take(name));
            tags.set(tag::DICE_HASH, seed.hash());
            if session.given() > 0 {
                tags.set(tag::GIVEN, session.given());
            }
            if session.is_over() {
                tags.set(tag::DICE_SEED, seed);
            }
        }
        Self { session: session.unsealed(), tags }
    }

    /// How many opening rolls the seed does not answer for.
    pub fn given(&self) -> usize {
        self.tags.get(tag::GIVEN).and_then(|count| count.parse().ok()).unwrap_or(0)
    }

    pub fn check_dice(&self) -> Result<Fairness, DiceError> {
        let hash = self.tags.get(tag::DICE_HASH);
        let Some(seed) = self.tags.get(tag::DICE_SEED) else {
            let is_manual = |dice: &str| dice.eq_ignore_ascii_case("manual");
            return Ok(match hash {
                Some(_) => Fairness::Sealed,
                None if self.tags.get(tag::SERVER_HASH).is_some() => Fairness::Sealed,
                None if self.tags.get(tag::DICE).is_some_and(is_manual) => Fairness::Manual,
                None => Fairness::Unknown,
            });
        };
        let seed: DiceSeed = seed.parse()?;
        if !hash.ok_or(DiceError::NoHash)?.eq_ignore_ascii_case(&seed.hash()) {
            return Err(DiceError::WrongHash(seed.hash()));
        }
        self.check_mix(seed)?;
        self.session.clone().seal(seed, self.given())?;
        Ok(if self.given() == 0 { Fairness::Verified } else { Fairness::Partial })
    }

    /// In a game that was played through a server, the seed must be one that nobody could choose.
    fn check_mix(&self, seed: DiceSeed) -> Result<(), DiceError> {
        let Some(hash) = self.tags.get(tag::SERVER_HASH) else { return Ok(()) };
        let secret: DiceSeed =
            self.tags.get(tag::SERVER_SECRET).ok_or(DiceError::WrongSecret)?.parse()?;
        let numbers = self.tags.get(tag::PLAYER_NUMBERS).unwrap_or_default().split_whitespace();
        let numbers: Vec<_> = numbers.map(str::parse).collect::<Result<_, _>>()?;
        match hash.eq_ignore_ascii_case(&secret.hash()) {
            false => Err(DiceError::WrongSecret),
            true => (secret.mixed_with(&numbers) == seed).then_some(()).ok_or(DiceError::WrongMix),
        }
    }

    /// The hash that the players were shown before the first roll.
    pub fn first_hash(&self) -> Option<&str> {
        self.tags.get(tag::SERVER_HASH).or(self.tags.get(tag::DICE_HASH))
    }
}
