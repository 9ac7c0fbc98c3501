//! The game that a client plays or watches, with what the client alone knows of it.

use std::time::Duration;

use web_time::Instant;

use super::{
    game::{Breach, OnlineGame, OpenOffer},
    protocol::{Command, Event, Moment, Offer, Start, Update, Verdict},
};
use crate::{
    entropy::fresh_dice_seed,
    games::{Move, erased::AnySession},
    rules::{Seat, dice_seed::DiceSeed},
    session,
};

#[derive(Clone)]
pub struct Followed {
    pub game: OnlineGame,
    /// `None` for a watcher.
    pub seat: Option<Seat>,
    pub moment: Moment,
    /// When the moment was heard of.
    heard: Instant,
    /// Our number for the dice, once its hash has been sent.
    value: Option<DiceSeed>,
    is_value_sent: bool,
    /// A move that the server has yet to confirm, and the turn that it answers.
    unconfirmed: Option<(u32, Move)>,
    is_resigning: bool,
    /// Why the server cannot be believed. Nothing more is taken from it.
    pub breach: Option<Breach>,
}

impl Followed {
    /// `None` unless the update begins at the start.
    pub fn begin(update: &Update) -> Option<Result<Self, Breach>> {
        let Event::Started(start) = &update.events.first()?.event else { return None };
        Some(OnlineGame::new(update.game.clone(), Start::clone(start)).map(|game| Self {
            seat: update.seat.filter(|&seat| game.is_client(seat)),
            game,
            moment: Moment::default(),
            heard: Instant::now(),
            value: None,
            is_value_sent: false,
            unconfirmed: None,
            is_resigning: false,
            breach: None,
        }))
    }

    /// Returns the events that were new.
    pub(super) fn take(&mut self, update: Update) -> Vec<Event> {
        (self.moment, self.heard) = (update.moment, Instant::now());
        let mut news = Vec::new();
        for numbered in update.events {
            if self.breach.is_none() && numbered.number > self.game.last {
                self.breach = self.admit(numbered.number, &numbered.event).err();
                news.extend(self.breach.is_none().then_some(numbered.event));
            }
        }
        self.unconfirmed.take_if(|(turn, _)| self.game.turn != Some(*turn));
        if self.game.end.is_some() && self.breach.is_none() {
            self.breach = self.game.check_dice().err();
        }
        news
    }

    fn admit(&mut self, number: u32, event: &Event) -> Result<(), Breach> {
        match event {
            _ if number != self.game.last + 1 => Err(Breach("has left out a part of the game")),
            Event::Committed { seat, hash }
                if self.is_own(*seat) && self.value.is_some_and(|own| own.hash() != *hash) =>
            {
                Err(Breach("has put another number in the place of ours"))
            }
            // Leaving a seat out of the dice would let the server choose them.
            Event::Replaced { .. } if !self.game.are_dice_ready() => {
                Err(Breach("has left a player out of the dice"))
            }
            _ => self.game.observe(event),
        }
    }

    /// Draws our number as soon as a game begins, before any event can claim to hold it.
    pub(super) fn draw_value(&mut self) {
        self.value = Some(fresh_dice_seed());
    }

    fn is_own(&self, seat: Seat) -> bool {
        self.seat == Some(seat)
    }

    /// What the dice need from us now. With `is_again`, all that the server may have missed.
    pub(super) fn owed(&mut self, is_again: bool) -> Vec<Command> {
        let Some(seat) = self.playing() else { return Vec::new() };
        let mut owed = Vec::new();
        if self.game.owes_hash(seat) && is_again {
            owed.push(Command::Commit {
                hash: self.value.get_or_insert_with(fresh_dice_seed).hash(),
            });
        } else if self.game.owes_value(seat) && (is_again || !self.is_value_sent) {
            self.is_value_sent = true;
            owed.extend(self.value.map(|value| Command::Reveal { value }));
        }
        if is_again {
            owed.extend(self.unconfirmed.map(|(after, chosen)| self.move_command(after, chosen)));
            owed.extend(self.is_resigning.then_some(Command::Resign));
        }
        owed
    }

    fn move_command(&self, after: u32, chosen: Move) -> Command {
        Command::Move { after, name: self.game.write_move(chosen) }
    }

    /// `None` if that turn is past, or already answered.
    pub(super) fn choose(&mut self, turn: u32, chosen: Move) -> Option<Command> {
        (self.own_turn() == Some(turn)).then(|| {
            self.unconfirmed = Some((turn, chosen));
            self.move_command(turn, chosen)
        })
    }

    pub(super) fn note(&mut self, command: &Command) {
        self.is_resigning |= *command == Command::Resign;
    }

    pub fn is_over(&self) -> bool {
        self.game.end.is_some() || self.breach.is_some()
    }

    pub fn is_resigning(&self) -> bool {
        self.is_resigning
    }

    /// Ours, once it is settled. A void game has none.
    pub fn result(&self) -> Option<Verdict> {
        let seat = self.seat?;
        let stated = self.game.end.as_ref().map(|end| end.results.get(seat).copied());
        stated.unwrap_or(self.game.replaced.contains(&seat).then_some(Verdict::Loss))
    }

    /// Our seat, while we still have a part in the game.
    pub fn playing(&self) -> Option<Seat> {
        self.seat.filter(|&seat| !self.is_over() && self.game.is_client(seat))
    }

    /// The number of the turn that waits for our move.
    pub fn own_turn(&self) -> Option<u32> {
        let is_ours = self.playing().is_some()
            && self.game.mover() == self.seat
            && self.unconfirmed.is_none();
        self.game.turn.filter(|_| is_ours)
    }

    /// The game with our own move in it, even if that is still on its way.
    pub fn session(&self) -> AnySession {
        let mut session = self.game.session.clone();
        self.unconfirmed
            .into_iter()
            .for_each(|(_, chosen)| session.observe(&session::Event::Moved(chosen)));
        session
    }

    /// Another seat's offer, for us to answer.
    pub fn offer_to_us(&self) -> Option<OpenOffer> {
        self.game.offer.filter(|open| self.playing().is_some_and(|seat| seat != open.seat))
    }

    /// The command that makes this offer, if it can be made now.
    pub fn offering(&self, offer: Offer) -> Option<Command> {
        let (seat, game) = (self.playing()?, &self.game);
        let has_grounds = offer == Offer::Draw || game.last_choice(seat).is_some();
        let is_open = game.seats().len() == 2 && game.offer.is_none() && self.unconfirmed.is_none();
        (has_grounds && is_open).then_some(Command::Offer { after: game.turn?, offer })
    }

    pub fn time_left(&self, seat: Seat) -> Option<Duration> {
        let clocks = self.moment.clocks.as_ref().filter(|_| self.game.is_client(seat))?;
        let spent =
            if self.moment.running == Some(seat) { self.heard.elapsed() } else { Duration::ZERO };
        Some(Duration::from_millis(*clocks.get(seat)?).saturating_sub(spent))
    }

    /// The clocks are not known while the connection is lost, and so are shown standing.
    pub(super) fn stop_clocks(&mut self) {
        let left = |seat| self.time_left(seat).map_or(0, |left| left.as_millis() as u64);
        self.moment.clocks =
            self.moment.clocks.as_ref().map(|_| self.game.seats().map(left).collect());
        (self.moment.running, self.moment.claim_in) = (None, None);
    }

    pub fn claim_in(&self) -> Option<Duration> {
        let wait = self.playing().and(self.moment.claim_in)?;
        Some(Duration::from_millis(wait).saturating_sub(self.heard.elapsed()))
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        self.moment.away.contains(&seat)
    }
}
