//! Matches and grades in which a Python callable plays. The games are those that an agent would play
//! with the same seed, and the callable is asked for the moves of a batch of them at once.

use std::{ffi::OsString, time::Instant};

use anyhow::Result;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use super::{
    batch::{advance, legal_moves, observe},
    calling::interruptibly,
};
use crate::{
    agents::{Playable, library::NamedAgent},
    ai::{
        Agent, Bot,
        fixture::{GameResult, Seating},
        ongoing::Ongoing,
        pool,
        stepwise::Stepwise,
    },
    cli::{
        self,
        context::Context,
        duel::{Standing, USUAL_GAMES},
        series::Extent,
    },
    games::{ur::Ur, with_game},
    lab::grade::{BATCH, Exam, Grade, Losses},
    rules::chance::{Chance, Seed},
};

/// Takes observations and masks, and gives a 64-bit action for each row.
type Policy<'py> = Bound<'py, PyAny>;

/// Two players, of which those without a bot have a policy.
struct Sides<'a, 'py, G: Playable> {
    game: G,
    bots: [Option<Bot<G>>; 2],
    policies: [Option<&'a Policy<'py>>; 2],
    series: Seed,
}

impl<G: Playable> Sides<'_, '_, G> {
    /// Plays the games with these indices to their ends.
    fn play(&self, py: Python, indices: &[u64]) -> PyResult<Vec<Ongoing<G>>> {
        let begin = |&index: &u64| {
            Ongoing::new(
                Stepwise::opened(self.game, Chance::of_game(self.series, index)),
                Seating::alternate(index),
            )
        };
        let mut games: Vec<_> = indices.iter().map(begin).collect();
        while games.iter().any(|ongoing| ongoing.mover().is_some()) {
            advance(py, &mut games, &self.bots, true)?;
            let turns: Vec<_> = games.iter().map(Ongoing::mover).collect();
            for (player, policy) in self
                .policies
                .iter()
                .enumerate()
                .filter_map(|(player, policy)| Some((player, (*policy)?)))
            {
                let waiting =
                    games.iter_mut().zip(&turns).filter(|(_, turn)| **turn == Some(player));
                let waiting: Vec<_> = waiting.map(|(ongoing, _)| &mut ongoing.going).collect();
                if !waiting.is_empty() {
                    let shown: Vec<_> = waiting.iter().map(|going| &**going).collect();
                    let actions: PyReadonlyArray1<i64> =
                        policy.call1(observe(py, self.game, &shown)?)?.extract()?;
                    let moves = legal_moves(shown.into_iter(), actions.as_slice()?)?;
                    waiting.into_iter().zip(moves).for_each(|(going, chosen)| going.play(chosen));
                }
            }
            py.check_signals()?;
        }
        Ok(games)
    }
}

/// The JSON that `report` makes.
fn reported(
    py: Python,
    mut context: Context,
    report: impl FnOnce(&Context) -> Result<()> + Send,
) -> PyResult<String> {
    interruptibly(py, move |_| {
        report(context.keeping_result())?;
        Ok(context.into_result().to_string())
    })
}

/// A side is an agent's name alone, or a policy with its name.
#[pyfunction]
pub fn match_policies(
    py: Python,
    flags: Vec<OsString>,
    sides: [(String, Option<Policy>); 2],
    games: Option<u64>,
    batch: u64,
) -> PyResult<String> {
    let wanted = sides.each_ref().map(|(name, policy)| policy.is_none().then_some(name));
    let (context, agents) = interruptibly(py, |_| {
        let context = cli::context_of(&flags)?;
        let [first, second] = wanted.map(|name| name.map(|name| context.agent(name)).transpose());
        Ok((context, [first?, second?]))
    })?;
    let names = [0, 1]
        .map(|side| agents[side].as_ref().map_or(&sides[side].0, |agent| &agent.name).clone());
    let known: Vec<_> = agents.iter().flatten().cloned().collect();
    let games = games.unwrap_or_else(|| context.usual_games(USUAL_GAMES, &known));
    let policies = sides.each_ref().map(|(_, policy)| policy.as_ref());
    with_game!(context.rules, game => play_match(py, (game, context), &agents, policies, &names, [games, batch]))
}

fn play_match<G: Playable>(
    py: Python,
    (game, context): (G, Context),
    agents: &[Option<NamedAgent>; 2],
    policies: [Option<&Policy>; 2],
    names: &[String; 2],
    [games, batch]: [u64; 2],
) -> PyResult<String> {
    let (bots, context) = interruptibly(py, move |_| {
        let [first, second] = agents
            .each_ref()
            .map(|agent| agent.as_ref().map(|agent| context.bot::<G>(agent)).transpose());
        Ok(([first?, second?], context))
    })?;
    // Each game under way takes a process of an engine's.
    let has_engine = bots.iter().flatten().any(|bot| bot.outsider().is_some());
    let batch = if has_engine { batch.min(pool::start(None).thread_num() as u64) } else { batch };
    let sides = Sides { game, bots, policies, series: Seed(context.seed) };
    let (mut standing, started) = (Standing::default(), Instant::now());
    for first in (0..games).step_by(batch as usize) {
        let indices: Vec<_> = (first..games.min(first + batch)).collect();
        for (ongoing, &index) in sides.play(py, &indices)?.into_iter().zip(&indices) {
            standing.add(&GameResult::of(ongoing, index, |_, _, _| {}));
        }
    }
    reported(py, context, |context| {
        standing.report(context, names, games, started.elapsed().as_secs_f64())
    })
}

#[pyfunction]
pub fn grade_policy(
    py: Python,
    flags: Vec<OsString>,
    name: &str,
    policy: Policy,
    games: Option<u64>,
    batch: u64,
) -> PyResult<String> {
    let (rules, solution, perfect, context) = interruptibly(py, |_| {
        let context = cli::context_of(&flags)?;
        let rules = context
            .rules
            .ur()
            .ok_or_else(|| context.only_for_ur("a grade against perfect play"))?;
        Ok((
            rules,
            context.solution(rules)?,
            context.bot::<Ur>(&context.agent("perfect")?)?,
            context,
        ))
    })?;
    let exam = Exam { rules, seed: Seed(context.seed), games, finds_faults: true };
    let sides = Sides {
        game: rules,
        bots: [None, Some(perfect)],
        policies: [Some(&policy), None],
        series: exam.seed,
    };
    let (mut grade, started) = (Grade::default(), Instant::now());
    while grade.counted.games == 0 || games.is_none() && !grade.is_precise() {
        let end = grade.counted.games + games.unwrap_or(BATCH);
        for first in (grade.counted.games..end).step_by(batch as usize) {
            let indices: Vec<_> = (first..end.min(first + batch)).map(Exam::index_of).collect();
            let played = sides.play(py, &indices)?;
            py.detach(|| {
                for (ongoing, &index) in played.into_iter().zip(&indices) {
                    let mut losses = Losses::default();
                    let result = GameResult::of(ongoing, index, |position, roll, chosen| {
                        exam.mark(&solution, index, (position, roll, Some(chosen)), &mut losses);
                    });
                    grade.add(&result, &losses);
                }
            });
        }
    }
    let seconds = started.elapsed().as_secs_f64();
    reported(py, context, |context| {
        Extent::of(&grade.counted, false)
            .report(context, || cli::grade::result(context, name, &grade, seconds))
    })
}
