use anyhow::Result;
use serde_json::json;

use super::remote::{Remote, unexpected, wait};
use crate::{
    cli::{context::Context, output},
    online::{
        address::Address,
        client::News,
        protocol::{Answer, GameFilter, Lobby, PastGame, Query, Ranked, Room, Showing, Title},
        wording,
    },
    wording::{count, counted},
};

const MOST_RECENT: usize = 10;

/// Show a server's open rooms and games, a player, or a leaderboard
#[derive(clap::Args)]
#[command(after_help = "Example: ur lobby http://127.0.0.1:4500 --leaderboard --game othello")]
pub struct Arguments {
    url: Address,
    /// Show this player's ratings and latest public games
    #[arg(long, value_name = "NAME")]
    player: Option<Title>,
    /// Show the best players under --rules or --game
    #[arg(long, conflicts_with = "player")]
    leaderboard: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut remote = Remote::visit(&self.url)?;
        match self.player {
            Some(name) => player(&mut remote, name, context),
            None if self.leaderboard => leaderboard(&mut remote, context),
            None => lobby(&mut remote, context),
        }
    }
}

fn table_or(otherwise: &str, alignment: &str, heading: &[&str], rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        format!("{otherwise}\n")
    } else {
        output::table(alignment, heading, &rows)
    }
}

fn lobby(remote: &mut Remote, context: &Context) -> Result<()> {
    remote.client.watch_lobby();
    let lobby: Lobby = wait(async {
        while !matches!(remote.next().await?, News::Lobby) {}
        Ok(remote.client.lobby.take().unwrap_or_default())
    })?;
    let room = |room: &Room| {
        vec![room.name.to_string(), wording::room_terms(room), wording::names(&room.players)]
    };
    let game = |game: &Showing| {
        vec![game.id.to_string(), game.rules.title(), wording::players(&game.players)]
    };
    let rooms = table_or(
        "No room is open.",
        "<<<",
        &["Room (join --room)", "Terms", "Waiting"],
        lobby.rooms.iter().map(room).collect(),
    );
    let games = table_or(
        "No public game is being played.",
        "<<<",
        &["Game (join --watch)", "Rules", "Players"],
        lobby.games.iter().map(game).collect(),
    );
    context.report(json!(lobby), &format!("{rooms}\n{games}"))
}

fn figures(ranked: &Ranked) -> [String; 3] {
    [ranked.rating.to_string(), ranked.rating.deviation.to_string(), count(ranked.games)]
}

fn leaderboard(remote: &mut Remote, context: &Context) -> Result<()> {
    let Answer::Leaderboard(board) = remote.ask(Query::Leaderboard { rules: context.rules })?
    else {
        return Err(unexpected());
    };
    let row = |(place, ranked): (u64, &Ranked)| {
        let name = format!("{}{}", ranked.name, if ranked.bot { " (bot)" } else { "" });
        [place.to_string(), name].into_iter().chain(figures(ranked)).collect()
    };
    let empty = format!("Nobody has played a rated game of {} here.", board.rules.title());
    let text = table_or(
        &empty,
        "><",
        &["", "Player", "Rating", "Deviation", "Games"],
        (1..).zip(&board.players).map(row).collect(),
    );
    context.report(json!(board), &text)
}

pub fn player(remote: &mut Remote, name: Title, context: &Context) -> Result<()> {
    let Answer::Player(profile) = remote.ask(Query::Player { name: name.clone() })? else {
        return Err(unexpected());
    };
    let filter = GameFilter { player: Some(name), newest_first: true, ..GameFilter::default() };
    let Answer::Games(mut page) = remote.ask(Query::Games(filter))? else {
        return Err(unexpected());
    };
    page.games.truncate(MOST_RECENT);
    let rating =
        |ranked: &Ranked| [ranked.rules.title()].into_iter().chain(figures(ranked)).collect();
    let game = |game: &PastGame| {
        vec![
            game.id.to_string(),
            game.rules.title(),
            wording::players(&game.players),
            wording::past_result(game),
        ]
    };
    let text = format!(
        "{}{} has finished {}, and won {}.\n\n{}\n{}",
        profile.name,
        if profile.bot { " (bot)" } else { "" },
        counted(profile.games, "game"),
        count(profile.wins),
        table_or(
            "No rating yet.",
            "<",
            &["Rules", "Rating", "Deviation", "Games"],
            profile.ratings.iter().map(rating).collect()
        ),
        table_or(
            "",
            "<<<<",
            &["Game", "Rules", "Players", "Result"],
            page.games.iter().map(game).collect()
        ),
    );
    let mut json = json!(profile);
    json["latest"] = json!(page.games);
    context.report(json, &text)
}
