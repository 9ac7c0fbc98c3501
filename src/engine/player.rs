//! An engine as a player. It has a process for each game that it is playing at once.

use std::{
    fmt,
    io::ErrorKind,
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use tracing::warn;

use super::{
    command::{EngineCommand, Protocol},
    conditions::{Conditions, TimeControl, Timing},
    connection::{Connection, Question},
    fault::Fault,
    idle,
    process::{Process, block_on},
};
use crate::{
    ai::{
        outsider::{Ask, Clocks, Outsider},
        stepwise::Stepwise,
    },
    games::{
        GameName, Move, Rules,
        erased::{AnySession, Erasable},
    },
    rules::Roll,
    session::Session,
    suggest::excerpt,
    wording::counted,
};

/// An engine's later forfeits are only counted.
const FORFEITS_TOLD: u64 = 3;

#[derive(Clone)]
pub struct Engine(Arc<Shared>);

struct Shared {
    number: u64,
    name: String,
    command: EngineCommand,
    /// Where it runs, if not in our own working folder.
    folder: Option<PathBuf>,
    /// Those that its idle processes have been told.
    rules: Option<Rules>,
    conditions: Conditions,
    forfeits: AtomicU64,
    is_stopped: AtomicBool,
    /// The game that it is playing a move at a time, at the terminal or in the window.
    single: Mutex<Option<SingleGame>>,
}

struct SingleGame {
    connection: Connection,
    /// The game up to its last move.
    known: AnySession,
    clocks: Clocks,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("`gtp:` is for othello, not {0}; other engines are `ugi:COMMAND`")]
    NotOthello(GameName),
    #[error("the engine `{}` {}", excerpt(&.0.to_string()), .1)]
    Failed(EngineCommand, Fault),
}

impl Engine {
    /// An engine that is not run until it has to move.
    pub fn new(name: &str, command: EngineCommand, conditions: Conditions) -> Self {
        Self(Arc::new(Shared::new(name.into(), command, conditions)))
    }

    /// Runs the engine, to find out that it answers. Without a `name`, it goes by its own.
    pub fn start(
        name: Option<&str>,
        command: EngineCommand,
        folder: Option<PathBuf>,
        (rules, conditions): (Rules, Conditions),
    ) -> Result<Self, StartError> {
        command.check_game(rules.game())?;
        let mut shared =
            Shared::new(name.map_or_else(|| command.stem(), String::from), command, conditions);
        (shared.folder, shared.rules) = (folder, Some(rules));
        let started = block_on(shared.launch(rules));
        let (connection, own) =
            started.map_err(|fault| StartError::Failed(shared.command.clone(), fault))?;
        let name = name.or(own.as_deref()).map(excerpt).filter(|name| !name.trim().is_empty());
        shared.name = name.unwrap_or(shared.name.clone());
        idle::keep(shared.number, connection);
        Ok(Self(shared.into()))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn command(&self) -> &EngineCommand {
        &self.0.command
    }

    /// The games of a series that it has forfeited.
    pub fn forfeits(&self) -> u64 {
        self.0.forfeits.load(Relaxed)
    }

    /// Ends its processes. A game under way ends at its next move.
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Relaxed);
        idle::end(self.0.number);
    }

    /// Its move in a game that is played a move at a time. After an undo it is told the game afresh.
    /// `timing` is for a game whose clocks are kept elsewhere.
    pub async fn choose(
        &self,
        session: &AnySession,
        roll: u8,
        timing: Option<Timing>,
    ) -> Result<Move, Fault> {
        let goes_on = |game: &SingleGame| {
            (game.known.game(), game.known.position_after(0))
                == (session.game(), session.position_after(0))
                && session.plays().starts_with(game.known.plays())
        };
        let earlier = self.0.single().take();
        let (mut connection, clocks) = match earlier.filter(goes_on) {
            Some(SingleGame { connection, clocks, .. }) => (connection, clocks),
            None => (self.0.connect(*session.game()).await?, Clocks::default()),
        };
        let mut known = session.unsealed();
        let Timing { time, mut clocks } =
            timing.unwrap_or(Timing { time: self.0.conditions.time, clocks });
        let chosen = Shared::ask(&mut connection, &known, roll, time, &mut clocks).await?;
        if known.play(roll, chosen).is_ok() {
            *self.0.single() = Some(SingleGame { connection, known, clocks });
        }
        Ok(chosen)
    }
}

impl EngineCommand {
    pub fn check_game(&self, game: GameName) -> Result<(), StartError> {
        let speaks = self.protocol == Protocol::Ugi || game == GameName::Othello;
        speaks.then_some(()).ok_or(StartError::NotOthello(game))
    }
}

