//! Which moves are legal, and what each does.
//!
//! Dice make every branch here a coin flip for the processor, so the hot path has none.

use std::{fmt, hint::select_unpredictable, ops::Range};

use serde::{Deserialize, Serialize};

use super::{
    position::{Army, HAND, Position, Side},
    rule_set::Ur,
    square_list::SquareList,
};

/// One counter's move along its own route, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    from: u8,
    to: u8,
}

impl Move {
    pub const PASS: Self = Self { from: HAND, to: HAND };

    pub fn is_pass(self) -> bool {
        self == Self::PASS
    }

    pub fn from(self) -> u8 {
        self.from
    }

    pub fn to(self) -> u8 {
        self.to
    }
}

/// The legal moves of one roll, from the hand to the furthest counter.
#[derive(Clone, Debug)]
pub struct Moves {
    sources: SquareList,
    distance: u8,
    indices: Range<usize>,
}

impl Moves {
    /// The legal move from `square`, if there is one.
    pub fn leaving(mut self, square: u8) -> Option<Move> {
        self.find(|candidate| !candidate.is_pass() && candidate.from == square)
    }

    pub fn is_pass(&self) -> bool {
        self.distance == 0
    }

    /// The lowest and the highest square that can be left.
    #[inline]
    pub fn extremes(&self) -> (u8, u8) {
        (self.sources.get(0), self.sources.get(self.sources.len().saturating_sub(1)))
    }

    #[inline]
    fn get(&self, index: usize) -> Move {
        let from = self.sources.get(index);
        Move { from, to: from + self.distance }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.indices.next().map(|index| self.get(index))
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Move> {
        self.indices.nth(skipped).map(|index| self.get(index))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for Moves {}

/// What a move does besides moving its counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub captures: bool,
    pub rosette: bool,
    pub comes_home: bool,
    pub rolls_again: bool,
}

/// Why a counter cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NoCounter,
    RolledZero,
    OwnCounter,
    SafeRosette,
    Overshoots { needs: u8 },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCounter => f.write_str("You have no counter there."),
            Self::RolledZero => f.write_str("A roll of 0 moves nothing."),
            Self::OwnCounter => f.write_str("It would land on your own counter."),
            Self::SafeRosette => f.write_str("The enemy on that rosette is safe from capture."),
            Self::Overshoots { needs } => write!(f, "It needs exactly {needs} to come home."),
        }
    }
}

impl Ur {
    #[inline]
    pub fn winner(&self, position: &Position) -> Option<Side> {
        (position.mover.home() == self.counters()).then_some(position.turn)
    }

    #[inline]
    pub fn legal_moves(&self, position: &Position, roll: u8) -> Moves {
        let route = self.route();
        let own = position.mover.board();
        let counters = own | u32::from(position.mover.hand() > 0);
        let blocked = own | position.enemy.board() & self.safe_squares();
        let board_and_home = (2 << route.home()) - 2;
        let movable = counters & (board_and_home & !blocked) >> roll;
        let sources = SquareList::of(movable);
        // A pass goes from the hand to the hand. Only the winner has no counter left, and no pass.
        let count = sources.len() | usize::from((movable == 0) & (counters != 0));
        Moves { sources, distance: select_unpredictable(movable == 0, 0, roll), indices: 0..count }
    }

    #[inline]
    pub fn effect(&self, position: &Position, chosen: Move) -> Effect {
        let route = self.route();
        let captures = position.enemy.board() & route.enemy_bit(chosen.to) != 0;
        let rosette = route.is_rosette(chosen.to);
        Effect {
            captures,
            rosette,
            comes_home: chosen.to == route.home(),
            rolls_again: rosette | (captures & self.capture_rolls_again()),
        }
    }

    #[inline]
    pub fn apply(&self, position: &Position, chosen: Move) -> Position {
        let route = self.route();
        let effect = self.effect(position, chosen);
        let mover = position.mover.moved(route.army_unit(chosen.from), route.army_unit(chosen.to));
        let captured = position.enemy.moved(route.enemy_bit(chosen.to), Army::ONE_IN_HAND);
        let enemy = select_unpredictable(effect.captures, captured, position.enemy);
        let stays = effect.rolls_again | (mover.home() == self.counters());
        Position {
            mover: select_unpredictable(stays, mover, enemy),
            enemy: select_unpredictable(stays, enemy, mover),
            turn: select_unpredictable(stays, position.turn, position.turn.other()),
        }
    }

    /// The move from square `from`, or what is in its way.
    pub fn try_move(&self, position: &Position, roll: u8, from: u8) -> Result<Move, Obstacle> {
        if let Some(legal) = self.legal_moves(position, roll).leaving(from) {
            return Ok(legal);
        }
        let (own, home) = (position.mover, self.route().home());
        let present =
            if from == HAND { own.hand() > 0 } else { from < home && own.stands_on(from) };
        Err(if !present {
            Obstacle::NoCounter
        } else if roll == 0 {
            Obstacle::RolledZero
        } else if from + roll > home {
            Obstacle::Overshoots { needs: home - from }
        } else if own.stands_on(from + roll) {
            Obstacle::OwnCounter
        } else {
            Obstacle::SafeRosette
        })
    }
}
