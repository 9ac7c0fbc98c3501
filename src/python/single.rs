//! One game, for the PettingZoo environment.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::{
    batch::{legal_move, mark_legal, reward},
    calling::{parse_rules, value_error},
};
use crate::{
    agents::Playable,
    ai::{network::Signals, stepwise::Stepwise},
    cli::board,
    games::{Rules, with_game},
    lab::recording,
    rules::{
        Game, Outcome, Roll, Seat,
        chance::{Chance, Seed},
        notation::Notation,
    },
};

/// A [`Stepwise`] game of any kind.
trait AnyGame: Send + Sync {
    fn observe(&self, seat: Seat) -> (Vec<f32>, Vec<bool>);
    fn step(&mut self, action: i64) -> Result<(), String>;
    fn seat(&self) -> Seat;
    fn outcome(&self) -> Option<Outcome>;
    fn legal(&self) -> Vec<(usize, String)>;
    fn position(&self) -> String;
    fn draw(&self) -> String;
}

impl<G: Playable> AnyGame for Stepwise<G> {
    /// A seat sees the roll and has legal moves only when it is to move.
    fn observe(&self, seat: Seat) -> (Vec<f32>, Vec<bool>) {
        let game = self.game;
        let (mut observation, mut mask) = (vec![0.0; game.observed()], vec![false; game.actions()]);
        let roll = (self.outcome().is_none() && seat == self.seat()).then_some(self.roll);
        let turns = (seat + game.seats() - self.seat()) % game.seats();
        let seen = (0..turns).fold(self.position, |position, _| game.turned(&position));
        game.observe(&seen, roll, &mut Signals::new(), &mut observation);
        if roll.is_some() {
            mark_legal(self, &mut mask);
        }
        (observation, mask)
    }

    fn step(&mut self, action: i64) -> Result<(), String> {
        legal_move(self, action).map(|chosen| self.play(chosen))
    }

    fn seat(&self) -> Seat {
        self.seat()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn legal(&self) -> Vec<(usize, String)> {
        let (game, rules): (G, Rules) = (self.game, self.game.into());
        let name = |legal| {
            rules.write_move(
                &game.any_position(self.position),
                self.roll.number(),
                game.any_move(legal),
            )
        };
        self.moves().map(|legal| (game.action(&self.position, legal), name(legal))).collect()
    }

    fn position(&self) -> String {
        recording::session(self.game, &self.turns).write_position()
    }

    fn draw(&self) -> String {
        let rules: Rules = self.game.into();
        let board = board::draw(rules, &self.game.any_position(self.position), &[]);
        let has_rolled = rules.has_dice() && self.outcome().is_none();
        let roll = has_rolled.then(|| {
            format!("\n{} has rolled {}.", rules.seat_name(self.seat()), self.roll.number())
        });
        console::strip_ansi_codes(&crate::terminal::harmless(&board)).into_owned()
            + &roll.unwrap_or_default()
    }
}

#[pyclass]
pub struct SingleGame {
    #[pyo3(get)]
    seats: usize,
    game: Box<dyn AnyGame>,
}

#[pymethods]
impl SingleGame {
    #[new]
    fn new(rules: &str, seed: u64) -> PyResult<Self> {
        let (rules, chance) = (parse_rules(rules)?, Chance::of_game(Seed(seed), 0));
        Ok(Self {
            seats: rules.seats(),
            game: with_game!(rules, game => Box::new(Stepwise::new(game, chance))),
        })
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        seat: Seat,
    ) -> (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>) {
        let (observation, mask) = self.game.observe(seat % self.seats);
        (PyArray1::from_vec(py, observation), PyArray1::from_vec(py, mask))
    }

    fn step(&mut self, action: i64) -> PyResult<()> {
        self.game.step(action).map_err(value_error)
    }

    fn to_move(&self) -> Seat {
        self.game.seat()
    }

    /// Each seat's reward; `None` while the game goes on.
    fn rewards(&self) -> Option<Vec<f32>> {
        let outcome = self.game.outcome()?;
        Some((0..self.seats).map(|seat| reward(outcome, seat)).collect())
    }

    fn legal(&self) -> Vec<(usize, String)> {
        self.game.legal()
    }

    fn position(&self) -> String {
        self.game.position()
    }

    fn draw(&self) -> String {
        self.game.draw()
    }
}
