//! One WebSocket: it reads and checks what a client says, and writes what the hub has for it.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use axum::extract::ws::{Message as Frame, WebSocket};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use serde::Deserialize;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, interval_at, sleep, timeout, timeout_at},
};
use tokio_tungstenite::tungstenite;

use super::{
    Shared,
    gate::{Act, Source},
    hub::{Arrival, Input, PeerId},
    queries::{self, Asker},
};
use crate::{
    online::protocol::{
        Code, Command, Message, Query, Refusal, Request, RequestType, VERSION, to_json,
    },
    suggest::excerpt,
};

/// Of any message but an upload.
pub const MOST_BYTES: usize = 4 << 10;
/// A client that falls so many messages behind is closed, and can catch up when it is back.
const MOST_UNSENT: usize = 256;
/// The messages of play are slowed to this, and not refused, so that quick bots can meet.
const PLAYS_A_SECOND: NonZero<u32> = NonZero::new(1_000).unwrap();
const TO_CLOSE: Duration = Duration::from_millis(500);

/// Why a connection ends, if there is anyone left to tell.
type Parting = Option<Refusal>;

struct Conversation {
    socket: WebSocket,
    shared: Arc<Shared>,
    peer: PeerId,
    asker: Asker,
    allowance: DefaultDirectRateLimiter,
    pace: DefaultDirectRateLimiter,
}

pub fn flood() -> Refusal {
    Code::TooMany.because("too many messages")
}

pub async fn converse(socket: WebSocket, shared: Arc<Shared>, source: Source) {
    static PEERS: AtomicU64 = AtomicU64::new(0);
    let (allowance, pace) =
        (shared.gate.messages(), RateLimiter::direct(Quota::per_second(PLAYS_A_SECOND)));
    let (peer, asker) = (PEERS.fetch_add(1, Relaxed), Asker { source, player: None });
    let mut talk = Conversation { socket, shared, peer, asker, allowance, pace };
    let Err(parting) = talk.run().await;
    talk.shared.store.tell(Input::Left(peer));
    let _ = timeout(TO_CLOSE, talk.close(parting)).await;
}

impl Conversation {
    async fn run(&mut self) -> Result<std::convert::Infallible, Parting> {
        let patience = self.shared.gate.limits.patience();
        // Boxed, so that its room is not held for as long as the connection is.
        let mut outbox = Box::pin(self.greet(Instant::now() + patience)).await?;
        let (mut checks, mut heard) =
            (interval_at(Instant::now() + patience, patience), Instant::now());
        loop {
            tokio::select! {
                biased;
                text = outbox.recv() => self.write(Frame::text(text.ok_or(None)?)).await?,
                frame = self.socket.recv() => {
                    if let Some(request) = self.read(frame).await? {
                        self.pass_on(request).await?;
                    }
                    heard = Instant::now();
                }
                _ = checks.tick() => match heard.elapsed() {
                    silence if silence >= 3 * patience => return Err(Some(silent())),
                    silence if silence >= patience => self.write(Frame::Ping(Default::default())).await?,
                    _ => {}
                },
            }
        }
    }

    async fn greet(&mut self, deadline: Instant) -> Result<mpsc::Receiver<String>, Parting> {
        let refuse = |refusal: Refusal| Some(refusal.of(RequestType::Hello));
        let mut hello = loop {
            let frame = timeout_at(deadline, self.socket.recv()).await.map_err(|_| silent())?;
            match self.read(frame).await? {
                Some(Request::Hello(hello)) => break hello,
                Some(_) => {
                    return Err(Some(Code::Malformed.because("the first message is `hello`")));
                }
                None => {}
            }
        };
        if !(1..=VERSION).contains(&hello.version) {
            let cause = format!(
                "this server speaks version {VERSION} of the protocol, and not {}",
                hello.version
            );
            return Err(refuse(Code::Version.because(cause)));
        }
        let verified = match hello.name.clone().zip(hello.password.take()) {
            Some((name, password)) => {
                queries::verify(&self.shared, self.asker.source, name, &password)
                    .await
                    .map_err(refuse)?
            }
            None => None,
        };
        let ((sender, outbox), (reply, admitted)) =
            (mpsc::channel(MOST_UNSENT), oneshot::channel());
        let (peer, source, token) = (self.peer, self.asker.source, hello.token.clone());
        self.shared.store.tell(Input::Arrived(Box::new(Arrival {
            peer,
            source,
            hello,
            verified,
            sender,
            reply,
        })));
        let unavailable = |_| Code::Storage.because("the server cannot take anyone in just now");
        self.asker.player = admitted.await.map_err(unavailable)?.map_err(refuse)?.zip(token);
        Ok(outbox)
    }

