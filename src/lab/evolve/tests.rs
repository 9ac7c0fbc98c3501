use bevy_tasks::block_on;

use super::*;
use crate::{
    ai::{library, ur::Scenarios},
    rules::ur::Ur,
    store::document::Document,
    testing::test_file,
};

fn run(settings: Settings, seed: u64) -> (Evolution<Scenarios>, Generation) {
    let mut run = Evolution::new(Ur::default(), settings, seed).unwrap();
    loop {
        let generation = block_on(run.step());
        if run.ending().is_some() {
            return (run, generation);
        }
    }
}

fn short(method: Method, population: usize) -> Settings {
    Settings { population, generations: Some(3), ..method.preset() }
}

#[test]
fn everyone_plays_and_the_size_holds_in_a_tiny_or_odd_population() {
    for population in [2, 3, 7] {
        let (paired, last) = run(short(Method::Paired, population), 1);
        assert_eq!((paired.population.len(), paired.fitness.len()), (population, population));
        assert!(paired.fitness.iter().all(|&fitness| fitness != 0.0 && fitness.abs() < 1.0));
        assert_eq!(last.games, 3 * population.div_ceil(2) as u64);

        let (round_robin, last) = run(short(Method::RoundRobin, population), 1);
        assert_eq!(round_robin.population.len(), population);
        assert!((round_robin.fitness.iter().sum::<f64>() - population as f64 / 2.0).abs() < 1e-9);
        assert_eq!(last.games, 3 * (population * (population - 1)) as u64);
    }
}

#[test]
fn neither_measuring_nor_the_title_steers_a_run() {
    let settings = short(Method::RoundRobin, 12);
    let (closely, _) = run(settings, 1);
    let (barely, _) = run(Settings { measure_games: 2, title_games: 0, ..settings }, 1);
    assert_eq!(closely.population, barely.population);
}

#[test]
fn a_run_that_cannot_improve_ends_on_a_plateau() {
    let settings = Settings {
        newcomers: 1.0,
        generations: Some(500),
        plateau: Some(4),
        ..short(Method::Paired, 10)
    };
    let (run, last) = run(settings, 1);
    assert_eq!(run.ending(), Some(Ending::Plateau));
    assert!(last.number >= 8);
}

#[test]
fn a_normalised_mean_runs_from_0_to_1_in_the_order_of_the_means() {
    let (_, last) = run(short(Method::Paired, 10), 1);
    let mut genes: Vec<_> =
        last.spreads.iter().map(|spread| spread.mean).zip(last.normalised_mean().genes).collect();
    genes.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(genes.is_sorted_by_key(|(_, scaled)| scaled));
    assert_eq!((genes[0].1, genes[29].1), (0.0, 1.0));
}

#[test]
fn a_default_run_beats_greedy() {
    let (_, last) = run(Method::default().preset(), 2026);
    let tally = block_on(measure_champion::<Scenarios>(Ur::default(), 2026, &last));
    assert!(tally.interval()[0] > 0.6, "{tally:?}");
}

#[test]
fn evolved_beats_greedy_in_four_games_of_five() {
    let evolved = library::built_in().find(|agent| agent.name == "evolved").unwrap();
    let players = [evolved.file.mind.player(), Scenarios::yardstick()];
    let tally = block_on(duel(Ur::default(), players, Seed(2026), 20_000));
    assert!(tally.interval()[0] > 0.8, "{tally:?}");
}

#[test]
fn a_recipe_of_format_1_opens_whole() {
    let (recipe, text) = Recipe::read_with_text(&test_file("formats/run-1/run.ron")).unwrap();
    assert_eq!((recipe.seed, recipe.settings.population), (7, 6));
    assert_eq!(recipe.to_text(), text);
}
