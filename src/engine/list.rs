//! `engines.ron` in the data folder: the commands that the user has given us to keep. No other stored
//! file can make us run a program.

use std::io::{self, ErrorKind};

use serde::{Deserialize, Serialize};

use super::command::EngineCommand;
use crate::{
    games::GameName,
    storage::{
        DataFolder,
        atomic::WriteError,
        document::{Document, Format, ReadError},
        label::Label,
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Engines")]
pub struct EngineList {
    format: Format<1>,
    /// Those in the window's menu.
    #[serde(default)]
    pub opponents: Vec<Opponent>,
    /// Those that have been typed as a benchmark, and that a stored run or method may therefore start.
    #[serde(default)]
    pub benchmarks: Vec<EngineCommand>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub name: Label<1, 60>,
    pub game: GameName,
    pub command: EngineCommand,
}

impl Document for EngineList {
    type Format = Format<1>;
    const MOST_MEGABYTES: u64 = 1;
}

impl EngineList {
    pub fn of(folder: &DataFolder) -> Result<Self, ReadError> {
        match Self::load(folder.storage(), &folder.engines()) {
            Err(ReadError::Unreadable(_, cause))
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(Self::default())
            }
            list => list,
        }
    }

    /// A file that cannot be read is left as it is.
    pub fn change(folder: &DataFolder, change: impl FnOnce(&mut Self)) -> Result<(), WriteError> {
        let path = folder.engines();
        let old =
            Self::of(folder).map_err(|cause| WriteError::at(&path)(io::Error::other(cause)))?;
        let mut new = old.clone();
        change(&mut new);
        if new == old { Ok(()) } else { folder.storage().replace(&path, &new.to_text()) }
    }

    pub fn allows(&self, command: &EngineCommand) -> bool {
        self.benchmarks.contains(command)
            || self.opponents.iter().any(|known| known.command == *command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{storage::Disk, testing::test_file};

    #[test]
    fn format_1_opens_whole() {
        let (list, text) =
            EngineList::load_with_text(&Disk, &test_file("formats/engines-1.ron")).unwrap();
        assert_eq!(list.to_text(), text);
        assert!(
            ["ugi:python3 bot.py", "gtp:gtp-rhino -l 3"]
                .iter()
                .all(|known| list.allows(&known.parse().unwrap()))
        );
        assert!(!list.allows(&"ugi:python3 other.py".parse().unwrap()));
    }
}
