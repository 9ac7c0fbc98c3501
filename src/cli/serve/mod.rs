mod operator;

use std::{future::pending, io::ErrorKind, net::SocketAddr, path::PathBuf};

use anyhow::{Error, Result, anyhow};
use serde_json::json;

use super::{
    context::Context,
    failure::{bad_input, interrupted},
    output,
    series::until_stopped,
};
use crate::server::{Config, Limits, Server, StartError, database::DatabaseError, web};

const AFTER_HELP: &str = "\
Ctrl-C stops it, and its games go on when it is started again. Its commands work while it runs.

Examples:
  ur serve --listen 0.0.0.0:4500    for the local network
  ur serve backup copy.sqlite";

/// Run a server for online play
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, about = "Run a server for online play", long_about = None)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<operator::Command>,
    /// 0.0.0.0 lets other machines in, and port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:4500", value_parser = listening_address)]
    listen: SocketAddr,
    /// The SQLite file that holds everything [default: server.sqlite in the data folder]
    #[arg(long, global = true, value_name = "FILE")]
    database: Option<PathBuf>,
    /// The game for browsers, as scripts/web builds it [default: the folder `web` beside this program]
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

pub fn listening_address(text: &str) -> Result<SocketAddr, &'static str> {
    text.trim()
        .replacen("localhost", "127.0.0.1", 1)
        .parse()
        .map_err(|_| "expected an address and a port, such as 0.0.0.0:4500")
}

fn failure(error: DatabaseError) -> Error {
    match error {
        DatabaseError::Unusable(..) => error.into(),
        _ => bad_input(error),
    }
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let database = self.database.unwrap_or_else(|| context.folder.server());
        if let Some(command) = self.command {
            return command.run(&database, context);
        }
        if let Some(folder) = self.web.as_ref().filter(|folder| !web::holds_the_game(folder)) {
            let folder = folder.display();
            return Err(bad_input(format!(
                "{folder} has no index.html; `scripts/web DIR` builds the game for browsers"
            )));
        }
        let web = self.web.or_else(web::beside_the_program);
        let game = if web.is_some() { " A browser plays at that address." } else { "" };
        // From here on, Ctrl-C waits for the last commit.
        interrupted();
        let config = Config {
            listen: self.listen,
            database: database.clone(),
            folder: context.folder.clone(),
            web,
            limits: self.limits,
        };
        let server = Server::start(config).map_err(|error| match error {
            StartError::Database(cause) => failure(cause),
            StartError::Listen(_, ref cause) if cause.kind() == ErrorKind::AddrInUse => {
                anyhow!("{error}; choose another port with --listen")
            }
            other => other.into(),
        })?;
        let url = server.url();
        context.report(
            json!({"url": url, "database": database.to_string_lossy()}),
            &format!("Listening on {url}"),
        )?;
        let reach = if self.listen.ip().is_loopback() {
            " Only this machine can reach it; --listen 0.0.0.0:4500 lets others in."
        } else {
            ""
        };
        output::remark(&format!(
            "Its games are kept in {}.{game}{reach} Ctrl-C stops it.",
            database.display()
        ));
        until_stopped(pending::<()>());
        Ok(())
    }
}
