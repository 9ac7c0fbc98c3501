//! Look-ahead around any evaluator: expectimax where there are dice, and alpha-beta where there are none.
//!
//! The tree is cut into branches, one for each move and next roll. Each has a transposition table of
//! its own, so its work is the same whether the branches take turns or run at once.

mod branch;
mod limits;
mod memory;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Instant};

use bevy_tasks::{TaskPool, block_on};

pub use self::limits::Limits;
use self::{
    branch::{Branch, Window},
    limits::{Allowance, Cancel},
};
use super::{Evaluator, Player};
use crate::rules::{Game, chance::Stream};

#[derive(Clone, Debug)]
pub struct Search<E> {
    pub evaluator: E,
    pub limits: Limits,
}

/// What the deepest search that was finished has found.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding<M> {
    pub best: M,
    /// The mover's chance after each move. Without dice, only the best's is more than an upper bound.
    pub values: Vec<f32>,
    /// In moves, its own among them.
    pub depth: u32,
    pub nodes: u64,
}

/// What all the branches of one search share.
struct Inquiry<G, E> {
    game: G,
    evaluator: E,
    allowance: Allowance,
}

impl<E> Search<E> {
    /// `None` in a finished game. With a `pool` the branches are spread over it, and dropping the
    /// future stops them.
    pub async fn think<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        moves: G::Moves,
        pool: Option<&TaskPool>,
    ) -> Option<Finding<G::Move>>
    where
        E: Evaluator<G> + Clone,
    {
        let allowance = Allowance::new(self.limits, Instant::now());
        let _cancel = Cancel(Arc::clone(&allowance.is_spent));
        let inquiry =
            Arc::new(Inquiry { game: game.clone(), evaluator: self.evaluator.clone(), allowance });
        let moves: Vec<_> = moves.collect();
        let mut branches = Branch::all(game, position, &moves);
        let has_dice = game.odds().len() > 1;
        // With dice, a shallower search is only of use as an answer to fall back on.
        let first =
            if has_dice && self.limits.is_depth_alone() { self.limits.deepest() } else { 1 };
        let mut found: Option<(usize, Finding<G::Move>)> = None;
        for depth in first..=self.limits.deepest() {
            let leader = found.as_ref().filter(|_| !has_dice).map(|&(best, _)| best);
            let Some(values) = explore(&inquiry, &mut branches, depth, leader, pool).await else {
                break;
            };
            let highest = (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b]))?;
            // Another's value that equals the leader's is only a bound.
            let best =
                leader.filter(|&leader| values[leader] >= values[highest]).unwrap_or(highest);
            let is_settled = values[best].abs() == 1.0 || branches.iter().all(Branch::is_exhausted);
            let values = values.iter().map(|value| 0.5 + 0.5 * value).collect();
            found = Some((
                best,
                Finding { best: moves[best], values, depth, nodes: inquiry.allowance.nodes() },
            ));
            if is_settled {
                break;
            }
        }
        found.map(|(_, finding)| finding)
    }

    /// About how many nanoseconds a choice takes.
    pub fn cost<G: Game>(&self, lines_a_move: u64) -> u64
    where
        E: Evaluator<G>,
    {
        let nodes = lines_a_move.saturating_pow(self.limits.deepest() - 1).saturating_mul(3);
        let nodes = nodes.min(self.limits.nodes.unwrap_or(u64::MAX));
        let clock = self.limits.milliseconds.map_or(u64::MAX, |limit| limit * 1_000_000);
        nodes.saturating_mul(self.evaluator.cost()).min(clock)
    }
}

/// Each move's value from −1 to 1, or `None` if a limit came first.
///
/// The `leader` is searched before the rest, which then need only show that they are no better.
async fn explore<G: Game, E: Evaluator<G>>(
    inquiry: &Arc<Inquiry<G, E>>,
    branches: &mut Vec<Branch<G>>,
    depth: u32,
    leader: Option<usize>,
    pool: Option<&TaskPool>,
) -> Option<Vec<f32>> {
    let mut window = Window::ALL;
    if let Some(leader) = leader {
        let branch = branches.remove(leader);
        let searched = search_all(inquiry, vec![branch], depth, window, pool).await;
        window.low = searched[0].value?;
        let others = std::mem::take(branches);
        *branches = search_all(inquiry, others, depth, window, pool).await;
        branches.splice(leader..leader, searched);
    } else {
        *branches = search_all(inquiry, std::mem::take(branches), depth, window, pool).await;
    }
    let expected =
        |rolls: &[Branch<G>]| rolls.iter().map(|branch| Some(branch.chance * branch.value?)).sum();
    let values = branches.chunk_by(|a, b| a.root == b.root).map(expected).collect::<Option<_>>();
    values.filter(|_| depth == 1 || inquiry.allowance.has_nodes_left())
}

async fn search_all<G: Game, E: Evaluator<G>>(
    inquiry: &Arc<Inquiry<G, E>>,
    branches: Vec<Branch<G>>,
    depth: u32,
    window: Window,
    pool: Option<&TaskPool>,
) -> Vec<Branch<G>> {
    let Some(pool) = pool else {
        return branches
            .into_iter()
            .map(|branch| branch.searched(inquiry, depth, window))
            .collect();
    };
    let spawn = |branch: Branch<G>| {
        let inquiry = Arc::clone(inquiry);
        pool.spawn(async move { branch.searched(&inquiry, depth, window) })
    };
    let (tasks, mut searched): (Vec<_>, _) =
        (branches.into_iter().map(spawn).collect(), Vec::new());
    for task in tasks {
        searched.push(task.await);
    }
    searched
}

/// On one thread, for where many games are being played at once.
impl<G: Game, E: Evaluator<G> + Clone> Player<G> for Search<E> {
    fn choose(
        &self,
        game: &G,
        position: &G::Position,
        mut moves: G::Moves,
        _: &mut Stream,
    ) -> Option<G::Move> {
        if moves.len() < 2 {
            return moves.next();
        }
        Some(block_on(self.think(game, position, moves, None))?.best)
    }
}
