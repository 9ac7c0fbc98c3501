//! The server: the only referee of its games, with an SQLite file that holds all that it knows.
//!
//! One thread serves the sockets, and hands what they say to the [hub](hub), which owns the games and
//! the database on a thread of its own. Queries, bots and the arena run on threads of lower priority.

mod arena;
mod bots;
pub mod database;
mod gate;
mod hub;
mod limits;
mod listener;
mod queries;
mod referee;
mod routes;
mod socket;
mod store;
mod threads;
pub mod web;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket},
    path::PathBuf,
    sync::{Arc, mpsc},
    thread::JoinHandle,
};

use tokio::sync::oneshot;
use tracing::{info, warn};

pub use self::limits::Limits;
use self::{
    arena::Arena,
    bots::Bots,
    database::DatabaseError,
    gate::Gate,
    hub::{Hub, Input},
    listener::Listener,
    store::Store,
    threads::Priority,
};
use crate::{
    ai::pool,
    games::ur::{
        RuleSet,
        solve::{Solution, Tables},
    },
    storage::{DataFolder, lock::FileLock},
};

pub struct Config {
    pub listen: SocketAddr,
    pub database: PathBuf,
    /// Where the solved tables are.
    pub folder: DataFolder,
    /// The folder of the game for browsers.
    pub web: Option<PathBuf>,
    pub limits: Limits,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("another server is using {}", .0.display())]
    Busy(PathBuf),
    #[error(transparent)]
    Database(#[from] DatabaseError),
    #[error("cannot start the server: {0}")]
    System(#[from] io::Error),
}

/// What every connection can reach.
struct Shared {
    gate: Arc<Gate>,
    store: Store,
    arena: Arena,
    web: Option<PathBuf>,
}

/// It runs until it is dropped, which waits for the last commit and the goodbyes.
pub struct Server {
    address: SocketAddr,
    shared: Arc<Shared>,
    stop_listening: Option<oneshot::Sender<()>>,
    threads: Vec<JoinHandle<()>>,
    _lock: FileLock,
}

impl Server {
    pub fn start(
        Config { listen, database: path, folder, web, limits }: Config,
    ) -> Result<Self, StartError> {
        let lock = FileLock::take(&path).ok_or_else(|| StartError::Busy(path.clone()))?;
        let listener = Listener::bind(listen).map_err(|cause| StartError::Listen(listen, cause))?;
        let (address, writer) = (listener.address()?, database::open_or_create(&path)?);
        allow_many_sockets(limits.connections);

        let (gate, (inbox, inputs)) = (Arc::new(Gate::new(limits)), mpsc::channel());
        let (store, reader) = Store::start(inbox, database::open(&path)?)?;
        let bots = Bots::start(store.clone(), stored_tables(&folder), gate.limits.bot_movetime)?;
        let hub = Hub::new(writer, path.clone(), Arc::clone(&gate), bots)
            .map_err(DatabaseError::at(&path))?;
        let arena = Arena::start(store.clone(), Arc::clone(&gate))?;
        let shared = Arc::new(Shared { gate, store, arena, web });
        let (stop_listening, stopped) = oneshot::channel();
        let threads = vec![
            reader,
            listener.start(Arc::clone(&shared), stopped)?,
            threads::spawn("hub", Priority::Usual, move || hub.run(&inputs))?,
        ];
        info!(%address, database = %path.display(), "the server is listening");
        Ok(Self { address, shared, stop_listening: Some(stop_listening), threads, _lock: lock })
    }

    /// Where others find it, which for a server on every interface is its address on the local network.
    pub fn url(&self) -> String {
        let own = self.address.ip().is_unspecified().then(local_network_address).flatten();
        own.map_or_else(
            || self.url_here(),
            |own| format!("http://{}", SocketAddr::new(own, self.address.port())),
        )
    }

    /// Where a client on this machine finds it, whatever the network does.
    pub fn url_here(&self) -> String {
        let own = Some(self.address.ip()).filter(|own| !own.is_unspecified());
        format!(
            "http://{}",
            SocketAddr::new(own.unwrap_or(Ipv4Addr::LOCALHOST.into()), self.address.port())
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.arena.stop();
        self.shared.store.stop_reading();
        // The reader closes first. If both closed at once, each could leave the write-ahead log to the other.
        self.threads.drain(..1).for_each(|reader| _ = reader.join());
        self.shared.store.tell(Input::Stop);
        self.stop_listening = None;
        self.threads.drain(..).for_each(|thread| _ = thread.join());
        info!("the server has stopped");
    }
}

fn stored_tables(folder: &DataFolder) -> Vec<Solution> {
    let tables = Tables::new(folder, pool::start(None));
    // The smallest game is served by whichever of its rule set's tables is the largest.
    let find = |set: RuleSet| {
        let found = tables.find(set.standard().with_counters(1)?);
        found.inspect_err(|why| warn!("going on without a table: {why}")).ok()?
    };
    RuleSet::ALL.into_iter().filter_map(find).collect()
}

/// Connecting a UDP socket sends nothing, and has the system choose the interface that leads out.
fn local_network_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn allow_many_sockets(connections: u32) {
    #[cfg(unix)]
    match rlimit::increase_nofile_limit(u64::from(connections) + 100) {
        Ok(files) if files >= connections.into() => {}
        Ok(files) => info!("the system allows only {files} open files, and so fewer connections"),
        Err(cause) => info!("the limit on open files stays as it is: {cause}"),
    }
    #[cfg(not(unix))]
    let _ = connections;
}
