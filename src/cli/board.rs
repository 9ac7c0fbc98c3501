//! A game as the terminal shows it, and as JSON names its moves and its winner.

use anstyle::AnsiColor;
use serde_json::{Value, json};

use crate::{
    games::{Move, Position, Rules, erased::AnySession, ur::diagram},
    rules::{
        Game, MOST_SEATS, Outcome, Seat,
        notation::Notation,
        picture::{Kind, Pictured, Spot},
    },
    session::Play,
    terminal::{FAINT, Style},
};

/// Each seat's letter and colour.
const MARKS: [(char, AnsiColor); MOST_SEATS] = [
    ('x', AnsiColor::Yellow),
    ('o', AnsiColor::Cyan),
    ('v', AnsiColor::Red),
    ('z', AnsiColor::Green),
];

/// The board with its coordinates, and how each seat stands. `names` are the players', where they are known.
pub fn draw(rules: Rules, position: &Position, names: &[&str]) -> String {
    let name = |seat: Seat| names.get(seat).copied().unwrap_or_default();
    if let (Rules::Ur(rules), Position::Ur(position)) = (rules, position) {
        return diagram::draw(&rules, position, &[0, 1].map(|seat| name(seat).into()));
    }
    let (pieces, facts, mover) = (rules.pieces(position), rules.facts(), rules.to_move(position));
    // Where there are no axes, a square has room for its own name beside its piece.
    let cell = |spot: Spot| {
        let piece = pieces
            .iter()
            .find(|piece| piece.spot == spot)
            .map(|piece| mark(piece.seat, piece.kind));
        match (rules.spot_name(mover, spot), facts.axes) {
            (Some(_), Some(_)) => format!(" {}", piece.unwrap_or(format!("{FAINT} . {FAINT:#}"))),
            (Some(name), None) if name.is_empty() => {
                format!(" {}  ", piece.unwrap_or(format!("{FAINT} . {FAINT:#}")))
            }
            (Some(name), None) => {
                format!(" {FAINT}{name:>2}{FAINT:#}{}", piece.unwrap_or("   ".into()))
            }
            (None, _) => " ".repeat(6),
        }
    };
    let [columns, rows] =
        facts.axes.unwrap_or_default().map(|axis| axis.split_whitespace().collect::<Vec<_>>());
    let line = |row: i8| {
        let label = rows.get(row as usize).unwrap_or(&"");
        format!("{FAINT}{label:>2}{FAINT:#}")
            + (0..facts.size[0]).map(|column| cell([column, row])).collect::<String>().trim_end()
    };
    let foot = facts.axes.map(|_| {
        format!(
            " {FAINT}{}{FAINT:#}",
            columns.iter().map(|name| format!("{name:>4}")).collect::<String>()
        )
    });
    let key = (0..rules.seats()).map(|seat| {
        format!(
            "{} {}: {}",
            mark(seat, Kind::Plain),
            called(rules, seat, name(seat)),
            rules.standing(position, seat)
        )
    });
    (0..facts.size[1])
        .map(line)
        .chain(foot)
        .chain([String::new()])
        .chain(key)
        .map(|line| line + "\n")
        .collect()
}

/// A piece is its seat's letter, a capital where it is crowned.
fn mark(seat: Seat, kind: Kind) -> String {
    let (letter, style) = (MARKS[seat].0, Style(MARKS[seat].1.on_default().bold()));
    match kind {
        Kind::Plain => format!("{style}({letter}){style:#}"),
        Kind::Crowned => format!("{style}[{}]{style:#}", letter.to_ascii_uppercase()),
        Kind::Obstacle => "###".into(),
    }
}

/// Such as `Dark (greedy)`, or `Dark` without a name.
pub fn called(rules: Rules, seat: Seat, name: &str) -> String {
    rules.seat_name(seat).to_owned()
        + &if name.is_empty() { String::new() } else { format!(" ({name})") }
}

/// Such as `Dark (greedy) has won`. `names` are as for [`draw`], and `giving_up` is how a seat that
/// gave up did so.
pub fn result(session: &AnySession, names: &[&str], giving_up: &str) -> String {
    let called = |seat| called(*session.game(), seat, names.get(seat).copied().unwrap_or_default());
    match (session.outcome(), session.resigned()) {
        (Some(Outcome::Won(winner)), Some(loser)) => {
            format!("{} {giving_up}, and {} has won", called(loser), called(winner))
        }
        (Some(Outcome::Won(winner)), None) => format!("{} has won", called(winner)),
        (Some(Outcome::Drawn), _) => "A draw".into(),
        (None, _) => "Unfinished".into(),
    }
}

/// A move in words, with what it brings about.
pub fn describe(rules: Rules, position: &Position, chosen: Move) -> String {
    let after = rules.play(position, chosen);
    let is_again =
        rules.to_move(&after) == rules.to_move(position) && rules.outcome(&after).is_none();
    let capture =
        if rules.has_dice() && rules.captures(position, chosen) > 0 { ", a capture" } else { "" };
    let next = match is_again {
        true => ", and another roll",
        false if rules.is_pass(chosen) => ", so the turn passes",
        false => "",
    };
    format!("{}{capture}{next}", rules.in_words(position, chosen))
}

/// A sentence about a play that has been made.
pub fn narrate(rules: Rules, play: &Play<Rules>) -> String {
    let deed = if rules.has_dice() { format!("rolls {}:", play.roll) } else { "plays".into() };
    format!("{} {deed} {}.", rules.seat_name(play.seat), describe(rules, &play.before, play.chosen))
}

/// A move as it is typed once the roll is known.
pub fn short_name(rules: Rules, position: &Position, roll: u8, chosen: Move) -> String {
    rules.write_move(position, roll, chosen).rsplit(':').next().unwrap_or_default().into()
}

/// JSON's `from`: where the piece stands, or else where it is put. It is null for a pass.
pub fn origin(rules: Rules, position: &Position, roll: u8, chosen: Move) -> Value {
    let name = match rules.gesture(position, chosen).clicks.first() {
        Some(_) if rules.has_dice() => Some(short_name(rules, position, roll, chosen)),
        click => click.and_then(|spots| rules.spot_name(rules.to_move(position), spots[0])),
    };
    name.map_or(Value::Null, |name| name.parse::<u8>().map_or(json!(name), Value::from))
}

/// JSON's `winner`: a side's name, `draw`, or null.
pub fn winner(session: &AnySession) -> Option<String> {
    session.outcome().map(|outcome| winner_by(*session.game(), outcome))
}

pub fn winner_by(rules: Rules, outcome: Outcome) -> String {
    if let Outcome::Won(seat) = outcome {
        rules.seat_name(seat).to_lowercase()
    } else {
        "draw".into()
    }
}
