//! A game of any kind as it is played and kept: its session, its players, and how it was played.

use std::{collections::BTreeSet, ops::Range};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{
    agents::{Name, Player, player::PlayerError},
    games::{Move, Rules, erased::AnySession, ur::solve::Solution},
    rules::{
        Game, MOST_SEATS, Outcome, Seat,
        chance::{Draw, Seed, Stream},
        script::outcome_of,
    },
    session::{
        Command, Record,
        tags::{Tags, tag},
    },
    suggest::excerpt,
    wording::counted,
};

/// What makes a game assisted, and leaves it out of the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Aid {
    Undo,
    Hints,
    ManualDice,
    ChangedPlayers,
    SetUp,
    /// Another agent moved for one that lacked its table.
    StandIn,
}

impl Aid {
    fn in_words(self) -> &'static str {
        match self {
            Self::Undo => "undo",
            Self::Hints => "hints",
            Self::ManualDice => "manual dice",
            Self::ChangedPlayers => "a change of players",
            Self::SetUp => "a position set up",
            Self::StandIn => "a stand-in for the opponent",
        }
    }
}

/// A match to so many wins. A single game is a match to one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Series {
    pub target: u8,
    /// By seat.
    pub wins: [u8; MOST_SEATS],
}

impl Series {
    pub fn to(target: u8) -> Self {
        Self { target, wins: [0; _] }
    }

    pub fn is_decided(self) -> bool {
        self.wins.iter().any(|&wins| wins >= self.target)
    }
}

/// What the window notes about a game. One from anywhere else has the default, with both times at 1970.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Details {
    pub started: Timestamp,
    pub last_played: Timestamp,
    /// The time at the board, without the pauses.
    pub seconds: u32,
    pub aids: BTreeSet<Aid>,
    /// The match as it stood before this game.
    pub series: Series,
    /// The earliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub handovers: Vec<Handover>,
}

/// A seat has changed hands in the middle of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handover {
    pub seat: Seat,
    /// How many plays had been made.
    pub plays: usize,
    /// What the seat was called until then.
    pub title: Name,
}

