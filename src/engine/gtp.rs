//! Our side of the Go Text Protocol, as Othello's engines speak it.

use std::time::Duration;

use super::{
    conditions::TimeControl,
    connection::{Question, TO_GET_READY},
    fault::Fault,
    process::Process,
};
use crate::{
    games::Rules,
    rules::{Game, notation::Notation},
    session::Play,
    suggest::excerpt,
};

const COLOURS: [&str; 2] = ["black", "white"];

/// The first line of the answer, or `Refused`. The rest of it is passed over before the next.
async fn ask(process: &mut Process, command: &str, allowed: Duration) -> Result<String, Fault> {
    let listen = |line: &str| match line.split_at_checked(1)? {
        ("=", answer) => Some(Ok(answer.trim().into())),
        ("?", why) => Some(Err(Fault::Refused(command.into(), excerpt(why.trim())))),
        _ => None,
    };
    process.ask(&format!("{command}\n"), allowed, listen).await?
}

/// For a command that an engine need not know.
async fn offer(process: &mut Process, command: &str) -> Result<Option<String>, Fault> {
    match ask(process, command, TO_GET_READY).await {
        Err(Fault::Refused(..)) => Ok(None),
        answer => answer.map(Some),
    }
}

pub async fn greet(process: &mut Process) -> Result<Option<String>, Fault> {
    let name = offer(process, "name").await?;
    offer(process, "boardsize 8").await?;
    Ok(name)
}

/// GTP counts whole seconds, and takes none at all for no limit.
fn whole(seconds: f64) -> u64 {
    (seconds as u64).max(1)
}

pub async fn begin_game(process: &mut Process, time: TimeControl) -> Result<(), Fault> {
    ask(process, "clear_board", TO_GET_READY).await?;
    let settings = match time {
        TimeControl::EachMove(seconds) => format!("time_settings 0 {} 1", whole(seconds)),
        TimeControl::Clock { start, .. } => format!("time_settings {} 0 0", whole(start)),
    };
    offer(process, &settings).await.map(drop)
}

pub async fn tell(
    process: &mut Process,
    question: &Question<'_>,
    news: &[Play<Rules>],
) -> Result<(), Fault> {
    let (rules, seat) = (question.session.game(), question.session.to_move());
    if question.session.is_set_up() {
        return Err(Fault::SetUp);
    }
    for play in news {
        let square = rules.write_move(&play.before, play.roll, play.chosen);
        let command = format!("play {} {square}", COLOURS[play.seat]);
        if rules.is_pass(play.chosen) {
            // Some engines pass by themselves, and then refuse to be told.
            offer(process, &command).await?;
        } else {
            ask(process, &command, TO_GET_READY).await?;
        }
    }
    if let TimeControl::Clock { .. } = question.time {
        let left = whole(question.time.allowance(question.clocks[seat]));
        offer(process, &format!("time_left {} {left} 0", COLOURS[seat])).await?;
    }
    Ok(())
}

pub async fn best_move(process: &mut Process, question: &Question<'_>) -> Result<String, Fault> {
    let command = format!("genmove {}", COLOURS[question.session.to_move()]);
    let answer = ask(process, &command, question.allowed()).await?;
    if answer.eq_ignore_ascii_case("resign") { Err(Fault::Resigned) } else { Ok(answer) }
}
