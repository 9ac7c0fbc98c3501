use std::{ops::Range, path::PathBuf, time::Instant};

use anyhow::{Error, Result};
use serde_json::{Value, json};

use super::{
    context::{Context, game_count},
    failure::{bad_input, interrupted},
    output::{self, BOLD},
    series::{self, Extent, until_stopped, warn_of_repeats},
};
use crate::{
    agents::{Playable, library::NamedAgent},
    ai::{
        fixture::{Fixture, GameResult},
        pool::{self, Grain},
        stepwise::Turn,
    },
    games::with_game,
    lab::{
        duel::games_between,
        recording,
        sprt::{Hypotheses, Sprt},
        tally::{Reasons, Seen, Tally},
    },
    rules::{Game, Outcome, chance::Seed, notation::Notation},
    storage::{
        atomic,
        sheet::{Sheet, text_cell},
    },
    wording::{count, percent, rate},
};

pub const USUAL_GAMES: u64 = 10_000;
/// A sequential test may go on for this many times the usual games.
const PATIENCE: u64 = 100;

/// Play two agents against each other, seats alternating, each pair of games on the same dice
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ur match evolved greedy --games 100000 --seed 1\n  ur match \"ugi:python3 bot.py\" greedy --sprt 0,20"
)]
pub struct Arguments {
    /// The agent whose win rate is reported; it moves first in the first game
    #[arg(value_name = "AGENT")]
    first: String,
    /// Its opponent
    #[arg(value_name = "AGENT")]
    second: String,
    /// How many games [default: 10000; 100 with an engine; in the other games, fewer for slow agents; with --sprt, 100 times as many]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = game_count())]
    games: Option<u64>,
    /// Stop once a sequential test can tell which of these two leads in Elo points the first agent's is nearer to
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Hypotheses>,
    /// The test's chance of each kind of wrong answer
    #[arg(long, value_name = "FRACTION", default_value_t = 0.05, requires = "sprt", value_parser = error_rate)]
    sprt_error: f64,
    /// Write a row a game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Keep each game in this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Use the plain simulator, which plays the same games more slowly
    #[arg(long)]
    plain: bool,
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&rate| rate > 0.0 && rate < 0.5)
        .ok_or("it is a number above 0 and below 0.5")
}

/// What a match has found so far.
#[derive(Default)]
pub struct Standing {
    pub tally: Tally,
    seen: Seen,
    reasons: [Reasons; 2],
    test: Option<Sprt>,
}

impl Standing {
    #[inline]
    pub fn add<G: Game>(&mut self, result: &GameResult<G>) {
        let evidence = self.tally.evidence();
        self.seen.add(&mut self.tally, 0, result);
        if let Some((player, reason)) = result.forfeit() {
            self.reasons[player].add(reason);
        }
        if let Some(test) = &mut self.test {
            test.add(result.winner(), self.tally.evidence() > evidence);
        }
    }

    fn is_decided(&self) -> bool {
        self.test.as_ref().is_some_and(|test| test.accepted().is_some())
    }

