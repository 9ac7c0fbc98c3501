//! Writes games in RGN, the notation that other Ur programs read.

use super::{Move, Position, Side, Ur};
use crate::rules::Game;

/// The version of what we add to RGN: the tags.
const FORMAT: &str = "1";

/// A game's record, from each roll and the move made with it.
pub fn write(rules: &Ur, tags: &[(&str, &str)], turns: &[(u8, Move)]) -> String {
    let rules_name = rules.to_string();
    let mut text = String::new();
    for (name, value) in [("Format", FORMAT), ("Rules", &rules_name)].iter().chain(tags) {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"");
        text += &format!("[{name} \"{value}\"]\n");
    }
    let (mut position, mut previous, mut number) = (rules.start(), Side::Dark, 0);
    for &(roll, chosen) in turns {
        match (previous, position.turn()) {
            (Side::Dark, Side::Light) => {
                number += 1;
                text += &format!("\n{number}. ");
            }
            (Side::Light, Side::Dark) => text += " / ",
            _ => text += " ",
        }
        text += &write_move(rules, &position, roll, chosen);
        previous = position.turn();
        position = rules.play(&position, chosen);
    }
    if rules.winner(&position).is_some() {
        text.push('#');
    }
    text + "\n"
}

fn write_move(rules: &Ur, position: &Position, roll: u8, chosen: Move) -> String {
    let cell = |square| rules.route().cell(position.turn(), square);
    let row = cell(1).map_or('?', |first| first.row_letter());
    let path = match (cell(chosen.from()), cell(chosen.to())) {
        (Some(from), Some(to)) => format!("{from}{to}"),
        (None, Some(to)) => format!("{row}@{to}"),
        (Some(from), None) => format!("{from}{row}+"),
        (None, None) => format!("{roll} --"),
    };
    let effect = rules.effect(position, chosen);
    let capture = if effect.captures { "x" } else { "" };
    let rosette = if effect.rosette { " *" } else { "" };
    format!("{path}{capture}{rosette}")
}
