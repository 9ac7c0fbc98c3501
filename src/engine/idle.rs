//! The engines' processes that are between games. There is a limit on them all together, so that a
//! tournament of many engines does not keep every one of them running on every thread.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::connection::Connection;

const MOST_IDLE: usize = 48;

/// Each with its engine's number, the longest idle first. None is dropped under the lock, because that
/// waits for its process.
fn all() -> MutexGuard<'static, VecDeque<(u64, Connection)>> {
    static IDLE: Mutex<VecDeque<(u64, Connection)>> = Mutex::new(VecDeque::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn take(engine: u64) -> Option<Connection> {
    let mut all = all();
    let place = all.iter().rposition(|(owner, _)| *owner == engine)?;
    Some(all.remove(place)?.1)
}

pub fn keep(engine: u64, connection: Connection) {
    let mut all = all();
    all.push_back((engine, connection));
    let oldest = (all.len() > MOST_IDLE).then(|| all.pop_front());
    drop(all);
    drop(oldest);
}

/// Frees what all the idle processes hold.
pub fn end_all() {
    let idle = std::mem::take(&mut *all());
    drop(idle);
}

pub fn end(engine: u64) {
    while take(engine).is_some() {}
}