    /// `games` were asked for.
    pub fn report(
        &self,
        context: &Context,
        names: &[String; 2],
        games: u64,
        seconds: f64,
    ) -> Result<()> {
        warn_of_repeats(&names.join(" and "), &self.tally, context.rules);
        let is_cut_short = self.tally.games < games && !self.is_decided();
        Extent::of(&self.tally, is_cut_short)
            .report(context, || result(context, names, self, seconds))
    }
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let agents = context.rivals(&[self.first.clone(), self.second.clone()])?;
        with_game!(context.rules, game => self.play(context, game, &agents))
    }

    fn play<G: Playable>(&self, context: &Context, rules: G, agents: &[NamedAgent]) -> Result<()> {
        let players = [context.bot::<G>(&agents[0])?, context.bot::<G>(&agents[1])?];
        let usual = || context.usual_games(USUAL_GAMES, agents) * self.sprt.map_or(1, |_| PATIENCE);
        let games = self.games.unwrap_or_else(usual);
        let names = [0, 1].map(|place| agents[place].name.clone());
        // From here on, a stop waits until the files are in order.
        interrupted();
        let mut files = Files::open(self, context, agents)?;
        let (series, started) = (Seed(context.seed), Instant::now());
        let mut tick =
            output::game_ticker(output::progress(self.sprt.is_none().then_some(games), "games"));
        let test = self.sprt.map(|hypotheses| Sprt::new(hypotheses, self.sprt_error));
        let mut standing = Standing { test, ..Standing::default() };
        // An error of `None` ends the match early with nothing amiss.
        let mut take = |result: GameResult<G>, turns: &[Turn<G>]| -> Result<(), Option<Error>> {
            tick();
            standing.add(&result);
            files.add(rules, &result, turns)?;
            if interrupted() || standing.is_decided() { Err(None) } else { Ok(()) }
        };
        let [singly, batched] =
            [Grain::SINGLY, Grain::BATCHED].map(|grain| grain.for_players(&players));
        let is_written_as_moves = context.rules.write_position(&context.rules.start()).is_none();
        let is_recorded = self.record.is_some() || (self.csv.is_some() && is_written_as_moves);
        let played = if self.plain || is_recorded {
            let play = move |index| {
                let fixture = Fixture::new(players.each_ref(), series, index);
                match is_recorded {
                    true => recording::play(&rules, &fixture),
                    false => (fixture.watched(&rules, |_, _, _| {}), Vec::new()),
                }
            };
            let work = move |indices: Range<u64>| indices.map(&play).collect();
            let take = |(result, turns): (_, Vec<_>)| take(result, &turns);
            until_stopped(pool::try_for_each(0..games, singly, work, take))
        } else {
            let work = games_between(rules, players, series);
            until_stopped(pool::try_for_each(0..games, batched, work, |result| take(result, &[])))
        };
        if let Some(Err(Some(error))) = played {
            return Err(error);
        }
        drop(tick);
        // A sheet of no games is not worth the file that it would replace.
        files.sheet.filter(|_| standing.tally.games > 0).map(Sheet::finish).transpose()?;
        standing.report(context, &names, games, started.elapsed().as_secs_f64())
    }
}

/// What `--csv` and `--record` write.
struct Files<'a> {
    context: &'a Context,
    names: [&'a str; 2],
    has_engines: bool,
    sheet: Option<Sheet>,
    records: Option<PathBuf>,
}

impl<'a> Files<'a> {
    fn open(arguments: &Arguments, context: &'a Context, agents: &'a [NamedAgent]) -> Result<Self> {
        if let Some(folder) = arguments
            .record
            .as_ref()
            .filter(|folder| folder.join(recording::file_name(context.rules, 1)).exists())
        {
            return Err(bad_input(format!(
                "{} already holds recorded games; choose another folder",
                folder.display()
            )));
        }
        let has_engines = agents.iter().any(NamedAgent::is_engine);
        let mut sheet = arguments.csv.as_deref().map(Sheet::new).transpose()?;
        if let Some(sheet) = &mut sheet {
            let seats =
                (0..context.rules.seats()).map(|seat| context.rules.seat_name(seat).to_lowercase());
            let rest = ["winner", "winning_side", "rolls", "captures", "position"]
                .into_iter()
                .chain(has_engines.then_some("forfeit"));
            sheet.row(["game".into()].into_iter().chain(seats).chain(rest.map(String::from)))?;
        }
        let names = [0, 1].map(|place| agents[place].name.as_str());
        Ok(Self { context, names, has_engines, sheet, records: arguments.record.clone() })
    }

