//! The flags that every command takes, and what they set up.

use std::{
    cell::{OnceCell, RefCell},
    ffi::OsString,
    io::Write,
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use clap::builder::RangedU64ValueParser;
use serde_json::Value;
use tracing::{info, level_filters::LevelFilter, warn};

use super::{
    failure::{bad_input, is_stop_asked},
    output,
};
use crate::{
    agents::{
        Playable,
        library::{self, FindError, NamedAgent},
    },
    ai::{Agent, Bot, pool},
    engine::{Conditions, DialogueLog, Engine, EngineCommand, TimeControl},
    entropy::fresh_seed,
    games::{
        GameName, Rules,
        ur::{
            Ur,
            solve::{Cost, Progress, Solution, Tables},
        },
        with_game,
    },
    rules::facts::Setting,
    storage::{DataFolder, log},
    suggest::{UnknownName, by_name, excerpt},
    terminal,
};

const ENGINES: &str = "Where an AGENT is ugi:COMMAND or gtp:COMMAND";
/// An engine may take a second for each move.
pub const GAMES_WITH_ENGINES: u64 = 100;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// finkel, blitz, masters or aseb; finkel:6 has six counters a side. Or another game, as a result names it: ludo:4 [default: finkel]
    #[arg(long, global = true, value_name = "NAME[:COUNTERS]")]
    rules: Option<Rules>,
    #[arg(long, global = true, value_name = "NAME", help = format!("{} [default: ur]", GameName::ALL.map(GameName::name).join(", ")))]
    game: Option<GameName>,
    /// How many play Ludo, from 2 to 4 [default: 2]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    seats: Option<String>,
    /// In a game without dice, the random moves that open each game between agents, up to 6 [default: the game's]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    opening: Option<String>,
    /// Makes the result repeat exactly, on any number of threads [default: a fresh one, reported]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Threads to work on [default: one a core]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true,
          value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    json: bool,
    /// How much to log: off, error, warn, info, debug or trace
    #[arg(long, global = true, value_name = "LEVEL", default_value = "warn", value_parser = log_level)]
    log: LevelFilter,
    /// The milliseconds that an engine, or any agent online, has for each move [default: 1000]
    #[arg(long, global = true, help_heading = ENGINES, value_name = "MS", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..=86_400_000))]
    movetime: Option<u32>,
    /// The seconds that an engine, or any player online, has for a game, and gains with each move, such as 60+0.5
    #[arg(long, global = true, help_heading = ENGINES, value_name = "SECONDS+INCREMENT")]
    clock: Option<TimeControl>,
    /// Add every line to and from the engines to this file
    #[arg(long, global = true, help_heading = ENGINES, value_name = "FILE")]
    engine_log: Option<PathBuf>,
}

impl Common {
    /// Only online is there a use for both: a clock for the game, and a limit on our own agent.
    pub fn has_two_times(&self) -> bool {
        self.movetime.is_some() && self.clock.is_some()
    }

    fn chosen_rules(&self) -> Result<Option<Rules>> {
        let mut chosen = match (self.rules, self.game) {
            (Some(rules), Some(game)) if rules.game() != game => {
                bail!("--rules {rules} is for {}, not {game}", rules.game())
            }
            // `--game ur` leaves the rule set open.
            (rules, game) => {
                rules.or(game.filter(|game| game.rule_sets().len() == 1).map(GameName::standard))
            }
        };
        for (setting, number) in [(Setting::Seats, &self.seats), (Setting::Opening, &self.opening)]
        {
            let (Some(number), rules) = (number, chosen.unwrap_or_default()) else { continue };
            if rules.facts().setting != setting {
                let games =
                    GameName::ALL.into_iter().filter(|game| game.facts().setting == setting);
                bail!(
                    "--{setting} is for {}, not {}",
                    games.map(GameName::name).collect::<Vec<_>>().join(", "),
                    rules.game()
                );
            }
            chosen =
                Some(rules.with_number(number).map_err(|cause| anyhow!("--{setting}: {cause}"))?);
        }
        Ok(chosen)
    }
}

fn log_level(text: &str) -> Result<LevelFilter, UnknownName> {
    let levels = [
        ("off", LevelFilter::OFF),
        ("error", LevelFilter::ERROR),
        ("warn", LevelFilter::WARN),
        ("info", LevelFilter::INFO),
        ("debug", LevelFilter::DEBUG),
        ("trace", LevelFilter::TRACE),
    ];
    Ok(by_name("level", text, &levels, |(name, _)| name)?.1)
}

/// Reads a number of games.
pub fn game_count() -> RangedU64ValueParser {
    RangedU64ValueParser::new().range(1..=1_000_000_000_000)
}

/// The games that the slowest of the agents plays in some seconds.
pub fn affordable_games(rules: Rules, most: u64, agents: &[NamedAgent]) -> u64 {
    const MICROSECONDS: u64 = 10_000_000;
    fn cost<G: Playable>(_: G, agent: &NamedAgent) -> u64 {
        G::bot(&agent.file.mind, None).map_or(0, |player| player.microseconds_a_game())
    }
    let slowest =
        agents.iter().map(|agent| with_game!(rules, game => cost(game, agent))).fold(1, u64::max);
    (MICROSECONDS / slowest).next_multiple_of(20).clamp(20, most)
}

