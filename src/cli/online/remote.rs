//! A command's connection to a server: signing in, asking, and how long it keeps trying.

use std::{
    io::{self, IsTerminal},
    sync::Arc,
    time::Duration,
};

use anyhow::{Error, Result, anyhow, bail};
use tracing::warn;

use crate::{
    cli::{context::Context, failure::bad_input, output, series::until_stopped},
    online::{
        address::Address,
        client::{Client, News},
        identity::Identity,
        protocol::{Answer, Code, Hello, PlayerName, Query, Refusal, VERSION},
    },
    storage::{Claim, DataFolder},
};

const TO_REACH: Duration = Duration::from_secs(3);
const TO_COME_BACK: Duration = Duration::from_secs(60);
const PASSWORD: &str = "UR_PASSWORD";
/// A name that was made up may be taken.
const MOST_NAMES_TRIED: usize = 5;

pub struct Remote {
    pub client: Client,
    pub identity: Option<Identity>,
    is_out: bool,
    /// Keeps another copy that was given no name from taking this one.
    _claim: Option<Claim>,
}

/// Who is to sign in.
#[derive(Clone, Copy)]
pub struct Who<'a> {
    pub name: Option<&'a PlayerName>,
    /// The agent that is to play, which makes the player a bot.
    pub agent: Option<&'a str>,
    /// Whether it is to play, and so takes up a game that it has left.
    pub plays: bool,
}

pub fn refused(refusal: Refusal) -> Error {
    match refusal.code {
        code if code.is_passing() => refusal.into(),
        Code::Banned | Code::Version | Code::Unknown => refusal.into(),
        _ => bad_input(refusal),
    }
}

pub fn unexpected() -> Error {
    anyhow!("the server has answered another question than was asked")
}

/// Blocks on `work`, which a stop signal ends with an error.
pub fn wait<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    until_stopped(work).unwrap_or_else(|| Err(anyhow!("interrupted")))
}

/// From the environment, or else from the keyboard if there is one. A flag would show in the list of processes.
pub fn read_password(prompt: &str) -> Result<Option<String>> {
    match std::env::var(PASSWORD) {
        Ok(password) if !password.is_empty() => Ok(Some(password)),
        _ if io::stdin().is_terminal() && io::stderr().is_terminal() => {
            let terminal = console::Term::stderr();
            terminal.write_str(prompt)?;
            Ok(Some(terminal.read_secure_line()?).filter(|typed| !typed.is_empty()))
        }
        _ => Ok(None),
    }
}

/// The one that was used last for the same purpose, or else a new one. The flag says that it is new.
fn choose_identity(
    folder: &DataFolder,
    server: &Address,
    who: Who,
) -> (Identity, bool, Option<Claim>) {
    let (identity, is_new) = match who.name {
        Some(name) => Identity::named(folder, server, name, who.agent.is_some()),
        None => {
            let fits = |known: &Identity| match who.agent {
                Some(agent) => {
                    known.bot && known.name.starts_with(&Identity::made_up_prefix(agent))
                }
                None => !known.bot,
            };
            for known in Identity::all(folder)
                .into_iter()
                .filter(|known| known.server == *server && fits(known))
            {
                match known.claim(folder) {
                    None if who.plays => {}
                    claim => return (known, false, claim),
                }
            }
            (
                Identity::new(
                    server.clone(),
                    Identity::made_up_name(who.agent.unwrap_or("guest")),
                    who.agent.is_some(),
                ),
                true,
            )
        }
    };
    let claim = identity.claim(folder);
    (identity, is_new, claim)
}

impl Remote {
    pub fn visit(server: &Address) -> Result<Self> {
        Self::open(server, Hello { version: VERSION, ..Hello::default() }, false)?.map_err(refused)
    }

