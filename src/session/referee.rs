//! The session itself: it decides what a command does, and then carries that out event by event.

use super::command::{Command, Event, IllegalCommand};
use crate::rules::{Game, Outcome, Roll, Seat, chance::Stream, dice_seed::DiceSeed};

/// One roll and the move that was made with it. A pass is a move too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play<G: Game> {
    pub before: G::Position,
    pub seat: Seat,
    pub roll: G::Roll,
    pub chosen: G::Move,
}

/// What one undo took away.
#[derive(Clone, Debug, PartialEq)]
struct Undone<G: Game> {
    plays: Vec<Play<G>>,
    roll: Option<G::Roll>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Session<G: Game> {
    game: G,
    position: G::Position,
    plays: Vec<Play<G>>,
    /// Rolled, and not yet played.
    roll: Option<G::Roll>,
    resigned: Option<Seat>,
    /// The latest last.
    undone: Vec<Undone<G>>,
    /// `None` where the rolls are entered by hand.
    seed: Option<DiceSeed>,
    /// The opening plays that come from elsewhere. The seed has no part in them, and they cannot be undone.
    given: usize,
}

/// A roll that is not the one that a seed gives.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("roll {number} is {rolled}, but the dice seed gives {due}")]
pub struct WrongRoll {
    number: usize,
    rolled: u8,
    due: u8,
}

impl<G: Game> Session<G> {
    /// A game from its usual start. Its rolls are entered by hand until it is [sealed](Self::seal).
    pub fn new(game: G) -> Self {
        Self::from_position(game.start(), game)
    }

    pub fn from_position(position: G::Position, game: G) -> Self {
        let (plays, undone) = (Vec::new(), Vec::new());
        Self { game, position, plays, roll: None, resigned: None, undone, seed: None, given: 0 }
    }

    /// Fixes every roll after the first `given` plays by a seed, if those made so far agree with it.
    pub fn seal(&mut self, seed: DiceSeed, given: usize) -> Result<(), WrongRoll> {
        let given = given.min(self.plays.len());
        let (mut dice, made) = (seed.stream(), self.plays[given..].iter().map(|play| play.roll));
        for (index, rolled) in made.chain(self.roll).enumerate() {
            let (rolled, due) = (rolled.number(), self.game.roll(&mut dice).number());
            if rolled != due {
                return Err(WrongRoll { number: given + index + 1, rolled, due });
            }
        }
        (self.seed, self.given) = (Some(seed), given);
        Ok(())
    }

    /// Refuses what `seat` may not do now, and then nothing has changed.
    pub fn apply(
        &mut self,
        seat: Seat,
        command: Command<G>,
    ) -> Result<Vec<Event<G>>, IllegalCommand> {
        let events = self.decide(seat, command)?;
        events.iter().for_each(|event| self.observe(event));
        Ok(events)
    }

    /// [`apply`](Self::apply), for the seat whose turn it is.
    pub fn act(&mut self, command: Command<G>) -> Result<Vec<Event<G>>, IllegalCommand> {
        self.apply(self.to_move(), command)
    }

    /// Enters a roll and makes a move with it, as the reader of a record does. A refusal changes nothing.
    pub fn play(&mut self, roll: G::Roll, chosen: G::Move) -> Result<(), IllegalCommand> {
        if self.roll().is_none() {
            self.decide(self.to_move(), Command::EnterRoll(roll))?;
            if !self.game.moves(&self.position, roll).any(|legal| legal == chosen) {
                return Err(IllegalCommand::IllegalMove);
            }
            self.observe(&Event::Rolled(roll));
        }
        self.act(Command::Move(chosen)).map(drop)
    }

    /// Adds a play that a simulator has made, and that is therefore legal.
    pub fn follow(&mut self, roll: G::Roll, chosen: G::Move) {
        self.roll = Some(roll);
        self.observe(&Event::Moved(chosen));
    }

