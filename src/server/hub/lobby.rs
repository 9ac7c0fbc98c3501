//! The open rooms and the games to watch.

use std::cmp::Reverse;

use super::{Hub, live_game::LiveGame, peers::PeerId};
use crate::online::protocol::{Lobby, Message, Showing, to_json};

const MOST_ROOMS: usize = 200;
const MOST_GAMES: usize = 30;

/// The lobby as it was last sent out.
#[derive(Default)]
pub struct LobbySnapshot {
    lobby: Lobby,
    edition: u64,
}

impl Hub {
    pub(super) fn lobby(&self) -> Lobby {
        let rooms = self.rooms.values().filter(|room| !room.is_private()).take(MOST_ROOMS);
        let mut games: Vec<_> = self
            .games
            .values()
            .filter(|live| live.heading.is_public && live.is_under_way())
            .collect();
        games.sort_unstable_by_key(|live| Reverse(live.heading.row));
        let showing = |live: &&LiveGame| {
            let start = &live.referee.game.start;
            Showing {
                id: live.heading.id.clone(),
                rules: start.rules,
                clock: start.clock,
                players: start.players.clone(),
            }
        };
        Lobby {
            rooms: rooms.map(|room| room.listing(&self.peers)).collect(),
            games: games.iter().take(MOST_GAMES).map(showing).collect(),
            connections: self.peers.iter().len(),
        }
    }

    pub(super) fn subscribe(&mut self, peer: PeerId) {
        // This is newer than any edition, so the next is sent whatever it holds.
        self.peers[peer].lobby = Some(u64::MAX);
        self.peers.send(peer, &Message::Lobby(self.lobby()));
    }

    /// Sends any change to those who have asked for the lobby, and are not at a game.
    pub(super) fn post_lobby(&mut self) {
        let readers =
            self.peers.iter().filter(|(_, peer)| peer.lobby.is_some() && peer.following.is_empty());
        let readers: Vec<_> = readers.map(|(id, _)| id).collect();
        if readers.is_empty() {
            return;
        }
        let lobby = self.lobby();
        if lobby != self.snapshot.lobby {
            self.snapshot =
                LobbySnapshot { lobby: lobby.clone(), edition: self.snapshot.edition + 1 };
        }
        let (text, edition) = (to_json(&Message::Lobby(lobby)), self.snapshot.edition);
        for id in readers {
            if self.peers[id].lobby.replace(edition) != Some(edition) {
                self.peers.send_text(id, text.clone());
            }
        }
    }
}
