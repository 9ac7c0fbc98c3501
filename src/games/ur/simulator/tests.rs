use proptest::prelude::*;

use super::*;
use crate::{
    agents::library,
    ai::{Genome, Species},
    games::{
        GameName,
        ur::{
            agents::{UrPolicy, UrSpecies},
            rule_set::RuleSet,
        },
    },
    rules::chance::{Draw, Seed, Stream},
    testing::{any_rules, seeded, small_solution, ur_bot},
};

/// Its genes may take only a few values, and lie a hair apart, so that ties and near ties abound.
fn any_genome(species: UrSpecies, stream: &mut Stream) -> Bot<Ur> {
    let (layout, values) = (species.layout(), [2, 3, 1 << 20][stream.below(3)]);
    let mut gene = || {
        let near = stream.below(values) as f32 / (values - 1) as f32;
        layout.value_at((near - 2e-6 * stream.below(4) as f32).abs())
    };
    let mut genome = Genome::new(layout.genes.iter().map(|_| gene()).collect());
    let rarity = [1, 3, 1_000][stream.below(3)];
    let without = layout.named_genes().iter().filter(|_| stream.below(rarity) == 0);
    genome.without =
        layout.select(&without.map(|gene| gene.name.clone()).collect::<Vec<_>>()).unwrap();
    species.express(&genome)
}

fn assert_as_plain(rules: Ur, fixtures: &[Fixture<Bot<Ur>>]) {
    let facts = |GameResult { index, played, .. }: GameResult<Ur>| {
        (index, played.outcome, played.last, played.rolls, played.captures)
    };
    let expected: Vec<_> = fixtures.iter().map(|fixture| facts(fixture.play(&rules))).collect();
    for level in [Level::new(), Level::baseline(), Level::fallback()] {
        let played: Vec<_> = play_at(level, &rules, fixtures).into_iter().map(facts).collect();
        assert_eq!(played, expected, "{level:?}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_game_is_the_plain_one_on_every_instruction_set(rules in any_rules(), seed: u64, games in 0..150usize) {
        let mut stream = Seed(seed).stream();
        let mut players: Vec<_> = library::built_in_for(GameName::Ur).iter().filter(|agent| agent.file.mind.is_policy() || agent.name == "neuro").map(|agent| ur_bot(&agent.name)).collect();
        for species in UrSpecies::ALL.repeat(4) {
            players.push(any_genome(species, &mut stream));
        }
        players.push(UrSpecies::by_seat([any_genome(UrSpecies::Rich, &mut stream), Bot::Random]));
        stream.shuffle(&mut players);
        players.truncate(1 + stream.below(players.len()));
        let fixture = |_| Fixture::new([(); 2].map(|()| &players[stream.below(players.len())]), Seed(seed), stream.below(1 << 30) as u64);
        assert_as_plain(rules, &(0..games).map(fixture).collect::<Vec<_>>());
    }
}

#[test]
fn neural_twins_fill_the_lanes_one_pair_after_another() {
    let mut stream = Seed(1).stream();
    let players = [(); 4].map(|()| any_genome(UrSpecies::Neural, &mut stream));
    let fixture = |index: u64| {
        let first = 2 * (index as usize / 300);
        Fixture::new([&players[first], &players[first + 1]], Seed(1), index)
    };
    for set in RuleSet::ALL {
        assert_as_plain(set.standard(), &(0..320).map(fixture).collect::<Vec<_>>());
    }
}

#[test]
fn a_player_that_fits_no_lane_plays_among_those_that_do() {
    let solution = small_solution(RuleSet::Finkel);
    let (rules, players) =
        (solution.rules(), [Bot::Random, Bot::Policy(UrPolicy::Perfect(solution))]);
    let fixture =
        |index| Fixture::new([&players[usize::from(index % 3 == 0)], &players[0]], Seed(1), index);
    assert_as_plain(rules, &(0..100).map(fixture).collect::<Vec<_>>());
}