    pub fn sign_in(server: &Address, who: Who, context: &Context) -> Result<Self> {
        let (folder, is_bot) = (&context.folder, who.agent.is_some());
        for _ in 0..MOST_NAMES_TRIED {
            let (mut identity, is_new, claim) = choose_identity(folder, server, who);
            // It is kept first, so that no name is ever taken by a token that has been lost.
            if let Err(cause) = identity.save(folder) {
                warn!("the name {} will not be yours next time: {cause}", identity.name);
            }
            let mut opened = Self::open(server, identity.hello(None, is_bot), who.plays);
            if let Ok(Err(Refusal { code: Code::PasswordNeeded, .. })) = opened
                && let Some(password) = read_password(&format!("Password of {}: ", identity.name))?
            {
                opened = Self::open(server, identity.hello(Some(password), is_bot), who.plays);
            }
            if is_new && !matches!(opened, Ok(Ok(_))) {
                let _ = identity.forget(folder);
            }
            match opened? {
                Ok(remote) => {
                    remote
                        .client
                        .name()
                        .into_iter()
                        .for_each(|name| identity.confirm(name, is_bot, folder));
                    return Ok(Self { identity: Some(identity), _claim: claim, ..remote });
                }
                Err(Refusal { code: Code::NameTaken | Code::PasswordNeeded, .. })
                    if is_new && (who.name.is_none() || Self::learn_new_names(server, folder)?) => {
                }
                Err(refusal @ Refusal { code: Code::PasswordNeeded, .. }) => {
                    return Err(bad_input(format!("{refusal} in {PASSWORD}")));
                }
                Err(refusal) => return Err(refused(refusal)),
            }
        }
        Err(bad_input("the names that were made up for you are taken; give one with --name"))
    }

    /// Asks what each of our players there is called now. Returns whether the operator has renamed any.
    fn learn_new_names(server: &Address, folder: &DataFolder) -> Result<bool> {
        let mut is_any_renamed = false;
        for mut known in Identity::all(folder)
            .into_iter()
            .filter(|known| known.server == *server)
            .take(MOST_NAMES_TRIED)
        {
            let (before, hello) =
                (known.name.clone(), Hello { name: None, ..known.hello(None, false) });
            if let Ok(remote) = Self::open(server, hello, false)? {
                remote
                    .client
                    .name()
                    .into_iter()
                    .for_each(|name| known.confirm(name, false, folder));
            }
            is_any_renamed |= known.name != before;
        }
        Ok(is_any_renamed)
    }

    fn open(server: &Address, hello: Hello, resumes: bool) -> Result<Result<Self, Refusal>> {
        let mut client = Client::connect(server.clone(), hello, resumes, Arc::new(|| {}))?;
        let refusal = wait(async {
            loop {
                match (client.next().await, &client.outage) {
                    (News::Welcomed, _) => return Ok(None),
                    (News::TurnedAway(refusal), _) => return Ok(Some(refusal)),
                    (_, Some(outage)) if outage.since.elapsed() > TO_REACH => {
                        bail!("cannot reach {server}: {}", outage.cause)
                    }
                    _ => {}
                }
            }
        })?;
        Ok(refusal.map_or(Ok(Self { client, identity: None, is_out: false, _claim: None }), Err))
    }

    /// It deals with the connection's own news. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Result<News> {
        loop {
            match (self.client.next().await, &self.client.outage) {
                (News::TurnedAway(refusal), _) => return Err(refusal.into()),
                (News::Lost, Some(outage)) if outage.since.elapsed() > TO_COME_BACK => {
                    bail!(
                        "lost the connection to {}, and a minute has not brought it back: {}",
                        self.client.server,
                        outage.cause
                    )
                }
                (News::Lost, Some(outage)) if !std::mem::replace(&mut self.is_out, true) => {
                    output::remark(&format!(
                        "The connection is lost: {}. Trying again…",
                        outage.cause
                    ));
                }
                (News::Lost, _) => {}
                (News::Welcomed, _) => {
                    self.is_out = false;
                    output::remark("Connected again.");
                    return Ok(News::Welcomed);
                }
                (news, _) => return Ok(news),
            }
        }
    }

    pub fn ask(&mut self, query: Query) -> Result<Answer> {
        self.client.ask(query);
        wait(async {
            loop {
                match self.next().await? {
                    News::Answer(answer) => return Ok(answer),
                    News::Refused(refusal) => return Err(refused(refusal)),
                    _ => {}
                }
            }
        })
    }
}