    fn add<G: Playable>(
        &mut self,
        game: G,
        result: &GameResult<G>,
        turns: &[Turn<G>],
    ) -> Result<()> {
        let (number, played, rules) = (result.index + 1, &result.played, self.context.rules);
        if let Some(sheet) = &mut self.sheet {
            let name = |seat| text_cell(self.names[result.player_in(seat)]);
            let [winner, side] = match played.outcome {
                Outcome::Won(seat) => [name(seat), rules.seat_name(seat).to_lowercase()],
                Outcome::Drawn => [String::new(), "draw".into()],
            };
            let position = rules.write_position(&game.any_position(played.last));
            let position =
                position.unwrap_or_else(|| recording::session(game, turns).write_moves());
            let rest =
                [winner, side, played.rolls.to_string(), played.captures.to_string(), position];
            let forfeit = played
                .forfeit
                .as_ref()
                .map(|forfeit| format!("{} {}", name(forfeit.seat), forfeit.reason));
            let cells =
                [number.to_string()].into_iter().chain((0..game.seats()).map(name)).chain(rest);
            sheet.row(cells.chain(self.has_engines.then(|| forfeit.unwrap_or_default())))?;
        }
        if let Some(folder) = &self.records {
            let text = recording::text(game, result, turns, self.names, Seed(self.context.seed));
            atomic::create(&folder.join(recording::file_name(rules, number)), &text)?;
        }
        Ok(())
    }
}

fn verdict(test: &Sprt, first: &str) -> (Value, String) {
    let (leads, ratio, bound) = (test.hypotheses.0, test.ratio(), test.bound());
    let json = json!({
        "elo": leads,
        "error": test.error,
        "pairs": test.pairs,
        "llr": ratio,
        "bounds": [-bound, bound],
        "accepted": test.accepted().map(|hypothesis| ["H0", "H1"][hypothesis]),
    });
    let finding = match test.accepted() {
        Some(accepted) => format!(
            "accepts H{accepted}: {first}'s lead is nearer to {} Elo points than to {}",
            leads[accepted],
            leads[1 - accepted]
        ),
        None => "has not decided".into(),
    };
    let text = format!(
        "{BOLD}The sequential test {finding}.{BOLD:#}\nIts log-likelihood ratio is {ratio:.2}, with bounds of ±{bound:.2}. \
         The interval above makes no allowance for stopping early.\n"
    );
    (json, text)
}

fn result(
    context: &Context,
    names: &[String; 2],
    standing: &Standing,
    seconds: f64,
) -> (Value, String) {
    let (tally, [first, second]) = (&standing.tally, names);
    let (rolls, captures) = (tally.per_game(tally.rolls), tally.per_game(tally.captures));
    let seat_wins = &tally.seat_wins[..context.rules.seats()];
    let (reasons, mut notes) =
        series::forfeits(names.iter().map(String::as_str).zip(&standing.reasons));
    let mut json = json!({
        "agents": names,
        "rules": context.rules,
        "seed": context.seed,
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws(),
        "win_rate": tally.win_rate(),
        "interval": tally.interval(),
        "wins_by_seat": seat_wins,
        "mean_rolls": rolls,
        "mean_captures": captures,
        "forfeits": tally.forfeits,
        "forfeit_reasons": reasons,
        "seconds": seconds,
    });
    if let Some((test, text)) = standing.test.as_ref().map(|test| verdict(test, first)) {
        (json["sprt"], json["ending"]) = (test, json!(standing.is_decided().then_some("sprt")));
        notes += &text;
    }
    let share = |(seat, &wins): (usize, &u64)| {
        let (name, share) = (context.rules.seat_name(seat), percent(tally.per_game(wins)));
        if seat == 0 {
            format!("{name} wins {share}")
        } else {
            format!("{} {share}", name.to_lowercase())
        }
    };
    let shares = seat_wins.iter().enumerate().map(share).collect::<Vec<_>>().join(" and ");
    let drawn = if tally.draws() > 0 {
        format!("; {} are drawn", count(tally.draws()))
    } else {
        String::new()
    };
    let unit = context.rules.unit();
    let taken = if tally.captures > 0 || context.rules.ur().is_some() {
        format!(" and {captures:.1} captures")
    } else {
        String::new()
    };
    let lines = [
        format!(
            "{BOLD}{first} {} - {} {second}{BOLD:#}",
            count(tally.wins[0]),
            count(tally.wins[1])
        ),
        format!("{first} wins {}.", rate(tally.win_rate(), tally.interval())),
        format!("{shares}{drawn}. A game averages {rolls:.1} {unit}s{taken}."),
        notes + &output::effort(tally.games, seconds, context.rules, context.seed),
    ];
    (json, lines.join("\n"))
}
