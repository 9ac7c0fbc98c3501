//! The load generator: pairs of players who play random moves, game after game, on one thread.
//!
//! Each remembers every event that it was told of, and after a lost connection asks for the whole
//! game again, to see that none has gone. The benchmark uses this too.

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    net::SocketAddr,
    rc::Rc,
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::{
    net::TcpStream,
    task::{JoinHandle, spawn_local},
    time::{Instant, sleep, sleep_until},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Error, Message, protocol::WebSocketConfig},
};

use super::server::{PATIENCE, Server};

/// All of the crowd comes from one address.
pub const FLAGS: &str = "--connections-per-address 100000 --rooms-per-address 100000 --connections 100000 \
                         --requests-per-second 100000 --names-per-hour 1000000";
const RULES: [&str; 6] = ["finkel", "connect4", "ludo", "checkers", "othello", "amazons"];

pub type Socket = WebSocketStream<TcpStream>;

pub async fn connect(server: SocketAddr) -> Result<Socket, Error> {
    let stream = TcpStream::connect(server).await?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().read_buffer_size(2 << 10);
    Ok(client_async_with_config(format!("ws://{server}/ws"), stream, Some(config)).await?.0)
}

pub fn run<T>(work: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    tokio::task::LocalSet::new().block_on(&runtime, work)
}

fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[derive(Default)]
pub struct Findings {
    /// From when each move was due to be sent until the opponent had it.
    pub delays: RefCell<Vec<Duration>>,
    pub finished: RefCell<HashSet<String>>,
    /// The events that were found again after a lost connection.
    pub checked: Cell<u64>,
    pub faults: RefCell<Vec<String>>,
}

/// One game's two players share this.
struct Table {
    next_move: Cell<Instant>,
    on_its_way: Cell<Option<Instant>>,
    moves: Cell<u64>,
}

pub struct Crowd {
    pub findings: Rc<Findings>,
    /// Between one game's moves.
    pub period: Rc<Cell<Duration>>,
    server: SocketAddr,
    tables: Vec<Rc<Table>>,
    players: Vec<JoinHandle<()>>,
}

impl Crowd {
    pub fn new(server: &Server, period: Duration) -> Self {
        Self {
            findings: Rc::default(),
            period: Rc::new(Cell::new(period)),
            server: server.address,
            tables: Vec::new(),
            players: Vec::new(),
        }
    }

    /// Returns once every game has had a move.
    pub async fn grow_to(&mut self, games: usize) {
        for index in self.tables.len()..games {
            // The games' moves are spread over the period.
            let offset = self.period.get().mul_f64((hash(index) % 1_000) as f64 / 1e3);
            let table = Rc::new(Table {
                next_move: Cell::new(Instant::now() + offset),
                on_its_way: Cell::new(None),
                moves: Cell::new(0),
            });
            for side in 0..2 {
                let (findings, period, table) =
                    (Rc::clone(&self.findings), Rc::clone(&self.period), Rc::clone(&table));
                let player = Player {
                    number: 2 * index + side,
                    findings,
                    period,
                    table,
                    game: None,
                    told: Vec::new(),
                    has_been_in: false,
                };
                self.players.push(spawn_local(player.run(self.server)));
            }
            self.tables.push(table);
            sleep(Duration::from_millis(u64::from(index % 2 == 0))).await;
        }
        self.until_all_have_moved(1).await;
    }

    pub async fn until_all_have_moved(&self, moves: u64) {
        let (goals, deadline): (Vec<_>, _) = (
            self.tables.iter().map(|table| table.moves.get() + moves).collect(),
            Instant::now() + PATIENCE,
        );
        while self.tables.iter().zip(&goals).any(|(table, &goal)| table.moves.get() < goal) {
            assert_eq!(*self.findings.faults.borrow(), [""; 0]);
            assert!(Instant::now() < deadline, "a game has not gone on");
            sleep(Duration::from_millis(10)).await;
        }
    }

    /// Kills the server at a moment that `round` fixes, and sees that every game goes on afterwards.
    pub async fn survive_a_kill(&self, server: &mut Server, round: u64) {
        sleep(Duration::from_micros(hash(round) % 200_000)).await;
        server.restart();
        // A move or two may have been on their way from the old server.
        self.until_all_have_moved(3).await;
    }

