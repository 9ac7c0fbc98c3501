//! What agents know of Connect Four.

use std::sync::LazyLock;

use super::rules::{BOARD, BOTTOM_ROW, ConnectFour, Position, STEPS, STRIDE, winning_cells};
use crate::{
    ai::{
        Family, GeneLayout,
        design::Design,
        formula::{Formula, Sum, flag, lead, weigh},
        habits::{Habit, Observer, Unit},
        heuristics::Heuristics,
        patterns::Patterned,
    },
    rules::{Game, bits::Bits},
};

/// The first, third and fifth rows. When the board fills up in turn, they fall to the first player.
const ODD_ROWS: u64 = BOTTOM_ROW * 0b01_0101;
const MIDDLE_COLUMN: u64 = 0b11_1111 << (3 * STRIDE);

#[rustfmt::skip]
static LINES: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout { bounds: [0.0, 1e6], ..GeneLayout::new([0.0, 100.0], [
    Family::single("empty", "Empty lines", "For each line of four through the cell that is empty."),
    Family::series("own", 1..4, "Own lines of {}", "For each that has this many own discs, and no enemy."),
    Family::series("enemy", 1..4, "Enemy lines of {}", "For each that has this many enemy discs, and no own."),
])});

#[rustfmt::skip]
static THREATS: LazyLock<GeneLayout> = LazyLock::new(|| GeneLayout::new([-1.0, 1.0], [
    Family::series("open", 1..4, "Open lines of {}", "Lines that could still be completed, and have this many discs."),
    Family::single("timely_threat", "Well-timed threats", "Empty cells that would win, on the rows that fall to that player."),
    Family::single("other_threat", "Other threats", "Those on the other rows."),
    Family::single("stacked_threat", "Stacked threats", "Two such cells, one on the other."),
    Family::single("middle", "The middle column", "Discs in the middle column."),
    Family::single("must_block", "Must block", "The mover has a cell to block."),
]));

static FORMULAS: [Formula<ConnectFour>; 2] = [
    Formula {
        design: Design::of_moves(
            "lines",
            "round-robin",
            &LINES,
            "The 7 published weights, which score a column.",
        ),
        sum: Sum::Moves(lines),
    },
    Formula {
        design: Design::of_positions(
            "threats",
            2,
            &THREATS,
            "Own lines and threats less the enemy's, two moves ahead.",
        ),
        sum: Sum::Positions(threats, 120),
    },
];

/// By cell, every line of four through it.
static LINES_THROUGH: LazyLock<Vec<Vec<u64>>> = LazyLock::new(|| {
    let along = |step: u8| {
        let line: u64 = (0..4).map(|disc| 1 << (disc * step)).sum();
        Bits(open_lines(0, step)).map(move |start| line << start)
    };
    let through =
        |cell| STEPS.into_iter().flat_map(along).filter(|line| line >> cell & 1 == 1).collect();
    (0..7 * STRIDE).map(through).collect()
});

/// The first cells of the lines in one direction that have none of these discs.
#[inline(always)]
fn open_lines(discs: u64, step: u8) -> u64 {
    let pairs = (BOARD ^ discs) & (BOARD ^ discs) >> step;
    pairs & pairs >> (2 * step)
}

/// How many lines that are free of `other` have one, two and three of `own`.
#[inline(always)]
fn open_counts(own: u64, other: u64) -> [f32; 3] {
    let mut counts = [0; 3];
    for step in STEPS {
        let [a, b, c, d] = [0, 1, 2, 3].map(|disc| own >> (disc * step));
        let (odd, twos) = (a ^ b ^ c ^ d, a & b ^ c & d ^ (a ^ b) & (c ^ d));
        for (count, lines) in counts.iter_mut().zip([odd & !twos, twos & !odd, odd & twos]) {
            *count += (lines & open_lines(other, step)).count_ones();
        }
    }
    counts.map(|count| count as f32)
}

fn lines(_: &ConnectFour, position: &Position, cell: u8, genes: &[f32]) -> f32 {
    let worth = |&line: &u64| {
        let (own, other) = (position.own & line, position.other() & line);
        let gene = (own | other).count_ones() as usize + 3 * usize::from(other != 0);
        genes[gene] * flag(own == 0 || other == 0)
    };
    LINES_THROUGH[usize::from(cell)].iter().map(worth).sum()
}

fn threats(position @ &Position { own, all }: &Position, genes: &[f32]) -> f32 {
    /// Beyond what any genes add up to.
    const DECIDED: f32 = 1e3;
    let other = position.other();
    let (wins, losses) = (winning_cells(own, all), winning_cells(other, all));
    let urgent = losses & position.landings();
    if wins & position.landings() != 0 {
        return DECIDED;
    } else if urgent.count_ones() > 1 || urgent << 1 & losses != 0 {
        return -DECIDED;
    }
    let timely = if all.count_ones() % 2 == 0 { ODD_ROWS } else { !ODD_ROWS };
    let (ours, theirs) = (open_counts(own, other), open_counts(other, own));
    let terms = [
        0.1 * (ours[0] - theirs[0]),
        0.2 * (ours[1] - theirs[1]),
        0.4 * (ours[2] - theirs[2]),
        2.0 * lead(wins & timely, losses & !timely),
        lead(wins & !timely, losses & timely),
        2.0 * lead(wins & wins << 1, losses & losses << 1),
        0.3 * lead(own & MIDDLE_COLUMN, other & MIDDLE_COLUMN),
        flag(urgent != 0),
    ];
    weigh(genes, terms)
}

impl Patterned for ConnectFour {}

impl Heuristics for ConnectFour {
    fn greed(&self, position: &Position, cell: u8) -> f32 {
        let wins = |discs| flag(winning_cells(discs, position.all) >> cell & 1 == 1);
        20.0 * wins(position.own) + 10.0 * wins(position.other())
            - f32::from((cell / STRIDE).abs_diff(3))
    }

    fn habits() -> Vec<Observer<Self>> {
        static MIDDLE: Habit = Habit {
            name: "middle",
            title: "Discs in the middle three columns",
            unit: Unit::Share,
            statement: "drops {} of its discs in the middle three columns",
            lessons: ["play on the wings", "play in the middle"],
        };
        static THREATS: Habit = Habit {
            name: "threats",
            title: "Moves that threaten to win",
            unit: Unit::Share,
            statement: "threatens to win with {} of its moves",
            lessons: ["bide its time", "make threats"],
        };
        vec![
            Observer::<Self>(&THREATS, |game, position, (), cell| {
                let after = game.play(position, cell);
                Some((winning_cells(after.other(), after.all) & after.landings() != 0).into())
            }),
            Observer::<Self>(&MIDDLE, |_, _, (), cell| {
                Some((2..5).contains(&(cell / STRIDE)).into())
            }),
            Observer::length(),
        ]
    }

    fn formulas() -> &'static [Formula<Self>] {
        &FORMULAS
    }
}
