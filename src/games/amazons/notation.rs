//! How moves are written.

use super::rules::{Amazons, Move, Position, STRIDE, reach};
use crate::rules::notation::{Notation, Spelled};

fn read_cell(text: &str) -> Option<(u8, &str)> {
    let (column, row, length) = match *text.as_bytes() {
        [column, b'1', b'0', ..] => (column, 9, 3),
        [column, row @ b'1'..=b'9', ..] => (column, row - b'1', 2),
        _ => return None,
    };
    let column = column.to_ascii_lowercase().checked_sub(b'a').filter(|&column| column < 10)?;
    Some((row * STRIDE + column, &text[length..]))
}

/// The text after one of these marks, which may be left out, and any spaces around it.
fn after<'a>(text: &'a str, marks: &[char]) -> &'a str {
    let text = text.trim_start();
    text.strip_prefix(marks).unwrap_or(text).trim_start()
}

impl Notation for Amazons {
    fn write_move(&self, _: &Position, (): (), Move { from, to, arrow }: Move) -> String {
        // An engine is sent thousands of these for one move, so nothing is formatted.
        const ROWS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
        let mut name = String::with_capacity(11);
        for (cell, mark) in [(from, "-"), (to, "/"), (arrow, "")] {
            name.push(char::from(b'a' + cell % STRIDE));
            name.push_str(ROWS[usize::from(cell / STRIDE)]);
            name.push_str(mark);
        }
        name
    }

    /// Also reads `g1-g6(e6)`, `g1-g6xe6` and `g1g6e6`.
    fn read_move(&self, position: &Position, text: &str) -> Option<Spelled<Self>> {
        let (from, rest) = read_cell(text)?;
        let (to, rest) = read_cell(after(rest, &['-', '–', '—']))?;
        let is_bracketed = rest.trim_start().starts_with('(');
        let (arrow, rest) = read_cell(after(rest, &['/', '(', 'x', 'X', '-', ',']))?;
        let rest = if is_bracketed { rest.trim_start().strip_prefix(')')? } else { rest };
        let is_legal = position.own >> from & 1 == 1
            && reach(1 << from, position.empty) >> to & 1 == 1
            && reach(1 << to, position.empty | 1 << from) >> arrow & 1 == 1;
        let (chosen, length) = (Move { from, to, arrow }, text.len() - rest.len());
        is_legal.then_some(Spelled { roll: (), chosen, length })
    }
}
