//! What the hub does for its games unasked: it restores them, runs their clocks, and trims their journal.

use std::time::{Duration, Instant};

use rusqlite::Result;
use tracing::warn;

use super::{Hub, live_game::LiveGame};
use crate::server::{
    database::{damaged, games, journal},
    referee::Referee,
};

/// The journal may have this many rows for each game, so that a game is seldom written again.
const ROWS_A_GAME: usize = 40;
const FEWEST_GAMES: usize = 25;
const MOST_REWRITTEN: usize = 20;
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// A finished game stays so long for a rematch, unless everyone leaves it.
const AFTERMATH: Duration = Duration::from_secs(600);

impl Hub {
    pub(super) fn restore_games(&mut self) -> Result<()> {
        self.games.clear();
        for (row, entries) in journal::of_games_under_way(&self.db)? {
            let loaded = entries.events().and_then(|events| games::complete(&self.db, row, events));
            let restored = loaded.and_then(|(heading, events)| {
                let (stored, absence) = (events.len(), self.gate.limits.absence());
                let referee = Referee::restore(
                    heading.id.clone(),
                    events,
                    heading.secret,
                    absence,
                    Instant::now(),
                );
                Ok(LiveGame::new(heading, referee.map_err(damaged)?, stored, None))
            });
            match restored {
                Ok(mut live) => {
                    live.first_place = entries.first;
                    live.ask_bot(&self.bots);
                    self.games.insert(live.heading.id.clone(), live);
                }
                Err(rusqlite::Error::FromSqlConversionFailure(.., cause)) => {
                    warn!("the game in row {row} cannot go on: {cause}")
                }
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }

    /// Keeps the journal short, however long a game lasts.
    pub(super) fn trim_journal(&mut self) -> Result<()> {
        let length = ROWS_A_GAME * self.games.len().max(FEWEST_GAMES);
        let too_early = journal::last_place(&self.db)? - length as i64;
        let left_behind = self
            .games
            .values_mut()
            .filter(|live| live.is_under_way() && live.first_place < too_early);
        for live in left_behind.take(MOST_REWRITTEN) {
            live.first_place =
                journal::append(&self.db, live.heading.row, &live.referee.events, 0)?;
        }
        let needed =
            self.games.values().filter(|live| live.is_under_way()).map(|live| live.first_place);
        journal::trim(&self.db, needed.min().unwrap_or(i64::MAX))
    }

    pub(super) fn pass_time(&mut self) -> Result<()> {
        let (mut changed, mut expired) = (Vec::new(), Vec::new());
        for (id, live) in self.games.iter_mut().filter(|(_, live)| live.next_look <= self.now) {
            live.referee.pass_time(self.now);
            live.next_look = self.now + live.referee.shortest_clock(self.now).min(BETWEEN_LOOKS);
            changed.extend((live.stored < live.referee.events.len()).then(|| id.clone()));
            if live.ended.is_some_and(|ended| self.now > ended + AFTERMATH) {
                expired.extend(live.followers.iter().map(|follower| (follower.0, id.clone())));
            }
        }
        changed.iter().try_for_each(|id| self.publish(id, false))?;
        expired.iter().try_for_each(|(peer, id)| self.unfollow(*peer, id, true))
    }
}
