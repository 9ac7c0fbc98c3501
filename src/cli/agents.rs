use anyhow::Result;
use serde_json::json;
use tracing::warn;

use super::{context::Context, output};
use crate::{
    agents::{
        AgentFile, characters,
        library::{self, NamedAgent, UserFile},
    },
    storage::document::Document,
};

/// List a game's agents: the built-in ones, and your own in the data folder
#[derive(clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let read = |UserFile { name, path, .. }| {
            let file = AgentFile::load(context.folder.storage(), &path)
                .inspect_err(|error| warn!("skipped an agent: {error}"));
            Some((NamedAgent { name, file: file.ok()? }, Some(path.display().to_string())))
        };
        let own: Vec<_> = library::user_files(&context.folder)
            .into_iter()
            .filter_map(read)
            .filter(|(agent, _)| agent.file.plays(context.rules))
            .collect();
        // A file of the user's keeps its name, and the character then goes by its longer one.
        let character = |agent: NamedAgent| {
            let is_taken = own.iter().any(|(own, _)| own.name.eq_ignore_ascii_case(&agent.name));
            let name =
                if is_taken { format!("{}@{}", agent.name, characters::BRED) } else { agent.name };
            (NamedAgent { name, ..agent }, None)
        };
        let characters: Vec<_> = characters::all(context.rules).map(character).collect();
        let agents = library::built_in_for(context.rules.game())
            .into_iter()
            .filter(|agent| agent.file.plays(context.rules))
            .map(|agent| (NamedAgent::clone(&agent), None))
            .chain(library::solver(context.rules.game()).map(|agent| (agent, None)))
            .chain(characters)
            .chain(own);
        let (entries, rows): (Vec<_>, Vec<_>) = agents
            .map(|(NamedAgent { name, file }, path)| {
                let entry =
                    json!({"name": name, "about": file.about, "title": file.name, "path": path});
                (entry, vec![name, file.about.to_string()])
            })
            .unzip();
        let table = output::table("<<", &["Name", "About"], &rows);
        let folder = context.folder.agents();
        let text = format!("{table}\nTo add your own, put NAME.agent.ron in {}", folder.display());
        context.report(json!({"agents": entries}), &text)
    }
}
