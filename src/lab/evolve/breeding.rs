//! Selection, crossover and mutation.

use super::Settings;
use crate::{
    ai::{Crossover, Genome},
    rules::chance::{Draw, Stream},
};

pub fn random_genome(genes: usize, stream: &mut Stream) -> Genome {
    Genome {
        genes: (0..genes).map(|_| stream.fraction()).collect(),
        crossover: random_crossover(stream),
    }
}

fn random_crossover(stream: &mut Stream) -> Crossover {
    Crossover::ALL[stream.below(Crossover::ALL.len())]
}

pub fn next_generation(
    parents: &[Genome],
    fitness: &[f64],
    settings: &Settings,
    stream: &mut Stream,
) -> Vec<Genome> {
    let wheel = Wheel::new(fitness);
    let newcomers = (settings.newcomers * parents.len() as f32).round() as usize;
    let member = |index: usize| {
        if index >= parents.len() - newcomers {
            return random_genome(parents[0].genes.len(), stream);
        }
        let couple = [(); 2].map(|()| &parents[wheel.spin(stream)]);
        let mut child = cross(couple, stream);
        mutate(&mut child, settings.mutation, stream);
        child
    };
    (0..parents.len()).map(member).collect()
}

/// Draws members in proportion to how far their fitness is above the worst.
struct Wheel {
    running_totals: Vec<f64>,
}

impl Wheel {
    fn new(fitness: &[f64]) -> Self {
        let worst = fitness.iter().copied().fold(f64::INFINITY, f64::min);
        let all_equal = fitness.iter().all(|&fitness| fitness == worst);
        let add = |total: &mut f64, fitness: &f64| {
            *total += if all_equal { 1.0 } else { fitness - worst };
            Some(*total)
        };
        Self { running_totals: fitness.iter().scan(0.0, add).collect() }
    }

    fn spin(&self, stream: &mut Stream) -> usize {
        let stop =
            f64::from(stream.fraction()) * self.running_totals[self.running_totals.len() - 1];
        self.running_totals.partition_point(|&total| total <= stop)
    }
}

/// The child takes one parent's crossover, and is made by it.
fn cross(couple: [&Genome; 2], stream: &mut Stream) -> Genome {
    let crossover = couple[stream.below(2)].crossover;
    let [first, second] = couple.map(|parent| &parent.genes);
    let pairs = first.iter().zip(second);
    let genes = match crossover {
        Crossover::Average => pairs.map(|(a, b)| (a + b) / 2.0).collect(),
        Crossover::CoinFlip => pairs.map(|(&a, &b)| [a, b][stream.below(2)]).collect(),
        Crossover::SinglePoint => {
            let cut = 1 + stream.below(first.len() - 1);
            [&first[..cut], &second[cut..]].concat()
        }
    };
    Genome { genes, crossover }
}

fn mutate(genome: &mut Genome, rate: f32, stream: &mut Stream) {
    for gene in &mut genome.genes {
        if stream.fraction() < rate {
            *gene = stream.fraction();
        }
    }
    if stream.fraction() < rate {
        genome.crossover = random_crossover(stream);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{lab::evolve::Method, rules::chance::Seed};

    fn uniform(weight: f32, crossover: Crossover) -> Genome {
        Genome { genes: vec![weight; 30], crossover }
    }

    #[test]
    fn selection_is_in_proportion_whatever_the_sign_of_the_fitness() {
        for (fitness, expected) in [
            ([-3.0, -2.0, 0.0], [0.0, 0.25, 0.75]),
            ([8.0, 5.0, 6.0], [0.75, 0.0, 0.25]),
            ([0.0; 3], [1.0 / 3.0; 3]),
            ([-0.4; 3], [1.0 / 3.0; 3]),
        ] {
            let (wheel, mut stream, mut shares) =
                (Wheel::new(&fitness), Seed(1).stream(), [0.0f64; 3]);
            for _ in 0..20_000 {
                shares[wheel.spin(&mut stream)] += 1.0 / 20_000.0;
            }
            assert!(
                (0..3).all(|member| (shares[member] - expected[member]).abs() < 0.015),
                "{shares:?}"
            );
        }
    }

    #[test]
    fn a_child_is_made_by_the_crossover_that_it_inherits() {
        let mut stream = Seed(1).stream();
        for crossover in Crossover::ALL {
            let child = cross([&uniform(0.0, crossover), &uniform(1.0, crossover)], &mut stream);
            let changes = child.genes.windows(2).filter(|pair| pair[0] != pair[1]).count();
            assert_eq!(child.crossover, crossover);
            match crossover {
                Crossover::Average => assert_eq!(child.genes, [0.5; 30]),
                Crossover::SinglePoint => assert_eq!(changes, 1),
                Crossover::CoinFlip => assert!(changes > 5),
            }
        }
    }

    #[test]
    fn five_percent_are_newcomers_and_one_gene_in_a_hundred_mutates() {
        let parents = vec![uniform(1.0, Crossover::Average); 2_000];
        let children = next_generation(
            &parents,
            &[0.0; 2_000],
            &Method::Paired.preset(),
            &mut Seed(1).stream(),
        );
        let fresh = |child: &Genome| child.genes.iter().filter(|&&gene| gene != 1.0).count();
        let (newcomers, bred): (Vec<usize>, Vec<usize>) =
            children.iter().map(fresh).partition(|&fresh| fresh == 30);
        assert_eq!(newcomers.len(), 100);
        assert!((480..660).contains(&bred.iter().sum::<usize>()));
    }
}
