//! Measures a change of genes by how much it changes the gaps between moves in a genome's own games.
//!
//! Genes differ widely in how much they tell moves apart, and many say nearly the same. Mutations
//! that are equal by this measure disturb play equally, so every direction is learned as fast.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::{cma::cholesky, es::REACH};
use crate::{
    ai::{Species, fixture::GameResult, pool},
    rules::{Game, chance::Seed},
};

const CHOICES_A_GENE: usize = 12;
/// The choices are watched in this many parts, so that the sums are the same on any number of threads.
const PARTS: usize = 4;
/// A short game gives few choices.
const MOST_GAMES_A_PART: u64 = 400;
/// A choice counts half when its gap is this share of the typical one. Mutations change only close choices.
const CLOSE: f32 = 0.3;
/// Added to each variance, as a share of their mean, so that what games hardly measure is mutated within bounds.
const RIDGE: f64 = 0.03;

/// A lower triangle, by rows.
type Triangle = Vec<Vec<f32>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metric {
    /// The Cholesky factor of the covariance of the gaps' slopes. Without one, all genes count alike.
    factor: Triangle,
    ridge: f32,
    /// The length of the genome that was measured, which counts as 1.
    length: f32,
}

pub fn dot(first: &[f32], second: &[f32]) -> f32 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

impl Metric {
    /// The one in which all genes count alike.
    pub fn plain(genes: &[f32]) -> Self {
        // A genome at the pivot would otherwise never leave it.
        Self { factor: Vec::new(), ridge: 0.0, length: dot(genes, genes).sqrt().max(REACH) }
    }

    /// Watches an agent play itself. `genes` are its `active` ones, counted from the pivot.
    pub async fn of<S: Species>(
        game: S::Game,
        player: S::Agent,
        (genes, active): (&[f32], Vec<usize>),
        seed: Seed,
    ) -> Self {
        let own: Arc<[f32]> = genes.into();
        let part = move |part: usize| {
            let mut slopes = slopes_of_gaps::<S>(&game, &player, &active, seed.branch(part as u64));
            let squares: Vec<f32> =
                slopes.iter().map(|slopes| dot(slopes, &own)).map(|gap| gap * gap).collect();
            let typical = squares.iter().sum::<f32>() / squares.len() as f32;
            let weights: Vec<f32> = squares
                .iter()
                .map(|square| 1.0 / (1.0 + square / (CLOSE * CLOSE * typical)))
                .collect();
            let total: f32 = weights.iter().sum();
            for (slopes, weight) in slopes.iter_mut().zip(weights) {
                let scale = (weight / total).sqrt();
                slopes.iter_mut().for_each(|slope| *slope *= scale);
            }
            (dispatch!(Level::new(), _simd => sum_of_squares(&slopes, own.len())), typical)
        };
        let parts = pool::map(PARTS, part).await;
        // There may be no slopes, no choices, or no gaps.
        if !parts.iter().all(|(_, typical)| typical.is_normal()) {
            return Self::plain(genes);
        }
        let entry = |row: usize, column: usize| {
            parts.iter().map(|(part, _)| f64::from(part[row][column])).sum::<f64>()
        };
        let mean = (0..genes.len()).map(|gene| entry(gene, gene)).sum::<f64>() / genes.len() as f64;
        let ridge = RIDGE * mean;
        let row = |row: usize| {
            let mut entries: Vec<f64> = (0..=row).map(|column| entry(row, column)).collect();
            // A gene that never counts, such as a square that the route lacks, is all but left alone.
            entries[row] += if entries[row] == 0.0 { 100.0 * mean } else { ridge };
            entries
        };
        let factor = cholesky(&Vec::from_iter((0..genes.len()).map(row)));
        Self {
            factor: factor
                .iter()
                .map(|row| row.iter().map(|&entry| entry as f32).collect())
                .collect(),
            ridge: ridge as f32,
            length: parts.iter().map(|(_, typical)| typical).sum::<f32>().sqrt(),
        }
    }

    /// The change of genes that goes these `amounts` along the metric's own axes.
    pub fn change(&self, mut amounts: Vec<f32>) -> Vec<f32> {
        for (gene, row) in self.factor.iter().enumerate().rev() {
            let change = amounts[gene] / row[gene];
            let earlier = amounts[..gene].iter_mut().zip(row);
            earlier.for_each(|(amount, entry)| *amount -= change * entry);
            amounts[gene] = change;
        }
        amounts.iter_mut().for_each(|change| *change *= self.length);
        amounts
    }

    /// The part of these genes that hardly shows in games, as amounts along the metric's own axes.
    pub fn unmeasured(&self, genes: &[f32]) -> Vec<f32> {
        let mut amounts = vec![0.0; genes.len()];
        for (gene, row) in self.factor.iter().enumerate() {
            let pull = genes[gene] * self.ridge / self.length;
            amounts[gene] = (pull - dot(&row[..gene], &amounts)) / row[gene];
        }
        amounts
    }
}

/// For each of many choices, how fast the gap between its two best moves grows with each gene.
fn slopes_of_gaps<S: Species>(
    game: &S::Game,
    player: &S::Agent,
    active: &[usize],
    seed: Seed,
) -> Vec<Vec<f32>> {
    let mut gaps = Vec::new();
    for index in 0..MOST_GAMES_A_PART {
        let watch = |position: &_, roll, chosen| {
            let Some(own) = S::slopes(player, game, position, chosen) else { return };
            let moves = game.moves(position, roll);
            let others = moves.clone().filter(|&other| other != chosen);
            let scored =
                others.map(|other| (other, S::score(player, game, position, &moves, other)));
            let second = scored.max_by(|a, b| a.1.total_cmp(&b.1));
            if let Some(rival) =
                second.and_then(|(other, _)| S::slopes(player, game, position, other))
            {
                gaps.push(active.iter().map(|&gene| own[gene] - rival[gene]).collect());
            }
        };
        GameResult::play(game, [player; 2], seed, 2 * index, watch);
        if gaps.is_empty() || gaps.len() >= CHOICES_A_GENE * active.len() / PARTS {
            break;
        }
    }
    gaps
}

/// The sum of the vectors' outer products, four in each pass and without any odd ones. Each sum is
/// taken in one order, so that every processor gives the same bits.
#[inline(always)]
fn sum_of_squares(vectors: &[Vec<f32>], length: usize) -> Triangle {
    let mut triangle: Triangle = (1..=length).map(|length| vec![0.0; length]).collect();
    for [a, b, c, d] in vectors.as_chunks().0 {
        for gene in 0..length {
            let (a, b, c, d) = (&a[..=gene], &b[..=gene], &c[..=gene], &d[..=gene]);
            let (row, by) = (&mut triangle[gene][..=gene], [a[gene], b[gene], c[gene], d[gene]]);
            for other in 0..row.len() {
                row[other] +=
                    (by[0] * a[other] + by[1] * b[other]) + (by[2] * c[other] + by[3] * d[other]);
            }
        }
    }
    triangle
}
