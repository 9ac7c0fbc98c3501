use std::time::Instant;

use anyhow::Result;
use bevy_tasks::block_on;
use serde_json::json;

use super::{Context, output};
use crate::{
    lab::pool,
    rules::{Game, perft},
    wording::count,
};

/// Count the lines of play from a position: every roll times every legal move, at each step
#[derive(clap::Args)]
#[command(after_help = "Example: ur perft \"6/2/0 5/2,4/0 l\" --depth 5")]
pub struct Arguments {
    /// Where to count from [default: the start]
    position: Vec<String>,
    /// How many rolls deep. Each one more takes about ten times as long
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(0..=20))]
    depth: u32,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let rules = context.rules;
        let root = if self.position.is_empty() {
            rules.start()
        } else {
            context.position(&self.position)?
        };
        let started = Instant::now();
        // The first few steps give the threads their shares, and the bar its length.
        let opening = self.depth.min(4);
        let branches = (0..opening).fold(vec![root], |positions, _| successors(&rules, &positions));
        let bar = output::progress(Some(branches.len() as u64), "branches");
        let mut nodes = 0;
        block_on(pool::for_each(
            0..branches.len() as u64,
            pool::Grain::SINGLY,
            move |some| {
                some.map(|branch| perft(&rules, &branches[branch as usize], self.depth - opening))
                    .collect()
            },
            |lines| {
                nodes += lines;
                bar.inc(1);
            },
        ));
        drop(bar);
        let json = json!({
            "nodes": nodes,
            "rules": rules,
            "position": root.to_string(),
            "depth": self.depth,
            "seconds": started.elapsed().as_secs_f64(),
        });
        context.report(
            json,
            &format!(
                "{} lines of play to depth {} from {root} ({rules})",
                count(nodes),
                self.depth
            ),
        )
    }
}

fn successors<G: Game>(game: &G, positions: &[G::Position]) -> Vec<G::Position> {
    let mut next = Vec::new();
    for position in positions {
        for &(roll, _) in game.odds() {
            next.extend(game.moves(position, roll).map(|chosen| game.play(position, chosen)));
        }
    }
    next
}
