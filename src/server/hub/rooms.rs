//! Where players wait until a game's seats are full. Rooms are kept only in memory.

use super::{
    Hub,
    peers::{PeerId, Peers},
    play::{Participant, Terms},
};
use crate::{
    entropy::{fresh_dice_seed, fresh_seed},
    games::Rules,
    online::{
        protocol::{
            Clock, Code, Join, Message, Refusal, Room, RoomName, Title, loose_room_code, name_key,
            room_code,
        },
        wording,
    },
    rules::Game,
    server::{
        database::{
            Outcome,
            players::{Account, Kind},
        },
        gate::{Act, Slot},
    },
    suggest::excerpt,
};

/// Begins the name of a room that quick pairing has opened. No chosen name can.
const QUICK: char = '#';
/// Begins the key of a private room.
const PRIVATE: char = '*';

pub struct OpenRoom {
    name: Title,
    key: String,
    rules: Rules,
    /// These two are open until someone in the room has a wish.
    clock: Option<Clock>,
    rated: Option<bool>,
    members: Vec<PeerId>,
    bots: Vec<Account>,
    slot: Slot,
}

fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_none_or(|(one, other)| one == other)
}

fn fresh_code() -> String {
    let number = u128::from_le_bytes(fresh_dice_seed().0);
    format!("{:04}-{:04}", number % 10_000, number / 10_000 % 10_000)
}

impl OpenRoom {
    pub fn is_private(&self) -> bool {
        self.key.starts_with(PRIVATE)
    }

    /// Anyone could put a weak agent in the arena, and beat it for points.
    fn is_rated(&self) -> bool {
        self.rated.unwrap_or(true) && self.bots.iter().all(|bot| bot.kind != Kind::Arena)
    }

    fn free_seats(&self) -> usize {
        self.rules.seats() - self.members.len() - self.bots.len()
    }

    pub fn listing(&self, peers: &Peers) -> Room {
        let people = self.members.iter().filter_map(|&peer| peers[peer].account().ok());
        Room {
            name: self.name.clone(),
            rules: self.rules,
            players: people.chain(&self.bots).map(|account| account.name.clone()).collect(),
            seats: self.rules.seats(),
            clock: self.clock,
            rated: self.rated.map(|_| self.is_rated()),
            private: self.is_private(),
        }
    }

    fn check(&self, join: &Join, newcomer: &Account, peers: &Peers) -> Result<(), Refusal> {
        if !(agree(join.rules, Some(self.rules))
            && agree(join.clock, self.clock)
            && agree(join.rated, self.rated))
        {
            let terms = wording::room_terms(&self.listing(peers));
            Err(Code::Conflict
                .because(format!("the room `{}` plays on other terms: {terms}", self.name)))
        } else if self.members.iter().any(|&peer| peers[peer].player_id() == Some(newcomer.id)) {
            Err(Code::Conflict.because(format!(
                "`{}` is in that room already; a second player needs another name",
                newcomer.name
            )))
        } else {
            Ok(())
        }
    }
}

impl Hub {
    pub(super) fn join(&mut self, peer: PeerId, join: Join) -> Outcome<()> {
        let account = self.peers[peer].account()?.clone();
        if self.peers[peer].room.is_some() {
            return Err(Code::Conflict.because("you are in a room already; leave it first").into());
        }
        let mut join = Join { rules: join.rules.map(Rules::without_opening), ..join };
        let (key, name) = self.choose_room(peer, &account, &mut join)?;
        match self.rooms.get(&key) {
            Some(room) => room.check(&join, &account, &self.peers)?,
            None => {
                let room = self.open_room(peer, key.clone(), name, &join)?;
                self.rooms.insert(key.clone(), room);
            }
        }
        self.forget_finished(peer)?;
        let Some(room) = self.rooms.get_mut(&key) else { return Ok(()) };
        (room.clock, room.rated) = (room.clock.or(join.clock), room.rated.or(join.rated));
        room.members.push(peer);
        self.peers[peer].known_code = room.is_private().then(|| room.name.to_string());
        self.peers[peer].room = Some(key.clone());
        Ok(self.settle(&key)?)
    }

    /// The key and the name of the room that is meant, which may yet have to be opened.
    fn choose_room(
        &mut self,
        peer: PeerId,
        account: &Account,
        join: &mut Join,
    ) -> Result<(String, String), Refusal> {
        let private = |code: String| (format!("{PRIVATE}{code}"), code);
        let Some(typed) = join.room.as_deref().map(str::trim) else {
            if join.private {
                let unused = std::iter::repeat_with(fresh_code)
                    .map(private)
                    .find(|(key, _)| !self.rooms.contains_key(key));
                return Ok(unused.unwrap_or_default());
            }
            return Ok(self.pair_quickly(account, join));
        };
        let code = loose_room_code(typed);
        if code.is_some() && code != self.peers[peer].known_code {
            self.gate.admit(Act::Guess, self.peers[peer].source)?;
        }
        // Digits without the hyphen may as well be a room's name.
        let is_code = |(key, _): &(String, String)| {
            join.private || room_code(typed).is_some() || self.rooms.contains_key(key)
        };
        let (place, must_exist) = match code.map(private).filter(is_code) {
            Some(place) => (place, !join.private),
            None if join.private => {
                return Err(Code::BadName
                    .because("a private room has a code such as 4829-1305, and no name"));
            }
            None if typed.starts_with(QUICK) => ((typed.into(), typed.into()), true),
            None => {
                let name: RoomName = typed.parse().map_err(|why| {
                    Code::BadName.because(format!("`{}` is refused: {why}", excerpt(typed)))
                })?;
                ((name_key(&name), name.to_string()), false)
            }
        };
        match must_exist && !self.rooms.contains_key(&place.0) {
            true => Err(Code::NotFound.because(format!("no room `{}` is open", excerpt(typed)))),
            false => Ok(place),
        }
    }

