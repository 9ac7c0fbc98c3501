//! Ludo as menus and the screen know it.

use super::rules::{END, Ludo, Move, PAWNS, Position, RING_FIELDS, landing};
use crate::rules::{
    Game, Seat,
    bits::Bits,
    facts::{Described, Facts, Setting},
    picture::{Gesture, Kind, Pictured, Piece, Spot, Stone},
};

static FACTS: Facts = Facts {
    name: "ludo",
    title: "Ludo",
    tagline: "Race four pawns round the cross, for two to four.",
    setting: Setting::Seats,
    size: [11, 11],
    sides: &[
        ("Gold", Stone::Gold),
        ("Blue", Stone::Lapis),
        ("Red", Stone::Carnelian),
        ("Green", Stone::Malachite),
    ],
    axes: None,
    art: &[include_str!("board.svg")],
    agents: &[
        "random",
        "greedy",
        "elitist",
        "published",
        "seven",
        "evolved",
        "network",
        "champion",
    ],
    ladder: &["greedy", "published", "seven", "evolved", "champion"],
    prompts: &["Choose a pawn"],
    refusal: "You have no pawn there.",
    notation: "the field that the pawn leaves, or 0 for one that waits",
    rules: &[
        (
            "The aim",
            "Be the first to bring all four pawns once round the ring and onto your four end fields.",
        ),
        (
            "A 6",
            "A 6 must bring a waiting pawn onto your begin field, unless one of your own is there. A 6 always gives another roll. With no pawn on the ring and none that could move, you have three tries for it.",
        ),
        (
            "The begin field",
            "While pawns are waiting, one on your begin field must move off it if it can.",
        ),
        (
            "Captures",
            "Land on an enemy to send it back to wait. You may not land on your own pawn, or go past the last end field.",
        ),
    ],
};

/// The first ten fields of the side at the bottom left. The others' are the same, turned.
#[rustfmt::skip]
const QUARTER: [Spot; 10] = [[4, 10], [4, 9], [4, 8], [4, 7], [4, 6], [3, 6], [2, 6], [1, 6], [0, 6], [0, 5]];
const LAST_FIELD: u8 = RING_FIELDS + PAWNS as u8;
const YARD: [Spot; 4] = [[1, 9], [2, 9], [1, 8], [2, 8]];

fn turned(spot: Spot, quarters: usize) -> Spot {
    (0..quarters).fold(spot, |[column, row], _| [10 - row, column])
}

impl Ludo {
    /// The spot of a field from 1 on.
    fn spot(&self, seat: Seat, field: u8) -> Spot {
        let steps = usize::from(field - 1);
        match field {
            ..=RING_FIELDS => turned(QUARTER[steps % 10], self.side(seat) + steps / 10),
            _ => turned([5, 10 - (field - RING_FIELDS) as i8], self.side(seat)),
        }
    }

    /// The spots of the waiting pawns. The next to come in is the last.
    fn waiting(&self, position: &Position, seat: Seat) -> impl DoubleEndedIterator<Item = Spot> {
        let count = (PAWNS - position.pawns[seat].count_ones()) as usize;
        YARD[..count].iter().map(move |&spot| turned(spot, self.side(seat)))
    }
}

impl Described for Ludo {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn rule_sets() -> Vec<Self> {
        vec![Self(2)]
    }

    fn number_mut(&mut self) -> &mut u8 {
        &mut self.0
    }

    fn side(&self, seat: Seat) -> usize {
        (self.offset(seat) / 10).into()
    }

    fn spot_name(&self, mover: Seat, wanted: Spot) -> Option<String> {
        let fields = 1..=LAST_FIELD;
        let field_of = |seat| {
            let is_yard = YARD.iter().any(|&spot| turned(spot, self.side(seat)) == wanted);
            fields.clone().find(|&field| self.spot(seat, field) == wanted).or(is_yard.then_some(0))
        };
        let others = (0..self.seats()).find_map(field_of).map(|_| String::new());
        field_of(mover).map(|field| field.to_string()).or(others)
    }
}

impl Pictured for Ludo {
    fn pieces(&self, position: &Position) -> Vec<Piece> {
        let of = |seat: Seat| {
            let out = Bits(position.pawns[seat]).map(move |field| self.spot(seat, field));
            out.chain(self.waiting(position, seat)).map(move |spot| Piece {
                spot,
                seat,
                kind: Kind::Plain,
            })
        };
        (0..self.seats()).flat_map(of).collect()
    }

    fn gesture(&self, position: &Position, (from, roll): Move) -> Gesture {
        let (seat, Some(from)) = (self.to_move(position), from) else { return Gesture::default() };
        let mut click: Vec<_> = match from {
            0 => self.waiting(position, seat).rev().collect(),
            _ => vec![self.spot(seat, from)],
        };
        let onward = (from + 1..=landing(from, roll)).map(|field| self.spot(seat, field));
        let route = [click[0]].into_iter().chain(onward).collect();
        click.push(self.spot(seat, landing(from, roll)));
        Gesture { clicks: vec![click], route }
    }

    fn standing(&self, position: &Position, seat: Seat) -> String {
        format!("{} of {PAWNS} home", (position.pawns[seat] & END).count_ones())
    }

    fn refusal(&self, position: &Position, roll: u8, spot: &str) -> Option<String> {
        let (from, own) = (spot.parse::<u8>().ok()?, position.pawns[self.to_move(position)]);
        let has_pawn = |field: u8| match field {
            0 => own.count_ones() < PAWNS,
            _ => field <= LAST_FIELD && own >> field & 1 == 1,
        };
        let may_leave = |field| self.moves(position, roll).any(|(from, _)| from == Some(field));
        let words = match from {
            _ if !has_pawn(from) || may_leave(from) => return None,
            0 if roll != 6 => "Only a 6 brings a pawn in.",
            _ if may_leave(0) => "A 6 must bring a waiting pawn in.",
            _ if landing(from, roll) > LAST_FIELD => "That pawn would go past the last end field.",
            _ if has_pawn(landing(from, roll)) => "That pawn would land on one of your own.",
            _ => "While pawns are waiting, the one on your begin field must move off it first.",
        };
        Some(words.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_one_rule_that_applies() {
        for (fields, roll, spot, expected) in [
            (&[9][..], 3, "0", "Only a 6"),
            (&[9], 6, "9", "must bring"),
            (&[1, 9], 3, "9", "begin field"),
            (&[1, 9], 6, "0", "your own"),
            (&[9, 12], 3, "9", "your own"),
            (&[9, 42], 3, "42", "past the last"),
            (&[9], 3, "9", "none"),
            (&[9], 3, "200", "none"),
        ] {
            let mut position = Position::default();
            position.pawns[0] = fields.iter().map(|field| 1 << field).sum();
            let words = Ludo(2).refusal(&position, roll, spot).unwrap_or("none".into());
            assert!(words.contains(expected), "{fields:?} {roll} {spot}: {words}");
        }
    }
}
