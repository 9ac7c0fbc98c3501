//! Ends a generation: picks its champion and measures its strength. Neither affects breeding.

use std::ops::Range;

use super::{
    evolution::{Evolution, Purpose, seed_for},
    generation::{Champion, Generation, crossover_shares, diversity, spreads},
    metric::Metric,
    selection::ranking,
};
use crate::{
    ai::{
        Genome, Species,
        fixture::{Contestant, Fixture},
        pool::{self, Grain},
    },
    lab::{duel::duel, tally::Tally},
    rules::chance::{Draw, Seed},
};

impl<S: Species<Agent: Contestant<S::Game>>> Evolution<S> {
    pub(super) async fn conclude(&mut self) -> Generation {
        let fitness: Vec<f64> = self.state.fitness.iter().flatten().copied().collect();
        let (ranked, number) = (ranking(&fitness), self.generation() + 1);
        let drawn_with = self.seed(Purpose::Breeding);
        if let Some(cma) = &mut self.state.cma {
            let survivors = &ranked[..self.setup.method.surviving(ranked.len())];
            cma.learn(ranked.len(), survivors, &mut drawn_with.stream());
        }
        self.move_parent(&fitness).await;
        let strongest_style = self.map_styles(&fitness).await;
        let (setup, members) = (&self.setup, &self.state.members);
        let fittest_in = |range: Range<usize>| {
            Some(members[*ranked.iter().find(|member| range.contains(member))?].clone())
        };
        let genomes = match (strongest_style, self.state.cma.is_some() || self.state.es.is_some()) {
            (Some(strongest), _) => vec![strongest],
            (None, true) => vec![self.mean()],
            (None, false) => self.populations().into_iter().filter_map(fittest_in).collect(),
        };
        let champion = self.title_match(Champion { genomes, born: number }).await;
        let players = [setup.species.express_all(&champion.genomes), S::yardstick()];
        let seed = self.seed(Purpose::MeasuringChampion);
        let strength = duel(setup.game.clone(), players, seed, setup.method.measure_games).await;
        let population_strength = self.measure_population().await;
        let others = ranked.iter().map(|&member| &members[member]);
        let generation = Generation {
            number,
            games: self.state.games,
            title_games: setup.method.title_games * (number - 1),
            measuring_games: 2 * setup.method.measure_games * number,
            runner_up: others.clone().find(|other| !champion.genomes.contains(other)).cloned(),
            champion,
            best_fitness: fitness[ranked[0]],
            strength: strength.rate(),
            population_strength: population_strength.win_rate(),
            diversity: diversity(members, &setup.breeder()),
            spreads: spreads(members),
            crossover_shares: crossover_shares(members),
        };
        if let Some(stretch) = setup.method.plateau {
            self.state.plateau.add(stretch, population_strength.wins[0]);
        }
        (self.state.latest, self.state.is_bred) = (Some(generation.clone()), false);
        generation
    }

    /// An evolution strategy's step.
    async fn move_parent(&mut self, fitness: &[f64]) {
        let (drawn_with, watched) = (self.seed(Purpose::Breeding), self.seed(Purpose::Metric));
        let (setup, Some(es)) = (&self.setup, &mut self.state.es) else { return };
        es.learn(&setup.method, fitness, &mut drawn_with.stream());
        if es.needs_metric() {
            let parent = setup.species.express(&setup.around_pivot(es.parent()));
            let active = setup.breeder().active_genes().collect();
            es.metric =
                Metric::of::<S>(setup.game.clone(), parent, (es.parent(), active), watched).await;
        }
    }

    /// The challenger must beat the champion to replace it, because a population drifts and its
    /// fittest member is often only its luckiest.
    async fn title_match(&self, challenger: Champion) -> Champion {
        let (setup, games) = (&self.setup, self.setup.method.title_games);
        let Some(Generation { champion: holder, .. }) = self.state.latest().filter(|_| games > 0)
        else {
            return challenger;
        };
        let players = [&challenger, holder].map(|rival| setup.species.express_all(&rival.genomes));
        let tally = duel(setup.game.clone(), players, self.seed(Purpose::Title), games).await;
        if tally.wins[0] > tally.wins[1] { challenger } else { holder.clone() }
    }

    /// Plays the population against `greedy`, drawing a random member for each pair of games.
    async fn measure_population(&self) -> Tally {
        const MOST_MEASURED: u64 = 1_000;
        let (setup, seed, populations) =
            (&self.setup, self.seed(Purpose::MeasuringPopulation), self.populations());
        let (mut stream, games) = (seed.branch(0).stream(), setup.method.measure_games);
        let member = |_| {
            let any_of = |range: &Range<usize>| {
                self.state.members[range.start + stream.below(range.len())].clone()
            };
            setup.species.express_all(&populations.iter().map(any_of).collect::<Vec<Genome>>())
        };
        let players: Vec<_> = (0..games.div_ceil(2).min(MOST_MEASURED)).map(member).collect();
        let (game, yardstick) = (setup.game.clone(), S::yardstick());
        let grain = Grain::BATCHED.for_players(players.first());
        let work = move |indices: Range<u64>| {
            let fixture = |index: u64| {
                let member = &players[(index / 2) as usize % players.len()];
                Fixture::new([member, &yardstick], seed.branch(1), index)
            };
            Contestant::play_all(&game, &indices.map(fixture).collect::<Vec<_>>())
        };
        let mut tally = Tally::default();
        pool::for_each(0..games, grain, work, |result| tally.add(&result)).await;
        tally
    }
}

/// Dice that a run has not used, for a closer measure of one generation's champion.
pub fn fresh_dice(run_seed: u64, generation: u64) -> Seed {
    seed_for(run_seed, generation, Purpose::MeasuringClosely)
}
