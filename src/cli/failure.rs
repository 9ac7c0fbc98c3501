//! How a command ends when it does not succeed.

use std::{
    cell::OnceCell,
    fmt::Display,
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
    process::ExitCode,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anstyle::AnsiColor;
use anyhow::{Error, Result};
use tracing::{error, warn};

use crate::{
    lab::runs::RunError,
    storage::{atomic::WriteError, log::FILE_ONLY, transient},
    terminal::{self, Style},
};

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

/// A failure that is for the user to correct, which exits with 2.
pub fn bad_input(cause: impl Display) -> Error {
    BadInput(cause.to_string()).into()
}

pub fn run_failure(error: RunError) -> Error {
    match error {
        RunError::Write(_) | RunError::Busy(_) => error.into(),
        _ => bad_input(error),
    }
}

/// The message of the first panic, which on another thread sets off others.
#[derive(Debug, thiserror::Error)]
#[error("ur stopped on a fault of its own; the log in the data folder has the details: {0}")]
pub struct Panicked(pub String);

/// Turns a panic into an error, and leaves its details to the log file.
pub fn catch_panic(work: impl FnOnce() -> Result<()>) -> Result<()> {
    static FIRST: OnceLock<String> = OnceLock::new();
    panic::set_hook(Box::new(|panic| {
        FIRST.get_or_init(|| panic.payload_as_str().unwrap_or("no message").to_owned());
        error!(target: FILE_ONLY, "{panic}");
    }));
    let caught = panic::catch_unwind(AssertUnwindSafe(work));
    caught.unwrap_or_else(|_| Err(Panicked(FIRST.get().cloned().unwrap_or_default()).into()))
}

pub fn exit_status(result: Result<()>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    // The reader has what it wanted, as with `ur agents | head -1`.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    error!(target: FILE_ONLY, "{error:#}");
    let red = Style(AnsiColor::Red.on_default().bold());
    // With standard error gone too, only the exit status is left to tell.
    let _ = writeln!(terminal::stderr(), "{red}error:{red:#} {error:#}");
    ExitCode::from(if is_bad_input(&error) { 2 } else { 1 })
}

pub fn is_bad_input(error: &Error) -> bool {
    error.is::<BadInput>() || error.downcast_ref().is_some_and(WriteError::is_refusal)
}

thread_local! {
    /// Stands in for the signals, where a command runs on this thread for a caller in this process.
    pub static CALLERS_STOP: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

static IS_STOP_ASKED: AtomicBool = AtomicBool::new(false);
/// Whether the command looks for a stop, and so can be left to end by itself.
static IS_WATCHED: AtomicBool = AtomicBool::new(false);

/// Whether Ctrl-C, SIGTERM or SIGHUP has come. Until the first call, any of them ends the process at
/// once. From then on the caller is trusted to stop, and only a second one does that.
pub fn interrupted() -> bool {
    IS_WATCHED.store(true, Ordering::Relaxed);
    is_stop_asked()
}

/// As [`interrupted`], for a step that cannot promise that the rest of its command will stop too.
pub fn is_stop_asked() -> bool {
    IS_STOP_ASKED.load(Ordering::Relaxed)
        || cfg!(feature = "python")
            && CALLERS_STOP.with(|stop| stop.get().is_some_and(|stop| stop.load(Ordering::Relaxed)))
}

static ON_STOP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// As [`interrupted`], for a command that sleeps, and so must be told.
pub fn on_stop(stop: Box<dyn Fn() + Send + Sync>) {
    IS_WATCHED.store(ON_STOP.set(stop).is_ok(), Ordering::Relaxed);
}

pub fn listen_for_signals() {
    // `timeout` and a closing terminal each send their signal twice.
    const SAME_SIGNAL: Duration = Duration::from_millis(500);
    let mut first = None;
    let on_signal = move || {
        IS_STOP_ASKED.store(true, Ordering::Relaxed);
        let is_second = first.get_or_insert_with(Instant::now).elapsed() > SAME_SIGNAL;
        if is_second || !IS_WATCHED.load(Ordering::Relaxed) {
            transient::exit(1);
        }
        ON_STOP.get().into_iter().for_each(|stop| stop());
    };
    if let Err(cause) = on_each_signal(on_signal) {
        warn!("Ctrl-C will stop the work without tidying up: {cause}");
    }
}

#[cfg(unix)]
fn on_each_signal(mut act: impl FnMut() + Send + 'static) -> Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([libc::SIGINT, libc::SIGTERM])?;
    // `nohup` has set SIGHUP to be ignored, and then it stays so.
    // SAFETY: ignoring a signal runs no code of ours.
    if unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } != libc::SIG_IGN {
        signals.add_signal(libc::SIGHUP)?;
    }
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| act()))?;
    Ok(())
}

#[cfg(windows)]
fn on_each_signal(act: impl FnMut() + Send + 'static) -> Result<()> {
    Ok(ctrlc::set_handler(act)?)
}
