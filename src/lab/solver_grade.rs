//! An agent's choices against the champion, held to the game's solver wherever that answers in time.

use std::{ops::Range, sync::Arc};

use super::{
    grade::Exam,
    tally::{Seen, Tally},
};
use crate::{
    ai::{
        Bot, Strategies,
        exact::{Exact, results},
        fixture::{GameResult, Seating},
        pool::{self, Grain},
    },
    analysis::judge::EXACT_NODES,
    rules::{Game, chance::Seed, solver::Effort},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Choices {
    pub all: u64,
    /// Those whose loss is known exactly.
    pub exact: u64,
    /// How many of those lose nothing; a half, as from a win to a draw; and a whole game.
    pub by_loss: [u64; 3],
}

impl Choices {
    /// Of the exact ones, if there are any.
    pub fn mean_loss(&self) -> Option<f64> {
        let [_, halves, wholes] = self.by_loss.map(|count| count as f64);
        (self.exact > 0).then(|| (0.5 * halves + wholes) / self.exact as f64)
    }
}

#[derive(Default)]
pub struct SolverGrade {
    pub counted: Tally,
    pub choices: Choices,
}

/// How much worse a move's result is than the best move's, in halves of a game, if that comes in time.
pub fn halves_lost<G: Game>(game: &G, position: &G::Position, chosen: G::Move) -> Option<usize> {
    let mut solver = game.solver().filter(|solver| solver.fewest_nodes(position) <= EXACT_NODES)?;
    let (mut exact, mut always) = (Exact::new(game, &mut *solver, *position), |_| true);
    let (place, effort) = (exact.place(chosen), &mut Effort::new(2 * EXACT_NODES, &mut always));
    if exact.scores(place, 1, effort)? {
        return Some(0);
    }
    exact.scores(place, 0, effort)?;
    let own = results(exact.moves[place].1)[1];
    let best = if exact.wins(effort)? { 1.0 } else { 0.5 * f32::from(exact.reaches(0, effort)?) };
    Some((2.0 * (best - own)) as usize)
}

impl SolverGrade {
    /// Adds each game as it ends, and calls `watch`. The agent is the first of the `players`.
    pub async fn play<G: Strategies>(
        &mut self,
        game: G,
        players: [Bot<G>; 2],
        (seed, games): (Seed, u64),
        mut watch: impl FnMut(),
    ) {
        let (players, mut seen) = (Arc::new(players), Seen::default());
        let play = move |number| {
            let (index, mut losses, mut played) = (Exam::index_of(number), Vec::new(), 0u32);
            let result = GameResult::play(
                &game,
                (*players).each_ref(),
                seed,
                index,
                |position, roll, chosen| {
                    let is_own = Seating::alternate(index).player_in(game.to_move(position)) == 0;
                    played += 1;
                    if is_own
                        && played > game.opening().into()
                        && game.moves(position, roll).len() > 1
                    {
                        losses.push(halves_lost(&game, position, chosen));
                    }
                },
            );
            (result, losses)
        };
        let work = move |numbers: Range<u64>| numbers.map(&play).collect();
        pool::for_each(0..games, Grain::ONE, work, |(result, losses): (_, Vec<_>)| {
            seen.add(&mut self.counted, 0, &result);
            self.choices.all += losses.len() as u64;
            for halves in losses.into_iter().flatten() {
                self.choices.exact += 1;
                self.choices.by_loss[halves] += 1;
            }
            watch();
        })
        .await;
    }
}
