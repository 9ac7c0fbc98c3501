//! Play through a server. The client runs off the frame; `news` takes in what it has heard, and `board`
//! brings the game on the board up to the server's, a move at a time.

mod board;
mod connecting;
mod hosting;
mod news;

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

pub use self::{
    board::{Cue, Following},
    connecting::{Connecting, SignIn},
};
use super::{intent::Intent, launch::Launch, signals::Notice, states::Step};
use crate::{
    agents::AgentFile,
    games::Rules,
    online::{
        address::Address,
        client::{Client, Wake},
        followed::Followed,
        protocol::{Arena, Command, GameId, Join, Leaderboard, PastGame, Profile, Query, Title},
    },
    storage::document::Document,
};

/// The last seconds of a clock are shown in tenths.
const TENTHS_UNDER: Duration = Duration::from_secs(11);

pub fn plugin(app: &mut App) {
    let connecting = Connecting::remembered(&app.world().resource::<Launch>().folder);
    app.insert_resource(connecting).init_resource::<Online>();
    app.insert_resource(Waker(Arc::new(|| {})));
    app.add_systems(
        Update,
        (connecting::connect, take_requests, news::take).chain().in_set(Step::Intents),
    );
    app.add_systems(Update, board::follow.after(Step::Setup).before(Step::Board));
}

/// Wakes a window that is at rest, from the client's thread.
#[derive(Resource)]
pub struct Waker(pub Wake);

#[derive(Clone, Debug)]
pub enum OnlineIntent {
    Connect(SignIn),
    /// Also stops a server that is hosted here.
    Disconnect,
    Join(Join),
    Fill(Title),
    LeaveRoom,
    Watch(GameId),
    Command(Command),
    Query(Query),
    /// Sends an agent to the arena, as soon as there is a server.
    Enter(Box<AgentFile>, Rules),
}

impl From<OnlineIntent> for Intent {
    fn from(intent: OnlineIntent) -> Self {
        Self::Online(Box::new(intent))
    }
}

#[derive(Resource, Default)]
pub struct Online {
    pub client: Option<Client>,
    /// The latest answers.
    pub profile: Option<Profile>,
    pub history: History,
    pub leaderboard: Option<Leaderboard>,
    pub arena: Option<Arena>,
    /// The server's address as others know it.
    pub public_address: Option<Address>,
    /// Where the followed game is among the past games, once it is over.
    pub kept: Option<std::path::PathBuf>,
    entering: Option<Query>,
}

/// One player's games, the latest first.
#[derive(Default)]
pub struct History {
    pub games: Vec<PastGame>,
    /// The `after` of the next page, if there may be one.
    pub next: Option<u64>,
}

impl Online {
    pub fn followed(&self) -> Option<&Followed> {
        self.client.as_ref()?.followed.as_ref()
    }

    /// The client, once the server has had it.
    pub fn signed_in(&self) -> Option<&Client> {
        self.client.as_ref().filter(|client| client.welcome.is_some())
    }

    fn is_arena_unranked(&self) -> bool {
        self.arena
            .as_ref()
            .is_some_and(|arena| arena.agents.iter().any(|agent| agent.rating.is_none()))
    }

    /// How long the window may rest before a time that it shows has changed.
    pub fn rest(&self) -> Option<Duration> {
        let followed = self.followed();
        let running = followed.and_then(|followed| followed.time_left(followed.moment.running?));
        let claim = followed.and_then(Followed::claim_in).filter(|wait| !wait.is_zero());
        match (running, claim) {
            (Some(left), _) if left < TENTHS_UNDER => Some(Duration::from_millis(100)),
            (Some(left), _) => Some(Duration::from_millis(left.subsec_millis().max(20).into())),
            (None, Some(wait))
                if followed.is_some_and(|followed| followed.moment.away.is_empty()) =>
            {
                Some(wait)
            }
            (None, Some(_)) => Some(Duration::from_secs(1)),
            (None, None) => self.is_arena_unranked().then_some(news::BETWEEN_LOOKS),
        }
    }
}

fn take_requests(
    mut intents: MessageReader<Intent>,
    mut online: ResMut<Online>,
    mut notices: MessageWriter<Notice>,
) {
    let online = &mut *online;
    for intent in intents.read() {
        let Intent::Online(intent) = intent else { continue };
        let is_playing = online.followed().is_some_and(|followed| followed.playing().is_some());
        match (OnlineIntent::clone(intent), &mut online.client) {
            (OnlineIntent::Enter(file, rules), client) => {
                online.entering = Some(Query::Upload { rules, file: file.to_text() });
                let later = format!(
                    "{} will enter the arena once you are on a server. Choose Play online in the menu.",
                    file.name
                );
                notices.write_batch(client.is_none().then_some(Notice::Done(later)));
            }
            (OnlineIntent::Join(join), Some(client)) if !is_playing => client.join(join),
            (OnlineIntent::Watch(game), Some(client)) if !is_playing => client.follow(game),
            (OnlineIntent::Fill(bot), Some(client)) => client.fill(bot),
            (OnlineIntent::LeaveRoom, Some(client)) => client.leave_room(),
            (OnlineIntent::Command(command), Some(client)) => client.command(command),
            (OnlineIntent::Query(query), Some(client)) => {
                if let Query::Games(filter) = &query {
                    online.history.next = None;
                    online.history.games.retain(|_| filter.after.is_some());
                }
                client.ask(query);
            }
            _ => {}
        }
    }
    if let Some(client) = online.client.as_mut().filter(|client| client.welcome.is_some()) {
        online.entering.take().into_iter().for_each(|upload| client.ask(upload));
    }
}
