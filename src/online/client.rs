//! One player's end of the protocol. It signs in, takes its part in the dice, and after a lost
//! connection picks up where it was, so that its owner need only choose moves.

use std::{collections::VecDeque, io};

use async_channel::Sender;
use web_time::Instant;

use super::{
    address::Address,
    followed::Followed,
    link::Connection,
    protocol::{
        Answer, Code, Command, Event, GameId, Hello, Join, Lobby, Message, Phrase, Query, Refusal,
        Request, RequestType, Room, Title, Update, Welcome, to_json,
    },
    signal::Signal,
};
use crate::{entropy::fresh_dice_seed, games::Move, rules::Seat};

pub use super::signal::Wake;

/// What an owner may want to act on, or to tell its user.
#[derive(Debug)]
pub enum News {
    Welcomed,
    /// The connection, or another try at it, has failed.
    Lost,
    /// The server will not have us, and it is of no use to try again.
    TurnedAway(Refusal),
    Lobby,
    Waiting,
    /// Another game than the last is being followed.
    Began,
    /// The game's new events, of which there may be none.
    Events(Vec<Event>),
    Said(Seat, Phrase),
    Answer(Answer),
    Refused(Refusal),
}

#[derive(Clone, Debug)]
pub struct Outage {
    pub since: Instant,
    pub cause: String,
}

pub struct Client {
    pub server: Address,
    connection: Connection,
    hello: Hello,
    /// Into the connection that is open.
    sender: Option<Sender<String>>,
    /// The latest, from the first time that the server has had us.
    pub welcome: Option<Welcome>,
    /// `None` while the server is with us.
    pub outage: Option<Outage>,
    /// What the server gave as its reason before it closed the connection.
    parting: Option<String>,
    /// `Some` once the owner has asked for it.
    pub lobby: Option<Lobby>,
    /// Sent again on each connection, until a game begins.
    joining: Option<Join>,
    pub room: Option<Room>,
    /// A game that has been asked for from its start.
    wanted: Option<GameId>,
    /// Whether that game began while we were cut off, and so cannot have a number of ours yet.
    is_wanted_fresh: bool,
    pub followed: Option<Followed>,
    /// Whether the next update is the first on this connection.
    is_catching_up: bool,
    unanswered: VecDeque<Query>,
    /// Whether a game of the player's that no one is playing is taken up.
    resumes: bool,
    news: VecDeque<News>,
}

impl Client {
    pub fn connect(server: Address, hello: Hello, resumes: bool, wake: Wake) -> io::Result<Self> {
        Ok(Self {
            connection: Connection::open(server.socket(), wake)?,
            server,
            hello: Hello { client: Some(Title::trimmed(&fresh_dice_seed().to_string())), ..hello },
            sender: None,
            welcome: None,
            outage: Some(Outage { since: Instant::now(), cause: "it has not answered yet".into() }),
            parting: None,
            lobby: None,
            joining: None,
            room: None,
            wanted: None,
            is_wanted_fresh: false,
            followed: None,
            is_catching_up: false,
            unanswered: VecDeque::new(),
            resumes,
            news: VecDeque::new(),
        })
    }

    /// The next news, if any has come.
    pub fn poll(&mut self) -> Option<News> {
        while self.news.is_empty() {
            let signal = self.connection.signals.try_recv().ok()?;
            self.take(signal);
        }
        self.news.pop_front()
    }

    /// Dropping the future loses nothing.
    pub async fn next(&mut self) -> News {
        loop {
            if let Some(news) = self.news.pop_front() {
                return news;
            }
            match self.connection.signals.recv().await {
                Ok(signal) => self.take(signal),
                Err(_) => {
                    return News::TurnedAway(
                        Code::Unknown.because("the connection has stopped working"),
                    );
                }
            }
        }
    }

    /// Whether its state is ahead of the news that has been taken.
    pub fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    /// Leaves any game, and waits a moment for the server to hear of it.
    pub fn close(mut self) {
        self.unfollow();
        self.sender = None;
        self.connection.close();
    }

