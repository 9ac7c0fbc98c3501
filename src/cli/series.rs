//! What the commands that play a series of games share: stopping early, and owning up to repeats.

use std::{
    pin::pin,
    sync::Arc,
    task::{self, Poll, Wake, Waker},
    thread::{self, Thread},
    time::Duration,
};

use anyhow::Result;
use serde_json::{Value, json};
use tracing::warn;

use super::{context::Context, failure::interrupted};
use crate::{
    games::Rules,
    lab::tally::{Reasons, Tally},
    rules::Game,
    wording::{count, counted},
};

const BETWEEN_CHECKS: Duration = Duration::from_millis(50);
/// Repeats get a warning once they are more than one game in this many.
const NOTABLE: u64 = 10;

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Blocks on `work`. A stop signal drops it, without waiting for the games under way, and gives `None`.
pub fn until_stopped<T>(work: impl Future<Output = T>) -> Option<T> {
    let (mut work, waker) = (pin!(work), Waker::from(Arc::new(Unpark(thread::current()))));
    while !interrupted() {
        match work.as_mut().poll(&mut task::Context::from_waker(&waker)) {
            Poll::Ready(result) => return Some(result),
            Poll::Pending => thread::park_timeout(BETWEEN_CHECKS),
        }
    }
    None
}

/// How far a series came.
#[derive(Clone, Copy)]
pub struct Extent {
    pub games: u64,
    /// `None` where dice make repeats negligible.
    pub distinct: Option<u64>,
    pub is_cut_short: bool,
}

/// Why some players have forfeited games, as JSON and as a line for each reason.
pub fn forfeits<'a>(players: impl Iterator<Item = (&'a str, &'a Reasons)>) -> (Value, String) {
    let all = players.flat_map(|(agent, reasons)| {
        reasons.iter().map(move |(reason, games)| (agent, reason, games))
    });
    let entry = |(agent, reason, games)| {
        let line = format!("{agent} forfeited {}: it {reason}.\n", counted(games, "game"));
        (json!({"agent": agent, "reason": reason, "games": games}), line)
    };
    let (entries, text): (Vec<_>, String) = all.map(entry).unzip();
    (entries.into(), text)
}

impl Extent {
    pub fn of(tally: &Tally, is_cut_short: bool) -> Self {
        Self { games: tally.games, distinct: tally.distinct, is_cut_short }
    }

    /// Prints a result, with what a reader must know of the games behind it. With no games there is
    /// no result, and `result` is not called.
    pub fn report(self, context: &Context, result: impl FnOnce() -> (Value, String)) -> Result<()> {
        let Self { games, distinct, is_cut_short } = self;
        let (mut json, mut text) =
            if games > 0 { result() } else { (json!({"games": 0}), String::new()) };
        json["distinct_games"] = json!(distinct);
        if is_cut_short || json["ending"].is_null() {
            json["ending"] = json!(if is_cut_short { "interrupted" } else { "games" });
        }
        if let Some(distinct) = distinct.filter(|&distinct| distinct < games) {
            let (games, distinct) = (count(games), counted(distinct, "distinct game"));
            text += &format!(
                "\nWithout repeats the {games} are {distinct}, and intervals rest on those."
            );
        }
        if is_cut_short {
            text = format!("Cut short: interrupted after {}.\n{text}", counted(games, "game"));
        }
        context.report(json, &text)
    }
}

/// Warns if many of the games between `players` were the same game again.
pub fn warn_of_repeats(players: &str, tally: &Tally, rules: Rules) {
    if NOTABLE * (tally.games - tally.evidence()) > tally.games {
        warn!(
            "{players} repeated their games: {} of {} are distinct. Repeats add no evidence; \
             more random opening moves than the {} here (--opening) make more games differ",
            count(tally.evidence()),
            count(tally.games),
            rules.opening(),
        );
    }
}
