//! A person at the terminal in an online seat.

use std::{
    future::pending,
    io::{self, BufRead, IsTerminal},
};

use async_channel::Receiver;
use strum::VariantArray;

use super::series::Act;
use crate::{
    cli::play::typing,
    online::{
        followed::Followed,
        protocol::{Command, Offer, Phrase},
    },
};

pub const WORDS: &str =
    "You can also type resign; undo or draw, to offer one; say, for a phrase; or q to leave.";

pub struct Keyboard {
    lines: Receiver<String>,
    /// Lines from a file or a pipe are all there at once, and each must wait until it is needed.
    is_live: bool,
    /// The last offer that has been answered.
    answered: Option<u32>,
}

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        let (typed, lines) = async_channel::bounded(1);
        std::thread::Builder::new().name("keyboard".into()).spawn(move || {
            let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
            lines
                .map(|line| String::from_utf8_lossy(&line).trim().to_lowercase())
                .try_for_each(|line| typed.send_blocking(line))
        })?;
        Ok(Self { lines, is_live: io::stdin().is_terminal(), answered: None })
    }

    /// Dropping the future loses nothing.
    pub async fn act(&mut self, followed: Option<&Followed>) -> Act {
        let is_needed = followed
            .is_some_and(|followed| followed.own_turn().is_some() && !followed.is_resigning());
        if !self.is_live && !is_needed {
            return pending().await;
        }
        match (self.lines.recv().await.ok().filter(|line| !typing::means_leaving(line)), followed) {
            (None, _) => Act::Leave,
            (Some(_), None) => Act::Remark("The game has not begun. Type q to leave.".into()),
            (Some(line), Some(followed)) => self.understand(&line, followed),
        }
    }

    fn understand(&mut self, line: &str, followed: &Followed) -> Act {
        let (session, turn) = (&followed.game.session, followed.own_turn());
        if let Some((turn, chosen)) = turn.zip(typing::read_move(session, line)) {
            return Act::Move(turn, chosen);
        }
        let remark = |words: &str| Act::Remark(words.into());
        let open = followed
            .offer_to_us()
            .map(|open| open.number)
            .filter(|&number| self.answered != Some(number));
        let offer = |offer| {
            followed
                .offering(offer)
                .map_or(Act::Remark(format!("No {offer} can be offered now.")), Act::Command)
        };
        match (line, open) {
            ("yes" | "y" | "no" | "n", Some(after)) => {
                self.answered = Some(after);
                Act::Command(if line.starts_with('y') {
                    Command::Accept { after }
                } else {
                    Command::Decline { after }
                })
            }
            ("yes" | "no", None) => remark("There is no offer to answer."),
            ("resign", _) => Act::Command(Command::Resign),
            ("claim", _) => Act::Command(Command::Claim),
            ("undo" | "takeback", _) => offer(Offer::Takeback),
            ("draw", _) => offer(Offer::Draw),
            ("hint", _) => {
                remark("The coach is off in an online game. The review comes afterwards.")
            }
            ("redo", _) => remark("There is no redo in an online game."),
            ("" | "?" | "help", _) => Act::Remark(typing::help(*session.game(), WORDS)),
            _ if let Some(typed) = line.strip_prefix("say") => say(typed.trim()),
            _ if turn.is_none() => remark("It is not your turn."),
            _ => Act::Remark(typing::refusal(session, line)),
        }
    }
}

fn say(typed: &str) -> Act {
    let phrases = || (1..).zip(Phrase::VARIANTS);
    let is_meant = |&(number, phrase): &(u8, &Phrase)| {
        typed == number.to_string()
            || phrase
                .to_string()
                .trim_end_matches('!')
                .eq_ignore_ascii_case(typed.trim_end_matches('!'))
    };
    match phrases().find(is_meant) {
        Some((_, &phrase)) => Act::Command(Command::Say { phrase }),
        None => Act::Remark(
            phrases()
                .map(|(number, phrase)| format!("  say {number}  {phrase}"))
                .collect::<Vec<_>>()
                .join("\n"),
        ),
    }
}
