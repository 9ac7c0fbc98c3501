//! What `link.rs` is in a browser: a WebSocket of the page's, which connects again whenever it is lost.

use std::{io, time::Duration};

use async_channel::{Receiver, Sender};
use bevy_tasks::futures_lite::FutureExt;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_time::Instant;

use super::{
    protocol::{Request, to_json},
    signal::{BETWEEN_PINGS, Backoff, CLOSED, LONGEST_SILENCE, SILENT, Signal, Wake},
};

#[wasm_bindgen(raw_module = "./socket.js")]
extern "C" {
    type Socket;

    #[wasm_bindgen(constructor)]
    fn new(url: &str, on_event: &Closure<dyn Fn(String, String)>) -> Socket;
    #[wasm_bindgen(method)]
    fn send(this: &Socket, text: &str);
    #[wasm_bindgen(method)]
    fn close(this: &Socket);
}

#[wasm_bindgen(raw_module = "./timers.js")]
extern "C" {
    #[wasm_bindgen(js_name = sleep)]
    fn timer(milliseconds: f64) -> js_sys::Promise;
}

async fn sleep(time: Duration) {
    let _ = JsFuture::from(timer(1e3 * time.as_secs_f64())).await;
}

enum Event {
    Opened,
    Heard(String),
    Failed(String),
    /// The owner's next message, or `None` once it has no more.
    Outgoing(Option<String>),
    PingIsDue,
}

/// Dropping it ends the connection, once what has been sent has left.
pub struct Connection {
    pub signals: Receiver<Signal>,
}

impl Connection {
    pub fn open(url: String, wake: Wake) -> io::Result<Self> {
        let (sender, signals) = async_channel::unbounded();
        spawn_local(async move {
            let tell = |signal| sender.try_send(signal).map(|()| wake()).is_ok();
            let mut backoff = Backoff::default();
            while !sender.is_closed() {
                let began = Instant::now();
                let Err(cause) = converse(&url, &tell).await else { return };
                tell(Signal::Lost(cause));
                sleep(backoff.after(began.elapsed())).await;
            }
        });
        Ok(Self { signals })
    }

    pub fn close(self) {}
}

/// Succeeds once the owner has nothing more to send. `tell` returns whether it is still there.
async fn converse(url: &str, tell: &impl Fn(Signal) -> bool) -> Result<(), String> {
    let (report, events) = async_channel::unbounded();
    let ticks = report.clone();
    spawn_local(async move {
        while !ticks.is_closed() {
            sleep(BETWEEN_PINGS).await;
            let _ = ticks.try_send(Event::PingIsDue);
        }
    });
    let on_event = Closure::new(move |kind: String, text: String| {
        let _ = report.try_send(match &*kind {
            "open" => Event::Opened,
            "message" => Event::Heard(text),
            _ => {
                Event::Failed(Some(text).filter(|cause| !cause.is_empty()).unwrap_or(CLOSED.into()))
            }
        });
    });
    let socket = Socket::new(url, &on_event);
    let ended = relay(&socket, &events, tell).await;
    socket.close();
    ended
}

async fn relay(
    socket: &Socket,
    events: &Receiver<Event>,
    tell: &impl Fn(Signal) -> bool,
) -> Result<(), String> {
    let (sender, outgoing) = async_channel::unbounded();
    let (mut sender, mut unanswered): (Option<Sender<String>>, _) = (Some(sender), 0);
    loop {
        let incoming = async { events.recv().await.unwrap_or(Event::Outgoing(None)) };
        match async { Event::Outgoing(outgoing.recv().await.ok()) }.or(incoming).await {
            Event::Opened => _ = sender.take().map(Signal::Opened).map(tell),
            Event::Heard(text) => (unanswered, _) = (0, Signal::heard(&text).map(tell)),
            Event::Failed(cause) => return Err(cause),
            Event::Outgoing(Some(text)) => socket.send(&text),
            Event::Outgoing(None) => return Ok(()),
            // Pings are counted, and not seconds, because a phone stops a page that is out of sight.
            Event::PingIsDue if unanswered * BETWEEN_PINGS >= LONGEST_SILENCE => {
                return Err(SILENT.into());
            }
            Event::PingIsDue => {
                unanswered += 1;
                socket.send(&to_json(&Request::Ping));
            }
        }
    }
}
