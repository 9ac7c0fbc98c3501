//! Breeds a map of styles by CMA-MAE, the form of MAP-Elites that Fontaine and Nikolaidis describe.
//!
//! Several CMA-ES searches, the emitters, rank their members by how far each is above its cell's
//! threshold. A threshold rises as its cell is visited, which sends the emitters on to other cells.
//!
//! A few games say little, so a member takes a cell only after a longer trial on fresh dice.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    cma::Cma,
    evolution::{Evolution, Purpose},
    parts::Fitness,
    selection::ranking,
    style_map::{Elite, Place, StyleMap},
};
use crate::{
    ai::{
        Genome, Species,
        fixture::{Contestant, Fixture},
        habits::observe,
        pool,
    },
    rules::{
        Game,
        chance::{Draw, Seed},
    },
};

const MEMBERS_AN_EMITTER: usize = 32;
/// Habits vary less than results, and their games are slower, so there is one to this many.
const GAMES_A_WATCHED: u64 = 8;
/// A trial for a cell has this many times a member's games.
const TRIAL: u64 = 8;
/// One member in this many gets a trial.
const MEMBERS_A_TRIAL: usize = 16;
/// An agent whose game takes more microseconds than this plays fewer games.
const QUICK: u64 = 10;
/// An emitter starts again from an elite after this many generations in which it raised no threshold.
const PATIENCE: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Styles {
    /// `None` until the first generation has played.
    pub map: Option<StyleMap>,
    thresholds: BTreeMap<Place, f64>,
    /// The threshold of a cell that has not been visited: the first generation's worst fitness.
    floor: f64,
    emitters: Vec<Emitter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Emitter {
    cma: Cma,
    idle: u32,
}

/// The members of each emitter.
fn shares(population: usize) -> Vec<Range<usize>> {
    let count = (population / MEMBERS_AN_EMITTER).max(1);
    (0..count).map(|share| share * population / count..(share + 1) * population / count).collect()
}

impl<S: Species<Agent: Contestant<S::Game>>> Evolution<S> {
    /// A member's games against each opponent.
    pub(super) fn games_for_a_style(&self) -> u64 {
        let games = self.setup.method.games;
        (games * QUICK / self.weight).next_multiple_of(2).max(4).min(games)
    }

    fn emitter_seed(&self, emitter: usize) -> Seed {
        self.seed(Purpose::Breeding).branch(emitter as u64)
    }

    pub(super) fn emit(&mut self) -> Vec<Genome> {
        let shares = shares(self.setup.method.population as usize);
        let mut styles = self.state.styles.take().unwrap_or_default();
        let new = styles.emitters.len()..shares.len();
        styles
            .emitters
            .extend(new.map(|number| Emitter { cma: self.setup.first_search(number), idle: 0 }));
        let mut members = Vec::new();
        for (index, (emitter, share)) in styles.emitters.iter().zip(shares).enumerate() {
            let mut stream = self.emitter_seed(index).stream();
            let points = emitter.cma.sample(share.len(), &mut stream);
            members.extend(points.map(|point| self.setup.confined(&point)));
        }
        self.state.styles = Some(styles);
        members
    }

    /// Places a generation that has played on the map, and returns the map's strongest.
    pub(super) async fn map_styles(&mut self, fitness: &[f64]) -> Option<Genome> {
        let mut styles = self.state.styles.clone()?;
        let games = self.games_for_a_style() * self.setup.benchmark.len() as u64;
        let (seed, watched) = (self.seed(Purpose::Habits), games.div_ceil(GAMES_A_WATCHED).max(2));
        let seen = self.assess(self.state.members.clone(), seed.branch(0), 0, watched).await;
        let measures: Vec<_> = seen.iter().map(|member| member.measures).collect();
        let mut map = styles.map.take().unwrap_or_else(|| {
            styles.floor = fitness.iter().copied().fold(f64::MAX, f64::min);
            StyleMap::spanning(&measures, self.setup.method.cells)
        });
        let places: Vec<_> = measures.iter().map(|&measures| map.place_of(measures)).collect();
        self.steer(&mut styles, &map, &places, fitness);

        // An emitter's mean is free of its samples' noise, and so is usually better than any of them.
        let means = styles.emitters.iter().map(|emitter| self.setup.confined(emitter.cma.mean()));
        let hopefuls = hopefuls(&map, &places, fitness).into_iter();
        let tried: Vec<_> =
            means.chain(hopefuls.map(|member| self.state.members[member].clone())).collect();
        let played = watched * seen.len() as u64 + TRIAL * (games + watched) * tried.len() as u64;
        for elite in self.assess(tried, seed.branch(1), TRIAL * games, TRIAL * watched).await {
            map.offer(elite);
        }
        let strongest = map.strongest().map(|elite| elite.genome.clone());
        self.state.games += played;
        self.state.styles = Some(Styles { map: Some(map), ..styles });
        strongest
    }

    /// Raises the thresholds, and moves each emitter towards the members that were furthest above theirs.
    fn steer(&self, styles: &mut Styles, map: &StyleMap, places: &[Place], fitness: &[f64]) {
        let method = &self.setup.method;
        let threshold = |place| styles.thresholds.get(place).unwrap_or(&styles.floor);
        let gains: Vec<f64> =
            places.iter().zip(fitness).map(|(place, fitness)| fitness - threshold(place)).collect();
        for (&place, &fitness) in places.iter().zip(fitness) {
            let threshold = styles.thresholds.entry(place).or_insert(styles.floor);
            *threshold += f64::from(method.annealing) * (fitness - *threshold).max(0.0);
        }
        let emitters = styles.emitters.iter_mut().zip(shares(places.len()));
        for (index, (emitter, share)) in emitters.enumerate() {
            let (ranked, mut stream) =
                (ranking(&gains[share.clone()]), self.emitter_seed(index).stream());
            emitter.cma.learn(ranked.len(), &ranked[..method.surviving(ranked.len())], &mut stream);
            emitter.idle = if gains[share.start + ranked[0]] > 0.0 { 0 } else { emitter.idle + 1 };
            if emitter.idle >= PATIENCE
                && let Some(elite) = map.elites.values().nth(stream.below(map.elites.len()))
            {
                let cma =
                    Cma::around(self.setup.breeder().fractions(&elite.genome), method.step_size);
                *emitter = Emitter { cma, idle: 0 };
            }
        }
    }

    /// Plays each genome against the benchmark on the same dice: `games` for its strength, and
    /// `watched` more for its habits.
    async fn assess(
        &self,
        genomes: Vec<Genome>,
        seed: Seed,
        games: u64,
        watched: u64,
    ) -> Vec<Elite> {
        let (setup, born) = (&self.setup, self.generation() + 1);
        let (game, species, rivals) =
            (setup.game.clone(), setup.species, Arc::clone(&setup.benchmark));
        let (seats, worth, axes) = (setup.method.seats, setup.method.fitness, self.axes.clone());
        pool::map(genomes.len(), move |member| {
            let player = species.express(&genomes[member]);
            let fixture = |index: u64| {
                let rival = &rivals[(index / 2) as usize % rivals.len()];
                seats.for_one(Fixture::new([&player, rival], seed, index), game.seats())
            };
            let fixtures: Vec<_> = (0..games + watched).map(fixture).collect();
            let (for_strength, for_habits) = fixtures.split_at(games as usize);
            let results = S::Agent::play_all(&game, for_strength);
            let mean = |worth: Fitness| {
                let sum: f64 = results.iter().map(|result| worth.of(&game, result, 0)).sum();
                sum / games.max(1) as f64
            };
            let habits = observe(&game, &axes, for_habits);
            Elite {
                genome: genomes[member].clone(),
                fitness: mean(worth),
                win_rate: mean(Fitness::Wins),
                measures: [habits[0], habits[1]],
                born,
            }
        })
        .await
    }
}

/// The few members that seem furthest ahead of their cells' holders, no two from one cell.
fn hopefuls(map: &StyleMap, places: &[Place], fitness: &[f64]) -> Vec<usize> {
    let weakest = map.elites.values().map(|elite| elite.fitness).chain(fitness.iter().copied());
    let weakest = weakest.fold(f64::MAX, f64::min);
    let lead = |(place, fitness): (&Place, &f64)| {
        fitness - map.elites.get(place).map_or(weakest, |holder| holder.fitness)
    };
    let leads: Vec<f64> = places.iter().zip(fitness).map(lead).collect();
    let mut taken = std::collections::BTreeSet::new();
    let ahead = ranking(&leads).into_iter().filter(|&member| leads[member] >= 0.0);
    let apart = ahead.filter(|&member| taken.insert(places[member]));
    apart.take(places.len().div_ceil(MEMBERS_A_TRIAL)).collect()
}
