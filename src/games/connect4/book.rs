//! The opening book: bounds on the scores of early positions, which would take long to search.
//!
//! A line of its text is the columns that were played, and the least and the most that the side to
//! move then scores. [`make`](super::book_making::make) writes it.

use std::{collections::HashMap, fmt, sync::LazyLock};

use super::rules::{ConnectFour, Position, STRIDE};
use crate::rules::{Game, solver::Bounds};

/// Stands for the empty board.
const NO_MOVES: &str = "-";

#[derive(Clone, Default)]
pub struct Book(HashMap<u64, (String, Bounds)>);

/// The position after these columns, which count from 1.
pub fn position_after(line: &str) -> Option<Position> {
    let game = ConnectFour(0);
    line.chars().try_fold(game.start(), |position, column| {
        let is_named = |cell: &u8| Some(u32::from(cell / STRIDE + 1)) == column.to_digit(10);
        Some(game.play(&position, game.moves(&position, ()).find(is_named)?))
    })
}

impl Book {
    pub fn built_in() -> &'static Self {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            Book::parse(include_str!("book.txt")).expect("the tests read the book")
        });
        &BOOK
    }

    fn parse(text: &str) -> Option<Self> {
        let mut book = Self::default();
        for row in text.lines().filter(|row| !row.starts_with('#')) {
            let [line, least, most] = row.split(' ').collect::<Vec<_>>()[..] else { return None };
            let (line, bounds) =
                (line.replace(NO_MOVES, ""), [least.parse().ok()?, most.parse().ok()?]);
            book.add(&position_after(&line)?, line, bounds);
        }
        Some(book)
    }

    /// A position that is there already keeps its entry.
    pub fn add(&mut self, position: &Position, line: String, bounds: Bounds) {
        self.0.entry(position.shared_key()).or_insert((line, bounds));
    }

    pub fn get(&self, position: &Position) -> Option<Bounds> {
        Some(self.0.get(&position.shared_key())?.1)
    }

    /// The shortest lines first.
    pub fn entries(&self) -> Vec<&(String, Bounds)> {
        let mut entries: Vec<_> = self.0.values().collect();
        entries.sort_by_key(|&(line, _)| (line.len(), line));
        entries
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries().into_iter().try_for_each(|(line, [least, most])| {
            writeln!(f, "{} {least} {most}", if line.is_empty() { NO_MOVES } else { line })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ai::exact::Exact, rules::solver::Effort};

    const GAME: ConnectFour = ConnectFour(0);

    #[test]
    fn the_first_moves_have_their_published_scores() {
        let score = |line: &str| Book::built_in().get(&position_after(line).unwrap());
        assert_eq!(score(""), Some([1, 1]));
        assert_eq!(
            ["1", "2", "3", "4", "7"].map(score),
            [2, 1, 0, -1, 2].map(|score| Some([score; 2]))
        );
    }

    #[test]
    fn the_text_is_read_back_as_it_was_written() {
        let text = include_str!("book.txt").split_once('\n').unwrap().1;
        assert_eq!(Book::built_in().to_string(), text);
        assert!(["8 0 0", "4 0", "4444444 0 0"].iter().all(|row| Book::parse(row).is_none()));
    }

    #[test]
    fn the_last_entries_hold_without_the_book() {
        let empty = Book::default();
        for (line, [_, most]) in Book::built_in().entries().into_iter().rev().take(3) {
            let mut solver = super::super::solver::ConnectFourSolver::new(&empty);
            let mut exact = Exact::new(&GAME, &mut solver, position_after(line).unwrap());
            assert!(*most < 0);
            assert_eq!(
                exact.reaches(most + 1, &mut Effort::new(u64::MAX, &mut |_| true)),
                Some(false)
            );
        }
    }
}
