//! An agent's win rate against perfect play.
//!
//! With seats alternating it is exactly a half less the agent's expected losses in a game, and a
//! sum of losses varies far less than a count of wins, unless the agent hardly ever wins.

use std::{ops::Range, sync::Arc};

use super::tally::{Tally, Z_95};
use crate::{
    ai::{
        Agent, Bot,
        fixture::GameResult,
        pool::{self, Grain},
    },
    analysis::judgement::accuracy,
    games::ur::{Move, Position, Ur, agents::UrPolicy, fault::Fault, solve::Solution},
    rules::{Game, chance::Seed},
};

/// The phases of a game, by which third of their route the agent's counters have covered.
pub const PHASES: [&str; 3] = ["opening", "middle game", "ending"];
/// Half the interval that a grade is played to, where no number of games is given.
const PRECISION: f64 = 0.002;
pub const BATCH: u64 = 2_000;
/// An agent whose games take this many microseconds plays smaller batches.
const SLOW: u64 = 1_000;
const SLOW_BATCH: u64 = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    pub total: f64,
    pub random: f64,
    pub choices: u64,
    pub by_phase: [f64; PHASES.len()],
    /// The loss to each [`Fault`]; all 0 unless they were asked for.
    pub by_fault: [f64; Fault::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grade {
    pub counted: Tally,
    pub losses: Losses,
    /// The sum of the squares of each game's total loss.
    sum_of_squares: f64,
    /// The greatest loss in one game.
    worst: f64,
    /// Whether the agent is the table itself, which cannot lose anything.
    is_perfect: bool,
}

#[derive(Clone, Copy)]
pub struct Exam {
    pub rules: Ur,
    pub seed: Seed,
    /// `None` for as many as the precision takes.
    pub games: Option<u64>,
    pub finds_faults: bool,
}

impl Grade {
    /// The win rate and its 95% interval, from the summed losses.
    ///
    /// A few bad games hold much of a good agent's loss, and a sample that lacks them also looks steady.
    /// So the mean loss is taken to follow a gamma curve, and its upper end allows for one more game as
    /// bad as the worst.
    pub fn summed(&self) -> (f64, [f64; 2]) {
        let (games, total) = (self.counted.games as f64, self.losses.total);
        let end = |extra: f64, deviations: f64| {
            let (sum, squares) = (total + extra, self.sum_of_squares + extra * extra);
            let variance = (squares - sum * sum / games).max(0.0) * games / (games - 1.0);
            // Wilson and Hilferty's approximation.
            let spread = variance.sqrt() / (3.0 * sum).max(f64::MIN_POSITIVE);
            sum / games * (1.0 - spread * spread + deviations * spread).max(0.0).powi(3)
        };
        let losses = match self.worst {
            // A few games say nothing of their own spread.
            _ if games < 30.0 => [0.5, 0.0],
            0.0 if !self.is_perfect => [end(0.5, Z_95), 0.0],
            worst => [end(worst, Z_95), end(0.0, -Z_95)],
        };
        let rate = |loss: f64| (0.5 - loss).clamp(0.0, 0.5);
        (rate(total / games), losses.map(rate))
    }

    /// Whether counting wins is the closer measure.
    pub fn is_counted(&self) -> bool {
        let width = |[low, high]: [f64; 2]| high - low;
        let (_, summed) = self.summed();
        self.counted.games >= 30
            && (summed[0] == 0.0 || width(self.counted.interval()) < width(summed))
    }

    /// The closer of the two measures, with its 95% interval.
    pub fn win_rate(&self) -> (f64, [f64; 2]) {
        if self.is_counted() {
            (self.counted.win_rate(), self.counted.interval())
        } else {
            self.summed()
        }
    }

    pub fn loss_per_choice(&self) -> f64 {
        self.losses.total / self.losses.choices.max(1) as f64
    }

    pub fn accuracy(&self) -> Option<f64> {
        accuracy(self.losses.total, self.losses.random)
    }

    /// Whether it has the games that it gets where no number is given.
    pub fn is_precise(&self) -> bool {
        let (rate, [low, high]) = self.win_rate();
        (rate - low).max(high - rate) <= PRECISION
    }

    pub fn add(&mut self, result: &GameResult<Ur>, game: &Losses) {
        self.counted.add(result);
        self.sum_of_squares += game.total * game.total;
        self.worst = self.worst.max(game.total);
        let all = &mut self.losses;
        (all.total, all.random, all.choices) =
            (all.total + game.total, all.random + game.random, all.choices + game.choices);
        let parts = all
            .by_phase
            .iter_mut()
            .zip(game.by_phase)
            .chain(all.by_fault.iter_mut().zip(game.by_fault));
        parts.for_each(|(sum, part)| *sum += part);
    }
}

fn phase(rules: &Ur, position: &Position) -> usize {
    let (army, home) = (position.mover(), usize::from(rules.route().home()));
    let covered = army.squares().map(usize::from).sum::<usize>() + home * usize::from(army.home());
    PHASES.len() * covered / (home * usize::from(rules.counters()))
}

impl Exam {
    pub async fn sit(self, agent: Bot<Ur>, solution: Solution) -> Grade {
        let mut grade = Grade::default();
        self.sit_into(&mut grade, agent, solution, || {}).await;
        grade
    }

    /// Adds each game to a new `grade` as it ends, and calls `watch`.
    pub async fn sit_into(
        self,
        grade: &mut Grade,
        agent: Bot<Ur>,
        solution: Solution,
        mut watch: impl FnMut(),
    ) {
        grade.is_perfect = matches!(agent, Bot::Policy(UrPolicy::Perfect(_)));
        let batch = if agent.microseconds_a_game() < SLOW { BATCH } else { SLOW_BATCH };
        let grain = Grain::SINGLY.for_players([&agent]);
        let table = Arc::new(([agent, Bot::Policy(UrPolicy::Perfect(solution.clone()))], solution));
        loop {
            let (table, played) = (Arc::clone(&table), grade.counted.games);
            let games = move |numbers: Range<u64>| {
                numbers.map(|number| self.play(&table.0, &table.1, number)).collect()
            };
            let numbers = played..played + self.games.unwrap_or(batch);
            pool::for_each(numbers, grain, games, |(result, losses)| {
                grade.add(&result, &losses);
                watch();
            })
            .await;
            if self.games.is_some() || grade.is_precise() {
                return;
            }
        }
    }

    /// The index in its series of the game with this number. It is one game of each pair, so that no two
    /// share their dice.
    pub fn index_of(number: u64) -> u64 {
        2 * number + number % 2
    }

    pub(super) fn play(
        &self,
        players: &[Bot<Ur>; 2],
        solution: &Solution,
        number: u64,
    ) -> (GameResult<Ur>, Losses) {
        let (index, mut losses) = (Self::index_of(number), Losses::default());
        let result = GameResult::play(
            &self.rules,
            players.each_ref(),
            self.seed,
            index,
            |position, roll, chosen| {
                self.mark(solution, index, (position, roll, Some(chosen)), &mut losses);
            },
        );
        if let Some(forfeit) = &result.played.forfeit {
            self.mark(solution, index, (&result.played.last, forfeit.roll, None), &mut losses);
        }
        (result, losses)
    }

    /// Adds what a move has lost, if it was the agent's choice in the game with this index. A forfeit
    /// has no move, and loses all the chance that was left.
    pub fn mark(
        &self,
        solution: &Solution,
        index: u64,
        (position, roll, chosen): (&Position, u8, Option<Move>),
        losses: &mut Losses,
    ) {
        let (rules, moves) = (&self.rules, self.rules.moves(position, roll));
        if rules.to_move(position) as u64 != index % 2 || moves.len() < 2 {
            return;
        }
        let value = |candidate| solution.move_value(rules, position, candidate);
        let own = chosen.map_or(0.0, value);
        let (mut best, mut best_value, mut sum) = (chosen, own, 0.0);
        for candidate in moves.clone() {
            let value = if Some(candidate) == chosen { own } else { value(candidate) };
            if value > best_value {
                (best, best_value) = (Some(candidate), value);
            }
            sum += value;
        }
        let loss = best_value - own;
        losses.total += loss;
        losses.random += (best_value - sum / moves.len() as f64).max(0.0);
        losses.choices += 1;
        losses.by_phase[phase(rules, position)] += loss;
        if let Some((chosen, best)) = chosen.zip(best).filter(|_| loss > 0.0 && self.finds_faults) {
            losses.by_fault[Fault::between(rules, position, chosen, best) as usize] += loss;
        }
    }
}
