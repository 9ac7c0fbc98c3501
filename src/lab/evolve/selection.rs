//! Parent selection. Fitness may be negative, or the same for all members.

use super::{method::Method, parts::Selection};
use crate::{
    lab::duel::{nth_pair, pair_count},
    rules::chance::{Draw, Stream},
};

/// The members' indices from the fittest down. Ties keep their order.
pub fn ranking(fitness: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..fitness.len()).collect();
    order.sort_by(|&a, &b| fitness[b].total_cmp(&fitness[a]));
    order
}

pub struct Selector<'a> {
    selection: Selection,
    tournament_size: u64,
    fitness: &'a [f64],
    /// For `Proportional`: the running total of how far each member's fitness is above the worst.
    running_totals: Vec<f64>,
    /// For `InTurn`: the members from the fittest down.
    ranking: Vec<usize>,
}

impl<'a> Selector<'a> {
    pub fn new(&Method { selection, tournament_size, .. }: &Method, fitness: &'a [f64]) -> Self {
        let mut selector = Self {
            selection,
            tournament_size,
            fitness,
            running_totals: Vec::new(),
            ranking: Vec::new(),
        };
        match selection {
            Selection::Proportional => {
                let worst = fitness.iter().copied().fold(f64::INFINITY, f64::min);
                let all_equal = fitness.iter().all(|&fitness| fitness == worst);
                let add = |total: &mut f64, fitness: &f64| {
                    *total += if all_equal { 1.0 } else { fitness - worst };
                    Some(*total)
                };
                selector.running_totals = fitness.iter().scan(0.0, add).collect();
            }
            Selection::InTurn => selector.ranking = ranking(fitness),
            Selection::Tournament | Selection::Uniform => {}
        }
        selector
    }

    /// The parents of the child with this number.
    pub fn couple(&self, child: usize, stream: &mut Stream) -> [usize; 2] {
        let size = self.fitness.len();
        let mut parent = |which: usize| match self.selection {
            Selection::Proportional => {
                let stop = f64::from(stream.fraction()) * self.running_totals[size - 1];
                self.running_totals.partition_point(|&total| total <= stop)
            }
            Selection::Tournament => {
                let fitter =
                    |best, next| if self.fitness[next] > self.fitness[best] { next } else { best };
                (0..self.tournament_size).map(|_| stream.below(size)).reduce(fitter).unwrap_or(0)
            }
            Selection::Uniform => stream.below(size),
            Selection::InTurn => {
                // Both orders of (0, 1), then of (0, 2) and (1, 2), and so on.
                let pair = (child / 2) as u64 % pair_count(size);
                self.ranking[nth_pair(pair)[which ^ (child % 2)]]
            }
        };
        [parent(0), parent(1)]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::chance::Seed;

    #[test]
    fn a_tournaments_size_sets_how_often_the_fittest_is_chosen() {
        for (tournament_size, expected) in [(1, 0.25), (2, 0.4375), (5, 0.7627)] {
            let method =
                Method { selection: Selection::Tournament, tournament_size, ..Method::default() };
            let (selector, mut stream) =
                (Selector::new(&method, &[0.0, 3.0, 1.0, 2.0]), Seed(1).stream());
            let chosen =
                (0..20_000).filter(|&child| selector.couple(child, &mut stream)[0] == 1).count();
            assert!(
                (chosen as f64 / 20_000.0 - expected).abs() < 0.01,
                "{tournament_size}: {chosen}"
            );
        }
    }

    #[test]
    fn the_fitter_are_preferred_whatever_the_sign_of_the_fitness_and_equals_are_equal() {
        let even = [1.0 / 3.0; 3];
        for (selection, fitness, expected) in [
            (Selection::Proportional, [-3.0, -2.0, 0.0], [0.0, 0.25, 0.75]),
            (Selection::Proportional, [8.0, 5.0, 6.0], [0.75, 0.0, 0.25]),
            (Selection::Proportional, [0.0; 3], even),
            (Selection::Proportional, [-0.4; 3], even),
            (Selection::Tournament, [-3.0, -2.0, -1.0], [1.0 / 9.0, 3.0 / 9.0, 5.0 / 9.0]),
            (Selection::Tournament, [0.0; 3], even),
            (Selection::Uniform, [0.0; 3], even),
            (Selection::InTurn, [0.0; 3], even),
        ] {
            let (selector, mut stream, mut shares) = (
                Selector::new(&Method { selection, ..Method::default() }, &fitness),
                Seed(1).stream(),
                [0.0f64; 3],
            );
            for parent in (0..10_000).flat_map(|child| selector.couple(child, &mut stream)) {
                shares[parent] += 1.0 / 20_000.0;
            }
            assert!(
                (0..3).all(|member| (shares[member] - expected[member]).abs() < 0.015),
                "{selection:?} {shares:?}"
            );
        }
    }

    #[test]
    fn ten_in_turn_make_each_of_their_ninety_ordered_pairs_and_the_fittest_first() {
        let fitness: Vec<f64> = (-10..0).map(f64::from).collect();
        let couple = |child| {
            Selector::new(&Method { selection: Selection::InTurn, ..Method::default() }, &fitness)
                .couple(child, &mut Seed(1).stream())
        };
        let couples: HashSet<_> =
            (0..90).map(couple).filter(|[first, second]| first != second).collect();
        assert_eq!((couples.len(), couple(0), couple(90)), (90, [9, 8], [9, 8]));
    }
}
