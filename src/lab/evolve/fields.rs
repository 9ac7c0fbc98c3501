//! One setting of a method, which flags, forms and checks can read and write by its name.

use std::{fmt::Display, ops::RangeInclusive, path::Path, str::FromStr};

use super::{
    error::{MOST_NAMES, ValueError},
    parts::Part,
};
use crate::{engine::EngineCommand, suggest::excerpt};

/// Stands for a setting that is off, and for an empty list.
pub const NONE: &str = "none";
/// Separates the items of a list, because commas separate the values of a sweep.
const AND: char = '+';

pub struct Field<'a> {
    pub key: &'static str,
    pub about: &'static str,
    /// Whether the setting has any effect, given the method's other settings.
    pub is_used: bool,
    pub value: FieldValue<'a>,
}

pub enum FieldValue<'a> {
    Whole(&'a mut u64, RangeInclusive<u64>),
    /// The last number is the value that a form offers when the setting is switched on.
    OptionalWhole(&'a mut Option<u64>, RangeInclusive<u64>, u64),
    Fraction(&'a mut f32),
    /// The number is the value that a form offers when the setting is switched on.
    OptionalFraction(&'a mut Option<f32>, f32),
    Fractions(&'a mut Vec<f32>),
    Names(&'a mut Vec<String>),
    Choice(&'a mut dyn Part),
}

/// Compares names without regard to case, hyphens or underscores.
pub fn is_same_word(first: &str, second: &str) -> bool {
    let letters = |word: &str| word.trim().replace(['-', '_'], "").to_lowercase();
    letters(first) == letters(second)
}

pub fn list_to_text(items: &[impl Display]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    if items.is_empty() { NONE.into() } else { items.join(&AND.to_string()) }
}

/// An engine's command may hold the separators itself, so it runs on to the next engine or to the end.
pub fn list_from_text(text: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for piece in text.split_inclusive([AND, ',']) {
        match items.last_mut() {
            Some(last) if EngineCommand::is_meant(last) && !EngineCommand::is_meant(piece) => {
                *last += piece
            }
            _ => items.push(piece.into()),
        }
    }
    let items = items.iter().map(|item| item.trim_end_matches([AND, ',']).trim());
    items
        .filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case(NONE))
        .map(String::from)
        .collect()
}

impl FieldValue<'_> {
    pub fn to_text(&self) -> String {
        match self {
            Self::Whole(value, _) => value.to_string(),
            Self::OptionalWhole(value, ..) => list_to_text(value.as_slice()),
            Self::Fraction(value) => value.to_string(),
            Self::OptionalFraction(value, _) => list_to_text(value.as_slice()),
            Self::Fractions(values) => list_to_text(values),
            Self::Names(names) => list_to_text(names),
            Self::Choice(part) => part.choices()[part.index()].0.into(),
        }
    }

    pub(super) fn to_ron(&self) -> String {
        match self {
            Self::OptionalWhole(None, ..) | Self::OptionalFraction(None, _) => "None".into(),
            Self::Fractions(values) => format!("{values:?}"),
            Self::Names(names) => ron::to_string(names).unwrap_or_default(),
            _ => self.to_text(),
        }
    }

    pub fn set(&mut self, text: &str) -> Result<(), ValueError> {
        fn number<T: FromStr>(text: &str, expected: &'static str) -> Result<T, ValueError> {
            text.parse().map_err(|_| ValueError::Malformed { expected, typed: excerpt(text) })
        }
        let given = (!text.eq_ignore_ascii_case(NONE)).then_some(text);
        let (whole, fraction) =
            (|text| number(text, "a whole number"), |text: &str| number(text, "a number"));
        match self {
            Self::Whole(value, _) => **value = whole(text)?,
            Self::OptionalWhole(value, ..) => **value = given.map(whole).transpose()?,
            Self::Fraction(value) => **value = fraction(text)?,
            Self::OptionalFraction(value, _) => **value = given.map(fraction).transpose()?,
            Self::Fractions(values) => {
                let items = list_from_text(text);
                **values = items.iter().map(|item| fraction(item)).collect::<Result<_, _>>()?;
            }
            Self::Names(names) if text.contains(AND) && Path::new(text).exists() => {
                **names = vec![text.into()]
            }
            Self::Names(names) => **names = list_from_text(text),
            Self::Choice(part) => {
                let index = part.choices().iter().position(|(name, _)| is_same_word(name, text));
                let (choices, typed) = (choice_names(*part), excerpt(text));
                part.pick(index.ok_or(ValueError::UnknownChoice { choices, typed })?);
            }
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), ValueError> {
        match self {
            Self::Whole(value, range) => within(&[**value], range),
            Self::OptionalWhole(value, range, _) => within(value.as_slice(), range),
            Self::Fraction(value) => within(&[**value], &(0.0..=1.0)),
            Self::OptionalFraction(value, _) => within(value.as_slice(), &(0.0..=1.0)),
            Self::Fractions(values) if values.len() < 2 => Err(ValueError::TooFew),
            Self::Fractions(values) if has_repeat(values) => Err(ValueError::Repeated),
            Self::Fractions(values) => within(values, &(0.0..=1.0)),
            Self::Names(names) if names.len() as u64 > MOST_NAMES => {
                Err(ValueError::TooMany(names.len() as u64))
            }
            Self::Names(_) | Self::Choice(_) => Ok(()),
        }
    }
}

pub(super) fn choice_names(part: &dyn Part) -> String {
    part.choices().iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ")
}

fn has_repeat(values: &[f32]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

fn within<T: PartialOrd + Display>(
    values: &[T],
    range: &RangeInclusive<T>,
) -> Result<(), ValueError> {
    let Some(found) = values.iter().find(|value| !range.contains(value)) else { return Ok(()) };
    let [least, most, found] = [range.start(), range.end(), found].map(T::to_string);
    Err(ValueError::OutOfRange { least, most, found })
}