impl Shared {
    fn new(name: String, command: EngineCommand, conditions: Conditions) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let (folder, rules, forfeits, is_stopped, single) = Default::default();
        let number = MADE.fetch_add(1, Relaxed);
        Self { number, name, command, folder, rules, conditions, forfeits, is_stopped, single }
    }

    fn single(&self) -> MutexGuard<'_, Option<SingleGame>> {
        self.single.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A new process that is ready for a game, and its name for itself.
    async fn launch(&self, rules: Rules) -> Result<(Connection, Option<String>), Fault> {
        let start = || {
            Process::start(
                &self.command,
                self.folder.as_deref(),
                &self.name,
                self.conditions.log.clone(),
            )
        };
        let process = start().or_else(|error| {
            if matches!(
                error.kind(),
                ErrorKind::NotFound | ErrorKind::PermissionDenied | ErrorKind::Other
            ) {
                return Err(error);
            }
            // The system may be short of files or processes, which is no fault of this engine's.
            idle::end_all();
            start()
        });
        let process = process.map_err(Fault::Unrunnable)?;
        let (mut connection, name) =
            Connection::open(process, self.command.protocol, rules).await?;
        connection.begin_game(self.conditions.time).await?;
        Ok((connection, name))
    }

    /// A process that is ready for a game. One that has failed between games is replaced at no cost.
    async fn connect(&self, rules: Rules) -> Result<Connection, Fault> {
        if self.rules == Some(rules)
            && let Some(mut connection) = idle::take(self.number)
            && connection.begin_game(self.conditions.time).await.is_ok()
        {
            return Ok(connection);
        }
        Ok(self.launch(rules).await?.0)
    }

    async fn ask(
        connection: &mut Connection,
        session: &AnySession,
        roll: u8,
        time: TimeControl,
        clocks: &mut Clocks,
    ) -> Result<Move, Fault> {
        let seat = session.to_move();
        let (chosen, seconds) =
            connection.choose(&Question { session, roll, time, clocks: *clocks }).await?;
        clocks[seat] = time.after(clocks[seat], seconds);
        Ok(chosen)
    }

    fn tell_forfeit(&self, fault: &Fault) {
        let told = self.forfeits.fetch_add(1, Relaxed) + 1;
        if told <= FORFEITS_TOLD && !self.is_stopped.load(Relaxed) {
            let last = if told == FORFEITS_TOLD {
                "; its further forfeits are not shown here"
            } else {
                ""
            };
            warn!("`{}` forfeits a game: it {fault}{last}", self.name);
        }
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // A command that stops its engines gives their forfeits in its result. A benchmark's have no such place.
        if *self.forfeits.get_mut() > 0 && !*self.is_stopped.get_mut() {
            warn!(
                "`{}` forfeited {} in all, each a win for its opponent",
                self.name,
                counted(*self.forfeits.get_mut(), "game")
            );
        }
        idle::end(self.number);
    }
}

/// An engine in one game of a series.
struct Seated {
    engine: Arc<Shared>,
    /// Both are `None` until it is first asked, and after a fault.
    game: Option<(Connection, AnySession)>,
}

impl Seated {
    async fn choose<G: Erasable>(
        &mut self,
        going: &Stepwise<G>,
        clocks: &mut Clocks,
    ) -> Result<G::Move, Fault> {
        let (game, engine) = (going.game, &self.engine);
        let (mut connection, mut session) = match self.game.take() {
            _ if engine.is_stopped.load(Relaxed) => return Err(Fault::Stopped),
            Some(known) => known,
            None => (engine.connect(game.into()).await?, Session::new(game.into())),
        };
        game.catch_up(&mut session, &going.turns);
        let chosen = Shared::ask(
            &mut connection,
            &session,
            going.roll.number(),
            engine.conditions.time,
            clocks,
        )
        .await?;
        self.game = Some((connection, session));
        Ok(game.own_move(chosen))
    }
}

impl Drop for Seated {
    fn drop(&mut self) {
        if let Some((connection, _)) =
            self.game.take().filter(|_| !self.engine.is_stopped.load(Relaxed))
        {
            idle::keep(self.engine.number, connection);
        }
    }
}

impl<G: Erasable> Outsider<G> for Engine {
    fn join(&self) -> Ask<G> {
        let mut seated = Seated { engine: Arc::clone(&self.0), game: None };
        Box::new(move |going, clocks| {
            block_on(seated.choose(going, clocks)).map_err(|fault| {
                seated.engine.tell_forfeit(&fault);
                fault.to_string()
            })
        })
    }
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        (&self.0.command, &self.0.folder) == (&other.0.command, &other.0.folder)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0.command, f)
    }
}
