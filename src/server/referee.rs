//! Decides what a command or the passing of time does to one game. It has no I/O, and is told the time.

use std::time::{Duration, Instant};

use jiff::Timestamp;

use crate::{
    online::{
        game::{Breach, OnlineGame},
        protocol::{
            Clock, Code, Command, End, Event, GameId, Moment, Offer, Reason, Refusal, Start,
        },
    },
    rules::{Game, Seat, dice_seed::DiceSeed, script::MAX_ROLLS},
    session,
    suggest::excerpt,
};

/// How long the players have to give their numbers for the dice, and to find a server that has restarted.
const TO_GET_READY: Duration = Duration::from_secs(60);
/// A player who is there but never moves, and a game that all have left, get this many absences.
const LONG_ABSENCE: u32 = 12;
const MOST_OFFERS: usize = 40;

pub struct Referee {
    pub game: OnlineGame,
    pub events: Vec<Event>,
    secret: DiceSeed,
    /// When the mover's clock began to run, or will.
    turn_began: Instant,
    /// Since when each seat has had no connection.
    away: Vec<Option<Instant>>,
    /// How long a seat without a clock has to come back.
    absence: Duration,
}

pub fn whole_second() -> Timestamp {
    Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default()
}

fn require(holds: bool, code: Code, otherwise: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(code.because(otherwise)) }
}

impl Referee {
    pub fn begin(
        id: GameId,
        start: Start,
        secret: DiceSeed,
        absence: Duration,
        now: Instant,
    ) -> Result<Self, Breach> {
        let events = vec![Event::Started(start.into())];
        let mut referee =
            Self { turn_began: now, ..Self::restore(id, events, secret, absence, now)? };
        referee.away.fill(None);
        referee.go_on(None, now);
        Ok(referee)
    }

    /// Nobody is there yet, and the mover's clock waits a while for them.
    pub fn restore(
        id: GameId,
        events: Vec<Event>,
        secret: DiceSeed,
        absence: Duration,
        now: Instant,
    ) -> Result<Self, Breach> {
        let game = OnlineGame::of_events(id, &events)?;
        let away = vec![Some(now); game.seats().len()];
        Ok(Self { game, events, secret, turn_began: now + TO_GET_READY, away, absence })
    }

    fn emit(&mut self, event: Event) {
        self.game.observe(&event).expect("the referee makes only events that fit");
        self.events.push(event);
    }

    /// Rolls, and makes any passes, until someone has a move to choose or the game is over.
    fn go_on(&mut self, clocks: Option<Box<[u64]>>, now: Instant) {
        let clocks = clocks.or(self.game.clocks.clone());
        while self.game.are_dice_ready() && self.game.turn.is_none() {
            let (session, rules) = (&self.game.session, self.game.rules());
            if session.is_over() {
                self.game.clocks = clocks;
                return self.end(Reason::Board, None, now);
            } else if session.plays().len() >= MAX_ROLLS {
                return self.end(Reason::Void, None, now);
            }
            let roll = rules.has_dice().then(|| {
                let mut dice = self.secret.mixed_with(&self.game.values()).stream();
                session.plays().iter().for_each(|_| _ = rules.roll(&mut dice));
                rules.roll(&mut dice)
            });
            let seat = session.to_move();
            self.emit(Event::Turn { seat, roll, clocks: clocks.clone() });
            self.turn_began = now;
            if let [only] = self.game.session.moves()[..]
                && rules.is_pass(only)
            {
                self.emit(Event::Moved { seat, name: self.game.write_move(only) });
            }
        }
    }

    fn end(&mut self, reason: Reason, loser: Option<Seat>, now: Instant) {
        self.game.clocks = self.clocks(now);
        let mut ended = self.game.clone();
        loser.into_iter().for_each(|seat| _ = ended.session.apply(seat, session::Command::Resign));
        let (results, secret) =
            (ended.results(reason), ended.rules().has_dice().then_some(self.secret));
        self.emit(Event::Ended(Box::new(End {
            reason,
            loser,
            results,
            ratings: Vec::new(),
            secret,
            time: whole_second(),
        })));
    }

    /// A seat loses other than on the board. A game of three or four goes on for those who are left.
    fn forfeit(&mut self, seat: Seat, reason: Reason, now: Instant) {
        let goes_on = self.game.seats().len() > 2 && self.game.clients().count() > 1;
        let has_left = reason != Reason::Resignation && self.away[seat].is_some();
        if (has_left && !self.game.has_everyone_moved()) || (goes_on && !self.game.are_dice_ready())
        {
            self.end(Reason::Void, None, now);
        } else if goes_on {
            if self.game.mover() == Some(seat) {
                self.turn_began = now;
            }
            self.emit(Event::Replaced { seat, reason });
        } else {
            self.end(reason, Some(seat), now);
        }
    }

