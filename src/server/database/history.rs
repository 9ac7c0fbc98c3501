//! What is looked up of finished games.

use rusqlite::{Connection, Result, named_params};
use serde_json::Value;

use super::{
    Outcome, all, damaged, games,
    players::{self, Account, PlayerId},
    ratings,
};
use crate::{
    archive::form::Form,
    games::{GameName, Rules},
    online::{
        game::OnlineGame,
        protocol::{Event, GAMES_A_PAGE, GameFilter, GameId, GamePage, PastGame, Profile},
    },
};

pub fn profile(db: &Connection, account: &Account) -> Result<Profile> {
    let sql = "SELECT count(result), count(*) FILTER (WHERE result = 'win'), count(*) FILTER (WHERE result = 'draw')
               FROM seats WHERE player = ?";
    let (games, wins, draws) =
        db.prepare_cached(sql)?.query_row([account.id], |row| row.try_into())?;
    let (name, ratings) = (account.name.clone(), ratings::of_player(db, account.id)?);
    Ok(Profile { name, bot: account.is_bot(), games, wins, draws, ratings })
}

/// A game under way has the hash of its dice, and not the secret.
pub fn record(db: &Connection, id: &GameId) -> Outcome<Value> {
    Ok(record_of(id, &games::by_id(db, id)?.1)?)
}

fn record_of(id: &GameId, events: &[Event]) -> Result<Value> {
    let game = OnlineGame::of_events(id.clone(), events).map_err(damaged)?;
    serde_json::from_str(&Form::Json.write(&game.saved(None))).map_err(damaged)
}

/// Private games are listed only for a player who asks for their own.
pub fn page(db: &Connection, filter: &GameFilter, asker: Option<PlayerId>) -> Outcome<GamePage> {
    let player = filter
        .player
        .as_ref()
        .map(|name| players::by_name(db, name))
        .transpose()?
        .map(|player| player.id);
    let game = filter.game.or(filter.rules.map(Rules::game)).map(GameName::name);
    // Each case has a statement of its own, so that it can use its own index.
    let (source, order) = match (player, game) {
        (Some(_), _) => (
            "seats JOIN games ON row = seats.game WHERE player = :player AND result IS NOT NULL
             AND (listed OR :is_own) AND coalesce(games.game = :game, 1)",
            "seats.finished",
        ),
        (None, Some(_)) => (
            "games WHERE listed AND game = :game AND coalesce(:player, :is_own) IS NOT NULL",
            "finished",
        ),
        (None, None) => {
            ("games WHERE listed AND coalesce(:game, :player, :is_own) IS NOT NULL", "finished")
        }
    };
    let (beyond, direction, edge) =
        if filter.newest_first { ("<", "DESC", i64::MAX) } else { (">", "ASC", 0) };
    let sql = format!(
        "SELECT DISTINCT row, {order} FROM {source} AND coalesce(rules = :rules, 1) AND {order} {beyond} :after
         ORDER BY {order} {direction} LIMIT {GAMES_A_PAGE}"
    );
    let values = named_params! {
        ":player": player,
        ":is_own": player.is_some() && player == asker,
        ":game": game,
        ":rules": filter.rules.map(|rules| rules.to_string()),
        ":after": filter.after.map_or(edge, |after| after.try_into().unwrap_or(i64::MAX)),
    };
    let rows: Vec<(i64, u64)> = all(db, &sql, values, |row| row.try_into())?;
    let games = rows.iter().filter_map(|&(row, _)| past_game(db, row, filter.records).transpose());
    Ok(GamePage { games: games.collect::<Result<_>>()?, next: rows.last().map(|last| last.1) })
}

fn past_game(db: &Connection, row: i64, with_record: bool) -> Result<Option<PastGame>> {
    let (heading, events) = games::load(db, row)?;
    let [Event::Started(start), .., Event::Ended(end)] = &events[..] else { return Ok(None) };
    Ok(Some(PastGame {
        record: with_record.then(|| record_of(&heading.id, &events)).transpose()?,
        id: heading.id,
        rules: start.rules,
        clock: start.clock,
        players: start.players.clone(),
        results: end.results.clone(),
        reason: end.reason,
        time: end.time,
    }))
}
