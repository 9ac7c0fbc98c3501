//! What a server's operator can do to its database, whether or not it is running.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::{Connection, TransactionBehavior};
use serde_json::json;

use super::failure;
use crate::{
    cli::{context::Context, failure::bad_input, output},
    online::protocol::{Code, PlayerName},
    server::database::{
        self, Failure, Outcome, history,
        players::{self, PlayerId},
    },
    wording::{count, size},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Copy the database to a new file
    Backup { file: PathBuf },
    /// List the players
    Players,
    /// Give a player another name
    Rename { name: String, new_name: PlayerName },
    /// Close a player's connections, keep them out, and hide their ratings and agents
    Ban { name: String },
    /// Let a banned player back in
    Unban { name: String },
    /// Remove a player's name, password, ratings and agents for good. Their games stay, without the name
    Delete { name: String },
}

impl Command {
    pub fn run(self, path: &Path, context: &Context) -> Result<()> {
        let mut db = database::open(path).map_err(failure)?;
        let mut change =
            |name: &str, done: &str, work: &dyn Fn(&Connection, PlayerId) -> Outcome<()>| {
                let name = Failure::split(change(&mut db, name, work))?.map_err(bad_input)?;
                context.report(json!({"name": name}), &format!("{name} is {done}."))
            };
        match self {
            Self::Rename { name, new_name } => {
                change(&name, &format!("now {new_name}"), &|db, id| {
                    players::rename(db, id, &new_name)
                })
            }
            Self::Ban { name } => {
                change(&name, "banned", &|db, id| Ok(players::ban(db, id, true)?))
            }
            Self::Unban { name } => {
                change(&name, "no longer banned", &|db, id| Ok(players::ban(db, id, false)?))
            }
            Self::Delete { name } => {
                change(&name, "deleted", &|db, id| Ok(players::delete(db, id)?))
            }
            Self::Players => list(&db, context),
            Self::Backup { file } => {
                let bytes = database::back_up(&db, &file).map_err(failure)?;
                let json = json!({"file": file.to_string_lossy(), "bytes": bytes});
                context.report(json, &format!("Saved as {} ({}).", file.display(), size(bytes)))
            }
        }
    }
}

/// Returns the player's name as it was.
fn change(
    db: &mut Connection,
    name: &str,
    work: &dyn Fn(&Connection, PlayerId) -> Outcome<()>,
) -> Outcome<String> {
    let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let account = players::by_name(&change, name)?;
    if account.is_hosted() {
        return Err(Code::Forbidden
            .because(format!("`{}` is one of the server's own bots", account.name))
            .into());
    }
    work(&change, account.id)?;
    change.commit()?;
    Ok(account.name.into())
}

fn list(db: &Connection, context: &Context) -> Result<()> {
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for account in players::everyone(db)? {
        let (games, has_password) =
            (history::profile(db, &account)?.games, account.password.is_some());
        let marks =
            [(account.is_bot(), "bot"), (has_password, "password"), (account.is_banned, "banned")];
        let marks: Vec<_> =
            marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)).collect();
        rows.push(vec![account.name.to_string(), count(games), marks.join(", ")]);
        entries.push(json!({"name": account.name, "games": games, "bot": account.is_bot(), "password": has_password, "banned": account.is_banned}));
    }
    context
        .report(json!({"players": entries}), &output::table("<><", &["Player", "Games", ""], &rows))
}
