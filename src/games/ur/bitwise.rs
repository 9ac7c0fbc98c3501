//! A second, branchless form of the rules, for one game or for a game in each SIMD lane.
//!
//! A set of squares has bit `n` for square `n` of one side's route, and a move is named by the bit
//! of the square that it reaches. No bit at all is a pass.

use super::{
    moves::Move,
    position::{Army, Position, Side},
    rule_set::{RuleSet, Ur},
};
use crate::rules::lanes::Word;

/// A rule set as bit masks of its squares.
#[derive(Clone, Copy)]
pub struct BoardMasks {
    pub counters: i32,
    pub board: i32,
    pub shared: i32,
    pub rosettes: i32,
    pub safe: i32,
    pub centre_start: u32,
    pub end_start: u32,
    pub home: u32,
    /// The chance of each roll from 1 to 4, in sixteenths.
    pub odds: [i32; 4],
    /// Whether the two sides run the last five squares in opposite directions.
    pub is_crossed: bool,
    /// A mask: all ones if a capture earns another roll.
    capture_rolls_again: i32,
}

/// One side's counters: a bitboard, and the numbers in hand and at home.
#[derive(Clone, Copy)]
pub struct SideBits<W> {
    pub board: W,
    pub hand: W,
    pub home: W,
}

/// A position in which the mover has rolled.
#[derive(Clone, Copy)]
pub struct Turn<W> {
    pub mover: SideBits<W>,
    pub enemy: SideBits<W>,
    pub roll: W,
}

/// Both sides after a move. `rolls_again` is a mask of all ones or all zeros.
#[derive(Clone, Copy)]
pub struct AfterMove<W> {
    pub mover: SideBits<W>,
    pub enemy: SideBits<W>,

    pub rolls_again: W,
}

impl<W: Word> SideBits<W> {
    /// The squares that this side can move from, with the hand as square 0.
    #[inline(always)]
    pub fn sources(&self) -> W {
        self.board | self.hand.any_bit()
    }
}

impl SideBits<i32> {
    fn of(army: Army) -> Self {
        Self { board: army.board() as i32, hand: army.hand().into(), home: army.home().into() }
    }

    /// The position in which this side has won.
    pub fn victory_over(self, loser: Self, side: Side) -> Position {
        let army = |bits: Self| Army::new(bits.hand as u8, bits.board as u32, bits.home as u8);
        Position { mover: army(self), enemy: army(loser), turn: side }
    }
}

impl Turn<i32> {
    /// The turn in which `chosen` is played, and that move's bit.
    pub fn of(position: &Position, chosen: Move) -> (Self, i32) {
        let (mover, enemy) = (SideBits::of(position.mover()), SideBits::of(position.enemy()));
        let roll = i32::from(chosen.to() - chosen.from());
        (Self { mover, enemy, roll }, 1 << chosen.to() & !1)
    }
}

impl BoardMasks {
    pub fn of(rules: &Ur) -> Self {
        let route = rules.route();
        let mut odds = [0; 4];
        for &(roll, chance) in rules.dice().odds().iter().filter(|(roll, _)| *roll > 0) {
            odds[usize::from(roll) - 1] = (16.0 * chance) as i32;
        }
        Self {
            counters: rules.counters().into(),
            board: (1 << route.home()) - 2,
            shared: route.shared as i32,
            rosettes: route.rosettes as i32,
            safe: rules.safe_squares() as i32,
            centre_start: route.centre_start.into(),
            end_start: route.end_start.into(),
            home: route.home().into(),
            odds,
            is_crossed: matches!(rules.set(), RuleSet::Blitz | RuleSet::Masters),
            capture_rolls_again: -i32::from(rules.capture_rolls_again()),
        }
    }

    /// Renumbers a side's shared squares as the other side numbers them, and drops the private
    /// ones.
    #[inline(always)]
    pub fn across<W: Word>(&self, squares: W) -> W {
        let squares = squares & self.shared;
        if !self.is_crossed {
            return squares;
        }
        // 12 changes places with 16, and 13 with 15.
        let (far, near) = ((squares ^ squares >> 4) & 1 << 12, (squares ^ squares >> 2) & 1 << 13);
        squares ^ (far | far << 4 | near | near << 2)
    }

    /// The squares on which a side may land, home among them.
    #[inline(always)]
    pub fn open_to<W: Word>(&self, mover: &SideBits<W>, enemy: &SideBits<W>) -> W {
        // Safe squares have the same number for both sides.
        !(mover.board | enemy.board & self.safe) & (self.board | 1 << self.home)
    }

    #[inline(always)]
    pub fn moves<W: Word>(&self, turn: &Turn<W>) -> W {
        turn.mover.sources().forwards(turn.roll) & self.open_to(&turn.mover, &turn.enemy)
    }

    #[inline(always)]
    pub fn play<W: Word>(&self, Turn { mover, enemy, roll }: &Turn<W>, target: W) -> AfterMove<W> {
        let source = target.backwards(*roll);
        let victim = self.across(target) & enemy.board;
        let has_captured = victim.exceeds(victim.all(0));
        AfterMove {
            mover: SideBits {
                board: (mover.board ^ source ^ target) & self.board,
                hand: mover.hand - (source & 1),
                home: mover.home + (target >> self.home),
            },
            enemy: SideBits {
                board: enemy.board ^ victim,
                hand: enemy.hand - has_captured,
                ..*enemy
            },
            rolls_again: (target & self.rosettes).exceeds(target.all(0))
                | has_captured & self.capture_rolls_again,
        }
    }
}