impl Default for Details {
    fn default() -> Self {
        let time = Timestamp::UNIX_EPOCH;
        Self {
            started: time,
            last_played: time,
            seconds: 0,
            aids: BTreeSet::new(),
            series: Series::to(1),
            handovers: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub session: AnySession,
    /// By seat.
    pub players: Vec<Player>,
    /// The number that the session's seed was made from, where it was made from one.
    pub short_seed: Option<u64>,
    pub details: Details,
    pub tags: Tags,
}

impl SavedGame {
    pub fn new(session: AnySession, players: Vec<Player>) -> Self {
        Self {
            session,
            players,
            short_seed: None,
            details: Details::default(),
            tags: Tags::default(),
        }
    }

    /// A game that begins now, in the window.
    pub fn begin(session: AnySession, players: Vec<Player>) -> Self {
        let (now, is_manual) =
            (Timestamp::now(), session.game().has_dice() && session.seed().is_none());
        let aids = is_manual.then_some(Aid::ManualDice).into_iter().collect();
        let details = Details { started: now, last_played: now, aids, ..Details::default() };
        Self { details, ..Self::new(session, players) }
    }

    pub fn rules(&self) -> Rules {
        *self.session.game()
    }

    pub fn seats(&self) -> Range<Seat> {
        0..self.players.len()
    }

    pub fn is_dated(&self) -> bool {
        self.details.started != Timestamp::UNIX_EPOCH
    }

    /// The player whose turn it is.
    pub fn mover(&self) -> &Player {
        &self.players[self.session.to_move()]
    }

    pub fn has_people(&self) -> bool {
        self.players.iter().any(Player::is_person)
    }

    /// The seat of the only person in the game, who can then be called "you".
    pub fn lone_person(&self) -> Option<Seat> {
        let mut people = self.seats().filter(|&seat| self.players[seat].is_person());
        people.next().filter(|_| people.next().is_none())
    }

    /// What to call a seat: its player's name, or "You", or its side where nothing else tells it apart.
    pub fn title(&self, seat: Seat) -> &str {
        match self.players[seat].name() {
            "" if self.lone_person() == Some(seat) => "You",
            name if !name.is_empty()
                && self.players.iter().filter(|other| other.name() == name).count() == 1 =>
            {
                name
            }
            _ => self.rules().seat_name(seat),
        }
    }

    /// Gives a seat to another player. Once the game has begun, that makes it assisted.
    pub fn hand_over(&mut self, seat: Seat, player: Player) {
        let plays = self.session.plays().len();
        if plays > self.session.given() {
            self.details.aids.insert(Aid::ChangedPlayers);
            let is_known = |known: &Handover| known.seat == seat && known.plays >= plays;
            if !self.details.handovers.iter().any(is_known) {
                self.details.handovers.push(Handover {
                    seat,
                    plays,
                    title: Name::trimmed(self.title(seat)),
                });
            }
        }
        self.players[seat] = player;
    }

    /// The title of whoever made this play, if someone else has that seat now.
    pub fn former_title(&self, index: usize) -> Option<&str> {
        let seat = self.session.plays().get(index)?.seat;
        let mut handovers = self.details.handovers.iter();
        Some(&handovers.find(|handover| handover.seat == seat && index < handover.plays)?.title)
    }

    /// The title of whoever made a play.
    pub fn author(&self, index: usize) -> &str {
        self.former_title(index).unwrap_or_else(|| self.title(self.session.plays()[index].seat))
    }

    /// Whether the next move is one of the random ones that make the games between agents differ.
    pub fn is_in_random_opening(&self) -> bool {
        let is_early = self.session.plays().len() < self.rules().opening().into();
        !self.has_people() && is_early && !self.session.is_set_up()
    }

    /// The agents' own chance for the next move. It depends on the number of plays alone, so that an agent
    /// is of the same mind after an undo or a restart, and it tells nothing of the dice.
    pub fn agent_chance(&self) -> Stream {
        let seed = match (self.short_seed, self.session.seed()) {
            (Some(short), _) => Seed(short).branch(1),
            (None, Some(seed)) => seed.public_seed(),
            (None, None) => Seed(self.details.started.as_nanosecond() as u64),
        };
        seed.branch(self.session.plays().len() as u64).stream()
    }

    /// The move of the agent whose turn it is. See [`Player::choose`].
    pub async fn agents_move(
        &self,
        chance: &mut Stream,
        solution: Option<&Solution>,
    ) -> Result<Move, PlayerError> {
        if self.is_in_random_opening() {
            let moves = self.session.moves();
            return moves
                .get(chance.below(moves.len()))
                .copied()
                .ok_or_else(|| PlayerError::NoMove(self.mover().id().into()));
        }
        self.mover().choose(&self.session, chance, solution).await
    }

    /// Ends the game against a seat whose engine has failed. `reason` goes on from "it".
    pub fn forfeit(&mut self, seat: Seat, reason: &str) {
        if self.session.apply(seat, Command::Resign).is_ok() {
            self.tags.set(tag::FORFEIT, format!("{} {reason}", self.rules().seat_name(seat)));
        }
    }

    /// How the seat that gave up did so.
    pub fn giving_up(&self) -> &'static str {
        if self.tags.get(tag::FORFEIT).is_some() { "forfeited" } else { "resigned" }
    }

    /// The undo that goes back to a person's last choice, or with manual dice to the last thing that anyone
    /// entered. With `skips_forced`, a person's only move is not a choice.
    pub fn undo_command(&self, skips_forced: bool) -> Option<Command<Rules>> {
        let (session, rules) = (&self.session, self.rules());
        let is_manual = rules.has_dice() && session.seed().is_none();
        if is_manual && session.roll().is_some() {
            return Some(Command::Undo { to: session.plays().len(), keeps_roll: false });
        }
        let mut plays = session
            .plays()
            .iter()
            .enumerate()
            .skip(session.given())
            .rev()
            .filter(|_| !session.is_over());
        plays.find_map(|(to, play)| {
            let was_chosen = self.players[play.seat].is_person()
                && !rules.is_pass(play.chosen)
                && (!skips_forced || rules.moves(&play.before, play.roll).len() > 1);
            (was_chosen || is_manual).then_some(Command::Undo { to, keeps_roll: was_chosen })
        })
    }

    /// The match with this game counted, once it is over.
    pub fn score(&self) -> Series {
        let mut series = self.details.series;
        if let Some(winner) = self.session.winner() {
            series.wins[winner] = series.wins[winner].saturating_add(1);
        }
        series
    }

    /// Whether the game, or else its match, has more to come.
    pub fn goes_on(&self) -> bool {
        !self.session.is_over() || (self.details.series.target > 1 && !self.score().is_decided())
    }

    /// Whether nothing would be lost with it.
    pub fn is_blank(&self) -> bool {
        let is_rolled = self.rules().has_dice() && self.session.roll().is_some();
        let is_untouched = self.session.plays().len() == self.session.given() && !is_rolled;
        is_untouched && !self.session.can_redo() && self.score().wins == [0; _]
    }

    /// The game as others may see it, with its players and its seal in tags.
    pub fn record(&self) -> Record<Rules> {
        let mut tags = self.tags.clone();
        if self.is_dated() {
            tags.set(tag::START_TIME, format!("{:.0}", self.details.started));
        }
        for (seat, player) in self.players.iter().enumerate() {
            let (side, name) = (
                self.rules().seat_name(seat),
                if self.is_dated() { player.name() } else { player.id() },
            );
            if !name.is_empty() && tags.get(side) != Some(name) {
                tags.set(side, name);
            }
        }
        let mut record = Record::of(&self.session, tags);
        if self.details.aids.contains(&Aid::ManualDice) {
            record.tags.set(tag::DICE, "manual");
        }
        if let Some(aids) = self.aids_in_words() {
            // A record that has been taken up again keeps the aids that it already names.
            let mut all: Vec<_> = self
                .tags
                .get(tag::ASSISTED)
                .into_iter()
                .flat_map(|earlier| earlier.split(", "))
                .collect();
            all.extend(aids.split(", ").filter(|aid| !all.contains(aid)).collect::<Vec<_>>());
            record.tags.set(tag::ASSISTED, all.join(", "));
        }
        record
    }

    pub fn aids_in_words(&self) -> Option<String> {
        let words: Vec<_> = self.details.aids.iter().map(|aid| aid.in_words()).collect();
        (!words.is_empty()).then(|| words.join(", "))
    }

    /// How it ended on the board, or else by its record's result, as when a draw was agreed.
    pub fn outcome(&self) -> Option<Outcome> {
        let stated =
            self.tags.get(tag::RESULT).and_then(outcome_of).filter(|_| self.players.len() == 2);
        match self.rules().play_on(self.session.position()) {
            Some(_) => stated.or(self.session.outcome()),
            None => self.session.outcome().or(stated),
        }
    }

    /// What its record says of how it ended. PGN's `unterminated` says that it has not.
    pub fn termination(&self) -> Option<&str> {
        self.tags
            .get(tag::TERMINATION)
            .filter(|how| !how.is_empty() && !how.eq_ignore_ascii_case("unterminated"))
    }

    /// Drops what a record says of its end, which is no longer true once the game goes on.
    pub fn reopen(&mut self) {
        if !self.session.is_over() {
            for name in [tag::RESULT, tag::TERMINATION, tag::UNPLAYED_ROLL] {
                self.tags.take(name);
            }
        }
    }

    /// Such as `Sage won`, `You resigned` or `Unfinished`.
    pub fn result_in_words(&self) -> String {
        match (self.session.resigned(), self.outcome()) {
            (Some(loser), _) => format!("{} {}", self.title(loser), self.giving_up()),
            (None, Some(Outcome::Won(winner))) => format!("{} won", self.title(winner)),
            (None, Some(Outcome::Drawn)) => "A draw".into(),
            (None, None) => self
                .termination()
                .map_or("Unfinished".into(), |how| format!("Ended: {}", excerpt(how))),
        }
    }

    /// A line that tells it from the other games of a collection: who played, where, when and how it went.
    pub fn headline(&self) -> String {
        let sides: Vec<_> = self.seats().map(|seat| excerpt(self.title(seat))).collect();
        let is_known = |value: &&str| value.contains(char::is_alphanumeric);
        let occasion =
            ["Event", "Date"].into_iter().filter_map(|name| self.tags.get(name)).filter(is_known);
        let parts: Vec<_> = [sides.join(" v ")].into_iter().chain(occasion.map(excerpt)).collect();
        format!("{}. {}, {}", parts.join(", "), self.result_in_words(), self.length_in_words())
    }

    /// Such as `41 rolls` or `12 moves`.
    pub fn length_in_words(&self) -> String {
        counted(self.session.plays().len() as u64, self.rules().unit())
    }
}
