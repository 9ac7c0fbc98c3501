//! What a server must bear. In each test a game that was under way is played to its end afterwards.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use super::{
    PATIENCE, Server,
    raw::{Raw, Table, hello},
    until,
};
use crate::sample_agent;

fn beside_a_game(flags: &str, misbehave: impl FnOnce(&Server)) {
    // A raw client answers no ping while it is not being read.
    let server = Server::start(&format!("--patience 600 {flags}"));
    let mut table = Table::new(&server, "calm");
    table.play();
    misbehave(&server);
    table.finish();
}

fn with(mut message: Value, field: &str, value: impl Into<Value>) -> Value {
    message[field] = value.into();
    message
}

#[test]
fn a_move_out_of_turn_an_illegal_one_a_repeat_and_one_by_another_change_nothing() {
    let server = Server::start("");
    let mut table = Table::new(&server, "r");
    let first = table.the_move("1");
    assert_eq!(table.players[1].refused(first.clone()), "out_of_turn");
    assert_eq!(table.players[1].refused(with(first.clone(), "seat", 0)), "out_of_turn");
    for name in ["8", "", "1 1", "pass"] {
        assert_eq!(table.players[0].refused(with(first.clone(), "move", name)), "illegal");
    }
    let (mut stranger, mut visitor) = (Raw::signed_in(&server, "stranger"), Raw::open(&server));
    visitor.ask(json!({"type": "hello", "version": 1}), "welcome");
    assert_eq!(visitor.refused(json!({"type": "join"})), "forbidden");
    for outsider in [&mut stranger, &mut visitor] {
        assert_eq!(outsider.refused(first.clone()), "forbidden");
        assert_eq!(
            outsider.ask(json!({"type": "follow", "game": table.id}), "game")["seat"],
            Value::Null
        );
        for kind in ["move", "resign", "claim", "rematch"] {
            assert_eq!(outsider.refused(with(first.clone(), "kind", kind)), "forbidden");
        }
    }
    (0..2).for_each(|_| _ = table.play());
    assert_eq!(table.players[0].refused(first), "stale");
    table.finish();
    assert_eq!(server.metric("moves_total"), 7.0);
}

#[test]
fn a_wrong_or_expired_token_is_turned_away() {
    beside_a_game("", |server| {
        Raw::signed_in(server, "ada");
        let wrong = with(hello("ada"), "token", "x".repeat(32));
        assert_eq!(Raw::turned_away(server, wrong.clone()), "name_taken");
        assert_eq!(Raw::turned_away(server, with(wrong, "name", Value::Null)), "bad_token");
        assert_eq!(Raw::turned_away(server, with(hello("bob"), "token", "short")), "bad_token");
        assert_eq!(Raw::turned_away(server, with(hello("bob"), "version", 2)), "version");
        let db = rusqlite::Connection::open(server.database()).unwrap();
        db.execute("UPDATE tokens SET used = used - 731 * 86400", []).unwrap();
        assert_eq!(Raw::turned_away(server, hello("ada")), "bad_token");
    });
}

#[test]
fn guessing_at_passwords_or_codes_is_stopped() {
    beside_a_game("--guesses-per-minute 12", |server| {
        let mut ada = Raw::signed_in(server, "ada");
        ada.ask(
            json!({"type": "query", "kind": "set_password", "password": "open sesame"}),
            "answer",
        );
        let guess = |password| {
            Raw::turned_away(
                server,
                with(with(hello("ADA"), "token", "x".repeat(32)), "password", password),
            )
        };
        let answers: Vec<_> = ["a", "b", "c", "d", "e", "f", "g"].map(guess).into();
        assert!(
            answers[0] == "bad_password" && answers.contains(&"too_many".into()),
            "{answers:?}"
        );

        let mut guesser = Raw::signed_in(server, "guesser");
        let answers: Vec<_> = (1000..1020)
            .map(|half| guesser.refused(json!({"type": "join", "room": format!("0000-{half}")})))
            .collect();
        assert!(
            answers[0] == "not_found"
                && answers.iter().filter(|code| *code == "too_many").count() > 10,
            "{answers:?}"
        );
        Raw::signed_in(server, "ada");
    });
}

