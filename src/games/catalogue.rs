//! The games and their rules by name.

use std::{fmt, ops::Deref, str::FromStr};

use super::{GameName, Rules, ur::Ur, with_game};
use crate::{
    rules::{
        Game, Scale,
        facts::{Described, Facts, Setting},
    },
    suggest::{UnknownName, by_name, excerpt},
    wording::{counted, sentence_case},
};

impl GameName {
    pub fn standard(self) -> Rules {
        self.rule_sets()[0]
    }

    pub fn facts(self) -> &'static Facts {
        self.standard().facts()
    }

    pub fn name(self) -> &'static str {
        self.facts().name
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for GameName {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("game", text, &Self::ALL, Self::name)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum RulesError {
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error("{name} has {} to {} {}, not `{typed}`", setting.range().start(), setting.range().end(), setting.about())]
    Number { name: &'static str, setting: Setting, typed: String },
}

impl Rules {
    /// For the few things that only Ur has, such as its table and its notations.
    pub fn ur(self) -> Option<Ur> {
        if let Self::Ur(rules) = self { Some(rules) } else { None }
    }

    pub fn scale(self) -> Scale {
        fn of<G: Game>(_: G) -> Scale {
            G::SCALE
        }
        with_game!(self, game => of(game))
    }

    /// The value of the game's [`Setting`].
    pub fn number(self) -> u8 {
        with_game!(self, game => *{ game }.number_mut())
    }

    pub fn with_number(mut self, text: &str) -> Result<Self, RulesError> {
        let (name, setting) = (self.rule_set_name(), self.facts().setting);
        let number = text.trim().parse().ok().filter(|number| setting.range().contains(number));
        let number =
            number.ok_or_else(|| RulesError::Number { name, setting, typed: excerpt(text) })?;
        with_game!(&mut self, game => *game.number_mut() = number);
        Ok(self)
    }

    /// The same rule set with its usual number.
    pub fn usual(self) -> Self {
        self.game()
            .rule_sets()
            .into_iter()
            .find(|usual| usual.rule_set_name() == self.rule_set_name())
            .unwrap_or(self)
    }

    /// A random opening is only for matches between agents, and makes no other rules for people.
    #[must_use]
    pub fn without_opening(self) -> Self {
        if self.facts().setting == Setting::Opening { self.usual() } else { self }
    }

    /// What the game's plays are counted in.
    pub fn unit(self) -> &'static str {
        if self.has_dice() { "roll" } else { "move" }
    }

    /// Such as `Finkel`, `Blitz with 3 counters` or `Connect Four`.
    pub fn title(self) -> String {
        let has_sets = self.game().rule_sets().len() > 1;
        let name =
            if has_sets { sentence_case(self.rule_set_name()) } else { self.facts().title.into() };
        match self.facts().setting {
            Setting::Counters if self != self.usual() => {
                format!("{name} with {}", counted(self.number().into(), "counter"))
            }
            Setting::Seats if self != self.usual() => format!("{name} for {}", self.number()),
            _ => name,
        }
    }
}

impl Deref for Rules {
    type Target = dyn Described;

    fn deref(&self) -> &Self::Target {
        with_game!(self, game => game)
    }
}

impl Default for Rules {
    fn default() -> Self {
        GameName::ALL[0].standard()
    }
}

/// A rule set's name, with a number after a colon where that is not the usual one.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rule_set_name())?;
        if *self == self.usual() { Ok(()) } else { write!(f, ":{}", self.number()) }
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (name, number) = text.split_once(':').unzip();
        let known: Vec<_> = GameName::ALL.into_iter().flat_map(GameName::rule_sets).collect();
        let rules =
            by_name("rule set", name.unwrap_or(text), &known, |rules| rules.rule_set_name())?;
        number.map_or(Ok(rules), |number| rules.with_number(number))
    }
}
