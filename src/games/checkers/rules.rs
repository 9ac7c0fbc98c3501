//! English draughts. Black has the first seat, and starts on squares 1 to 12.
//!
//! A spare bit follows every second row, so that each diagonal step is a shift of 4 or 5.

use arrayvec::{ArrayVec, IntoIter};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::rules::{Game, NO_DICE, Outcome, Scale, Seat, bits::Bits, chance::hash, picture::Spot};

pub const BOARD: u64 = 0xFF * (1 | 1 << 9 | 1 << 18 | 1 << 27);
/// The row where each seat is crowned.
pub const CROWNING_ROWS: [u64; 2] = [0xF << 31, 0xF];
pub const FORWARD: [[i8; 2]; 2] = [[4, 5], [-4, -5]];
/// A draw comes after this many moves of both sides with no capture and no man moved.
const MOST_QUIET_MOVES: usize = 80;
/// Twelve kings have at most 48 steps, and there are far fewer ways to jump.
pub const MOST_MOVES: usize = 64;

/// The number is how many random moves open a game between agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkers(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// By seat.
    pub pieces: [u64; 2],
    pub kings: u64,
    turn: u8,
    /// The kings' moves since the last capture or man's move: a cell, and over it which way it went.
    #[serde(with = "serde_with::As::<serde_with::Bytes>")]
    quiet: [u8; MOST_QUIET_MOVES],
    quiet_moves: u8,
    is_drawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub from: u8,
    pub to: u8,
    pub taken: u64,
}

type Moves = ArrayVec<Move, MOST_MOVES>;

/// The number of the bit one step on, if that is in `among`.
#[inline]
pub fn step_to(cell: u8, step: i8, among: u64) -> Option<u8> {
    Some(cell.wrapping_add_signed(step)).filter(|&next| next < 64 && among >> next & 1 == 1)
}

#[inline]
fn shifted(cells: u64, step: i8) -> u64 {
    if step > 0 { cells << step } else { cells >> -step }
}

/// Black sits at the bottom.
#[inline]
pub fn spot(cell: u8) -> Spot {
    let index = (square_number(cell) - 1) as i8;
    [6 + index / 4 % 2 - 2 * (index % 4), 7 - index / 4]
}

#[inline]
pub fn square_number(cell: u8) -> u8 {
    cell - cell / 9 + 1
}

impl Position {
    pub fn new(pieces: [u64; 2], kings: u64, turn: u8) -> Self {
        Self { pieces, kings, turn, quiet: [0; _], quiet_moves: 0, is_drawn: false }
    }

