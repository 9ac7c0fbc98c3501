//! Threads that give way to the games.

use std::{io, thread};

#[derive(Clone, Copy)]
pub enum Priority {
    Usual = 0,
    /// For work that someone is waiting on, but not against a clock.
    Low = 10,
    Spare = 19,
}

pub fn spawn(
    name: &str,
    priority: Priority,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new().name(name.into()).spawn(move || {
        // Only Linux has a niceness for each thread.
        #[cfg(target_os = "linux")]
        // SAFETY: it takes a number, and changes only how this thread is scheduled.
        unsafe {
            libc::nice(priority as i32);
        }
        #[cfg(not(target_os = "linux"))]
        let _ = priority;
        work();
    })
}
