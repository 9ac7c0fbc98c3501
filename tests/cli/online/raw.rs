//! A client that says exactly what a test tells it to.

use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{
    self, Error, Message, WebSocket, client::IntoClientRequest, handshake::HandshakeError,
};

use super::server::{PATIENCE, Server};

pub struct Raw(pub WebSocket<TcpStream>);

pub fn hello(name: &str) -> Value {
    json!({"type": "hello", "version": 1, "name": name, "token": format!("{name:_>32}"), "moves": true})
}

impl Raw {
    /// The error is the HTTP status.
    pub fn open_with(server: &Server, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
        headers.iter().for_each(|&(name, value)| {
            _ = request.headers_mut().append(name, value.parse().unwrap())
        });
        let stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and_then(|()| stream.set_nodelay(true)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(Error::Http(reply))) => Err(reply.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    pub fn open(server: &Server) -> Self {
        Self::open_with(server, &[]).unwrap()
    }

    pub fn signed_in(server: &Server, name: &str) -> Self {
        let mut raw = Self::open(server);
        raw.ask(hello(name), "welcome");
        raw
    }

    /// The code with which a `hello` is refused, after which the connection must close.
    pub fn turned_away(server: &Server, hello: Value) -> String {
        let mut raw = Self::open(server);
        raw.send(hello);
        raw.parting()
    }

    pub fn send(&mut self, message: impl ToString) {
        // A connection that has been closed shows as such when it is read.
        let _ = self.0.send(Message::text(message.to_string()));
    }

    /// `None` once the connection is closed.
    pub fn read(&mut self) -> Option<Value> {
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => return Some(serde_json::from_str(&text).unwrap()),
                Ok(_) => {}
                Err(Error::Io(cause)) if cause.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("the server is silent")
                }
                Err(_) => return None,
            }
        }
    }

    /// The next message that fits. No refusal may come first.
    #[track_caller]
    pub fn until(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            match self.read().expect("the connection is closed") {
                message if fits(&message) => return message,
                message => assert_ne!(message["type"], "refused", "{message}"),
            }
        }
    }

    #[track_caller]
    pub fn ask(&mut self, message: Value, reply: &str) -> Value {
        self.send(message);
        self.until(|message| message["type"] == reply)
    }

    #[track_caller]
    pub fn refused(&mut self, message: Value) -> String {
        self.ask(message, "refused")["code"].as_str().unwrap().into()
    }

    /// The code of the last refusal before the connection closes, or nothing.
    pub fn parting(&mut self) -> String {
        let refusals = std::iter::from_fn(|| self.read())
            .filter_map(|message| Some(message["code"].as_str()?.to_owned()));
        refusals.last().unwrap_or_default()
    }
}

/// A game of Connect Four between two raw clients, in the order of their seats.
pub struct Table {
    pub id: Value,
    pub players: [Raw; 2],
    pub names: [String; 2],
    /// The number of the turn under way.
    pub turn: u64,
    pub plays: usize,
}

impl Table {
    pub fn new(server: &Server, room: &str) -> Self {
        let mut names = [format!("{room} a"), format!("{room} b")];
        let mut players = names.each_ref().map(|name| Raw::signed_in(server, name));
        players.iter_mut().for_each(|player| {
            player.send(json!({"type": "join", "room": room, "rules": "connect4"}))
        });
        let [first, _] =
            players.each_mut().map(|player| player.until(|message| message["type"] == "game"));
        if first["seat"] == 1 {
            players.reverse();
            names.reverse();
        }
        Self { id: first["game"].clone(), players, names, turn: 2, plays: 0 }
    }

    pub fn the_move(&self, name: &str) -> Value {
        json!({"type": "command", "game": self.id, "kind": "move", "after": self.turn, "move": name})
    }

    /// The first seat wins with the seventh of these. Returns what the opponent is told.
    #[track_caller]
    pub fn play(&mut self) -> Value {
        let (mover, command) = (self.plays % 2, self.the_move(["1", "2"][self.plays % 2]));
        self.players[mover].send(command);
        let moved = |message: &Value| message["events"][0]["number"] == self.turn + 1;
        let [_, told] = [mover, 1 - mover].map(|seat| self.players[seat].until(moved));
        (self.turn, self.plays) = (self.turn + 2, self.plays + 1);
        told
    }

    /// Shows that no harm has come to it.
    #[track_caller]
    pub fn finish(mut self) {
        let last = (self.plays..7).map(|_| self.play()).last().unwrap();
        assert_eq!(last["events"][1]["results"], json!(["win", "loss"]));
    }

    /// Connects both players afresh.
    pub fn come_back(&mut self, server: &Server) {
        self.players = self.names.each_ref().map(|name| Raw::signed_in(server, name));
        for player in &mut self.players {
            let update = player.ask(json!({"type": "follow", "game": self.id}), "game");
            assert_eq!(update["events"].as_array().unwrap().len() as u64, self.turn);
        }
    }
}
