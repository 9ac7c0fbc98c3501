//! Look-ahead around any evaluator: expectimax where there are dice, and alpha-beta where there are none.
//!
//! The tree is cut into branches, one for each move and next roll. Each has a transposition table of
//! its own, so its work is the same whether the branches take turns or run at once.

mod branch;
pub mod finding;
mod limits;
mod own;
mod proof;
mod solving;
mod study;
#[cfg(test)]
mod tests;
mod transposition;

use std::sync::Arc;

use bevy_tasks::{TaskPool, block_on};
use web_time::Instant;

use self::{
    branch::{Branch, SearchContext, Window},
    limits::{Budget, Cancel},
};
use super::{agent::Agent, evaluator::Evaluator};
use crate::rules::{Game, chance::Stream};

pub use self::{
    finding::{Finding, Score},
    limits::{Backup, Limits, LimitsError},
    own::OwnSearch,
    study::Study,
};

/// Of the branches that are searched at once, without dice.
const WIDEST_WAVE: usize = 32;

#[derive(Clone, Debug)]
pub struct Search<E> {
    pub evaluator: E,
    pub limits: Limits,
}

impl<E> Search<E> {
    /// `None` in a finished game. With a `pool` the branches are spread over it, and dropping the
    /// future stops them.
    pub async fn think<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        moves: impl Iterator<Item = G::Move>,
        pool: Option<&TaskPool>,
    ) -> Option<Finding<G::Move>>
    where
        E: Evaluator<G> + Clone,
    {
        self.rank(game, position, moves.collect(), 1, pool).await
    }

    /// The same, where alpha-beta gives a value and not a bound for the best `valued` moves.
    async fn rank<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        moves: Vec<G::Move>,
        valued: usize,
        pool: Option<&TaskPool>,
    ) -> Option<Finding<G::Move>>
    where
        E: Evaluator<G> + Clone,
    {
        let is_usual = self.limits.backup.is_usual() && !self.limits.forgets;
        let mut found = match self.evaluator.own_search().filter(|_| is_usual) {
            Some(own) => {
                own::run(own, (*position, moves.clone()), (self.limits, valued), pool).await
            }
            None => self.deepen(game, position, &moves, valued, pool).await,
        };
        let is_open = |found: &&mut Finding<_>| {
            !game.has_dice() && found.scores.iter().all(|score| score.value < 1.0)
        };
        if let (Some(found), Some(nodes)) = (found.as_mut().filter(is_open), self.limits.proof) {
            match game.solver().filter(|_| self.limits.solves) {
                Some(mut solver) => {
                    solving::improve((game, &mut *solver), position, &moves, nodes, found)
                }
                None => proof::improve(game, position, &moves, nodes, found),
            }
        }
        found
    }

    /// The search that serves any game and evaluator.
    async fn deepen<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        valued: usize,
        pool: Option<&TaskPool>,
    ) -> Option<Finding<G::Move>>
    where
        E: Evaluator<G> + Clone,
    {
        let budget = Budget::new(self.limits, Instant::now());
        let _cancel = Cancel(Arc::clone(&budget.is_spent));
        let context = Arc::new(SearchContext {
            game: game.clone(),
            evaluator: self.evaluator.clone(),
            limits: self.limits,
            budget,
        });
        let mut branches = Branch::all(game, position, moves);
        let prunes = game.odds().len() == 1 && self.limits.backup.is_usual();
        // Unless it puts the moves in order, a shallower search is only an answer to fall back on.
        let first = if !prunes && self.limits.is_depth_alone() { self.limits.deepest() } else { 1 };
        let mut found = None;
        for depth in first..=self.limits.deepest() {
            let explored = match prunes && depth > 1 {
                true => explore_in_waves(&context, &mut branches, depth, valued, pool).await,
                false => explore(&context, &mut branches, depth, pool).await,
            };
            let Some((best, values)) = explored else { break };
            let is_settled = values[best].abs() == 1.0 || branches.iter().all(Branch::is_exhausted);
            let mut scores: Vec<_> =
                values.iter().map(|value| Score::estimate(0.5 + 0.5 * value)).collect();
            // A mean, over rolls or over replies, proves nothing.
            if !game.has_dice() && (depth == 1 || self.limits.backup != Backup::Mean) {
                for branch in &branches {
                    scores[branch.root] = branch.score()?;
                }
            }
            found =
                Some(Finding { best: moves[best], scores, depth, nodes: context.budget.nodes() });
            if is_settled {
                break;
            }
        }
        found
    }

    /// The mover's chance before its roll: the mean over the rolls of each one's best move. The
    /// rolls share a limit of time.
    pub async fn before_roll<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        pool: Option<&TaskPool>,
    ) -> Option<f64>
    where
        E: Evaluator<G> + Clone,
    {
        let rolls = game.odds().len() as u64;
        let milliseconds = self.limits.milliseconds.map(|limit| limit.div_ceil(rolls));
        let (search, mut sum) = (self.within(Limits { milliseconds, ..self.limits }), 0.0);
        for &(roll, chance) in game.odds() {
            let found = search.think(game, position, game.moves(position, roll), pool).await?;
            sum += chance * f64::from(found.value());
        }
        Some(sum)
    }

    /// The same evaluator with other limits.
    pub fn within(&self, limits: Limits) -> Self
    where
        E: Clone,
    {
        Self { evaluator: self.evaluator.clone(), limits }
    }

    /// About how many nanoseconds a choice takes.
    pub fn cost<G: Game>(&self, lines_a_move: u64) -> u64
    where
        E: Evaluator<G>,
    {
        let nodes = lines_a_move
            .saturating_pow(self.limits.deepest() - 1)
            .saturating_mul(G::SCALE.moves_a_choice);
        let nodes = nodes.min(self.limits.nodes.unwrap_or(u64::MAX));
        let clock = self.limits.milliseconds.map_or(u64::MAX, |limit| limit * 1_000_000);
        nodes
            .saturating_mul(self.evaluator.cost())
            .min(clock)
            .saturating_add(self.limits.proof.unwrap_or(0) * proof::NANOSECONDS_A_NODE)
    }
}