    /// Sets aside a draw that the players of a record [did not claim](Game::play_on).
    pub(super) fn waive_draw(&mut self) {
        self.position = self.game.play_on(&self.position).unwrap_or(self.position);
    }

    fn decide(&self, seat: Seat, command: Command<G>) -> Result<Vec<Event<G>>, IllegalCommand> {
        use IllegalCommand::*;
        let event = match command {
            _ if seat >= self.game.seats() => return Err(NoSuchSeat),
            _ if self.is_over() => return Err(Over),
            Command::Resign => {
                return Ok(vec![Event::Resigned(seat), Event::Ended(self.forfeit(seat))]);
            }
            Command::Undo { to, keeps_roll } => {
                let is_only_a_roll = to == self.plays.len() && self.roll.is_some() && !keeps_roll;
                let is_earlier = (self.given..self.plays.len()).contains(&to) || is_only_a_roll;
                is_earlier.then_some(Event::Undone { to, keeps_roll }).ok_or(NothingToUndo)?
            }
            Command::Redo => self.can_redo().then_some(Event::Redone).ok_or(NothingToRedo)?,
            _ if seat != self.to_move() => return Err(OutOfTurn),
            Command::Move(chosen) => return self.decide_move(chosen),
            _ if self.roll().is_some() => return Err(NoRollDue),
            Command::Roll => {
                let mut dice = self.dice_at(self.plays.len()).ok_or(DiceNotSealed)?;
                Event::Rolled(self.game.roll(&mut dice))
            }
            Command::EnterRoll(_) if self.seed.is_some() => return Err(DiceSealed),
            Command::EnterRoll(roll) => Event::Rolled(
                self.game.roll_numbered(roll.number()).ok_or(ImpossibleRoll(roll.number()))?,
            ),
        };
        Ok(vec![event])
    }

    fn decide_move(&self, chosen: G::Move) -> Result<Vec<Event<G>>, IllegalCommand> {
        let (game, position) = (&self.game, &self.position);
        let mut moves = game.moves(position, self.roll().ok_or(IllegalCommand::NotRolled)?);
        if !moves.any(|legal| legal == chosen) {
            return Err(IllegalCommand::IllegalMove);
        }
        let (after, captures) = (game.play(position, chosen), game.captures(position, chosen));
        let mut events =
            vec![if game.is_pass(chosen) { Event::Passed(chosen) } else { Event::Moved(chosen) }];
        events.extend((captures > 0).then_some(Event::Captured(captures)));
        events.push(match (game.outcome(&after), game.to_move(&after)) {
            (Some(outcome), _) => Event::Ended(outcome),
            (None, seat) if seat == self.to_move() => Event::ExtraRoll,
            (None, seat) => Event::TurnTo(seat),
        });
        Ok(events)
    }

    /// Carries out an event that a session of the same game has given. It needs no seed, so a copy that
    /// only observes keeps in step without learning the dice.
    pub fn observe(&mut self, event: &Event<G>) {
        match *event {
            Event::Rolled(roll) => (self.roll, self.undone) = (Some(roll), Vec::new()),
            Event::Moved(chosen) | Event::Passed(chosen) => {
                let roll = self.roll.take().unwrap_or(self.game.odds()[0].0);
                self.plays.push(Play { before: self.position, seat: self.to_move(), roll, chosen });
                self.position = self.game.play(&self.position, chosen);
                self.undone.clear();
            }
            Event::Resigned(seat) => {
                (self.resigned, self.roll, self.undone) = (Some(seat), None, Vec::new())
            }
            Event::Undone { to, keeps_roll } => {
                self.position = *self.position_after(to);
                let plays = self.plays.split_off(to);
                let kept = plays
                    .first()
                    .filter(|_| keeps_roll && self.game.has_dice())
                    .map(|play| play.roll);
                self.undone.push(Undone { plays, roll: std::mem::replace(&mut self.roll, kept) });
            }
            Event::Redone => {
                let Some(Undone { plays, roll }) = self.undone.pop() else { return };
                let after = plays.last().map(|last| self.game.play(&last.before, last.chosen));
                (self.position, self.roll) = (after.unwrap_or(self.position), roll);
                self.plays.extend(plays);
            }
            Event::Captured(_) | Event::ExtraRoll | Event::TurnTo(_) | Event::Ended(_) => {}
        }
    }

