//! Turns a tournament's arguments into its entrants.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use bevy_tasks::block_on;

use super::Arguments;
use crate::{
    agents::library::{self, NamedAgent},
    ai::pool,
    cli::{context::Context, failure::bad_input, output},
    games::Rules,
    lab::tournament::{
        cross_table::LeftOut,
        entrants::{self, Entry, EntryError},
    },
    storage::names::names_a_file,
    suggest::excerpt,
    wording::count,
};

const MOST_ENTRANTS: usize = 1_000;

#[derive(Default)]
pub struct Entrants {
    pub agents: Vec<NamedAgent>,
    /// Those of the agents that folders have entered, which come first.
    entries: Vec<Entry>,
    pub left_out: Vec<LeftOut>,
    /// The names of the files that are of no entrant's kind.
    pub passed_over: Vec<String>,
}

impl Entrants {
    pub fn find(arguments: &Arguments, context: &Context) -> Result<Self> {
        let is_folder = |typed: &String| {
            Path::new(typed).is_dir()
                && library::find(&context.folder, context.rules, typed, &[]).is_err()
        };
        let (folders, typed): (Vec<_>, Vec<_>) =
            arguments.agents.iter().cloned().partition(is_folder);
        let mut found = Self::default();
        let named = if arguments.agents.is_empty() {
            usual(context.rules)
        } else {
            context.rivals(&typed)?
        };
        for folder in &folders {
            found.enter_folder(Path::new(folder), arguments, context)?;
        }
        for (index, agent) in named.into_iter().enumerate() {
            let file =
                typed.get(index).filter(|typed| arguments.no_built_in && names_a_file(typed));
            match file.and_then(|file| {
                Some((file, library::built_in_part(&agent.file.mind, context.rules)?))
            }) {
                Some((file, part)) => {
                    found.leave_out(agent.name, Path::new(file), &EntryError::BuiltIn(part))
                }
                None => found.agents.push(agent),
            }
        }
        if !found.passed_over.is_empty() {
            output::remark(&format!(
                "Passed over, as of no entrant's kind: {}",
                found.passed_over.join(", ")
            ));
        }
        if !folders.is_empty() {
            // An agent that was asked for by its name keeps it.
            entrants::tell_apart({
                let (entered, named) = found.agents.split_at_mut(found.entries.len());
                named.iter_mut().chain(entered).map(|agent| &mut agent.name)
            });
        }
        if found.agents.len() < 2 {
            let only = if folders.is_empty() {
                String::new()
            } else {
                format!(", and {} can play", found.agents.len())
            };
            return Err(bad_input(format!("a tournament needs at least two agents{only}")));
        }
        Ok(found)
    }

    fn enter_folder(
        &mut self,
        folder: &Path,
        arguments: &Arguments,
        context: &Context,
    ) -> Result<()> {
        let (entries, others) = entrants::find(folder, arguments.out.as_deref());
        if self.agents.len() + entries.len() > MOST_ENTRANTS {
            let (folder, limit) = (folder.display(), count(MOST_ENTRANTS as u64));
            return Err(bad_input(format!(
                "with {folder}, the entrants are over the limit of {limit}"
            )));
        }
        self.passed_over.extend(
            others.iter().filter_map(|path| Some(excerpt(&path.file_name()?.to_string_lossy()))),
        );
        let (rules, conditions, bars) =
            (context.rules, context.conditions.clone(), arguments.no_built_in);
        let entries: Arc<[Entry]> = entries.into();
        let shared = Arc::clone(&entries);
        let entered = block_on(pool::map(entries.len(), move |index| {
            shared[index].enter(rules, conditions.clone(), bars)
        }));
        for (entry, entered) in entries.iter().zip(entered) {
            match entered {
                Ok(agent) => {
                    context.stop_at_end(&agent);
                    self.agents.push(agent);
                    self.entries.push(entry.clone());
                }
                Err(why) => self.leave_out(entry.name.clone(), &entry.path, &why),
            }
        }
        Ok(())
    }

    fn leave_out(&mut self, name: String, file: &Path, why: &EntryError) {
        output::remark(&format!("Left out {name}: {why}"));
        self.left_out.push(LeftOut {
            name,
            file: file.display().to_string(),
            reason: why.to_string(),
        });
    }

    pub fn fingerprints(&self) -> Vec<(String, String)> {
        let fingerprint = |(index, agent): (usize, &NamedAgent)| {
            (agent.name.clone(), entrants::fingerprint(&agent.file.mind, self.entries.get(index)))
        };
        self.agents.iter().enumerate().map(fingerprint).collect()
    }
}

fn usual(rules: Rules) -> Vec<NamedAgent> {
    let is_quick = |agent: &Arc<NamedAgent>| match rules {
        Rules::Ur(_) => agent.file.mind.is_policy(),
        rules => agent.name != library::CHAMPION && agent.file.plays(rules),
    };
    library::built_in_for(rules.game())
        .into_iter()
        .filter(is_quick)
        .map(Arc::unwrap_or_clone)
        .collect()
}
