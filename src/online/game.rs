//! A game as its events tell it. The server and every client keep one, and each holds every event
//! to the rules.

use super::protocol::{Clock, End, Event, GameId, Offer, Reason, Start, Verdict};
use crate::{
    games::{Move, Rules, erased::AnySession},
    rules::{Game, Outcome, Seat, dice_seed::DiceSeed, notation::Notation, script::MAX_ROLLS},
    session::{Command, Session},
};

/// An event that cannot follow those before it. The words go on from "the server".
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the server {0}")]
pub struct Breach(pub &'static str);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpenOffer {
    /// Of its event.
    pub number: u32,
    pub seat: Seat,
    pub offer: Offer,
}

/// One seat's part in the dice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Share {
    pub hash: Option<String>,
    pub value: Option<DiceSeed>,
}

#[derive(Clone, Debug)]
pub struct OnlineGame {
    pub id: GameId,
    pub start: Start,
    pub session: AnySession,
    /// The number of the last event.
    pub last: u32,
    /// The number of the `turn` event that waits for a move.
    pub turn: Option<u32>,
    /// As the last turn began.
    pub clocks: Option<Box<[u64]>>,
    pub offer: Option<OpenOffer>,
    pub shares: Vec<Share>,
    /// Every roll that has been shown, by its place in the game.
    pub rolls: Vec<u8>,
    pub replaced: Vec<Seat>,
    pub has_takeback: bool,
    pub end: Option<End>,
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Breach> {
    holds.then_some(()).ok_or(Breach(otherwise))
}

impl OnlineGame {
    pub fn new(id: GameId, start: Start) -> Result<Self, Breach> {
        let rules = start.rules;
        require(start.players.len() == rules.seats(), "has not filled the seats")?;
        require(start.hash.is_some() == rules.has_dice(), "has not sealed the dice")?;
        let clocks = match start.clock {
            Clock::Timed { start, .. } => Some(vec![start; rules.seats()].into()),
            Clock::None => None,
        };
        Ok(Self {
            id,
            start,
            session: Session::new(rules),
            last: 1,
            turn: None,
            clocks,
            offer: None,
            shares: vec![Share::default(); rules.seats()],
            rolls: Vec::new(),
            replaced: Vec::new(),
            has_takeback: false,
            end: None,
        })
    }

    pub fn of_events(id: GameId, events: &[Event]) -> Result<Self, Breach> {
        let [Event::Started(start), later @ ..] = events else {
            return Err(Breach("has not started the game"));
        };
        let mut game = Self::new(id, Start::clone(start))?;
        later.iter().try_for_each(|event| game.observe(event))?;
        Ok(game)
    }

    pub fn observe(&mut self, event: &Event) -> Result<(), Breach> {
        require(self.end.is_none(), "has gone on with a game that is over")?;
        let number = self.last + 1;
        match *event {
            Event::Started(_) => return Err(Breach("has started the game again")),
            Event::Committed { seat, ref hash } => {
                require(self.owes_hash(seat), "has taken a hash that is not due")?;
                self.shares[seat].hash = Some(hash.clone());
            }
            Event::Revealed { seat, value } => {
                require(self.fits(seat, value), "has taken a number that does not fit its hash")?;
                self.shares[seat].value = Some(value);
            }
            Event::Turn { seat, roll, ref clocks } => {
                self.begin_turn(seat, roll)?;
                let seats =
                    |clocks: &Option<Box<[u64]>>| clocks.as_ref().map(|clocks| clocks.len());
                require(seats(clocks) == seats(&self.clocks), "has changed the clock")?;
                (self.turn, self.clocks) = (Some(number), clocks.clone());
            }
            Event::Moved { seat, ref name } => {
                let chosen = self.read_move(name).filter(|_| self.mover() == Some(seat));
                let chosen = chosen.ok_or(Breach("has allowed an illegal move"))?;
                self.session.observe(&crate::session::Event::Moved(chosen));
                // An offer of a draw stands while its maker moves.
                let stands = |open: &OpenOffer| {
                    self.start.rules.is_pass(chosen)
                        || (open.offer, open.seat) == (Offer::Draw, seat)
                };
                (self.turn, self.offer) = (None, self.offer.filter(stands));
            }
            Event::Offered { seat, offer } => {
                require(self.is_seat(seat), "has named no seat")?;
                self.offer = Some(OpenOffer { number, seat, offer });
            }
            Event::Declined { seat, .. } => {
                require(self.is_seat(seat), "has named no seat")?;
                self.offer = None;
            }
            Event::TakenBack { plays } => {
                let undo = Command::Undo { to: plays, keeps_roll: false };
                let is_asked = self.offer.take().is_some_and(|open| open.offer == Offer::Takeback);
                require(
                    is_asked && self.session.act(undo).is_ok(),
                    "has taken a move back unasked",
                )?;
                (self.turn, self.has_takeback) = (None, true);
            }
            Event::Replaced { seat, .. } => {
                require(self.is_client(seat), "has named no seat")?;
                self.replaced.push(seat);
            }
            Event::Ended(ref end) => self.finish(end)?,
            Event::Unknown => {}
        }
        self.last = number;
        Ok(())
    }

