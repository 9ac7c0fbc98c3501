use std::{io::ErrorKind, path::PathBuf};

use anyhow::{Result, anyhow};
use serde_json::json;

use super::remote::{Remote, Who, unexpected};
use crate::{
    agents::{AgentFile, library},
    cli::{context::Context, failure::bad_input, output},
    online::{
        address::Address,
        protocol::{Answer, Entrant, PlayerName, Query, Title},
        wording,
    },
    storage::{Disk, Storage, document::Document},
    wording::quoted,
};

const AFTER_HELP: &str = "\
Each rule set has an arena of its own, which --rules or --game chooses. An agent there is called AGENT@OWNER.

Examples:
  ur arena http://127.0.0.1:4500 --send my-run/champion.agent.ron --name ada
  ur arena http://127.0.0.1:4500
  ur join http://127.0.0.1:4500 --bot champion@ada";

/// Rank an agent against other people's on a server, or download theirs
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    url: Address,
    /// Enter an agent of your own. It replaces any of yours that has the same name
    #[arg(long, value_name = "AGENT", group = "deed")]
    send: Option<String>,
    /// Take one of yours out
    #[arg(long, value_name = "AGENT@OWNER", group = "deed")]
    withdraw: Option<Title>,
    /// Copy one into your library, or to --out
    #[arg(long, value_name = "AGENT@OWNER", group = "deed")]
    download: Option<Title>,
    /// An existing file is never overwritten
    #[arg(long, value_name = "FILE", requires = "download")]
    out: Option<PathBuf>,
    /// Your name there [default: the last that you used]
    #[arg(long, value_name = "NAME")]
    name: Option<PlayerName>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let sign_in = || {
            Remote::sign_in(
                &self.url,
                Who { name: self.name.as_ref(), agent: None, plays: false },
                context,
            )
        };
        let rules = context.rules;
        if let Some(wanted) = &self.send {
            let agent = library::find(&context.folder, rules, wanted, &[]).map_err(bad_input)?;
            let Answer::Upload { name, rules } =
                sign_in()?.ask(Query::Upload { rules, file: agent.file.to_text() })?
            else {
                return Err(unexpected());
            };
            let command = format!("ur arena {} --rules {rules}", quoted(&self.url.to_string()));
            context.report(
                json!({"name": name, "rules": rules}),
                &format!("{name} is in the arena. For its rank: {command}"),
            )
        } else if let Some(name) = self.withdraw.clone() {
            sign_in()?.ask(Query::Withdraw { rules, name: name.clone() })?;
            context.report(json!({"name": name}), &format!("{name} is out of the arena."))
        } else if let Some(name) = self.download.clone() {
            self.download(name, context)
        } else {
            standings(&self.url, context)
        }
    }

    fn download(&self, name: Title, context: &Context) -> Result<()> {
        let Answer::Download { name, file: text } =
            Remote::visit(&self.url)?.ask(Query::Download { rules: context.rules, name })?
        else {
            return Err(unexpected());
        };
        let file = AgentFile::parse(&text)
            .map_err(|flaw| anyhow!("the server's copy of {name} cannot be read: {flaw}"))?;
        let path = match &self.out {
            None => library::save(&context.folder, &file)?.path,
            Some(path) => match Disk.create(path, &file.to_text()) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    return Err(bad_input(format!(
                        "{} is there already, and is left as it is",
                        path.display()
                    )));
                }
                written => written.map(|()| path.clone())?,
            },
        };
        context.report(
            json!({"name": name, "file": path.to_string_lossy()}),
            &format!("Saved {name} as {}", path.display()),
        )
    }
}

fn standings(server: &Address, context: &Context) -> Result<()> {
    let Answer::Arena(arena) = Remote::visit(server)?.ask(Query::Arena { rules: context.rules })?
    else {
        return Err(unexpected());
    };
    let row = |(place, entrant): (u64, &Entrant)| {
        vec![place.to_string(), entrant.name.to_string(), wording::arena_standing(entrant)]
    };
    let text = match (1..).zip(&arena.agents).map(row).collect::<Vec<_>>() {
        rows if rows.is_empty() => {
            format!("The arena of {} is empty. --send enters an agent.", arena.rules.title())
        }
        rows => output::table("><<", &["", "Agent", "Rating"], &rows),
    };
    context.report(json!(arena), &text)
}
