//! A run's `population.csv`: its last generation, a row a member.

use std::path::Path;

use super::config::RunConfig;
use crate::{
    lab::evolve::{State, parts::Opponents},
    storage::{atomic::WriteError, sheet::Sheet},
};

/// The fittest come first. A member that has yet to play has no fitness, and comes last.
pub fn write(path: &Path, config: &RunConfig, state: &State) -> Result<(), WriteError> {
    let (generation, members) = state.population();
    let size = members.len();
    let seat = |place| {
        (config.method.opponents == Opponents::OtherSeat)
            .then(|| config.rules.seat_name(2 * place / size))
    };
    let mut members: Vec<_> = members
        .enumerate()
        .map(|(place, (genome, fitness))| (seat(place), fitness, genome))
        .collect();
    members.sort_by(|a, b| b.1.unwrap_or(f64::MIN).total_cmp(&a.1.unwrap_or(f64::MIN)));
    let genes = config.genome.layout().genes.iter().map(|gene| gene.name.as_str());
    let mut sheet = Sheet::new(path)?;
    sheet.row(["generation", "seat", "fitness", "crossover"].into_iter().chain(genes))?;
    for (seat, fitness, genome) in members {
        let first = [
            generation.to_string(),
            seat.unwrap_or_default().to_lowercase(),
            fitness.map(|fitness| fitness.to_string()).unwrap_or_default(),
            genome.crossover.name().into(),
        ];
        sheet.row(first.into_iter().chain(genome.genes.iter().map(f32::to_string)))?;
    }
    sheet.finish()
}