    /// `None` for a frame that needs nothing more done.
    async fn read(
        &mut self,
        frame: Option<Result<Frame, axum::Error>>,
    ) -> Result<Option<Request>, Parting> {
        let too_large = || Code::TooLarge.because("that message is too large");
        let parsed = match frame.ok_or(None)? {
            Ok(Frame::Text(text)) => match parse(&text) {
                Ok(upload @ Request::Query(Query::Upload { .. })) => Ok(upload),
                _ if text.len() > MOST_BYTES => return Err(Some(too_large())),
                parsed => parsed,
            },
            Ok(Frame::Binary(_)) => {
                Err(Code::Malformed.because("a message is JSON, in a text frame"))
            }
            Ok(Frame::Ping(_) | Frame::Pong(_)) => return self.charge().map(|()| None),
            Ok(Frame::Close(_)) => return Err(None),
            Err(error) => {
                let is_too_large = matches!(
                    error.into_inner().downcast_ref(),
                    Some(tungstenite::Error::Capacity(_))
                );
                return Err(is_too_large.then(too_large));
            }
        };
        match parsed {
            Ok(request) => Ok(Some(request)),
            // Of what is not even a message, more is not worth reading.
            Err(refusal) if refusal.request.is_none_or(|request| request == RequestType::Hello) => {
                Err(Some(refusal))
            }
            Err(refusal) => {
                self.charge()?;
                self.say(&Message::Refused(refusal)).await.map(|()| None)
            }
        }
    }

    fn charge(&self) -> Result<(), Parting> {
        self.allowance.check().map_err(|_| Some(flood()))
    }

    async fn pass_on(&mut self, request: Request) -> Result<(), Parting> {
        use Command::{Commit, Move, Reveal};
        // The hub charges for any of these that it refuses.
        if matches!(
            request,
            Request::Join(_)
                | Request::Command { command: Move { .. } | Commit { .. } | Reveal { .. }, .. }
        ) {
            while self.pace.check().is_err() {
                sleep(Duration::from_millis(2)).await;
            }
        } else {
            self.charge()?;
        }
        match request {
            Request::Ping => self.say(&Message::Pong).await,
            Request::Hello(_) => Err(Some(Code::Malformed.because("a connection has one `hello`"))),
            Request::Query(query) => {
                let answer = match self.shared.gate.admit(Act::Request, self.asker.source) {
                    Ok(()) => Box::pin(queries::answer(&self.shared, &self.asker, query)).await,
                    Err(refusal) => Err(refusal),
                };
                self.say(&answer.map_or_else(
                    |refusal| Message::Refused(refusal.of(RequestType::Query)),
                    Message::Answer,
                ))
                .await
            }
            request => {
                self.shared.store.tell(Input::Request(self.peer, request));
                Ok(())
            }
        }
    }

    async fn say(&mut self, message: &Message) -> Result<(), Parting> {
        self.write(Frame::text(to_json(message))).await
    }

    async fn write(&mut self, frame: Frame) -> Result<(), Parting> {
        let written = timeout(self.shared.gate.limits.patience(), self.socket.send(frame)).await;
        written.map_err(|_| None)?.map_err(|_| None)
    }

    async fn close(&mut self, parting: Parting) -> Result<(), Parting> {
        if let Some(refusal) = parting {
            self.say(&Message::Refused(refusal)).await?;
        }
        self.write(Frame::Close(None)).await?;
        // A socket that is closed with input unread is reset, and its last words may be lost.
        while let Some(Ok(_)) = self.socket.recv().await {}
        Ok(())
    }
}

fn silent() -> Refusal {
    Code::Silent.because("the server has heard nothing for too long")
}

fn parse(text: &str) -> Result<Request, Refusal> {
    #[derive(Deserialize)]
    struct Envelope {
        r#type: RequestType,
    }
    let refusal = |cause: serde_json::Error| {
        // The cause may quote the whole of what was sent.
        let cause: Vec<_> = cause.to_string().split(' ').take(40).map(excerpt).collect();
        let request = serde_json::from_str::<Envelope>(text).ok().map(|envelope| envelope.r#type);
        Refusal {
            request,
            ..Code::Malformed.because(format!("that message cannot be read: {}", cause.join(" ")))
        }
    };
    // Reading a long list would take many times its size in memory, and no message has one.
    if text.len() > MOST_BYTES {
        return parse_upload(text).map_err(refusal);
    }
    serde_json::from_str(text).map_err(refusal)
}

fn parse_upload(text: &str) -> serde_json::Result<Request> {
    #[derive(Deserialize)]
    struct Upload {
        rules: crate::games::Rules,
        file: String,
    }
    serde_json::from_str(text)
        .map(|Upload { rules, file }| Request::Query(Query::Upload { rules, file }))
}