    /// Phrases and rematches are no part of the game, and change nothing here.
    pub fn obey(&mut self, seat: Seat, command: Command, now: Instant) -> Result<(), Refusal> {
        self.pass_time(now);
        require(self.game.end.is_none(), Code::Stale, "the game is over")?;
        require(
            self.game.is_client(seat),
            Code::Forbidden,
            "the server's bot has taken over your seat",
        )?;
        match command {
            Command::Commit { hash } => {
                require(self.game.owes_hash(seat), Code::Stale, "no hash is due from you")?;
                let is_hash = hash.len() == 64 && hash.bytes().all(|c| c.is_ascii_hexdigit());
                require(is_hash, Code::Malformed, "a hash is 64 hexadecimal digits")?;
                self.emit(Event::Committed { seat, hash: hash.to_ascii_lowercase() });
            }
            Command::Reveal { value } => {
                require(self.game.owes_value(seat), Code::Stale, "no number is due from you")?;
                require(
                    self.game.fits(seat, value),
                    Code::Illegal,
                    "that number does not fit your hash",
                )?;
                self.emit(Event::Revealed { seat, value });
                self.go_on(None, now);
            }
            Command::Move { after, name } => self.play(seat, after, &name, now)?,
            Command::Offer { after, offer } => self.offer(seat, after, offer, now)?,
            Command::Accept { after } => self.answer(seat, after, true, now)?,
            Command::Decline { after } => self.answer(seat, after, false, now)?,
            Command::Resign => self.forfeit(seat, Reason::Resignation, now),
            Command::Claim => {
                let absent = self.claims(seat).find(|&(_, from)| from <= now);
                let (absent, _) = absent.ok_or_else(|| {
                    Code::Conflict.because("nobody has been away for long enough")
                })?;
                self.forfeit(absent, Reason::Absence, now);
            }
            Command::Say { .. } | Command::Rematch => {}
        }
        Ok(())
    }

    /// The server's own bots move through this too.
    pub fn play(
        &mut self,
        seat: Seat,
        after: u32,
        name: &str,
        now: Instant,
    ) -> Result<(), Refusal> {
        self.check_turn(after)?;
        require(self.game.mover() == Some(seat), Code::OutOfTurn, "it is another player's turn")?;
        let chosen = self.game.read_move(name);
        let chosen = chosen.ok_or_else(|| {
            Code::Illegal.because(format!("`{}` is not a legal move", excerpt(name)))
        })?;
        let mut clocks = self.clocks(now);
        if let (Some(clocks), Clock::Timed { increment, .. }) = (&mut clocks, self.game.start.clock)
        {
            clocks[seat] += if self.game.is_client(seat) { increment } else { 0 };
        }
        self.emit(Event::Moved { seat, name: self.game.write_move(chosen) });
        self.go_on(clocks, now);
        Ok(())
    }

    fn check_turn(&self, after: u32) -> Result<(), Refusal> {
        require(
            self.game.turn == Some(after),
            Code::Stale,
            "`after` is not the number of the turn under way",
        )
    }

    fn offer(&mut self, seat: Seat, after: u32, offer: Offer, now: Instant) -> Result<(), Refusal> {
        self.check_turn(after)?;
        require(self.game.seats().len() == 2, Code::Conflict, "offers are for games of two")?;
        let is_repeat = self.events[after as usize..].contains(&Event::Offered { seat, offer });
        require(!is_repeat, Code::Conflict, "you have made that offer in this turn already")?;
        require(
            self.game.offer.is_none(),
            Code::Conflict,
            "another offer is waiting for its answer",
        )?;
        let made = self
            .events
            .iter()
            .filter(|event| matches!(event, Event::Offered { seat: own, .. } if *own == seat));
        require(
            made.count() < MOST_OFFERS,
            Code::Conflict,
            "you have made as many offers as a game allows",
        )?;
        let has_grounds = offer == Offer::Draw || self.game.last_choice(seat).is_some();
        require(has_grounds, Code::Conflict, "you have no move to take back")?;
        self.emit(Event::Offered { seat, offer });
        if !self.game.is_client(1 - seat) {
            // A takeback would make a rated game unrated, and so save anyone from a loss to a bot.
            self.answer(
                1 - seat,
                self.game.last,
                offer == Offer::Takeback && !self.game.start.rated,
                now,
            )?;
        }
        Ok(())
    }

