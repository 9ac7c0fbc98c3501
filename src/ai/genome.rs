//! Genomes and their layouts, for any game.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::suggest::UnknownName;

/// How a genome's children mix their parents' genes. It is itself inherited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Crossover {
    Average,
    SinglePoint,
    CoinFlip,
}

impl Crossover {
    pub const ALL: [Self; 3] = [Self::Average, Self::SinglePoint, Self::CoinFlip];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Genome {
    /// The genes' values, in the order of the [`GeneLayout`] and within its bounds.
    pub genes: Vec<f32>,
    pub crossover: Crossover,
    /// The genes that are left out: they never count towards a move's score.
    pub without: GeneSet,
}

impl Genome {
    pub fn new(genes: Vec<f32>) -> Self {
        Self { genes, crossover: Crossover::Average, without: GeneSet::default() }
    }
}

/// A set of genes, as a bit mask. It can hold only the first 64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GeneSet(u64);

impl GeneSet {
    pub fn has(self, gene: usize) -> bool {
        gene < 64 && self.0 >> gene & 1 == 1
    }
}

/// One field of an agent file: a gene, or a numbered series of them.
pub struct Family {
    pub name: &'static str,
    /// A few plain words for the window, with `{}` for the number in a series.
    pub label: &'static str,
    pub about: &'static str,
    pub numbers: Option<Range<u8>>,
}

impl Family {
    pub const fn single(name: &'static str, label: &'static str, about: &'static str) -> Self {
        Self { name, label, about, numbers: None }
    }

    pub const fn series(
        name: &'static str,
        numbers: Range<u8>,
        label: &'static str,
        about: &'static str,
    ) -> Self {
        Self { name, label, about, numbers: Some(numbers) }
    }
}

pub struct Gene {
    pub name: String,
    pub label: String,
    pub family: &'static str,
    pub about: &'static str,
}

impl Gene {
    /// Its label, what it does, and its name in a file.
    pub fn in_full(&self) -> String {
        format!("{}. {} In a file it is {}.", self.label, self.about, self.name)
    }

    pub fn title(&self) -> String {
        self.name.replace('_', " ")
    }
}

/// The genes of one kind of genome.
pub struct GeneLayout {
    pub genes: Vec<Gene>,
    /// This many genes, from the first, each mean something. Any others are a network's hidden weights.
    pub named: usize,
    /// The range in which a random gene is drawn.
    pub range: [f32; 2],
    /// The least and the greatest value of a gene.
    pub bounds: [f32; 2],
    /// Scaling all the genes about this value changes no order of moves.
    pub pivot: f32,
    pub families: Vec<Family>,
    /// The names of the genome's fields in an agent file.
    pub fields: Vec<&'static str>,
}

impl GeneLayout {
    pub fn new(range: [f32; 2], families: impl IntoIterator<Item = Family>) -> Self {
        let families: Vec<_> = families.into_iter().collect();
        let members = |&Family { name: family, label, about, ref numbers }: &Family| {
            let gene = |name, label| Gene { name, label, family, about };
            let numbered = |number: u8| {
                gene(format!("{family}_{number}"), label.replace("{}", &number.to_string()))
            };
            match numbers.clone() {
                Some(numbers) => numbers.map(numbered).collect(),
                None => vec![gene(family.into(), label.into())],
            }
        };
        let fields = families.iter().map(|family| family.name).chain(["crossover", "without"]);
        let (genes, fields): (Vec<_>, _) =
            (families.iter().flat_map(members).collect(), fields.collect());
        Self { named: genes.len(), genes, range, bounds: range, pivot: 0.0, families, fields }
    }

    /// The genes that are worth showing one by one, and that can be left out.
    pub fn named_genes(&self) -> &[Gene] {
        &self.genes[..self.named]
    }

    /// The named genes that are not in `left_out`, each with its index.
    pub fn shown_but(&self, left_out: GeneSet) -> impl Iterator<Item = (usize, &Gene)> + Clone {
        self.genes_but(left_out).take_while(|&(index, _)| index < self.named)
    }

    /// The range, made wide enough for these values too.
    pub fn range_with(&self, values: impl Iterator<Item = f32>) -> [f32; 2] {
        [self.range[0], values.fold(self.range[1], f32::max)]
    }

    /// Scales the genes towards the pivot until they are all within the range.
    pub fn confine(&self, genome: &mut Genome) {
        let (pivot, [least, most]) = (self.pivot, self.range);

        let reach =
            genome.genes.iter().map(|gene| (gene - pivot).abs()).fold(most - pivot, f32::max);
        for gene in &mut genome.genes {
            *gene = (pivot + (*gene - pivot) * ((most - pivot) / reach)).clamp(least, most);
        }
    }

    /// The value that lies this fraction of the way through the range.
    pub fn value_at(&self, fraction: f32) -> f32 {
        self.range[0] + fraction * self.width()
    }

    pub fn fraction_of(&self, value: f32) -> f32 {
        (value - self.range[0]) / self.width()
    }

    pub fn width(&self) -> f32 {
        self.range[1] - self.range[0]
    }

    /// The set of the named genes. A name may be that of one gene or of a whole series.
    pub fn select(&self, names: &[String]) -> Result<GeneSet, UnknownName> {
        let mut set = 0;
        for name in names {
            let is_named = |(_, gene): &(u32, &Gene)| {
                [&gene.name, gene.family].iter().any(|known| known.eq_ignore_ascii_case(name))
            };
            let named = (0..64).zip(self.named_genes()).filter(is_named);
            set |= match named.fold(0, |named, (index, _)| named | 1 << index) {
                0 => {
                    let known = self.named_genes().iter().map(|gene| gene.name.as_str());
                    return Err(UnknownName::new("gene", name, known));
                }
                named => named,
            };
        }
        Ok(GeneSet(set))
    }

    /// The genes that are not in `left_out`, each with its index.
    pub fn genes_but(&self, left_out: GeneSet) -> impl Iterator<Item = (usize, &Gene)> + Clone {
        self.genes.iter().enumerate().filter(move |&(index, _)| !left_out.has(index))
    }

    /// The shortest list of names that [`select`](Self::select) turns into this set.
    pub fn names_in(&self, set: GeneSet) -> Vec<String> {
        let is_partly_kept = |family| self.genes_but(set).any(|(_, kept)| kept.family == family);
        let name = |(_, gene): (usize, &Gene)| {
            if is_partly_kept(gene.family) { gene.name.clone() } else { gene.family.into() }
        };
        let mut names: Vec<_> =
            self.genes.iter().enumerate().filter(|&(index, _)| set.has(index)).map(name).collect();
        names.dedup();
        names
    }
}