    /// Holds the database to what the players were told, and each rating to the games that made it.
    pub fn audit(&self, server: &Server) {
        assert_eq!(*self.findings.faults.borrow(), [""; 0]);
        let db = rusqlite::Connection::open(server.database()).unwrap();
        db.execute_batch("BEGIN").unwrap();
        let count = |sql: &str| db.query_row(sql, [], |row| row.get::<_, u64>(0)).unwrap();
        let mut is_finished =
            db.prepare("SELECT 1 FROM games WHERE id = ? AND finished IS NOT NULL").unwrap();
        assert!(self.findings.finished.borrow().iter().all(|id| is_finished.exists([id]).unwrap()));
        assert_eq!(
            db.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(),
            "ok"
        );
        let rated = count("SELECT count(rating_after) FROM seats");
        assert!(
            rated > 0
                && rated == count("SELECT count(result) FROM seats")
                && rated == count("SELECT sum(games) FROM ratings")
        );
        let breaks = "SELECT count(*) FROM (
            SELECT rating_before, lag(rating_after, 1, 1500.0) OVER (PARTITION BY player ORDER BY finished) AS earlier
            FROM seats WHERE rating_after IS NOT NULL) WHERE rating_before != earlier";
        let stale = "SELECT count(*) FROM ratings WHERE rating != (
            SELECT rating_after FROM seats WHERE seats.player = ratings.player AND rating_after IS NOT NULL ORDER BY finished DESC)";
        assert_eq!((count(breaks), count(stale)), (0, 0));
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        self.players.iter().for_each(JoinHandle::abort);
    }
}

struct Player {
    number: usize,
    findings: Rc<Findings>,
    period: Rc<Cell<Duration>>,
    table: Rc<Table>,
    /// The last game that it has been told of, and the hashes of its events.
    game: Option<String>,
    told: Vec<u64>,
    has_been_in: bool,
}

/// What a player knows of its game on one connection.
#[derive(Default)]
struct Progress {
    events: usize,
    has_dice: bool,
    commits: Vec<u64>,
    has_revealed: bool,
    has_sent_hash: bool,
    choice: Option<(Instant, Value)>,
    /// A game that began while it was cut off.
    next: Option<Value>,
}

async fn send(socket: &mut Socket, message: Value) -> Result<(), Error> {
    socket.send(Message::text(message.to_string())).await
}

