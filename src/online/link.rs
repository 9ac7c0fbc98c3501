//! A WebSocket on a thread of its own, which connects again whenever it is lost.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use async_channel::{Receiver, Sender};
use futures_util::{SinkExt, StreamExt};
use tokio::time::{Instant, interval, sleep, timeout};
use tokio_tungstenite::{
    connect_async_with_config,
    tungstenite::{Error, Message as Frame, protocol::WebSocketConfig},
};
use tracing::debug;

use super::protocol::{Message, Request, to_json};
use crate::{entropy::fresh_seed, suggest::excerpt};

const BETWEEN_PINGS: Duration = Duration::from_secs(4);
/// A connection that has said nothing for so long is taken for dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(12);
const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// How long an owner that is leaving waits for its last messages to be sent.
const TO_CLOSE: Duration = Duration::from_millis(300);

/// Called after each signal, for an owner that sleeps.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub enum Signal {
    /// Each connection has a way in of its own, so that nothing meant for the last one reaches it.
    Opened(Sender<String>),
    Heard(Box<Message>),
    Lost(String),
}

pub struct Connection {
    pub signals: Receiver<Signal>,
    /// Closed to end the thread.
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Connection {
    pub fn open(url: String, wake: Wake) -> std::io::Result<Self> {
        let ((tell, signals), (stop, stopped)) =
            (async_channel::bounded(1024), async_channel::bounded::<()>(1));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let keep = move || {
            let stop = async {
                let _ = stopped.recv().await;
                sleep(TO_CLOSE).await;
            };
            runtime.block_on(async {
                tokio::select! {
                    () = Line { url, tell, wake }.keep_up() => {}
                    () = stop => {}
                }
            });
            // A name that is being looked up would otherwise be waited for.
            runtime.shutdown_background();
        };
        Ok(Self {
            signals,
            stop,
            thread: Some(thread::Builder::new().name("link".into()).spawn(keep)?),
        })
    }

    /// Waits for what has been sent to leave, for an owner that is about to exit.
    pub fn close(mut self) {
        let thread = self.thread.take();
        drop(self);
        thread.into_iter().for_each(|thread| _ = thread.join());
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.signals.close();
        self.stop.close();
    }
}

struct Line {
    url: String,
    tell: Sender<Signal>,
    wake: Wake,
}

impl Line {
    async fn signal(&self, signal: Signal) {
        if self.tell.send(signal).await.is_ok() {
            (self.wake)();
        }
    }

    async fn keep_up(self) {
        let mut wait = FIRST_WAIT;
        while !self.tell.is_closed() {
            let began = Instant::now();
            let Err(cause) = self.converse().await else { return };
            self.signal(Signal::Lost(cause)).await;
            wait = if began.elapsed() > LONGEST_SILENCE {
                FIRST_WAIT
            } else {
                LONGEST_WAIT.min(2 * wait)
            };
            // A server that comes back is not met by all its clients at once.
            sleep(wait.mul_f64(0.5 + (fresh_seed() % 1_000) as f64 / 2e3)).await;
        }
    }

    /// Succeeds once the owner has nothing more to send.
    async fn converse(&self) -> Result<(), String> {
        let config = WebSocketConfig::default().read_buffer_size(16 << 10);
        let (mut socket, _) =
            in_time(connect_async_with_config(&self.url, Some(config), true)).await?;
        let (sender, outgoing) = async_channel::unbounded();
        self.signal(Signal::Opened(sender)).await;
        let (mut pings, mut heard) = (interval(BETWEEN_PINGS), Instant::now());
        pings.reset();
        loop {
            tokio::select! {
                biased;
                text = outgoing.recv() => match text {
                    Ok(text) => in_time(socket.send(Frame::text(text))).await?,
                    Err(_) => return in_time(socket.close(None)).await,
                },
                frame = socket.next() => match frame.ok_or(CLOSED)?.map_err(explain)? {
                    Frame::Text(text) => {
                        match serde_json::from_str(&text) {
                            Ok(Message::Pong) => {}
                            Ok(message) => self.signal(Signal::Heard(Box::new(message))).await,
                            Err(cause) => debug!("a message from the server is passed over: {cause}"),
                        }
                        heard = Instant::now();
                    }
                    Frame::Close(_) => return Err(CLOSED.into()),
                    _ => {}
                },
                _ = pings.tick() => match heard.elapsed() {
                    silence if silence > LONGEST_SILENCE => return Err(SILENT.into()),
                    _ => in_time(socket.send(Frame::text(to_json(&Request::Ping)))).await?,
                },
            }
        }
    }
}

const CLOSED: &str = "the server has gone";
const SILENT: &str = "the server does not answer";

async fn in_time<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, String> {
    timeout(LONGEST_SILENCE, work).await.map_err(|_| SILENT)?.map_err(explain)
}

fn explain(error: Error) -> String {
    match error {
        Error::Io(cause) if cause.kind() == std::io::ErrorKind::ConnectionRefused => {
            "no server is listening there".into()
        }
        Error::Io(cause)
            if cause.get_ref().is_some_and(|cause| {
                matches!(cause.downcast_ref(), Some(rustls::Error::InvalidMessage(_)))
            }) =>
        {
            "it does not speak TLS; try http:// in place of https://".into()
        }
        Error::Io(cause) => cause.to_string(),
        Error::Http(reply) if reply.status().as_u16() == 429 => excerpt(
            String::from_utf8_lossy(reply.body().as_deref().unwrap_or(b"it is too busy")).trim(),
        ),
        Error::Http(reply) => format!("it answers {}, and not as a server of ur", reply.status()),
        Error::Protocol(_) | Error::ConnectionClosed => CLOSED.into(),
        other => other.to_string(),
    }
}
