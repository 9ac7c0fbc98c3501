//! The choices that the window remembers between launches.

use std::{fs, io, path::Path};

use serde::{Deserialize, Serialize};

use super::document::{Document, Format, ReadError};
use crate::rules::ur::{Side, Ur};

/// Stands where an agent's name would, for a side that a person plays.
pub const HUMAN: &str = "human";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    #[default]
    Normal,
    Quick,
    Instant,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub format: Format<1>,
    pub rules: Ur,
    pub light: String,
    pub dark: String,
    pub pace: Pace,
}

impl Document for Settings {
    type Format = Format<1>;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format,
            rules: Ur::default(),
            light: HUMAN.into(),
            dark: "evolved".into(),
            pace: Pace::default(),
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
    pub fn player(&self, side: Side) -> &str {
        [&self.light, &self.dark][side.seat()]
    }

    pub fn set_player(&mut self, side: Side, name: &str) {
        *[&mut self.light, &mut self.dark][side.seat()] = name.into();
    }

    /// Falls back on the defaults, and sets a file that it cannot use aside under another name.
    pub fn load(path: &Path) -> Loaded {
        let error = match Self::read(path) {
            Ok(settings) => return Loaded { settings, ..Loaded::default() },
            Err(ReadError::Unreadable(..)) if !path.exists() => return Loaded::default(),
            Err(error) => error,
        };
        let (keep_file, fate) = match set_aside(path) {
            Ok(name) => (false, format!("the file is kept as {name}")),
            Err(_) => (true, "the file is left as it is".into()),
        };
        let problem = Some(format!("Using the default settings; {fate}. {error}"));
        Loaded { settings: Self::default(), problem, keep_file }
    }
}

fn set_aside(path: &Path) -> io::Result<String> {
    let mut names = (1..=u32::MAX).map(|copy| format!("settings.unread-{copy}.ron"));
    let free = names.find(|name| !path.with_file_name(name).exists());
    let name = free.ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, path.with_file_name(&name))?;
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::test_file;

    #[test]
    fn format_1_opens_whole() {
        let settings = Settings::read(&test_file("formats/settings-1.ron")).unwrap();
        assert_eq!(settings.rules.to_string(), "blitz:3");
        assert_eq!(
            (&*settings.light, &*settings.dark, settings.pace),
            ("rush", HUMAN, Pace::Quick)
        );
        assert_eq!(Settings::parse(&settings.to_text()).unwrap(), settings);
    }

    #[test]
    fn every_damaged_file_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        assert_eq!(Settings::load(&path).problem, None);
        for (copy, text, cause) in
            [(1, "(rules: \"finkle\")", "`finkel`"), (2, "(format: 9)", "newer")]
        {
            fs::write(&path, text).unwrap();
            let loaded = Settings::load(&path);
            assert_eq!(loaded.settings, Settings::default());
            assert!(loaded.problem.unwrap().contains(cause));
            let kept = folder.path().join(format!("settings.unread-{copy}.ron"));
            assert_eq!(fs::read_to_string(kept).unwrap(), text);
        }
    }
}