    fn answer(
        &mut self,
        seat: Seat,
        after: u32,
        agrees: bool,
        now: Instant,
    ) -> Result<(), Refusal> {
        let open = self.game.offer.filter(|open| open.number == after);
        let open = open.ok_or_else(|| Code::Stale.because("that offer no longer stands"))?;
        require(open.seat != seat, Code::Forbidden, "an offer is for the other player to answer")?;
        match (open.offer, self.game.last_choice(open.seat)) {
            (Offer::Draw, _) if agrees => self.end(Reason::Agreement, None, now),
            (Offer::Takeback, Some(plays)) if agrees => {
                let clocks = self.clocks(now);
                self.emit(Event::TakenBack { plays });
                self.go_on(clocks, now);
            }
            (offer, _) => self.emit(Event::Declined { seat, offer }),
        }
        Ok(())
    }

    /// The server's own bots have no clock.
    fn running(&self, now: Instant) -> Option<Seat> {
        self.game.mover().filter(|&seat| {
            self.game.clocks.is_some() && self.game.is_client(seat) && self.turn_began <= now
        })
    }

    fn clocks(&self, now: Instant) -> Option<Box<[u64]>> {
        let mut clocks = self.game.clocks.clone()?;
        if let Some(seat) = self.running(now) {
            clocks[seat] = clocks[seat].saturating_sub((now - self.turn_began).as_millis() as u64);
        }
        Some(clocks)
    }

    /// No clock can run out sooner than this.
    pub fn shortest_clock(&self, now: Instant) -> Duration {
        self.clocks(now)
            .and_then(|clocks| clocks.into_iter().min())
            .map_or(Duration::MAX, Duration::from_millis)
    }

    /// Each seat that `claimer` could claim against, and from when. With a clock, that decides.
    fn claims(&self, claimer: Seat) -> impl Iterator<Item = (Seat, Instant)> {
        let others =
            self.game.clients().filter(move |&seat| seat != claimer && self.game.clocks.is_none());
        others.filter_map(|seat| {
            let stalling = (self.game.mover() == Some(seat))
                .then(|| self.turn_began + LONG_ABSENCE * self.absence);
            Some((
                seat,
                self.away[seat]
                    .map(|since| since + self.absence)
                    .into_iter()
                    .chain(stalling)
                    .min()?,
            ))
        })
    }

    pub fn pass_time(&mut self, now: Instant) {
        let (game, waited) = (&self.game, now.saturating_duration_since(self.turn_began));
        let is_out_of_time = |&seat: &Seat| {
            game.clocks.as_ref().is_some_and(|clocks| waited.as_millis() >= clocks[seat].into())
        };
        if game.end.is_some() {
            return;
        } else if let Some(seat) = self.running(now).filter(is_out_of_time) {
            return self.forfeit(seat, Reason::Time, now);
        } else if game.turn.is_none() && waited >= TO_GET_READY {
            return self.end(Reason::Void, None, now);
        }
        let absences = game
            .clients()
            .map(|seat| (self.away[seat].map(|since| now.saturating_duration_since(since)), seat));
        let Some((Some(shortest), seat)) = absences.min().filter(|_| game.clocks.is_none()) else {
            return;
        };
        // The server's bots claim as soon as anyone could.
        if game.clients().count() < game.seats().len() && shortest >= self.absence {
            self.forfeit(seat, Reason::Absence, now);
        } else if shortest >= LONG_ABSENCE * self.absence {
            self.end(Reason::Void, None, now);
        }
    }

    pub fn arrive(&mut self, seat: Seat, now: Instant) {
        self.away[seat] = None;
        if self.game.mover() == Some(seat) {
            self.turn_began = self.turn_began.min(now);
        }
    }

    /// `is_meant` tells a goodbye from a lost connection.
    pub fn depart(&mut self, seat: Seat, is_meant: bool, now: Instant) {
        self.away[seat].get_or_insert(now);
        if is_meant
            && self.game.end.is_none()
            && self.game.is_client(seat)
            && !self.game.has_everyone_moved()
        {
            self.end(Reason::Void, None, now);
        }
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        self.game.is_client(seat) && self.away[seat].is_some()
    }

    pub fn is_rated(&self) -> bool {
        let has_result = self.game.end.as_ref().is_some_and(|end| !end.results.is_empty());
        self.game.start.rated
            && has_result
            && !self.game.has_takeback
            && self.game.has_everyone_moved()
    }

    pub fn moment(&self, viewer: Option<Seat>, now: Instant) -> Moment {
        let claim = viewer
            .filter(|_| self.game.end.is_none())
            .and_then(|seat| self.claims(seat).map(|claim| claim.1).min());
        Moment {
            clocks: self.clocks(now),
            running: self.running(now),
            away: self.game.seats().filter(|&seat| self.is_away(seat)).collect(),
            claim_in: claim
                .map(|from| from.saturating_duration_since(now).as_micros().div_ceil(1_000) as u64),
            rematch: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests;
