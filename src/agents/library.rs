//! The agents that have names: the built-in ones, and the user's files in the data folder.

use std::{
    collections::{HashMap, HashSet},
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::Timestamp;

use super::{
    characters,
    file::{About, AgentFile, Name, Unfit},
    mind::Mind,
    playable::distilled,
    shipped::{PerAgent, Shipped},
};
use crate::{
    ai::search::LimitsError,
    engine::Engine,
    games::{GameName, Rules, ur::RuleSet, with_game},
    rules::Game,
    storage::{
        DataFolder, StoredFile,
        atomic::WriteError,
        document::{Document, Format, ReadError},
        names::{names_a_file, portable_stem, stem, variations},
    },
    suggest::{UnknownName, excerpt},
};

pub const EXTENSION: &str = ".agent.ron";
/// Stands where an agent's name would, for a seat that a person has.
pub const HUMAN: &str = "human";
/// The name of each game's strongest agent that needs no table.
pub const CHAMPION: &str = "champion";

pub const PERFECT: &str = "perfect";

/// An agent, and the name that the command line knows it by.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedAgent {
    pub name: String,
    pub file: AgentFile,
}

impl NamedAgent {
    pub fn is_engine(&self) -> bool {
        self.file.mind.engine().is_some()
    }
}

impl From<Engine> for NamedAgent {
    fn from(engine: Engine) -> Self {
        let (name, about) =
            (Name::trimmed(engine.name()), About::trimmed(&engine.command().to_string()));
        let file = AgentFile {
            format: Format,
            name,
            about,
            origin: None,
            mind: Mind::Engine(engine.clone()),
        };
        Self { name: engine.name().into(), file }
    }
}

/// An agent file in the data folder.
#[derive(Clone, Debug, PartialEq)]
pub struct UserFile {
    pub name: String,
    pub path: PathBuf,
    /// When it was written and how long it is, by which an edit is noticed.
    pub version: (Timestamp, u64),
}

#[derive(Debug, thiserror::Error)]
pub enum FindError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    File(#[from] ReadError),
    #[error("`{}` {}", excerpt(.0), .1)]
    Unfit(String, Unfit),
    #[error(transparent)]
    Limits(#[from] LimitsError),
}

pub fn built_in(game: GameName, name: &str) -> Option<Arc<NamedAgent>> {
    static AGENTS: PerAgent<Arc<NamedAgent>> = PerAgent::new();
    let Some(shipped) = Shipped::of_game(game).find(|shipped| shipped.name == name) else {
        return solver(game).filter(|_| name == PERFECT).map(Arc::new);
    };
    let read = || {
        let file = AgentFile::parse(shipped.text()).expect("the tests read every built-in agent");
        Arc::new(NamedAgent { name: name.into(), file })
    };
    Some(Arc::clone(AGENTS.get(shipped, read)))
}

/// The perfect player of a game that can be searched to its end. It is too slow to be among the agents
/// that benchmarks and tournaments take by default.
pub fn solver(game: GameName) -> Option<NamedAgent> {
    let about = "Never errs: it searches to the very end of the game, however long that takes.";
    let (name, about) = (Name::trimmed("Perfect"), About::trimmed(about));
    let file = AgentFile { format: Format, name, about, origin: None, mind: Mind::Solver(game) };
    with_game!(game.standard(), game => game.solver().is_some())
        .then(|| NamedAgent { name: PERFECT.into(), file })
}

/// A game's built-in agents, in the order of the menu.
pub fn built_in_for(game: GameName) -> Vec<Arc<NamedAgent>> {
    names_of(game).filter_map(|name| built_in(game, name)).collect()
}

/// The built-in agent that styles are measured against. It is strong, and still quick to play.
pub fn strongest_genome(game: GameName) -> Arc<NamedAgent> {
    let mut agents =
        ["sage", "evolved", "greedy"].into_iter().filter_map(|name| built_in(game, name));
    agents.next().expect("every game has a greedy agent")
}

/// Names the first thing in a mind that is ours and not its maker's: a mind that is built in, or a copy
/// of a built-in agent's numbers.
pub fn built_in_part(mind: &Mind, rules: Rules) -> Option<String> {
    let first_of =
        |minds: [&Mind; 2]| minds.into_iter().find_map(|mind| built_in_part(mind, rules));
    let name = match mind {
        Mind::TwoSeat { light, dark } => return first_of([light, dark]),
        Mind::BySeats { two, more } => return first_of([two, more]),
        Mind::Search(search) => return built_in_part(search.around.mind(), rules),
        Mind::Fallible(model) => return built_in_part(model.around.mind(), rules),
        Mind::Random => "Random",
        Mind::Greedy => "Greedy",
        Mind::Perfect => "Perfect",
        Mind::Solver(_) => "Solver",
        Mind::Shipped(_) => "Shipped",
        Mind::Distilled => "Distilled",
        Mind::Styled { worst, .. } if f32::from(*worst) < 1.0 => "Distilled",
        Mind::Network(network) if RuleSet::ALL.into_iter().any(|set| distilled(set) == network) => {
            "Distilled"
        }
        _ => {
            let genes =
                |mind: &Mind| mind.genome().map(|(kind, genome)| (kind, genome.genes.clone()));
            let is_copied = |ours: &Mind| {
                ours.core() == mind || genes(mind).is_some_and(|own| Some(own) == genes(ours))
            };
            let ours = built_in_for(rules.game()).into_iter().map(Arc::unwrap_or_clone);
            let original =
                ours.chain(characters::all(rules)).find(|agent| is_copied(&agent.file.mind))?;
            return Some(format!("a copy of the built-in agent `{}`", original.name));
        }
    };
    Some(format!("the built-in mind `{name}`"))
}

fn names_of(game: GameName) -> impl Iterator<Item = &'static str> {
    game.facts().agents.iter().copied()
}

