//! The server under load, on the loopback address. `docs/performance.md` gives the method.
//!
//! Its arguments choose among `latency`, `most`, `memory` and `kills`; with none it runs them all.

#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/online/crowd.rs"]
mod crowd;
#[cfg(target_os = "linux")]
mod load;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/online/server.rs"]
mod server;

fn main() {
    #[cfg(target_os = "linux")]
    load::main();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark reads /proc, and so needs Linux.");
}
