//! What is kept of a generation.

use crate::{
    ai::{Crossover, Genome},
    lab::tally::Tally,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    /// From 1.
    pub number: u64,
    /// The games that have decided fitness, in this generation and all before it.
    pub games: u64,
    /// The games that have decided the title, likewise.
    pub title_games: u64,
    /// The games that have only measured strength, likewise.
    pub measuring_games: u64,
    pub champion: Champion,
    pub best_fitness: f64,
    /// The champion against the yardstick.
    pub strength: Tally,
    /// Random members against the yardstick.
    pub population_strength: Tally,
    /// One a gene.
    pub spreads: Vec<Spread>,
    /// In the order of [`Crossover::ALL`].
    pub crossover_shares: [f32; 3],
}

/// A run's best agent so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Champion {
    pub genome: Genome,
    /// The generation whose fittest it was.
    pub born: u64,
}

/// One gene's values across the population.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub mean: f32,
    /// The least, the three quartiles and the greatest.
    pub quartiles: [f32; 5],
}

impl Spread {
    fn of(mut values: Vec<f32>) -> Self {
        values.sort_unstable_by(f32::total_cmp);
        let quartile = |quarters: usize| {
            let place = quarters * (values.len() - 1);
            let (below, above) = (values[place / 4], values[place.div_ceil(4)]);
            below + (above - below) * (place % 4) as f32 / 4.0
        };
        let sum: f64 = values.iter().copied().map(f64::from).sum();
        Self { mean: (sum / values.len() as f64) as f32, quartiles: std::array::from_fn(quartile) }
    }
}

pub(super) fn spreads(population: &[Genome]) -> Vec<Spread> {
    let spread =
        |gene: usize| Spread::of(population.iter().map(|member| member.genes[gene]).collect());
    (0..population[0].genes.len()).map(spread).collect()
}

pub(super) fn crossover_shares(population: &[Genome]) -> [f32; 3] {
    let count =
        |crossover| population.iter().filter(|member| member.crossover == crossover).count();
    Crossover::ALL.map(|crossover| count(crossover) as f32 / population.len() as f32)
}

impl Generation {
    pub fn all_games(&self) -> u64 {
        self.games + self.title_games + self.measuring_games
    }

    /// Each gene's mean, scaled so that the lowest is 0 and the highest 1, with the commonest crossover.
    pub fn normalised_mean(&self) -> Genome {
        let means = self.spreads.iter().map(|spread| spread.mean);
        let lowest = means.clone().fold(f32::INFINITY, f32::min);
        let range = means.clone().fold(lowest, f32::max) - lowest;
        let scale = |mean: f32| if range > 0.0 { (mean - lowest) / range } else { mean };
        let commonest = super::fitness::fittest(&self.crossover_shares.map(f64::from));
        Genome { genes: means.map(scale).collect(), crossover: Crossover::ALL[commonest] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_lie_between_the_values() {
        let spread = Spread::of(vec![4.0, 1.0, 3.0, 2.0]);
        assert_eq!(spread, Spread { mean: 2.5, quartiles: [1.0, 1.75, 2.5, 3.25, 4.0] });
    }
}
