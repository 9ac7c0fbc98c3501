//! Glicko-2 for each rule set, with each game as a rating period of its own.

use std::cmp::Ordering;

use rusqlite::{Connection, Result, Row, params};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period},
};

use super::{
    all, first,
    games::Heading,
    parsed,
    players::{Account, PlayerId},
    run,
};
use crate::{
    agents::ladder,
    games::Rules,
    online::{
        game::OnlineGame,
        protocol::{End, Leaderboard, OWN_BOT, Ranked, Rating, Verdict},
    },
    rules::Seat,
};

/// These figures are lichess's.
const NEWCOMER: Glicko2Rating =
    Glicko2Rating { rating: 1500.0, deviation: 500.0, volatility: 0.09 };
const TAU: f64 = 0.75;
const PROVISIONAL_FROM: f64 = 110.0;
const OWN_BOTS_DEVIATION: f64 = 80.0;
const LEADERS: usize = 100;

fn shown(rating: f64, deviation: f64) -> Rating {
    Rating {
        points: rating.round() as i32,
        deviation: deviation.round() as u32,
        provisional: deviation >= PROVISIONAL_FROM,
    }
}

/// The server's own bots begin where the ladder has them, and are already known.
fn first_rating(player: &Account, rules: Rules) -> Glicko2Rating {
    let known = player.name.strip_suffix(OWN_BOT).and_then(|rung| ladder::rating(rules, rung));
    known.map_or(NEWCOMER, |known| Glicko2Rating {
        rating: known.points,
        deviation: OWN_BOTS_DEVIATION,
        ..NEWCOMER
    })
}

fn stored(db: &Connection, player: &Account, rules: Rules) -> Result<Glicko2Rating> {
    let sql = "SELECT rating, deviation, volatility FROM ratings WHERE player = ? AND rules = ?";
    let found = first(db, sql, params![player.id, rules.to_string()], |row| {
        <(f64, f64, f64)>::try_from(row)
    })?;
    Ok(found.map_or_else(|| first_rating(player, rules), Glicko2Rating::from))
}

pub fn current(db: &Connection, player: &Account, rules: Rules) -> Result<Rating> {
    stored(db, player, rules).map(|known| shown(known.rating, known.deviation))
}

/// How one seat did against another. Those who lost on the board have not met, but beat any who gave up.
fn meeting(game: &OnlineGame, end: &End, [own, other]: [Seat; 2]) -> Option<Outcomes> {
    let place = |seat: Seat| match end.results[seat] {
        Verdict::Loss if game.replaced.contains(&seat) || end.loser == Some(seat) => 0,
        Verdict::Loss => 1,
        Verdict::Draw => 2,
        Verdict::Win => 3,
    };
    match place(own).cmp(&place(other)) {
        Ordering::Greater => Some(Outcomes::WIN),
        Ordering::Less => Some(Outcomes::LOSS),
        Ordering::Equal => (end.results[own] == Verdict::Draw).then_some(Outcomes::DRAW),
    }
}

/// Stores a game's effect, and gives the new ratings by seat. One bot may have several of the seats.
pub fn apply(
    db: &Connection,
    heading: &Heading,
    game: &OnlineGame,
    end: &End,
) -> Result<Vec<Rating>> {
    let (rules, player) = (game.rules(), |seat: Seat| heading.seats[seat].account.id);
    let before: Vec<_> = game
        .seats()
        .map(|seat| stored(db, &heading.seats[seat].account, rules))
        .collect::<Result<_>>()?;
    let rate = |seat: Seat| {
        let pairs = game.seats().flat_map(|own| game.seats().map(move |other| [own, other]));
        let pairs = pairs
            .filter(|&[own, other]| player(own) == player(seat) && player(other) != player(seat));
        let results: Vec<_> =
            pairs.filter_map(|pair| Some((before[pair[1]], meeting(game, end, pair)?))).collect();
        let after = match results.is_empty() {
            true => before[seat],
            false => glicko2_rating_period(
                &before[seat],
                &results,
                &Glicko2Config { tau: TAU, ..Glicko2Config::new() },
            ),
        };
        if (0..seat).all(|earlier| player(earlier) != player(seat)) {
            let sql = "INSERT INTO ratings SELECT id, ?2, ?3, ?4, ?5, 1 FROM players WHERE id = ?1 AND key IS NOT NULL
                       ON CONFLICT DO UPDATE SET rating = ?3, deviation = ?4, volatility = ?5, games = games + 1";
            run(
                db,
                sql,
                params![
                    player(seat),
                    rules.to_string(),
                    after.rating,
                    after.deviation,
                    after.volatility
                ],
            )?;
        }
        let sql =
            "UPDATE seats SET rating_before = ?, rating_after = ? WHERE game = ? AND seat = ?";
        run(db, sql, params![before[seat].rating, after.rating, heading.row, seat])?;
        Ok(shown(after.rating, after.deviation))
    };
    game.seats().map(rate).collect()
}

const RANKED: &str = "SELECT name, kind != 'person', rules, rating, deviation, games FROM ratings JOIN players ON id = player";

fn ranked(row: &Row) -> Result<Ranked> {
    let rating = shown(row.get(3)?, row.get(4)?);
    Ok(Ranked {
        name: parsed(row, 0)?,
        bot: row.get(1)?,
        rules: parsed(row, 2)?,
        rating,
        games: row.get(5)?,
    })
}

pub fn of_player(db: &Connection, player: PlayerId) -> Result<Vec<Ranked>> {
    all(db, &format!("{RANKED} WHERE player = ? ORDER BY games DESC"), [player], ranked)
}

/// Provisional ratings come after the others.
pub fn leaderboard(db: &Connection, rules: Rules) -> Result<Leaderboard> {
    let sql = format!(
        "{RANKED} WHERE rules = ? AND NOT banned ORDER BY deviation >= ?, rating DESC LIMIT {LEADERS}"
    );
    Ok(Leaderboard {
        rules,
        players: all(db, &sql, params![rules.to_string(), PROVISIONAL_FROM], ranked)?,
    })
}
