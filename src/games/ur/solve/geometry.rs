//! Numbers the ways that two sides can stand on the squares past the first four.

use super::entry;
use crate::games::ur::rule_set::{RuleSet, Ur};

/// A bitboard of one side's counters past its first four squares. Bit 0 is its square 5.
pub type Field = u16;
const MOST_SQUARES: usize = 12;
const FIELDS: usize = 1 << MOST_SQUARES;
/// No route has more than two private squares at its end.
pub const END_PATTERNS: usize = 4;

pub struct Geometry {
    pub squares: u32,
    /// For each square, the enemy's field with a counter there; 0 where the enemy never comes.
    pub enemy_bits: [Field; MOST_SQUARES],
    /// The squares after the last shared one, from which no counter is ever sent back.
    pub ends: Field,
    pub rosettes: Field,
    pub safe: Field,
    pub capture_rolls_again: bool,
    /// The chance of each roll from 0 to 4.
    pub odds: [f32; 5],
    /// What each of the two fields adds to their key.
    keys: [Box<[u32; FIELDS]>; 2],
    pub key_count: usize,
}

#[inline(always)]
pub fn field_of(board: u32) -> Field {
    (board >> (entry::SQUARES + 1)) as Field
}

impl Geometry {
    pub fn new(set: RuleSet) -> Self {
        let (rules, route, first): (Ur, _, _) = (set.standard(), set.route(), entry::SQUARES + 1);
        let squares = first..=route.last_square();
        let field = |is_in: &dyn Fn(u8) -> bool| {
            field_of(
                squares.clone().filter(|&square| is_in(square)).map(|square| 1 << square).sum(),
            )
        };
        // A shared square is a digit of three values, and a private one two digits of two.
        let (mut weights, mut key_count) = ([[0; MOST_SQUARES]; 2], 1);
        for square in squares.clone() {
            let (ours, theirs) =
                (usize::from(square - first), route.enemy_number(square).checked_sub(first));
            weights[0][ours] = key_count;
            weights[1][theirs.map_or(ours, usize::from)] = 2 * key_count;
            key_count *= if theirs.is_some() { 3 } else { 4 };
        }
        let keys = weights.map(|weights| {
            let mut keys = Box::new([0; FIELDS]);
            for field in 1..FIELDS {
                keys[field] = keys[field & (field - 1)] + weights[field.trailing_zeros() as usize];
            }
            keys
        });
        let mut odds = [0.0; 5];
        for &(roll, chance) in rules.dice().odds() {
            odds[usize::from(roll)] = chance as f32;
        }
        Self {
            squares: squares.len() as u32,
            enemy_bits: std::array::from_fn(|index| {
                field_of(1 << route.enemy_number(first + index as u8))
            }),
            ends: field(&|square| route.shared >> square == 0),
            rosettes: field(&|square| route.is_rosette(square)),
            safe: field(&|square| rules.is_safe(square)),
            capture_rolls_again: rules.capture_rolls_again(),
            odds,
            keys,
            key_count: key_count as usize,
        }
    }

    /// A perfect hash of two fields that share no square. It is below `key_count`.
    #[inline(always)]
    pub fn key(&self, first: Field, second: Field) -> usize {
        (self.keys[0][usize::from(first) % FIELDS] + self.keys[1][usize::from(second) % FIELDS])
            as usize
    }

    /// Every field of at most so many counters.
    pub fn fields(&self, most: u8) -> impl Iterator<Item = Field> + use<> {
        (0..1 << self.squares).filter(move |field: &Field| field.count_ones() <= most.into())
    }

    /// Every field of at most so many counters that can face `enemy`, each before any that leads to it.
    pub fn facing(&self, enemy: Field, most: u8) -> impl Iterator<Item = Field> + use<> {
        let taken: Field = squares_in(enemy).map(|square| self.enemy_bits[square as usize]).sum();
        let free = ((1 << self.squares) - 1) & !taken;
        let subsets =
            std::iter::successors(Some(free), move |field| Some(field.checked_sub(1)? & free));
        subsets.filter(move |field| field.count_ones() <= most.into())
    }

    /// A field's counters on the [`ends`](Self::ends), as a number below [`END_PATTERNS`] that every
    /// move there raises.
    #[inline(always)]
    pub fn end_of(&self, field: Field) -> usize {
        usize::from(field & self.ends) >> self.ends.trailing_zeros()
    }
}

#[inline(always)]
pub fn squares_in(mut field: Field) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let square = (field != 0).then(|| field.trailing_zeros());
        field &= field.wrapping_sub(1);
        square
    })
}
