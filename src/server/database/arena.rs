//! The arena's agents and their matches. An agent is a player too, whose name is `STEM@OWNER`.

use rusqlite::{Connection, Result, params};

use super::{
    Outcome, all, first, parsed,
    players::{self, Account, Kind, PlayerId},
    run,
};
use crate::{
    agents::{AgentFile, ladder::Rating},
    games::Rules,
    lab::tally::Tally,
    online::protocol::{Arena, Code, Entrant, Title, name_key},
    server::Limits,
    storage::names::portable_stem,
    suggest::excerpt,
};

/// A match. Without a rival, it was against the built-in agent that fixes the scale.
pub struct Duel {
    pub agent: PlayerId,
    pub rival: Option<PlayerId>,
    pub tally: Tally,
}

const ENTRANTS: &str = "agents JOIN players AS agent ON agent.id = player
                        JOIN players AS maker ON maker.id = owner WHERE NOT maker.banned";

/// It takes the place of the owner's agent of the same name and rules, and is ranked afresh.
pub fn enter(
    db: &Connection,
    owner: PlayerId,
    rules: Rules,
    (file, text): (&AgentFile, &str),
    limits: &Limits,
) -> Outcome<Title> {
    let (maker, stem, rules) =
        (players::by_id(db, owner)?, portable_stem(&file.name), rules.to_string());
    maker.check_standing()?;
    let sql = "SELECT count(*), count(*) FILTER (WHERE owner = ?1) FROM agents WHERE (owner, rules, stem) != (?1, ?2, ?3)";
    let (others, own): (u32, u32) =
        db.prepare_cached(sql)?.query_row(params![owner, rules, stem], |row| row.try_into())?;
    if others >= limits.agents {
        return Err(Code::TooMany
            .because(format!("the arena is full: it takes {} agents", limits.agents))
            .into());
    } else if own >= limits.agents_per_player {
        return Err(Code::TooMany
            .because(format!("a player may have {own} agents here; withdraw one first"))
            .into());
    }
    run(
        db,
        "DELETE FROM agents WHERE (owner, rules, stem) = (?, ?, ?)",
        params![owner, rules, stem],
    )?;
    let agent = players::add(db, &format!("{stem}@{}", maker.name), Kind::Arena)?;
    let sql = "INSERT INTO agents (player, owner, rules, stem, about) VALUES (?, ?, ?, ?, ?)";
    run(db, sql, params![agent.id, owner, rules, stem, &*file.about])?;
    run(db, "INSERT INTO agent_files VALUES (?, ?)", params![agent.id, text])?;
    Ok(agent.name)
}

/// An agent, and its owner.
pub fn find(db: &Connection, rules: Rules, name: &str) -> Outcome<(Account, PlayerId)> {
    let (stem, owner) = name.split_once('@').unwrap_or((name, ""));
    let sql = format!(
        "SELECT player, owner FROM {ENTRANTS} AND rules = ? AND stem = ? AND maker.key = ?"
    );
    let found =
        first(db, &sql, [rules.to_string(), stem.to_lowercase(), name_key(owner)], |row| {
            row.try_into()
        })?;
    let missing = || {
        Code::NotFound.because(format!(
            "the arena of {rules} has no agent `{}`; its names are AGENT@OWNER",
            excerpt(name)
        ))
    };
    let (agent, owner) = found.ok_or_else(missing)?;
    Ok((players::by_id(db, agent)?, owner))
}

pub fn withdraw(db: &Connection, agent: PlayerId) -> Result<()> {
    run(db, "DELETE FROM agents WHERE player = ?", [agent]).map(drop)
}

/// Those that have been withdrawn are renamed too, because past games name them.
pub(super) fn follow_rename(db: &Connection, old: &str, new: &str) -> Result<()> {
    let sql = "UPDATE players SET name = substr(name, 1, instr(name, '@')) || ?2
               WHERE kind = 'arena' AND substr(name, instr(name, '@') + 1) = ?1";
    run(db, sql, [old, new]).map(drop)
}

/// `None` once it has been withdrawn.
pub fn file(db: &Connection, agent: PlayerId) -> Result<Option<String>> {
    first(db, "SELECT text FROM agent_files WHERE player = ?", [agent], |row| row.get(0))
}

pub fn standings(db: &Connection, rules: Rules) -> Result<Arena> {
    let sql = format!(
        "SELECT agent.name, maker.name, about, rating, margin, games FROM {ENTRANTS} AND rules = ?
         ORDER BY rating DESC NULLS LAST"
    );
    let agents = all(db, &sql, [rules.to_string()], |row| {
        let (name, owner, about) = (parsed(row, 0)?, parsed(row, 1)?, parsed(row, 2)?);
        Ok(Entrant {
            name,
            owner,
            about,
            rating: row.get(3)?,
            margin: row.get(4)?,
            games: row.get(5)?,
        })
    })?;
    Ok(Arena { rules, agents })
}

pub fn rule_sets(db: &Connection) -> Result<Vec<Rules>> {
    all(db, "SELECT DISTINCT rules FROM agents", [], |row| parsed(row, 0))
}

/// The earliest first.
pub fn entrants(db: &Connection, rules: Rules) -> Result<Vec<PlayerId>> {
    all(
        db,
        &format!("SELECT player FROM {ENTRANTS} AND rules = ? ORDER BY player"),
        [rules.to_string()],
        |row| row.get(0),
    )
}

pub fn duels(db: &Connection, rules: Rules) -> Result<Vec<Duel>> {
    let sql = "SELECT agent, rival, duels.games, wins, losses, distinct_games FROM agents JOIN duels ON agent = player WHERE rules = ?";
    all(db, sql, [rules.to_string()], |row| {
        let tally = Tally {
            games: row.get(2)?,
            wins: [row.get(3)?, row.get(4)?],
            distinct: row.get(5)?,
            ..Tally::default()
        };
        Ok(Duel { agent: row.get(0)?, rival: row.get(1)?, tally })
    })
}

/// A match is dropped if either agent has been withdrawn meanwhile.
pub fn add_duel(db: &Connection, Duel { agent, rival, tally }: &Duel) -> Result<()> {
    let sql = "INSERT INTO duels SELECT player, ?2, ?3, ?4, ?5, ?6 FROM agents
               WHERE player = ?1 AND (?2 IS NULL OR EXISTS (SELECT 1 FROM agents WHERE player = ?2))";
    run(db, sql, params![agent, rival, tally.games, tally.wins[0], tally.wins[1], tally.distinct])
        .map(drop)
}

pub fn rank(db: &Connection, agent: PlayerId, rating: Rating, games: u64) -> Result<()> {
    let sql = "UPDATE agents SET rating = ?, margin = ?, games = ? WHERE player = ?";
    run(db, sql, params![rating.points, rating.margin, games, agent]).map(drop)
}
