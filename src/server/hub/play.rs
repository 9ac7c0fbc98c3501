//! Begins games, lets connections follow them, and passes their commands on.

use rusqlite::Result;
use tracing::debug;

use super::{
    Hub,
    live_game::{LiveGame, numbered, seat_of},
    peers::PeerId,
};
use crate::{
    entropy::fresh_dice_seed,
    games::Rules,
    online::protocol::{
        Clock, Code, Command, Event, GameId, Message, Moment, Seated, Start, Update,
    },
    rules::{Game, Seat},
    server::{
        database::{
            Outcome, damaged,
            games::{self, Occupant},
            players::{Account, Kind},
            ratings,
        },
        gate::Slot,
        referee::{Referee, whole_second},
    },
};

const MOST_FOLLOWED: usize = 100;

#[derive(Clone, Copy)]
pub struct Terms {
    pub rules: Rules,
    pub clock: Clock,
    pub is_rated: bool,
    pub is_public: bool,
}

pub enum Participant {
    Peer(PeerId),
    Bot(Account),
}

impl Participant {
    pub fn peer(&self) -> Option<PeerId> {
        if let Self::Peer(peer) = self { Some(*peer) } else { None }
    }
}

impl Hub {
    pub(super) fn begin_game(
        &mut self,
        Terms { rules, clock, is_rated, is_public }: Terms,
        participants: Vec<Participant>,
        slot: Slot,
    ) -> Result<()> {
        let occupant = |participant: &Participant| match participant {
            Participant::Bot(account) => Some(Occupant { account: account.clone(), client: None }),
            &Participant::Peer(peer) => Some(Occupant {
                account: self.peers[peer].account().ok()?.clone(),
                client: self.peers[peer].client.clone(),
            }),
        };
        let secret = fresh_dice_seed();
        let heading = games::add(
            &self.db,
            rules,
            is_public,
            secret,
            participants.iter().filter_map(occupant).collect(),
        )?;
        let seated = |Occupant { account, .. }: &Occupant| {
            let rating = (account.kind != Kind::Arena)
                .then(|| ratings::current(&self.db, account, rules))
                .transpose()?;
            Ok(Seated {
                name: account.name.clone(),
                bot: account.is_bot(),
                hosted: account.is_hosted(),
                rating,
            })
        };
        let (players, hash) = (
            heading.seats.iter().map(seated).collect::<Result<_>>()?,
            rules.has_dice().then(|| secret.hash()),
        );
        let (id, start) = (
            heading.id.clone(),
            Start { rules, clock, rated: is_rated, time: whole_second(), players, hash },
        );
        let referee =
            Referee::begin(id.clone(), start, secret, self.gate.limits.absence(), self.now)
                .map_err(damaged)?;
        let mut live = LiveGame::new(heading, referee, 0, Some(slot));
        for (seat, peer) in participants
            .iter()
            .enumerate()
            .filter_map(|(seat, participant)| Some((seat, participant.peer()?)))
        {
            live.followers.push((peer, Some(seat)));
            let peer = &mut self.peers[peer];
            (peer.room, peer.last_seat) = (None, Some(seat));
            peer.following.push(id.clone());
        }
        debug!(game = %id, %rules, "a game has begun");
        self.games.insert(id.clone(), live);
        self.publish(&id, false)
    }

    /// Stores a game's new events, and tells its followers. With `has_changed`, they are told even if there are none.
    pub(super) fn publish(&mut self, id: &GameId, has_changed: bool) -> Result<()> {
        let Some(live) = self.games.get_mut(id) else { return Ok(()) };
        let (after, is_news) = (live.stored, live.stored < live.referee.events.len());
        if is_news {
            live.store(&self.db, self.now)?;
            live.stored = live.referee.events.len();
            live.ask_bot(&self.bots);
            self.totals.moves += live.referee.events[after..]
                .iter()
                .filter(|event| matches!(event, Event::Moved { .. }))
                .count() as u64;
            self.totals.games += u64::from(!live.is_under_way());
        }
        let is_new_turn = live.referee.game.turn > Some(after as u32);
        for &(peer, seat) in live.followers.iter().filter(|_| is_news || has_changed) {
            self.peers.send(
                peer,
                &live.update(seat, after, is_new_turn && self.peers[peer].wants_moves, self.now),
            );
        }
        if live.followers.is_empty() && !live.is_under_way() {
            self.games.remove(id);
        }
        Ok(())
    }

