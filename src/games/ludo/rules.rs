//! Ludo, for two to four. Each player numbers the fields along its own way: 0 is waiting, 1 its
//! begin field, and 41 to 44 its end fields.

use std::iter::{Repeat, Zip, repeat};

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::rules::{
    Game, Outcome, Scale, Seat,
    bits::{Bits, CellsOrPass},
    chance::{Draw, hash},
    notation::{Notation, PASS},
};

pub const PAWNS: u32 = 4;
pub const RING_FIELDS: u8 = 40;
const BEGIN: u64 = 1 << 1;
pub const RING: u64 = (2 << RING_FIELDS) - 2;
pub const END: u64 = 0xF << (RING_FIELDS + 1);
const TRIES: u8 = 3;
const ODDS: [(u8, f64); 6] = [
    (1, 1.0 / 6.0),
    (2, 1.0 / 6.0),
    (3, 1.0 / 6.0),
    (4, 1.0 / 6.0),
    (5, 1.0 / 6.0),
    (6, 1.0 / 6.0),
];

/// The number is how many play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ludo(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// By seat, the fields of those that are not waiting.
    pub pawns: [u64; 4],
    pub(super) turn: u8,
    /// The rolls in this turn that have failed to be a 6.
    pub(super) tries: u8,
}

/// The field that is left, or `None` for a pass; and the roll.
pub type Move = (Option<u8>, u8);

#[derive(Clone, Debug)]
pub struct Moves(Zip<CellsOrPass, Repeat<u8>>);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Moves {}

pub fn landing(from: u8, roll: u8) -> u8 {
    if from == 0 { 1 } else { from + roll }
}

/// Whether none is on the ring, and those on the end fields are as far as they can go.
pub fn is_at_rest(pawns: u64) -> bool {
    pawns & RING == 0 && pawns << 1 & END & !pawns == 0
}

impl Ludo {
    /// What one seat's field of the ring is to another.
    #[inline]
    pub fn renumbered(&self, field: u8, from: Seat, to: Seat) -> u8 {
        (field - 1 + self.offset(from) + RING_FIELDS - self.offset(to)) % RING_FIELDS + 1
    }

    /// How far round the ring a seat's begin field is. Two players sit opposite each other.
    pub fn offset(&self, seat: Seat) -> u8 {
        seat as u8 * if self.seats() == 2 { 20 } else { 10 }
    }

    /// The enemy on one of the mover's fields, and its own number for it.
    pub fn victim(&self, position: &Position, field: u8) -> Option<(Seat, u8)> {
        let enemies = (0..self.seats())
            .filter(|&seat| seat != self.to_move(position) && field <= RING_FIELDS);
        enemies
            .map(|seat| (seat, self.renumbered(field, self.to_move(position), seat)))
            .find(|&(seat, field)| position.pawns[seat] >> field & 1 == 1)
    }
}

impl Game for Ludo {
    type Position = Position;
    type Roll = u8;
    type Move = Move;
    type Moves = Moves;

    const SCALE: Scale = Scale { moves_a_choice: 2, choices_a_game: 150, wide_margin: 4 };

    fn seats(&self) -> usize {
        self.0.into()
    }

    fn start(&self) -> Position {
        Position::default()
    }

    #[inline]
    fn to_move(&self, position: &Position) -> Seat {
        position.turn.into()
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.pawns.iter().position(|&pawns| pawns == END).map(Outcome::Won)
    }

    fn odds(&self) -> &[(u8, f64)] {
        &ODDS
    }

    fn roll(&self, dice: &mut impl Rng) -> u8 {
        1 + dice.below(6) as u8
    }

    #[inline]
    fn moves(&self, position: &Position, roll: u8) -> Moves {
        let (own, goes_on) =
            (position.pawns[self.to_move(position)], self.outcome(position).is_none());
        let (movable, is_any_waiting) =
            (own & ((RING | END) & !own) >> roll, own.count_ones() < PAWNS);
        let sources = match is_any_waiting {
            _ if !goes_on => 0,
            true if roll == 6 && own & BEGIN == 0 => 1,
            true if movable & BEGIN != 0 => BEGIN,
            _ => movable,
        };
        Moves(CellsOrPass::new(sources, || goes_on).zip(repeat(roll)))
    }

    #[inline]
    fn play(&self, position: &Position, (from, roll): Move) -> Position {
        let (seat, mut next) = (self.to_move(position), Position { tries: 0, ..*position });
        if let Some(from) = from {
            next.pawns[seat] = next.pawns[seat] & !(1 << from) | 1 << landing(from, roll);
            if let Some((enemy, field)) = self.victim(position, landing(from, roll)) {
                next.pawns[enemy] ^= 1 << field;
            }
        }
        match roll {
            6 => {}
            _ if is_at_rest(position.pawns[seat]) && position.tries + 1 < TRIES => {
                next.tries = position.tries + 1
            }
            _ => next.turn = ((seat + 1) % self.seats()) as u8,
        }
        next
    }

    fn is_pass(&self, (from, _): Move) -> bool {
        from.is_none()
    }

