//! A game in memory: who follows it, what they are told, and how much of it is stored.

use std::time::Instant;

use rusqlite::{Connection, Result};
use tracing::debug;

use super::peers::PeerId;
use crate::{
    online::protocol::{Choice, Event, Message, Moment, Numbered, Title, Update},
    rules::Seat,
    server::{
        bots::{Bots, Turn},
        database::{
            games::{self, Heading},
            journal,
            players::{self, PlayerId},
            ratings,
        },
        gate::Slot,
        referee::Referee,
    },
};

pub struct LiveGame {
    pub heading: Heading,
    pub referee: Referee,
    /// How many of its events are in the database.
    pub stored: usize,
    /// The place in the journal of the first of them.
    pub first_place: i64,
    /// With their seats. One seat may have several, and a watcher has none.
    pub followers: Vec<(PeerId, Option<Seat>)>,
    /// The turn that a bot is thinking about.
    asked: Option<u32>,
    pub rematch: Vec<Seat>,
    pub ended: Option<Instant>,
    /// Until then, time alone can do nothing to it that will not keep.
    pub next_look: Instant,
    /// It counts against the address that began it, until it ends.
    slot: Option<Slot>,
}

pub fn numbered(events: &[Event], after: usize) -> Vec<Numbered> {
    (after as u32 + 1..)
        .zip(&events[after..])
        .map(|(number, event)| Numbered { number, event: event.clone() })
        .collect()
}

pub fn seat_of(heading: &Heading, player: Option<PlayerId>) -> Option<Seat> {
    heading.seats.iter().position(|seat| Some(seat.account.id) == player)
}

impl LiveGame {
    pub fn new(heading: Heading, referee: Referee, stored: usize, slot: Option<Slot>) -> Self {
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

    pub fn update(
        &self,
        seat: Option<Seat>,
        after: usize,
        lists_moves: bool,
        now: Instant,
    ) -> Message {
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
    pub fn store(&mut self, db: &Connection, now: Instant) -> Result<()> {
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

    pub fn ask_bot(&mut self, bots: &Bots) {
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
