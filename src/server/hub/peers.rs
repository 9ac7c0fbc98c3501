//! The connections, and what is waiting to be told to them.

use std::{
    collections::HashMap,
    ops::{Index, IndexMut},
};

use governor::DefaultDirectRateLimiter;
use tokio::sync::mpsc::Sender;

use crate::{
    online::protocol::{Code, GameId, Message, Refusal, Title, to_json},
    rules::Seat,
    server::{
        database::players::{Account, PlayerId},
        gate::Source,
    },
};

pub type PeerId = u64;

pub struct Peer {
    pub source: Source,
    /// With its token. A visitor has none.
    pub player: Option<(Account, String)>,
    pub client: Option<Title>,
    pub wants_moves: bool,
    pub refusals: DefaultDirectRateLimiter,
    /// The key of the room that it waits in.
    pub room: Option<String>,
    /// The code of the last private room that it was in, which is no guess.
    pub known_code: Option<String>,
    pub last_seat: Option<Seat>,
    pub following: Vec<GameId>,
    /// Which edition of the lobby it has, if it has asked for that.
    pub lobby: Option<u64>,
    sender: Sender<String>,
}

impl Peer {
    pub fn new(source: Source, sender: Sender<String>, refusals: DefaultDirectRateLimiter) -> Self {
        let (player, client, room, known_code, last_seat, following, lobby) = Default::default();
        Self {
            source,
            player,
            client,
            wants_moves: false,
            refusals,
            room,
            known_code,
            last_seat,
            following,
            lobby,
            sender,
        }
    }

    pub fn account(&self) -> Result<&Account, Refusal> {
        let account = self.player.as_ref().map(|player| &player.0);
        account.ok_or_else(|| Code::Forbidden.because("a visitor can only look"))
    }

    pub fn player_id(&self) -> Option<PlayerId> {
        self.player.as_ref().map(|player| player.0.id)
    }

    /// What its earlier and later connections have in common.
    fn program(&self) -> Option<(PlayerId, String)> {
        Some((self.player_id()?, self.client.as_ref()?.to_string()))
    }
}

#[derive(Default)]
pub struct Peers {
    all: HashMap<PeerId, Peer>,
    by_program: HashMap<(PlayerId, String), PeerId>,
    /// A connection ends when the last of its senders is dropped, and so after its messages here.
    unsent: Vec<(PeerId, Sender<String>, String)>,
    /// Those that have missed a message, and so must be closed before they are told anything more.
    dropped: Vec<PeerId>,
}

impl Peers {
    pub fn add(&mut self, id: PeerId, peer: Peer) {
        self.by_program.extend(peer.program().map(|program| (program, id)));
        self.all.insert(id, peer);
    }

    /// The connection that the same program had before this one.
    pub fn forerunner(&self, peer: &Peer) -> Option<PeerId> {
        self.by_program.get(&peer.program()?).copied()
    }

    pub fn get(&self, id: PeerId) -> Option<&Peer> {
        self.all.get(&id)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (PeerId, &Peer)> {
        self.all.iter().map(|(&id, peer)| (id, peer))
    }

    pub fn send(&mut self, id: PeerId, message: &Message) {
        self.send_text(id, to_json(message));
    }

    pub fn send_text(&mut self, id: PeerId, text: String) {
        self.unsent.extend(self.all.get(&id).map(|peer| (id, peer.sender.clone(), text)));
    }

    pub fn close(&mut self, id: PeerId, parting: Option<Refusal>) {
        parting.into_iter().for_each(|refusal| self.send(id, &Message::Refused(refusal)));
        if let Some(program) = self.all.remove(&id).and_then(|peer| peer.program()) {
            self.by_program.remove(&program);
        }
    }

    /// What was waiting to be told is not.
    pub fn close_all(&mut self, parting: &Refusal) {
        let text = to_json(&Message::Refused(parting.clone()));
        std::mem::take(self)
            .all
            .into_values()
            .for_each(|peer| _ = peer.sender.try_send(text.clone()));
    }

    pub fn deliver(&mut self) {
        let mut behind = std::mem::take(&mut self.dropped);
        for (id, sender, text) in self.unsent.drain(..) {
            if !behind.contains(&id) && sender.try_send(text).is_err() && !sender.is_closed() {
                behind.push(id);
            }
        }
        self.dropped = behind;
    }

    /// One that has fallen too far behind. What has been written for it since is thrown away.
    pub fn next_dropped(&mut self) -> Option<PeerId> {
        let id = self.dropped.pop()?;
        self.unsent.retain(|unsent| unsent.0 != id);
        Some(id)
    }
}

/// Rooms and games name only connections that are here.
impl Index<PeerId> for Peers {
    type Output = Peer;

    fn index(&self, id: PeerId) -> &Peer {
        &self.all[&id]
    }
}

impl IndexMut<PeerId> for Peers {
    fn index_mut(&mut self, id: PeerId) -> &mut Peer {
        self.all.get_mut(&id).expect("rooms and games name only connections that are here")
    }
}
