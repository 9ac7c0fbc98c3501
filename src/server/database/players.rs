//! Players, their tokens and their passwords.

use rusqlite::{Connection, Result, Row, params};
use sha2::{Digest, Sha256};

use super::{Outcome, all, arena, first, parsed, run};
use crate::{
    online::protocol::{Code, OWN_BOT, PlayerName, Refusal, Title, name_key},
    suggest::excerpt,
};

pub type PlayerId = i64;

const DELETED: &str = "deleted";
const RESERVED: [&str; 3] = ["server", DELETED, "you"];
const DAY: i64 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Person,
    /// A player who has ever signed in as a bot.
    Bot,
    Server,
    Arena,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub id: PlayerId,
    pub name: Title,
    pub kind: Kind,
    /// As argon2 writes it.
    pub password: Option<String>,
    pub is_banned: bool,
    pub is_deleted: bool,
}

impl Account {
    pub fn is_bot(&self) -> bool {
        self.kind != Kind::Person
    }

    pub fn is_hosted(&self) -> bool {
        matches!(self.kind, Kind::Server | Kind::Arena)
    }

    pub fn check_standing(&self) -> Result<(), Refusal> {
        match self {
            Self { is_deleted: true, .. } => {
                Err(Code::BadToken.because("this player has been deleted"))
            }
            Self { is_banned: true, name, .. } => {
                Err(Code::Banned.because(format!("`{name}` is banned from this server")))
            }
            _ => Ok(()),
        }
    }
}

const ACCOUNTS: &str = "SELECT id, name, kind, password, banned, key IS NULL FROM players";

fn account(row: &Row) -> Result<Account> {
    Ok(Account {
        id: row.get(0)?,
        name: parsed(row, 1)?,
        kind: parsed(row, 2)?,
        password: row.get(3)?,
        is_banned: row.get(4)?,
        is_deleted: row.get(5)?,
    })
}

pub fn by_id(db: &Connection, id: PlayerId) -> Result<Account> {
    db.prepare_cached(&format!("{ACCOUNTS} WHERE id = ?"))?.query_row([id], account)
}

pub fn find(db: &Connection, name: &str) -> Result<Option<Account>> {
    first(db, &format!("{ACCOUNTS} WHERE key = ?"), [name_key(name)], account)
}

pub fn by_name(db: &Connection, name: &str) -> Outcome<Account> {
    let missing = || Code::NotFound.because(format!("there is no player `{}`", excerpt(name)));
    Ok(find(db, name)?.ok_or_else(missing)?)
}

/// Everyone who signs in, by name.
pub fn everyone(db: &Connection) -> Result<Vec<Account>> {
    all(
        db,
        &format!("{ACCOUNTS} WHERE key IS NOT NULL AND kind IN ('person', 'bot') ORDER BY key"),
        [],
        account,
    )
}

pub fn add(db: &Connection, name: &str, kind: Kind) -> Result<Account> {
    // An arena agent is found through its owner and its rules.
    let key = (kind != Kind::Arena).then(|| name_key(name));
    run(
        db,
        "INSERT INTO players (name, key, kind) VALUES (?, ?, ?)",
        params![name, key, kind.to_string()],
    )?;
    by_id(db, db.last_insert_rowid())
}

pub fn own_bot(db: &Connection, agent: &str) -> Result<Account> {
    let name = format!("{agent}{OWN_BOT}");
    find(db, &name)?.map_or_else(|| add(db, &name, Kind::Server), Ok)
}

pub fn check_free(db: &Connection, name: &PlayerName, but_for: Option<PlayerId>) -> Outcome<()> {
    let is_reserved = RESERVED.iter().any(|reserved| name_key(reserved) == name_key(name));
    match find(db, name)?.filter(|holder| Some(holder.id) != but_for) {
        None if !is_reserved => Ok(()),
        Some(Account { name: held, password: Some(_), .. }) => Err(Code::PasswordNeeded
            .because(format!("the name `{held}` is taken; if it is yours, give its password"))
            .into()),
        holder => {
            let held = holder.map_or(name.to_string(), |holder| holder.name.to_string());
            Err(Code::NameTaken
                .because(format!("the name `{held}` is taken; choose another"))
                .into())
        }
    }
}

fn hash(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}

/// A token's player, and the whole days for which it has not been used.
pub fn of_token(db: &Connection, token: &str) -> Result<Option<(PlayerId, i64)>> {
    let sql = "SELECT player, (unixepoch() - used) / ? FROM tokens WHERE hash = ?";
    first(db, sql, params![DAY, hash(token)], |row| row.try_into())
}

/// Adds a token, or notes that it has been used.
pub fn keep_token(db: &Connection, token: &str, player: PlayerId) -> Result<()> {
    run(db, "REPLACE INTO tokens (hash, player) VALUES (?, ?)", params![hash(token), player])
        .map(drop)
}

pub fn mark_as_bot(db: &Connection, player: PlayerId) -> Result<()> {
    run(db, "UPDATE players SET kind = 'bot' WHERE id = ?", [player]).map(drop)
}

/// Changing a password ends every token but the one that did it.
pub fn set_password(db: &Connection, player: PlayerId, password: &str, token: &str) -> Result<()> {
    run(db, "UPDATE players SET password = ? WHERE id = ?", params![password, player])?;
    run(db, "DELETE FROM tokens WHERE player = ? AND hash != ?", params![player, hash(token)])?;
    revise(db)
}

pub fn rename(db: &Connection, player: PlayerId, name: &PlayerName) -> Outcome<()> {
    check_free(db, name, Some(player))?;
    arena::follow_rename(db, &by_id(db, player)?.name, name)?;
    run(
        db,
        "UPDATE players SET name = ?, key = ? WHERE id = ?",
        params![&**name, name_key(name), player],
    )?;
    Ok(revise(db)?)
}

pub fn ban(db: &Connection, player: PlayerId, is_banned: bool) -> Result<()> {
    run(db, "UPDATE players SET banned = ? WHERE id = ?", params![is_banned, player])?;
    revise(db)
}

/// Their games stay, for the sake of their opponents, under the name `deleted`.
pub fn delete(db: &Connection, player: PlayerId) -> Result<()> {
    arena::follow_rename(db, &by_id(db, player)?.name, DELETED)?;
    run(
        db,
        "UPDATE players SET name = ?, key = NULL, password = NULL WHERE id = ?",
        params![DELETED, player],
    )?;
    run(db, "DELETE FROM tokens WHERE player = ?", [player])?;
    run(db, "DELETE FROM ratings WHERE player = ?", [player])?;
    run(db, "DELETE FROM agents WHERE owner = ?", [player])?;
    revise(db)
}

fn revise(db: &Connection) -> Result<()> {
    run(db, "UPDATE revision SET number = number + 1", []).map(drop)
}

pub fn revision(db: &Connection) -> Result<i64> {
    db.prepare_cached("SELECT number FROM revision")?.query_row([], |row| row.get(0))
}
