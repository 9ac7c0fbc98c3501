//! Runs our work for Python: without the GIL, with Ctrl-C, and with errors as exceptions.

use std::{
    ffi::OsString,
    process::{self, ExitCode},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::{Error, Result};
use pyo3::{
    exceptions::{PyRuntimeError, PyValueError},
    prelude::*,
};

use crate::{
    cli::{
        self,
        failure::{CALLERS_STOP, is_bad_input},
    },
    games::Rules,
    terminal::harmless,
};

const BETWEEN_CHECKS: Duration = Duration::from_millis(50);
/// As much as a program's main thread has, where the commands otherwise run.
const STACK_BYTES: usize = 8 << 20;

pub fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(harmless(&cause.to_string()))
}

fn exception(error: Error) -> PyErr {
    let text = format!("{error:#}");
    if is_bad_input(&error) { value_error(text) } else { PyRuntimeError::new_err(harmless(&text)) }
}

pub fn parse_rules(text: &str) -> PyResult<Rules> {
    text.parse().map_err(value_error)
}

/// Does `work` on a thread of its own. On Ctrl-C its flag is set, and `KeyboardInterrupt` is raised once
/// it has returned.
pub fn interruptibly<T: Send>(
    py: Python,
    work: impl FnOnce(&AtomicBool) -> Result<T> + Send,
) -> PyResult<T> {
    static FIRST_USER: OnceLock<u32> = OnceLock::new();
    if *FIRST_USER.get_or_init(process::id) != process::id() {
        return Err(PyRuntimeError::new_err(
            "urlab's threads do not survive a fork; start workers with multiprocessing.get_context('spawn')",
        ));
    }
    let stop = Arc::new(AtomicBool::new(false));
    py.detach(|| {
        thread::scope(|scope| {
            let ((sender, receiver), stop) = (mpsc::channel(), &stop);
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                CALLERS_STOP.with(|own| _ = own.set(Arc::clone(stop)));
                let _ = sender.send(work(stop));
            })?;
            loop {
                match receiver.recv_timeout(BETWEEN_CHECKS) {
                    Ok(result) => return result.map_err(exception),
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("urlab stopped on a fault of its own"));
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                }
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
        })
    })
}

/// Runs a command, and gives its JSON. As everywhere here, `words` begin with the program's name.
#[pyfunction]
pub fn call(py: Python, words: Vec<OsString>) -> PyResult<String> {
    interruptibly(py, |_| Ok(cli::call(&words)?.to_string()))
}

/// Is the `ur` command, and gives its exit status.
#[pyfunction]
pub fn main(py: Python, words: Vec<OsString>) -> u8 {
    let status = py.detach(|| cli::run(&words));
    (0..=2).find(|&code| ExitCode::from(code) == status).unwrap_or(1)
}
