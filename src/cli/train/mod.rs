mod games;
mod outcome;

use std::{path::PathBuf, time::Instant};

use anyhow::{Error, Result};
use bevy_tasks::block_on;

use self::outcome::{in_words, report};
use super::{
    context::Context,
    failure::{bad_input, interrupted},
    output,
};
use crate::{
    agents::{About, GenomeKind, Name},
    games::ur::agents::InputSet,
    lab::{
        runs::strength::Baseline,
        training::{
            Checkpoint, Learns, Training, TrainingError, TrainingMethod, TrainingPlan, agent_path,
            samples::Sample,
        },
    },
    wording::{percent, quoted, quoted_path},
};

const AFTER_HELP: &str = "\
The methods:
  td       A network, by temporal differences in self-play
  distil   A network, fitted to the solved game's order of moves
  neuro    A network whose weights and shape evolve, from games alone
  q        Q-learning in self-play: in a table, for a small game, or over Othello's patterns
  margin   A network that predicts the final margin of random games
  staged   Othello's patterns at each stage of the game, from its own searches
  imitate  A genome that makes the choices in recorded games

Beside FILE go FILE.csv, the learning curve, and until the end FILE.checkpoint. However a training is stopped, \
--resume goes on with it.

Examples:
  ur train --method td --out td.agent.ron
  ur grade td.agent.ron
  ur match rush greedy --games 200 --record games
  ur train --method imitate --from games --player rush --out copy.agent.ron";

/// Learn an agent: a network, a table of values, or an imitation
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, allow_negative_numbers = true)]
pub struct Arguments {
    /// td, distil, neuro, q, margin, staged or imitate
    #[arg(long, value_name = "NAME", required_unless_present = "resume")]
    method: Option<TrainingMethod>,
    /// The agent's file. An existing one is never overwritten
    #[arg(long, value_name = "FILE", required_unless_present = "resume")]
    out: Option<PathBuf>,
    /// Go on with the training of this agent
    #[arg(long, value_name = "FILE", conflicts_with_all = ["method", "out", "rounds", "learns", "sees", "hidden", "genome", "from", "player", "name", "about"])]
    resume: Option<PathBuf>,
    /// How long to learn; a round takes a fraction of a second [default: the method's]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,
    /// What td learns: the order of each roll's moves, or only values, which is quicker and weaker [default: order; in the other games, values]
    #[arg(long, value_name = "NAME")]
    learns: Option<Learns>,
    /// What a network is shown: features, or only the board [default: features; in the other games, board]
    #[arg(long, value_name = "NAME")]
    sees: Option<InputSet>,
    /// The units in each hidden layer, for td, distil and margin [default: the method's]
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    hidden: Vec<usize>,
    /// The genome that imitates; `ur methods` lists them [default: the game's first]
    #[arg(long, value_name = "NAME")]
    genome: Option<GenomeKind>,
    /// Recorded games to imitate, or folders of them [default: your own moves in your saved games]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Whose moves in them: a player's name, light or dark [default: both sides']
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The agent's name
    #[arg(long, value_name = "TEXT")]
    name: Option<Name>,
    /// Its line in the menu [default: how it was trained]
    #[arg(long, value_name = "TEXT")]
    about: Option<About>,
}

fn failure(error: TrainingError) -> Error {
    match error {
        TrainingError::Write(_) | TrainingError::Busy(_) => error.into(),
        _ => bad_input(error),
    }
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let (path, state) = match (&self.resume, self.method) {
            (Some(path), _) => {
                let state = Checkpoint::of(&agent_path(path));
                let begun = state.as_ref().map_or(context.rules, |state| state.progress.plan.rules);
                if context.is_seed_chosen || context.contradicts(begun) {
                    let flag = context.rules_flag();
                    return Err(bad_input(format!(
                        "a training goes on with the settings that it began with; leave out --seed and --{flag}"
                    )));
                }
                (agent_path(path), state.map_err(failure)?)
            }
            (None, method) => {
                let path = self.out.clone().unwrap_or_default();
                let plan = self.plan(method.unwrap_or(TrainingMethod::Td), context)?;
                Checkpoint::is_free(&path).map_err(failure)?;
                let samples = if plan.method == TrainingMethod::Imitate {
                    games::samples(&self.from, self.player.as_deref(), context)?
                } else {
                    Vec::new()
                };
                let rules = samples.first().map_or(plan.rules, Sample::rules);
                (path, Checkpoint::new(TrainingPlan { rules, ..plan }, samples).map_err(failure)?)
            }
        };
        let TrainingPlan { method, rules, rounds, .. } = state.progress.plan;
        let solution = match (method, rules.ur()) {
            (TrainingMethod::Distil, Some(rules)) => Some(context.solution(rules)?),
            _ => context.stored_solution(rules),
        };
        let (baseline, started) = (Baseline::best(solution.as_ref()), Instant::now());
        let mut training = Training::new(state, solution).map_err(failure)?;
        // From here on, Ctrl-C waits until the files are consistent.
        interrupted();
        match self.resume {
            Some(_) => training.resume_as(&path).map_err(failure)?,
            None => training.save_as(&path).map_err(failure)?,
        }
        let bar =
            output::progress(Some(rounds), "rounds").with_position(training.progress().rounds);
        bar.reset_eta();
        while !training.progress().is_finished() && !interrupted() {
            block_on(training.advance(&baseline))?;
            if let Some(point) = training.progress().curve.last() {
                bar.set_message(in_words(point, percent(point.rate.0)));
            }
            bar.inc(1);
        }
        drop(bar);
        if !training.progress().is_finished() {
            training.save()?;
            let file = quoted_path(&path);
            output::remark(&format!("To go on: ur train --resume {file}"));
        }
        report(context, &training, &path, started.elapsed().as_secs_f64())
    }

    fn plan(&self, method: TrainingMethod, context: &Context) -> Result<TrainingPlan> {
        let imitates = method == TrainingMethod::Imitate;
        let flags = [
            ("learns", self.learns.is_some(), method == TrainingMethod::Td),
            ("sees", self.sees.is_some(), method.has_network()),
            ("hidden", !self.hidden.is_empty(), method.has_shape()),
            ("genome", self.genome.is_some(), imitates),
            ("from", !self.from.is_empty(), imitates),
            ("player", self.player.is_some(), imitates),
        ];
        if let Some((flag, ..)) =
            flags.into_iter().find(|&(_, is_given, applies)| is_given && !applies)
        {
            return Err(bad_input(format!("the {} method has no use for --{flag}", method.name())));
        }
        let usual = match self.learns {
            Some(learns) => TrainingPlan::learning(learns, method, context.rules, context.seed),
            None => TrainingPlan::new(method, context.rules, context.seed),
        };
        let from = self.from.iter().map(|path| format!(" --from {}", quoted_path(path)));
        Ok(TrainingPlan {
            rounds: self.rounds.unwrap_or(usual.rounds),
            inputs: self.sees.unwrap_or(usual.inputs),
            hidden: if self.hidden.is_empty() { usual.hidden.clone() } else { self.hidden.clone() },
            genome: self.genome.unwrap_or(usual.genome),
            source: from
                .chain(self.player.iter().map(|player| format!(" --player {}", quoted(player))))
                .collect(),
            name: self.name.clone().unwrap_or(usual.name.clone()),
            about: self.about.clone(),
            ..usual
        })
    }
}