/// The agent files in the data folder and in its `agents` folder, each under a name of its own.
pub fn user_files(folder: &DataFolder) -> Vec<UserFile> {
    let (mut files, mut taken) = (Vec::new(), taken_names(&[]));
    // Many long names can share a stem, so each stem's numbers go on from where they stopped.
    let mut untried = HashMap::new();
    for file in
        [&folder.agents(), folder.root()].into_iter().flat_map(|place| folder.storage().list(place))
    {
        let StoredFile { path, modified, bytes } = file;
        let Some(stem) = stem(&path, EXTENSION) else { continue };
        let names = untried.entry(stem.clone()).or_insert_with(|| variations(&stem));
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or(stem);
        files.push(UserFile { name, path, version: (modified, bytes) });
    }
    files
}

/// The agent with this name, or in the file at this path; with `@LIMITS` after either, a search
/// around it. An error may suggest one of `others`. It never starts an engine, since the name may come
/// from someone else's file.
pub fn find(
    folder: &DataFolder,
    rules: Rules,
    wanted: &str,
    others: &[&str],
) -> Result<NamedAgent, FindError> {
    let fitting = |agent: NamedAgent, wanted: &str| match agent.file.check_rules(rules) {
        Ok(()) => Ok(agent),
        Err(cause) => Err(FindError::Unfit(wanted.into(), cause)),
    };
    let find = |wanted: &str| fitting(find_as_it_is(folder, rules, wanted, others)?, wanted);
    let whole = find(wanted);
    let parts =
        wanted.rsplit_once('@').filter(|(_, limits)| whole.is_err() && !names_a_file(limits));
    let Some((base, limits)) = parts else { return whole };
    if rules.ur().is_some()
        && characters::parts(&wanted.to_lowercase()).is_some()
        && !limits.contains('=')
    {
        let known = rules.facts().ladder.iter().copied().chain([characters::BRED]);
        return Err(UnknownName::new("rung", limits, known).into());
    }
    let NamedAgent { name, file } = find(base)?;
    let mind = file.mind.searching(limits.parse()?);
    let mind = mind.ok_or_else(|| FindError::Unfit(name.clone(), Unfit::Search))?;
    fitting(
        NamedAgent {
            name: format!("{name}@{}", excerpt(limits)),
            file: AgentFile { mind, ..file },
        },
        wanted,
    )
}

/// The same, for play that may start from any position, and so can use a solver that cannot play a
/// whole game.
pub fn find_for_positions(
    folder: &DataFolder,
    rules: Rules,
    wanted: &str,
    others: &[&str],
) -> Result<NamedAgent, FindError> {
    match find(folder, rules, wanted, others) {
        Err(FindError::Unfit(_, Unfit::OutOfReach(_))) => {
            find_as_it_is(folder, rules, wanted, others)
        }
        found => found,
    }
}

fn find_as_it_is(
    folder: &DataFolder,
    rules: Rules,
    wanted: &str,
    others: &[&str],
) -> Result<NamedAgent, FindError> {
    let game = rules.game();
    let is_wanted = |name: &str| name.to_lowercase() == wanted.to_lowercase();
    let files = user_files(folder);
    if let Some(agent) =
        names_of(game).find(|name| is_wanted(name)).and_then(|name| built_in(game, name))
    {
        if let Some(own) = files
            .iter()
            .find(|file| stem(&file.path, EXTENSION).is_some_and(|stem| is_wanted(&stem)))
        {
            let called = if is_wanted(&own.name) {
                "goes by that path".into()
            } else {
                format!("is `{}`", own.name)
            };
            tracing::warn!(
                "`{}` is the built-in agent; yours in {} {called}",
                agent.name,
                own.path.display(),
            );
        }
        return Ok(Arc::unwrap_or_clone(agent));
    }
    if let Some(UserFile { name, path, .. }) = files.iter().find(|file| is_wanted(&file.name)) {
        return Ok(NamedAgent {
            name: name.clone(),
            file: AgentFile::load(folder.storage(), path)?,
        });
    }
    if names_a_file(wanted) {
        let file = AgentFile::read(Path::new(wanted))?;
        return Ok(NamedAgent { name: file.name.to_string(), file });
    }
    // After the user's files, which may have had these names first.
    if let Some(solver) = solver(game).filter(|_| is_wanted(PERFECT)) {
        return Ok(solver);
    }
    let of_ur = if rules.ur().is_some() { rules } else { Rules::default() };
    let at_a_rung = characters::named(of_ur, &wanted.to_lowercase()).map(Arc::unwrap_or_clone);
    if let Some(character) =
        at_a_rung.or(characters::all(of_ur).find(|agent| is_wanted(&agent.name)))
    {
        return Ok(character);
    }
    let its_games = GameName::ALL.into_iter().filter(|&other| names_of(other).any(is_wanted));
    let its_games = its_games.map(GameName::name).collect::<Vec<_>>().join(" or ");
    if !its_games.is_empty() {
        return Err(FindError::Unfit(wanted.into(), Unfit::Game(its_games, game)));
    }
    let known = names_of(game).map(String::from).chain(files.into_iter().map(|file| file.name));
    let known = known.chain(characters::all(rules).map(|agent| agent.name));
    Err(UnknownName::new("agent", wanted, known.chain(others.iter().map(|&other| other.into())))
        .into())
}

