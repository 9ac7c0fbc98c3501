//! A search that an evaluator brings with it, written for its one game.

use std::sync::Arc;

use bevy_tasks::TaskPool;
use web_time::Instant;

use super::{
    Finding, Limits,
    limits::{Budget, Cancel},
};
use crate::rules::{Game, solver::Effort};

pub trait OwnSearch<G: Game>: Send {
    /// Searches ever deeper, until it has reached `deepest` or `effort` runs out. The best `valued`
    /// of the `moves` get a value, and the rest may get a bound. `None` if there are no moves.
    fn find(
        &mut self,
        position: &G::Position,
        moves: &[G::Move],
        deepest_and_valued: (u32, usize),
        effort: &mut Effort,
    ) -> Option<Finding<G::Move>>;
}

/// It takes one thread: the `pool`'s, where there is one, and then dropping the future stops it.
pub async fn run<G: Game>(
    mut search: Box<dyn OwnSearch<G>>,
    (position, moves): (G::Position, Vec<G::Move>),
    (limits, valued): (Limits, usize),
    pool: Option<&TaskPool>,
) -> Option<Finding<G::Move>> {
    let budget = Budget::new(limits, Instant::now());
    let _cancel = Cancel(Arc::clone(&budget.is_spent));
    let work = async move {
        let mut keep_going = |_| budget.spend(0);
        let effort = &mut Effort::new(limits.nodes.unwrap_or(u64::MAX), &mut keep_going);
        search.find(&position, &moves, (limits.deepest(), valued), effort)
    };
    match pool {
        Some(pool) => pool.spawn(work).await,
        None => work.await,
    }
}
