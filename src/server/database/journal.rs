//! The events of the games under way, in the order in which they were written. The schema says why.

use std::collections::HashMap;

use rusqlite::{Connection, Result, params};

use super::{all, damaged, run};
use crate::online::protocol::{Event, Title, to_json};

/// So many rows are dropped at a time, which no move has long to wait for.
const MOST_DROPPED: i64 = 1_500;

/// One game's rows.
#[derive(Default)]
pub struct Entries {
    /// The place of the first that it still needs.
    pub first: i64,
    parts: Vec<String>,
}

impl Entries {
    fn add(&mut self, (place, number, events): (i64, u32, String)) {
        if number == 1 {
            *self = Self { first: place, parts: Vec::new() };
        }
        self.parts.push(events);
    }

    pub fn events(&self) -> Result<Vec<Event>> {
        let parts =
            self.parts.iter().map(|part| serde_json::from_str::<Vec<Event>>(part).map_err(damaged));
        Ok(parts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }
}

/// The players' names are left out, so that a name is kept in one place and can be changed or deleted.
pub(super) fn as_stored(events: &[Event]) -> String {
    let [Event::Started(start), later @ ..] = events else { return to_json(&events) };
    let mut start = start.clone();
    start.players.iter_mut().for_each(|player| player.name = Title::trimmed("?"));
    to_json(&[&Event::Started(start)].into_iter().chain(later).collect::<Vec<_>>())
}

/// Adds a game's events after the first `known`, and returns their place. With 0, its earlier rows are no longer needed.
pub fn append(db: &Connection, game: i64, events: &[Event], known: usize) -> Result<i64> {
    let sql = "INSERT INTO journal (game, number, events) VALUES (?, ?, ?)";
    run(db, sql, params![game, known + 1, as_stored(&events[known..])])?;
    Ok(db.last_insert_rowid())
}

/// It reads the whole table.
pub fn of_game(db: &Connection, game: i64) -> Result<Entries> {
    let mut entries = Entries::default();
    all(
        db,
        "SELECT place, number, events FROM journal WHERE game = ? ORDER BY place",
        [game],
        |row| row.try_into().map(|row| entries.add(row)),
    )?;
    Ok(entries)
}

/// By the game's row.
pub fn of_games_under_way(db: &Connection) -> Result<HashMap<i64, Entries>> {
    let mut games = HashMap::<_, Entries>::new();
    let sql = "SELECT game, place, number, events FROM journal
               WHERE game IN (SELECT row FROM games WHERE finished IS NULL) ORDER BY place";
    all(db, sql, [], |row| {
        let (game, place, number, events) = row.try_into()?;
        games.entry(game).or_default().add((place, number, events));
        Ok(())
    })?;
    Ok(games)
}

pub fn last_place(db: &Connection) -> Result<i64> {
    db.prepare_cached("SELECT coalesce(max(place), 0) FROM journal")?
        .query_row([], |row| row.get(0))
}

/// Drops some of the rows before this place.
pub fn trim(db: &Connection, first_needed: i64) -> Result<()> {
    let sql = "DELETE FROM journal WHERE place < min(?, (SELECT min(place) FROM journal) + ?)";
    run(db, sql, [first_needed, MOST_DROPPED]).map(drop)
}
