//! What agents know of Amazons.

use std::sync::LazyLock;

use super::rules::{Amazons, Move, Position, STRIDE, around, each, reach};
use crate::{
    ai::{
        Family, GeneLayout,
        design::Design,
        formula::{Formula, Sum, weigh},
        habits::{Habit, Observer, Unit},
        heuristics::Heuristics,
        patterns::Patterned,
    },
    rules::Game,
};

#[rustfmt::skip]
static REACH: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout::new([0.0, 1.0], [
    Family::single("first", "Territory", "The lead in squares that its queens reach in fewer moves."),
    Family::single("level", "Shared squares", "The squares that both reach as soon, which favour the mover."),
]));

#[rustfmt::skip]
static INFLUENCE: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout::new([0.0, 1.0], [
    Family::single("late_first", "Territory, late", "The lead in squares that its queens reach in fewer moves, as the board fills."),
    Family::single("early_first", "Territory, early", "The same, while it is open."),
    Family::single("level", "Shared squares", "The squares that both reach as soon, which favour the mover."),
    Family::single("late_near", "Nearby squares, late", "The lead in squares that are fewer single steps away, as the board fills."),
    Family::single("early_near", "Nearby squares, early", "The same, while it is open."),
    Family::single("sight", "Squares in sight", "The lead in squares that are one move away, while it is open."),
    Family::single("air", "Room to breathe", "How much less its queens are hemmed in, while it is open."),
]));

static FORMULAS: [Formula<Amazons>; 2] = [
    Formula {
        design: Design::of_positions(
            "influence",
            1,
            &INFLUENCE,
            "Territory by queens' moves and by single steps, and room to breathe.",
        ),
        sum: Sum::Positions(influence, 700),
    },
    Formula {
        design: Design::of_positions(
            "reach",
            1,
            &REACH,
            "The usual measure: whose queens reach each square first.",
        ),
        sum: Sum::Positions(territory, 500),
    },
];

/// A lead of this many squares counts as clear.
const CLEAR_LEAD: f32 = 10.0;

fn count(cells: u128) -> f32 {
    cells.count_ones() as f32
}

/// Spreads both sides out a step at a time, from where their first has brought them. Gives the
/// mover's lead in squares that it gets to first, and how many are reached by both at once.
#[inline(always)]
fn contest(first_steps: [u128; 2], empty: u128, step: impl Fn(u128) -> u128) -> [f32; 2] {
    let ([mut own, mut other], mut open) = (first_steps, empty);
    let [mut ours, mut theirs, mut level] = [0; 3];
    loop {
        (own, other) = (own & open, other & open);
        (ours, theirs, level) = (ours | own & !other, theirs | other & !own, level | own & other);
        open &= !(own | other);
        if own | other == 0 || open == 0 {
            return [count(ours) - count(theirs), count(level)];
        }
        (own, other) = (step(own), step(other));
    }
}

fn territory(&Position { own, other, empty, .. }: &Position, genes: &[f32]) -> f32 {
    let glide = |cells| reach(cells, empty);
    weigh(genes, contest([own, other].map(glide), empty, glide)) / CLEAR_LEAD
}

fn influence(&Position { own, other, empty, .. }: &Position, genes: &[f32]) -> f32 {
    let glide = |cells| reach(cells, empty);
    let (sights, early) = ([own, other].map(glide), count(empty) / 92.0);
    let [first, level] = contest(sights, empty, glide);
    let [near, _] = contest([own, other].map(around), empty, around);
    let hemmed = |queens: u128| -> f32 {
        let room = |cell: u8| count(around(around(1 << cell) & empty) & empty);
        each(queens).map(|cell| 40.0 / (3.0 + room(cell))).sum()
    };
    let terms = [
        2.0 * first * (1.0 - early),
        first * early,
        0.4 * level,
        near * (1.0 - early),
        near * early,
        0.3 * (count(sights[0]) - count(sights[1])) * early,
        2.0 * (hemmed(other) - hemmed(own)) * early * early,
    ];
    weigh(genes, terms) / CLEAR_LEAD
}

impl Patterned for Amazons {}

impl Heuristics for Amazons {
    /// A move is a queen's, whatever her arrow.
    fn greed(&self, position: &Position, candidate: Move) -> f32 {
        let Position { own, other, empty, .. } = self.play(position, candidate);
        let moves = |queens| each(queens).map(|cell| count(reach(1 << cell, empty))).sum::<f32>();
        moves(other) - moves(own)
    }

    /// A lead in territory says little on an open board, and everything once the walls are built.
    fn judges_confidence(&self, position: &Position) -> f32 {
        let arrows = count(position.arrows());
        libm::exp2f((arrows - 24.0) / 12.0)
    }

    fn habits() -> Vec<Observer<Self>> {
        static STRIDES: Habit = Habit {
            name: "stride",
            title: "Squares that a queen moves",
            unit: Unit::Mean,
            statement: "moves a queen {} squares at a time",
            lessons: ["take short steps", "sweep across the board"],
        };
        fn distance(from: u8, to: u8) -> f32 {
            (from % STRIDE).abs_diff(to % STRIDE).max((from / STRIDE).abs_diff(to / STRIDE)).into()
        }
        vec![
            Observer::<Self>(&STRIDES, |_, _, (), chosen| Some(distance(chosen.from, chosen.to))),
            Observer::room(),
            Observer::choices(),
        ]
    }

    fn formulas() -> &'static [Formula<Self>] {
        &FORMULAS
    }
}
