//! `ur grade` in a game that has a solver, and no table.

use std::time::Instant;

use anyhow::{Result, anyhow};
use serde_json::{Value, json};

use super::{
    context::Context,
    output::{self, BOLD},
    series::{Extent, until_stopped},
};
use crate::{
    agents::{
        Playable,
        library::{self, CHAMPION},
    },
    lab::solver_grade::SolverGrade,
    rules::chance::Seed,
    wording::{count, counted, rate},
};

const USUAL_GAMES: u64 = 20;

pub fn run<G: Playable>(
    game: G,
    context: &Context,
    wanted: &str,
    games: Option<u64>,
) -> Result<()> {
    if game.solver().is_none() {
        return Err(context.only_for("a grade against perfect play", "ur, connect4 and othello"));
    }
    let (agent, games) = (context.agent(wanted)?, games.unwrap_or(USUAL_GAMES));
    let champion = library::built_in(context.rules.game(), CHAMPION);
    let champion = champion.ok_or_else(|| anyhow!("{} has no champion", context.rules))?;
    let players = [context.bot::<G>(&agent)?, context.bot(&champion)?];
    let (mut grade, started) = (SolverGrade::default(), Instant::now());
    let tick = output::game_ticker(output::progress(Some(games), "games"));
    let is_cut_short =
        until_stopped(grade.play(game, players, (Seed(context.seed), games), tick)).is_none();
    let seconds = started.elapsed().as_secs_f64();
    Extent::of(&grade.counted, is_cut_short)
        .report(context, || result(context, &agent.name, &grade, seconds))
}

fn result(context: &Context, agent: &str, grade: &SolverGrade, seconds: f64) -> (Value, String) {
    let SolverGrade { counted: tally, choices } = grade;
    let [kept, halves, wholes] = choices.by_loss;
    let json = json!({
        "agent": agent,
        "opponent": CHAMPION,
        "rules": context.rules,
        "seed": context.seed,
        "games": tally.games,
        "win_rate": tally.win_rate(),
        "interval": tally.interval(),
        "method": "counted wins",
        "forfeits": tally.forfeits,
        "choices": choices.all,
        "exact_choices": choices.exact,
        "loss_per_choice": choices.mean_loss(),
        "choices_losing": {"nothing": kept, "half": halves, "all": wholes},
        "seconds": seconds,
    });
    let losses = choices.mean_loss().map_or(String::new(), |loss| {
        format!(
            " Of those, {} kept the result, {} lost half a game and {} a whole one: {:.2} points a choice.",
            count(kept), count(halves), count(wholes), 100.0 * loss
        )
    });
    let text = format!(
        "{BOLD}Against the champion, {agent} scores {}.{BOLD:#} A perfect opponent would take too long.\n\
         The loss is known exactly for {} of its {}.{losses}\n{}",
        rate(tally.win_rate(), tally.interval()),
        count(choices.exact),
        counted(choices.all, "choice"),
        output::effort(tally.games, seconds, context.rules, context.seed),
    );
    (json, text)
}
