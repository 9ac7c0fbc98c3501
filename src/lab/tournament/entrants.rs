//! The entrants in a folder, such as a class hands in: agent files, and engines.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use crate::{
    agents::{
        AgentFile, Mind,
        file::Unfit,
        library::{self, NamedAgent},
    },
    engine::{CommandError, Conditions, Engine, EngineCommand, StartError},
    games::Rules,
    storage::{
        Disk,
        document::{Document, ReadError},
        names::{stem, variations},
        text,
    },
    suggest::excerpt,
};

const ENGINE_EXTENSION: &str = ".engine";
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Agent,
    /// A file with an engine's command in it.
    Command,
    Python,
    Program,
    /// A folder with nothing that could play.
    Nothing,
    /// A folder with several programs, and no word on which plays.
    Unclear,
}

/// A file that may hold an entrant.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    kind: Kind,
    has_own_folder: bool,
}

/// Why an entry is left out.
#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("it {0}")]
    Unfit(#[from] Unfit),
    #[error("it holds {0}, and --no-built-in bars that")]
    BuiltIn(String),
    #[error("it holds no NAME.agent.ron, NAME.engine, NAME.py or program")]
    Nothing,
    #[error(
        "it holds several programs; call the one that plays bot.py or main.py, or name it in an .engine file"
    )]
    Unclear,
}

fn is_program(path: &Path) -> bool {
    #[cfg(unix)]
    use std::os::unix::fs::PermissionsExt;
    // A memory stick marks every file as a program, so a document's ending rules it out.
    #[cfg(unix)]
    return path.metadata().is_ok_and(|facts| facts.permissions().mode() & 0o111 != 0)
        && [".txt", ".md", ".pdf", ".csv", ".ron", ".json", ".zip"]
            .iter()
            .all(|ending| stem(path, ending).is_none());
    #[cfg(not(unix))]
    return stem(path, ".exe").is_some();
}

fn entry_at(path: &Path) -> Option<Entry> {
    let kinds = [
        (library::EXTENSION, Kind::Agent),
        (ENGINE_EXTENSION, Kind::Command),
        (".py", Kind::Python),
    ];
    let by_ending = kinds.into_iter().find_map(|(ending, kind)| Some((stem(path, ending)?, kind)));
    let program = || Some((excerpt(&path.file_stem()?.to_string_lossy()), Kind::Program));
    let (name, kind) = by_ending.or_else(|| program().filter(|_| is_program(path)))?;
    Some(Entry { name, path: path.into(), kind, has_own_folder: false })
}

/// What is in a folder, but for hidden files and those that Python and macOS leave behind.
fn contents(folder: &Path) -> Vec<PathBuf> {
    let is_meant = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        !name.to_string_lossy().starts_with('.') && !name.to_string_lossy().starts_with("__")
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.filter(is_meant).map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The entries among some files, and the other files. A script that an engine's file names is neither.
fn sort_files(files: impl Iterator<Item = PathBuf>) -> (Vec<Entry>, Vec<PathBuf>) {
    let files: Vec<_> = files.map(|path| (entry_at(&path), path)).collect();
    let commands = files.iter().filter_map(|(entry, _)| entry.as_ref()?.command().ok()?);
    let named: HashSet<_> = commands.flat_map(|command| command.file_names()).collect();
    let (mut entries, mut others) = (Vec::new(), Vec::new());
    for (entry, path) in files {
        let is_run =
            entry.as_ref().is_none_or(|entry| matches!(entry.kind, Kind::Python | Kind::Program));
        match entry {
            _ if is_run && path.file_name().is_some_and(|name| named.contains(name)) => {}
            Some(entry) => entries.push(entry),
            None => others.push(path),
        }
    }
    (entries, others)
}

/// The entries of one person's folder. Of its programs at most one is run, since the others may train or test it.
fn own_folder(folder: &Path) -> Vec<Entry> {
    let owner = excerpt(&folder.file_name().unwrap_or_default().to_string_lossy());
    let (mut entries, _) = sort_files(contents(folder).into_iter().filter(|path| path.is_file()));
    let is_declared = |entry: &Entry| matches!(entry.kind, Kind::Agent | Kind::Command);
    let whole =
        |kind| vec![Entry { name: owner.clone(), path: folder.into(), kind, has_own_folder: true }];
    if entries.iter().any(is_declared) {
        entries.retain(is_declared);
    } else if entries.len() > 1 {
        let called =
            |name: &str| entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        let Some(main) = ["bot", "main", &owner].into_iter().find_map(called) else {
            return whole(Kind::Unclear);
        };
        entries = vec![main.clone()];
    }
    entries.iter_mut().for_each(|entry| entry.has_own_folder = true);
    match &mut entries[..] {
        [] => return whole(Kind::Nothing),
        [only] => only.name = owner,
        several => {
            several.iter_mut().for_each(|entry| entry.name = format!("{owner}/{}", entry.name))
        }
    }
    entries
}

/// The entries in a folder and in the folders in it but `results`, and the files that are passed over.
pub fn find(folder: &Path, results: Option<&Path>) -> (Vec<Entry>, Vec<PathBuf>) {
    let results = results.and_then(|results| results.canonicalize().ok());
    let (folders, files): (Vec<_>, Vec<_>) =
        contents(folder).into_iter().partition(|path| path.is_dir());
    let (mut entries, others) = sort_files(files.into_iter().filter(|path| path.is_file()));
    let folders = folders.iter().filter(|folder| folder.canonicalize().ok() != results);
    entries.extend(folders.flat_map(|folder| own_folder(folder)));
    (entries, others)
}

/// Numbers the names that would otherwise be the same.
pub fn tell_apart<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut taken = HashSet::new();
    for name in names {
        *name = variations(name).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
    }
}

