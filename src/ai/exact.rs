//! Narrows down the exact scores of a position's moves, by one question at a time to the game's solver.

use std::sync::Arc;

use super::pool;
use crate::rules::{
    Game,
    solver::{Bounds, Effort, Solver},
};

/// The nodes that the likeliest move gets in the first round of a search for any win.
const FIRST_SHARE: u64 = 20_000;
const MARGIN_NODES: u64 = 5_000_000;

/// Each method that searches returns `None` if its `effort` runs out, and keeps what it has proved.
pub struct Exact<'a, G: Game> {
    game: &'a G,
    solver: &'a mut dyn Solver<G>,
    position: G::Position,
    /// What is known of the mover's score after each legal move. The best so far is first.
    pub moves: Vec<(G::Move, Bounds)>,
}

fn negated([least, most]: Bounds) -> Bounds {
    [-most, -least]
}

/// The same bounds as results: 1 for a win, and a half for a draw.
pub fn results(bounds: Bounds) -> [f32; 2] {
    bounds.map(|score| 0.5 + 0.5 * score.signum() as f32)
}

/// A move with the best result; and with the best score, unless that takes more than [`MARGIN_NODES`]
/// more. `None` if the game is over or out of reach, or if `keep_going` said no.
pub fn best_move<G: Game>(
    game: &G,
    position: &G::Position,
    mut keep_going: impl FnMut(u64) -> bool + Send,
) -> Option<G::Move> {
    let mut solver = game.solver().filter(|solver| solver.obstacle(position).is_none())?;
    let mut exact = Exact::new(game, &mut *solver, *position);
    if exact.moves.len() > 1 {
        let effort = &mut Effort::new(u64::MAX, &mut keep_going);
        if !exact.wins(effort)? {
            exact.reaches(0, effort)?;
        }
        effort.most_nodes = effort.nodes + MARGIN_NODES;
        exact.solve(effort);
    }
    Some(exact.moves.first()?.0)
}

/// The same in the pool. Dropping the future stops the search.
pub async fn think<G: Game>(game: G, position: G::Position) -> Option<G::Move> {
    let wanted = Arc::new(());
    let watch = Arc::downgrade(&wanted);
    let search = async move { best_move(&game, &position, |_| watch.strong_count() > 0) };
    pool::start(None).spawn(search).await
}

/// The result comes first. After that, goals far from the truth are quick to test.
fn next_goal([least, most]: Bounds) -> i32 {
    let stride = |near: i32| (3 + near / 3).min((most - least + 1) / 2);
    match (least, most) {
        (..=0, 1..) => 1,
        (..0, 0) => 0,
        (1.., _) => least + stride(least),
        _ => most + 1 - stride(-most),
    }
}

impl<'a, G: Game> Exact<'a, G> {
    pub fn new(game: &'a G, solver: &'a mut dyn Solver<G>, position: G::Position) -> Self {
        let (ceiling, order) = (solver.bounds(&position)[1], solver.order(&position));
        let known = |chosen| {
            let [least, most] = negated(solver.bounds(&game.play(&position, chosen)));
            (chosen, [least, most.min(ceiling)])
        };
        let moves = order.into_iter().map(known).collect();
        Self { game, solver, position, moves }
    }

    /// What is known of the position's own score, by its moves.
    pub fn bounds(&self) -> Bounds {
        let highest = |end: usize| self.moves.iter().map(|(_, bounds)| bounds[end]).max();
        highest(0).zip(highest(1)).map_or_else(|| self.solver.bounds(&self.position), Into::into)
    }

    /// Whether the move at this place scores `goal` or more.
    pub fn scores(&mut self, place: usize, goal: i32, effort: &mut Effort) -> Option<bool> {
        let (chosen, [least, most]) = &mut self.moves[place];
        if (*least + 1..=*most).contains(&goal) {
            let bound =
                -self.solver.test(&self.game.play(&self.position, *chosen), 1 - goal, effort)?;
            *if bound >= goal { &mut *least } else { most } = bound;
        }
        Some(*least >= goal)
    }

    /// Whether any move scores `goal` or more. If so, such a move is then the first.
    pub fn reaches(&mut self, goal: i32, effort: &mut Effort) -> Option<bool> {
        let is_known = self.bounds()[0] >= goal;
        for place in 0..self.moves.len() {
            if (!is_known || self.moves[place].1[0] >= goal) && self.scores(place, goal, effort)? {
                self.moves[..=place].rotate_right(1);
                return Some(true);
            }
        }
        Some(false)
    }

    /// Whether any move wins. If so, such a move is then the first. The moves take turns with growing
    /// shares of the nodes, since a win is often far quicker to prove than a loss to rule out.
    pub fn wins(&mut self, effort: &mut Effort) -> Option<bool> {
        let (most_nodes, mut share) = (effort.most_nodes, FIRST_SHARE);
        while let (..=0, 1..) = self.bounds().into() {
            let open: Vec<_> =
                (0..self.moves.len()).filter(|&place| self.moves[place].1[1] > 0).collect();
            for (turn, place) in open.into_iter().enumerate() {
                effort.most_nodes = most_nodes.min(effort.nodes + (share >> turn.min(3)));
                let wins = self.scores(place, 1, effort);
                effort.most_nodes = most_nodes;
                if wins == Some(true) {
                    break;
                } else if wins.is_none() {
                    effort.spend()?;
                }
            }
            share *= 4;
        }
        self.reaches(1, effort)
    }

    /// The place of a legal move.
    pub fn place(&self, chosen: G::Move) -> usize {
        self.moves.iter().position(|&(candidate, _)| candidate == chosen).unwrap_or(0)
    }

    /// The position's score. A move that gets it is then the first.
    pub fn solve(&mut self, effort: &mut Effort) -> Option<i32> {
        // A book may know the score, and not the move.
        self.reaches(self.solver.bounds(&self.position)[0], effort)?;
        loop {
            match self.bounds() {
                [least, most] if least < most => self.reaches(next_goal([least, most]), effort)?,
                [score, _] => return self.reaches(score, effort).map(|_| score),
            };
        }
    }

    /// The score of the move at this place.
    pub fn value(&mut self, place: usize, effort: &mut Effort) -> Option<i32> {
        while let bounds @ [least, most] = self.moves[place].1
            && least < most
        {
            self.scores(place, next_goal(bounds), effort)?;
        }
        Some(self.moves[place].1[0])
    }
}

/// A way to play on in which neither side lets slip the `score` that the side to move is proved to get;
/// or with `is_rough`, only the result. It ends with the game, or with the `effort`.
pub fn line<G: Game>(
    game: &G,
    solver: &mut dyn Solver<G>,
    mut position: G::Position,
    (mut score, is_rough): (i32, bool),
    effort: &mut Effort,
) -> Vec<G::Move> {
    let mut line = Vec::new();
    loop {
        let mut exact = Exact::new(game, solver, position);
        let is_free = is_rough && score < 0;
        if exact.moves.is_empty() || !is_free && exact.reaches(score, effort) != Some(true) {
            return line;
        }
        line.push(exact.moves[0].0);
        (position, score) = (game.play(&position, exact.moves[0].0), -score);
    }
}
