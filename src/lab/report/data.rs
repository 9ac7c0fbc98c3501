//! The report's numbers as CSV files.

use super::{
    comparison::Comparison,
    group::{Group, Point, band, last},
    statistics::{mean, mean_of_fractions},
};
use crate::{
    ai::Gene,
    lab::{runs::RunRecord, tally::Rate},
    storage::sheet::{text_cell, to_text},
};

pub struct Data {
    pub name: &'static str,
    pub about: &'static str,
    pub csv: String,
}

type Rows = Vec<Vec<String>>;

pub fn tables(groups: &[Group], opponent: &str) -> Vec<Data> {
    let opponent = &text_cell(opponent);
    // Each row opens with its group's label.
    let table = |name, about, header: &str, rows: &dyn Fn(&Group) -> Rows| {
        let mut all = vec![format!("group {header}").split(' ').map(String::from).collect()];
        for group in groups {
            let label = vec![text_cell(&group.label)];
            all.extend(rows(group).into_iter().map(|row| [label.clone(), row].concat()));
        }
        Data { name, about, csv: to_text(all.into_iter()) }
    };
    let of_runs = "seed generations games folder against win_rate low high";
    let of_strength = "generation runs games against win_rate low high range";
    let of_population = "generation v_greedy v_greedy_low v_greedy_high diversity diversity_low \
                         diversity_high share_average share_single_point share_coin_flip";
    let of_genes = "gene min q1 median q3 max mean normalised_mean normalised_low normalised_high";
    let about_runs = "each run's last champion; low and high are its 95% interval";
    let about_strength = "the learning curves; low and high hold four fifths of the replicates \
                          where range is band, and are a lone run's 95% interval where it is interval";
    let about_population = "the population's strength, diversity and crossovers; each low and \
                            high holds four fifths of the replicates";
    let about_genes = "each gene over the replicates; normalised_low and normalised_high are \
                       the 95% interval of the mean";
    vec![
        table("runs", about_runs, of_runs, &|group| runs(group, opponent)),
        table("strength", about_strength, of_strength, &|group| strength(group, opponent)),
        table("population", about_population, of_population, &population),
        table("genes", about_genes, of_genes, &genes),
        table("means", "each run's normalised means", "seed gene normalised_mean", &means),
    ]
}

pub fn tests(groups: &[Group], tests: &[Comparison]) -> Data {
    let heading = ["group", "against", "u", "a12", "p", "p_holm"].map(String::from).into();
    let row = |test: &Comparison| {
        let labels = test.groups.map(|group| text_cell(&groups[group].label));
        labels
            .into_iter()
            .chain([test.u, test.effect, test.p, test.corrected].map(|value| value.to_string()))
            .collect()
    };
    let csv = to_text(std::iter::once(heading).chain(tests.iter().map(row)));
    Data { name: "comparisons", about: "the rank test of each pair of groups", csv }
}

/// A row of some cells as they are, and then of some values to five decimal places.
fn row(first: &[&dyn ToString], values: &[f64]) -> Vec<String> {
    let values = values.iter().map(|value| format!("{value:.5}"));
    first.iter().map(|cell| cell.to_string()).chain(values).collect()
}

fn flat((value, [low, high]): Rate) -> [f64; 3] {
    [value, low, high]
}

fn runs(group: &Group, opponent: &str) -> Rows {
    let of_run = |(run, rate): (&RunRecord, &Rate)| {
        let (last, folder) = (last(run), text_cell(&run.path.display().to_string()));
        row(&[&run.config.seed, &last.number, &last.games, &folder, &opponent], &flat(*rate))
    };
    group.runs.iter().zip(&group.finals).map(of_run).collect()
}

fn strength(group: &Group, opponent: &str) -> Rows {
    let of_point = |&Point { generation, runs, games, strength }: &Point| {
        let mut cells = row(&[&generation, &runs, &(games as u64), &opponent], &flat(strength));
        cells.push(if runs == 1 { "interval" } else { "band" }.into());
        cells
    };
    group.curve.iter().map(of_point).collect()
}

fn population(group: &Group) -> Rows {
    let of_generation = |number: u64| {
        let strength = band(&group.each_at(number, |then| then.population_strength));
        let diversity = band(&group.each_at(number, |then| then.diversity));
        let share = |kind: usize| group.each_at(number, |then| then.crossover_shares[kind].into());
        let shares = [0, 1, 2].map(|kind| mean(&share(kind)));
        row(&[&number], &[flat(strength), flat(diversity), shares].concat())
    };
    group.milestones(120).into_iter().map(of_generation).collect()
}

fn genes(group: &Group) -> Rows {
    let of_gene = |(index, gene): (usize, &Gene)| {
        let scaled = group.normalised_means(index);
        let mut values = group.quartiles(index).to_vec();
        values.extend([mean(&group.each(|last| last.spreads[index].mean.into())), mean(&scaled)]);
        match mean_of_fractions(&scaled) {
            Some((_, interval)) => row(&[&gene.name], &[&values[..], &interval].concat()),
            None => [row(&[&gene.name], &values), vec![String::new(); 2]].concat(),
        }
    };
    group.genes().map(of_gene).collect()
}

fn means(group: &Group) -> Rows {
    let mut rows = Rows::new();
    for run in &group.runs {
        let (seed, means) = (run.config.seed, last(run).normalised_means());
        rows.extend(group.genes().map(|(n, gene)| row(&[&seed, &gene.name], &[means[n].into()])));
    }
    rows
}
