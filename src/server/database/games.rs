//! Games and their events.

use std::io::Write;

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use rusqlite::{Connection, Result, params};

use super::{
    Outcome, all, damaged, first, journal, parsed,
    players::{self, Account, PlayerId},
    run,
};
use crate::{
    games::Rules,
    online::protocol::{Code, Event, GameId, Title, Verdict},
    rules::dice_seed::DiceSeed,
};

#[derive(Clone)]
pub struct Occupant {
    pub account: Account,
    /// The program that took the seat.
    pub client: Option<Title>,
}

/// What the database has of a game besides its events.
pub struct Heading {
    pub row: i64,
    pub id: GameId,
    pub is_public: bool,
    pub secret: DiceSeed,
    pub seats: Vec<Occupant>,
}

pub fn add(
    db: &Connection,
    rules: Rules,
    is_public: bool,
    secret: DiceSeed,
    seats: Vec<Occupant>,
) -> Result<Heading> {
    let id = GameId::fresh();
    run(
        db,
        "INSERT INTO games (id, game, rules, public, secret) VALUES (?, ?, ?, ?, ?)",
        params![
            id.to_string(),
            rules.game().name(),
            rules.to_string(),
            is_public,
            secret.to_string()
        ],
    )?;
    let row = db.last_insert_rowid();
    for (seat, Occupant { account, client }) in seats.iter().enumerate() {
        let sql = "INSERT INTO seats (game, seat, player, client) VALUES (?, ?, ?, ?)";
        run(db, sql, params![row, seat, account.id, client.as_deref()])?;
    }
    Ok(Heading { row, id, is_public, secret, seats })
}

pub fn finish(
    db: &Connection,
    game: &Heading,
    events: &[Event],
    results: &[Verdict],
) -> Result<()> {
    let sql =
        "UPDATE games SET finished = 1 + coalesce((SELECT max(finished) FROM games), 0), listed = ?
               WHERE row = ? RETURNING finished";
    let is_listed = game.is_public && !results.is_empty();
    let finished: i64 =
        db.prepare_cached(sql)?.query_row(params![is_listed, game.row], |row| row.get(0))?;
    for seat in 0..game.seats.len() {
        let values = params![finished, results.get(seat).map(Verdict::to_string), game.row, seat];
        run(db, "UPDATE seats SET finished = ?, result = ? WHERE game = ? AND seat = ?", values)?;
    }
    let mut log = ZlibEncoder::new(Vec::new(), Compression::fast());
    let log = log
        .write_all(journal::as_stored(events).as_bytes())
        .and_then(|()| log.finish())
        .map_err(damaged)?;
    run(db, "INSERT INTO logs VALUES (?, ?)", params![game.row, log]).map(drop)
}

pub fn load(db: &Connection, row: i64) -> Result<(Heading, Vec<Event>)> {
    let events = match first(db, "SELECT events FROM logs WHERE game = ?", [row], |log| {
        log.get::<_, Vec<u8>>(0)
    })? {
        Some(log) => {
            let text = std::io::read_to_string(ZlibDecoder::new(&log[..])).map_err(damaged)?;
            serde_json::from_str(&text).map_err(damaged)?
        }
        None => journal::of_game(db, row)?.events()?,
    };
    complete(db, row, events)
}

/// Adds to a game's stored events all that is kept apart from them.
pub fn complete(
    db: &Connection,
    row: i64,
    mut events: Vec<Event>,
) -> Result<(Heading, Vec<Event>)> {
    let seats =
        all(db, "SELECT player, client FROM seats WHERE game = ? ORDER BY seat", [row], |seat| {
            let client = seat.get::<_, Option<String>>(1)?.as_deref().map(Title::trimmed);
            Ok(Occupant { account: players::by_id(db, seat.get(0)?)?, client })
        })?;

    if let Some(Event::Started(start)) = events.first_mut() {
        start
            .players
            .iter_mut()
            .zip(&seats)
            .for_each(|(player, seat)| player.name = seat.account.name.clone());
    }
    let heading = db
        .prepare_cached("SELECT id, public, secret FROM games WHERE row = ?")?
        .query_row([row], |game| {
            Ok(Heading {
                row,
                id: parsed(game, 0)?,
                is_public: game.get(1)?,
                secret: parsed(game, 2)?,
                seats,
            })
        })?;
    Ok((heading, events))
}

pub fn by_id(db: &Connection, id: &GameId) -> Outcome<(Heading, Vec<Event>)> {
    let row =
        first(db, "SELECT row FROM games WHERE id = ?", [id.to_string()], |game| game.get(0))?;
    Ok(load(db, row.ok_or_else(|| Code::NotFound.because(format!("there is no game {id}")))?)?)
}

pub fn has_played(db: &Connection, player: PlayerId) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM seats WHERE player = ?")?.exists([player])
}

pub fn under_way_for(db: &Connection, player: PlayerId) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM seats JOIN games ON row = seats.game WHERE player = ? AND seats.finished IS NULL";
    all(db, sql, [player], |game| parsed(game, 0))
}