/// Keeps one of a message's legal moves, at random. Parsing all of Amazons' would slow the generator.
fn with_one_move(text: &str) -> String {
    let Some((head, rest)) = text.split_once(r#""moves":["#) else { return text.into() };
    let (list, tail) = rest.split_once(']').unwrap();
    let start = list[..hash(head) as usize % list.len()].rfind(',').map_or(0, |comma| comma + 1);
    format!(r#"{head}"moves":[{}]{tail}"#, list[start..].split(',').next().unwrap())
}

impl Player {
    async fn run(mut self, server: SocketAddr) {
        loop {
            if let Ok(mut socket) = connect(server).await {
                let _ = self.play(&mut socket).await;
            }
            self.table.on_its_way.set(None);
            sleep(Duration::from_millis(20 + hash(self.number) % 100)).await;
        }
    }

    fn fault(&self, what: String) {
        self.findings.faults.borrow_mut().push(format!("player {}: {what}", self.number));
    }

    /// It is no secret, since the crowd does not check the dice.
    fn value(&self) -> String {
        format!("{:032x}", hash((self.number, &self.game)))
    }

    fn join(&self) -> Value {
        let pair = self.number / 2;
        json!({"type": "join", "room": format!("room {pair}"), "rules": RULES[pair % RULES.len()], "clock": "600+5"})
    }

    async fn play(&mut self, socket: &mut Socket) -> Result<(), Error> {
        let (name, token) = (format!("p{}", self.number), format!("{:032}", self.number));
        let hello = json!({"type": "hello", "version": 1, "name": name, "token": token, "bot": true, "moves": true, "client": "crowd", "again": self.has_been_in});
        send(socket, hello).await?;
        let mut progress = Progress::default();
        loop {
            let due = progress.choice.as_ref().map(|choice| choice.0);
            let frame = tokio::select! {
                frame = socket.next() => frame.ok_or(Error::ConnectionClosed)??,
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                    self.table.on_its_way.set(due);
                    send(socket, progress.choice.take().unwrap().1).await?;
                    continue;
                }
            };
            let Message::Text(text) = frame else { continue };
            let message: Value = serde_json::from_str(&with_one_move(&text)).unwrap();
            let reply = match message["type"].as_str().unwrap() {
                "welcome" => Some(self.pick_up(&message, &mut progress)),
                "game" => self.follow(&message, &mut progress),
                "waiting" => None,
                _ => {
                    self.fault(text.to_string());
                    None
                }
            };
            if let Some(reply) = reply {
                send(socket, reply).await?;
            }
        }
    }

    fn pick_up(&mut self, welcome: &Value, progress: &mut Progress) -> Value {
        self.has_been_in = true;
        let follow = |game: &str| json!({"type": "follow", "game": game});
        progress.next = welcome["games"][0]
            .as_str()
            .filter(|&game| Some(game) != self.game.as_deref())
            .map(follow);
        self.game
            .as_deref()
            .map(follow)
            .or_else(|| progress.next.take())
            .unwrap_or_else(|| self.join())
    }

    fn follow(&mut self, update: &Value, progress: &mut Progress) -> Option<Value> {
        let (id, seat, events) = (
            update["game"].as_str().unwrap(),
            update["seat"].as_u64().unwrap(),
            update["events"].as_array().unwrap(),
        );
        if self.game.as_deref() != Some(id) {
            if events.first().is_none_or(|first| first["number"] != 1) {
                return None;
            }
            (self.game, self.told, *progress) = (Some(id.into()), Vec::new(), Progress::default());
        }
        let mut has_ended = false;
        for event in events {
            self.remember(event, progress);
            match event["kind"].as_str().unwrap() {
                "started" => progress.has_dice = event["hash"].is_string(),
                "committed" => progress.commits.extend(event["seat"].as_u64()),
                "revealed" => progress.has_revealed |= event["seat"] == seat,
                "moved" if event["seat"] != seat && event == &events[0] => {
                    self.findings
                        .delays
                        .borrow_mut()
                        .extend(self.table.on_its_way.take().map(|due| due.elapsed()));
                    self.table.moves.set(self.table.moves.get() + 1);
                }
                "ended" => has_ended = true,
                _ => {}
            }
        }
        if progress.events < self.told.len() {
            self.fault(format!(
                "was told of {} events of {id}, and {} are left",
                self.told.len(),
                progress.events
            ));
        }
        if has_ended {
            self.findings.finished.borrow_mut().insert(id.into());
            progress.choice = None;
            return Some(progress.next.take().unwrap_or_else(|| self.join()));
        }
        self.plan_move(update, progress);
        self.share_in_dice(seat, progress)
    }

    fn remember(&mut self, event: &Value, progress: &mut Progress) {
        match self.told.get(progress.events) {
            Some(&told) if told != hash(event) => {
                self.fault(format!("an event has changed to {event}"))
            }
            Some(_) => self.findings.checked.set(self.findings.checked.get() + 1),
            None => self.told.push(hash(event)),
        }
        progress.events += 1;
        if event["number"] != progress.events {
            self.fault(format!("event {} is {event}", progress.events));
        }
    }

    fn plan_move(&self, update: &Value, progress: &mut Progress) {
        let Some(chosen) = update["choice"]["moves"].get(0) else { return };
        let (after, period, now) = (&update["choice"]["after"], self.period.get(), Instant::now());
        // A late answer misses its beat, and the next is on the game's own beat again.
        let late = now.saturating_duration_since(self.table.next_move.get());
        let due = self.table.next_move.get()
            + period * late.as_nanos().div_ceil(period.as_nanos()) as u32;
        self.table.next_move.set(due + period);

        progress.choice = Some((
            due,
            json!({"type": "command", "game": self.game, "kind": "move", "after": after, "move": chosen}),
        ));
    }

    fn share_in_dice(&self, seat: u64, progress: &mut Progress) -> Option<Value> {
        if progress.has_dice
            && !progress.commits.contains(&seat)
            && !std::mem::replace(&mut progress.has_sent_hash, true)
        {
            Some(
                json!({"type": "command", "game": self.game, "kind": "commit", "hash": hex::encode(Sha256::digest(self.value()))}),
            )
        } else if progress.commits.len() == 2
            && !std::mem::replace(&mut progress.has_revealed, true)
        {
            Some(
                json!({"type": "command", "game": self.game, "kind": "reveal", "value": self.value()}),
            )
        } else {
            None
        }
    }
}
