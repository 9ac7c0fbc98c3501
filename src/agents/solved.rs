//! The opinion of a game's solver.

use web_time::Instant;

use super::{
    opinion::{Opinion, Searched},
    playable::Playable,
};
use crate::{
    ai::{
        exact::{self, Exact, results},
        search::Score,
    },
    rules::solver::{Bounds, Effort},
};

/// Once a position is solved, the most that its best line may take, and then its other moves together.
const FURTHER_NODES: u64 = 1_000_000;

/// `None` if the game has no solver, or if `keep_going`, which is told the nodes so far, said no.
pub fn opinion<G: Playable>(
    game: G,
    position: G::Position,
    values_every_move: bool,
    mut keep_going: impl FnMut(u64) -> bool + Send,
) -> Option<Opinion> {
    let (mut solver, started) = (game.solver()?, Instant::now());
    let (mut exact, effort) =
        (Exact::new(&game, &mut *solver, position), &mut Effort::new(u64::MAX, &mut keep_going));
    let score = exact.solve(effort)?;
    let (nodes, seconds) = (effort.nodes, started.elapsed().as_secs_f64());

    effort.most_nodes = if values_every_move { u64::MAX } else { nodes + FURTHER_NODES };
    let is_whole = (0..exact.moves.len()).all(|place| exact.value(place, effort).is_some());
    if values_every_move && !is_whole {
        return None;
    }
    let legal = game.moves(&position, game.own_roll(0));
    let bounds: Vec<Bounds> =
        legal.clone().map(|chosen| exact.moves[exact.place(chosen)].1).collect();
    let mut line: Vec<_> = exact.moves.first().map(|best| best.0).into_iter().collect();
    if let Some(after) = line.first().map(|&best| game.play(&position, best)) {
        effort.most_nodes = effort.nodes + FURTHER_NODES;
        line.extend(exact::line(&game, &mut *solver, after, (-score, false), effort));
    }

    let scored = |&bounds: &Bounds| {
        let proved = results(bounds);
        Score { value: proved[1], is_bound: proved[0] < proved[1], proved }
    };
    let scores: Vec<_> = bounds.iter().map(scored).collect();
    let line: Vec<_> = line.into_iter().map(|step| game.any_move(step)).collect();
    let (result, depth) = (results([score; 2])[0], line.len() as u32);
    Some(Opinion {
        moves: legal
            .zip(&scores)
            .map(|(chosen, score)| (game.any_move(chosen), score.value, Vec::new()))
            .collect(),
        value: Some(result.into()),
        proven: Some(result),
        choice: line.first().copied(),
        search: Some(Searched {
            scores,
            line,
            depth,
            nodes,
            seconds,
            exact: Some((score, bounds)),
        }),
    })
}
