mod agent;
mod commentary;
mod person;
mod series;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use self::{
    agent::AgentPlayer,
    commentary::Commentary,
    person::Keyboard,
    series::{Controller, Series},
};
use super::remote::{Remote, Who};
use crate::{
    agents::library::HUMAN,
    cli::{
        context::{Context, game_count},
        failure::bad_input,
        series::until_stopped,
    },
    online::{
        address::Link,
        protocol::{Clock, GameId, Join, PlayerName, Title},
    },
    wording::quoted,
};

const AFTER_HELP: &str = "\
--rules or --game, and --clock, set the terms; what you leave out is left to the others in the room. Without --room \
you meet the next player who wants the same. If the connection is lost, it keeps trying for a minute.

In place of a move, type resign, undo, draw, say or help, or q to leave.

Examples:
  ur join http://127.0.0.1:4500 --name ada --clock 300+5
  ur join http://127.0.0.1:4500 --private
  ur join http://127.0.0.1:4500 --bot shepherd
  ur join http://127.0.0.1:4500 --room class --agent \"ugi:python3 bot.py\" --games 10";

/// Play on a server: in the terminal, or by an agent
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// The server's address, or the link to a private room
    url: Link,
    /// Join this room, or open it. A private room is given by its code
    #[arg(long, value_name = "NAME")]
    room: Option<String>,
    /// Open a room that only its code or its link leads into
    #[arg(long)]
    private: bool,
    /// Your name there [default: the last that you used, or else a new one]
    #[arg(long, value_name = "NAME")]
    name: Option<PlayerName>,
    /// Who plays for you. The name is then marked as a bot's, for good [default: you]
    #[arg(long, value_name = "AGENT")]
    agent: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = game_count(), allow_negative_numbers = true)]
    games: u64,
    /// Give a seat to a rung of the ladder, or to an agent in the arena. Without a room, it takes all the others
    #[arg(long, value_name = "NAME")]
    bot: Vec<Title>,
    /// Play without ratings
    #[arg(long)]
    casual: bool,
    /// Watch this game, which `ur lobby` lists
    #[arg(long, value_name = "GAME", conflicts_with_all = ["room", "private", "name", "agent", "games", "bot", "casual"])]
    watch: Option<GameId>,
    /// Keep each game's record in this folder. A person's are among the past games too
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        if self.room.is_some() && self.url.room.is_some() {
            return Err(bad_input("that link leads into a room already; leave out --room"));
        }
        let wanted = self.agent.as_deref().filter(|agent| !agent.eq_ignore_ascii_case(HUMAN));
        let agent = wanted.map(|wanted| AgentPlayer::new(wanted, context)).transpose()?;
        let who = Who {
            name: self.name.as_ref(),
            agent: agent.as_ref().map(AgentPlayer::name),
            plays: true,
        };
        let remote = match self.watch {
            Some(_) => Remote::visit(&self.url.server)?,
            None => Remote::sign_in(&self.url.server, who, context)?,
        };
        let join = Join {
            room: self.room.or(self.url.room),
            private: self.private,
            rules: context.chosen_game.map(|_| context.rules),
            clock: context.clock.map(Clock::from),
            rated: self.casual.then_some(false),
            bots: self.bot,
        };
        let commentary = Commentary::new(context.screen(), agent.is_none());
        let controller = match (agent, &self.watch) {
            (Some(agent), _) => Controller::Agent(agent),
            (None, None) => Controller::Person(Keyboard::open()?),
            (None, Some(_)) => Controller::Watcher,
        };
        let mut series = Series {
            context,
            remote,
            controller,
            commentary,
            join,
            record: self.record,
            games: Vec::new(),
            void: 0,
            breach: None,
        };
        let is_whole =
            until_stopped(series.play(self.games, self.watch)).transpose()?.unwrap_or(false);
        report(series, is_whole)
    }
}

fn report(
    Series { context, remote, games, void, breach, .. }: Series,
    is_whole: bool,
) -> Result<()> {
    let (client, count) = (&remote.client, |result: &str| {
        games.iter().filter(|game| game["result"] == result).count()
    });
    let mut text = match client.name() {
        Some(name) => format!(
            "{name}: {} won, {} drawn, {} lost.",
            count("win"),
            count("draw"),
            count("loss")
        ),
        None => String::new(),
    };
    let is_left = |followed: &&crate::online::followed::Followed| {
        followed.playing().is_some() && followed.game.has_everyone_moved()
    };
    if let Some((_, name)) = client.followed.as_ref().filter(is_left).zip(client.name()) {
        text += &format!(
            "\nThe game goes on without you. To go back: ur join {} --name {}",
            quoted(&client.server.to_string()),
            quoted(name)
        );
    }
    let json = json!({"name": client.name(), "games": games, "void": void, "ending": if is_whole { "games" } else { "interrupted" }});
    remote.client.close();
    context.report(json, &text)?;
    breach.map_or(Ok(()), |breach| Err(breach.into()))
}
