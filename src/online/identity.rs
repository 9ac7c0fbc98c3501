//! Who the user is on a server: a name, and the token that proves it. Each is a file of its own.

use std::{cmp::Reverse, path::PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tracing::warn;

use super::{
    address::Address,
    protocol::{Hello, PlayerName, VERSION, name_key},
};
use crate::{
    entropy::{fresh_dice_seed, fresh_seed},
    storage::{
        Claim, DataFolder,
        atomic::WriteError,
        document::{Document, Format},
        names::{portable_stem, stem},
    },
};

const EXTENSION: &str = ".player.ron";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    format: Format<1>,
    pub server: Address,
    pub name: PlayerName,
    #[serde(default)]
    pub bot: bool,
    token: String,
}

impl Document for Identity {
    type Format = Format<1>;
    const MOST_MEGABYTES: u64 = 1;
}

impl Identity {
    pub fn new(server: Address, name: PlayerName, bot: bool) -> Self {
        Self { format: Format, server, name, bot, token: fresh_dice_seed().to_string() }
    }

    /// A name for someone who has given none, such as `guest-4821`.
    pub fn made_up_name(stem: &str) -> PlayerName {
        let number = 1_000 + fresh_seed() % 9_000;
        let named = |stem: &str| format!("{}{number}", Self::made_up_prefix(stem)).parse();
        named(stem).or_else(|_| named("bot")).expect("`bot` and a number are a name")
    }

    pub fn made_up_prefix(stem: &str) -> String {
        portable_stem(stem).chars().take(16).chain(['-']).collect()
    }

    /// Those in the data folder, the one that was used last first.
    pub fn all(folder: &DataFolder) -> Vec<Self> {
        let mut files = folder.storage().list(&folder.online());
        files.retain(|file| stem(&file.path, EXTENSION).is_some());
        files.sort_by_key(|file| Reverse(file.modified));
        let read = files.iter().map(|file| Self::load(folder.storage(), &file.path));
        read.filter_map(|read| read.inspect_err(|why| warn!("skipped a name: {why}")).ok())
            .collect()
    }

    /// The one that has this name on this server, or else a new one. The flag says that it is new.
    pub fn named(
        folder: &DataFolder,
        server: &Address,
        name: &PlayerName,
        bot: bool,
    ) -> (Self, bool) {
        let is_it =
            |known: &Self| known.server == *server && name_key(&known.name) == name_key(name);
        match Self::all(folder).into_iter().find(is_it) {
            Some(known) => (known, false),
            None => (Self::new(server.clone(), name.clone(), bot), true),
        }
    }

    /// It goes by the token, so that no file is ever written over another's.
    pub fn path(&self, folder: &DataFolder) -> PathBuf {
        folder.online().join(hex::encode(&Sha256::digest(&self.token)[..6]) + EXTENSION)
    }

    /// `None` while another copy of the program goes by it.
    pub fn claim(&self, folder: &DataFolder) -> Option<Claim> {
        folder.make_online_private();
        folder.storage().claim(&self.path(folder))
    }

    pub fn save(&self, folder: &DataFolder) -> Result<(), WriteError> {
        folder.make_online_private();
        folder.storage().replace(&self.path(folder), &self.to_text())
    }

    /// Notes what the server has taken it as. Its operator may have changed the name.
    pub fn confirm(&mut self, name: &str, is_bot: bool, folder: &DataFolder) {
        let name = name.parse().unwrap_or_else(|_| self.name.clone());
        let confirmed = Self { name, bot: self.bot || is_bot, ..self.clone() };
        if std::mem::replace(self, confirmed) != *self {
            // The token still signs in if this fails.
            let _ = self.save(folder);
        }
    }

    pub fn forget(&self, folder: &DataFolder) -> Result<(), WriteError> {
        folder.storage().remove(&self.path(folder))
    }

    pub fn hello(&self, password: Option<String>, bot: bool) -> Hello {
        let (token, name) = (Some(self.token.clone()), Some(self.name.to_string()));
        Hello { version: VERSION, token, name, password, bot, ..Hello::default() }
    }
}
