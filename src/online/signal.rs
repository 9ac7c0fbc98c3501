//! What a connection tells its owner, on a desktop and in a browser alike.

use std::{sync::Arc, time::Duration};

use async_channel::Sender;
use tracing::debug;

use super::protocol::Message;
use crate::entropy::fresh_seed;

pub const BETWEEN_PINGS: Duration = Duration::from_secs(4);
/// A connection that has said nothing for so long is taken for dead.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(12);
const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub const CLOSED: &str = "the server has gone";
pub const SILENT: &str = "the server does not answer";

/// Called after each signal, for an owner that sleeps.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub enum Signal {
    /// Each connection has a way in of its own, so that nothing meant for the last one reaches it.
    Opened(Sender<String>),
    Heard(Box<Message>),
    Lost(String),
}

impl Signal {
    /// `None` for a message that is of no use to the owner.
    pub fn heard(text: &str) -> Option<Self> {
        let message = serde_json::from_str(text)
            .inspect_err(|cause| debug!("a message from the server is passed over: {cause}"));
        message
            .ok()
            .filter(|message| !matches!(message, Message::Pong))
            .map(Box::new)
            .map(Self::Heard)
    }
}

/// The waits between tries to connect.
#[derive(Default)]
pub struct Backoff(Duration);

impl Backoff {
    /// The wait after a connection that has lasted so long.
    pub fn after(&mut self, lasted: Duration) -> Duration {
        let doubled = LONGEST_WAIT.min(2 * self.0.max(FIRST_WAIT));
        self.0 = if lasted > LONGEST_SILENCE { FIRST_WAIT } else { doubled };
        // A server that comes back is not met by all its clients at once.
        self.0.mul_f64(0.5 + (fresh_seed() % 1_000) as f64 / 2e3)
    }
}
