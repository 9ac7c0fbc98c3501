//! The game on the board, and what it is being played for.

use bevy::prelude::*;

use super::{
    lessons::{Beat, LESSONS},
    online::{Cue, Following},
    own_file::OwnFile,
    states::Phase,
};
use crate::{
    agents::{Mind, Player, library::NamedAgent},
    archive::{
        saved_game::SavedGame,
        trial::{PARTICIPANT, ROUNDS, Trial},
    },
    games::{
        Move, Position, Rules,
        erased::AnySession,
        list::Listed,
        ur::{self, Ur},
    },
    rules::{Game, Seat, notation::Notation},
    session::{Command, Event, Play},
};

/// What a trial's opponents are called until it is complete.
pub const MASKS: [&str; ROUNDS] = ["Opponent 1", "Opponent 2", "Opponent 3"];

#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    /// A position that decorates the title screen.
    Display,
    Casual,
    Lesson(usize),
    /// A round, and the trial as it stood when the round began.
    Trial(usize, Box<Trial>),
    Replay,
    Analysis,
    /// A server is the referee, and the board follows it.
    Online(Following),
}

/// What a player's emblem shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face<'a> {
    Person,
    Masked,
    /// Someone else's program.
    Bot,
    Agent(&'a NamedAgent),
    /// An agent that has no name yet.
    Mind(&'a Mind),
}

/// What the session has done, sent at the moment when it is to be seen.
#[derive(Message, Clone, Copy, Debug, Deref)]
pub struct SessionEvent(pub Event<Rules>);

#[derive(Resource, Clone)]
pub struct CurrentGame {
    /// Its session has a move from the moment that the piece sets off.
    pub game: SavedGame,
    pub mode: Mode,
    /// Where it is saved after every action.
    pub file: Option<OwnFile>,
    pub shows_risks: bool,
    /// Whether this is a finished game that has been come back to, and so has had its fanfare.
    pub is_revisited: bool,
}

impl CurrentGame {
    pub fn new(game: SavedGame, mode: Mode, file: Option<OwnFile>) -> Self {
        Self { game, mode, file, shows_risks: false, is_revisited: false }
    }

    /// A position to look at, in which nobody plays.
    pub fn showing(session: AnySession, mode: Mode) -> Self {
        let players = vec![Player::person(); session.game().seats()];
        Self::new(SavedGame::new(session, players), mode, None)
    }

    /// A trial at the round that is to be played or rated, or at its last one.
    pub fn of_trial(trial: Trial, file: Option<OwnFile>) -> Self {
        let round = trial.current().unwrap_or(ROUNDS - 1);
        Self::new(trial.rounds[round].game.clone(), Mode::Trial(round, Box::new(trial)), file)
    }

    pub fn session(&self) -> &AnySession {
        &self.game.session
    }

    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    pub fn position(&self) -> &Position {
        self.session().position()
    }

    pub fn plays(&self) -> &[Play<Rules>] {
        self.session().plays()
    }

    /// The rules and the position, for what only Ur shows.
    pub fn ur(&self) -> Option<(Ur, ur::Position)> {
        self.rules().ur().map(|rules| (rules, *rules.own_position(self.position())))
    }

    /// Where the game stands when nothing is in motion.
    pub fn phase(&self) -> Phase {
        match self.session().roll() {
            _ if self.session().is_over() || self.cue() == Some(Cue::Over) => Phase::Over,
            None => Phase::AwaitingRoll,
            Some(_) if self.session().must_pass() => Phase::Passing,
            Some(_) => Phase::Choosing,
        }
    }

    pub fn is_persons_turn(&self) -> bool {
        self.game.mover().is_person()
            && self.cue().is_none_or(|cue| matches!(cue, Cue::Choose { .. }))
    }

    pub fn following(&self) -> Option<&Following> {
        if let Mode::Online(following) = &self.mode { Some(following) } else { None }
    }

    /// What the server has next for the board, in an online game.
    pub fn cue(&self) -> Option<Cue> {
        self.following().map(|following| following.cue)
    }

    pub fn is_online(&self) -> bool {
        self.following().is_some()
    }

    /// A seat that must be given to someone before the game can go on.
    pub fn absent_seat(&self) -> Option<Seat> {
        let is_absent = |player: &Player| matches!(player, Player::Absent(_));
        self.game
            .players
            .iter()
            .position(is_absent)
            .filter(|_| !self.session().is_over() && !self.is_online())
    }

    /// The moves that a person may pick from, which a lesson can narrow.
    pub fn offered(&self) -> Vec<Move> {
        let (mut moves, only) = (self.session().moves(), self.beat().and_then(|beat| beat.only));
        moves.retain(|candidate| {
            only.is_none_or(|from| matches!(candidate, Move::Ur(own) if own.from() == from))
        });
        moves
    }

    /// The part of a lesson that is being played.
    pub fn beat(&self) -> Option<&'static Beat> {
        let Mode::Lesson(index) = self.mode else { return None };
        LESSONS[index].beats.get(self.plays().len())
    }

    /// Whether someone has won, other than the computer over a person.
    pub fn is_happy_ending(&self) -> bool {
        self.session()
            .winner()
            .is_some_and(|winner| self.game.lone_person().is_none_or(|person| person == winner))
    }

    pub fn is_casual(&self) -> bool {
        self.mode == Mode::Casual
    }

    pub fn has_manual_dice(&self) -> bool {
        self.is_casual() && self.rules().has_dice() && self.session().seed().is_none()
    }

    /// What throws the dice. `None` for manual dice, and at the end of a lesson.
    pub fn roll_command(&self) -> Option<Command<Rules>> {
        if let Some(Cue::Roll(roll)) = self.cue() {
            return Some(Command::EnterRoll(roll));
        }
        self.beat()
            .map(|beat| Command::EnterRoll(beat.roll))
            .or(self.session().seed().map(|_| Command::Roll))
    }

    /// What each die shows: the roll that is to be played, or else the last one.
    pub fn faces(&self) -> Vec<u8> {
        let (session, plays) = (self.session(), self.plays());
        let last = plays.last().map(|play| (plays.len() - 1, play.roll));
        let thrown = session.roll().map(|roll| (plays.len(), roll)).or(last);
        let (dice, roll) = thrown.map_or((None, 2), |(index, roll)| (session.dice_at(index), roll));
        if self.rules().has_dice() { self.rules().faces(roll, dice) } else { Vec::new() }
    }

    /// The screen takes a player's name only from here, so that a trial cannot give one away.
    pub fn title(&self, seat: Seat) -> &str {
        match self.mode {
            Mode::Trial(round, _) if seat != PARTICIPANT => MASKS[round],
            Mode::Trial(..) => "You",
            _ => self.game.title(seat),
        }
    }

    /// The title of whoever made a play.
    pub fn author(&self, index: usize) -> &str {
        match self.mode {
            Mode::Trial(..) => self.title(self.plays()[index].seat),
            _ => self.game.author(index),
        }
    }

    /// Whether a hint or an undo would take this game out of the records.
    pub fn counts(&self) -> bool {
        self.is_casual()
            && self.game.has_people()
            && self.game.details.aids.is_empty()
            && !self.session().is_over()
    }

    pub fn face(&self, seat: Seat) -> Face<'_> {
        match (self.game.players[seat].agent(), &self.mode) {
            (None, _) => Face::Person,
            (Some(_), Mode::Trial(..)) => Face::Masked,
            (Some(agent), _) => Face::Agent(agent),
        }
    }

    /// Gives the session a command for the seat to move. One that is refused has no events.
    pub fn act(&mut self, command: Command<Rules>) -> Vec<SessionEvent> {
        let events =
            self.game.session.act(command).inspect_err(|why| debug!(?command, "refused: {why}"));
        if let (Command::Move(_), Ok(_), Some(play)) = (command, &events, self.plays().last()) {
            let name = self.rules().write_move(&play.before, play.roll, play.chosen);
            debug!(name, position = %self.session().write_position(), "played");
        }
        events.into_iter().flatten().map(SessionEvent).collect()
    }
}
