//! What agents know of Othello.

use std::sync::LazyLock;

use super::rules::{Othello, Position, openings};
use crate::{
    ai::{
        Family, GeneLayout,
        design::Design,
        formula::{Formula, Sum, lead, weigh},
        habits::{Habit, Observer, Unit},
        heuristics::Heuristics,
        patterns::Patterned,
    },
    rules::Game,
};

const CORNERS: u64 = 0x8100_0000_0000_0081;
/// A square of each of the ten kinds that the board's symmetry leaves.
const KINDS: [u8; 10] = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27];
/// A pattern has eight squares, each empty, own or the other's.
const WAYS: usize = 3usize.pow(8);
const SHAPES: usize = 6;
/// Counts of moves from this one up share a weight.
const MANY_MOVES: usize = 15;

#[rustfmt::skip]
static SQUARES: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout::new([-1.0, 1.0], [
    Family::single("corner", "Corners", "The lead in discs on a1 and its like."),
    Family::series("edge", 1..4, "Edge, {} from a corner", "On the edge, this far from a corner."),
    Family::single("by_corner", "Diagonal to a corner", "On b2."),
    Family::series("second_row", 2..4, "Second row, {} along", "On c2, and on d2."),
    Family::series("third_row", 2..4, "Third row, {} along", "On c3, and on d3."),
    Family::single("centre", "The centre", "On d4."),
    Family::single("mobility", "More moves", "The lead in legal moves."),
]));

static FORMULAS: [Formula<Othello>; 1] = [Formula {
    design: Design::of_positions(
        "squares",
        1,
        &SQUARES,
        "A weight for each kind of square, and for mobility.",
    ),
    sum: Sum::Positions(squares, 80),
}];

/// The board turned and mirrored in all eight ways.
#[inline(always)]
pub const fn symmetries(cells: u64) -> [u64; 8] {
    const fn swap(cells: u64, mask: u64, shift: u32) -> u64 {
        let changed = mask & (cells ^ cells << shift);
        cells ^ changed ^ changed >> shift
    }
    let quarters = swap(cells, 0x0F0F_0F0F_0000_0000, 28);
    let across = swap(swap(quarters, 0x3333_0000_3333_0000, 14), 0x5500_5500_5500_5500, 7);
    let [a, b] = [cells.reverse_bits(), across.reverse_bits()];
    [cells, across, a, b, cells.swap_bytes(), across.swap_bytes(), a.swap_bytes(), b.swap_bytes()]
}

fn squares(&Position { own, other, .. }: &Position, genes: &[f32]) -> f32 {
    static MASKS: LazyLock<[u64; 10]> = LazyLock::new(|| {
        KINDS.map(|cell| symmetries(1 << cell).into_iter().fold(0, |mask, cell| mask | cell))
    });
    let discs = weigh(
        genes,
        MASKS.map(|mask| lead(own & mask, other & mask) * if mask == CORNERS { 4.0 } else { 1.0 }),
    );
    0.2 * (discs + genes[KINDS.len()] * lead(openings(own, other), openings(other, own)))
}

/// The first four rows, the long diagonal, and the block of two by four in the corner.
#[inline(always)]
fn shapes(cells: u64) -> [u8; SHAPES] {
    let [first, second, third, fourth, ..] = cells.to_le_bytes();
    let diagonal = (cells & 0x8040_2010_0804_0201).wrapping_mul(0x0101_0101_0101_0101) >> 56;
    [first, second, third, fourth, diagonal as u8, first & 0xF | second << 4]
}

/// Each byte's bits, read as digits in base three.
static IN_THREES: [u16; 256] = {
    let (mut numbers, mut byte) = ([0; 256], 1);
    while byte < 256 {
        numbers[byte] = 3 * numbers[byte / 2] + byte as u16 % 2;
        byte += 1;
    }
    numbers
};

impl Patterned for Othello {
    const PATTERNS: usize = SHAPES * WAYS + 2 * (MANY_MOVES + 1);

    #[inline]
    fn patterns(&Position { own, other, .. }: &Position, mut found: impl FnMut(usize)) {
        for (own, other) in symmetries(own).into_iter().zip(symmetries(other)) {
            for (shape, (own, other)) in shapes(own).into_iter().zip(shapes(other)).enumerate() {
                let way = IN_THREES[usize::from(own)] + 2 * IN_THREES[usize::from(other)];
                found(shape * WAYS + usize::from(way));
            }
        }
        for (side, moves) in [openings(own, other), openings(other, own)].into_iter().enumerate() {
            found(
                SHAPES * WAYS
                    + side * (MANY_MOVES + 1)
                    + (moves.count_ones() as usize).min(MANY_MOVES),
            );
        }
    }
}

impl Heuristics for Othello {
    fn greed(&self, position: &Position, candidate: Option<u8>) -> f32 {
        let is_corner = candidate.is_some_and(|cell| CORNERS >> cell & 1 == 1);
        (self.captures(position, candidate) + 100 * u32::from(is_corner)) as f32
    }

    fn judges_confidence(&self, _: &Position) -> f32 {
        2.0
    }

    fn habits() -> Vec<Observer<Self>> {
        static FLIPS: Habit = Habit {
            name: "flips",
            title: "Discs turned a move",
            unit: Unit::Mean,
            statement: "turns {} discs a move",
            lessons: ["turn few discs at a time", "turn many discs at a time"],
        };
        static EDGES: Habit = Habit {
            name: "edges",
            title: "Moves on the edge",
            unit: Unit::Share,
            statement: "plays {} of its discs on the edge",
            lessons: ["keep off the edges", "take the edges"],
        };
        static CORNERS: Habit = Habit {
            name: "corners",
            title: "Corners a game",
            unit: Unit::Total,
            statement: "takes {} corners a game",
            lessons: ["do without the corners", "win the corners"],
        };
        fn sides(cell: u8) -> usize {
            [cell % 8, cell / 8].into_iter().filter(|line| line % 7 == 0).count()
        }
        vec![
            Observer::<Self>(&FLIPS, |game, position, (), chosen| {
                chosen.map(|_| game.captures(position, chosen) as f32)
            }),
            Observer::<Self>(&EDGES, |_, _, (), chosen| Some((sides(chosen?) > 0).into())),
            Observer::<Self>(&CORNERS, |_, _, (), chosen| Some((sides(chosen?) == 2).into())),
            Observer::choices(),
            Observer::room(),
        ]
    }

    fn formulas() -> &'static [Formula<Self>] {
        &FORMULAS
    }
}
