//! Versioned RON files, with errors that name the line and the field.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use ron::{Options, error::SpannedError, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_path_to_error::Segment;

use super::{
    backend::{Disk, Storage},
    decimal_comma, text,
};
use crate::suggest::{UnknownName, excerpt};

/// Something stored as RON, with a `format` field of type [`Format`].
pub trait Document: Serialize + DeserializeOwned {
    /// The [`Format`] of that field.
    type Format: TryFrom<u32, Error = FormatError>;

    /// A larger file is refused.
    const MOST_MEGABYTES: u64 = text::MOST_MEGABYTES;

    /// What must hold between its fields.
    fn check(&self) -> Result<(), InvalidField> {
        Ok(())
    }

    /// Reads an older format that had other fields.
    fn migrate(_text: &str) -> Option<Result<Self, Flaw>> {
        None
    }

    fn parse(text: &str) -> Result<Self, Flaw> {
        if text.trim().is_empty() {
            return Err(Flaw { line: 1, field: String::new(), cause: "the file is empty".into() });
        }
        if let Some(flaw) = too_many_escapes(text) {
            return Err(flaw);
        }
        parse_checked(text).map_err(|flaw| {
            blame_space::<Self>(text, &flaw)
                .or_else(|| blame_comma::<Self>(text, &flaw))
                .unwrap_or(flaw)
        })
    }

    /// Reads a file on the disk.
    fn read(path: &Path) -> Result<Self, ReadError> {
        Self::load(&Disk, path)
    }

    fn load(storage: &dyn Storage, path: &Path) -> Result<Self, ReadError> {
        Ok(Self::load_with_text(storage, path)?.0)
    }

    /// Also gives the file's text, as UTF-8.
    fn load_with_text(storage: &dyn Storage, path: &Path) -> Result<(Self, String), ReadError> {
        let text = text::read_within(storage, path, Self::MOST_MEGABYTES)
            .map_err(|cause| ReadError::Unreadable(path.into(), cause))?;
        let document = Self::parse(&text).map_err(|flaw| ReadError::Flawed(path.into(), flaw))?;
        Ok((document, text))
    }

    fn to_text(&self) -> String {
        let layout = PrettyConfig::new().compact_arrays(true).new_line("\n");
        let text = options().to_string_pretty(self, layout);
        text.expect("a document is plain data, which RON can always write") + "\n"
    }
}

fn parse_checked<D: Document>(text: &str) -> Result<D, Flaw> {
    let parsed = parse(text).or_else(|flaw: Flaw| match D::migrate(text) {
        Some(Ok(migrated)) => Ok(migrated),
        // The format that reads further is the one that was meant.
        Some(Err(older)) if older.line > flaw.line => Err(older),
        _ => Err(flaw),
    });
    // A newer file is best explained as such, wherever its `format` field stands.
    let document: D = parsed.map_err(|flaw| newer_format::<D>(text).unwrap_or(flaw))?;
    document.check().map_err(|cause| Flaw::at_its_field(text, cause))?;
    Ok(document)
}

/// A better message, if the flaw comes from a no-break space, which looks like any other.
fn blame_space<D: Document>(text: &str, flaw: &Flaw) -> Option<Flaw> {
    const NO_BREAK: char = '\u{a0}';
    text.lines().nth(flaw.line.checked_sub(1)?).filter(|line| line.contains(NO_BREAK))?;
    let mended = parse_checked::<D>(&text.replace(NO_BREAK, " "));
    mended.err().is_none_or(|later| later.line > flaw.line).then(|| Flaw {
        line: flaw.line,
        field: String::new(),
        cause: "a no-break space, as from a web page, cannot be read; type a plain one".into(),
    })
}

/// A better message, if the flaw comes from a number with a comma in it.
fn blame_comma<D: Document>(text: &str, flaw: &Flaw) -> Option<Flaw> {
    let numbers = decimal_comma::on_line(text, flaw.line);
    // In a list, `0,5` is taken for one number only if that mends the line.
    let is_mended = |_: &_| {
        let mended = parse_checked::<D>(&decimal_comma::with_points(text, &numbers));
        mended.err().is_none_or(|later| later.line > flaw.line)
    };
    let alone = numbers.iter().find(|number| number.is_alone);
    let number = alone.or_else(|| numbers.first().filter(is_mended))?;
    Some(Flaw { line: flaw.line, field: excerpt(number.field), cause: number.advice() })
}

/// The version of a file's format, of which this program knows 1 to `NEWEST`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Format<const NEWEST: u32>;

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("formats count from 1")]
    Zero,
    #[error("format {found} is newer than this program reads (format {newest}); update ur")]
    Newer { found: u32, newest: u32 },
}

