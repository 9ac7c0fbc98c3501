use anyhow::Result;
use serde_json::json;

use super::{
    lobby,
    remote::{Remote, Who, read_password, unexpected},
};
use crate::{
    cli::{context::Context, failure::bad_input},
    online::{
        address::Address,
        identity::Identity,
        protocol::{PlayerName, Query, Title},
    },
};

const AFTER_HELP: &str = "\
A password lets you use your name from another device. It is read from UR_PASSWORD, or else asked for.";

/// Show your player on a server, give it a password, or delete it
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    url: Address,
    /// Your name there [default: the last that you used]
    #[arg(long, value_name = "NAME")]
    name: Option<PlayerName>,
    /// Set or change the password, which signs your other devices out
    #[arg(long)]
    set_password: bool,
    /// Remove your name, ratings and agents for good. Your games stay, without the name
    #[arg(long, conflicts_with = "set_password", requires = "name")]
    delete: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let is_known = |known: &Identity| known.server == self.url && !known.bot;
        if self.name.is_none() && !Identity::all(&context.folder).iter().any(is_known) {
            return Err(bad_input(format!(
                "you have no name on {} yet; give one with --name",
                self.url
            )));
        }
        if let Some(name) = self.name.as_ref().filter(|_| !self.set_password) {
            // Signing in would make a player of a mistyped name.
            Remote::visit(&self.url)?.ask(Query::Player { name: Title::trimmed(name) })?;
        }
        let mut remote = Remote::sign_in(
            &self.url,
            Who { name: self.name.as_ref(), agent: None, plays: false },
            context,
        )?;
        let name = remote.client.name().cloned().ok_or_else(unexpected)?;
        if self.set_password {
            let password = read_password(&format!("New password of {name}: "))?;
            let password = password.ok_or_else(|| {
                bad_input("no password was given; type it, or put it in UR_PASSWORD")
            })?;
            remote.ask(Query::SetPassword { password })?;
            context.report(
                json!({"name": name}),
                &format!("{name} has a password, and can sign in with it from any device."),
            )
        } else if self.delete {
            remote.ask(Query::DeleteMe)?;
            remote.identity.iter().try_for_each(|identity| identity.forget(&context.folder))?;
            context.report(json!({"name": name}), &format!("{name} is deleted."))
        } else {
            lobby::player(&mut remote, name, context)
        }
    }
}