    fn begin_turn(&mut self, seat: Seat, roll: Option<u8>) -> Result<(), Breach> {
        let plays = self.session.plays().len();
        let is_due = self.turn.is_none() && !self.session.is_over() && plays < MAX_ROLLS;
        require(is_due && seat == self.session.to_move(), "has given the wrong seat the turn")?;
        require(self.are_dice_ready(), "has rolled without every player's number")?;
        require(roll.is_some() == self.rules().has_dice(), "has not rolled by the rules")?;
        let Some(roll) = roll else { return Ok(()) };
        require(self.rules().roll_numbered(roll).is_some(), "has not rolled by the rules")?;
        match self.rolls.get(plays) {
            Some(&earlier) => require(earlier == roll, "has changed a roll after a takeback")?,
            None => self.rolls.push(roll),
        }
        self.session.observe(&crate::session::Event::Rolled(roll));
        Ok(())
    }

    fn finish(&mut self, end: &End) -> Result<(), Breach> {
        if let Some(loser) = end.loser {
            require(self.session.apply(loser, Command::Resign).is_ok(), "has named no seat")?;
        }
        let is_sound = end.results == self.results(end.reason)
            && [0, end.results.len()].contains(&end.ratings.len());
        require(is_sound, "has given a result that the game does not")?;
        (self.turn, self.offer, self.end) = (None, None, Some(end.clone()));
        Ok(())
    }

    /// Each seat's result, once the session has had any resignation.
    pub fn results(&self, reason: Reason) -> Vec<Verdict> {
        let verdict = |seat| match self.session.outcome() {
            _ if self.replaced.contains(&seat) => Verdict::Loss,
            Some(Outcome::Won(winner)) if winner == seat => Verdict::Win,
            Some(Outcome::Won(_)) => Verdict::Loss,
            Some(Outcome::Drawn) | None => Verdict::Draw,
        };
        self.seats().filter(|_| reason != Reason::Void).map(verdict).collect()
    }

    pub fn rules(&self) -> Rules {
        self.start.rules
    }

    pub fn seats(&self) -> std::ops::Range<Seat> {
        0..self.start.players.len()
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.start.players[seat].name
    }

    fn is_seat(&self, seat: Seat) -> bool {
        self.seats().contains(&seat)
    }

    /// Whether a seat is played from outside the server.
    pub fn is_client(&self, seat: Seat) -> bool {
        self.start.players.get(seat).is_some_and(|player| !player.hosted)
            && !self.replaced.contains(&seat)
    }

    pub fn clients(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| self.is_client(seat))
    }

    /// The seat whose move is awaited.
    pub fn mover(&self) -> Option<Seat> {
        self.turn.map(|_| self.session.to_move())
    }

    /// The legal move that has this name, with the roll that is showing.
    pub fn read_move(&self, name: &str) -> Option<Move> {
        let found = self.rules().read_move(self.session.position(), name)?;
        (found.length == name.len() && Some(found.roll) == self.session.roll())
            .then_some(found.chosen)
    }

    pub fn write_move(&self, chosen: Move) -> String {
        self.rules().write_move(self.session.position(), self.session.roll().unwrap_or(0), chosen)
    }

    /// The index of the last play that a seat chose.
    pub fn last_choice(&self, seat: Seat) -> Option<usize> {
        self.session
            .plays()
            .iter()
            .rposition(|play| play.seat == seat && !self.rules().is_pass(play.chosen))
    }

    /// Until then, a game that is left is void.
    pub fn has_everyone_moved(&self) -> bool {
        self.seats().all(|seat| self.last_choice(seat).is_some())
    }

    pub fn owes_hash(&self, seat: Seat) -> bool {
        self.rules().has_dice() && self.is_client(seat) && self.shares[seat].hash.is_none()
    }

    /// No number is shown until every hash is in, so that none can be chosen to suit another.
    pub fn owes_value(&self, seat: Seat) -> bool {
        let are_all_committed = self.seats().all(|other| !self.owes_hash(other));
        self.rules().has_dice()
            && self.is_client(seat)
            && are_all_committed
            && self.shares[seat].value.is_none()
    }

    /// Whether this number is the one that a seat now owes.
    pub fn fits(&self, seat: Seat, value: DiceSeed) -> bool {
        self.owes_value(seat) && self.shares[seat].hash == Some(value.hash())
    }

    pub fn are_dice_ready(&self) -> bool {
        !self.rules().has_dice() || self.clients().all(|seat| self.shares[seat].value.is_some())
    }

    /// The players' numbers, in the order of their seats.
    pub fn values(&self) -> Vec<DiceSeed> {
        self.shares.iter().filter_map(|share| share.value).collect()
    }

    /// Holds every roll that was shown to the secret that the server gives at the end.
    pub fn check_dice(&self) -> Result<(), Breach> {
        let Some(hash) = &self.start.hash else { return Ok(()) };
        let secret = self
            .end
            .as_ref()
            .and_then(|end| end.secret)
            .ok_or(Breach("has not shown its secret"))?;
        require(secret.hash() == *hash, "has shown another secret than the one that it sealed")?;
        let mut dice = secret.mixed_with(&self.values()).stream();
        let are_due = self.rolls.iter().all(|&roll| roll == self.rules().roll(&mut dice));
        require(
            are_due,
            "has given rolls that do not follow from its secret and the players' numbers",
        )
    }
}
