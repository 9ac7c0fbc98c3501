//! Plays one game after another on a server, and waits on whichever comes first: the server, or our own player.

use std::{future::pending, path::PathBuf};

use anyhow::Result;
use async_io::Timer;
use bevy_tasks::futures_lite::future::or;
use serde_json::{Value, json};
use tracing::warn;

use super::{agent::AgentPlayer, commentary::Commentary, person::Keyboard};
use crate::{
    agents::player::PlayerError,
    archive::{form::Form, history::online_game_path},
    cli::{
        context::Context,
        online::remote::{Remote, refused},
    },
    games::Move,
    online::{
        client::News,
        followed::Followed,
        game::Breach,
        protocol::{Command, GameId, Join, RequestType, room_code},
    },
    rules::Game,
    storage::{Disk, Storage, document::Document},
};

/// Who acts for our seat.
pub enum Controller {
    Person(Keyboard),
    Agent(AgentPlayer),
    Watcher,
}

/// What our own player has come to.
pub enum Act {
    /// For the turn that has this number.
    Move(u32, Move),
    Command(Command),
    Remark(String),
    Fail(PlayerError),
    Leave,
}

enum Step {
    News(Result<News>),
    Own(Act),
    /// The others have been away for long enough.
    Claim,
}

pub struct Series<'a> {
    pub context: &'a Context,
    pub remote: Remote,
    pub controller: Controller,
    pub commentary: Commentary,
    pub join: Join,
    pub record: Option<PathBuf>,
    /// The results so far.
    pub games: Vec<Value>,
    pub void: u64,
    pub breach: Option<Breach>,
}

