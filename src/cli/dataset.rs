use std::{ops::Range, path::PathBuf, time::Instant};

use anyhow::{Error, Result, anyhow, bail};
use serde_json::json;

use super::{
    context::Context,
    failure::{bad_input, interrupted},
    output,
    series::until_stopped,
};
use crate::{
    agents::{
        Playable,
        library::{self, NamedAgent},
    },
    ai::pool::{self, Grain},
    games::with_game,
    lab::dataset::{Row, Source, Writer},
    rules::chance::Seed,
    wording::{count, counted},
};

/// Write positions with their network inputs, legal moves and values, for a learner of your own
#[derive(clap::Args)]
#[command(
    after_help = "The positions are the choices in an agent's games against itself. docs/inputs.md describes the arrays.\n\n\
    Example: ur dataset --out positions.npz --positions 100000"
)]
pub struct Arguments {
    /// The file to write, ending in .npz or .csv
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many positions
    #[arg(long, value_name = "N", default_value_t = 10_000, allow_negative_numbers = true, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    positions: u64,
    /// Who plays and values them. Where it has no estimate of its chances, a value is the game's result [default: perfect; in the other games, evolved]
    #[arg(long, value_name = "AGENT")]
    agent: Option<String>,
    /// The share of moves that are played at random, so that the positions are varied
    #[arg(long, value_name = "FRACTION", default_value_t = 0.1, allow_negative_numbers = true, value_parser = share)]
    explore: f32,
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("it is a number from 0 to 1")
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        if !self.ends_in("npz") && !self.ends_in("csv") {
            return Err(bad_input(format!(
                "--out must name an .npz or a .csv file, not {}",
                self.out.display()
            )));
        }
        let agent = match (&self.agent, context.rules.ur()) {
            (Some(agent), _) => context.agent(agent)?,
            (None, Some(_)) => context.agent("perfect")?,
            (None, None) => NamedAgent::clone(&library::strongest_genome(context.rules.game())),
        };
        with_game!(context.rules, game => self.write(context, game, &agent))
    }

    fn ends_in(&self, extension: &str) -> bool {
        self.out.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    fn write<G: Playable>(&self, context: &Context, game: G, agent: &NamedAgent) -> Result<()> {
        let has_estimates =
            (0..2).all(|seat| agent.file.mind.among(game.seats()).playing(seat).knows_chances());
        let shape = [game.observed(), game.actions()];
        let mut writer = match self.ends_in("csv") {
            true => Writer::csv(&self.out, shape[0])?,
            false => Writer::npz(&self.out, self.positions, shape, has_estimates)?,
        };
        let source = Source {
            game,
            agent: context.bot(agent)?,
            has_estimates,
            exploration: self.explore,
            seed: Seed(context.seed),
        };
        let (bar, started) = (output::progress(Some(self.positions), "positions"), Instant::now());
        let (mut positions, mut games) = (0, 0);
        // An error of `None` means that there are enough.
        let take = |rows: Result<Vec<Row>, String>| -> Result<(), Option<Error>> {
            games += 1;
            for row in rows.map_err(|reason| anyhow!("`{}` {reason}", agent.name))? {
                writer.add(&row).map_err(Error::from)?;
                positions += 1;
                if positions == self.positions {
                    return Err(None);
                }
            }
            bar.set_position(positions);
            match positions {
                0 if games == 1_000 => {
                    Err(Some(bad_input(format!("no move of {} is ever a choice", context.rules))))
                }
                _ if interrupted() => Err(None),
                _ => Ok(()),
            }
        };
        let work = move |numbers: Range<u64>| numbers.map(|number| source.play(number)).collect();
        if let Some(Err(Some(error))) =
            until_stopped(pool::try_for_each(0..u64::MAX, Grain::ONE, work, take))
        {
            return Err(error);
        }
        drop(bar);
        if positions < self.positions {
            bail!("interrupted after {}; nothing was written", counted(positions, "position"));
        }
        writer.finish()?;
        let (seconds, file) = (started.elapsed().as_secs_f64(), self.out.display().to_string());
        let json = json!({
            "positions": positions,
            "games": games,
            "inputs": shape[0],
            "actions": shape[1],
            "values": if has_estimates { "estimates" } else { "results" },
            "agent": agent.name,
            "rules": context.rules,
            "seed": context.seed,
            "file": file,
            "seconds": seconds,
        });
        let values = if has_estimates {
            format!("{}'s chances of winning", agent.name)
        } else {
            format!("the results of {}'s games", agent.name)
        };
        let text = format!(
            "Wrote {} to {file}, each with {} inputs and {} actions. The values are {values}.\n{}",
            counted(positions, "position"),
            count(shape[0] as u64),
            count(shape[1] as u64),
            output::effort(games, seconds, context.rules, context.seed),
        );
        context.report(json, &text)
    }
}
