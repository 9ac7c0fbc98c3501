//! How an engine is named: `ugi:COMMAND` or `gtp:COMMAND`.

use std::{ffi::OsString, fmt, path::Path, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Protocol {
    Ugi,
    Gtp,
}

#[derive(Clone, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct EngineCommand {
    pub(super) protocol: Protocol,
    line: String,
    /// The program and its arguments. It is never empty.
    pub(super) words: Vec<String>,
    /// Whether its folder holds other people's files, which a Python script must not import by mistake.
    pub(super) is_among_others: bool,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum CommandError {
    #[error("an engine is written as ugi:COMMAND, or for Othello as gtp:COMMAND")]
    NoProtocol,
    #[error("there is no command after `{0}:`")]
    Empty(Protocol),
    #[error("a quote in the engine's command is not closed")]
    OpenQuote,
    #[error("an engine's command is one line")]
    SeveralLines,
}

fn split_protocol(text: &str) -> Option<(Protocol, &str)> {
    let (name, line) = text.trim().split_once(':')?;
    let mut known = [Protocol::Ugi, Protocol::Gtp].into_iter();
    Some((known.find(|protocol| protocol.to_string().eq_ignore_ascii_case(name))?, line.trim()))
}

impl EngineCommand {
    /// Whether this is meant as an engine, and not as an agent's name or path.
    pub fn is_meant(text: &str) -> bool {
        split_protocol(text).is_some()
    }

    pub fn ugi(words: &[&str], is_among_others: bool) -> Self {
        let line = shlex::try_join(words.iter().copied()).unwrap_or_default();
        let words = words.iter().map(|&word| word.into()).collect();
        Self { protocol: Protocol::Ugi, line, words, is_among_others }
    }

    /// The last part of each word, any of which may be the name of a file that it runs.
    pub fn file_names(&self) -> Vec<OsString> {
        self.words.iter().filter_map(|word| Some(Path::new(word).file_name()?.into())).collect()
    }

    /// A name for an engine that gives none: that of its script, or else of its program.
    pub(super) fn stem(&self) -> String {
        let script = self.words.iter().skip(1).find(|word| Path::new(word).is_file());
        let file = Path::new(script.unwrap_or(&self.words[0]));
        file.file_stem().unwrap_or_default().to_string_lossy().into()
    }
}

impl FromStr for EngineCommand {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        let (protocol, line) = split_protocol(text).ok_or(CommandError::NoProtocol)?;
        if line.contains('\n') {
            return Err(CommandError::SeveralLines);
        }
        // On Windows a backslash separates folders, and escapes nothing.
        let escaped = if cfg!(windows) { line.replace('\\', r"\\") } else { line.into() };
        let words = shlex::split(&escaped).ok_or(CommandError::OpenQuote)?;
        if words.is_empty() {
            return Err(CommandError::Empty(protocol));
        }
        Ok(Self { protocol, line: line.into(), words, is_among_others: false })
    }
}

impl fmt::Display for EngineCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.protocol, self.line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_as_a_shell_would_and_nothing_is_expanded() {
        let command: EngineCommand = " UGI: python3 'my bot.py' \"$HOME\" ; *".parse().unwrap();
        assert_eq!(command.words, ["python3", "my bot.py", "$HOME", ";", "*"]);
        assert_eq!(command.to_string().parse::<EngineCommand>().unwrap(), command);
        for (text, expected) in [
            ("python3 bot.py", CommandError::NoProtocol),
            ("gtp: ", CommandError::Empty(Protocol::Gtp)),
            ("ugi:'bot", CommandError::OpenQuote),
            ("ugi:a\nb", CommandError::SeveralLines),
        ] {
            assert_eq!(text.parse::<EngineCommand>().unwrap_err(), expected);
        }
    }
}
