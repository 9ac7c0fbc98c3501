//! Takes in what the server has said, and tells the player what they would not see otherwise.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Online,
    connecting::{Connecting, TO_REACH},
};
use crate::{
    agents::AgentFile,
    app::{
        ga::{Control, adoption},
        history::Archive,
        intent::{Intent, Source},
        launch::Launch,
        save_queue::{SaveNotice, SaveQueue},
        signals::{Busy, Notice},
    },
    archive::history::{Entry, online_game_path},
    online::{
        client::News,
        followed::Followed,
        protocol::{Answer, Code, Event, GAMES_A_PAGE, Query, RequestType},
        wording,
    },
    storage::document::Document,
    wording::capitalised,
};

/// The arena is asked again this often while it has an agent to rank.
pub const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

#[derive(SystemParam)]
pub struct Listener<'w, 's> {
    commands: Commands<'w, 's>,
    online: ResMut<'w, Online>,
    connecting: ResMut<'w, Connecting>,
    archive: ResMut<'w, Archive>,
    saves: ResMut<'w, SaveQueue>,
    launch: Res<'w, Launch>,
}

pub fn take(mut listener: Listener, time: Res<Time<Real>>, mut last_look: Local<Duration>) {
    while let Some(news) = listener.online.client.as_mut().and_then(|client| client.poll()) {
        listener.hear(news);
        listener.commands.write_message(Busy);
    }
    let online = &mut *listener.online;
    if online.is_arena_unranked()
        && time.elapsed() >= *last_look + BETWEEN_LOOKS
        && let Some((client, arena)) = online
            .client
            .as_mut()
            .filter(|client| client.outage.is_none())
            .zip(online.arena.as_ref())
    {
        *last_look = time.elapsed();
        client.ask(Query::Arena { rules: arena.rules });
    }
}

impl Listener<'_, '_> {
    fn tell(&mut self, words: String) {
        self.commands.write_message(Notice::Done(words));
    }

    fn hang_up(&mut self, problem: Option<String>) {
        self.connecting.hang_up(&mut self.online, &self.launch.folder, problem);
    }

    fn hear(&mut self, news: News) {
        let Some(client) = &self.online.client else { return };
        match news {
            News::Welcomed => {
                info!(server = %client.server, "signed in");
                self.connecting.needs_password = false;
                self.connecting.identity.iter_mut().for_each(|(_, is_new)| *is_new = false);
                let renamed = self
                    .connecting
                    .identity
                    .as_ref()
                    .zip(client.name())
                    .filter(|((own, _), name)| *own.name != ***name);
                if let Some(((mut identity, _), name)) =
                    renamed.map(|(own, name)| (own.clone(), name.clone()))
                {
                    let folder = self.launch.folder.clone();
                    self.connecting.name = name.to_string();
                    self.saves.order(identity.path(&folder), SaveNotice::Silent, move |_| {
                        identity.confirm(&name, false, &folder);
                        Ok(())
                    });
                }
            }
            News::Lost => match &client.outage {
                Some(outage) if client.welcome.is_none() && outage.since.elapsed() > TO_REACH => {
                    self.hang_up(Some(format!(
                        "Cannot reach {}: {}.",
                        client.server, outage.cause
                    )));
                }
                outage => debug!(?outage, "the connection is lost"),
            },
            News::TurnedAway(refusal) => {
                let words = format!("{}.", capitalised(&refusal.message));
                if client.welcome.is_some() {
                    self.commands
                        .write_message(Notice::problem(format!("You are off the server. {words}")));
                }
                self.connecting.needs_password =
                    matches!(refusal.code, Code::PasswordNeeded | Code::BadPassword);
                self.hang_up(Some(words));
            }
            // A late command or a wrong code is soon past, and need not be clicked away.
            News::Refused(refusal)
                if matches!(refusal.request, Some(RequestType::Command | RequestType::Join)) =>
            {
                self.tell(format!("{}.", capitalised(&refusal.message)))
            }
            News::Refused(refusal) => {
                _ = self
                    .commands
                    .write_message(Notice::problem(format!("{}.", capitalised(&refusal.message))))
            }
            News::Began => self.online.kept = None,
            News::Events(events) => self.note(&events),
            News::Said(seat, phrase) => {
                let speaker = client.followed.as_ref().map(|followed| {
                    if followed.seat == Some(seat) { "You" } else { followed.game.name(seat) }
                });
                self.tell(format!("{}: {phrase}", speaker.unwrap_or_default()));
            }
            News::Answer(answer) => self.take_answer(answer),
            News::Lobby | News::Waiting => {}
        }
    }

