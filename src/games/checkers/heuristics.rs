//! What agents know of Checkers.

use std::sync::LazyLock;

use super::rules::{BOARD, Checkers, Move, Position, spot};
use crate::{
    ai::{
        Family, GeneLayout,
        design::Design,
        formula::{Formula, Sum, flag, lead, weigh},
        habits::Observer,
        heuristics::Heuristics,
        patterns::Patterned,
    },
    rules::{Game, Seat, bits::Bits},
};

const LAST_CELL: u8 = 34;
/// The rows from black's back row on. White's board is turned round to match.
const ROWS: [u64; 8] =
    [0xF, 0xF << 4, 0xF << 9, 0xF << 13, 0xF << 18, 0xF << 22, 0xF << 27, 0xF << 31];
/// Squares 10, 11, 14, 15, 18, 19, 22 and 23.
const CENTRE: u64 = 3 << 10 | 3 << 14 | 3 << 19 | 3 << 23;
/// Squares 4, 5, 12, 13, 20, 21, 28 and 29.
const SIDES: u64 = 3 << 3 | 3 << 12 | 3 << 21 | 3 << 30;
/// Squares 1 and 3.
const BRIDGE: u64 = 0b101;

#[rustfmt::skip]
static MATERIAL: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout::new([0.0, 1.0], [
    Family::single("pieces", "More pieces", "The lead in pieces."),
    Family::single("mobility", "More moves", "The lead in legal moves."),
    Family::single("development", "Further advanced", "The lead in rows advanced, a king counting 10."),
]));

#[rustfmt::skip]
static STRUCTURE: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout::new([-1.0, 1.0], [
    Family::single("pieces", "More pieces", "The lead in pieces."),
    Family::single("kings", "More kings", "The lead in kings."),
    Family::single("trade", "Trade when ahead", "The lead in pieces, as a share of all that are left."),
    Family::single("can_capture", "Can capture", "The mover has a capture."),
    Family::single("attacked", "Under attack", "The mover has none, and one of its pieces is attacked."),
    Family::single("back_row", "Guard the back row", "Men that guard their own back row."),
    Family::single("bridge", "Keep both guards", "Both of its two best guards stand."),
    Family::single("centre", "Hold the middle", "Men in the middle."),
    Family::single("side", "Stand at the sides", "Pieces at the sides."),
    Family::single("advance", "Advance early", "Rows advanced, while the board is full."),
    Family::single("late_advance", "Advance late", "Rows advanced, as it empties."),
    Family::single("support", "Backed by a friend", "Pieces with a friend behind them."),
    Family::single("freedom", "Room to move", "Steps that could be made."),
    Family::single("king_centre", "Kings in the middle", "Kings in the middle."),
    Family::single("hunt", "Kings far from prey", "How far the leader's kings are from their prey."),
]));

static FORMULAS: [Formula<Checkers>; 2] = [
    Formula {
        design: Design::of_positions(
            "structure",
            3,
            &STRUCTURE,
            "Material, guards, freedom and the hunt, three moves ahead.",
        ),
        sum: Sum::Positions(structure, 250),
    },
    Formula {
        design: Design::of_positions(
            "material",
            3,
            &MATERIAL,
            "The 3 published coefficients, three moves ahead.",
        ),
        sum: Sum::Positions(material, 150),
    },
];

/// As that seat sees the board, from its own back row.
#[inline]
pub fn facing(cells: u64, seat: Seat) -> u64 {
    if seat == 0 { cells } else { cells.reverse_bits() >> (63 - LAST_CELL) }
}

/// The mover's men and the other side's, each seen from its own back row.
#[inline]
fn men(position: &Position) -> [u64; 2] {
    [position.seat(), 1 - position.seat()]
        .map(|seat| facing(position.pieces[seat] & !position.kings, seat))
}

/// The sum over all the men.
#[inline]
fn rows_advanced(men: u64) -> f32 {
    let rows_with =
        |bit: usize| (0..8).filter(|row| row >> bit & 1 == 1).map(|row| ROWS[row]).sum::<u64>();
    (0..3).map(|bit| (men & rows_with(bit)).count_ones() << bit).sum::<u32>() as f32
}

fn material(position: &Position, genes: &[f32]) -> f32 {
    let (seat, [own_men, other_men]) = (position.seat(), men(position));
    let (own, other) = (position.pieces[seat], position.pieces[1 - seat]);
    let terms = [
        lead(own, other),
        position.move_count(seat) as f32 - position.move_count(1 - seat) as f32,
        rows_advanced(own_men) - rows_advanced(other_men)
            + 10.0 * lead(own & position.kings, other & position.kings),
    ];
    0.1 * weigh(genes, terms)
}

/// The mean of the steps from each hunter to each of the prey.
fn distance(hunters: u64, prey: u64) -> f32 {
    let steps = |hunter: u8| {
        let [column, row] = spot(hunter);
        Bits(prey).map(spot).map(move |[x, y]| u32::from(column.abs_diff(x).max(row.abs_diff(y))))
    };
    Bits(hunters).flat_map(steps).sum::<u32>() as f32
        / (hunters.count_ones() * prey.count_ones()).max(1) as f32
}

fn structure(position: &Position, genes: &[f32]) -> f32 {
    let (seat, kings, [own_men, other_men]) = (position.seat(), position.kings, men(position));
    let (own, other) = (position.pieces[seat], position.pieces[1 - seat]);
    let (pieces, left) = (lead(own, other), (BOARD ^ position.empty()).count_ones() as f32);
    let (advance, fullness) = (rows_advanced(own_men) - rows_advanced(other_men), left / 24.0);
    let among = |cells: u64| lead(own_men & cells, other_men & cells);
    let supported = |men: u64| men & (men << 4 | men << 5);
    let steps = |seat| position.steps(seat).map(u64::count_ones).iter().sum::<u32>() as f32;
    let can_capture = position.jumpers(seat) != 0;
    let hunt = match pieces {
        0.5.. if own & kings != 0 => distance(own & kings, other) - 4.0,
        ..-0.5 if other & kings != 0 => 4.0 - distance(other & kings, own),
        _ => 0.0,
    };
    let terms = [
        pieces,
        0.5 * lead(own & kings, other & kings),
        4.0 * pieces / left,
        flag(can_capture),
        0.5 * flag(!can_capture && position.jumpers(1 - seat) != 0),
        0.2 * among(ROWS[0]),
        0.2 * (flag(own_men & BRIDGE == BRIDGE) - flag(other_men & BRIDGE == BRIDGE)),
        0.1 * among(CENTRE),
        0.1 * lead(own & SIDES, other & SIDES),
        0.05 * advance * fullness,
        0.05 * advance * (1.0 - fullness),
        0.1 * lead(supported(own_men), supported(other_men)),
        0.05 * (steps(seat) - steps(1 - seat)),
        0.1 * lead(own & kings & CENTRE, other & kings & CENTRE),
        0.1 * hunt,
    ];
    weigh(genes, terms)
}

impl Patterned for Checkers {}

impl Heuristics for Checkers {
    fn greed(&self, position: &Position, candidate: Move) -> f32 {
        self.captures(position, candidate) as f32
    }

    fn judges_confidence(&self, _: &Position) -> f32 {
        3.0
    }

    fn habits() -> Vec<Observer<Self>> {
        vec![Observer::danger(), Observer::choices(), Observer::captures(), Observer::length()]
    }

    fn formulas() -> &'static [Formula<Self>] {
        &FORMULAS
    }
}
