//! Turns what a search found on the way to its move into figures that can be shown.
//!
//! To choose, alpha-beta needs the value of one move and only a bound on the rest. A study searches
//! further for the others' values and for the best line, and has no part in any agent's choice.

use bevy_tasks::TaskPool;

use super::{Finding, Limits, Score, Search, proof, solving};
use crate::{ai::evaluator::Evaluator, rules::Game};

/// A proof ends a search early, so each move that is still open then gets this many nodes of its own.
const FURTHER_NODES: u64 = 35_000;
/// The most that the proof of one more move may take.
const FURTHER_PROOF: u64 = 1_000_000;
/// Valuing every move may take this many times a search's own limit of time.
const FURTHER_TIME: u64 = 4;
/// A line proves each of its moves in turn, and may take the nodes of this many proofs.
const PROOFS_A_LINE: u64 = 4;

pub struct Study<'a, G: Game, E> {
    search: &'a Search<E>,
    game: &'a G,
    position: G::Position,
    pool: Option<&'a TaskPool>,
    pub moves: Vec<G::Move>,
    pub found: Finding<G::Move>,
    is_examined: Vec<bool>,
}

impl<'a, G: Game, E: Evaluator<G> + Clone> Study<'a, G, E> {
    /// Makes the search that chooses a move. `None` in a finished game.
    pub async fn begin(
        search: &'a Search<E>,
        game: &'a G,
        position: G::Position,
        moves: G::Moves,
        pool: Option<&'a TaskPool>,
    ) -> Option<Self> {
        let moves: Vec<_> = moves.collect();
        let found = search.think(game, &position, moves.iter().copied(), pool).await?;
        // With dice, every move already has its value.
        let is_examined = vec![game.has_dice(); moves.len()];
        Some(Self { search, game, position, pool, moves, found, is_examined })
    }

    /// The place of a legal move among the moves.
    pub fn place(&self, chosen: G::Move) -> usize {
        self.moves.iter().position(|&candidate| candidate == chosen).unwrap_or(0)
    }

    /// The places of the moves, from the highest score down. Of equals, the search's choice is first.
    pub fn order(&self) -> Vec<usize> {
        let (scores, chosen) = (&self.found.scores, self.place(self.found.best));
        let rank = |place: usize| (scores[place].expected(), place == chosen);
        let mut order: Vec<_> = (0..scores.len()).collect();
        order.sort_by(|&a, &b| rank(b).0.total_cmp(&rank(a).0).then(rank(b).1.cmp(&rank(a).1)));
        order
    }

    /// The place of the best move, whose score is then no bound of alpha-beta's.
    pub async fn best(&mut self) -> usize {
        loop {
            let best = self.order()[0];
            if !self.found.scores[best].is_bound || self.is_examined[best] {
                return best;
            }
            self.examine(best).await;
        }
    }

    /// Gives one move a value in place of a bound, and a proof if one is within reach.
    pub async fn examine(&mut self, place: usize) -> Score {
        let score = self.found.scores[place];
        if std::mem::replace(&mut self.is_examined[place], true) || score.proven().is_some() {
            return score;
        }
        let (own, is_decided) = (self.search.limits, self.found.proven().is_some());
        let is_tried = !is_decided && self.moves[place] == self.found.best;
        let proof = own.proof.filter(|_| !is_tried).map(|nodes| nodes.min(FURTHER_PROOF));
        if score.is_bound {
            self.search_alone(place, self.to_depth(self.found.depth)).await;
        }
        if is_decided {
            let (nodes, depth) = (Some(FURTHER_NODES), own.depth);
            self.search_alone(place, Limits { nodes, depth, proof, ..self.to_depth(1) }).await;
        } else if proof.is_some() {
            self.search_alone(place, Limits { proof, ..self.to_depth(1) }).await;
        }
        self.found.scores[place]
    }

    /// Examines the best `count` moves. If a limit of time comes first, some keep their bounds.
    pub async fn examine_best(&mut self, count: usize) {
        if self.found.scores.iter().any(|score| score.is_bound && score.proven().is_none()) {
            let milliseconds = self.search.limits.milliseconds.map(|limit| limit * FURTHER_TIME);
            let wide =
                self.search.within(Limits { milliseconds, ..self.to_depth(self.found.depth) });
            let found = wide.rank(self.game, &self.position, self.moves.clone(), count, self.pool);
            if let Some(found) = found.await.filter(|found| found.depth == self.found.depth) {
                let pairs = self.found.scores.iter_mut().zip(found.scores);
                pairs
                    .filter(|(score, _)| score.is_bound)
                    .for_each(|(score, wide)| score.update(wide));
            }
        }
        let mut valued = self.order();
        valued.retain(|&place| !self.found.scores[place].is_bound);
        for place in valued.into_iter().take(count) {
            self.examine(place).await;
        }
    }

    /// A move, and the best play that the search sees after it. It stops short of any dice.
    pub async fn line(&self, place: usize) -> Vec<G::Move> {
        let (game, score, mut line) =
            (self.game, self.found.scores[place], vec![self.moves[place]]);
        let mut position = game.play(&self.position, line[0]);
        if game.has_dice() {
            return line;
        }
        // Alpha-beta's own wins are the quickest, and its losses the slowest.
        let is_beyond_the_search = |&result: &f32| result == 0.5 || score.value != result;
        if let Some(result) = score.proven().filter(is_beyond_the_search)
            && let Some(nodes) = self.search.limits.proof
        {
            let claim = (game.to_move(&self.position), result);
            let nodes = PROOFS_A_LINE * nodes;
            line.extend(match game.solver().filter(|_| self.search.limits.solves) {
                Some(mut solver) => solving::line((game, &mut *solver), position, claim, nodes),
                None => proof::line(game, position, claim, nodes),
            });
            return line;
        }
        for depth in (1..self.found.depth).rev() {
            let (search, roll) = (self.search.within(self.to_depth(depth)), game.odds()[0].0);
            let found = search.think(game, &position, game.moves(&position, roll), self.pool).await;
            let Some(Finding { best, .. }) = found else { break };
            line.push(best);
            position = game.play(&position, best);
        }
        line
    }

    fn to_depth(&self, depth: u32) -> Limits {
        let depth = Some(depth.into());
        Limits { depth, nodes: None, milliseconds: None, proof: None, ..self.search.limits }
    }

    async fn search_alone(&mut self, place: usize, limits: Limits) {
        if self.found.scores[place].proven().is_some() {
            return;
        }
        let (search, alone) = (self.search.within(limits), vec![self.moves[place]]);
        let found = search.rank(self.game, &self.position, alone, 1, self.pool).await;
        let Some(Finding { scores, depth, .. }) = found else { return };
        match depth >= self.found.depth {
            true => self.found.scores[place].update(scores[0]),
            false => self.found.scores[place].prove(scores[0].proved),
        }
    }
}