pub struct Context {
    pub folder: DataFolder,
    /// `None` without a flag, where the window remembers the last ones instead.
    pub chosen_rules: Option<Rules>,
    pub chosen_game: Option<GameName>,
    /// Whether no flag says more of the rules than `--game` does.
    pub is_game_alone: bool,
    pub rules: Rules,
    pub seed: u64,
    pub is_seed_chosen: bool,
    pub json: bool,
    pub conditions: Conditions,
    /// The two flags behind the conditions, where they were given.
    pub movetime: Option<TimeControl>,
    pub clock: Option<TimeControl>,
    /// Where the result goes instead of being printed, for a caller in this process.
    kept: Option<OnceCell<Value>>,
    solution: OnceCell<Solution>,
    engines: RefCell<Vec<Engine>>,
}

/// The games that a stop has left under way would otherwise keep their engines running.
impl Drop for Context {
    fn drop(&mut self) {
        self.engines.get_mut().iter().for_each(Engine::stop);
    }
}

impl Context {
    pub fn start(common: Common, words: &[OsString]) -> Result<Self> {
        let rules = common.chosen_rules().map_err(bad_input)?;
        let is_game_alone = common.rules.is_none() && common.seats.is_none();
        let Common { game, seed, threads, json, log: level, movetime, clock, .. } = common;
        let movetime =
            movetime.map(|milliseconds| TimeControl::EachMove(f64::from(milliseconds) / 1e3));
        let log =
            common.engine_log.as_deref().map(DialogueLog::open).transpose().map_err(bad_input)?;
        let conditions = Conditions { time: movetime.or(clock).unwrap_or_default(), log };
        conditions.clone().set_for_process();
        let folder = DataFolder::locate();
        log::start(folder.log(), level);
        let threads = pool::start(threads.and_then(NonZero::new)).thread_num();
        let (is_seed_chosen, seed) = (seed.is_some(), seed.unwrap_or_else(fresh_seed));
        let arguments = words.get(1..).unwrap_or_default();
        info!(seed, threads, ?arguments, "ur {} started", env!("CARGO_PKG_VERSION"));
        if let Some(failure) = log::failure() {
            warn!("going on without a log file: {failure}");
        }
        Ok(Self {
            folder,
            chosen_rules: rules,
            chosen_game: game.or(rules.map(Rules::game)),
            is_game_alone,
            rules: rules.unwrap_or_default(),
            seed,
            is_seed_chosen,
            json,
            conditions,
            movetime,
            clock,
            kept: None,
            solution: OnceCell::new(),
            engines: RefCell::default(),
        })
    }

    /// Whether the flags ask for other rules than those of some work that is being resumed. Its
    /// game alone may be named again.
    pub fn contradicts(&self, begun: Rules) -> bool {
        self.chosen_rules.is_some_and(|rules| {
            rules.ur().is_some() || ![begun, begun.game().standard()].contains(&rules)
        })
    }

