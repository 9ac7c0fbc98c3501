//! Many games that restart as they end, for the vector environment.

use std::{ffi::OsString, sync::Mutex};

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::{
    batch::{Seen, advance, legal_moves, observe, reward},
    calling::{interruptibly, parse_rules, value_error},
};
use crate::{
    agents::Playable,
    ai::{Bot, fixture::Seating, ongoing::Ongoing, stepwise::Stepwise},
    cli::{self, failure::bad_input},
    engine::EngineCommand,
    games::with_game,
    rules::chance::{Chance, Seed},
    wording::size,
};

/// The most that one step's arrays and the games behind them may take.
const MOST_BYTES: u64 = 2 << 30;

/// [`Slots`] of any game.
trait AnySlots: Send {
    fn reset(&mut self, py: Python, seed: Seed) -> PyResult<()>;
    /// Gives each game's reward, and whether it has ended.
    fn step(&mut self, py: Python, actions: &[i64]) -> PyResult<(Vec<f32>, Vec<bool>)>;
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Seen<'py>>;
    fn to_move(&self) -> Vec<i64>;
}

struct Slots<G: Playable> {
    game: G,
    /// The caller is the first player. With no opponent it moves for every seat.
    bots: [Option<Bot<G>>; 2],
    seed: Seed,
    /// Empty until a reset, and after a step that was interrupted.
    games: Vec<Ongoing<G>>,
    /// How many games each slot has begun.
    begun: Vec<u64>,
}

impl<G: Playable> Slots<G> {
    fn begin(&mut self, slot: usize) -> Ongoing<G> {
        let number = self.begun[slot];
        self.begun[slot] += 1;
        let going =
            Stepwise::new(self.game, Chance::of_game(self.seed.branch(slot as u64), 2 * number));
        Ongoing::new(going, Seating::alone(slot as u64 + number, self.game.seats()))
    }

    fn let_opponent_move(&mut self, py: Python) -> PyResult<()> {
        if self.bots[1].is_none() {
            return Ok(());
        }
        advance(py, &mut self.games, &self.bots, false).inspect_err(|_| self.games.clear())
    }

    /// Restarts the games that are over, and says whether there were any.
    fn restart(&mut self, mut ended: impl FnMut(usize, &Ongoing<G>)) -> bool {
        let mut has_restarted = false;
        for slot in 0..self.games.len() {
            if self.games[slot].outcome().is_some() {
                ended(slot, &self.games[slot]);
                (self.games[slot], has_restarted) = (self.begin(slot), true);
            }
        }
        has_restarted
    }

    /// Brings each new game to the caller's first turn. With one counter, a game may end before that.
    fn open(&mut self, py: Python) -> PyResult<()> {
        loop {
            self.let_opponent_move(py)?;
            if self.bots[1].is_none() || !self.restart(|_, _| {}) {
                return Ok(());
            }
        }
    }
}

impl<G: Playable> AnySlots for Slots<G> {
    fn reset(&mut self, py: Python, seed: Seed) -> PyResult<()> {
        self.seed = seed;
        self.begun.fill(0);
        self.games = (0..self.begun.len()).map(|slot| self.begin(slot)).collect();
        self.open(py)
    }

    fn step(&mut self, py: Python, actions: &[i64]) -> PyResult<(Vec<f32>, Vec<bool>)> {
        if self.games.is_empty() {
            return Err(value_error("call reset() before step()"));
        }
        let seats = py.detach(|| {
            let moves = legal_moves(self.games.iter().map(|ongoing| &ongoing.going), actions)?;
            let play = |(ongoing, chosen): (&mut Ongoing<G>, _)| {
                let seat = ongoing.going.seat();
                ongoing.going.play(chosen);
                seat
            };
            PyResult::Ok(self.games.iter_mut().zip(moves).map(play).collect::<Vec<_>>())
        })?;
        self.let_opponent_move(py)?;
        let (mut rewards, mut done) = (vec![0.0; seats.len()], vec![false; seats.len()]);
        let ended = |slot: usize, ongoing: &Ongoing<G>| {
            (rewards[slot], done[slot]) =
                (ongoing.outcome().map_or(0.0, |outcome| reward(outcome, seats[slot])), true);
        };
        if py.detach(|| self.restart(ended)) {
            self.open(py)?;
        }
        Ok((rewards, done))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Seen<'py>> {
        observe(py, self.game, &self.games.iter().map(|ongoing| &ongoing.going).collect::<Vec<_>>())
    }

    fn to_move(&self) -> Vec<i64> {
        self.games.iter().map(|ongoing| ongoing.going.seat() as i64).collect()
    }
}

#[pyclass]
pub struct Games {
    #[pyo3(get)]
    observed: usize,
    #[pyo3(get)]
    actions: usize,
    /// It is never locked. The mutex only lets Python hand the games from thread to thread.
    slots: Mutex<Box<dyn AnySlots>>,
}

impl Games {
    fn of<G: Playable>(
        py: Python,
        game: G,
        count: u64,
        flags: &[OsString],
        opponent: Option<&str>,
    ) -> PyResult<Self> {
        let (observed, actions) = (game.observed(), game.actions());
        let bytes = count.saturating_mul((4 * observed + actions + size_of::<Ongoing<G>>()) as u64);
        if bytes > MOST_BYTES {
            return Err(value_error(format!(
                "{count} games would take {}, and the limit is {}",
                size(bytes),
                size(MOST_BYTES)
            )));
        }
        let find = |wanted: &str| {
            interruptibly(py, |_| {
                if EngineCommand::is_meant(wanted) {
                    return Err(bad_input(
                        "an engine cannot be the opponent here, since each game would take a process",
                    ));
                }
                let context = cli::context_of(flags)?;
                context.bot::<G>(&context.agent(wanted)?)
            })
        };
        let (bots, begun) = ([None, opponent.map(find).transpose()?], vec![0; count as usize]);
        let slots = Slots { game, bots, seed: Seed(0), games: Vec::new(), begun };
        Ok(Self { observed, actions, slots: Mutex::new(Box::new(slots)) })
    }

    fn slots(&mut self) -> &mut dyn AnySlots {
        &mut **self.slots.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

type Stepped<'py> = (Seen<'py>, Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>);

#[pymethods]
impl Games {
    #[new]
    fn new(
        py: Python,
        flags: Vec<OsString>,
        rules: &str,
        count: u64,
        opponent: Option<&str>,
    ) -> PyResult<Self> {
        with_game!(parse_rules(rules)?, game => Self::of(py, game, count, &flags, opponent))
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Seen<'py>> {
        self.slots().reset(py, Seed(seed))?;
        self.slots().observe(py)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Stepped<'py>> {
        let (rewards, done) = self.slots().step(py, &actions.to_vec()?)?;
        Ok((
            self.slots().observe(py)?,
            PyArray1::from_vec(py, rewards),
            PyArray1::from_vec(py, done),
        ))
    }

    fn movers<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_vec(py, self.slots().to_move())
    }
}
