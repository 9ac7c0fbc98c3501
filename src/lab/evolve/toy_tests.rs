//! Every method on a game and a genome that share nothing with the shipped ones.

use std::sync::{Arc, LazyLock};

use rand::Rng;

use super::{parts::*, tests::finish, *};
use crate::{
    ai::{Agent, Family, GeneLayout, GeneSet, Genome, Species, fixture::Contestant},
    games::ur::Ur,
    rules::{
        Game, Outcome, Scale, Seat,
        chance::{Draw, Stream},
    },
};

/// Each side picks one of three loaded dice and throws it, five times over, for the higher total.
#[derive(Clone, Copy)]
struct LoadedDice;

/// A gene a die.
struct Taste(Vec<Vec<f32>>);

impl Game for LoadedDice {
    /// The turns so far, and the first seat's lead.
    type Position = (u8, i32);
    type Roll = u8;
    type Move = (usize, i32);
    type Moves = std::array::IntoIter<(usize, i32), 3>;

    const SCALE: Scale = Ur::SCALE;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> (u8, i32) {
        (0, 0)
    }

    fn to_move(&self, &(turns, _): &(u8, i32)) -> Seat {
        usize::from(turns % 2)
    }

    fn outcome(&self, &(turns, lead): &(u8, i32)) -> Option<Outcome> {
        (turns == 10)
            .then(|| if lead == 0 { Outcome::Drawn } else { Outcome::Won(usize::from(lead < 0)) })
    }

    fn odds(&self) -> &[(u8, f64)] {
        &[(0, 0.5), (3, 0.5)]
    }

    fn roll(&self, dice: &mut impl Rng) -> u8 {
        3 * dice.below(2) as u8
    }

    fn moves(&self, _: &(u8, i32), roll: u8) -> Self::Moves {
        let roll = i32::from(roll);
        [(0, roll), (1, roll + 1), (2, roll)].into_iter()
    }

    fn play(&self, position: &(u8, i32), (_, pips): (usize, i32)) -> (u8, i32) {
        (position.0 + 1, position.1 + [pips, -pips][self.to_move(position)])
    }

    fn captures(&self, _: &(u8, i32), _: (usize, i32)) -> u32 {
        0
    }

    fn margin(&self, &(_, lead): &(u8, i32), seat: Seat) -> i32 {
        [lead, -lead][seat]
    }

    fn key(&self, &(turns, lead): &(u8, i32)) -> u64 {
        u64::from(turns) << 32 | u64::from(lead as u32)
    }
}

impl Agent<LoadedDice> for Taste {
    fn choose(
        &self,
        game: &LoadedDice,
        position: &(u8, i32),
        moves: <LoadedDice as Game>::Moves,
        _: &mut Stream,
    ) -> Option<(usize, i32)> {
        let genes = &self.0[game.to_move(position) % self.0.len()];
        moves.max_by(|a, b| genes[a.0].total_cmp(&genes[b.0]))
    }
}

impl Contestant<LoadedDice> for Taste {}

impl Species for LoadedDice {
    type Game = Self;
    type Agent = Taste;

    fn layout(self) -> &'static GeneLayout {
        static LAYOUT: LazyLock<GeneLayout> =
            LazyLock::new(|| GeneLayout::new([0.0, 100.0], [Family::series("die", 0..3, "", "")]));
        &LAYOUT
    }

    fn express(self, genome: &Genome) -> Taste {
        Taste(vec![genome.genes.clone()])
    }

    fn score(
        taste: &Taste,
        _: &Self,
        _: &(u8, i32),
        _: &<Self as Game>::Moves,
        (die, _): (usize, i32),
    ) -> f32 {
        taste.0[0][die]
    }

    fn by_seat([first, second]: [Taste; 2]) -> Taste {
        Taste([first.0, second.0].concat())
    }

    fn yardstick() -> Taste {
        Taste(vec![vec![1.0, 0.0, 0.0]])
    }
}

#[test]
fn every_method_learns_another_game_with_another_genome() {
    for method in Method::presets() {
        let method = Method { population: 40, generations: Some(12), ..method.clone() };
        let benchmark = Arc::new([LoadedDice::yardstick()]);
        let (run, last) = finish(Setup {
            game: LoadedDice,
            species: LoadedDice,
            without: GeneSet::default(),
            method: method.clone(),
            benchmark,
            starts: Vec::new(),
            seed: 1,
        });
        let picks_the_best = |genome: &&Genome| {
            genome.genes[1] >= genome.genes[0] && genome.genes[1] > genome.genes[2]
        };
        let share = run.state.members.iter().filter(picks_the_best).count() as f64
            / run.state.members.len() as f64;
        assert!(
            last.champion.genomes.iter().all(|genome| picks_the_best(&genome)),
            "{}",
            method.name
        );
        // A third of random genomes do.
        assert!(share > 0.6 || method.replacement == Replacement::Grid, "{}: {share}", method.name);
    }
}
