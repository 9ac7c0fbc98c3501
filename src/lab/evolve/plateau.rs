//! Notices when a run has stopped improving.

use std::collections::VecDeque;

/// Compares two stretches of generations, because one generation's strength is mostly noise.
pub struct Plateau {
    stretch: usize,
    wins: VecDeque<u64>,
}

impl Plateau {
    pub fn new(stretch: u64) -> Self {
        Self { stretch: stretch as usize, wins: VecDeque::new() }
    }

    /// Takes one generation's wins against the yardstick.
    pub fn add(&mut self, wins: u64) {
        if self.wins.len() == 2 * self.stretch {
            self.wins.pop_front();
        }
        self.wins.push_back(wins);
    }

    /// Whether the latest stretch won no more than the one before it.
    pub fn is_reached(&self) -> bool {
        self.wins.len() == 2 * self.stretch
            && self.wins.range(self.stretch..).sum::<u64>() <= self.wins.range(..self.stretch).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dip_in_a_rise_is_no_plateau() {
        let mut plateau = Plateau::new(3);
        let reached = [10, 20, 30, 25, 40, 50, 50, 50, 50, 50, 50].map(|wins| {
            plateau.add(wins);
            plateau.is_reached()
        });
        assert_eq!(reached.iter().position(|&reached| reached), Some(10));
    }
}
