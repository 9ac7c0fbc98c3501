//! The flags that every command takes, and what they set up.

use std::{cell::OnceCell, num::NonZero};

use anyhow::{Result, anyhow};
use clap::builder::RangedU64ValueParser;
use serde_json::Value;
use tracing::{info, level_filters::LevelFilter, warn};

use super::{failure::bad_input, output};
use crate::{
    ai::{
        library::{self, Agent},
        ur::UrPlayer,
    },
    lab::{fresh_seed, pool},
    rules::{
        GameName,
        ur::{Position, Ur},
    },
    solve::{Cost, Progress, Solution, Tables},
    store::{DataFolder, log},
    suggest::{UnknownName, by_name, excerpt},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// finkel, blitz, masters or aseb; finkel:6 has six counters a side [default: finkel]
    #[arg(long, global = true, value_name = "NAME[:COUNTERS]")]
    rules: Option<Ur>,
    /// ur; or for perft also connect4, ludo, checkers, othello or amazons
    #[arg(long, global = true, value_name = "NAME", default_value = "ur")]
    game: GameName,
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

pub struct Context {
    pub folder: DataFolder,
    pub game: GameName,
    /// `None` without the flag, where the window remembers the last ones instead.
    pub chosen_rules: Option<Ur>,
    pub rules: Ur,
    pub seed: u64,
    pub is_seed_chosen: bool,
    pub json: bool,
    solution: OnceCell<Solution>,
}

impl Context {
    pub fn start(common: Common) -> Self {
        let Common { rules, game, seed, threads, json, log: level } = common;
        let folder = DataFolder::locate();
        log::start(folder.log(), level);
        let threads = pool::start(threads.and_then(NonZero::new)).thread_num();
        let (is_seed_chosen, seed) = (seed.is_some(), seed.unwrap_or_else(fresh_seed));
        let arguments: Vec<_> = std::env::args_os().skip(1).collect();
        info!(seed, threads, ?arguments, "ur {} started", env!("CARGO_PKG_VERSION"));
        if let Some(failure) = log::failure() {
            warn!("going on without a log file: {failure}");
        }
        Self {
            folder,
            game,
            chosen_rules: rules,
            rules: rules.unwrap_or_default(),
            seed,
            is_seed_chosen,
            json,
            solution: OnceCell::new(),
        }
    }

    pub fn agent(&self, wanted: &str) -> Result<Agent> {
        self.agent_or(wanted, &[])
    }

    /// The results of several runs share a name, and so are called by their paths.
    pub fn rivals(&self, typed: &[String]) -> Result<Vec<Agent>> {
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
    pub fn agent_or(&self, wanted: &str, others: &[&str]) -> Result<Agent> {
        library::find(&self.folder, wanted, others).map_err(bad_input)
    }

    /// Solves the rules first for an agent that needs their table.
    pub fn player(&self, agent: &Agent) -> Result<UrPlayer> {
        let solution =
            agent.file.mind.needs_table().then(|| self.solution(self.rules)).transpose()?;
        agent
            .file
            .mind
            .player_with(solution.as_ref())
            .ok_or_else(|| anyhow!("{} has no table", agent.name))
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

    /// For work that can do without.
    pub fn stored_solution(&self, rules: Ur) -> Option<Solution> {
        let solution = self
            .open_solution(rules)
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
            true
        };
        Ok(self.tables().solve(rules, show)?)
    }

    /// A position, whether the shell passed it as one argument or as three.
    pub fn position(&self, words: &[String]) -> Result<Position> {
        let text = words.join(" ");
        let refuse = |cause| bad_input(format!("`{}` is not a position: {cause}", excerpt(&text)));
        self.rules.parse_position(&text).map_err(refuse)
    }

    /// Prints a command's result in the form that was asked for.
    pub fn report(&self, json: Value, text: &str) -> Result<()> {
        if self.json { output::print(&json.to_string()) } else { output::print(text.trim_end()) }
    }
}
