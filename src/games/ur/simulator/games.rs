//! The games in the lanes of one vector, and the rules in 16 bits.
//!
//! Bit `n` of a board is square `n + 1` of that side's route, so neither the hand nor home has a bit.
//! A move is named by the square that it reaches, and no bit at all is the move home if there is one.
//! A mask is all ones or all zeros. Everything is inlined by force, as in [`lanes`](crate::rules::lanes).

use fearless_simd::prelude::*;

use super::{seated::SeatedGenomes, seats::Kind};
use crate::{
    games::ur::{
        bitwise::{BoardMasks, SideBits},
        rule_set::Ur,
    },
    rules::{
        Seat,
        chance::Chance,
        lanes::{Lanes, Streams},
    },
};

/// A side's counts are its counters in hand, plus this many times those at home.
pub const HOME: u16 = 8;
/// The bits that a side's counts take.
pub const COUNT_BITS: u32 = 6;

#[inline(always)]
fn equal<S: Simd>(first: S::u16s, second: S::u16s) -> S::u16s {
    first.simd_eq(second).to_vector().cast_unsigned()
}

#[inline(always)]
fn is_zero<S: Simd>(words: S::u16s) -> S::u16s {
    equal::<S>(words, S::u16s::splat(words.token(), 0))
}

#[inline(always)]
fn exceeds<S: Simd>(words: S::u16s, limit: i16) -> S::mask16s {
    words.cast_signed().simd_gt(limit)
}

/// A table of 16 bytes, for each lane to look up its own entry in.
#[inline(always)]
fn table<S: Simd>(simd: S, entries: [u8; 16]) -> S::u8s {
    S::u8s::block_splat(entries.simd_into(simd))
}

pub struct NarrowRules<S: Simd> {
    pub masks: BoardMasks,
    board: S::u16s,
    shared: S::u16s,
    rosettes: S::u16s,
    safe: S::u16s,
    capture_rolls_again: S::u16s,
    all_home: S::u16s,
    /// Times the factor back, it gives the square from which a roll comes home.
    exit: S::u16s,
    /// How far down a random word is shifted to leave a bit for each die.
    spare_bits: u32,
    /// For each way that the dice can fall: the roll, the factor that shifts by it, and the factor that
    /// shifts by the rest of eight. The factors of no roll are 0.
    rolls: [S::u8s; 3],
}

impl<S: Simd> NarrowRules<S> {
    #[inline(always)]
    pub fn new(simd: S, rules: &Ur, masks: &BoardMasks) -> Self {
        let (all, rolls) = (|word: i32| S::u16s::splat(simd, word as u16), *rules.dice().rolls());
        let factors =
            |shift: fn(u8) -> u8| rolls.map(|roll| if roll == 0 { 0 } else { 1 << shift(roll) });
        Self {
            masks: *masks,
            board: all(masks.board >> 1),
            shared: all(masks.shared >> 1),
            rosettes: all(masks.rosettes >> 1),
            safe: all(masks.safe >> 1),
            capture_rolls_again: all(-i32::from(rules.capture_rolls_again())),
            all_home: all(masks.counters * i32::from(HOME)),
            exit: all(1 << (masks.home - 9)),
            spare_bits: u32::from(16 - rules.dice().count()),
            rolls: [
                table(simd, rolls),
                table(simd, factors(|roll| roll)),
                table(simd, factors(|roll| 8 - roll)),
            ],
        }
    }

    /// As [`BoardMasks::across`].
    #[inline(always)]
    fn across(&self, squares: S::u16s) -> S::u16s {
        let squares = squares & self.shared;
        if !self.masks.is_crossed {
            return squares;
        }
        let (far, near) = ((squares ^ squares >> 4) & 1 << 11, (squares ^ squares >> 2) & 1 << 12);
        squares ^ (far | far << 4 | near | near << 2)
    }
}

/// A stream for each 16-bit lane: those of the even lanes, and those of the odd.
struct NarrowStreams<S: Simd>([Streams<S>; 2]);

