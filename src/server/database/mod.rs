//! The SQLite file, its version, and its backup. Each file here holds the statements for one subject.

pub mod arena;
pub mod games;
pub mod history;
pub mod journal;
pub mod players;
pub mod ratings;

use std::{
    fs, io,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, Params, Row, TransactionBehavior, types::Type};

use crate::online::protocol::Refusal;

/// Each leads from the version before it to the next. A released one is never edited.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];
/// `UrSv`, by which the file is told from another program's database.
const APPLICATION: i32 = 0x5572_5376;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
}

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    /// A refusal is an answer, where a fault of the database spoils the whole transaction.
    pub fn split<T>(outcome: Outcome<T>) -> rusqlite::Result<Result<T, Refusal>> {
        match outcome {
            Ok(value) => Ok(Ok(value)),
            Err(Self::Refused(refusal)) => Ok(Err(refusal)),
            Err(Self::Database(cause)) => Err(cause),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("there is no server's database at {}", .0.display())]
    Missing(PathBuf),
    #[error("{} is not the database of an ur server, and is left as it is", .0.display())]
    Foreign(PathBuf),
    #[error("{} has format {}, which is newer than this program reads (format {}); update ur", .0.display(), .1, MIGRATIONS.len())]
    Newer(PathBuf, usize),
    #[error("{} is there already, and is left as it is; choose another name", .0.display())]
    Exists(PathBuf),
    #[error("cannot use {}: {}", .0.display(), .1)]
    Unusable(PathBuf, Box<dyn std::error::Error + Send + Sync>),
}

impl DatabaseError {
    pub fn at<E: std::error::Error + Send + Sync + 'static>(path: &Path) -> impl Fn(E) -> Self {
        |cause| Self::Unusable(path.into(), cause.into())
    }
}

pub fn open_or_create(path: &Path) -> Result<Connection, DatabaseError> {
    let create = || {
        let mut options = fs::File::options();
        // It holds the secrets of the dice of the games under way.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        options.append(true).create(true).open(path)
    };
    if !path.exists() {
        create().map_err(DatabaseError::at(path))?;
    }
    open(path)
}

/// Brings an older file up to date.
pub fn open(path: &Path) -> Result<Connection, DatabaseError> {
    if !path.is_file() {
        return Err(DatabaseError::Missing(path.into()));
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut db = Connection::open_with_flags(path, flags).map_err(DatabaseError::at(path))?;
    db.busy_handler(Some(wait_for_lock)).map_err(DatabaseError::at(path))?;
    let facts = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
    match db.query_row(facts, [], |row| <(i32, usize, u32)>::try_from(row)) {
        Ok((APPLICATION, version, _)) if version > MIGRATIONS.len() => {
            return Err(DatabaseError::Newer(path.into(), version));
        }
        Ok((APPLICATION, ..) | (0, 0, 0)) => {}
        Err(cause) if cause.sqlite_error_code() != Some(rusqlite::ErrorCode::NotADatabase) => {
            return Err(DatabaseError::at(path)(cause));
        }
        _ => return Err(DatabaseError::Foreign(path.into())),
    }
    prepare(&mut db).map_err(DatabaseError::at(path))?;
    Ok(db)
}

/// A busy server lets go of the lock only for moments, which SQLite's own growing waits would miss.
fn wait_for_lock(tries: i32) -> bool {
    std::thread::sleep(Duration::from_millis(1));
    tries < 20_000
}

fn prepare(db: &mut Connection) -> rusqlite::Result<()> {
    db.set_prepared_statement_cache_capacity(64);
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
         PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 16000000;",
    )?;
    let version =
        |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get::<_, usize>(0));
    if version(db)? == MIGRATIONS.len() {
        return Ok(());
    }
    let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    MIGRATIONS
        .iter()
        .skip(version(&change)?)
        .try_for_each(|migration| change.execute_batch(migration))?;
    change.pragma_update(None, "application_id", APPLICATION)?;
    change.pragma_update(None, "user_version", MIGRATIONS.len())?;
    change.commit()
}

/// Copies the database as it stands at one moment, while a server goes on writing. Returns the bytes.
pub fn back_up(db: &Connection, to: &Path) -> Result<u64, DatabaseError> {
    if to.symlink_metadata().is_ok() {
        return Err(DatabaseError::Exists(to.into()));
    }
    let copy = || {
        let folder = std::path::absolute(to)?.parent().map(PathBuf::from).unwrap_or_default();
        fs::create_dir_all(&folder)?;
        let draft = tempfile::Builder::new().prefix(".ur-").tempfile_in(folder)?;
        db.execute("VACUUM INTO ?", [draft.path().to_string_lossy()]).map_err(io::Error::other)?;
        draft.as_file().sync_all()?;
        io::Result::Ok(draft.persist_noclobber(to)?.metadata()?.len())
    };
    copy().map_err(DatabaseError::at(to))
}

fn run(db: &Connection, sql: &str, values: impl Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(values)
}

fn all<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

fn first<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Option<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.next().transpose()
}

/// The fault of a value that is stored, but makes no sense.
pub fn damaged(cause: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, cause.into())
}

fn parsed<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(
    row: &Row,
    column: usize,
) -> rusqlite::Result<T> {
    row.get::<_, String>(column)?.parse().map_err(damaged)
}