impl Series<'_> {
    /// Returns false if a person leaves first.
    pub async fn play(&mut self, count: u64, watched: Option<GameId>) -> Result<bool> {
        match watched {
            Some(game) => self.remote.client.follow(game),
            None if self.remote.client.is_waiting() => {
                self.commentary.say("You have a game under way, which goes on first.")?
            }
            None => self.remote.client.join(self.join.clone()),
        }
        // A game of other rules that was under way is not one of those that were asked for.
        let asked = self.join.rules.map(|rules| rules.to_string());
        let is_other = |game: &Value| asked.as_ref().is_some_and(|rules| game["rules"] != *rules);
        while self.play_one().await? {
            let is_done = matches!(self.controller, Controller::Watcher)
                || self.breach.is_some()
                || self.games.len() as u64
                    >= count + u64::from(self.games.first().is_some_and(is_other));
            if is_done {
                return Ok(true);
            }
            self.remote.client.join(self.join.clone());
        }
        Ok(false)
    }

    async fn play_one(&mut self) -> Result<bool> {
        let mut has_claimed = false;
        loop {
            match self.next_step(has_claimed).await {
                Step::Own(Act::Leave) => return Ok(false),
                Step::Own(act) => self.act(act)?,
                Step::Claim if matches!(self.controller, Controller::Agent(_)) => {
                    has_claimed = true;
                    self.remote.client.command(Command::Claim);
                }
                Step::Claim => {
                    has_claimed = true;
                    self.commentary.say(
                        "You have waited long enough. Type claim to take the game, or wait on.",
                    )?;
                }
                Step::News(news) => {
                    has_claimed = false;
                    self.hear(news?)?;
                    if self.remote.client.followed.as_ref().is_some_and(is_done_with)
                        && !self.remote.client.has_news()
                    {
                        return self.conclude().map(|()| true);
                    }
                }
            }
        }
    }

    async fn next_step(&mut self, has_claimed: bool) -> Step {
        // What has come already may make a move needless.
        let followed =
            self.remote.client.followed.as_ref().filter(|_| !self.remote.client.has_news());
        let claim_in = followed.and_then(Followed::claim_in).filter(|_| !has_claimed);
        let claim = async move {
            claim_in.map_or_else(Timer::never, Timer::after).await;
            Step::Claim
        };
        let situation = followed.cloned();
        let own = async {
            Step::Own(match (&mut self.controller, &situation) {
                (Controller::Person(keyboard), situation) => keyboard.act(situation.as_ref()).await,
                (Controller::Agent(agent), Some(followed)) => agent.act(followed).await,
                _ => pending().await,
            })
        };
        or(async { Step::News(self.remote.next().await) }, or(own, claim)).await
    }

    fn act(&mut self, act: Act) -> Result<()> {
        let client = &mut self.remote.client;
        match act {
            Act::Move(turn, chosen) => client.play(turn, chosen),
            Act::Command(command) => client.command(command),
            Act::Remark(words) => self.commentary.say(&words)?,
            Act::Fail(forfeit @ PlayerError::Forfeit(..)) => {
                warn!("{forfeit}");
                client.command(Command::Resign);
            }
            Act::Fail(failure) => return Err(failure.into()),
            Act::Leave => {}
        }
        Ok(())
    }

    fn hear(&mut self, news: News) -> Result<()> {
        let client = &mut self.remote.client;
        match (&news, &client.followed) {
            (News::Refused(refusal), _) if refusal.request != Some(RequestType::Command) => {
                return Err(refused(refusal.clone()));
            }
            (News::Waiting, _) => {
                let private = client.room.as_ref().filter(|room| room.private);
                self.join.room =
                    private.map(|room| room.name.to_string()).or(self.join.room.take());
            }
            (News::Began, Some(followed)) => {
                if let Controller::Agent(agent) = &mut self.controller {
                    agent
                        .prepare(followed.game.rules(), self.context)
                        .inspect_err(|_| client.unfollow())?;
                }
            }
            _ => {}
        }
        Ok(self.commentary.tell(&news, &self.remote.client)?)
    }

    fn conclude(&mut self) -> Result<()> {
        let Some(followed) = self.remote.client.followed.clone() else { return Ok(()) };
        let (game, rules) = (&followed.game, followed.game.rules());
        self.commentary.conclude(&followed)?;
        self.breach.clone_from(&followed.breach);
        // Whoever is first back in the room opens it again, as it was.
        self.join.room.take_if(|room| room.starts_with('#'));
        if let Some(room) = &self.join.room {
            self.join.private = room_code(room).is_some();
            self.join.rules.get_or_insert(rules);
        }
        let result = followed.result();
        if game.end.as_ref().is_some_and(|end| end.results.is_empty()) && self.breach.is_none() {
            self.void += 1;
            return Ok(());
        }
        let dice = match (&game.end, &self.breach) {
            (_, Some(_)) => "failed",
            (None, None) => "sealed",
            (Some(_), None) => "verified",
        };
        self.games.push(json!({
            "id": game.id,
            "seat": followed.seat,
            "result": result,
            "dice": rules.has_dice().then_some(dice),
            "rules": rules,
            "players": game.start.players.iter().map(|player| &player.name).collect::<Vec<_>>(),
            "reason": game.end.as_ref().map(|end| end.reason),
            "rating": game.end.as_ref().zip(followed.seat).and_then(|(end, seat)| end.ratings.get(seat)),
        }));
        if let Some(folder) = &self.record {
            Disk.replace(
                &folder.join(format!("{}.json", game.id)),
                &Form::Json.write(&game.saved(None)),
            )?;
        }
        if matches!(self.controller, Controller::Person(_)) {
            let (saved, folder) = (game.saved(followed.seat), &self.context.folder);
            let path = online_game_path(folder, &saved);
            match folder.storage().replace(&path, &saved.to_text()) {
                Ok(()) => self.commentary.say(&format!(
                    "For its review: ur review {}",
                    crate::wording::quoted_path(&path)
                ))?,
                Err(cause) => warn!("the game is not among your past games: {cause}"),
            }
        }
        Ok(())
    }
}

/// A game of three or four may go on without us.
fn is_done_with(followed: &Followed) -> bool {
    followed.is_over() || (followed.seat.is_some() && followed.playing().is_none())
}