    /// Whoever brings bots has a room to themselves, and the last bot takes the seats that are left.
    fn pair_quickly(&mut self, account: &Account, join: &mut Join) -> (String, String) {
        let rules = *join.rules.get_or_insert_default();
        let key = match join.bots.last().cloned() {
            Some(last) => {
                join.bots.resize(join.bots.len().max(rules.seats() - 1), last);
                None
            }
            None => {
                let quick = self
                    .rooms
                    .range(QUICK.to_string()..)
                    .take_while(|(key, _)| key.starts_with(QUICK));
                let fitting =
                    quick.filter(|(_, room)| room.check(join, account, &self.peers).is_ok());
                fitting.min_by_key(|(_, room)| room.free_seats()).map(|(key, _)| key.clone())
            }
        };
        let key = key.unwrap_or_else(|| {
            self.rooms_opened += 1;
            format!("{QUICK}{}", self.rooms_opened)
        });
        (key.clone(), key)
    }

    fn open_room(&self, peer: PeerId, key: String, name: String, join: &Join) -> Outcome<OpenRoom> {
        let rules = join.rules.unwrap_or_default();
        if join.bots.len() >= rules.seats() {
            return Err(Code::Conflict
                .because(format!("{rules} has {} seats, and one of them is yours", rules.seats()))
                .into());
        }
        let slot = self.gate.room(self.peers[peer].source)?;
        let bots = join
            .bots
            .iter()
            .map(|bot| self.bots.find(&self.db, rules, bot))
            .collect::<Outcome<_>>()?;
        Ok(OpenRoom {
            name: Title::trimmed(&name),
            key,
            rules,
            clock: None,
            rated: None,
            members: Vec::new(),
            bots,
            slot,
        })
    }

    pub(super) fn fill(&mut self, peer: PeerId, bot: &str) -> Outcome<()> {
        let room = self.peers[peer].room.as_ref().and_then(|key| self.rooms.get_mut(key));
        let room = room.ok_or_else(|| Code::Conflict.because("you are in no room"))?;
        if room.members.first() != Some(&peer) {
            return Err(Code::Forbidden.because("only the first in a room can fill it").into());
        }
        let bot = self.bots.find(&self.db, room.rules, bot)?;
        room.bots.extend(vec![bot; room.free_seats()]);
        let key = room.key.clone();
        Ok(self.settle(&key)?)
    }

    pub(super) fn leave_room(&mut self, peer: PeerId) {
        let Some(key) = self.peers[peer].room.take() else { return };
        let Some(room) = self.rooms.get_mut(&key) else { return };
        room.members.retain(|&member| member != peer);
        match room.members.is_empty() {
            true => _ = self.rooms.remove(&key),
            false => self.tell_room(&key),
        }
    }

    fn tell_room(&mut self, key: &str) {
        let room = &self.rooms[key];
        let message = Message::Waiting(room.listing(&self.peers));
        room.members.iter().for_each(|&member| self.peers.send(member, &message));
    }

    /// Begins the game if the room is full.
    fn settle(&mut self, key: &str) -> rusqlite::Result<()> {
        if self.rooms[key].free_seats() > 0 {
            self.tell_room(key);
            return Ok(());
        }
        let Some(room) = self.rooms.remove(key) else { return Ok(()) };
        let (rules, seats) = (room.rules, room.rules.seats());
        let terms = Terms {
            rules,
            clock: room.clock.unwrap_or(Clock::None),
            is_rated: room.is_rated(),
            is_public: !room.is_private(),
        };
        let mut participants: Vec<_> = room
            .members
            .iter()
            .copied()
            .map(Participant::Peer)
            .chain(room.bots.into_iter().map(Participant::Bot))
            .collect();
        // The seats go by lot, except that whoever has just played moves on by one.
        participants.sort_by_cached_key(|_| fresh_seed());
        for index in 0..seats {
            let next_seat = |participant: &Participant| {
                participant
                    .peer()
                    .and_then(|peer| self.peers[peer].last_seat)
                    .map(|last| (last + 1) % seats)
            };
            if let Some(due) =
                participants.iter().position(|participant| next_seat(participant) == Some(index))
            {
                participants.swap(index, due);
            }
        }
        self.begin_game(terms, participants, room.slot)
    }
}
