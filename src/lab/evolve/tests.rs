use std::sync::Arc;

use bevy_tasks::block_on;

use super::{parts::*, *};
use crate::{
    ai::{Bot, Species, fixture::Contestant},
    games::ur::{Ur, agents::UrSpecies},
    lab::{duel::duel, runs::strength::Baseline},
    rules::chance::{Draw, Seed},
    storage::{Disk, document::Document},
    testing::{full_solution, test_file, ur_agent},
};

fn preset(name: &str) -> Method {
    Method::preset(name).unwrap().clone()
}

fn setup(method: Method, seed: u64) -> Setup<UrSpecies> {
    let species = UrSpecies::Classic;
    let left_out = if method.replacement == Replacement::Grid { 2..30 } else { 0..0 };
    let names: Vec<_> =
        species.layout().genes[left_out].iter().map(|gene| gene.name.clone()).collect();
    let benchmark = Arc::new([Bot::Random, Bot::greedy()]);
    Setup {
        game: Ur::default(),
        species,
        without: species.layout().select(&names).unwrap(),
        method,
        benchmark,
        starts: Vec::new(),
        seed,
    }
}

pub(super) fn finish<S: Species<Agent: Contestant<S::Game>>>(
    setup: Setup<S>,
) -> (Evolution<S>, Generation) {
    let mut run = Evolution::new(setup, State::default()).unwrap();
    loop {
        if let Some(generation) = block_on(run.advance()).filter(|_| run.ending().is_some()) {
            return (run, generation);
        }
    }
}

pub fn run(method: Method, seed: u64) -> (Evolution<UrSpecies>, Generation) {
    finish(setup(method, seed))
}

fn short(method: &Method, population: u64) -> Method {
    Method {
        population,
        generations: Some(3),
        steps: 6,
        title_games: 10,
        measure_games: 10,
        ..method.clone()
    }
}

#[test]
fn each_preset_is_a_file_as_the_program_would_write_it() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("methods");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), Method::presets().len());
    for method in Method::presets() {
        let (read, text) =
            Method::load_with_text(&Disk, &folder.join(format!("{}.method.ron", method.name)))
                .unwrap();
        assert_eq!((&read, method.to_annotated_text()), (method, text));
    }
    assert_eq!(Method::default().changes_from(&preset("round-robin")), []);
}

#[test]
fn a_method_of_format_1_opens_whole() {
    let (method, text) =
        Method::load_with_text(&Disk, &test_file("formats/elitist-1.method.ron")).unwrap();
    assert_eq!((method.selection, method.nudge), (Selection::InTurn, Some(0.5)));
    let later = ["seats:", "budget: None", "start: []"];
    let is_setting =
        |line: &&str| !line.contains("//") && !later.iter().any(|added| line.contains(added));
    assert!(
        method.to_annotated_text().lines().filter(is_setting).eq(text.lines().filter(is_setting))
    );
}

#[test]
fn everyone_plays_and_the_size_holds_in_a_tiny_or_odd_population() {
    for (method, size) in
        Method::presets().iter().flat_map(|method| [2, 3, 7].map(|size| (method, size)))
    {
        let (run, last) = run(short(method, size), 1);
        let (members, games) = match &*method.name {
            "paired" => (size, Some(size.div_ceil(2))),
            "round-robin" => (size, Some(size * (size - 1))),
            "truncation" => (size, Some(size * 2 * 100)),
            "elitist" => (size, Some(size * size * 2)),
            "grid" => (9, Some(9 * 9 * 2)),
            "two-seat" => (2 * size, None),
            _ => (size, None),
        };
        assert_eq!(run.state.ranked().unwrap().len() as u64, members, "{}", method.name);
        assert!(games.is_none_or(|games| last.games == 3 * games), "{}", method.name);
        let fitness = run.state.fitness.iter().flatten();
        match &*method.name {
            "paired" => {
                assert!(fitness.clone().all(|&fitness| fitness != 0.0 && fitness.abs() < 1.0))
            }
            "round-robin" => assert!((fitness.sum::<f64>() - size as f64 / 2.0).abs() < 1e-9),
            _ => {}
        }
    }
}

#[test]
fn any_mix_of_parts_gives_the_same_run_however_it_is_cut_up_and_checkpointed() {
    let mut stream = Seed(1).stream();
    let mixes = (0..120).map(|_| {
        let mut method = Method {
            sample: [None, Some(2)][stream.below(2)],
            games: 1 + stream.below(3) as u64,
            most_games: Some(9),
            nudge: Some(0.3),
            ..Method::default()
        };
        for field in method.fields() {
            if let fields::FieldValue::Choice(part) = field.value {
                part.pick(stream.below(part.choices().len()));
            }
        }
        method
    });
    for (method, seed) in Method::presets()
        .iter()
        .cloned()
        .chain(mixes)
        .filter(|method| method.validate().is_ok())
        .zip(0..)
    {
        let method = Method {
            games: method.games.min(8),
            plateau: Some(50),
            ..short(&method, 2 + seed % 5)
        };
        let (whole, _) = run(method.clone(), seed);
        let mut checkpoint = State::default();
        while checkpoint.latest().is_none_or(|latest| latest.number < 3) {
            let mut run = Evolution::new(setup(method.clone(), seed), checkpoint).unwrap();
            block_on(run.advance_by(1 + seed % 23));
            let mut bytes = Vec::new();
            ciborium::into_writer(run.state(), &mut bytes).unwrap();
            checkpoint = ciborium::from_reader(bytes.as_slice()).unwrap();
        }
        assert_eq!(&checkpoint, whole.state(), "{method:?}");
        assert!(
            checkpoint
                .members
                .iter()
                .flat_map(|member| &member.genes)
                .all(|gene| (0.0..=1.0).contains(gene))
        );
    }
}

