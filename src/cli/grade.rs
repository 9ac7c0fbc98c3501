use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::Result;
use serde_json::{Value, json};

use super::{
    context::{Context, GAMES_WITH_ENGINES, game_count},
    failure::{bad_input, run_failure},
    grade_by_solver,
    output::{self, BOLD},
    series::{Extent, until_stopped, warn_of_repeats},
};
use crate::{
    analysis::judgement::score_in_words,
    games::{
        ur::{Ur, fault::Fault},
        with_game,
    },
    lab::{
        grade::{Exam, Grade, PHASES},
        runs::RunConfig,
        tally::Tally,
    },
    rules::{Game, chance::Seed},
    wording::{count, counted, percent, points, rate},
};

/// Measure an agent against perfect play, and find where it loses
#[derive(clap::Args)]
#[command(after_help = "Example: ur grade evolved --rules blitz")]
pub struct Arguments {
    #[arg(value_name = "AGENT")]
    agent: String,
    /// How many games [default: enough for ±0.2 points; 100 for an engine; 20 in Connect Four and Othello]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = game_count())]
    games: Option<u64>,
    /// Measure it against this run's benchmark instead, seated as the run's members were. It works in every game
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        if let Some(run) = &self.against {
            return self.against_benchmark(context, run);
        }
        let Some(rules) = context.rules.ur() else {
            return with_game!(context.rules, game => grade_by_solver::run(game, context, &self.agent, self.games));
        };
        let agent = context.agent(&self.agent)?;
        let (player, solution) = (context.bot::<Ur>(&agent)?, context.solution(rules)?);
        let started = Instant::now();
        let games = self.games.or(agent.file.mind.engine().map(|_| GAMES_WITH_ENGINES));
        let exam = Exam { rules, seed: Seed(context.seed), games, finds_faults: true };
        let tick = output::game_ticker(output::progress(games, "games"));
        let mut grade = Grade::default();
        let is_cut_short =
            until_stopped(exam.sit_into(&mut grade, player, solution, tick)).is_none();
        let seconds = started.elapsed().as_secs_f64();
        Extent::of(&grade.counted, is_cut_short)
            .report(context, || result(context, &agent.name, &grade, seconds))
    }

    fn against_benchmark(&self, context: &Context, run: &Path) -> Result<()> {
        const FEWEST_GAMES: u64 = 20_000;
        let config = RunConfig::in_folder(run).map_err(bad_input)?;
        if let Some(rules) =
            context.chosen_rules.filter(|rules| rules.game() != config.rules.game())
        {
            return Err(bad_input(format!(
                "{} is a run of {}, not {rules}",
                run.display(),
                config.rules
            )));
        }
        let agent = context.agent_for(config.rules, &self.agent, &[])?;
        let benchmark = config.saved_benchmark(run, &context.folder);
        let benchmark = benchmark
            .and_then(|saved| config.with_engines(&saved, &context.folder))
            .map_err(run_failure)?;
        let has_engines =
            benchmark.iter().chain([&agent.file.mind]).any(|mind| mind.engine().is_some());
        let fewest = if has_engines { GAMES_WITH_ENGINES } else { FEWEST_GAMES };
        let (size, started) = (benchmark.len() as u64, Instant::now());
        let games = self
            .games
            .unwrap_or(fewest.next_multiple_of(size.max(1) * config.rules.seats() as u64));
        let mut tally = Tally::default();
        let work =
            config.try_against(&agent.file.mind, &benchmark, Seed(context.seed), games, &mut tally);
        if until_stopped(work) == Some(None) {
            return Err(bad_input(match size {
                0 => format!("the method of {} has no benchmark", run.display()),
                _ => format!("`{}` needs the solved table, which has no part in a run", agent.name),
            }));
        }
        let (seconds, extent) =
            (started.elapsed().as_secs_f64(), Extent::of(&tally, tally.games < games));
        warn_of_repeats(&format!("{} and the benchmark", agent.name), &tally, config.rules);
        // The benchmark's agents are met in turn, so a stop leaves the later ones out.
        let met = (u128::from(tally.games) * u128::from(size)).div_ceil(games.into()) as u64;
        let part = if met < size { format!("the first {} of ", count(met)) } else { String::new() };
        let json = json!({
            "agent": agent.name,
            "rules": config.rules,
            "seed": context.seed,
            "benchmark": size,
            "games": tally.games,
            "wins": tally.wins,
            "draws": tally.draws(),
        "forfeits": tally.forfeits,
            "win_rate": tally.win_rate(),
            "interval": tally.interval(),
            "seconds": seconds,
        });
        let text = format!(
            "{BOLD}Against {part}a benchmark of {}, {} scores {}{BOLD:#}, and wins {} outright.\n{}",
            counted(size, "agent"),
            agent.name,
            rate(tally.win_rate(), tally.interval()),
            percent(tally.per_game(tally.wins[0])),
            output::effort(tally.games, seconds, config.rules, context.seed),
        );
        extent.report(context, || (json, text))
    }
}

pub fn result(context: &Context, agent: &str, grade: &Grade, seconds: f64) -> (Value, String) {
    let ((win_rate, interval), games) = (grade.win_rate(), grade.counted.games);
    let per_game = |loss: f64| loss / games as f64;
    let phases: Vec<_> = PHASES.into_iter().zip(grade.losses.by_phase.map(per_game)).collect();
    let mut kinds: Vec<_> =
        Fault::ALL.map(Fault::name).into_iter().zip(grade.losses.by_fault.map(per_game)).collect();
    kinds.sort_by(|a, b| b.1.total_cmp(&a.1));
    let entries = |parts: &[(&str, f64)]| {
        parts.iter().map(|(name, loss)| json!({"name": name, "loss": loss})).collect::<Vec<_>>()
    };
    let method = if grade.is_counted() { "counted wins" } else { "summed losses" };
    let json = json!({
        "agent": agent,
        "rules": context.rules,
        "seed": context.seed,
        "games": games,
        "win_rate": win_rate,
        "interval": interval,
        "method": method,
        "forfeits": grade.counted.forfeits,
        "loss_per_choice": grade.loss_per_choice(),
        "accuracy": grade.accuracy(),
        "by_phase": entries(&phases),
        "by_kind": entries(&kinds),
        "seconds": seconds,
    });

    let total = per_game(grade.losses.total);
    let forfeits = match grade.counted.forfeits[0] {
        0 => String::new(),
        games => format!(
            "It forfeited {}, and so lost all the chance that it had left.\n",
            counted(games, "game")
        ),
    };
    let table = |heading, parts: &[(&str, f64)]| {
        let row =
            |&(name, loss): &(&str, f64)| vec![name.into(), points(loss), percent(loss / total)];
        let rows: Vec<_> = parts.iter().filter(|(_, loss)| *loss > 0.0).map(row).collect();
        if rows.is_empty() {
            String::new()
        } else {
            output::table("<", &[heading, "Points a game", "Share"], &rows) + "\n"
        }
    };
    let text = format!(
        "{BOLD}Against perfect play, {} wins {}{BOLD:#}, by {method}.\n{forfeits}\
             It loses {:.2} points a choice, for an accuracy of {} out of 100.\n\n{}{}{}",
        agent,
        rate(win_rate, interval),
        100.0 * grade.loss_per_choice(),
        score_in_words(grade.accuracy()),
        table("Where it loses", &phases),
        table("How it loses", &kinds),
        output::effort(games, seconds, context.rules, context.seed),
    );
    (json, text)
}
