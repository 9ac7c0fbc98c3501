use std::{ops::Range, path::PathBuf, time::Instant};

use anyhow::{Result, bail};
use bevy_tasks::block_on;
use serde_json::json;

use super::{
    Context,
    context::game_count,
    failure::{bad_input, interrupted},
    output::{self, BOLD},
};
use crate::{
    lab::{
        duel::{Bout, games_between},
        playout::Chance,
        pool::{self, Grain},
        tally::Tally,
    },
    rules::{
        Game,
        chance::Seed,
        ur::{
            Move, Ur,
            record::{Notation, Record},
        },
    },
    store::{
        atomic,
        sheet::{Sheet, text_cell},
    },
    wording::{count, percent, rate},
};

/// Play two agents against each other, seats alternating, each pair of games on the same dice
#[derive(clap::Args)]
#[command(after_help = "Example: ur match evolved greedy --games 100000 --seed 1")]
pub struct Arguments {
    /// The agent whose win rate is reported; it is light in the first game
    #[arg(value_name = "AGENT")]
    first: String,
    /// Its opponent
    #[arg(value_name = "AGENT")]
    second: String,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 10_000, allow_negative_numbers = true, value_parser = game_count())]
    games: u64,
    /// Write a row a game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Keep each game in this folder, as RGN
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Use the plain simulator, which plays the same games more slowly
    #[arg(long)]
    plain: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let agents = context.rivals(&[self.first.clone(), self.second.clone()])?;
        let players = [context.player(&agents[0])?, context.player(&agents[1])?];
        let names = [0, 1].map(|place| agents[place].name.clone());
        let mut files = Files::open(&self, context, &names)?;
        let (rules, series, started) = (context.rules, Seed(context.seed), Instant::now());
        let mut tick = output::game_ticker(output::progress(Some(self.games), "games"));
        let mut tally = Tally::default();
        let mut take = |bout: Bout<Ur>, turns: &[(u8, Move)]| {
            if interrupted() {
                bail!("interrupted after {} games", count(tally.games));
            }
            tick();
            tally.add(&bout);
            files.add(&bout, turns)
        };
        let [singly, batched] =
            [Grain::SINGLY, Grain::BATCHED].map(|grain| grain.for_players(&players));
        if self.plain || self.record.is_some() {
            let is_recorded = self.record.is_some();
            let play = move |index| {
                let mut turns = Vec::new();
                let watch =
                    |_: &_, roll, chosen| turns.extend(is_recorded.then_some((roll, chosen)));
                (Bout::play(&rules, players.each_ref(), series, index, watch), turns)
            };
            let work = move |indices: Range<u64>| indices.map(&play).collect();
            let take = |(bout, turns): (_, Vec<_>)| take(bout, &turns);
            block_on(pool::try_for_each(0..self.games, singly, work, take))?;
        } else {
            let work = games_between(rules, players, series);
            block_on(pool::try_for_each(0..self.games, batched, work, |bout| take(bout, &[])))?;
        }
        drop(tick);
        files.sheet.map(Sheet::finish).transpose()?;
        report(context, &names, &tally, started.elapsed().as_secs_f64())
    }
}

/// What `--csv` and `--record` write.
struct Files<'a> {
    context: &'a Context,
    names: &'a [String; 2],
    sheet: Option<Sheet>,
    records: Option<PathBuf>,
}

impl<'a> Files<'a> {
    fn open(arguments: &Arguments, context: &'a Context, names: &'a [String; 2]) -> Result<Self> {
        if let Some(folder) =
            arguments.record.as_ref().filter(|folder| folder.join(record_name(1)).exists())
        {
            return Err(bad_input(format!(
                "{} already holds recorded games; choose another folder",
                folder.display()
            )));
        }
        let mut sheet = arguments.csv.as_deref().map(Sheet::new).transpose()?;
        if let Some(sheet) = &mut sheet {
            sheet.row([
                "game",
                "light",
                "dark",
                "winner",
                "winning_side",
                "rolls",
                "captures",
                "position",
            ])?;
        }
        Ok(Self { context, names, sheet, records: arguments.record.clone() })
    }

    fn add(&mut self, bout: &Bout<Ur>, turns: &[(u8, Move)]) -> Result<()> {
        let (number, played) = (bout.index + 1, &bout.played);
        let name_in = |seat| self.names[bout.player_in(seat)].as_str();
        if let Some(sheet) = &mut self.sheet {
            let winner = played.last.turn();
            sheet.row([
                number.to_string(),
                text_cell(name_in(0)),
                text_cell(name_in(1)),
                text_cell(name_in(winner.seat())),
                winner.name().to_lowercase(),
                played.rolls.to_string(),
                played.captures.to_string(),
                played.last.to_string(),
            ])?;
        }
        if let Some(folder) = &self.records {
            let (seed, game) = (self.context.seed.to_string(), number.to_string());
            let mut record = Record::new(self.context.rules, self.context.rules.start());
            turns.iter().for_each(|&(roll, chosen)| record.push(roll, chosen));
            let tags = [
                ("Light", name_in(0)),
                ("Dark", name_in(1)),
                ("MatchSeed", &seed),
                ("MatchGame", &game),
            ];
            tags.into_iter().for_each(|(name, value)| record.tags.set(name, value));
            record.seal(Chance::of_game(Seed(self.context.seed), bout.index).dice_seed());
            atomic::create(&folder.join(record_name(number)), &record.write(Notation::Rgn))?;
        }
        Ok(())
    }
}

fn record_name(number: u64) -> String {
    format!("game-{number:06}.rgn")
}

fn report(context: &Context, names: &[String; 2], tally: &Tally, seconds: f64) -> Result<()> {
    let (rolls, captures) = (tally.per_game(tally.rolls), tally.per_game(tally.captures));
    let json = json!({
        "agents": names,
        "rules": context.rules,
        "seed": context.seed,
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws(),
        "win_rate": tally.win_rate(),
        "interval": tally.interval(),
        "wins_by_seat": tally.seat_wins,
        "mean_rolls": rolls,
        "mean_captures": captures,
        "seconds": seconds,
    });
    let [first, second] = names;
    let [light, dark] = tally.seat_wins.map(|wins| percent(tally.per_game(wins)));
    let lines = [
        format!(
            "{BOLD}{first} {} - {} {second}{BOLD:#}",
            count(tally.wins[0]),
            count(tally.wins[1])
        ),
        format!("{first} wins {}.", rate(tally.win_rate(), tally.interval())),
        format!(
            "Light wins {light} and dark {dark}. A game averages {rolls:.1} rolls and {captures:.1} captures."
        ),
        output::effort(tally.games, seconds, context),
    ];
    context.report(json, &lines.join("\n"))
}