#[test]
fn a_message_that_is_malformed_huge_or_deeply_nested_closes_its_connection() {
    beside_a_game("", |server| {
        let nested =
            |depth| format!(r#"{{"type":"join","x":{}{}}}"#, "[".repeat(depth), "]".repeat(depth));
        let padded = |bytes| json!({"type": "ping", "x": "x".repeat(bytes)}).to_string();
        for (text, code) in [
            ("{\"type\":".into(), "malformed"),
            ("[]".into(), "malformed"),
            (r#"{"type":"dance"}"#.into(), "malformed"),
            (hello("again").to_string(), "malformed"),
            (padded(5_000), "too_large"),
            (nested(200_000), "too_large"),
        ] {
            let mut raw = Raw::signed_in(server, "rude");
            raw.send(text);
            assert_eq!(raw.parting(), code);
        }
        let mut raw = Raw::signed_in(server, "rude");
        for text in [
            nested(1_500),
            r#"{"type":"join","rules":"chess"}"#.into(),
            r#"{"type":"follow","game":7}"#.into(),
        ] {
            raw.send(text);
            assert_eq!(raw.read().unwrap()["code"], "malformed");
        }
        let agent = format!("(format: 1, name: \"x\", mind: {}", "TwoSeat(light: ".repeat(30_000));
        assert_eq!(
            raw.refused(
                json!({"type": "query", "kind": "upload", "rules": "finkel", "file": agent})
            ),
            "bad_agent"
        );
        raw.0.send(Message::binary(vec![0xff; 9])).unwrap();
        assert_eq!(raw.parting(), "malformed");

        // Only a frame's head is sent, which claims a terabyte.
        let mut raw = Raw::signed_in(server, "rude");
        raw.0.get_mut().write_all(&[0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 1, 2, 3, 4]).unwrap();
        assert_eq!(raw.parting(), "too_large");
    });
}

#[test]
fn a_flood_closes_its_connection() {
    beside_a_game("", |server| {
        let wrong_move = json!({"type": "command", "game": "0123456789abcdef", "kind": "move", "after": 1, "move": "1"});
        for message in [json!({"type": "ping"}), json!({"type": "leave"}), wrong_move] {
            let mut raw = Raw::signed_in(server, "loud");
            (0..2_000).for_each(|_| raw.send(&message));
            assert!(std::iter::from_fn(|| raw.read()).count() < 1_000);
        }
    });
    beside_a_game("--requests-per-second 1", |server| {
        assert!((0..100).any(|_| server.request("/api/rooms", "").0 == 429));
        assert_eq!(server.request("/healthz", "").0, 200);
    });
}

#[test]
fn a_client_that_never_speaks_or_never_reads_is_closed() {
    let server = Server::start("--patience 2 --messages-per-second 1000");
    let mut deaf = Raw::signed_in(&server, "deaf");
    let file = format!("{}\n// {}", sample_agent(), "x".repeat(400_000));
    let name = deaf
        .ask(json!({"type": "query", "kind": "upload", "rules": "finkel", "file": file}), "answer")
        ["name"]
        .clone();

    let mut table = Table::new(&server, "calm");
    table.play();
    let mut mute = TcpStream::connect(server.address).unwrap();
    let mut half_a_head = TcpStream::connect(server.address).unwrap();
    half_a_head.write_all(b"GET / HTTP/1.1\r\nHost:").unwrap();
    let (mut no_hello, mut asleep) = (Raw::open(&server), Raw::signed_in(&server, "asleep"));
    (0..200).for_each(|_| {
        deaf.send(json!({"type": "query", "kind": "download", "rules": "finkel", "name": name}))
    });

    until(|| {
        table.players.iter_mut().for_each(|player| player.send(json!({"type": "ping"})));
        server.metric("connections") == 2.0
    });
    for stream in [&mut mute, &mut half_a_head] {
        stream
            .set_read_timeout(Some(PATIENCE))
            .and_then(|()| stream.read_to_end(&mut Vec::new()))
            .unwrap();
    }
    table.finish();
    assert_eq!(no_hello.parting(), "silent");
    assert!(["silent", ""].contains(&&*asleep.parting()));
    assert!(std::iter::from_fn(|| deaf.read()).count() < 200);
}

fn open_room(raw: &mut Raw, room: &str) -> Value {
    raw.send(json!({"type": "join", "room": room}));
    raw.until(|message| message["type"] == "waiting" || message["type"] == "refused")["code"]
        .clone()
}

fn upload(raw: &mut Raw) -> Value {
    raw.send(
        json!({"type": "query", "kind": "upload", "rules": "finkel:2", "file": sample_agent()}),
    );
    raw.until(|message| message["type"] == "answer" || message["type"] == "refused")["code"].clone()
}

#[test]
fn too_many_connections_rooms_names_or_uploads_from_one_address_are_refused() {
    beside_a_game(
        "--connections-per-address 5 --rooms-per-address 2 --uploads-per-hour 1 --names-per-hour 4",
        |server| {
            let [mut one, mut other] = ["one", "other"].map(|name| Raw::signed_in(server, name));
            assert_eq!(
                [open_room(&mut one, "a"), open_room(&mut other, "b")],
                [Value::Null, json!("too_many")]
            );
            assert_eq!([upload(&mut one), upload(&mut other)], [Value::Null, json!("too_many")]);
            let mut last = Raw::open(server);
            // Without a proxy, this header is anyone's to write.
            assert_eq!(
                Raw::open_with(server, &[("x-forwarded-for", "203.0.113.9")]).err(),
                Some(429)
            );
            assert_eq!(last.refused(hello("fifth")), "too_many");
            drop((last, one));
            until(|| Raw::open_with(server, &[]).is_ok());
            until(|| open_room(&mut other, "b").is_null());
        },
    );
}

#[test]
fn behind_a_proxy_each_address_has_limits_of_its_own() {
    beside_a_game(
        "--proxy 127.0.0.1 --connections-per-address 2 --rooms-per-address 1 --uploads-per-hour 1",
        |server| {
            let from = |hops: &str, name: &str| {
                let mut raw = Raw::open_with(server, &[("x-forwarded-for", hops)])?;
                raw.ask(hello(name), "welcome");
                Ok::<_, u16>(raw)
            };
            // The proxy adds the last address, and the client may have made up those before it.
            let mut three =
                [("203.0.113.1", "a"), ("10.0.0.1, 203.0.113.1", "b"), ("203.0.113.2", "c")]
                    .map(|(hops, name)| from(hops, name).unwrap());
            assert_eq!(from("10.0.0.2, 203.0.113.1", "d").err(), Some(429));
            let expected = [Value::Null, json!("too_many"), Value::Null];
            assert_eq!(
                three
                    .iter_mut()
                    .zip(["a", "b", "c"])
                    .map(|(raw, room)| open_room(raw, room))
                    .collect::<Vec<_>>(),
                expected
            );
            assert_eq!(three.each_mut().map(upload), expected);
        },
    );
}

#[test]
fn a_class_of_forty_behind_one_address_stays_under_the_limits() {
    let server = Server::start("--patience 600");
    let tables: Vec<_> = (0..20).map(|pair| Table::new(&server, &format!("pair {pair}"))).collect();
    for mut table in tables {
        for (seat, player) in table.players.iter_mut().enumerate() {
            assert_eq!(upload(player), Value::Null);
            player.ask(json!({"type": "join", "room": format!("{:04}-{seat:04}", table.names[0].len()), "private": true, "rules": "ludo:4"}), "waiting");
            player.send(json!({"type": "leave"}));
            player.ask(
                json!({"type": "query", "kind": "leaderboard", "rules": "connect4"}),
                "answer",
            );
        }
        table.finish();
    }
}

#[test]
fn a_page_on_another_origin_cannot_connect() {
    beside_a_game("--origin https://example.org/", |server| {
        let from = |origin: &str| Raw::open_with(server, &[("origin", origin)]).err();
        assert_eq!(["https://example.com", "null", "http://example.org"].map(from), [Some(403); 3]);
        assert_eq!([&*server.url(), "https://example.org"].map(from), [None; 2]);
    });
}

#[test]
fn a_name_with_markup_control_characters_or_anothers_letters_is_refused() {
    beside_a_game("", |server| {
        let mut alice = Raw::signed_in(server, "Alice");
        for name in
            ["<script>", "a\u{1b}[31m", "a\nb", "=cmd()", "sage@server", "", "\u{202e}ecilA"]
        {
            assert_eq!(Raw::turned_away(server, hello(name)), "bad_name", "{name:?}");
            assert_eq!(
                alice.refused(json!({"type": "join", "room": name})),
                "bad_name",
                "{name:?}"
            );
        }
        for name in ["aLICE", "\u{410}lice", "Ａｌｉｃｅ", "Server"] {
            assert_eq!(Raw::turned_away(server, hello(name)), "name_taken", "{name:?}");
        }
        Raw::signed_in(server, "x' OR 'a' IS 'a");
        assert_eq!(server.request("/api/players/'%20OR%201=1--", "").0, 404);
    });
}
