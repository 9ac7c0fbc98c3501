//! Searches Connect Four to its end. A winner scores one more than the discs that it has left.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    book::Book,
    rules::{BOARD, BOTTOM_ROW, ConnectFour, Position, STRIDE, winning_cells},
    zugzwang::{self, ODD_ROWS, up_to},
};
use crate::{
    rules::{
        Game,
        bits::Bits,
        position_table::PositionTable,
        solver::{Bounds, Effort, Solver},
    },
    wording::counted,
};

const GAME: ConnectFour = ConnectFour(0);
const KEY_SHIFT: u32 = 15;
/// With fewer empty cells than this, a position's mirror image hardly ever comes up.
const FEWEST_FOR_MIRRORS: i32 = 28;
/// Scores are stored with this added.
const OFFSET: i32 = 32;
/// The seven columns, and one of padding.
const COLUMNS: [u64; 8] =
    [0x3F, 0x3F << 7, 0x3F << 14, 0x3F << 21, 0x3F << 28, 0x3F << 35, 0x3F << 42, 0];

pub struct ConnectFourSolver<'a> {
    book: &'a Book,
    /// The facts are a score, and whether it is a floor or a ceiling.
    table: PositionTable<1, KEY_SHIFT>,
}

/// A position in which the mover cannot win at once.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    empties: i32,
    /// The empty cells that would give the other side four.
    dangers: u64,
}

impl Node {
    fn of(position: Position) -> Self {
        let empties = (BOARD ^ position.all).count_ones() as i32;
        Self { position, empties, dangers: winning_cells(position.other(), position.all) }
    }

    /// The moves after which the other side cannot win at once.
    #[inline(always)]
    fn safe_moves(&self) -> u64 {
        let landings = self.position.landings();
        let forced = landings & self.dangers;
        let moves = select_unpredictable(forced == 0, landings, forced);
        let is_lost = forced & forced.wrapping_sub(1) != 0;
        select_unpredictable(is_lost, 0, moves & !(self.dangers >> 1))
    }

    #[inline(always)]
    fn after(&self, cell: u64, threats: u64) -> Self {
        let position = Position { own: self.position.other(), all: self.position.all | cell };
        Self { position, empties: self.empties - 1, dangers: threats }
    }

    #[inline(always)]
    fn key(&self) -> [u64; 1] {
        let Position { own, all } = self.position;
        let is_early = self.empties >= FEWEST_FOR_MIRRORS;
        [if is_early { self.position.shared_key() } else { own + all + BOTTOM_ROW } << KEY_SHIFT]
    }

    /// For each column, the mover's threats after it plays there.
    #[inline(always)]
    fn threats(&self, moves: u64) -> [u64; 8] {
        let mut threats = [0; 8];
        for column in 0..COLUMNS.len() {
            let cell = moves & COLUMNS[column];
            threats[column] = winning_cells(self.position.own | cell, self.position.all | cell);
        }
        threats
    }

    /// How promising a move is, as a positive number whose low three bits are its column. What counts
    /// most is the threats that it leaves, above all on the rows that fall to the mover as the board fills.
    #[inline(always)]
    fn rank(&self, column: usize, cell: u64, threats: u64) -> u32 {
        const CENTRALITY: [u32; 8] = [0, 1, 2, 3, 2, 1, 0, 0];
        let own_rows = if self.empties % 2 == 0 { ODD_ROWS } else { !ODD_ROWS };
        let landings = ((self.position.all | cell) + BOTTOM_ROW) & BOARD;
        let useful = threats & up_to(self.dangers);
        let rank = 32 + 8 * (useful.count_ones() + (useful & own_rows & !landings).count_ones())
            - 3 * (threats & landings).count_ones()
            + CENTRALITY[column % 8];
        rank * 8 + column as u32
    }
}

impl<'a> ConnectFourSolver<'a> {
    pub fn new(book: &'a Book) -> Self {
        Self { book, table: PositionTable::new() }
    }

    /// What the table proves about the goal, if anything.
    #[inline(always)]
    fn recall(&self, key: [u64; 1], goal: i32) -> Option<i32> {
        let facts = self.table.get(key)?;
        let (score, is_floor) = ((facts >> 1) as i32 - OFFSET, facts & 1 == 1);
        ((score >= goal) == is_floor).then_some(score)
    }