impl<S: Simd> NarrowStreams<S> {
    /// The next numbers, of which only those in the `is_drawn` lanes are used up.
    #[inline(always)]
    fn next(&mut self, is_drawn: S::u16s) -> [Lanes<S>; 2] {
        let pairs: S::i32s = is_drawn.bitcast();
        [self.0[0].next(Lanes(pairs << 16 >> 16)), self.0[1].next(Lanes(pairs >> 16))]
    }

    #[inline(always)]
    fn high_halves([even, odd]: [Lanes<S>; 2]) -> S::u16s {
        (even >> 16 | odd & !0xFFFF).0.bitcast()
    }
}

/// Each array of two is indexed by player, not by seat.
#[repr(C)]
pub struct Games<S: Simd> {
    pub boards: [S::u16s; 2],
    pub counts: [S::u16s; 2],
    /// A mask of the lanes where each is to move. An empty lane is in neither.
    is_due: [S::u16s; 2],
    kinds: [S::u16s; 2],
    dice: NarrowStreams<S>,
    minds: [NarrowStreams<S>; 2],
    pub genomes: [SeatedGenomes<S>; 2],

    entry: S::u16s,
    back: S::u16s,
    /// The square from which the roll comes home, if a counter is there.
    exit: S::u16s,
    /// How many legal moves there are.
    pub choices: S::u16s,
    /// The legal moves on the board, and once the player has chosen, only its move.
    pub moves: S::u16s,
    pub roll: S::u16s,
    rolls: S::u16s,
    captures: S::u16s,
    /// A bit for each lane that holds a game.
    occupied: u64,
    pub first_slot: usize,
}

impl<S: Simd> Games<S> {
    #[inline(always)]
    pub fn new(simd: S, first_slot: usize) -> Self {
        let (zero, streams) = (S::u16s::splat(simd, 0), [Streams::new(simd); 2]);
        Self {
            boards: [zero; 2],
            counts: [zero; 2],
            is_due: [zero; 2],
            kinds: [zero; 2],
            dice: NarrowStreams(streams),
            minds: [NarrowStreams(streams), NarrowStreams(streams)],
            genomes: [SeatedGenomes::new(simd), SeatedGenomes::new(simd)],

            entry: zero,
            back: zero,
            exit: zero,
            choices: zero,
            moves: zero,
            roll: zero,
            rolls: zero,
            captures: zero,
            occupied: 0,
            first_slot,
        }
    }

    #[inline(always)]
    pub fn begin(
        &mut self,
        lane: usize,
        counters: u8,
        kinds: [Kind; 2],
        seats: [Seat; 2],
        chance: Chance,
    ) {
        for player in 0..2 {
            (self.boards[player][lane], self.counts[player][lane]) = (0, counters.into());
            self.is_due[player][lane] = if seats[player] == 0 { u16::MAX } else { 0 };
            self.kinds[player][lane] = kinds[player] as u16;
            if kinds[player] == Kind::Random {
                self.minds[player].0[lane % 2].seed(lane / 2, chance.mind(seats[player]));
            }
        }
        self.dice.0[lane % 2].seed(lane / 2, chance.dice());
        self.occupied |= 1 << lane;
    }

    /// The rolls and the captures since they were last taken.
    #[inline(always)]
    pub fn take_counts(&mut self, lane: usize) -> [u32; 2] {
        [
            std::mem::take(&mut self.rolls[lane]).into(),
            std::mem::take(&mut self.captures[lane]).into(),
        ]
    }

    /// A bit for each lane whose game is over.
    #[inline(always)]
    pub fn ended(&self) -> u64 {
        self.occupied & (self.is_due[0] | self.is_due[1]).simd_eq(0).to_bitmask()
    }

    /// Empties a lane, and returns its two sides.
    #[inline(always)]
    pub fn end(&mut self, lane: usize) -> [SideBits<i32>; 2] {
        self.occupied &= !(1 << lane);
        let side = |player: usize| {
            let (board, counts) = (i32::from(self.boards[player][lane]), self.counts[player][lane]);
            SideBits {
                board: board << 1,
                hand: (counts % HOME).into(),
                home: (counts / HOME).into(),
            }
        };
        [side(0), side(1)]
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.occupied == 0
    }

    #[inline(always)]
    pub fn is_played_by(&self, player: usize, kind: Kind) -> S::mask16s {
        self.kinds[player].simd_eq(kind as u16)
    }

