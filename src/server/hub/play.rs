//! The games in memory: who follows each, and what they are told.

use std::time::{Duration, Instant};

use rusqlite::{Connection, Result};
use tracing::{debug, warn};

use super::{Hub, peers::PeerId};
use crate::{
    entropy::fresh_dice_seed,
    games::Rules,
    online::protocol::{
        Choice, Clock, Code, Command, Event, GameId, Message, Moment, Numbered, Seated, Start,
        Title, Update,
    },
    rules::{Game, Seat},
    server::{
        bots::{Bots, Turn},
        database::{
            Outcome, damaged,
            games::{self, Heading, Occupant},
            journal,
            players::{self, Account, Kind, PlayerId},
            ratings,
        },
        gate::Slot,
        referee::{Referee, whole_second},
    },
};

/// The journal may have this many rows for each game, so that a game is seldom written again.
const ROWS_A_GAME: usize = 40;
const FEWEST_GAMES: usize = 25;
const MOST_REWRITTEN: usize = 20;
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
const MOST_FOLLOWED: usize = 100;
/// A finished game stays so long for a rematch, unless everyone leaves it.
const AFTERMATH: Duration = Duration::from_secs(600);

#[derive(Clone, Copy)]
pub struct Terms {
    pub rules: Rules,
    pub clock: Clock,
    pub is_rated: bool,
    pub is_public: bool,
}

pub enum Sitter {
    Peer(PeerId),
    Bot(Account),
}

impl Sitter {
    pub fn peer(&self) -> Option<PeerId> {
        if let Self::Peer(peer) = self { Some(*peer) } else { None }
    }
}

pub struct LiveGame {
    pub heading: Heading,
    pub referee: Referee,
    /// How many of its events are in the database.
    stored: usize,
    /// The place in the journal of the first of them.
    first_place: i64,
    /// With their seats. One seat may have several, and a watcher has none.
    followers: Vec<(PeerId, Option<Seat>)>,
    /// The turn that a bot is thinking about.
    asked: Option<u32>,
    rematch: Vec<Seat>,
    ended: Option<Instant>,
    /// Until then, time alone can do nothing to it that will not keep.
    next_look: Instant,
    /// It counts against the address that began it, until it ends.
    slot: Option<Slot>,
}

fn numbered(events: &[Event], after: usize) -> Vec<Numbered> {
    (after as u32 + 1..)
        .zip(&events[after..])
        .map(|(number, event)| Numbered { number, event: event.clone() })
        .collect()
}

fn seat_of(heading: &Heading, player: Option<PlayerId>) -> Option<Seat> {
    heading.seats.iter().position(|seat| Some(seat.account.id) == player)
}

