//! A bare WebSocket echo on the same stack as the server, and the same load on it.

use std::{
    cell::RefCell,
    env,
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Command, Stdio},
    rc::Rc,
    time::Duration,
};

use axum::{Router, extract::WebSocketUpgrade, routing::get, serve::ListenerExt};
use futures_util::{SinkExt, StreamExt};
use tokio::{
    net::TcpListener,
    task::JoinSet,
    time::{Instant, sleep, sleep_until},
};
use tokio_tungstenite::tungstenite::Message;

use super::{Sample, processor_seconds};
use crate::crowd;

pub const AS_ECHO: &str = "UR_BENCH_ECHO";
const MOVE: &str =
    r#"{"type":"command","game":"0123456789abcdef","kind":"move","after":42,"move":"3:0"}"#;

pub async fn serve() {
    let echo = async |upgrade: WebSocketUpgrade| {
        upgrade.read_buffer_size(1 << 10).write_buffer_size(0).on_upgrade(async |mut socket| {
            while let Some(Ok(frame)) = socket.recv().await {
                let _ = socket.send(frame).await;
            }
        })
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("{}", listener.local_addr().unwrap());
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    axum::serve(listener, Router::new().route("/ws", get(echo))).await.unwrap();
}

/// Two connections a game, which between them send one message a second.
pub async fn measure(games: usize, time: Duration) -> Sample {
    let mut echo = Command::new(env::current_exe().unwrap())
        .env(AS_ECHO, "1")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let address: SocketAddr = BufReader::new(echo.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap()
        .parse()
        .unwrap();
    let (delays, mut clients, period) =
        (Rc::new(RefCell::new(Vec::new())), JoinSet::new(), Duration::from_secs(2));
    let start = Instant::now();
    for index in 0..2 * games {
        let (mut socket, delays) = (crowd::connect(address).await.unwrap(), Rc::clone(&delays));
        let mut due = start + period.mul_f64(index as f64 / (2 * games) as f64);
        clients.spawn_local(async move {
            loop {
                sleep_until(due).await;
                socket.send(Message::text(MOVE)).await.unwrap();
                socket.next().await.unwrap().unwrap();
                delays.borrow_mut().push(due.elapsed());
                due += period;
            }
        });
    }
    sleep(2 * period).await;
    let before = (delays.take(), processor_seconds(echo.id())).1;
    sleep(time).await;
    let sample = Sample::new(delays.take(), time, echo.id(), before);
    clients.shutdown().await;
    echo.kill().and_then(|()| echo.wait()).unwrap();
    sample
}
