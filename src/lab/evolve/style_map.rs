//! The map of styles: a grid over two habits, with the strongest agent that has been found in each cell.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ai::Genome;

/// A cell's column and row. Cell 0 begins at a habit of 0.
pub type Place = [i32; 2];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Elite {
    pub genome: Genome,
    pub fitness: f64,
    /// Against the benchmark, in the games that won it its cell, so it is a little flattering.
    pub win_rate: f64,
    /// Its two habits.
    pub measures: [f64; 2],
    /// The generation in which it took its cell.
    pub born: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StyleMap {
    /// A cell's size in each habit.
    pub steps: [f64; 2],
    /// The first and the last cell of each axis. Anything beyond counts as in them.
    limits: [[i32; 2]; 2],
    pub elites: BTreeMap<Place, Elite>,
}

impl StyleMap {
    /// Sizes the cells so that about `cells` of them span a first generation. That suits any game
    /// and any rules, and leaves room for strong agents to go where random ones do not.
    pub(super) fn spanning(measures: &[[f64; 2]], cells: u64) -> Self {
        let ranges = [0, 1].map(|axis| {
            let values = measures.iter().map(|measure| measure[axis]);
            (values.clone().fold(f64::MAX, f64::min), values.fold(0.0, f64::max))
        });
        // A few agents may all be alike.
        let steps = ranges.map(|(low, high)| round((high - low).max(high / 4.0) / cells as f64));
        let limits = [0, 1].map(|axis| {
            let middle = ((ranges[axis].0 + ranges[axis].1) / 2.0 / steps[axis]) as i32;
            [middle - 2 * cells as i32, middle + 2 * cells as i32]
        });
        Self { steps, limits, elites: BTreeMap::new() }
    }

    pub(super) fn place_of(&self, measures: [f64; 2]) -> Place {
        [0, 1].map(|axis| {
            let [first, last] = self.limits[axis];
            ((measures[axis] / self.steps[axis]) as i32).clamp(first, last)
        })
    }

    /// Keeps the agent if its cell has none as fit.
    pub(super) fn offer(&mut self, elite: Elite) {
        let place = self.place_of(elite.measures);
        if self.elites.get(&place).is_none_or(|holder| elite.fitness > holder.fitness) {
            self.elites.insert(place, elite);
        }
    }

    /// The agent that wins most. Of two that win as often, it is the fitter.
    pub fn strongest(&self) -> Option<&Elite> {
        let elites = self.elites.values();
        elites
            .max_by(|a, b| a.win_rate.total_cmp(&b.win_rate).then(a.fitness.total_cmp(&b.fitness)))
    }
}

/// The nearest round number, by which an axis can be marked.
fn round(step: f64) -> f64 {
    let round = (-4..6).flat_map(|power| {
        [1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 7.5]
            .map(|digits| digits * libm::pow(10.0, power.into()))
    });
    round.min_by(|a, b| (a - step).abs().total_cmp(&(b - step).abs())).unwrap_or(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_keeps_its_fittest_and_the_far_cells_take_whatever_lies_beyond() {
        let mut map = StyleMap::spanning(&[[4.0, 0.2], [24.0, 0.7]], 10);
        assert_eq!(map.steps, [2.0, 0.05]);
        for (fitness, measures) in
            [(1.0, [5.0, 0.31]), (3.0, [4.1, 0.34]), (2.0, [5.9, 0.32]), (0.0, [9e9, 0.0])]
        {
            let genome = Genome::new(Vec::new());
            map.offer(Elite { genome, fitness, win_rate: fitness / 4.0, measures, born: 1 });
        }
        let kept: Vec<_> =
            map.elites.iter().map(|(&place, elite)| (place, elite.fitness)).collect();
        assert_eq!(kept, [([2, 6], 3.0), ([27, 0], 0.0)]);
        assert_eq!(map.strongest().unwrap().fitness, 3.0);
    }

    #[test]
    fn agents_that_are_all_alike_still_give_cells_a_size() {
        assert!(StyleMap::spanning(&[[0.0, 8.0]; 2], 4).steps.iter().all(|&step| step > 0.0));
    }
}