/// Adds an agent to the data folder, in a new file named after it.
pub fn save(folder: &DataFolder, agent: &AgentFile) -> Result<UserFile, WriteError> {
    let (taken, text) = (taken_names(&user_files(folder)), agent.to_text());
    let stem = portable_stem(&agent.name);
    let is_built_in = |name: &str| {
        GameName::ALL.into_iter().flat_map(names_of).chain(characters::NAMES).any(|own| own == name)
    };
    let mut names = variations(&stem).filter(|name| !taken.contains(name) && !is_built_in(name));
    loop {
        let name = names.next().unwrap_or_default();
        let path = folder.agents().join(format!("{name}{EXTENSION}"));
        match folder.storage().create(&path, &text) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.map(|()| UserFile { name, path, version: Default::default() }),
        }
    }
}

/// Changes the name that an agent is shown by. Its file keeps its own name, and its comments.
pub fn retitle(folder: &DataFolder, path: &Path, name: Name) -> Result<(), WriteError> {
    let (old, text) = AgentFile::load_with_text(folder.storage(), path)
        .map_err(|cause| WriteError::at(path)(std::io::Error::other(cause)))?;
    let (renamed, quoted) =
        (AgentFile { name, ..old }, |name: &str| ron::to_string(name).unwrap_or_default());
    // The name is the first text between quotes that it is right to replace.
    let quotes: Vec<_> = text.match_indices('"').map(|(at, _)| at).take(64).collect();
    let replaced = quotes
        .windows(2)
        .map(|ends| [&text[..ends[0]], &quoted(&renamed.name), &text[ends[1] + 1..]].concat());
    let mut right =
        replaced.filter(|text| AgentFile::parse(text).is_ok_and(|read| read == renamed));
    folder.storage().replace(path, &right.next().unwrap_or_else(|| renamed.to_text()))
}

/// In lower case, the names that one more file cannot have.
fn taken_names(files: &[UserFile]) -> HashSet<String> {
    let own = files.iter().map(|file| file.name.to_lowercase());
    names_of(GameName::Ur).chain([HUMAN]).map(String::from).chain(own).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{storage::sorted_files, testing::ur_agent};

    #[test]
    fn every_file_under_agents_is_built_in() {
        for game in GameName::ALL {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("agents");
            let folder = if game == GameName::Ur { folder } else { folder.join(game.name()) };
            assert!(built_in_for(game).iter().all(|agent| agent.file.plays(game.standard())));
            let mut on_disk: Vec<_> =
                sorted_files(&folder).iter().map(|path| stem(path, EXTENSION).unwrap()).collect();
            let mut embedded: Vec<_> =
                built_in_for(game).iter().map(|agent| agent.name.clone()).collect();
            for names in [&mut on_disk, &mut embedded] {
                // A game need not have files of its own for these two.
                names.retain(|name| name != "random" && name != "greedy");
                names.sort();
            }
            assert_eq!(on_disk, embedded);
        }
    }

    #[test]
    fn files_whose_names_clash_each_get_their_own() {
        let home = tempfile::tempdir().unwrap();
        let (folder, long) = (DataFolder::at(home.path()), "x".repeat(60));
        for stem in ["Rush", "rush-2", &format!("{long}a"), &format!("{long}b")] {
            std::fs::write(home.path().join(format!("{stem}{EXTENSION}")), "").unwrap();
        }
        let names: Vec<_> = user_files(&folder).into_iter().map(|file| file.name).collect();
        assert_eq!(names, ["Rush-2", "rush-2-2", &format!("{long}…"), &format!("{long}…-2")]);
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
            let file =
                AgentFile { name: title.parse().unwrap(), ..ur_agent("evolved").file.clone() };
            let saved = save(&folder, &file).unwrap();
            assert_eq!(saved.path, folder.agents().join(format!("{expected}{EXTENSION}")));
            assert_eq!(find(&folder, Rules::default(), &saved.name, &[]).unwrap().file, file);
        }
    }
}
