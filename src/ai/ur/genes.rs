//! The 30 genes as an agent file names them, checked as they are read.

use std::array;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ai::{Crossover, Genome};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Genes {
    rosette: Gene,
    capture: Gene,
    enter_board: Gene,
    enter_centre: Gene,
    enter_end: Gene,
    exit_board: Gene,
    furthest: Gene,
    closest: Gene,
    spaces_pre: Series<4>,
    spaces_post: Series<4>,
    friendlies: Series<7>,
    hostiles: Series<7>,
    crossover: Crossover,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "f32", into = "f32")]
struct Gene(f32);

impl TryFrom<f32> for Gene {
    type Error = String;

    fn try_from(weight: f32) -> Result<Self, String> {
        if (0.0..=1.0).contains(&weight) {
            Ok(Self(weight))
        } else {
            Err(format!("a gene is a number from 0 to 1, not {weight}"))
        }
    }
}

impl From<Gene> for f32 {
    fn from(gene: Gene) -> Self {
        gene.0
    }
}

/// Goes through a `Vec`, because RON writes an array as a tuple and not in square brackets.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<Gene>", into = "Vec<Gene>")]
struct Series<const LENGTH: usize>([Gene; LENGTH]);

impl<const LENGTH: usize> TryFrom<Vec<Gene>> for Series<LENGTH> {
    type Error = String;

    fn try_from(genes: Vec<Gene>) -> Result<Self, String> {
        let wrong = |genes: Vec<Gene>| format!("expected {LENGTH} genes, found {}", genes.len());
        genes.try_into().map(Self).map_err(wrong)
    }
}

impl<const LENGTH: usize> From<Series<LENGTH>> for Vec<Gene> {
    fn from(series: Series<LENGTH>) -> Self {
        series.0.into()
    }
}

pub fn serialize<S: Serializer>(genome: &Genome, serializer: S) -> Result<S::Ok, S::Error> {
    let gene = |index: usize| Gene(genome.genes[index]);
    let genes = Genes {
        rosette: gene(0),
        capture: gene(1),
        enter_board: gene(2),
        enter_centre: gene(3),
        enter_end: gene(4),
        exit_board: gene(5),
        furthest: gene(6),
        closest: gene(7),
        spaces_pre: Series(array::from_fn(|index| gene(8 + index))),
        spaces_post: Series(array::from_fn(|index| gene(12 + index))),
        friendlies: Series(array::from_fn(|index| gene(16 + index))),
        hostiles: Series(array::from_fn(|index| gene(23 + index))),
        crossover: genome.crossover,
    };
    genes.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Genome, D::Error> {
    let read = Genes::deserialize(deserializer)?;
    let parts: [&[Gene]; 6] = [
        &[read.rosette, read.capture, read.enter_board, read.enter_centre],
        &[read.enter_end, read.exit_board, read.furthest, read.closest],
        &read.spaces_pre.0,
        &read.spaces_post.0,
        &read.friendlies.0,
        &read.hostiles.0,
    ];
    let genes = parts.concat().into_iter().map(f32::from).collect();
    Ok(Genome { genes, crossover: read.crossover })
}
