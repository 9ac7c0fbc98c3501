//! Finds or makes the player's identity, starts a server if they are to host one, and connects.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result};
use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use super::{
    Online, OnlineIntent, Waker,
    hosting::{self, Server},
};
use crate::{
    app::{
        intent::Intent,
        launch::Launch,
        signals::{Busy, take_finished},
    },
    online::{
        address::{Address, Link},
        client::{Client, Wake},
        identity::Identity,
        protocol::{Join, PlayerName},
    },
    storage::DataFolder,
};

/// How long a server that has never answered is tried.
pub const TO_REACH: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, Default)]
pub struct SignIn {
    /// An address or a link, as it was typed. Without one, the server is to run here.
    pub server: Option<String>,
    pub name: String,
    pub password: Option<String>,
}

#[derive(Resource, Default)]
pub struct Connecting {
    /// What was last used.
    pub address: String,
    pub name: String,
    /// Why the last try failed, or the server has turned us away.
    pub problem: Option<String>,
    pub needs_password: bool,
    /// The flag says that the server has yet to take it.
    pub(super) identity: Option<(Identity, bool)>,
    host: Option<Server>,
    task: Option<Task<Result<Opened>>>,
    /// A server takes a moment to stop, and holds its port until then.
    stopping: Option<Task<()>>,
}

struct Opened {
    client: Client,
    identity: (Identity, bool),
    host: Option<Server>,
    public_address: Address,
}

impl Connecting {
    pub(super) fn remembered(folder: &DataFolder) -> Self {
        let last = Identity::all(folder).into_iter().find(|known| !known.bot);
        let (address, name) =
            last.map(|last| (last.server.to_string(), last.name.to_string())).unwrap_or_default();
        Self { address, name, ..default() }
    }

    pub fn is_hosting(&self) -> bool {
        self.host.is_some()
    }

    pub fn is_under_way(&self, online: &Online) -> bool {
        self.task.is_some() || (online.client.is_some() && online.signed_in().is_none())
    }

    /// `problem` is for the form to show.
    pub(super) fn hang_up(
        &mut self,
        online: &mut Online,
        folder: &DataFolder,
        problem: Option<String>,
    ) {
        online.client.iter_mut().for_each(Client::unfollow);
        *online = Online { entering: online.entering.take(), ..default() };
        (self.task, self.problem) = (None, problem);
        let (host, folder, earlier) = (self.host.take(), folder.clone(), self.stopping.take());
        let refused = self.identity.take().filter(|&(_, is_new)| is_new);
        self.stopping = Some(IoTaskPool::get().spawn(async move {
            if let Some(earlier) = earlier {
                earlier.await;
            }
            refused.into_iter().for_each(|(identity, _)| _ = identity.forget(&folder));
            host.into_iter().for_each(drop);
        }));
    }
}

fn open(SignIn { server, name, password }: SignIn, launch: &Launch, wake: Wake) -> Result<Opened> {
    let folder = &launch.folder;
    let name: PlayerName = name.parse().context("That name will not do")?;
    let host =
        server.is_none().then(|| hosting::start(launch)).transpose().context("Not hosted")?;
    let link: Link = server.or(host.as_ref().map(Server::url_here)).unwrap_or_default().parse()?;
    let public_address =
        host.as_ref().map_or(Ok(link.server.clone()), |host| host.url().parse())?;
    let (identity, is_new) = Identity::named(folder, &link.server, &name, false);
    // It is kept first, so that no name is ever taken by a token that has been lost.
    if let Err(cause) = identity.save(folder) {
        warn!("the name {name} will not be yours next time: {cause}");
    }
    let mut client = Client::connect(link.server, identity.hello(password, false), true, wake)?;
    client.watch_lobby();
    link.room.into_iter().for_each(|code| client.join(Join { room: Some(code), ..default() }));
    Ok(Opened { client, identity: (identity, is_new), host, public_address })
}

pub fn connect(
    mut intents: MessageReader<Intent>,
    (mut connecting, mut online): (ResMut<Connecting>, ResMut<Online>),
    (launch, waker): (Res<Launch>, Res<Waker>),
    mut busy: MessageWriter<Busy>,
) {
    for intent in intents.read() {
        let Intent::Online(intent) = intent else { continue };
        match &**intent {
            OnlineIntent::Disconnect => connecting.hang_up(&mut online, &launch.folder, None),
            OnlineIntent::Connect(sign_in)
                if online.client.is_none() && connecting.task.is_none() =>
            {
                let (sign_in, launch, wake) =
                    (sign_in.clone(), launch.clone(), Arc::clone(&waker.0));
                let stopping = connecting.stopping.take();
                (connecting.problem, connecting.name) = (None, sign_in.name.clone());
                connecting.task = Some(IoTaskPool::get().spawn(async move {
                    if let Some(stopping) = stopping {
                        stopping.await;
                    }
                    open(sign_in, &launch, wake)
                }));
            }
            _ => {}
        }
    }
    if connecting.task.is_some() {
        busy.write(Busy);
    }
    match take_finished(&mut connecting.task) {
        Some(Ok(Opened { client, identity, host, public_address })) => {
            if host.is_none() {
                connecting.address = client.server.to_string();
            }
            (connecting.identity, connecting.host) = (Some(identity), host);
            (online.client, online.public_address) = (Some(client), Some(public_address));
        }
        Some(Err(error)) => connecting.problem = Some(format!("{error:#}.")),
        None => {}
    }
}
