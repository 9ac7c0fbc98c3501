//! The one thread that changes games, rooms and the database.
//!
//! It takes all the input that has come, carries it out in one transaction, and tells nobody anything
//! until that is committed. If the commit fails, it does what a restart would: it closes every
//! connection and reads the games again, and the clients come back to what was really kept.

mod live_game;
mod lobby;
mod peers;
mod play;
mod rooms;
mod sign_in;
mod upkeep;

use std::{
    collections::{BTreeMap, HashMap},
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError},
    },
    thread::sleep,
    time::{Duration, Instant},
};

use rusqlite::Connection;
use tokio::sync::oneshot;
use tracing::{error, info};

use self::{live_game::LiveGame, lobby::LobbySnapshot, peers::Peers, rooms::OpenRoom};
pub use self::{peers::PeerId, sign_in::Arrival};
use super::{
    bots::Bots,
    database::{Failure, Outcome, players},
    gate::Gate,
    socket::flood,
};
use crate::{
    online::protocol::{Code, GameId, Lobby, Message, Refusal, Request, RequestType},
    rules::Seat,
};

const TICK: Duration = Duration::from_millis(100);
const BETWEEN_CHORES: Duration = Duration::from_secs(1);
/// With more moves than this between chores, there is no spare time for the arena.
const BUSY_MOVES: u64 = 300;
const LARGEST_BATCH: usize = 512;
/// After a batch of this size the hub rests for a moment, in which another process can take the lock.
const BUSY_BATCH: usize = 8;
const REST: Duration = Duration::from_millis(1);
const AFTER_A_FAILURE: Duration = Duration::from_millis(250);

/// What is to be done once the transaction is committed.
pub type AfterCommit = Box<dyn FnOnce() + Send>;
pub type Write = Box<dyn FnOnce(&Connection) -> rusqlite::Result<AfterCommit> + Send>;

pub enum Input {
    Arrived(Box<Arrival>),
    Request(PeerId, Request),
    Left(PeerId),
    BotMove { game: GameId, number: u32, seat: Seat, name: String },
    Write(Write),
    Status(oneshot::Sender<Status>),
    Stop,
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub moves: u64,
    pub games: u64,
    pub refusals: u64,
    pub commits: u64,
    pub commit_time: Duration,
    pub failures: u64,
}

pub struct Status {
    pub lobby: Lobby,
    pub rooms: usize,
    pub games: usize,
    pub totals: Totals,
    /// Why the last write failed, until one succeeds.
    pub fault: Option<String>,
}

pub struct Hub {
    db: Connection,
    path: PathBuf,
    gate: Arc<Gate>,
    bots: Bots,
    peers: Peers,
    /// By the key of the name.
    rooms: BTreeMap<String, OpenRoom>,
    rooms_opened: u64,
    games: HashMap<GameId, LiveGame>,
    snapshot: LobbySnapshot,
    after_commit: Vec<AfterCommit>,
    /// Of the players, when the connections were last checked against them.
    revision: i64,
    /// When the batch in hand began.
    now: Instant,
    next_tick: Instant,
    next_chores: Instant,
    moves_at_chores: u64,
    totals: Totals,
    fault: Option<String>,
    /// Whether the games in memory may differ from those in the database.
    is_stale: bool,
    is_stopping: bool,
}

impl Hub {
    pub fn new(
        db: Connection,
        path: PathBuf,
        gate: Arc<Gate>,
        bots: Bots,
    ) -> rusqlite::Result<Self> {
        let now = Instant::now();
        let mut hub = Self {
            revision: players::revision(&db)?,
            db,
            path,
            gate,
            bots,
            peers: Peers::default(),
            rooms: BTreeMap::new(),
            rooms_opened: 0,
            games: HashMap::new(),
            snapshot: LobbySnapshot::default(),
            after_commit: Vec::new(),
            now,
            next_tick: now,
            next_chores: now,
            moves_at_chores: 0,
            totals: Totals::default(),
            fault: None,
            is_stale: false,
            is_stopping: false,
        };
        hub.restore_games()?;
        hub.do_chores();
        info!(games = hub.games.len(), "the games under way are restored");
        Ok(hub)
    }

    pub fn run(mut self, inputs: &Receiver<Input>) {
        while !self.is_stopping {
            let first = match inputs
                .recv_timeout(self.next_tick.saturating_duration_since(Instant::now()))
            {
                Err(RecvTimeoutError::Disconnected) => break,
                first => first.ok(),
            };
            let mut batch = Vec::new();
            for input in first.into_iter().chain(inputs.try_iter()).take(LARGEST_BATCH) {
                match input {
                    Input::Status(reply) => _ = reply.send(self.status()),
                    Input::Stop => self.is_stopping = true,
                    input => batch.push(input),
                }
            }
            let is_busy = batch.len() >= BUSY_BATCH;
            match catch_unwind(AssertUnwindSafe(|| self.transact(batch))) {
                Ok(Ok(())) => self.deliver(),
                Ok(Err(cause)) => self.recover(format!("the server cannot save: {cause}")),
                Err(_) => self.recover("the server met a fault of its own".into()),
            }
            if is_busy {
                sleep(REST);
            }
        }
        self.peers.close_all(&Code::Reconnect.because("the server is stopping"));
    }

