//! A [proof](super::proof) by the game's own solver, which gets much further in as many nodes.

use super::Finding;
use crate::{
    ai::exact::{self, Exact, results},
    rules::{
        Game, Seat,
        solver::{Effort, Solver},
    },
};

/// Within `nodes`, looks for any certain win, and then for a certain draw from the likeliest move down.
pub fn improve<G: Game>(
    (game, solver): (&G, &mut dyn Solver<G>),
    position: &G::Position,
    moves: &[G::Move],
    nodes: u64,
    found: &mut Finding<G::Move>,
) {
    if solver.fewest_nodes(position) > nodes {
        return;
    }
    let (mut exact, mut always) = (Exact::new(game, solver, *position), |_| true);
    let effort = &mut Effort::new(nodes, &mut always);
    exact.moves.retain(|(candidate, _)| moves.contains(candidate));
    found.best = if exact.wins(effort) == Some(true) {
        exact.moves[0].0
    } else {
        let mut likeliest = found.order(moves).into_iter().map(|place| moves[place]);
        let holds = |&chosen: &G::Move| exact.scores(exact.place(chosen), 0, effort) != Some(false);
        likeliest.find(holds).unwrap_or(found.best)
    };
    for (score, &candidate) in found.scores.iter_mut().zip(moves) {
        score.prove(results(exact.moves[exact.place(candidate)].1));
    }
    found.nodes += effort.nodes.min(nodes);
}

/// As [`proof::line`](super::proof::line).
pub fn line<G: Game>(
    (game, solver): (&G, &mut dyn Solver<G>),
    position: G::Position,
    (seat, result): (Seat, f32),
    nodes: u64,
) -> Vec<G::Move> {
    let score = (2.0 * result - 1.0) as i32 * if game.to_move(&position) == seat { 1 } else { -1 };
    exact::line(game, solver, position, (score, true), &mut Effort::new(nodes, &mut |_| true))
}
