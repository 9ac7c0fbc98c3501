//! Othello as menus and the screen know it.

use super::rules::{Othello, Position};
use crate::{
    rules::{
        Seat,
        facts::{Described, Facts, Setting},
        notation::cell_name,
        picture::{Gesture, Kind, Pictured, Piece, Spot, Stone},
    },
    wording::counted,
};

static FACTS: Facts = Facts {
    name: "othello",
    title: "Othello",
    tagline: "Trap your rival's discs, and turn them into yours.",
    setting: Setting::Opening,
    size: [8, 8],
    sides: &[("Black", Stone::Jet), ("White", Stone::Shell)],
    axes: Some(["a b c d e f g h", "1 2 3 4 5 6 7 8"]),
    art: &[include_str!("board.svg")],
    agents: &["random", "greedy", "evolved", "q", "adept", "staged", "champion"],
    ladder: &["greedy", "evolved", "q", "adept", "champion"],
    prompts: &["Place a disc on a marked square"],
    refusal: "A disc must trap at least one of the other side's.",
    notation: "a square, such as f5",
    rules: &[
        ("The aim", "Have more discs than the other side when neither can move."),
        (
            "A move",
            "Black begins. Place a disc so that an unbroken line of enemy discs lies between it and another of yours, in any of the eight directions. Every disc that is trapped turns over.",
        ),
        ("A pass", "If you can trap nothing, your turn passes. You may not pass otherwise."),
        (
            "A tip",
            "A corner can never be turned. Keep off the squares beside an empty one, and leave your rival few moves.",
        ),
    ],
};

fn spot(cell: u8) -> Spot {
    [cell % 8, cell / 8].map(|number| number as i8)
}

impl Described for Othello {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn rule_sets() -> Vec<Self> {
        vec![Self(4)]
    }

    fn number_mut(&mut self) -> &mut u8 {
        &mut self.0
    }

    fn spot_name(&self, _: Seat, [column, row]: Spot) -> Option<String> {
        Some(cell_name(column as u8, row as u8))
    }
}

impl Pictured for Othello {
    fn pieces(&self, position: &Position) -> Vec<Piece> {
        let of = |seat| {
            position.discs(seat).map(move |cell| Piece {
                spot: spot(cell),
                seat,
                kind: Kind::Plain,
            })
        };
        (0..2).flat_map(of).collect()
    }

    fn gesture(&self, _: &Position, chosen: Option<u8>) -> Gesture {
        Gesture::through(chosen.map(spot).into_iter().collect())
    }

    fn standing(&self, position: &Position, seat: Seat) -> String {
        counted(position.discs(seat).len() as u64, "disc")
    }
}
