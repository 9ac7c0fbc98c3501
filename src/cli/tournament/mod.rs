mod entering;
mod standings;

use std::{ops::ControlFlow, path::PathBuf, time::Instant};

use anyhow::{Result, bail};

use self::entering::Entrants;
use super::{
    context::{Context, game_count},
    failure::{bad_input, interrupted},
    output,
    series::{Extent, until_stopped, warn_of_repeats},
};
use crate::{
    agents::library::NamedAgent,
    lab::{
        duel::pair_count,
        tournament::{
            Field, Record, Tournament,
            cross_table::CrossTable,
            folder::{FolderError, GAMES, PAGE, SHEET, Terms, TournamentFolder},
        },
    },
    rules::chance::Seed,
    storage::atomic,
    wording::{count, counted},
};

/// Each is a file, and the pairs of a class are many.
const USUAL_KEPT_GAMES: u64 = 20;

const AFTER_HELP: &str = "\
In a folder, an entrant is NAME.agent.ron; an engine, as NAME.py or a program; NAME.engine, whose one line is \
ugi:COMMAND or gtp:COMMAND; or a folder with one of these. Engines are run, with your rights. An entrant that is \
broken is reported and left out.

Examples:
  ur tournament evolved bespoke greedy random --games 10000
  ur tournament class greedy --out results --no-built-in --movetime 100";

/// Play agents all against all, and rate them
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// Agents, and folders of entrants [default: the built-in ones that play by a rule or by genes; in the other games, all but the champion]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// How many games each pair plays [default: 2000; 20 with --out or an engine; in the other games, fewer for slow agents]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = game_count())]
    games: Option<u64>,
    /// Keep the games and the cross table in this folder. However it is stopped, the same command goes on with it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Leave out a file that holds a built-in mind, such as Perfect, or a copy of a built-in agent
    #[arg(long)]
    no_built_in: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let entrants = Entrants::find(&self, context)?;
        let solution = context.solution_for(&entrants.agents)?;
        // From here on, a stop waits until the files are in order.
        interrupted();
        let (mut folder, mut played) = self.open(context, &entrants)?;
        let terms = folder
            .as_ref()
            .map_or_else(|| self.terms(context, &entrants, None), |folder| folder.terms.clone());
        let (names, minds): (Vec<_>, Vec<_>) = entrants
            .agents
            .iter()
            .map(|agent| (agent.name.clone(), agent.file.mind.clone()))
            .unzip();
        let (games, earlier) =
            (pair_count(names.len()).saturating_mul(terms.games), played.games());
        if (1..games).contains(&earlier) {
            output::remark(&format!(
                "Going on after {} of {} games.",
                count(earlier),
                count(games)
            ));
        }
        let field = Field {
            rules: terms.rules,
            minds: &minds,
            solution: solution.as_ref(),
            seed: Seed(terms.seed),
            games: terms.games,
            names: folder.is_some().then_some(&names),
        };
        let started = Instant::now();
        play(&mut played, field, folder.as_mut(), games.saturating_sub(earlier))?;
        let seconds = started.elapsed().as_secs_f64();
        if let Some((pair, duel)) = played.most_repeated() {
            warn_of_repeats(
                &pair.map(|player| names[player].as_str()).join(" and "),
                &duel,
                terms.rules,
            );
        }
        let (table, is_cut_short) = (CrossTable::of(&played, &names), played.games() < games);
        let (mut json, mut text) = standings::result(&terms, &played, &table, &entrants.left_out);
        (json["passed_over"], json["seconds"]) =
            (entrants.passed_over.clone().into(), seconds.into());
        text += &output::effort(played.games() - earlier, seconds, terms.rules, terms.seed);
        if let Some(out) = &self.out {
            let extent = if is_cut_short {
                format!("unfinished, after {} of {}", count(played.games()), count(games))
            } else {
                count(games)
            };
            let about = format!(
                "{} · {} · {extent} games · seed {}",
                terms.rules.title(),
                counted(names.len() as u64, "entrant"),
                terms.seed
            );
            atomic::replace(&out.join(SHEET), &table.csv())?;
            atomic::replace(
                &out.join(PAGE),
                &table.page(&about, &entrants.left_out, &entrants.passed_over),
            )?;
            let [sheet, page, records] =
                [SHEET, PAGE, GAMES].map(|name| out.join(name).display().to_string());
            text +=
                &format!("\nThe cross table is in {page} and {sheet}, and the games in {records}.");
            (json["csv"], json["page"], json["records"]) =
                (sheet.into(), page.into(), records.into());
            if is_cut_short {
                output::remark("To go on, run the same command again.");
            }
        }
        Extent { games: played.games(), distinct: played.distinct(), is_cut_short }
            .report(context, || (json, text))
    }

    /// What the flags ask for. Where they are silent, a tournament that has `begun` goes on as it was.
    fn terms(&self, context: &Context, entrants: &Entrants, begun: Option<&Terms>) -> Terms {
        let has_engines = entrants.agents.iter().any(NamedAgent::is_engine);
        let usual = || match has_engines || self.out.is_some() {
            true => USUAL_KEPT_GAMES,
            false => context.usual_games(2_000, &entrants.agents),
        };
        Terms {
            rules: context.rules,
            seed: begun
                .filter(|_| !context.is_seed_chosen)
                .map_or(context.seed, |begun| begun.seed),
            games: self.games.or(begun.map(|begun| begun.games)).unwrap_or_else(usual),
            time: if has_engines { context.conditions.time.to_string() } else { String::new() },
            entrants: entrants.fingerprints(),
        }
    }

    fn open(
        &self,
        context: &Context,
        entrants: &Entrants,
    ) -> Result<(Option<TournamentFolder>, Tournament)> {
        let Some(out) = &self.out else {
            return Ok((None, Tournament::new(entrants.agents.len())));
        };
        let opened = TournamentFolder::open(out, |begun| self.terms(context, entrants, begun));
        let (mut folder, played) = opened.map_err(|error| match error {
            FolderError::Busy(_) => error.into(),
            _ => bad_input(error),
        })?;
        folder.save(&played)?;
        Ok((Some(folder), played))
    }
}

/// Plays the `games` that are left, or until a stop.
fn play(
    played: &mut Tournament,
    field: Field,
    mut folder: Option<&mut TournamentFolder>,
    games: u64,
) -> Result<()> {
    let (mut tick, mut kept) =
        (output::game_ticker(output::progress(Some(games), "games")), Ok(()));
    let mut watch = |played: &Tournament, record: Option<Record>| {
        tick();
        if let Some((folder, record)) = folder.as_mut().zip(record) {
            kept = folder.keep(played, record);
        }
        if kept.is_err() || interrupted() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    if until_stopped(played.play(field, &mut watch)) == Some(None) {
        bail!("one of the agents cannot play");
    }
    kept?;
    Ok(folder.map_or(Ok(()), |folder| folder.save(played))?)
}