    /// The seat to move.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.turn.into()
    }

    #[inline]
    pub fn empty(&self) -> u64 {
        BOARD & !(self.pieces[0] | self.pieces[1])
    }

    pub fn steps_of(&self, cell: u8) -> &'static [i8] {
        if self.kings >> cell & 1 == 1 {
            FORWARD.as_flattened()
        } else {
            &FORWARD[usize::from(self.turn)]
        }
    }

    /// Adds every way to finish a chain of jumps. A man on the last row has no step left, and so stops.
    fn add_jumps(&self, chain: Move, moves: &mut Moves) {
        let (victims, empty) = (
            self.pieces[usize::from(1 - self.turn)] & !chain.taken,
            self.empty() | 1 << chain.from,
        );
        let mut goes_on = false;
        for &step in self.steps_of(chain.from) {
            let Some(over) = step_to(chain.to, step, victims) else { continue };
            let Some(to) = step_to(over, step, empty) else { continue };
            goes_on = true;
            self.add_jumps(Move { to, taken: chain.taken | 1 << over, ..chain }, moves);
        }
        // A ring of jumps is the same move either way round.
        if !goes_on && chain.taken != 0 && !moves.contains(&chain) {
            let _ = moves.try_push(chain);
        }
    }

    /// A seat's pieces that could go each of the four ways, with the step.
    #[inline]
    fn headings(&self, seat: Seat) -> [(u64, i8); 4] {
        let (all, kings) = (self.pieces[seat], self.pieces[seat] & self.kings);
        let [[left, right], [back_left, back_right]] = [FORWARD[seat], FORWARD[1 - seat]];
        [(all, left), (all, right), (kings, back_left), (kings, back_right)]
    }

    /// Those of a seat's pieces that could capture, if it were to move.
    #[inline]
    pub fn jumpers(&self, seat: Seat) -> u64 {
        let jumping = |(pieces, step): (u64, i8)| {
            pieces & shifted(self.pieces[1 - seat] & shifted(self.empty(), -step), -step)
        };
        self.headings(seat).map(jumping).into_iter().fold(0, |all, some| all | some)
    }

    /// The empty cells that its pieces could step to, each of the four ways.
    #[inline]
    pub fn steps(&self, seat: Seat) -> [u64; 4] {
        self.headings(seat).map(|(pieces, step)| shifted(pieces, step) & self.empty())
    }

    /// How many moves a seat would have if it were to move.
    pub fn move_count(&self, seat: Seat) -> u32 {
        match self.jumpers(seat) {
            0 => self.steps(seat).map(u64::count_ones).iter().sum(),
            _ => Self::new(self.pieces, self.kings, seat as u8).legal_moves().len() as u32,
        }
    }

    pub fn legal_moves(&self) -> Moves {
        let (mut moves, own) = (Moves::new(), Bits(self.pieces[usize::from(self.turn)]));
        for from in Bits(self.jumpers(self.turn.into())) {
            self.add_jumps(Move { from, to: from, taken: 0 }, &mut moves);
        }
        if !moves.is_empty() {
            return moves;
        }
        for from in own {
            moves.extend(self.steps_of(from).iter().filter_map(|&step| {
                Some(Move { from, to: step_to(from, step, self.empty())?, taken: 0 })
            }));
        }
        moves
    }

    /// How often it has stood before, with the same side to move.
    fn earlier_occurrences(&self) -> usize {
        let (mut moved, mut count) = ([0u64; 2], 0);
        for (back, &noted) in self.quiet[..self.quiet_moves.into()].iter().rev().enumerate() {
            let (from, step) = (noted & 63, FORWARD.as_flattened()[usize::from(noted >> 6)]);
            moved[back % 2] ^= 1 << from | 1 << from.wrapping_add_signed(step);
            count += usize::from(back % 2 == 1 && moved == [0; 2]);
        }
        count
    }
}

impl Game for Checkers {
    type Position = Position;
    type Roll = ();
    type Move = Move;
    type Moves = IntoIter<Move, MOST_MOVES>;

    const SCALE: Scale = Scale { moves_a_choice: 6, choices_a_game: 70, wide_margin: 8 };

    fn seats(&self) -> usize {
        2
    }

    fn opening(&self) -> u8 {
        self.0
    }

    fn start(&self) -> Position {
        Position::new([BOARD & ((1 << 13) - 1), BOARD >> 22 << 22], 0, 0)
    }

    #[inline]
    fn to_move(&self, position: &Position) -> Seat {
        position.turn.into()
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let seat = self.to_move(position);
        let is_stuck = position.steps(seat) == [0; 4] && position.jumpers(seat) == 0;
        let won = is_stuck.then_some(Outcome::Won(1 - seat));
        won.or(position.is_drawn.then_some(Outcome::Drawn))
    }

    /// The count of repetitions and quiet moves starts again.
    fn play_on(&self, position: &Position) -> Option<Position> {
        position.is_drawn.then(|| Position::new(position.pieces, position.kings, position.turn))
    }

    fn odds(&self) -> &[((), f64)] {
        NO_DICE
    }

    fn roll(&self, _: &mut impl Rng) {}

    fn moves(&self, position: &Position, (): ()) -> Self::Moves {
        if position.is_drawn { Moves::new() } else { position.legal_moves() }.into_iter()
    }

    fn play(&self, position: &Position, Move { from, to, taken }: Move) -> Position {
        let (seat, path, mut pieces) =
            (self.to_move(position), 1 << from ^ 1 << to, position.pieces);
        (pieces[seat], pieces[1 - seat]) = (pieces[seat] ^ path, pieces[1 - seat] ^ taken);
        let is_king = position.kings >> from & 1 == 1;
        let kings =
            position.kings & !taken ^ if is_king { path } else { 1 << to & CROWNING_ROWS[seat] };
        let mut next = Position::new(pieces, kings, 1 - position.turn);
        let way =
            FORWARD.as_flattened().iter().position(|&step| from.wrapping_add_signed(step) == to);
        if let Some(way) = way.filter(|_| is_king && taken == 0) {
            (next.quiet, next.quiet_moves) = (position.quiet, position.quiet_moves + 1);
            next.quiet[usize::from(position.quiet_moves)] = from | (way as u8) << 6;
            next.is_drawn = usize::from(next.quiet_moves) == MOST_QUIET_MOVES
                || next.earlier_occurrences() >= 2;
        }
        next
    }

