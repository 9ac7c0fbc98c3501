//! Genetic algorithms, for any game of two seats and any [`Species`] of genome.

mod breeding;
mod fitness;
mod generation;
mod plateau;
mod recipe;
pub mod run_folder;
mod settings;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::plateau::Plateau;
pub use self::{
    generation::{Champion, Generation},
    recipe::Recipe,
    settings::{Invalid, Method, Settings},
};
use super::{
    duel::{Bout, duel},
    pool,
    tally::Tally,
};
use crate::{
    ai::{Genome, Species},
    rules::chance::{Draw, Seed},
};

/// What each of a generation's streams is for.
#[derive(Clone, Copy)]
enum Purpose {
    Breeding,
    Fitness,
    Title,
    MeasuringChampion,
    MeasuringPopulation,
    MeasuringClosely,
}

fn seed_for(run: u64, generation: u64, purpose: Purpose) -> Seed {
    Seed(run).branch(generation).branch(purpose as u64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Generations,
    Plateau,
}

/// A run. Its course depends on its game, its settings and its seed, and on nothing else.
pub struct Evolution<S: Species> {
    game: S::Game,
    settings: Settings,
    seed: u64,
    population: Vec<Genome>,
    fitness: Vec<f64>,
    champion: Option<Champion>,
    generation: u64,
    games: u64,
    plateau: Option<Plateau>,
}

impl<S: Species> Evolution<S> {
    pub fn new(game: S::Game, settings: Settings, seed: u64) -> Result<Self, Invalid> {
        settings.check()?;
        Ok(Self {
            game,
            settings,
            seed,
            population: Vec::new(),
            fitness: Vec::new(),
            champion: None,
            generation: 0,
            games: 0,
            plateau: settings.plateau.map(Plateau::new),
        })
    }

    /// How many generations have played.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Why the run is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        if self.settings.generations.is_some_and(|last| self.generation >= last) {
            return Some(Ending::Generations);
        }
        self.plateau.as_ref().is_some_and(Plateau::is_reached).then_some(Ending::Plateau)
    }

    /// Breeds the next generation and lets it play.
    pub async fn step(&mut self) -> Generation {
        let number = self.generation + 1;
        let seed = |purpose| seed_for(self.seed, number, purpose);
        let population = self.breed(seed(Purpose::Breeding));
        let players: Arc<[S::Player]> = population.iter().map(S::express).collect();
        let contest =
            fitness::contest(self.settings.method, &self.game, &players, seed(Purpose::Fitness));
        let (fitness, games) = contest.await;

        let fittest = fitness::fittest(&fitness);
        let challenger = Champion { genome: population[fittest].clone(), born: number };
        let champion = self.title_match(challenger, seed(Purpose::Title)).await;
        let strength = self
            .measure([S::express(&champion.genome)].into(), seed(Purpose::MeasuringChampion))
            .await;
        let population_strength = self.measure(players, seed(Purpose::MeasuringPopulation)).await;

        let generation = Generation {
            number,
            games: self.games + games,
            title_games: self.settings.title_games * (number - 1),
            measuring_games: 2 * self.settings.measure_games * number,
            champion: champion.clone(),
            best_fitness: fitness[fittest],
            strength,
            population_strength,
            spreads: generation::spreads(&population),
            crossover_shares: generation::crossover_shares(&population),
        };
        if let Some(plateau) = &mut self.plateau {
            plateau.add(population_strength.wins[0]);
        }
        (self.population, self.fitness, self.champion) = (population, fitness, Some(champion));
        (self.generation, self.games) = (number, generation.games);
        generation
    }

    /// A population drifts, and its fittest is often only its luckiest; the title keeps the best.
    async fn title_match(&self, challenger: Champion, seed: Seed) -> Champion {
        let Some(holder) = self.champion.as_ref().filter(|_| self.settings.title_games > 0) else {
            return challenger;
        };
        let players = [&challenger, holder].map(|rival| S::express(&rival.genome));
        let tally = duel(self.game.clone(), players, seed, self.settings.title_games).await;
        if tally.wins[0] > tally.wins[1] { challenger } else { holder.clone() }
    }

    fn breed(&self, seed: Seed) -> Vec<Genome> {
        let mut stream = seed.stream();
        if self.population.is_empty() {
            let founder = |_| breeding::random_genome(S::GENES.len(), &mut stream);
            return (0..self.settings.population).map(founder).collect();
        }
        breeding::next_generation(&self.population, &self.fitness, &self.settings, &mut stream)
    }

    /// Players against the yardstick, a random one for each pair of games.
    ///
    /// These games have dice of their own, and selection never sees them.
    async fn measure(&self, players: Arc<[S::Player]>, seed: Seed) -> Tally {
        let (game, yardstick) = (self.game.clone(), S::yardstick());
        let bout = move |index: u64| {
            let member = &players[seed.branch(0).branch(index / 2).stream().below(players.len())];
            Bout::unwatched(&game, [member, &yardstick], seed.branch(1), index)
        };
        let mut tally = Tally::default();
        pool::for_each(self.settings.measure_games, bout, |bout| tally.add(&bout)).await;
        tally
    }
}

/// A closer measure of one generation's champion than the run itself took, on fresh dice.
pub fn measure_champion<S: Species>(
    game: S::Game,
    run_seed: u64,
    generation: &Generation,
) -> impl Future<Output = Tally> + use<S> {
    const GAMES: u64 = 20_000;
    let players = [S::express(&generation.champion.genome), S::yardstick()];
    duel(game, players, seed_for(run_seed, generation.number, Purpose::MeasuringClosely), GAMES)
}