impl LiveGame {
    fn new(heading: Heading, referee: Referee, stored: usize, slot: Option<Slot>) -> Self {
        Self {
            heading,
            referee,
            stored,
            first_place: 0,
            followers: Vec::new(),
            asked: None,
            rematch: Vec::new(),
            ended: None,
            next_look: Instant::now(),
            slot,
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.ended.is_none()
    }

    /// Whether a player has a seat here that nobody is in. With `client`, that program must have taken it.
    pub fn awaits(&self, player: PlayerId, client: Option<&Title>) -> bool {
        let is_theirs =
            |seat: Seat| client.is_none() || self.heading.seats[seat].client.as_ref() == client;
        seat_of(&self.heading, Some(player))
            .is_some_and(|seat| self.referee.is_away(seat) && is_theirs(seat))
    }

    pub fn refresh_names(&mut self, db: &Connection) -> Result<()> {
        for (seat, player) in
            self.heading.seats.iter_mut().zip(&mut self.referee.game.start.players)
        {
            seat.account = players::by_id(db, seat.account.id)?;
            player.name = seat.account.name.clone();
        }
        self.referee.events[0] = Event::Started(self.referee.game.start.clone().into());
        Ok(())
    }

    fn update(&self, seat: Option<Seat>, after: usize, lists_moves: bool, now: Instant) -> Message {
        let game = &self.referee.game;
        let choice = game.turn.filter(|_| {
            lists_moves && game.mover() == seat && seat.is_some_and(|seat| game.is_client(seat))
        });
        let moves = || {
            game.session
                .moves()
                .into_iter()
                .fold(String::new(), |list, legal| list + &game.write_move(legal) + " ")
        };
        Message::Game(Update {
            game: game.id.clone(),
            seat,
            events: numbered(&self.referee.events, after),
            moment: Moment { rematch: self.rematch.clone(), ..self.referee.moment(seat, now) },
            choice: choice.map(|after| Choice { after, moves: moves() }),
        })
    }

    /// The end of a game and its effect on the ratings are one transaction, and so happen once.
    fn store(&mut self, db: &Connection, now: Instant) -> Result<()> {
        let referee = &mut self.referee;
        let Some(mut end) = referee.game.end.clone() else {
            let place = journal::append(db, self.heading.row, &referee.events, self.stored)?;
            self.first_place = if self.stored == 0 { place } else { self.first_place };
            return Ok(());
        };
        if referee.is_rated() {
            end.ratings = ratings::apply(db, &self.heading, &referee.game, &end)?;
        }
        debug!(game = %self.heading.id, reason = ?end.reason, "a game has ended");
        let results = end.results.clone();
        referee
            .events
            .last_mut()
            .into_iter()
            .for_each(|last| *last = Event::Ended(end.clone().into()));
        (self.ended, self.slot) = (Some(now), None);
        games::finish(db, &self.heading, &referee.events, &results)
    }

    fn ask_bot(&mut self, bots: &Bots) {
        let game = &self.referee.game;
        let Some((number, seat)) =
            game.turn.zip(game.mover().filter(|&seat| !game.is_client(seat)))
        else {
            return;
        };
        if self.asked.replace(number) != Some(number) {
            let (rules, position, roll) =
                (game.rules(), *game.session.position(), game.session.roll().unwrap_or(0));
            bots.ask(Turn {
                game: game.id.clone(),
                number,
                seat,
                player: self.heading.seats[seat].account.clone(),
                rules,
                position,
                roll,
            });
        }
    }
}

impl Hub {
    pub(super) fn restore_games(&mut self) -> Result<()> {
        self.games.clear();
        for (row, entries) in journal::of_games_under_way(&self.db)? {
            let loaded = entries.events().and_then(|events| games::complete(&self.db, row, events));
            let restored = loaded.and_then(|(heading, events)| {
                let (stored, absence) = (events.len(), self.gate.limits.absence());
                let referee = Referee::restore(
                    heading.id.clone(),
                    events,
                    heading.secret,
                    absence,
                    Instant::now(),
                );
                Ok(LiveGame::new(heading, referee.map_err(damaged)?, stored, None))
            });
            match restored {
                Ok(mut live) => {
                    live.first_place = entries.first;
                    live.ask_bot(&self.bots);
                    self.games.insert(live.heading.id.clone(), live);
                }
                Err(rusqlite::Error::FromSqlConversionFailure(.., cause)) => {
                    warn!("the game in row {row} cannot go on: {cause}")
                }
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }

    pub(super) fn begin_game(
        &mut self,
        Terms { rules, clock, is_rated, is_public }: Terms,
        sitters: Vec<Sitter>,
        slot: Slot,
    ) -> Result<()> {
        let occupant = |sitter: &Sitter| match sitter {
            Sitter::Bot(account) => Some(Occupant { account: account.clone(), client: None }),
            &Sitter::Peer(peer) => Some(Occupant {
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
            sitters.iter().filter_map(occupant).collect(),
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
        for (seat, peer) in
            sitters.iter().enumerate().filter_map(|(seat, sitter)| Some((seat, sitter.peer()?)))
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
    fn publish(&mut self, id: &GameId, has_changed: bool) -> Result<()> {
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
        let sitter = |(seat, Occupant { account, .. }): (Seat, &Occupant)| match account.is_hosted()
        {
            true => Some(Sitter::Bot(account.clone())),
            false => live
                .followers
                .iter()
                .find(|follower| follower.1 == Some(seat))
                .map(|follower| Sitter::Peer(follower.0)),
        };
        let sitters: Option<Vec<_>> = live.heading.seats.iter().enumerate().map(sitter).collect();
        let mut sitters =
            sitters.ok_or_else(|| Code::Conflict.because("your opponent has left"))?;
        let slot = self.gate.room(self.peers[peer].source)?;
        live.rematch.retain(|&other| other != seat);
        live.rematch.push(seat);
        let peers: Vec<_> = sitters.iter().filter_map(Sitter::peer).collect();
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
        sitters.rotate_right(1);
        self.publish(id, false)?;
        Ok(self.begin_game(terms, sitters, slot)?)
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

    /// Keeps the journal short, however long a game lasts.
    pub(super) fn trim_journal(&mut self) -> Result<()> {
        let length = ROWS_A_GAME * self.games.len().max(FEWEST_GAMES);
        let too_early = journal::last_place(&self.db)? - length as i64;
        let left_behind = self
            .games
            .values_mut()
            .filter(|live| live.is_under_way() && live.first_place < too_early);
        for live in left_behind.take(MOST_REWRITTEN) {
            live.first_place =
                journal::append(&self.db, live.heading.row, &live.referee.events, 0)?;
        }
        let needed =
            self.games.values().filter(|live| live.is_under_way()).map(|live| live.first_place);
        journal::trim(&self.db, needed.min().unwrap_or(i64::MAX))
    }

    pub(super) fn pass_time(&mut self) -> Result<()> {
        let (mut changed, mut expired) = (Vec::new(), Vec::new());
        for (id, live) in self.games.iter_mut().filter(|(_, live)| live.next_look <= self.now) {
            live.referee.pass_time(self.now);
            live.next_look = self.now + live.referee.shortest_clock(self.now).min(BETWEEN_LOOKS);
            changed.extend((live.stored < live.referee.events.len()).then(|| id.clone()));
            if live.ended.is_some_and(|ended| self.now > ended + AFTERMATH) {
                expired.extend(live.followers.iter().map(|follower| (follower.0, id.clone())));
            }
        }
        changed.iter().try_for_each(|id| self.publish(id, false))?;
        expired.iter().try_for_each(|(peer, id)| self.unfollow(*peer, id, true))
    }
}
