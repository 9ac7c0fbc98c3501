//! Results that need no search, since the side that is waiting can answer every move on top of it.
//!
//! That gives it the even rows, counted from 1, and the mover the odd ones. Columns with an odd number
//! of empty cells are paired off: when the mover plays in one, the answer is in the other.

use super::rules::{BOARD, BOTTOM_ROW, Position, has_four};

pub const ODD_ROWS: u64 = BOTTOM_ROW * 0b01_0101;
const EVEN_ROWS: u64 = ODD_ROWS << 1;

const TOPS: u64 = BOTTOM_ROW << 6;

/// In each column, the cells from the bottom up to its lowest one of `cells`, or else all of them.
#[inline(always)]
pub fn up_to(cells: u64) -> u64 {
    let stops = cells | TOPS;
    (stops ^ (stops - BOTTOM_ROW)) & BOARD
}

/// The most that the mover can score, if that is proved to be no win. `dangers` are the empty cells
/// that would give the other side four.
#[inline(always)]
pub fn ceiling(position: Position, dangers: u64, is_first_to_move: bool) -> Option<i32> {
    let (empty, landings) = (BOARD ^ position.all, position.landings());
    let mut share = empty & EVEN_ROWS & !landings;
    if !is_first_to_move {
        // An odd number of cells is left, so the first player needs a column that ends in its threat,
        // and takes the odd rows there.
        let threats = dangers & ODD_ROWS & !landings;
        if threats == 0 {
            return None;
        }
        let column = 0x3F << (threats.trailing_zeros() / 7 * 7);
        share = empty & (EVEN_ROWS ^ column) & !landings;
    }
    // Play never gets above a cell with which the other side wins.
    let reached = up_to(dangers & share);
    if has_four(position.own | empty & !share & reached) {
        return None;
    }
    let is_lost = dangers & share != 0 || has_four(position.other() | share);
    Some(if is_lost { -1 - (BOARD ^ reached).count_ones() as i32 / 2 } else { 0 })
}
