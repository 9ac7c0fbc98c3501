//! Works out the opening book, with the solver alone.

use std::{collections::HashSet, ops::Range, sync::Arc};

use super::{
    book::Book,
    rules::{ConnectFour, Position},
    solver::ConnectFourSolver,
};
use crate::{
    ai::{
        exact::Exact,
        pool::{self, Grain},
    },
    rules::{
        Game,
        notation::Notation,
        solver::{Effort, Solver},
    },
};

const GAME: ConnectFour = ConnectFour(0);
/// A win that takes more nodes than this to find goes in the book. The champion has eight times as many.
const MOST_NODES: u64 = 250_000;

/// A position, with the columns that lead there.
type Line = (String, Position);

fn followed_by((line, position): &Line, cell: u8) -> Line {
    (line.clone() + &GAME.write_move(position, (), cell), GAME.play(position, cell))
}

/// The unfinished positions one move on, without transpositions and mirror images.
fn successors(lines: &[Line]) -> Vec<Line> {
    let mut seen = HashSet::new();
    let all =
        lines.iter().flat_map(|line| GAME.moves(&line.1, ()).map(|cell| followed_by(line, cell)));
    all.filter(|(_, after)| GAME.outcome(after).is_none() && seen.insert(after.shared_key()))
        .collect()
}

/// Does `work` on each line with a new solver, so that no result depends on the threads.
async fn each<T: Send + 'static>(
    lines: Vec<Line>,
    book: &Book,
    work: fn(Line, &mut dyn Solver<ConnectFour>, &mut Effort) -> Option<T>,
    tick: &mut impl FnMut(),
) -> Vec<T> {
    let (indices, book, mut results) = (0..lines.len() as u64, Arc::new(book.clone()), Vec::new());
    let job = move |indices: Range<u64>| {
        let lines = indices.map(|index| lines[index as usize].clone());
        let solved = |line| {
            work(
                line,
                &mut ConnectFourSolver::new(&book),
                &mut Effort::new(u64::MAX, &mut |_| true),
            )
        };
        lines.map(solved).collect()
    };
    pool::for_each(indices, Grain::ONE, job, |result: Option<T>| {
        results.extend(result);
        tick();
    })
    .await;
    results
}

/// The exact score of every position of up to `discs` discs, and a winning move for the first player
/// wherever that is slow to find. `tick` is called for each position that is searched.
pub async fn make(discs: usize, mut tick: impl FnMut()) -> Book {
    let start = vec![(String::new(), GAME.start())];
    let levels = std::iter::successors(Some(start.clone()), |lines| Some(successors(lines)));
    let mut book = Book::default();
    for lines in levels.take(discs + 1).collect::<Vec<_>>().into_iter().rev() {
        let score = |line: Line, solver: &mut dyn Solver<_>, effort: &mut Effort| {
            Some((Exact::new(&GAME, solver, line.1).solve(effort)?, line))
        };
        for (score, (line, position)) in each(lines, &book, score, &mut tick).await {
            book.add(&position, line, [score; 2]);
        }
    }
    let mut lines = start;
    while !lines.is_empty() {
        let slow_win = |line: Line, solver: &mut dyn Solver<_>, effort: &mut Effort| {
            let mut exact = Exact::new(&GAME, solver, line.1);
            let is_booked = exact.bounds()[0] > 0;
            let is_kept = exact.wins(effort)? && (is_booked || effort.nodes > MOST_NODES);
            let (cell, [least, most]) = exact.moves[0];
            is_kept.then(|| (followed_by(&line, cell), [-most, -least]))
        };
        let mut kept = Vec::new();
        for (line, bounds) in each(lines, &book, slow_win, &mut tick).await {
            book.add(&line.1, line.0.clone(), bounds);
            kept.push(line);
        }
        lines = successors(&kept);
        lines.retain(|(_, position)| !position.can_win());
    }
    book
}
