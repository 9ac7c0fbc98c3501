//! Asks a person for a move, and reads the one that is typed.

use crate::{
    cli::{board, output::BOLD},
    games::{Move, Rules, erased::AnySession},
    rules::{Game, notation::Notation, picture::Pictured},
    suggest::excerpt,
};

/// With more moves than this, only the notation is explained.
const MOST_LISTED: usize = 30;

fn short_name(session: &AnySession, chosen: Move) -> String {
    board::short_name(*session.game(), session.position(), session.roll().unwrap_or(0), chosen)
}

/// Whose move it is, and what they can play, as whole lines.
pub fn choices(session: &AnySession) -> String {
    let (rules, moves) = (*session.game(), session.moves());
    let side = rules.seat_name(session.to_move());
    if let Some(roll) = session.roll().filter(|_| rules.has_dice()) {
        let line = |&chosen: &Move| {
            format!(
                "  {BOLD}{:>2}{BOLD:#}  {}\n",
                short_name(session, chosen),
                board::describe(rules, session.position(), chosen)
            )
        };
        return format!("{BOLD}{side}, you rolled {roll}.{BOLD:#}\n")
            + &moves.iter().map(line).collect::<String>();
    }
    let names =
        || moves.iter().map(|&chosen| short_name(session, chosen)).collect::<Vec<_>>().join(" ");
    let listed = (moves.len() <= MOST_LISTED).then(|| format!(" Your choices: {}", names()));
    format!("{BOLD}{side} to move.{BOLD:#}{}\n", listed.unwrap_or_default())
}

pub fn prompt(session: &AnySession) -> &'static str {
    if session.moves().len() == 1 { "Your only move (Enter): " } else { "Your move: " }
}

/// `answer` is in lower case. An empty one stands for the only move.
pub fn read_move(session: &AnySession, answer: &str) -> Option<Move> {
    let (rules, position, roll, moves) =
        (*session.game(), session.position(), session.roll()?, session.moves());
    // With dice, the name of the square that a piece leaves will do too.
    let square = |chosen| {
        let route = rules.gesture(position, chosen).route;
        rules.spot_name(session.to_move(), *route.first().filter(|_| rules.has_dice())?)
    };
    let names = |chosen| {
        [
            Some(short_name(session, chosen)),
            Some(rules.write_move(position, roll, chosen)),
            square(chosen),
        ]
    };
    let typed = moves.iter().find(|&&chosen| {
        names(chosen).iter().flatten().any(|name| name.eq_ignore_ascii_case(answer))
    });
    let spelled = rules
        .read_move(position, answer)
        .filter(|found| found.length == answer.len() && found.roll == roll);
    let only = moves.first().filter(|_| answer.is_empty() && moves.len() == 1);
    typed.copied().or(spelled.map(|found| found.chosen)).or(only.copied())
}

/// Why an answer is no move.
pub fn refusal(session: &AnySession, answer: &str) -> String {
    let rules = session.game();
    let general = || {
        format!(
            "`{}` is not a legal move. Type {}, or help.",
            excerpt(answer),
            rules.facts().notation
        )
    };
    rules.refusal(session.position(), session.roll().unwrap_or(0), answer).unwrap_or_else(general)
}

/// The rules, and then `words` about what else can be typed.
pub fn help(rules: Rules, words: &str) -> String {
    let page: String = rules
        .rules_in_words()
        .iter()
        .map(|(heading, words)| format!("{BOLD}{heading}.{BOLD:#} {words}\n"))
        .collect();
    format!("{page}To move, type {}. {words}", rules.facts().notation)
}

pub fn means_leaving(answer: &str) -> bool {
    matches!(answer.to_lowercase().as_str(), "q" | "quit" | "exit")
}