    fn captures(&self, _: &Position, chosen: Move) -> u32 {
        chosen.taken.count_ones()
    }

    fn margin(&self, position: &Position, seat: Seat) -> i32 {
        position.pieces[seat].count_ones() as i32 - position.pieces[1 - seat].count_ones() as i32
    }

    /// It counts the quiet moves, but does not say which they were.
    fn key(&self, position: &Position) -> u64 {
        let ([black, white], clock) =
            (position.pieces, u64::from(position.quiet_moves) << 1 | u64::from(position.turn));
        hash([black | clock << 40, white, position.kings])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::notation::Notation;

    const GAME: Checkers = Checkers(0);

    /// By square numbers, with black to move.
    fn set_up(black: &[u8], white: &[u8], kings: &[u8]) -> Position {
        let cells = |squares: &[u8]| {
            Bits(BOARD)
                .filter(|&cell| squares.contains(&square_number(cell)))
                .map(|cell| 1 << cell)
                .sum()
        };
        Position::new([cells(black), cells(white)], cells(kings), 0)
    }

    fn names(position: &Position) -> Vec<String> {
        GAME.moves(position, ()).map(|chosen| GAME.write_move(position, (), chosen)).collect()
    }

    fn after(position: Position, moves: &str) -> Position {
        moves.split(' ').fold(position, |position, name| {
            let place = names(&position).iter().position(|legal| legal == name).expect(name);
            GAME.play(&position, GAME.moves(&position, ()).nth(place).unwrap())
        })
    }

    #[test]
    fn a_capture_is_forced_and_chains_but_a_man_that_is_crowned_stops() {
        assert_eq!(names(&set_up(&[1, 10], &[15, 24], &[])), ["10x28"]);
        assert_eq!(names(&set_up(&[22], &[26, 27], &[])), ["22x31"]);
        assert_eq!(names(&set_up(&[22], &[26, 27], &[22])), ["22x24"]);
        assert_eq!(
            after(set_up(&[22], &[26, 27], &[]), "22x31").kings,
            set_up(&[], &[], &[31]).kings
        );
    }

    #[test]
    fn chains_with_the_same_ends_have_different_names_and_a_ring_is_one_move() {
        assert_eq!(names(&set_up(&[2], &[6, 7, 14, 15], &[])), ["2x18(6+14)", "2x18(7+15)"]);
        let ring = set_up(&[2], &[6, 7, 14, 15], &[2]);
        assert_eq!(
            (names(&ring), GAME.outcome(&after(ring, "2x2"))),
            (vec!["2x2".into()], Some(Outcome::Won(0)))
        );
    }

    #[test]
    fn a_third_repetition_is_a_draw() {
        let (kings, there_and_back) = (set_up(&[1], &[32], &[1, 32]), "1-5 32-28 5-1 28-32");
        let all_but = after(after(kings, there_and_back), "1-5 32-28 5-1");
        assert_eq!(
            [all_but, after(all_but, "28-32")].map(|position| GAME.outcome(&position)),
            [None, Some(Outcome::Drawn)]
        );
    }

    /// Where the game first ends, if only the kings move and nothing is ever offered or repeated.
    fn wander(position: Position) -> Option<Position> {
        if GAME.outcome(&position).is_some() {
            return Some(position);
        }
        let is_calm = |next: &Position| {
            next.quiet_moves > 0
                && next.earlier_occurrences() == 0
                && next.legal_moves().iter().all(|reply| reply.taken == 0)
        };
        GAME.moves(&position, ())
            .map(|chosen| GAME.play(&position, chosen))
            .filter(is_calm)
            .find_map(wander)
    }

    #[test]
    fn forty_quiet_moves_each_are_a_draw_and_a_mans_move_starts_the_count_again() {
        let last = wander(set_up(&[1], &[32], &[1, 32])).unwrap();
        assert_eq!((last.quiet_moves, GAME.outcome(&last)), (80, Some(Outcome::Drawn)));
        let shuffled = after(set_up(&[1, 4], &[32], &[1, 32]), "1-5 32-28");
        assert_eq!([shuffled, after(shuffled, "4-8")].map(|position| position.quiet_moves), [2, 0]);
    }
}