    fn search<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        goal: i32,
        effort: &mut Effort,
    ) -> Option<i32> {
        simd.vectorize(
            #[inline(always)]
            || self.expand(simd, *node, goal, effort),
        )
    }

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        node: Node,
        goal: i32,
        effort: &mut Effort,
    ) -> Option<i32> {
        effort.spend()?;
        let (moves, empties) = (node.safe_moves(), node.empties);
        if moves == 0 {
            return Some(-(empties / 2));
        }
        let (least, most) = (-((empties - 2).max(0) / 2), (empties - 1) / 2);
        if least >= goal || most < goal {
            return Some(if least >= goal { least } else { most });
        }
        if moves.is_power_of_two() {
            let threats = winning_cells(node.position.own | moves, node.position.all | moves);
            let next = node.after(moves, threats);
            let ceiling = zugzwang::ceiling(next.position, threats, empties % 2 == 1);
            let known = ceiling
                .filter(|ceiling| -ceiling >= goal)
                .or_else(|| self.recall(next.key(), 1 - goal));
            return Some(-known.or_else(|| self.search(simd, &next, 1 - goal, effort))?);
        }

        let (threats, mut ranks, mut count) = (node.threats(moves), [0; 8], 0);
        let after = |column: usize| node.after(moves & COLUMNS[column % 8], threats[column % 8]);
        let mut keys = [[0]; 8];
        for cell in Bits(moves) {
            let column = usize::from(cell / STRIDE) % 8;
            let next = after(column);
            keys[column] = next.key();
            self.table.prefetch(keys[column]);
            if next.safe_moves() == 0 {
                return Some(most);
            }
            if let Some(ceiling) = zugzwang::ceiling(next.position, next.dangers, empties % 2 == 1)
                && -ceiling >= goal
            {
                return Some(-ceiling);
            }
            ranks[count % 8] = node.rank(column, 1 << cell, next.dangers);
            count += 1;
        }
        if most == goal {
            return Some(most - 1);
        }
        let (mut best, nodes_before) = (least, effort.nodes);
        for rank in &mut ranks[..count] {
            if let Some(score) = self.recall(keys[*rank as usize % 8], 1 - goal) {
                (best, *rank) = (best.max(-score), 0);
            }
        }

        while best < goal {
            let top = ranks.into_iter().fold(0, u32::max);
            if top == 0 {
                break;
            }
            ranks = ranks.map(|rank| if rank == top { 0 } else { rank });
            best = best.max(-self.search(simd, &after(top as usize % 8), 1 - goal, effort)?);
        }
        let facts = ((best + OFFSET) as u64) << 1 | u64::from(best >= goal);
        self.table.insert(node.key(), facts, effort.nodes - nodes_before);
        Some(best)
    }
}

impl Solver<ConnectFour> for ConnectFourSolver<'_> {
    fn bounds(&self, position: &Position) -> Bounds {
        let empties = Node::of(*position).empties;
        if GAME.outcome(position).is_some() {
            return [GAME.margin(position, GAME.to_move(position)); 2];
        }
        if position.can_win() {
            return [(empties + 1) / 2; 2];
        }
        self.book.get(position).unwrap_or([-(empties / 2), (empties - 1) / 2])
    }

    fn order(&mut self, position: &Position) -> Vec<u8> {
        let (node, mut moves) = (Node::of(*position), Vec::from_iter(GAME.moves(position, ())));
        let (threats, safe) = (node.threats(position.landings()), node.safe_moves());
        moves.sort_by_key(|&cell| {
            let column = usize::from(cell / STRIDE);
            std::cmp::Reverse((safe >> cell & 1, node.rank(column, 1 << cell, threats[column])))
        });
        moves
    }

    fn test(&mut self, position: &Position, goal: i32, effort: &mut Effort) -> Option<i32> {
        let ([least, most], node) = (self.bounds(position), Node::of(*position));
        if least >= goal || most < goal {
            return Some(if least >= goal { least } else { most });
        }
        let known = self.recall(node.key(), goal);
        known.or_else(|| dispatch!(Level::new(), simd => self.search(simd, &node, goal, effort)))
    }

    fn fewest_nodes(&self, _: &Position) -> u64 {
        0
    }

    fn obstacle(&self, _: &Position) -> Option<String> {
        None
    }

    fn in_words(&self, position: &Position, score: i32) -> String {
        let played = (position.all.count_ones() as i32 + i32::from(score < 0)) / 2;
        let moves = counted((22 - score.abs() - played) as u64, "move");
        match score {
            0 => "draws".into(),
            1.. => format!("wins in {moves}"),
            _ => format!("loses in {moves}"),
        }
    }
}