#[test]
fn neither_measuring_nor_the_title_steers_a_run() {
    for method in Method::presets().iter().map(|method| short(method, 8)) {
        let (barely, _) = run(Method { measure_games: 2, title_games: 0, ..method.clone() }, 1);
        assert_eq!(run(method, 1).0.state.members, barely.state.members);
    }
}

#[test]
fn es_teaches_a_network_from_nothing_and_goes_on_from_a_checkpoint_to_the_bit() {
    let method = Method { population: 256, games: 16, generations: Some(40), ..preset("es") };
    let neural = |generations| Setup {
        species: UrSpecies::Neural,
        ..setup(Method { generations: Some(generations), ..method.clone() }, 1)
    };
    let (stopped, _) = finish(neural(33));
    let mut stored = Vec::new();
    ciborium::into_writer(stopped.state(), &mut stored).unwrap();
    let resumed = Evolution::new(neural(40), ciborium::from_reader(&stored[..]).unwrap());
    let [resumed, whole] = [resumed.unwrap(), stopped].map(|mut run| {
        while run.generation() < 40 {
            block_on(run.advance());
        }
        run.state
    });
    assert!(resumed == whole);
    let (strength, _) = whole.latest().unwrap().strength;
    // Its first generation wins about one game in forty.
    assert!(strength > 0.3, "it wins {strength} against greedy");
}

#[test]
fn two_seats_evolve_by_turns_and_make_an_agent_of_both() {
    let after = |generations| {
        run(
            Method {
                generations: Some(generations),
                title_games: 0,
                ..short(&preset("two-seat"), 5)
            },
            1,
        )
    };
    let [(first, _), (second, _), (third, last)] = [1, 2, 3].map(after);
    let changed = |before: &Evolution<_>, after: &Evolution<_>| {
        [0..5, 5..10].map(|side| before.state.members[side.clone()] != after.state.members[side])
    };
    assert_eq!(
        [changed(&first, &second), changed(&second, &third)],
        [[false, true], [true, false]]
    );
    let [light, dark] = &last.champion.genomes[..] else { panic!() };
    assert!(third.state.members[..5].contains(light) && third.state.members[5..].contains(dark));
}

#[test]
fn a_run_that_cannot_improve_ends_on_a_plateau() {
    let (run, last) = run(
        Method {
            newcomers: 1.0,
            generations: Some(500),
            plateau: Some(4),
            population: 10,
            ..preset("paired")
        },
        1,
    );
    assert_eq!(run.ending(), Some(Ending::Plateau));
    assert!(last.number >= 8);
}

#[test]
fn a_normalised_mean_runs_from_0_to_1_in_the_order_of_the_means() {
    let (_, last) = run(short(&preset("paired"), 10), 1);
    let mut genes: Vec<_> = last
        .spreads
        .iter()
        .map(|spread| spread.mean)
        .zip(last.mean_genome(UrSpecies::Classic.layout()).genes)
        .collect();
    genes.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(genes.is_sorted_by_key(|(_, scaled)| scaled));
    assert_eq!((genes[0].1, genes[29].1), (0.0, 1.0));
}

#[test]
fn random_genomes_have_a_diversity_of_1() {
    let (_, first) = run(Method { generations: Some(1), population: 2_000, ..preset("paired") }, 1);
    assert!((first.diversity - 1.0).abs() < 0.01);
}

#[test]
fn a_default_run_beats_greedy() {
    let (_, last) = run(preset("round-robin"), 2026);
    let players = [UrSpecies::Classic.express_all(&last.champion.genomes), Bot::greedy()];
    assert!(block_on(duel(Ur::default(), players, Seed(1), 20_000)).interval()[0] > 0.6);
}

#[test]
fn cma_plays_more_games_as_the_gaps_narrow() {
    let games = |generations| {
        run(Method { generations: Some(generations), population: 30, ..preset("cma") }, 1).1.games
    };
    assert_eq!(games(1), 30 * 8 * 8);
    assert!(games(40) - games(39) > 2 * games(1));
}

#[test]
fn evolved_and_sage_are_as_strong_against_perfect_play_as_is_claimed() {
    let baseline = Baseline::Perfect(full_solution(Ur::default()));
    for (name, claimed) in [("evolved", 0.19), ("sage", 0.39)] {
        let mind = ur_agent(name).file.mind.clone();
        let (_, [low, _]) =
            block_on(baseline.measure(Ur::default().into(), mind, Seed(2026), 6_000));
        assert!(low > claimed, "{name} wins {low} at the least");
    }
}
