//! Breeding: how one population becomes the next.

use super::{
    error::{LARGEST_POPULATION, SetupError},
    method::Method,
    parts::Replacement,
    selection::{Selector, ranking},
    variation::{cross, mutate, random_genome},
};
use crate::{
    ai::{GeneLayout, GeneSet, Genome},
    rules::chance::{Draw, Stream},
};

pub struct Breeder<'a> {
    pub method: &'a Method,
    pub layout: &'a GeneLayout,
    pub without: GeneSet,
}

impl Breeder<'_> {
    /// The genes that are not left out.
    pub fn active_genes(&self) -> impl Iterator<Item = usize> {
        self.layout.genes_but(self.without).map(|(gene, _)| gene)
    }

    /// A genome whose active genes lie at these fractions of their range, and the rest at half.
    pub fn genome(&self, fractions: impl IntoIterator<Item = f32>) -> Genome {
        let mut genes = vec![self.layout.value_at(0.5); self.layout.genes.len()];
        for (gene, fraction) in self.active_genes().zip(fractions) {
            genes[gene] = self.layout.value_at(fraction);
        }
        Genome { without: self.without, ..Genome::new(genes) }
    }

    pub fn random(&self, stream: &mut Stream) -> Genome {
        random_genome(self.layout, self.without, stream)
    }

    /// The active genes of a genome, as fractions of their range.
    pub fn fractions(&self, genome: &Genome) -> Vec<f64> {
        self.active_genes().map(|gene| self.layout.fraction_of(genome.genes[gene]).into()).collect()
    }

    /// The member with this number in the first generation: one of the `starts`, or near one, or random
    /// if there are none.
    pub fn founder(&self, starts: &[Genome], number: usize, stream: &mut Stream) -> Genome {
        let mut founder = self.random(stream);
        if let Some(start) = number.checked_rem(starts.len()).map(|index| &starts[index]) {
            let spread = if number < starts.len() {
                0.0
            } else {
                self.method.step_size * self.layout.width()
            };
            let [least, most] = self.layout.bounds;
            let near = |gene: &f32| (gene + spread * stream.normal() as f32).clamp(least, most);
            founder.genes = start.genes.iter().map(near).collect();
        }
        founder
    }

    pub fn grid_size(&self) -> Result<usize, SetupError> {
        let (values, genes) = (self.method.grid.len(), self.active_genes().count());
        let size =
            values.checked_pow(genes as u32).filter(|&size| size as u64 <= LARGEST_POPULATION);
        size.ok_or(SetupError::GridTooLarge { values, genes })
    }

    pub fn grid(&self) -> Vec<Genome> {
        let values = &self.method.grid;
        let member = |mut rest: usize| {
            self.genome(std::iter::repeat_with(|| {
                let digit = rest % values.len();
                rest /= values.len();
                values[digit]
            }))
        };
        (0..self.grid_size().unwrap_or(0)).map(member).collect()
    }

    /// The next population: the survivors, then their children, then random newcomers.
    pub fn next_generation(
        &self,
        members: &[Genome],
        fitness: &[f64],
        stream: &mut Stream,
    ) -> Vec<Genome> {
        let (parents, stay): (Vec<usize>, _) = match self.method.replacement {
            Replacement::Worst => {
                let stay = self.method.surviving(members.len());
                (ranking(fitness)[..stay].into(), stay)
            }
            _ => ((0..members.len()).collect(), 0),
        };
        let fitness: Vec<f64> = parents.iter().map(|&parent| fitness[parent]).collect();
        let selector = Selector::new(self.method, &fitness);
        let children = members.len() - stay;
        let newcomers = (self.method.newcomers * children as f32).round() as usize;
        let child = |number: usize| {
            if number >= children - newcomers {
                return self.random(stream);
            }
            let couple = selector.couple(number, stream).map(|parent| &members[parents[parent]]);
            let mut child = cross(couple, self.method.crossover, stream);
            mutate(&mut child, self.method, self.layout, stream);
            child
        };
        let survivors = parents[..stay].iter().map(|&survivor| members[survivor].clone());
        survivors.chain((0..children).map(child)).collect()
    }

    /// One steady-state step: replaces the less fit of two members, and then mutates one member or
    /// all. It clears the fitness of every member that it changes.
    pub fn step(
        &self,
        members: &mut [Genome],
        fitness: &mut [Option<f64>],
        [first, second]: [usize; 2],
        stream: &mut Stream,
    ) {
        let (fitter, weaker) =
            if fitness[second] > fitness[first] { (second, first) } else { (first, second) };
        members[weaker] = if stream.fraction() < self.method.newcomers {
            self.random(stream)
        } else {
            // The mate is any other member. One with no fitness yet counts as the fitter's equal.
            let others = (1..members.len()).map(|offset| (fitter + offset) % members.len());
            let known: Vec<f64> =
                others.filter_map(|other| fitness[other].or(fitness[fitter])).collect();
            let offset = match known.len() {
                1 => 0,
                _ => Selector::new(self.method, &known).couple(0, stream)[0],
            };
            let mate = (fitter + 1 + offset) % members.len();
            cross([&members[fitter], &members[mate]], self.method.crossover, stream)
        };
        fitness[weaker] = None;
        let one = stream.below(members.len());
        let shakes_all = stream.fraction() < self.method.shake;
        for member in if shakes_all { 0..members.len() } else { one..one + 1 } {
            mutate(&mut members[member], self.method, self.layout, stream);
            fitness[member] = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{ai::Species, games::ur::agents::UrSpecies, rules::chance::Seed};

    fn breeder(method: &Method) -> Breeder<'_> {
        Breeder { method, layout: UrSpecies::Classic.layout(), without: GeneSet::default() }
    }

    /// Member `n` has `n / 100` for every gene, and a fitness that rises with it.
    fn graded() -> (Vec<Genome>, Vec<f64>) {
        (0..100u8)
            .map(|n| (Genome::new(vec![f32::from(n) / 100.0; 30]), f64::from(n) - 200.0))
            .unzip()
    }

    #[test]
    fn five_percent_of_a_paired_generation_are_newcomers() {
        let parents = vec![Genome::new(vec![1.0; 30]); 2_000];
        let paired = breeder(Method::preset("paired").unwrap());
        let children = paired.next_generation(&parents, &[0.0; 2_000], &mut Seed(1).stream());
        assert_eq!(children.iter().filter(|child| !child.genes.contains(&1.0)).count(), 100);
    }

    #[test]
    fn the_survivors_stay_and_are_the_only_parents() {
        let (members, fitness) = graded();
        for (name, stay) in [("truncation", 25), ("elitist", 10)] {
            let method = Method { mutation: 0.0, ..Method::preset(name).unwrap().clone() };
            let next = breeder(&method).next_generation(&members, &fitness, &mut Seed(1).stream());
            assert!(next[..stay].iter().eq(members.iter().rev().take(stay)));
            let mut genes = next.iter().flat_map(|child| &child.genes);
            assert!(genes.all(|&gene| gene >= members[100 - stay].genes[0]));
        }
    }

    #[test]
    fn a_steady_step_replaces_the_less_fit_and_nudges_one_member_or_now_and_then_all() {
        let mut shakes = 0;
        for seed in 0..400 {
            let (before, fitness) = graded();
            let (mut members, mut fitness) =
                (before.clone(), Vec::from_iter(fitness.into_iter().map(Some)));
            let steady = breeder(Method::preset("steady-state").unwrap());
            steady.step(&mut members, &mut fitness, [3, 90], &mut Seed(seed).stream());
            let changed: Vec<_> =
                (0..100).filter(|&member| members[member] != before[member]).collect();
            assert!(changed.contains(&3) && [1, 2, 100].contains(&changed.len()));
            assert!((0..100).all(|member| fitness[member].is_none() == changed.contains(&member)));
            shakes += changed.len() / 100;
        }
        assert!((10..32).contains(&shakes));
    }

    #[test]
    fn a_grid_has_every_combination_once_or_is_refused() {
        let mut breeder = breeder(Method::preset("grid").unwrap());
        assert!(breeder.grid_size().unwrap_err().to_string().contains("2.1e14 agents"));
        let series = ["spaces_pre", "spaces_post", "friendlies", "hostiles"].map(String::from);
        breeder.without = breeder.layout.select(&series).unwrap();
        let members: HashSet<_> =
            breeder.grid().iter().map(|member| format!("{:?}", member.genes)).collect();
        assert_eq!(members.len(), 3usize.pow(8));
    }
}