    pub fn name(&self) -> Option<&Title> {
        self.welcome.as_ref()?.name.as_ref()
    }

    /// Whether a game has been asked for, and has not begun.
    pub fn is_waiting(&self) -> bool {
        self.joining.is_some() || self.wanted.is_some()
    }

    pub fn watch_lobby(&mut self) {
        self.lobby.get_or_insert_default();
        self.send(&Request::Lobby);
    }

    pub fn join(&mut self, join: Join) {
        self.leave_room();
        // Joining lets go of a finished game, and saying so too would count as chatter between quick games.
        self.followed.take_if(|followed| followed.game.end.is_some());
        self.unfollow();
        self.send(&Request::Join(join.clone()));
        self.joining = Some(join);
    }

    pub fn fill(&mut self, bot: Title) {
        self.send(&Request::Fill { bot });
    }

    pub fn leave_room(&mut self) {
        if self.joining.take().is_some() {
            self.send(&Request::Leave);
        }
        self.room = None;
    }

    pub fn follow(&mut self, game: GameId) {
        self.leave_room();
        self.unfollow();
        self.send(&Request::Follow { game: game.clone(), after: 0 });
        (self.wanted, self.is_wanted_fresh) = (Some(game), false);
    }

    pub fn unfollow(&mut self) {
        let followed = self.followed.take().map(|followed| followed.game.id);
        for game in followed.into_iter().chain(self.wanted.take()) {
            self.send(&Request::Unfollow { game });
        }
    }

    /// Answers a turn, at most once, however often it is called or the connection is lost.
    pub fn play(&mut self, turn: u32, chosen: Move) {
        let command = self.followed.as_mut().and_then(|followed| followed.choose(turn, chosen));
        command.into_iter().for_each(|command| self.command(command));
    }

    pub fn command(&mut self, command: Command) {
        let Some(followed) = &mut self.followed else { return };
        followed.note(&command);
        let request = Request::Command { game: followed.game.id.clone(), command };
        if !self.is_catching_up {
            self.send(&request);
        }
    }

    pub fn ask(&mut self, query: Query) {
        match (&query, &self.welcome) {
            // The server would close the connection on it, each time that it was sent.
            (Query::Upload { file, .. }, Some(welcome)) if file.len() > welcome.upload_limit => {
                let limit = format!(
                    "the agent is over this arena's limit of {} kB",
                    welcome.upload_limit >> 10
                );
                self.news
                    .push_back(News::Refused(Code::TooLarge.because(limit).of(RequestType::Query)));
            }
            _ => {
                self.send(&Request::Query(query.clone()));
                self.unanswered.push_back(query);
            }
        }
    }

    fn send(&self, request: &Request) {
        if let Some(sender) = self.sender.as_ref().filter(|_| self.outage.is_none()) {
            let _ = sender.try_send(to_json(request));
        }
    }

    fn take(&mut self, signal: Signal) {
        match signal {
            Signal::Opened(sender) => {
                let _ = sender.try_send(to_json(&Request::Hello(self.hello.clone())));
                self.sender = Some(sender);
            }
            Signal::Lost(cause) => {
                let since = self.outage.as_ref().map_or_else(Instant::now, |outage| outage.since);
                self.outage = Some(Outage { since, cause: self.parting.take().unwrap_or(cause) });
                self.followed.iter_mut().for_each(Followed::stop_clocks);
                self.news.push_back(News::Lost);
            }
            Signal::Heard(message) => self.hear(*message),
        }
    }

    fn hear(&mut self, message: Message) {
        match message {
            Message::Welcome(welcome) => self.pick_up(welcome),
            Message::Lobby(lobby) => {
                self.lobby = Some(lobby);
                self.news.push_back(News::Lobby);
            }
            Message::Waiting(room) => {
                let Some(join) = &mut self.joining else { return };
                if room.private {
                    // Rooms do not outlast a server, so whoever is back first opens it again.
                    (join.room, join.private, join.rules) =
                        (Some(room.name.to_string()), true, Some(room.rules));
                }
                self.room = Some(room);
                self.news.push_back(News::Waiting);
            }
            Message::Game(update) => self.update(update),
            Message::Said { game, seat, phrase } => {
                let is_ours = |followed: &Followed| {
                    followed.game.id == game && followed.game.seats().contains(&seat)
                };
                self.news.extend(
                    self.followed.as_ref().is_some_and(is_ours).then_some(News::Said(seat, phrase)),
                );
            }
            Message::Answer(answer) => {
                self.unanswered.pop_front();
                self.news.push_back(News::Answer(answer));
            }
            Message::Refused(refusal) => self.refused(refusal),
            Message::Pong | Message::Unknown => {}
        }
    }

