//! The features of the position after a move, for the rich genome and for networks. No further move
//! is tried: each feature is computed from the two sides' bitboards.

use crate::{
    games::ur::bitwise::{BoardMasks, SideBits, Turn},
    rules::lanes::Word,
};

/// The rosette in the middle of every route.
pub const CENTRE: u32 = 8;

/// The features of the position before the move, which are the same for all its moves.
#[derive(Clone, Copy)]
pub struct Context<W> {
    /// The mover's lead in the race, in squares, over all the counters.
    pub lead: W,
    /// The mover's counters that have yet to reach square 12, less four.
    pub friends_behind: W,
    /// The enemy's counters that have yet to reach square 12, less four.
    pub enemies_behind: W,
    /// 1 if the enemy is on the centre rosette, and otherwise 0.
    pub enemy_holds_centre: W,
}

/// What one side's next roll offers. Chances are in sixteenths.
#[derive(Clone, Copy)]
pub struct NextRoll<W> {
    pub capture: W,
    /// The squares that a capture can be expected to take: its chance times the victim's square.
    pub capture_gain: W,
    pub rosette: W,
    pub centre: W,
    /// The chance of having no move, except onto an empty square where it can be captured.
    pub cornered: W,
    pub blocked: W,
    /// The expected number of legal moves.
    pub choices: W,
    /// The other side's counters that one of its own has yet to pass, on that side's route.
    pub prey: W,
    /// The other side's counters that are one to three squares ahead of one of its own.
    pub near_prey: W,
}

pub struct MoveFeatures<W> {
    pub mover: SideBits<W>,
    pub enemy: SideBits<W>,
    pub ours: NextRoll<W>,
    pub theirs: NextRoll<W>,
    pub from: W,
    /// The captured counter's square on its own route, or 0.
    pub victim: W,
    /// A mask: all ones if the mover rolls again.
    pub again: W,
    /// A mask: all ones if the mover is on the centre rosette.
    pub holds_centre: W,
}

impl<W: Word> Context<W> {
    #[inline(always)]
    pub fn of(masks: &BoardMasks, Turn { mover, enemy, .. }: &Turn<W>) -> Self {
        Self {
            lead: progress(mover.board) - progress(enemy.board)
                + (mover.home - enemy.home) * masks.home as i32,
            friends_behind: before(mover, 12) - 4,
            enemies_behind: before(enemy, 12) - 4,
            enemy_holds_centre: enemy.board >> CENTRE & 1,
        }
    }
}

impl<W: Word> MoveFeatures<W> {
    #[inline(always)]
    pub fn after(masks: &BoardMasks, turn: &Turn<W>, target: W) -> Self {
        let after = masks.play(turn, target);
        Self {
            mover: after.mover,
            enemy: after.enemy,
            ours: NextRoll::of(masks, &after.mover, &after.enemy),
            theirs: NextRoll::of(masks, &after.enemy, &after.mover),
            from: target.backwards(turn.roll).highest_bit(),
            victim: (turn.enemy.board ^ after.enemy.board).highest_bit(),
            again: after.rolls_again,
            holds_centre: !(after.mover.board & 1 << CENTRE).is_empty(),
        }
    }

    #[inline(always)]
    pub fn enemies_before_centre(&self) -> W {
        before(&self.enemy, CENTRE)
    }

    #[inline(always)]
    pub fn friends_before_centre(&self) -> W {
        before(&self.mover, CENTRE)
    }

    /// The mover's counters on its first four squares.
    #[inline(always)]
    pub fn waiting(&self) -> W {
        (self.mover.board & 0b11110).count_bits()
    }
}

/// For each of a side's counters that can be captured, the enemies on the board behind it.
#[inline(always)]
pub fn pursuers<W: Word>(masks: &BoardMasks, side: &SideBits<W>, enemy: &SideBits<W>) -> W {
    let (mut enemies, mut exposed) = (enemy.board, masks.across(side.board & !masks.safe));
    let (mut behind, mut total) = (enemies.all(0), enemies.all(0));
    for _ in 0..masks.shared.ilog2() {
        behind = behind + (enemies & 1);
        (enemies, exposed) = (enemies >> 1, exposed >> 1);
        total = total + (behind & (behind.all(0) - (exposed & 1)));
    }
    total
}

impl<W: Word> NextRoll<W> {
    #[inline(always)]
    pub fn of(masks: &BoardMasks, side: &SideBits<W>, other: &SideBits<W>) -> Self {
        let (sources, open) = (side.sources(), masks.open_to(side, other));
        let (zero, exposed) = (open.all(0), masks.shared & !masks.safe);
        let victims = masks.across(other.board) & exposed;
        let sheltered = victims | !exposed;
        let mut sums = [zero; 7];
        for gap in 0..4 {
            let (moves, odds) = (sources << (gap as u32 + 1) & open, masks.odds[gap]);
            let (captures, chance) = (moves & victims, zero.all(odds));
            sums[0] = sums[0] + (chance & !captures.is_empty());
            sums[1] = sums[1] + masks.across(captures).highest_bit() * odds;
            sums[2] = sums[2] + (chance & !(moves & masks.rosettes).is_empty());
            sums[3] = sums[3] + (chance & !(moves & 1 << CENTRE).is_empty());
            sums[4] = sums[4] + (chance & (moves & sheltered).is_empty());
            sums[5] = sums[5] + (chance & moves.is_empty());
            sums[6] = sums[6] + moves.count_bits() * odds;
        }
        let [capture, capture_gain, rosette, centre, cornered, blocked, choices] = sums;
        let prey = masks.across(victims & (zero - sources.lowest()));
        let near_prey = victims & (side.board << 1 | side.board << 2 | side.board << 3);
        Self { capture, capture_gain, rosette, centre, cornered, blocked, choices, prey, near_prey }
    }
}

/// The counters in hand, and on the squares before this one.
#[inline(always)]
pub fn before<W: Word>(bits: &SideBits<W>, square: u32) -> W {
    bits.hand + (bits.board & ((1 << square) - 1)).count_bits()
}

/// The square of a side's last counter; 0 while one is in hand.
#[inline(always)]
pub fn hindmost<W: Word>(masks: &BoardMasks, bits: &SideBits<W>) -> W {
    (bits.sources() | 1 << masks.home).lowest().highest_bit()
}

/// The sum of a set's squares, a binary digit of their numbers at a time.
#[inline(always)]
pub fn progress<W: Word>(squares: W) -> W {
    (squares & 0xAAAA).count_bits()
        + ((squares & 0xCCCC).count_bits() << 1)
        + ((squares & 0xF0F0).count_bits() << 2)
        + ((squares & 0xFF00).count_bits() << 3)
        + (squares >> 12 & 16)
}