    pub(super) fn follow(&mut self, peer: PeerId, id: GameId, after: u32) -> Outcome<()> {
        let (player, after) = (self.peers[peer].player_id(), after as usize);
        let check = |events: &[Event]| {
            match after <= events.len() {
            true => Ok(()),
            false => Err(Code::NotFound.because("the server has less of this game than you do, as after it is restored from a backup")),
        }
        };
        let Some(live) = self.games.get_mut(&id) else {
            let (heading, events) = games::by_id(&self.db, &id)?;
            check(&events)?;
            let (seat, events) = (seat_of(&heading, player), numbered(&events, after));
            self.peers.send(
                peer,
                &Message::Game(Update {
                    game: id,
                    seat,
                    events,
                    moment: Moment::default(),
                    choice: None,
                }),
            );
            return Ok(());
        };
        check(&live.referee.events)?;
        let (seat, following) = (seat_of(&live.heading, player), &mut self.peers[peer].following);
        if following.len() >= MOST_FOLLOWED {
            return Err(Code::TooMany
                .because(format!("a connection may follow {MOST_FOLLOWED} games"))
                .into());
        }
        following.retain(|known| *known != id);
        following.push(id.clone());
        live.followers.retain(|follower| follower.0 != peer);
        let was_away = seat.is_some_and(|seat| live.referee.is_away(seat));
        seat.into_iter().for_each(|seat| live.referee.arrive(seat, self.now));
        let update = live.update(seat, after, self.peers[peer].wants_moves, self.now);
        if was_away {
            let told = live
                .followers
                .iter()
                .map(|&(other, seat)| (other, live.update(seat, live.stored, false, self.now)));
            told.for_each(|(other, update)| self.peers.send(other, &update));
        }
        live.followers.push((peer, seat));
        self.peers.send(peer, &update);
        Ok(())
    }

    pub(super) fn unfollow(&mut self, peer: PeerId, id: &GameId, is_meant: bool) -> Result<()> {
        self.peers[peer].following.retain(|known| known != id);
        let Some(live) = self.games.get_mut(id) else { return Ok(()) };
        let Some(place) = live.followers.iter().position(|follower| follower.0 == peer) else {
            return Ok(());
        };
        let (_, seat) = live.followers.swap_remove(place);
        let emptied = seat.filter(|_| live.followers.iter().all(|follower| follower.1 != seat));
        if let Some(seat) = emptied {
            live.referee.depart(seat, is_meant, self.now);
            live.rematch.retain(|&other| other != seat);
        }
        self.publish(id, emptied.is_some())
    }

    /// Whoever looks for a new game has no more use for the old ones.
    pub(super) fn forget_finished(&mut self, peer: PeerId) -> Result<()> {
        let mut finished = self.peers[peer].following.clone();
        finished.retain(|id| self.games.get(id).is_none_or(|live| !live.is_under_way()));
        finished.iter().try_for_each(|id| self.unfollow(peer, id, true))
    }

    pub(super) fn command(&mut self, peer: PeerId, id: &GameId, command: Command) -> Outcome<()> {
        let live = self
            .games
            .get_mut(id)
            .ok_or_else(|| Code::NotFound.because("that game is not being played here"))?;
        let seat = live
            .followers
            .iter()
            .find(|follower| follower.0 == peer)
            .and_then(|follower| follower.1);
        let seat = seat.ok_or_else(|| {
            Code::Forbidden.because("you have no seat in that game, or do not follow it")
        })?;
        match command {
            Command::Say { phrase } => {
                let message = Message::Said { game: id.clone(), seat, phrase };
                live.followers.iter().for_each(|follower| self.peers.send(follower.0, &message));
                Ok(())
            }
            Command::Rematch => self.rematch(peer, id, seat),
            command => {
                // Even a command that is refused may have found the clock run out.
                let obeyed = live.referee.obey(seat, command, self.now);
                self.publish(id, false)?;
                Ok(obeyed?)
            }
        }
    }

    fn rematch(&mut self, peer: PeerId, id: &GameId, seat: Seat) -> Outcome<()> {
        let Some(live) = self.games.get_mut(id).filter(|live| !live.is_under_way()) else {
            return Err(Code::Conflict.because("the game is not over").into());
        };
        let participant =
            |(seat, Occupant { account, .. }): (Seat, &Occupant)| match account.is_hosted() {
                true => Some(Participant::Bot(account.clone())),
                false => live
                    .followers
                    .iter()
                    .find(|follower| follower.1 == Some(seat))
                    .map(|follower| Participant::Peer(follower.0)),
            };
        let participants: Option<Vec<_>> =
            live.heading.seats.iter().enumerate().map(participant).collect();
        let mut participants =
            participants.ok_or_else(|| Code::Conflict.because("your opponent has left"))?;
        let slot = self.gate.room(self.peers[peer].source)?;
        live.rematch.retain(|&other| other != seat);
        live.rematch.push(seat);
        let peers: Vec<_> = participants.iter().filter_map(Participant::peer).collect();
        if live.rematch.len() < peers.len() {
            return Ok(self.publish(id, true)?);
        }
        let Start { rules, clock, rated: is_rated, .. } = live.referee.game.start;
        let terms = Terms { rules, clock, is_rated, is_public: live.heading.is_public };
        live.rematch.clear();
        live.followers.retain(|follower| !peers.contains(&follower.0));
        for &peer in &peers {
            self.leave_room(peer);
            self.peers[peer].following.retain(|known| known != id);
        }
        participants.rotate_right(1);
        self.publish(id, false)?;
        Ok(self.begin_game(terms, participants, slot)?)
    }

    pub(super) fn play_for_bot(
        &mut self,
        id: &GameId,
        seat: Seat,
        turn: u32,
        name: &str,
    ) -> Result<()> {
        // The turn may have passed while the bot thought.
        let _ = self.games.get_mut(id).map(|live| live.referee.play(seat, turn, name, self.now));
        self.publish(id, false)
    }
}
