//! The agents that have names: the built-in ones, and the user's files in the data folder.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use super::AgentFile;
use crate::{
    store::{
        DataFolder,
        atomic::{self, WriteError},
        document::{Document, ReadError},
        names::{names_a_file, portable_stem, stem, variations},
        settings::HUMAN,
        sorted_files,
    },
    suggest::{UnknownName, excerpt},
};

pub const EXTENSION: &str = ".agent.ron";
/// The strongest that needs no table.
pub const CHAMPION: &str = "champion";

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../agents/", $name, ".agent.ron")))),*]
    };
}

/// Each built-in agent's name and file, in the order of the menu.
pub const BUILT_IN: &[(&str, &str)] = built_in![
    "evolved",
    "sage",
    "perfect",
    "champion",
    "bespoke",
    "greedy",
    "aggressive",
    "cautious",
    "controller",
    "pack",
    "rush",
    "random",
    "paired-1",
    "paired-1-mean",
    "paired-2",
    "paired-2-mean",
    "paired-3",
    "paired-3-mean",
    "distil",
    "distil-raw",
    "td",
    "neuro",
    "q",
    "shepherd",
    "potter",
    "boatman",
    "merchant",
    "scribe",
    "priestess",
    "queen",
];

/// An agent, and the name that the command line knows it by.
#[derive(Clone, Debug, PartialEq)]
pub struct Agent {
    pub name: String,
    pub file: AgentFile,
}

/// An agent file in the data folder.
#[derive(Clone, Debug, PartialEq)]
pub struct UserFile {
    pub name: String,
    pub path: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum FindError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    File(#[from] ReadError),
    #[error("{0}")]
    Search(String),
}

pub fn built_in() -> impl Iterator<Item = Arc<Agent>> {
    static AGENTS: LazyLock<Vec<Arc<Agent>>> = LazyLock::new(|| {
        let parse = |text| AgentFile::parse(text).expect("the tests read every built-in agent");
        BUILT_IN
            .iter()
            .map(|&(name, text)| Arc::new(Agent { name: name.into(), file: parse(text) }))
            .collect()
    });
    AGENTS.iter().cloned()
}

pub fn built_in_named(name: &str) -> Option<Arc<Agent>> {
    built_in().find(|agent| agent.name == name)
}

/// The agent files in the data folder and in its `agents` folder, each under a name of its own.
pub fn user_files(folder: &DataFolder) -> Vec<UserFile> {
    let mut files: Vec<UserFile> = Vec::new();
    for path in [&folder.agents(), folder.root()].into_iter().flat_map(sorted_files) {
        let Some(stem) = stem(&path, EXTENSION) else { continue };
        let name = variations(&stem).find(|name| is_free(name, &files)).unwrap_or(stem);
        files.push(UserFile { name, path });
    }
    files
}

/// The agent with this name, or in the file at this path; with `@LIMITS` after either, a search
/// around it. An error may suggest one of `others`.
pub fn find(folder: &DataFolder, wanted: &str, others: &[&str]) -> Result<Agent, FindError> {
    let whole = find_as_it_is(folder, wanted, others);
    let parts =
        wanted.rsplit_once('@').filter(|(_, limits)| whole.is_err() && !names_a_file(limits));
    let Some((base, limits)) = parts else { return whole };
    let Agent { name, file } = find_as_it_is(folder, base, others)?;
    let mind = file.mind.searching(limits.parse().map_err(FindError::Search)?).ok_or_else(|| {
        FindError::Search(format!("`{name}` cannot search: it scores moves, and a search needs an agent that values positions, such as `champion`"))
    })?;
    Ok(Agent { name: format!("{name}@{}", excerpt(limits)), file: AgentFile { mind, ..file } })
}

fn find_as_it_is(folder: &DataFolder, wanted: &str, others: &[&str]) -> Result<Agent, FindError> {
    let is_wanted = |name: &str| name.to_lowercase() == wanted.to_lowercase();
    let files = user_files(folder);
    if let Some(agent) = built_in().find(|agent| is_wanted(&agent.name)) {
        if let Some(own) = files
            .iter()
            .find(|file| stem(&file.path, EXTENSION).is_some_and(|stem| is_wanted(&stem)))
        {
            tracing::warn!(
                "`{}` is the built-in agent; yours in {} is `{}`",
                agent.name,
                own.path.display(),
                own.name
            );
        }
        return Ok(Arc::unwrap_or_clone(agent));
    }
    if let Some(UserFile { name, path }) = files.iter().find(|file| is_wanted(&file.name)) {
        return Ok(Agent { name: name.clone(), file: AgentFile::read(path)? });
    }
    if names_a_file(wanted) {
        let file = AgentFile::read(Path::new(wanted))?;
        return Ok(Agent { name: file.name.to_string(), file });
    }
    let built_in = BUILT_IN.iter().map(|&(name, _)| name);
    let known = built_in.chain(files.iter().map(|file| file.name.as_str()));
    Err(UnknownName::new("agent", wanted, known.chain(others.iter().copied())).into())
}

/// Adds an agent to the data folder, in a new file named after it.
pub fn save(folder: &DataFolder, agent: &AgentFile) -> Result<UserFile, WriteError> {
    let (files, text) = (user_files(folder), agent.to_text());
    let stem = portable_stem(&agent.name);
    let mut names = variations(&stem).filter(|name| is_free(name, &files));
    loop {
        let name = names.next().unwrap_or_default();
        let path = folder.agents().join(format!("{name}{EXTENSION}"));
        match atomic::create(&path, &text) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.map(|()| UserFile { name, path }),
        }
    }
}

fn is_free(name: &str, files: &[UserFile]) -> bool {
    let built_in = BUILT_IN.iter().map(|&(name, _)| name);
    let mut taken = built_in.chain([HUMAN]).chain(files.iter().map(|file| file.name.as_str()));
    let name = name.to_lowercase();
    !taken.any(|taken| taken.to_lowercase() == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_under_agents_is_built_in() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("agents");
        let mut on_disk: Vec<_> =
            sorted_files(&folder).iter().map(|path| stem(path, EXTENSION).unwrap()).collect();
        let mut embedded: Vec<_> = built_in().map(|agent| agent.name.clone()).collect();
        on_disk.sort();
        embedded.sort();
        assert_eq!(on_disk, embedded);
    }

    #[test]
    fn saving_replaces_nothing_and_stays_in_the_folder() {
        let home = tempfile::tempdir().unwrap();
        let folder = DataFolder::at(home.path());
        for (title, expected) in [
            ("My Pet", "my-pet"),
            ("my pet", "my-pet-2"),
            ("Greedy", "greedy-2"),
            ("Human", "human-2"),
            ("../../Ζεύς", "ζεύς"),
            ("???", "agent"),
            ("NUL", "nul-agent"),
        ] {
            let file = AgentFile {
                name: title.parse().unwrap(),
                ..built_in().next().unwrap().file.clone()
            };
            let saved = save(&folder, &file).unwrap();
            assert_eq!(saved.path, folder.agents().join(format!("{expected}{EXTENSION}")));
            assert_eq!(find(&folder, &saved.name, &[]).unwrap().file, file);
        }
    }
}
