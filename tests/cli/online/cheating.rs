//! A server that cheats at the dice, and the client that notices.
//!
//! The cheat stands between `ur join` and a real server, and rewrites what the client is told.

use std::net::SocketAddr;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::net::TcpListener;
use tokio_tungstenite::{accept_async, tungstenite::Message};

use super::{Server, Shell, crowd};

const OTHER: &str = "0123456789abcdef0123456789abcdef";

async fn relay(
    listener: TcpListener,
    server: SocketAddr,
    mut rewrite: impl FnMut(&mut Value),
) -> Option<()> {
    let mut client = accept_async(listener.accept().await.ok()?.0).await.ok()?;
    let mut server = crowd::connect(server).await.ok()?;
    loop {
        tokio::select! {
            frame = client.next() => server.send(frame?.ok()?).await.ok()?,
            frame = server.next() => {
                let Message::Text(text) = frame?.ok()? else { continue };
                let mut message: Value = serde_json::from_str(&text).unwrap();
                message.get_mut("events").and_then(Value::as_array_mut).into_iter().flatten().for_each(&mut rewrite);
                client.send(Message::text(message.to_string())).await.ok()?;
            }
        }
    }
}

/// The client's status, its word on the dice, and what it has said.
fn play_against(rewrite: impl FnMut(&mut Value)) -> (i32, Value, String) {
    let (server, shell) = (Server::start(""), Shell::new());
    let (status, json, said) = crowd::run(async {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = shell
            .join(&listener.local_addr().unwrap().to_string(), "--agent greedy --bot shepherd");
        relay(listener, server.address, rewrite).await;
        client
    })
    .wait();
    (status, json["games"][0]["dice"].clone(), said)
}

#[track_caller]
fn assert_noticed(cause: &str, rewrite: impl FnMut(&mut Value)) {
    let (status, dice, said) = play_against(rewrite);
    assert!(status == 1 && dice == "failed" && said.contains(cause), "{status}, {dice}: {said}");
}

fn hash_of(value: &str) -> Value {
    json!(hex::encode(Sha256::digest(value)))
}

#[test]
fn an_honest_server_passes() {
    let (status, dice, said) = play_against(|_| {});
    assert!(status == 0 && dice == "verified", "{said}");
}

#[test]
fn rolls_that_do_not_come_from_the_sealed_secret_are_noticed() {
    // Its hash and its secret agree, and every move is legal. Only the rolls are from elsewhere.
    assert_noticed("rolls that do not follow", |event| match event["kind"].as_str().unwrap() {
        "started" => event["hash"] = hash_of(OTHER),
        "ended" => event["secret"] = json!(OTHER),
        _ => {}
    });
}

#[test]
fn a_secret_that_was_chosen_after_the_players_numbers_is_noticed() {
    assert_noticed("another secret", |event| {
        if event["kind"] == "started" {
            event["hash"] = hash_of(OTHER);
        }
    });
}

#[test]
fn a_secret_that_is_kept_back_is_noticed() {
    assert_noticed("has not shown its secret", |event| {
        _ = event.as_object_mut().unwrap().remove("secret")
    });
}

#[test]
fn a_players_number_that_is_replaced_is_noticed() {
    assert_noticed("in the place of ours", |event| match event["kind"].as_str().unwrap() {
        "committed" => event["hash"] = hash_of(OTHER),
        "revealed" => event["value"] = json!(OTHER),
        _ => {}
    });
}

#[test]
fn a_players_number_that_is_left_out_is_noticed() {
    assert_noticed("without every player's number", |event| {
        if event["kind"] == "revealed" {
            event["kind"] = json!("nothing");
        }
    });
}