    fn note(&mut self, events: &[Event]) {
        let Some(followed) = self.online.followed() else { return };
        // The past of a game that has just been opened is no news.
        let is_catching_up = events.len() + 1 >= followed.game.last as usize;
        let words: Vec<_> = events
            .iter()
            .filter(|_| !is_catching_up)
            .filter_map(|event| wording::remark(&followed.game, followed.seat, event))
            .collect();
        let has_moves = !followed.game.session.plays().is_empty();
        if followed.is_over() && followed.seat.is_some() && has_moves && self.online.kept.is_none()
        {
            self.keep(&followed.clone());
        }
        words.into_iter().for_each(|words| self.tell(words));
    }

    fn keep(&mut self, followed: &Followed) {
        let (game, folder) = (followed.game.saved(followed.seat), self.launch.folder.clone());
        let (path, text) = (online_game_path(&folder, &game), game.to_text());
        info!(game = %followed.game.id, breach = ?followed.breach, "an online game is over");
        self.archive.change(|history| history.put_game(Entry::new(&path, game)));
        self.online.kept = Some(path.clone());
        self.saves.order(path, SaveNotice::Unasked("The game cannot be saved"), move |path| {
            folder.storage().replace(path, &text)
        });
    }

    fn take_answer(&mut self, answer: Answer) {
        let online = &mut *self.online;
        let Some(client) = &mut online.client else { return };
        match answer {
            Answer::Player(profile) => online.profile = Some(profile),
            Answer::Leaderboard(leaderboard) => online.leaderboard = Some(leaderboard),
            Answer::Arena(arena) => online.arena = Some(arena),
            Answer::Games(page) => {
                online.history.next = page.next.filter(|_| page.games.len() >= GAMES_A_PAGE);
                let known = &mut online.history.games;
                known.retain(|game| page.games.iter().all(|new| new.id != game.id));
                known.extend(page.games);
            }
            Answer::Record { record } => {
                _ = self
                    .commands
                    .write_message(Intent::Import(Source::Text(record.to_string()), None))
            }
            Answer::Download { name, file } => match AgentFile::parse(&file) {
                Ok(file) => {
                    _ = self
                        .commands
                        .write_message(Control::Adopt(adoption::Request::Save(file.into())))
                }
                Err(flaw) => {
                    _ = self.commands.write_message(Notice::problem(format!(
                        "The server's copy of {name} cannot be read: {flaw}"
                    )))
                }
            },
            Answer::Upload { name, rules } => {
                client.ask(Query::Arena { rules });
                self.tell(format!("{name} is in the arena. Its rank is under Play online."));
            }
            Answer::Withdraw { name } => {
                online
                    .arena
                    .iter()
                    .for_each(|arena| client.ask(Query::Arena { rules: arena.rules }));
                self.tell(format!("{name} is out of the arena."));
            }
            Answer::SetPassword => {
                client.welcome.iter_mut().for_each(|welcome| welcome.has_password = true);
                self.tell(
                    "The password is set. With it, you can use your name on any device.".into(),
                );
            }
            Answer::DeleteMe => {
                // As one that the server has never taken, it is forgotten here too.
                self.connecting.identity.iter_mut().for_each(|(_, is_new)| *is_new = true);
                self.hang_up(None);
                self.tell("Your player is deleted.".into());
            }
        }
    }
}