    /// Rolls the dice, and finds the legal moves.
    #[inline(always)]
    pub fn roll(&mut self, rules: &NarrowRules<S>, player: usize) {
        let (is_due, own) = (self.is_due[player], self.boards[player]);
        let faces =
            (NarrowStreams::high_halves(self.dice.next(is_due)) >> rules.spare_bits).to_bytes();
        let low_bytes = is_due >> 8;
        let forward =
            rules.rolls[1].swizzle_dyn_within_blocks(faces).bitcast::<S::u16s>() & low_bytes;
        self.roll = rules.rolls[0].swizzle_dyn_within_blocks(faces).bitcast();
        self.back =
            rules.rolls[2].swizzle_dyn_within_blocks(faces).bitcast::<S::u16s>() & low_bytes;
        self.entry = forward >> 1 & !is_zero::<S>(self.counts[player] & (HOME - 1));
        self.exit = own & (self.back * rules.exit);
        // Safe squares have the same number for both sides.
        let open = !(own | self.boards[1 - player] & rules.safe) & rules.board;
        self.moves = ((own * forward) | self.entry) & open;
        self.choices = self.moves.count_ones() + is_zero::<S>(self.exit) + 1;
    }

    #[inline(always)]
    pub fn choose_at_random(&mut self, player: usize) {
        // The top 13 bits of a number nearly always settle which move it picks.
        const PLACES: u32 = 13;
        let numbers = self.minds[player].next(self.is_due[player]);
        let scaled = (NarrowStreams::high_halves(numbers) >> (16 - PLACES)) * self.choices;
        let mut skipped = scaled >> PLACES;
        let is_in_doubt = exceeds::<S>((scaled & ((1 << PLACES) - 1)) + self.choices, 1 << PLACES);
        let mut rest = self.moves;
        if (is_in_doubt | exceeds::<S>(skipped, 4)).any_true() {
            let bounds = Lanes::<S>(self.choices.bitcast());
            let [even, odd] =
                [numbers[0].scaled_to(bounds & 0xFFFF), numbers[1].scaled_to(bounds >> 16)];
            skipped = (even | odd << 16).0.bitcast();
            for place in 4..6 {
                rest &= rest + exceeds::<S>(skipped, place).to_vector().cast_unsigned();
            }
        }
        for place in 0..4 {
            rest &= rest + exceeds::<S>(skipped, place).to_vector().cast_unsigned();
        }
        self.moves = self.is_played_by(player, Kind::Random).select(rest & !(rest - 1), self.moves);
    }

    #[inline(always)]
    pub fn choose_greedily(&mut self, rules: &NarrowRules<S>, player: usize) {
        let (captures, rosettes) =
            (self.moves & rules.across(self.boards[1 - player]), self.moves & rules.rosettes);
        let others = rosettes | self.moves & is_zero::<S>(rosettes | self.exit);
        let mut below = captures | others & is_zero::<S>(captures);
        for places in [1, 2, 4, 8] {
            below |= below >> places;
        }
        self.moves = self.is_played_by(player, Kind::Greedy).select(below ^ below >> 1, self.moves);
    }

    #[inline(always)]
    pub fn play(&mut self, rules: &NarrowRules<S>, player: usize) {
        let (rival, is_due, target) = (1 - player, self.is_due[player], self.moves);
        let source = ((target >> 8) * self.back) | (((target & 0xFF) * self.back) >> 8);
        let exit = self.exit & is_zero::<S>(target);
        let victim = rules.across(target) & self.boards[rival];
        let (captured, one) = (!is_zero::<S>(victim), S::u16s::splat(target.token(), 1));
        self.boards[player] ^= source ^ target ^ exit;
        self.boards[rival] ^= victim;
        self.counts[player] += (!is_zero::<S>(exit) & HOME) - (target & self.entry).min(one);
        self.counts[rival] -= captured;
        let passes_on = is_zero::<S>(target & rules.rosettes | victim & rules.capture_rolls_again);
        self.is_due[player] = !passes_on;
        self.is_due[rival] |= is_due & passes_on & !equal::<S>(self.counts[player], rules.all_home);
        (self.rolls, self.captures) = (self.rolls - is_due, self.captures - captured);
    }
}
