//! Builds the contest that a method prescribes for the members that need a fitness.

use std::sync::Arc;

use super::{
    contest::{Contest, Schedule},
    evolution::{Evolution, HALL_OF_FAME, Purpose},
    parts::{Opponents, Replacement},
};
use crate::{
    ai::{Genome, Species, fixture::Contestant},
    rules::chance::{Draw, Stream},
};

/// When the games per opponent grow, they grow by this share of the method's `games`.
const GROWTH: f64 = 0.125;

impl<S: Species<Agent: Contestant<S::Game>>> Evolution<S> {
    pub(super) fn contest_for(&self, entrants: &[usize]) -> Contest<S::Game, S::Agent> {
        let (method, members) = (&self.setup.method, &self.state.members);
        let seed = match method.replacement {
            Replacement::SteadyState => self.seed(Purpose::Fitness).branch(self.state.steps),
            _ => self.seed(Purpose::Fitness),
        };
        let express = |genome: &Genome| self.setup.species.express(genome);
        let (mut stream, dice) = (seed.branch(0).stream(), method.dice);
        let against = |rivals: Vec<S::Agent>| {
            let picked = (0..rivals.len()).collect();
            Schedule::Against { picked, rivals: rivals.into(), alone: None, dice }
        };
        let some_of = |genomes: &[Genome], sample, stream: &mut Stream| -> Vec<S::Agent> {
            let picked = pick(genomes.len(), sample, stream);
            picked.into_iter().map(|index| express(&genomes[index])).collect()
        };
        let is_everyone_in = entrants.len() == members.len();
        let schedule = match method.opponents {
            Opponents::Partner if is_everyone_in => {
                let mut order: Vec<usize> = (0..entrants.len()).collect();
                stream.shuffle(&mut order);
                Schedule::Partners(order)
            }
            Opponents::Twin if is_everyone_in => Schedule::Partners((0..entrants.len()).collect()),
            Opponents::Partner | Opponents::Twin => against(some_of(members, Some(1), &mut stream)),
            Opponents::Everyone if is_everyone_in && method.sample.is_none() => Schedule::AllPairs,
            Opponents::Everyone => against(some_of(members, method.sample, &mut stream)),
            Opponents::Benchmark => {
                let rivals = Arc::clone(&self.setup.benchmark);
                let picked = pick(rivals.len(), method.sample, &mut stream);
                Schedule::Against { picked, rivals, alone: Some(method.seats), dice }
            }
            Opponents::OtherSeat => {
                let (first, second) = members.split_at(members.len() / 2);
                let seats: Vec<_> = entrants.iter().map(|&member| member / first.len()).collect();
                let rivals =
                    [(0, second), (1, first)].map(|(seat, others)| match seats.contains(&seat) {
                        true => some_of(others, method.sample, &mut stream),
                        false => Vec::new(),
                    });
                Schedule::Seated { seats, rivals, dice }
            }
            Opponents::HallOfFame => {
                // Half the games are against the mean, which also fills the hall's empty places.
                let (mean, hall) = (self.mean(), &self.state.hall_of_fame);
                let pair = |place| [&mean, hall.get(place).unwrap_or(&mean)];
                let rivals: Vec<_> = (0..HALL_OF_FAME).flat_map(pair).cloned().collect();
                against(some_of(&rivals, method.sample, &mut stream))
            }
        };
        let grown = method.games
            + 2 * (f64::from(self.state.growth) * GROWTH * method.games as f64 / 2.0) as u64;
        Contest {
            game: self.setup.game.clone(),
            entrants: entrants.iter().map(|&member| express(&members[member])).collect(),
            games: match method.replacement {
                Replacement::Styles => self.games_for_a_style(),
                _ => grown.min(method.most_games.unwrap_or(0)).max(method.games),
            },
            fitness: method.fitness,
            seed: if matches!(schedule, Schedule::AllPairs) { seed } else { seed.branch(1) },
            schedule,
        }
    }

    /// The mean genome of the population, or of the distribution that it is drawn from.
    pub(super) fn mean(&self) -> Genome {
        if let Some(cma) = &self.state.cma {
            return self.setup.confined(cma.mean());
        }
        if let Some(es) = &self.state.es {
            return self.setup.around_pivot(es.average());
        }
        let members = &self.state.members;
        let mean = |gene: usize| {
            members.iter().map(|member| f64::from(member.genes[gene])).sum::<f64>()
                / members.len() as f64
        };
        let genes = (0..members[0].genes.len()).map(|gene| mean(gene) as f32).collect();
        Genome { without: self.setup.without, ..Genome::new(genes) }
    }
}

/// A sample of the numbers below `count`, without repeats, or all of them.
fn pick(count: usize, sample: Option<u64>, stream: &mut Stream) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..count).collect();
    if let Some(sample) = sample.map(|sample| sample as usize).filter(|&sample| sample < count) {
        (0..sample).for_each(|place| numbers.swap(place, place + stream.below(count - place)));
        numbers.truncate(sample);
    }
    numbers
}
