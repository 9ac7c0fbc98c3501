//! Online play in words, as the terminal and the window both put it.

use std::time::Duration;

use super::{
    game::OnlineGame,
    protocol::{Clock, End, Entrant, Event, Offer, PastGame, Reason, Room, Seated, Title, Verdict},
};
use crate::{
    games::Rules,
    rules::{Game, Seat},
    wording::counted,
};

pub const DICE_CHECKED: &str = "The dice are checked: nobody could have chosen them.";

/// Such as `4:05`, or `9.3` in the last ten seconds.
pub fn time_left(left: Duration) -> String {
    match left.as_secs() {
        ..10 => format!("{}.{}", left.as_secs(), left.subsec_millis() / 100),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// Such as `5 min + 3 s`.
pub fn clock(clock: Clock) -> String {
    let Clock::Timed { start, increment } = clock else { return "no clock".into() };
    let start = match start % 60_000 {
        0 => format!("{} min", start / 60_000),
        _ => format!("{} s", start as f64 / 1e3),
    };
    if increment == 0 { start } else { format!("{start} + {} s", increment as f64 / 1e3) }
}

/// Such as `Finkel, 5 min + 3 s, rated`.
pub fn terms(rules: Rules, time: Option<Clock>, is_rated: Option<bool>) -> String {
    let time = time.map_or("any clock".into(), clock);
    let stakes =
        is_rated.map_or("rated or casual", |is_rated| if is_rated { "rated" } else { "casual" });
    format!("{}, {time}, {stakes}", rules.title())
}

pub fn room_terms(room: &Room) -> String {
    terms(room.rules, room.clock, room.rated)
}

pub fn names(names: &[Title]) -> String {
    names.iter().map(|name| &**name).collect::<Vec<_>>().join(", ")
}

/// Such as `ada (bot, 1520?)`.
pub fn player(Seated { name, bot, rating, .. }: &Seated) -> String {
    let marks: Vec<_> = bot
        .then(|| "bot".into())
        .into_iter()
        .chain(rating.map(|rating| rating.to_string()))
        .collect();
    if marks.is_empty() { name.to_string() } else { format!("{name} ({})", marks.join(", ")) }
}

pub fn players(seated: &[Seated]) -> String {
    seated.iter().map(player).collect::<Vec<_>>().join(" v ")
}

/// What a seat did to lose without being beaten on the board.
pub fn giving_up(reason: Reason) -> &'static str {
    match reason {
        Reason::Time => "ran out of time",
        Reason::Absence => "left",
        _ => "resigned",
    }
}

/// For an event that the board does not show, and that the seat `own` does not know of already.
pub fn remark(game: &OnlineGame, own: Option<Seat>, event: &Event) -> Option<String> {
    Some(match *event {
        Event::Declined { seat, offer } if Some(seat) != own => {
            format!("{} declines the {offer}.", game.name(seat))
        }
        Event::TakenBack { .. } => "The move is taken back, so the game is not rated.".into(),
        Event::Replaced { seat, reason } => {
            format!("{} {}, and the server's bot plays on.", game.name(seat), giving_up(reason))
        }
        _ => return None,
    })
}

/// Such as `ada offers a draw`.
pub fn offer(game: &OnlineGame, seat: Seat, offer: Offer) -> String {
    format!(
        "{} {}",
        game.name(seat),
        if offer == Offer::Draw { "offers a draw" } else { "asks to take a move back" }
    )
}

fn outcome(rules: Rules, players: &[Seated], results: &[Verdict]) -> String {
    let is_namesake =
        |seat: Seat| players.iter().filter(|other| other.name == players[seat].name).count() > 1;
    match results
        .iter()
        .take(players.len().min(rules.seats()))
        .position(|&result| result == Verdict::Win)
    {
        Some(seat) if is_namesake(seat) => {
            format!("{} won as {}", players[seat].name, rules.seat_name(seat))
        }
        Some(seat) => format!("{} won", players[seat].name),
        None if results.contains(&Verdict::Draw) => "A draw".into(),
        None => "A stand-in won".into(),
    }
}

/// Such as `ada won: bob ran out of time`.
pub fn ending(game: &OnlineGame, end: &End) -> String {
    let players = &game.start.players;
    match (end.reason, end.loser) {
        (Reason::Void, _) => "The game was left, and is void".into(),
        (Reason::Agreement, _) => "A draw, by agreement".into(),
        (reason, Some(loser)) => {
            format!(
                "{}: {} {}",
                outcome(game.rules(), players, &end.results),
                players[loser].name,
                giving_up(reason)
            )
        }
        (_, None) => outcome(game.rules(), players, &end.results),
    }
}

pub fn past_result(game: &PastGame) -> String {
    let how = match game.reason {
        Reason::Resignation => " by resignation",
        Reason::Time => " on time",
        Reason::Absence => " by absence",
        Reason::Agreement => " by agreement",
        Reason::Board | Reason::Void => "",
    };
    outcome(game.rules, &game.players, &game.results) + how
}

/// Such as `1662? (+162)`.
pub fn rating_change(game: &OnlineGame, seat: Seat) -> Option<String> {
    let (before, after) = (game.start.players[seat].rating?, game.end.as_ref()?.ratings.get(seat)?);
    Some(format!("{after} ({:+})", i64::from(after.points) - i64::from(before.points)))
}

pub fn arena_standing(entrant: &Entrant) -> String {
    match entrant.rating.zip(entrant.margin) {
        Some((points, margin)) => {
            format!("{points:.0} ±{margin:.0} after {}", counted(entrant.games, "game"))
        }
        None => "It has yet to play".into(),
    }
}