impl<const NEWEST: u32> TryFrom<u32> for Format<NEWEST> {
    type Error = FormatError;

    fn try_from(found: u32) -> Result<Self, FormatError> {
        match found {
            0 => Err(FormatError::Zero),
            _ if found > NEWEST => Err(FormatError::Newer { found, newest: NEWEST }),
            _ => Ok(Self),
        }
    }
}

/// A field whose value cannot be used. The message is shown with the line that sets the field.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct InvalidField {
    field: &'static str,
    cause: Box<dyn std::error::Error + Send + Sync>,
}

impl InvalidField {
    pub fn new(
        field: &'static str,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        Self { field, cause: cause.into() }
    }
}

impl<const NEWEST: u32> From<Format<NEWEST>> for u32 {
    fn from(_: Format<NEWEST>) -> Self {
        NEWEST
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read {path}: {cause}", path = .0.display(), cause = .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{path}, {flaw}", path = .0.display(), flaw = .1)]
    Flawed(PathBuf, Flaw),
}

/// What is wrong with a document, and where.
#[derive(Debug, thiserror::Error)]
pub struct Flaw {
    line: usize,
    field: String,
    cause: String,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if !self.field.is_empty() {
            write!(f, ", in `{}`", self.field)?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl Flaw {
    fn at_its_field(text: &str, InvalidField { field, cause }: InvalidField) -> Self {
        let sets = |line: &str| {
            line.split("//")
                .take(1)
                .flat_map(|code| code.split([',', '(']))
                .any(|part| part.split(':').next().map(str::trim) == Some(field))
        };
        let (line, cause) = (text.lines().position(sets).unwrap_or(0) + 1, cause.to_string());
        Self { line, field: String::new(), cause }
    }

    fn new(error: SpannedError, field: String) -> Self {
        use ron::Error::*;
        let unknown = |kind, found: &str, known: &[&str]| {
            UnknownName::new(kind, found, known.iter().copied()).to_string()
        };
        let cause = match &error.code {
            NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
            NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
            MissingStructField { field, .. } => format!("`{field}` is missing"),
            DuplicateStructField { field, .. } => format!("`{field}` is given twice"),
            ExpectedFloat => "expected a number such as 0.5".into(),
            ExpectedInteger => "expected a whole number, or None where the field can be off".into(),
            ExpectedString => "expected text between straight double quotes".into(),
            ExpectedNamedStructLike(_) | ExpectedDifferentStructName { .. } => {
                "expected `(`, which opens the fields".into()
            }
            ExceededRecursionLimit => "it is nested too deeply".into(),
            Message(message) => message.clone(),
            other => excerpt(&other.to_string()),
        };
        Self { line: error.span.end.line, field, cause }
    }
}

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// At each escape RON searches ahead for the closing quote, so a long enough text would never end.
fn too_many_escapes(text: &str) -> Option<Flaw> {
    const MOST_SEARCHED: u64 = 1 << 32;
    let (mut searched, mut line) = (0, 1);
    text.split('"').find_map(|part| {
        searched += part.matches('\\').count() as u64 * part.len() as u64;
        let first_line = line;
        line += part.matches('\n').count();
        (searched > MOST_SEARCHED).then(|| Flaw {
            line: first_line,
            field: String::new(),
            cause: "this text is far too long".into(),
        })
    })
}

/// Reads any value from RON, with an error that names the line and the field.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Flaw> {
    let mut parser = ron::Deserializer::from_str_with_options(text, &options())
        .map_err(|error| Flaw::new(error, String::new()))?;
    let parsed = serde_path_to_error::deserialize(&mut parser);
    let (field, error) = match parsed.map(|document| (document, parser.end())) {
        Ok((document, Ok(()))) => return Ok(document),
        Ok((_, Err(error))) => (String::new(), error),
        Err(error) => (innermost_field(error.path()), error.into_inner()),
    };
    Err(Flaw::new(parser.span_error(error), field))
}

fn innermost_field(path: &serde_path_to_error::Path) -> String {
    let field = path.iter().rev().find_map(|segment| match segment {
        Segment::Map { key } => Some(excerpt(key)),
        _ => None,
    });
    field.unwrap_or_default()
}

fn newer_format<D: Document>(text: &str) -> Option<Flaw> {
    text.lines().zip(1..).find_map(|(content, line)| {
        let value = content.trim_start().strip_prefix("format")?.trim_start().strip_prefix(':')?;
        let version: u32 = value.split([',', '/', ')']).next()?.trim().parse().ok()?;
        let cause = D::Format::try_from(version).err()?.to_string();
        Some(Flaw { line, field: "format".into(), cause })
    })
}