    fn transact(&mut self, batch: Vec<Input>) -> rusqlite::Result<()> {
        self.now = Instant::now();
        if self.is_stale {
            self.restore_games()?;
            self.is_stale = false;
        }
        self.db.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
        let changes = self.db.total_changes();
        batch.into_iter().try_for_each(|input| self.take(input))?;
        if self.now >= self.next_tick {
            self.next_tick = self.now + TICK;
            self.pass_time()?;
            self.trim_journal()?;
            self.check_players()?;
            self.do_chores();
        }
        while let Some(peer) = self.peers.next_dropped() {
            self.part_with(peer, None)?;
        }
        let (began, has_written) = (Instant::now(), self.db.total_changes() != changes);
        self.db.prepare_cached("COMMIT")?.execute([])?;
        if has_written {
            self.totals.commits += 1;
            self.totals.commit_time += began.elapsed();
            self.fault = None;
        }
        Ok(())
    }

    fn deliver(&mut self) {
        self.peers.deliver();
        self.after_commit.drain(..).for_each(|action| action());
    }

    fn recover(&mut self, cause: String) {
        if self.fault.as_ref() != Some(&cause) {
            error!("{cause}");
        }
        let _ = self.db.execute_batch("ROLLBACK");
        self.peers.close_all(&Code::Storage.because(&cause));
        self.after_commit.clear();
        self.rooms.clear();
        self.totals.failures += 1;
        (self.fault, self.is_stale) = (Some(cause), true);
        sleep(AFTER_A_FAILURE);
    }

    fn do_chores(&mut self) {
        if self.now >= self.next_chores {
            self.next_chores = self.now + BETWEEN_CHORES;
            let moves =
                self.totals.moves - std::mem::replace(&mut self.moves_at_chores, self.totals.moves);
            self.gate.note_busy(moves > BUSY_MOVES);
            self.gate.forget_idle();
            self.gate.note_free_bytes(fs4::available_space(&self.path).unwrap_or(u64::MAX));
            self.post_lobby();
        }
    }

    fn take(&mut self, input: Input) -> rusqlite::Result<()> {
        match input {
            Input::Arrived(arrival) => self.admit(*arrival)?,
            Input::Left(peer) => self.part_with(peer, None)?,
            Input::BotMove { game, number, seat, name } => {
                self.play_for_bot(&game, seat, number, &name)?
            }
            Input::Write(write) => self.after_commit.push(write(&self.db)?),
            Input::Request(peer, request) if self.peers.get(peer).is_some() => {
                let (kind, game) = match &request {
                    Request::Command { game, .. } | Request::Follow { game, .. } => {
                        ((&request).into(), Some(game.clone()))
                    }
                    other => (RequestType::from(other), None),
                };
                if let Err(refusal) = Failure::split(self.grant(peer, request))? {
                    self.refuse(peer, Refusal { game, ..refusal.of(kind) })?;
                }
            }
            Input::Request(..) | Input::Status(_) | Input::Stop => {}
        }
        Ok(())
    }

    fn grant(&mut self, peer: PeerId, request: Request) -> Outcome<()> {
        match request {
            Request::Lobby => self.subscribe(peer),
            Request::Join(join) => self.join(peer, join)?,
            Request::Fill { bot } => self.fill(peer, &bot)?,
            Request::Leave => self.leave_room(peer),
            Request::Follow { game, after } => self.follow(peer, game, after)?,
            Request::Unfollow { game } => self.unfollow(peer, &game, true)?,
            Request::Command { game, command } => self.command(peer, &game, command)?,
            Request::Hello(_) | Request::Ping | Request::Query(_) => {}
        }
        Ok(())
    }

    fn refuse(&mut self, peer: PeerId, refusal: Refusal) -> rusqlite::Result<()> {
        self.totals.refusals += 1;
        self.peers.send(peer, &Message::Refused(refusal));
        match self.peers[peer].refusals.check() {
            Ok(()) => Ok(()),
            Err(_) => self.part_with(peer, Some(flood())),
        }
    }

    /// Takes a connection out of its room and its games, and closes it after this commit.
    fn part_with(&mut self, peer: PeerId, parting: Option<Refusal>) -> rusqlite::Result<()> {
        let Some(following) = self.peers.get(peer).map(|peer| peer.following.clone()) else {
            return Ok(());
        };
        self.leave_room(peer);
        following.iter().try_for_each(|game| self.unfollow(peer, game, false))?;
        self.peers.close(peer, parting);
        Ok(())
    }

    fn status(&self) -> Status {
        let games = self.games.values().filter(|live| live.is_under_way()).count();
        Status {
            lobby: self.lobby(),
            rooms: self.rooms.len(),
            games,
            totals: self.totals,
            fault: self.fault.clone(),
        }
    }
}
