//! The groups of squares whose patterns [`Staged`](super::Staged) weighs. Agent files depend on their order.

use std::sync::LazyLock;

use fearless_simd::{prelude::*, u16x16};

use super::lines::Discs;

/// Each stands for all its mirror images. Square 0 is a1, and 8 is a2.
const SHAPES: [&[u8]; 11] = [
    // An edge with the two squares diagonal to its corners.
    &[0, 1, 2, 3, 4, 5, 6, 7, 9, 14],
    // A corner's block of two by five, its triangle, and its block of three by three.
    &[0, 1, 2, 3, 4, 8, 9, 10, 11, 12],
    &[0, 1, 2, 3, 8, 9, 10, 16, 17, 24],
    &[0, 1, 2, 8, 9, 10, 16, 17, 18],
    // The inner rows.
    &[8, 9, 10, 11, 12, 13, 14, 15],
    &[16, 17, 18, 19, 20, 21, 22, 23],
    &[24, 25, 26, 27, 28, 29, 30, 31],
    // The diagonals of five squares or more.
    &[0, 9, 18, 27, 36, 45, 54, 63],
    &[1, 10, 19, 28, 37, 46, 55],
    &[2, 11, 20, 29, 38, 47],
    &[3, 12, 21, 30, 39],
];
/// How many places on the board each shape has.
const PLACES_OF: [usize; SHAPES.len()] = [4, 8, 4, 4, 4, 4, 4, 2, 4, 4, 4];
const PLACES: usize = 46;
/// A position has a pattern in each place, one for the two sides' moves, and one for its empty squares.
pub const FOUND: usize = PLACES + 2;
/// Counts of moves from this one up share a pattern.
const MANY_MOVES: u32 = 19;
const WAYS_TO_MOVE: usize = 2 * (MANY_MOVES as usize + 1).pow(2);
/// The number of each place's first pattern.
pub const FIRSTS: [usize; FOUND] = {
    let (mut firsts, mut place, mut shape, mut first) = ([0; FOUND], 0, 0, 0);
    while shape < SHAPES.len() {
        let end = place + PLACES_OF[shape];
        while place < end {
            (firsts[place], place) = (first, place + 1);
        }
        (first, shape) = (first + 3_usize.pow(SHAPES[shape].len() as u32), shape + 1);
    }
    (firsts[PLACES], firsts[PLACES + 1]) = (first, first + WAYS_TO_MOVE);
    firsts
};
/// More than there are patterns, so that a table this long needs no check of its bounds.
pub const PATTERNS: usize = FIRSTS[FOUND - 1] + (1 << u16::BITS);

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Ways([[u16; 16]; FOUND / 16]);

pub struct Shapes {
    /// What the discs of one row add to the number of each place's pattern, in base three.
    rows: Box<[[Ways; 256]; 8]>,
    /// For each pattern, the number of its weight, which it shares with its mirror image.
    pub weight_of: Vec<u32>,
    pub weights: usize,
}

pub static LAYOUT: LazyLock<Shapes> = LazyLock::new(Shapes::new);

fn mirror_images(shape: &[u8]) -> [Vec<u8>; 8] {
    std::array::from_fn(|image| {
        let (mirror, is_transposed) = ([0, 7, 56, 63][image % 4], image >= 4);
        let moved =
            |&cell: &u8| mirror ^ if is_transposed { cell % 8 * 8 + cell / 8 } else { cell };
        shape.iter().map(moved).collect()
    })
}

impl Shapes {
    fn new() -> Self {
        let rows = vec![[Ways([[0; _]; _]); 256]; 8].try_into().ok().expect("there are eight");
        let mut shapes = Self { rows, weight_of: Vec::new(), weights: 0 };
        let mut covered = Vec::new();
        for shape in SHAPES {
            let mut twin = shape.to_vec();
            for image in mirror_images(shape) {
                let cells = image.iter().fold(0_u64, |cells, cell| cells | 1 << cell);
                if !covered.contains(&cells) {
                    shapes.add_place(covered.len(), &image);
                    covered.push(cells);
                } else if image.iter().all(|cell| shape.contains(cell)) {
                    twin = image;
                }
            }
            let digit_of = |cell: &u8| twin.iter().position(|other| other == cell).unwrap_or(0);
            // For each way to fill the shape, the way that is its mirror image.
            let mut mirrored = vec![0];
            for power in shape.iter().map(|cell| 3_usize.pow(digit_of(cell) as u32)) {
                let with = |digit| mirrored.iter().map(move |way| way + digit * power);
                mirrored = (0..3).flat_map(with).collect();
            }
            shapes.add_patterns(mirrored);
        }
        shapes.add_patterns(0..WAYS_TO_MOVE);
        shapes.add_patterns(0..=u64::BITS as usize);
        shapes
    }

    fn add_place(&mut self, place: usize, cells: &[u8]) {
        debug_assert_eq!(FIRSTS[place], self.weight_of.len());
        for (digit, &cell) in (0..).zip(cells) {
            for discs in (0..256).filter(|discs| discs >> (cell % 8) & 1 == 1) {
                self.rows[usize::from(cell / 8)][discs].0[place / 16][place % 16] +=
                    3_u16.pow(digit);
            }
        }
    }

    fn add_patterns(&mut self, mirrored: impl IntoIterator<Item = usize>) {
        let first = self.weight_of.len();
        for (way, image) in mirrored.into_iter().enumerate() {
            self.weight_of.push(if image < way {
                self.weight_of[first + image]
            } else {
                self.weights as u32
            });
            self.weights += usize::from(image >= way);
        }
    }

    /// A position's patterns, each counted from its place's [first](FIRSTS). `None` if the game is over.
    #[inline(always)]
    pub fn patterns<S: Simd>(&self, simd: S, discs: Discs) -> Option<[u16; FOUND]> {
        let (moves, replies) = (discs.moves(simd), discs.passed().moves(simd));
        if moves | replies == 0 {
            return None;
        }
        let (own, other, mut ways) =
            (discs.own.to_le_bytes(), discs.other.to_le_bytes(), [0; FOUND]);
        for part in 0..FOUND / 16 {
            let [mut ones, mut twos] = [u16x16::splat(simd, 0); 2];
            for row in 0..8 {
                ones += u16x16::load_array(simd, self.rows[row][usize::from(own[row])].0[part]);
                twos += u16x16::load_array(simd, self.rows[row][usize::from(other[row])].0[part]);
            }
            (ones + twos + twos).store_array(&mut ways.as_chunks_mut().0[part]);
        }
        let (moves, replies) =
            (moves.count_ones().min(MANY_MOVES), replies.count_ones().min(MANY_MOVES));
        let empties = discs.empty().count_ones();
        ways[PLACES] = (2 * (moves * (MANY_MOVES + 1) + replies) + empties % 2) as u16;
        ways[PLACES + 1] = empties as u16;
        Some(ways)
    }
}