    /// Asks again for whatever was under way.
    fn pick_up(&mut self, welcome: Welcome) {
        let known = self.followed.as_ref().map(|followed| &followed.game.id);
        let is_free = self.resumes
            && self.followed.as_ref().is_none_or(|followed| followed.playing().is_none());
        let unattended = welcome.games.iter().find(|&game| is_free && Some(game) != known).cloned();
        let is_fresh = if unattended.is_some() { self.hello.again } else { self.is_wanted_fresh };
        if unattended.is_some() {
            (self.wanted, self.followed, self.joining, self.room) = (unattended, None, None, None);
        }
        self.is_wanted_fresh = is_fresh;
        (self.welcome, self.outage) = (Some(welcome), None);
        (self.hello.password, self.hello.again) = (None, true);
        self.is_catching_up = self.followed.is_some();
        let following =
            self.followed.as_ref().map(|followed| (followed.game.id.clone(), followed.game.last));
        let follow = following.or(self.wanted.clone().map(|game| (game, 0)));
        let lobby = self.lobby.as_ref().map(|_| Request::Lobby);
        let follow = follow.map(|(game, after)| Request::Follow { game, after });
        for request in
            lobby.into_iter().chain(follow).chain(self.joining.clone().map(Request::Join))
        {
            self.send(&request);
        }
        std::mem::take(&mut self.unanswered).into_iter().for_each(|query| self.ask(query));
        self.news.push_back(News::Welcomed);
    }

    fn update(&mut self, update: Update) {
        let is_new = self.followed.as_ref().is_none_or(|followed| followed.game.id != update.game);
        if is_new {
            // A seat is taken even if it was given just as we left its room.
            let is_asked_for = self.wanted.as_ref() == Some(&update.game);
            let is_free =
                self.followed.as_ref().is_none_or(|followed| followed.playing().is_none());
            match Followed::begin(&update)
                .filter(|_| is_asked_for || (is_free && update.seat.is_some()))
            {
                None => return,
                Some(Err(breach)) => {
                    return self.news.push_back(News::TurnedAway(Code::Unknown.because(breach)));
                }
                Some(Ok(mut followed)) => {
                    if !is_asked_for || self.is_wanted_fresh {
                        followed.draw_value();
                    }
                    (self.followed, self.wanted, self.joining, self.room) =
                        (Some(followed), None, None, None);
                    self.news.push_back(News::Began);
                }
            }
        }
        let Some(followed) = &mut self.followed else { return };
        let events = followed.take(update);
        let owed = followed.owed(std::mem::take(&mut self.is_catching_up) || is_new);
        owed.into_iter().for_each(|command| self.command(command));
        self.news.push_back(News::Events(events));
    }

    fn refused(&mut self, refusal: Refusal) {
        match refusal.request {
            None | Some(RequestType::Hello) if refusal.code.is_passing() => {
                return self.parting = Some(refusal.message);
            }
            None | Some(RequestType::Hello) => {
                return self.news.push_back(News::TurnedAway(refusal));
            }
            Some(RequestType::Command) if refusal.code == Code::Stale => return,
            Some(RequestType::Join) => (self.joining, self.room) = (None, None),
            Some(RequestType::Follow) => {
                (self.wanted, self.followed, self.is_catching_up) = (None, None, false)
            }
            Some(RequestType::Query) => _ = self.unanswered.pop_front(),
            Some(_) => {}
        }
        self.news.push_back(News::Refused(refusal));
    }
}