    /// A resignation gives the game to the best placed of the other seats.
    fn forfeit(&self, loser: Seat) -> Outcome {
        let others = (0..self.game.seats()).rev().filter(|&seat| seat != loser);
        others
            .max_by_key(|&seat| self.game.margin(&self.position, seat))
            .map_or(Outcome::Drawn, Outcome::Won)
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn position(&self) -> &G::Position {
        &self.position
    }

    /// The start, for 0.
    pub fn position_after(&self, plays: usize) -> &G::Position {
        self.plays.get(plays).map_or(&self.position, |next| &next.before)
    }

    pub fn plays(&self) -> &[Play<G>] {
        &self.plays
    }

    pub fn to_move(&self) -> Seat {
        self.game.to_move(&self.position)
    }

    /// The roll that is to be played. A game without dice has its one certain roll until it is over.
    pub fn roll(&self) -> Option<G::Roll> {
        self.roll
            .or_else(|| (!self.game.has_dice() && !self.is_over()).then(|| self.game.odds()[0].0))
    }

    /// The legal moves, of which there are none before the roll.
    pub fn moves(&self) -> Vec<G::Move> {
        self.roll().into_iter().flat_map(|roll| self.game.moves(&self.position, roll)).collect()
    }

    pub fn must_pass(&self) -> bool {
        self.moves().first().is_some_and(|&only| self.game.is_pass(only))
    }

    pub fn resigned(&self) -> Option<Seat> {
        self.resigned
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.resigned.map(|seat| self.forfeit(seat)).or_else(|| self.game.outcome(&self.position))
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn winner(&self) -> Option<Seat> {
        if let Outcome::Won(seat) = self.outcome()? { Some(seat) } else { None }
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn seed(&self) -> Option<DiceSeed> {
        self.seed
    }

    pub fn given(&self) -> usize {
        self.given
    }

    /// The sealed dice as they stand after so many plays. That depends on the seed and the number alone,
    /// so an undo cannot change a roll.
    pub fn dice_at(&self, plays: usize) -> Option<Stream> {
        let mut dice = self.seed?.stream();
        (0..plays.checked_sub(self.given)?).for_each(|_| _ = self.game.roll(&mut dice));
        Some(dice)
    }

    /// The game as it stood after so many plays, with no seed and nothing to redo.
    pub fn after(&self, plays: usize) -> Self {
        let start = Self::from_position(*self.position_after(plays), self.game.clone());
        Self { plays: self.plays.iter().take(plays).cloned().collect(), ..start }
    }

    /// The game as it stands, with no seed and nothing to redo.
    pub fn unsealed(&self) -> Self {
        Self { seed: None, given: 0, undone: Vec::new(), ..self.clone() }
    }

    /// The same game in another type that has the same rolls and moves, without its seed or its redos.
    pub fn convert<H: Game>(
        &self,
        game: H,
        position: impl Fn(&G::Position) -> H::Position,
        chosen: impl Fn(G::Move) -> H::Move,
    ) -> Session<H> {
        let roll = |roll: G::Roll| {
            game.roll_numbered(roll.number()).expect("the two games have the same dice")
        };
        let play = |play: &Play<G>| Play {
            before: position(&play.before),
            seat: play.seat,
            roll: roll(play.roll),
            chosen: chosen(play.chosen),
        };
        Session {
            plays: self.plays.iter().map(play).collect(),
            roll: self.roll.map(roll),
            resigned: self.resigned,
            ..Session::from_position(position(&self.position), game.clone())
        }
    }
}
