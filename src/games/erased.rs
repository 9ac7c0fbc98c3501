//! [`Rules`] as a game of its own, which hands every call on to the game that it stands for. Code that
//! plays one game at a time uses this. The simulators and the searches use each game's own types.

#![expect(clippy::unit_arg, reason = "the roll of a game without dice is `()`")]

use std::{collections::HashMap, sync::LazyLock};

use rand::Rng;

use super::{GameName, Move, Position, Rules, list::Listed, with_game};
use crate::{
    rules::{
        Game, Outcome, Roll, Seat,
        notation::{AnyError, Notation, Spelled},
        picture::{Gesture, Pictured, Piece, Spot},
        script::Format,
    },
    session::Session,
};

/// A session whose game is chosen at run time.
pub type AnySession = Session<Rules>;

/// A game in the list, whose own types convert to and from those of [`Rules`].
pub trait Erasable:
    Listed<AnyPosition = Position, AnyMove = Move> + Into<Rules> + TryFrom<Rules> + Copy
{
    /// A number that the dice cannot give never gets past a session.
    fn own_roll(&self, number: u8) -> Self::Roll {
        self.roll_numbered(number).unwrap_or(self.odds()[0].0)
    }

    fn any_session(&self, session: &Session<Self>) -> AnySession {
        session.convert(
            (*self).into(),
            |&position| self.any_position(position),
            |chosen| self.any_move(chosen),
        )
    }

    /// Adds those of a simulator's turns that a session from the usual start has yet to play.
    fn catch_up(&self, session: &mut AnySession, turns: &[(Self::Roll, Self::Move)]) {
        for &(roll, chosen) in &turns[session.plays().len()..] {
            session.follow(roll.number(), self.any_move(chosen));
        }
    }

    fn own_session(&self, session: &AnySession) -> Session<Self> {
        session.convert(
            *self,
            |position| *self.own_position(position),
            |chosen| self.own_move(chosen),
        )
    }
}

impl<G: Listed<AnyPosition = Position, AnyMove = Move> + Into<Rules> + TryFrom<Rules> + Copy>
    Erasable for G
{
}

/// Each rule set's odds, with the rolls as numbers.
static ODDS: LazyLock<HashMap<&str, Vec<(u8, f64)>>> = LazyLock::new(|| {
    let odds = |rules| with_game!(rules, game => game.odds().iter().map(|&(roll, chance)| (roll.number(), chance)).collect());
    GameName::ALL
        .into_iter()
        .flat_map(GameName::rule_sets)
        .map(|rules| (rules.rule_set_name(), odds(rules)))
        .collect()
});

impl Game for Rules {
    type Position = Position;
    type Roll = u8;
    type Move = Move;
    type Moves = std::vec::IntoIter<Move>;

    fn seats(&self) -> usize {
        with_game!(self, game => game.seats())
    }

    fn opening(&self) -> u8 {
        with_game!(self, game => game.opening())
    }

    fn start(&self) -> Position {
        with_game!(self, game => game.any_position(game.start()))
    }

    fn to_move(&self, position: &Position) -> Seat {
        with_game!(self, game => game.to_move(game.own_position(position)))
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        with_game!(self, game => game.outcome(game.own_position(position)))
    }

    fn play_on(&self, position: &Position) -> Option<Position> {
        with_game!(self, game => Some(game.any_position(game.play_on(game.own_position(position))?)))
    }

    fn odds(&self) -> &[(u8, f64)] {
        &ODDS[self.rule_set_name()]
    }

    fn roll(&self, dice: &mut impl Rng) -> u8 {
        with_game!(self, game => game.roll(dice).number())
    }

    fn moves(&self, position: &Position, roll: u8) -> Self::Moves {
        with_game!(self, game => {
            let moves = game.moves(game.own_position(position), game.own_roll(roll));
            moves.map(|chosen| game.any_move(chosen)).collect::<Vec<_>>().into_iter()
        })
    }

    fn play(&self, position: &Position, chosen: Move) -> Position {
        with_game!(self, game => game.any_position(game.play(game.own_position(position), game.own_move(chosen))))
    }

    fn is_pass(&self, chosen: Move) -> bool {
        with_game!(self, game => game.is_pass(game.own_move(chosen)))
    }

    fn captures(&self, position: &Position, chosen: Move) -> u32 {
        with_game!(self, game => game.captures(game.own_position(position), game.own_move(chosen)))
    }

    fn margin(&self, position: &Position, seat: Seat) -> i32 {
        with_game!(self, game => game.margin(game.own_position(position), seat))
    }

    fn key(&self, position: &Position) -> u64 {
        with_game!(self, game => game.key(game.own_position(position)))
    }
}

impl Notation for Rules {
    fn write_move(&self, position: &Position, roll: u8, chosen: Move) -> String {
        with_game!(self, game => game.write_move(game.own_position(position), game.own_roll(roll), game.own_move(chosen)))
    }

    fn read_move(&self, position: &Position, text: &str) -> Option<Spelled<Self>> {
        with_game!(self, game => {
            let Spelled { roll, chosen, length } = game.read_move(game.own_position(position), text)?;
            Some(Spelled { roll: roll.number(), chosen: game.any_move(chosen), length })
        })
    }

    fn meanings(&self, position: &Position, text: &str) -> Vec<Move> {
        with_game!(self, game => {
            let own = game.meanings(game.own_position(position), text);
            own.into_iter().map(|chosen| game.any_move(chosen)).collect()
        })
    }

    fn in_words(&self, position: &Position, chosen: Move) -> String {
        with_game!(self, game => game.in_words(game.own_position(position), game.own_move(chosen)))
    }

    fn write_position(&self, position: &Position) -> Option<String> {
        with_game!(self, game => game.write_position(game.own_position(position)))
    }

    fn read_position(&self, text: &str) -> Option<Result<Position, AnyError>> {
        with_game!(self, game => Some(game.read_position(text)?.map(|position| game.any_position(position))))
    }

    fn write_set_up(&self, position: &Position) -> Option<String> {
        with_game!(self, game => game.write_set_up(game.own_position(position)))
    }

    fn read_set_up(&self, text: &str) -> Option<Result<(Position, usize), AnyError>> {
        with_game!(self, game => Some(game.read_set_up(text)?.map(|(position, length)| (game.any_position(position), length))))
    }

    fn write_score(&self, position: &Position) -> Option<String> {
        with_game!(self, game => game.write_score(game.own_position(position)))
    }

    fn formats(&self) -> &'static [Format] {
        with_game!(self, game => game.formats())
    }
}

impl Pictured for Rules {
    fn pieces(&self, position: &Position) -> Vec<Piece> {
        with_game!(self, game => game.pieces(game.own_position(position)))
    }

    fn gesture(&self, position: &Position, chosen: Move) -> Gesture {
        with_game!(self, game => game.gesture(game.own_position(position), game.own_move(chosen)))
    }

    fn standing(&self, position: &Position, seat: Seat) -> String {
        with_game!(self, game => game.standing(game.own_position(position), seat))
    }

    fn winning_spots(&self, position: &Position) -> Vec<Spot> {
        with_game!(self, game => game.winning_spots(game.own_position(position)))
    }

    fn refusal(&self, position: &Position, roll: u8, spot: &str) -> Option<String> {
        with_game!(self, game => game.refusal(game.own_position(position), game.own_roll(roll), spot))
    }

    fn explain(
        &self,
        position: &Position,
        chosen: Move,
        better: Move,
    ) -> Option<(&'static str, String)> {
        with_game!(self, game => game.explain(game.own_position(position), game.own_move(chosen), game.own_move(better)))
    }
}