impl Entry {
    /// The command in an engine's file: its first line that is not blank or a `#` comment.
    fn command(&self) -> Result<Option<EngineCommand>, EntryError> {
        if self.kind != Kind::Command {
            return Ok(None);
        }
        let text = text::read_within(&Disk, &self.path, 1);
        let text = text.map_err(|cause| ReadError::Unreadable(self.path.clone(), cause))?;
        let mut lines =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let command = lines.next().unwrap_or_default().parse()?;
        lines.next().map_or(Ok(Some(command)), |_| Err(CommandError::SeveralLines.into()))
    }

    /// Reads the agent, or starts the engine in its own folder.
    pub fn enter(
        &self,
        rules: Rules,
        conditions: Conditions,
        bars_built_in: bool,
    ) -> Result<NamedAgent, EntryError> {
        let file = format!("./{}", self.path.file_name().unwrap_or_default().to_string_lossy());
        let command = match (self.kind, self.command()?) {
            (_, Some(command)) => command,
            (Kind::Python, _) => EngineCommand::ugi(&[PYTHON, &file], !self.has_own_folder),
            (Kind::Program, _) => EngineCommand::ugi(&[&file], !self.has_own_folder),
            (Kind::Agent, _) => return self.agent(rules, bars_built_in),
            (Kind::Unclear, _) => return Err(EntryError::Unclear),
            _ => return Err(EntryError::Nothing),
        };
        let folder = self.path.parent().map(PathBuf::from);
        Ok(Engine::start(Some(&self.name), command, folder, (rules, conditions))?.into())
    }

    fn agent(&self, rules: Rules, bars_built_in: bool) -> Result<NamedAgent, EntryError> {
        let file = AgentFile::read(&self.path)?;
        file.check_rules(rules)?;
        match bars_built_in.then(|| library::built_in_part(&file.mind, rules)).flatten() {
            Some(part) => Err(EntryError::BuiltIn(part)),
            None => Ok(NamedAgent { name: self.name.clone(), file }),
        }
    }
}

/// Changes when an agent does. For an engine, it follows the command and, if it has an entry, the
/// files that the command names and the Python files in a folder of its own. An engine may write any others.
pub fn fingerprint(mind: &Mind, entry: Option<&Entry>) -> String {
    let Some(engine) = mind.engine() else {
        return hex::encode(Sha256::digest(ron::to_string(mind).unwrap_or_default()));
    };
    let (mut hash, named) =
        (Sha256::new_with_prefix(engine.command().to_string()), engine.command().file_names());
    let is_source = |path: &PathBuf| {
        let is_own_script =
            entry.is_some_and(|entry| entry.has_own_folder) && stem(path, ".py").is_some();
        is_own_script || named.iter().any(|name| path.file_name() == Some(name))
    };
    let beside = entry.and_then(|entry| entry.path.parent()).map(contents).unwrap_or_default();
    beside
        .into_iter()
        .filter(is_source)
        .for_each(|path| hash.update(fs::read(path).unwrap_or_default()));
    hex::encode(hash.finalize())
}
