//! The French federation's WTHOR database, `.wtb`, which is read by turning it into PGN.
//!
//! After a header of 16 bytes, each game is the numbers of its tournament and its players, black's
//! discs, a perfect player's discs, and 60 moves. The names are in two files of their own.

use std::fmt::Write;

use super::pgn;
use crate::{
    rules::{
        notation::{AnyError, PASS, cell_name},
        script::{Beside, Format, Unpacked},
    },
    storage::encoding::from_windows_1252,
};

pub const FORMAT: Format =
    Format { name: "WTHOR", extension: ".wtb", read: pgn::read, write: None, unpack: Some(unpack) };

const HEADER: usize = 16;
const GAME: usize = 68;

#[derive(Debug, thiserror::Error)]
enum WthorError {
    #[error("it is not a WTHOR file of games: its header is not one")]
    Header,
    #[error("its board is of size {0}, and only 8 is played here")]
    Size(u8),
}

/// Names of a fixed width, each ended by a zero.
struct Names {
    bytes: Vec<u8>,
    width: usize,
}

impl Names {
    fn read(beside: Beside, file: &str, width: usize) -> Self {
        let bytes = beside(file).or_else(|| beside(&file.to_lowercase())).unwrap_or_default();
        Self { bytes, width }
    }

    fn get(&self, kind: &str, number: [u8; 2]) -> String {
        let number = usize::from(u16::from_le_bytes(number));
        let field =
            self.bytes.get(HEADER + number * self.width..).and_then(|rest| rest.get(..self.width));
        match field.and_then(|field| field.split(|&byte| byte == 0).next()) {
            Some(name) => from_windows_1252(name)
                .replace(|c: char| c.is_control() || "\"”\\".contains(c), " "),
            None => format!("{kind} {number}"),
        }
    }
}

fn unpack(bytes: &[u8], beside: Beside) -> Result<Unpacked, AnyError> {
    let (header, body) = bytes.split_first_chunk::<HEADER>().ok_or(WthorError::Header)?;
    let [_, _, _, _, count @ .., _, _, year_low, year_high, size, kind, _, _] = *header;
    match size {
        0 | 8 if kind == 0 => {}
        10 => return Err(WthorError::Size(size).into()),
        _ => return Err(WthorError::Header.into()),
    }
    let (count, year) = (u32::from_le_bytes(count), u16::from_le_bytes([year_low, year_high]));
    let (players, events) =
        (Names::read(beside, "WTHOR.JOU", 20), Names::read(beside, "WTHOR.TRN", 26));
    let ((games, remainder), mut text) = (body.as_chunks::<GAME>(), String::new());
    for game in games {
        let (numbers, discs, moves) = (game.as_chunks::<2>().0, game[6], &game[8..]);
        write!(
            text,
            "[Event \"{}\"][Date \"{year}\"][Black \"{}\"][White \"{}\"][Result \"{discs}-{}\"]",
            events.get("Tournament", numbers[0]),
            players.get("Player", numbers[1]),
            players.get("Player", numbers[2]),
            64u8.saturating_sub(discs),
        )?;
        let played = moves.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        // A move is ten times its row, plus its column.
        for &byte in &moves[..played] {
            match (byte / 10, byte % 10) {
                (row @ 1..=8, column @ 1..=8) => text += &cell_name(column - 1, row - 1),
                (0, 0) => write!(text, " {PASS} ")?,
                _ => write!(text, " {byte} ")?,
            }
        }
        text += " *\n";
    }
    let note = (count as usize != games.len() || !remainder.is_empty()).then(|| {
        let part = if remainder.is_empty() { "" } else { ", and part of another" };
        format!("its header counts {count} games, but it holds {}{part}", games.len())
    });
    Ok(Unpacked { text, note })
}
