//! A WebSocket on a thread of its own, which connects again whenever it is lost.

use std::{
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

use super::{
    protocol::{Request, to_json},
    signal::{BETWEEN_PINGS, Backoff, CLOSED, LONGEST_SILENCE, SILENT, Signal, Wake},
};
use crate::suggest::excerpt;

/// How long an owner that is leaving waits for its last messages to be sent.
const TO_CLOSE: Duration = Duration::from_millis(300);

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
        let mut backoff = Backoff::default();
        while !self.tell.is_closed() {
            let began = Instant::now();
            let Err(cause) = self.converse().await else { return };
            self.signal(Signal::Lost(cause)).await;
            sleep(backoff.after(began.elapsed())).await;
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
                        if let Some(signal) = Signal::heard(&text) {
                            self.signal(signal).await;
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