    fn captures(&self, position: &Position, (from, roll): Move) -> u32 {
        u32::from(from.and_then(|from| self.victim(position, landing(from, roll))).is_some())
    }

    /// In pawns on the end fields, beside the best of the others.
    fn margin(&self, position: &Position, seat: Seat) -> i32 {
        let home = |seat: Seat| Bits(position.pawns[seat] & END).len() as i32;
        home(seat) - (0..self.seats()).filter(|&other| other != seat).map(home).max().unwrap_or(0)
    }

    fn key(&self, position: &Position) -> u64 {
        hash(position.pawns.into_iter().chain([position.turn, position.tries].map(u64::from)))
    }
}

impl Notation for Ludo {
    /// The roll, and the field that is left: `6:0`, `4:1`, `3:pass`.
    fn write_move(&self, _: &Position, roll: u8, (from, _): Move) -> String {
        format!("{roll}:{}", from.map_or(PASS.into(), |from| from.to_string()))
    }

    fn in_words(&self, _: &Position, (from, roll): Move) -> String {
        match from {
            None => "no move".into(),
            Some(0) => "comes in".into(),
            Some(from) => format!("field {from} to {}", from + roll),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FOUR: Ludo = Ludo(4);

    /// Each seat's fields, with the first to move.
    fn set_up(seats: &[&[u8]]) -> Position {
        let fields = |seat: usize| {
            seats.get(seat).map_or(0, |fields| fields.iter().map(|field| 1 << field).sum())
        };
        Position { pawns: std::array::from_fn(fields), ..Position::default() }
    }

    fn sources(own: &[u8], roll: u8) -> Vec<u8> {
        FOUR.moves(&set_up(&[own]), roll).filter_map(|(from, _)| from).collect()
    }

    /// Who is to move after each of the rolls, each played with its first move.
    fn turns(own: &[u8], rolls: &[u8]) -> Vec<u8> {
        let mut position = set_up(&[own]);
        let roll = |&roll: &u8| {
            position = FOUR.play(&position, FOUR.moves(&position, roll).next().unwrap());
            position.turn
        };
        rolls.iter().map(roll).collect()
    }

    #[test]
    fn a_six_must_bring_a_waiting_pawn_in_unless_its_own_is_on_the_begin_field() {
        assert_eq!(
            [sources(&[9], 6), sources(&[9], 5), sources(&[1, 7], 6)],
            [vec![0], vec![9], vec![7]]
        );
        assert_eq!(FOUR.play(&set_up(&[]), (Some(0), 6)), set_up(&[&[1]]));
    }

    #[test]
    fn a_six_always_gives_another_roll() {
        assert_eq!(
            [turns(&[9], &[6, 6, 2]), turns(&[40, 42, 43, 44], &[6, 5])],
            [vec![0, 0, 1], vec![0, 1]]
        );
    }

    #[test]
    fn while_pawns_wait_the_begin_field_must_be_cleared_if_it_can() {
        assert_eq!(
            [sources(&[1, 9], 3), sources(&[1, 4], 3), sources(&[1, 9, 20, 30], 3)],
            [vec![1], vec![4], vec![1, 9, 20, 30]]
        );
    }

    #[test]
    fn landing_on_an_enemy_sends_it_back_but_not_from_its_end_fields() {
        assert_eq!(
            FOUR.play(&set_up(&[&[9], &[2, 12]]), (Some(9), 3)).pawns,
            set_up(&[&[12], &[12]]).pawns
        );
        assert_eq!(
            FOUR.play(&set_up(&[&[], &[], &[], &[11]]), (Some(0), 6)).pawns,
            set_up(&[&[1]]).pawns
        );
        assert_eq!(FOUR.captures(&set_up(&[&[39], &[31, 41]]), (Some(39), 2)), 0);
        assert_eq!(Ludo(2).captures(&set_up(&[&[19], &[2]]), (Some(19), 3)), 1);
    }

    #[test]
    fn no_pawn_lands_on_its_own_or_passes_the_last_end_field() {
        assert_eq!(
            [sources(&[5, 8], 3), sources(&[40, 42], 4), sources(&[40, 42], 5)],
            [vec![8], vec![40], vec![]]
        );
    }

    #[test]
    fn there_are_three_tries_only_while_no_pawn_could_move() {
        assert_eq!([turns(&[], &[1, 2, 3]), turns(&[43, 44], &[1, 2, 3])], [[0, 0, 1]; 2]);
        assert_eq!(
            [turns(&[], &[1, 2, 6, 2]), turns(&[42, 44], &[5]), turns(&[43], &[1])],
            [vec![0, 0, 0, 1], vec![1], vec![1]]
        );
    }

    #[test]
    fn four_pawns_on_the_end_fields_win() {
        let before = set_up(&[&[39, 42, 43, 44]]);
        let after = FOUR.play(&before, (Some(39), 2));
        assert_eq!([FOUR.outcome(&before), FOUR.outcome(&after)], [None, Some(Outcome::Won(0))]);
        assert_eq!(FOUR.moves(&after, 6).len(), 0);
    }
}
