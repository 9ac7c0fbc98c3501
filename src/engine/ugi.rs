//! Our side of the Universal Game Interface. `docs/engines.md` describes it.

use std::{fmt::Write, time::Duration};

use super::{
    conditions::{TimeControl, milliseconds},
    connection::{Question, TO_GET_READY},
    fault::Fault,
    process::Process,
};
use crate::{
    games::Rules,
    rules::{Game, notation::Notation},
    session::Play,
};

pub async fn greet(process: &mut Process, rules: Rules) -> Result<Option<String>, Fault> {
    let (mut name, mut wants_rules) = (None, rules.has_dice());
    let listen = |line: &str| {
        match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["id", "name", _] => name = line.split_once("name").map(|(_, name)| name.trim().into()),
            ["option", "name", option] => wants_rules |= option.eq_ignore_ascii_case("Rules"),
            _ => {}
        }
        (line == "ugiok").then_some(())
    };
    process.ask("ugi\n", TO_GET_READY, listen).await?;
    if wants_rules {
        // The number of a game without dice is its random opening, which changes no rule.
        let rules = if rules.has_dice() { rules } else { rules.usual() };
        process.tell(&format!("setoption name Rules value {rules}\n"));
    }
    Ok(name)
}

/// Waiting for `readyok` also skips whatever is left of its last game's output.
pub async fn begin_game(process: &mut Process) -> Result<(), Fault> {
    process.ask("isready\n", TO_GET_READY, |line| (line == "readyok").then_some(())).await?;
    process.tell("uginewgame\n");
    Ok(())
}

/// The `position` and `go` lines. `moves` lists the game's earlier plays, and gains the `news`.
pub fn request(question: &Question, news: &[Play<Rules>], moves: &mut String) -> String {
    let &Question { session, roll, time, clocks } = question;
    let (rules, position) = (session.game(), session.position());
    for play in news {
        *moves += if moves.is_empty() { " moves " } else { " " };
        *moves += &rules.write_move(&play.before, play.roll, play.chosen);
    }
    let start = session.write_start().map_or("startpos".into(), |start| format!("fen {start}"));
    let mut lines = format!("position {start}{moves}\ngo");
    let mut add =
        |name: std::fmt::Arguments, seconds| _ = write!(lines, " {name} {}", milliseconds(seconds));
    match time {
        TimeControl::EachMove(seconds) => add(format_args!("movetime"), seconds),
        TimeControl::Clock { increment, .. } => {
            let seats = 1..=rules.seats();
            seats.clone().for_each(|seat| {
                add(format_args!("p{seat}time"), time.allowance(clocks[seat - 1]))
            });
            seats.for_each(|seat| add(format_args!("p{seat}inc"), increment));
        }
    }
    if rules.has_dice() {
        let _ = write!(lines, " roll {roll}");
    }
    lines += " searchmoves";
    for legal in rules.moves(position, roll) {
        lines.push(' ');
        lines += &rules.write_move(position, roll, legal);
    }
    lines + "\n"
}

pub async fn best_move(
    process: &mut Process,
    lines: &str,
    allowed: Duration,
) -> Result<String, Fault> {
    let listen = |line: &str| {
        let mut words = line.split_whitespace();
        (words.next()? == "bestmove").then(|| words.next().unwrap_or_default().into())
    };
    process.ask(lines, allowed, listen).await
}
