use std::{
    path::PathBuf,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::Result;
use serde_json::json;

use super::remote::{Remote, unexpected};
use crate::{
    cli::{context::Context, failure::interrupted, output},
    online::{
        address::Address,
        protocol::{Answer, GameFilter, Query, Title},
    },
    storage::{Disk, Storage},
    wording::{count, counted},
};

/// Well within what a server allows by default.
const BETWEEN_PAGES: Duration = Duration::from_millis(100);

const AFTER_HELP: &str = "\
--game and --rules narrow it down. A game that is in the folder already is left as it is.

Example:
  ur fetch http://127.0.0.1:4500 --game amazons --player ada --out games
  ur train --method imitate --game amazons --from games --player ada --out ada.agent.ron";

/// Download a server's finished public games, as a record each
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    url: Address,
    /// The folder for the records
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    player: Option<Title>,
    /// Only the games that ended after those of an earlier fetch, which gave this number
    #[arg(long, value_name = "N")]
    after: Option<u64>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let (game, rules) =
            (context.chosen_game, context.chosen_rules.filter(|_| !context.is_game_alone));
        let mut filter = GameFilter {
            player: self.player,
            game,
            rules,
            after: self.after,
            newest_first: false,
            records: true,
        };
        let (mut remote, bar, mut new) =
            (Remote::visit(&self.url)?, output::progress(None, "games"), 0);
        while !interrupted() {
            let asked = Instant::now();
            let page = match remote.ask(Query::Games(filter.clone())) {
                Err(_) if interrupted() => break,
                answer => {
                    if let Answer::Games(page) = answer? {
                        page
                    } else {
                        return Err(unexpected());
                    }
                }
            };
            for game in &page.games {
                let (path, record) = (
                    self.out.join(format!("{}.json", game.id)),
                    game.record.as_ref().ok_or_else(unexpected)?,
                );
                if !path.exists() {
                    Disk.create(&path, &format!("{record}\n"))?;
                    new += 1;
                }
                bar.inc(1);
            }
            if page.next <= filter.after {
                break;
            }
            filter.after = page.next;
            sleep(BETWEEN_PAGES.saturating_sub(asked.elapsed()));
        }
        let (games, after) = (bar.position(), filter.after.unwrap_or(0));
        drop(bar);
        let json = json!({"games": games, "new": new, "after": after, "ending": if interrupted() { "interrupted" } else { "games" }});
        let text = format!(
            "{} in {} ({} new). --after {after} fetches only later ones.",
            counted(games, "game"),
            self.out.display(),
            count(new)
        );
        context.report(json, &text)
    }
}