    pub fn rules_flag(&self) -> &'static str {
        if self.rules.ur().is_none() { "game" } else { "rules" }
    }

    /// The rules of a command that has already refused every game but Ur.
    pub fn ur(&self) -> Ur {
        self.rules.ur().unwrap_or_default()
    }

    pub fn only_for_ur(&self, what: &str) -> anyhow::Error {
        self.only_for(what, "ur")
    }

    pub fn only_for(&self, what: &str, games: &str) -> anyhow::Error {
        bad_input(format!("{what} is for {games}, not {}", self.rules.game().name()))
    }

    pub fn agent(&self, wanted: &str) -> Result<NamedAgent> {
        self.agent_or(wanted, &[])
    }

    /// Several agents. Those that share a name, as the champions of several runs do, are called by their paths.
    pub fn rivals(&self, typed: &[String]) -> Result<Vec<NamedAgent>> {
        let mut agents: Vec<_> =
            typed.iter().map(|wanted| self.agent(wanted)).collect::<Result<_>>()?;
        let names: Vec<_> = agents.iter().map(|agent| agent.name.clone()).collect();
        for (agent, typed) in agents.iter_mut().zip(typed) {
            if names.iter().filter(|&name| *name == agent.name).count() > 1 {
                agent.name.clone_from(typed);
            }
        }
        Ok(agents)
    }

    /// An agent, where a mistyped name may also have meant one of `others`.
    pub fn agent_or(&self, wanted: &str, others: &[&str]) -> Result<NamedAgent> {
        self.agent_for(self.rules, wanted, others)
    }

    /// An agent or an engine that the user has typed, for these rules.
    pub fn agent_for(&self, rules: Rules, wanted: &str, others: &[&str]) -> Result<NamedAgent> {
        if !EngineCommand::is_meant(wanted) {
            let is_program = |error: &FindError| {
                let has_script = !Path::new(wanted).exists()
                    && wanted.split(' ').skip(1).any(|word| Path::new(word).is_file());
                (wanted.ends_with(".py") || has_script) && !matches!(error, FindError::Unfit(..))
            };
            return library::find(&self.folder, rules, wanted, others).map_err(|error| match is_program(&error) {
    true => bad_input(format!("`{}` is not an agent; a program is written as \"ugi:COMMAND\", such as \"ugi:python3 bot.py\"", excerpt(wanted))),
    false => bad_input(error),
});
        }
        let command = wanted.parse().map_err(bad_input)?;
        let agent = Engine::start(None, command, None, (rules, self.conditions.clone()))
            .map_err(bad_input)?
            .into();
        self.stop_at_end(&agent);
        Ok(agent)
    }

    /// The same, for a command that may [start from any position](library::find_for_positions).
    pub fn agent_for_positions(
        &self,
        rules: Rules,
        wanted: &str,
        others: &[&str],
    ) -> Result<NamedAgent> {
        self.agent_for(rules, wanted, others).or_else(|error| {
            library::find_for_positions(&self.folder, rules, wanted, others).or(Err(error))
        })
    }

    pub fn stop_at_end(&self, agent: &NamedAgent) {
        self.engines.borrow_mut().extend(agent.file.mind.engine().cloned());
    }

    /// Solves the rules first if one of the agents needs their table.
    pub fn solution_for(&self, agents: &[NamedAgent]) -> Result<Option<Solution>> {
        agents
            .iter()
            .any(|agent| agent.file.mind.needs_table())
            .then(|| self.solution(self.ur()))
            .transpose()
    }

    pub fn bot<G: Playable>(&self, agent: &NamedAgent) -> Result<Bot<G>> {
        let solution = self.solution_for(std::slice::from_ref(agent))?;
        G::bot(&agent.file.mind, solution.as_ref())
            .ok_or_else(|| anyhow!("{} has no table", agent.name))
    }

    /// How many games to play where no number is given. Engines get fewer, and so do slow agents in games other than Ur.
    pub fn usual_games(&self, most: u64, agents: &[NamedAgent]) -> u64 {
        if agents.iter().any(NamedAgent::is_engine) {
            return GAMES_WITH_ENGINES;
        }
        if self.rules.ur().is_some() { most } else { affordable_games(self.rules, most, agents) }
    }

    pub fn tables(&self) -> Tables {
        Tables::new(&self.folder, pool::start(None))
    }

    /// The stored table, or else a new one.
    pub fn solution(&self, rules: Ur) -> Result<Solution> {
        let solution = self.open_solution(rules)?.map_or_else(|| self.solve(rules), Ok)?;
        self.solution.get_or_init(|| solution.clone());
        Ok(solution)
    }

    /// The stored table if there is one, for work that can do without.
    pub fn stored_solution(&self, rules: Rules) -> Option<Solution> {
        let solution = self
            .open_solution(rules.ur()?)
            .inspect_err(|error| warn!("going on without a table: {error}"))
            .ok()??;
        self.solution.get_or_init(|| solution.clone());
        Some(solution)
    }

    fn open_solution(&self, rules: Ur) -> Result<Option<Solution>> {
        match self.solution.get().filter(|known| known.serves(rules)) {
            Some(known) => Ok(Some(known.clone())),
            None => Ok(self.tables().find(rules)?),
        }
    }

    pub fn solve(&self, rules: Ur) -> Result<Solution> {
        let cost = Cost::of(rules).in_words(pool::start(None).thread_num());
        output::remark(&format!("There is no table of {rules} yet. Solving it takes {cost}."));
        let (bar, mut has_waited) = (output::progress(Some(100), "percent"), false);
        let show = |progress| {
            match progress {
                Progress::Solving(part) => bar.set_position((100.0 * part) as u64),
                Progress::Waiting if std::mem::replace(&mut has_waited, true) => {}
                Progress::Waiting => bar.suspend(|| {
                    output::remark("Waiting for another copy of ur, which is solving these rules.")
                }),
            }
            !is_stop_asked()
        };
        Ok(self.tables().solve(rules, show)?)
    }

    /// Where a game in the terminal is shown. With `--json`, standard output is kept for the result.
    pub fn screen(&self) -> Box<dyn Write> {
        if self.json { Box::new(terminal::stderr()) } else { Box::new(terminal::stdout()) }
    }

    /// From now on, a result is kept for [`into_result`](Self::into_result).
    #[cfg(feature = "python")]
    pub fn keeping_result(&mut self) -> &Self {
        self.kept = Some(OnceCell::new());
        self
    }

    #[cfg(feature = "python")]
    pub fn into_result(mut self) -> Value {
        self.kept.take().and_then(OnceCell::into_inner).unwrap_or_default()
    }

    /// Prints a command's result in the form that was asked for.
    pub fn report(&self, json: Value, text: &str) -> Result<()> {
        match &self.kept {
            Some(kept) => kept.set(json).map_err(|_| anyhow!("a command has one result")),
            None if self.json => output::print(&json.to_string()),
            None => output::print(text.trim_end()),
        }
    }
}