/// The place of the best move, and each move's value from −1 to 1; or `None` if a limit came first.
async fn explore<G: Game, E: Evaluator<G>>(
    context: &Arc<SearchContext<G, E>>,
    branches: &mut Vec<Branch<G>>,
    depth: u32,
    pool: Option<&TaskPool>,
) -> Option<(usize, Vec<f32>)> {
    // One move deep, a branch is less work than a task.
    let pool = pool.filter(|_| depth > 1);
    *branches = search_all(context, std::mem::take(branches), depth, Window::ALL, pool).await;
    let expected =
        |rolls: &[Branch<G>]| rolls.iter().map(|branch| Some(branch.chance * branch.value?)).sum();
    let values: Vec<f32> =
        branches.chunk_by(|a, b| a.root == b.root).map(expected).collect::<Option<_>>()?;
    let best = (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b]))?;
    (depth == 1 || context.budget.has_nodes_left()).then_some((best, values))
}

/// The same by alpha-beta, which takes the moves from the most promising down, a wave at a time.
/// Those of a wave need only show that they are no better than the best `valued` of the waves before.
async fn explore_in_waves<G: Game, E: Evaluator<G>>(
    context: &Arc<SearchContext<G, E>>,
    branches: &mut Vec<Branch<G>>,
    depth: u32,
    valued: usize,
    pool: Option<&TaskPool>,
) -> Option<(usize, Vec<f32>)> {
    // Of equals, the last search's best came first, and another's value may be only a bound.
    branches.sort_by(|a, b| b.value.partial_cmp(&a.value).unwrap_or(std::cmp::Ordering::Equal));
    let (mut values, mut best) = (vec![0.0; branches.len()], branches.first()?.root);
    let (mut waiting, mut window) = (std::mem::take(branches).into_iter(), Window::ALL);
    let mut leading = vec![Window::ALL.low; valued];
    while waiting.len() > 0 {
        let mut wave: Vec<_> =
            waiting.by_ref().take((branches.len() + 1).min(WIDEST_WAVE)).collect();
        if let Some(last) = branches.last() {
            wave.iter_mut().for_each(|branch| branch.learn_from(last));
        }
        for branch in search_all(context, wave, depth, window, pool).await {
            let value = branch.value?;
            values[branch.root] = value;
            let place = leading.partition_point(|&ahead| ahead >= value);
            best = if place == 0 { branch.root } else { best };
            leading.insert(place, value);
            leading.pop();
            window.low = leading[valued - 1];
            branches.push(branch);
        }
    }
    context.budget.has_nodes_left().then_some((best, values))
}

async fn search_all<G: Game, E: Evaluator<G>>(
    context: &Arc<SearchContext<G, E>>,
    branches: Vec<Branch<G>>,
    depth: u32,
    window: Window,
    pool: Option<&TaskPool>,
) -> Vec<Branch<G>> {
    let Some(pool) = pool else {
        return branches
            .into_iter()
            .map(|branch| branch.searched(context, depth, window))
            .collect();
    };
    let spawn = |branch: Branch<G>| {
        let context = Arc::clone(context);
        pool.spawn(async move { branch.searched(&context, depth, window) })
    };
    let (tasks, mut searched): (Vec<_>, _) =
        (branches.into_iter().map(spawn).collect(), Vec::new());
    for task in tasks {
        searched.push(task.await);
    }
    searched
}

/// On one thread, for where many games are being played at once.
impl<G: Game, E: Evaluator<G> + Clone> Agent<G> for Search<E> {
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
