//! A run of evolution, which advances a slice of games at a time.

use std::{ops::Range, sync::Arc};

use super::{
    breeding::Breeder,
    cma::Cma,
    contest::{Contest, Scores},
    error::{SetupError, ValueError},
    es::Es,
    generation::Generation,
    method::Method,
    parts::{Opponents, Replacement},
    state::State,
};
use crate::{
    ai::{Agent, GeneSet, Genome, Species, fixture::Contestant, habits::Observer, pool},
    rules::chance::{Draw, Seed, Stream},
    suggest::by_name,
};

/// The games in one call to `advance`. They take a fraction of a second.
const SLICE: u64 = 1 << 17;
pub(super) const HALL_OF_FAME: usize = 4;
const GENERATIONS_TO_FAME: u64 = 10;

/// What a random stream is used for. Each purpose has its own seed in each generation.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Breeding,
    Fitness,
    Title,
    MeasuringChampion,
    MeasuringPopulation,
    MeasuringClosely,
    Habits,
    Metric,
}

pub(super) fn seed_for(run: u64, generation: u64, purpose: Purpose) -> Seed {
    Seed(run).branch(generation).branch(purpose as u64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    Generations,
    Plateau,
    Budget,
}

/// Everything that determines a run's results. The solved table is never part of it.
pub struct Setup<S: Species> {
    pub game: S::Game,
    pub species: S,
    pub without: GeneSet,
    pub method: Method,
    pub benchmark: Arc<[S::Agent]>,
    /// The genomes of the method's `start`.
    pub starts: Vec<Genome>,
    pub seed: u64,
}

pub struct Evolution<S: Species> {
    pub(super) setup: Setup<S>,
    pub(super) state: State,
    /// The contest in progress. It is not saved, and is rebuilt after a checkpoint is loaded.
    contest: Option<Arc<Contest<S::Game, S::Agent>>>,
    /// The microseconds that one game takes, at least 1. Slower games get smaller slices.
    pub(super) weight: u64,
    /// The two habits of a map of styles. Other methods have none.
    pub(super) axes: Vec<Observer<S::Game>>,
}

impl<S: Species> Setup<S> {
    pub fn check(&self) -> Result<(), SetupError> {
        self.method.validate()?;

        if self.breeder().active_genes().next().is_none() {
            return Err(SetupError::NoGenes);
        }
        if self.method.opponents == Opponents::Benchmark && self.benchmark.is_empty() {
            return Err(SetupError::EmptyBenchmark);
        }
        if self.method.replacement == Replacement::Grid {
            self.breeder().grid_size()?;
        }
        Ok(())
    }

    fn axes(&self) -> Result<Vec<Observer<S::Game>>, SetupError> {
        let habits = S::habits();
        match &self.method.axes[..] {
            _ if self.method.replacement != Replacement::Styles => Ok(Vec::new()),
            [] => Ok(habits[..2].into()),
            [across, up] => {
                let known: Vec<_> =
                    habits.iter().map(|observer| observer.0.name).zip(0..).collect();
                let find = |name: &str| by_name("habit", name, &known, |(name, _)| name);
                let places: [usize; 2] = [find(across)?.1, find(up)?.1];
                if places[0] == places[1] {
                    return Err(SetupError::Value { key: "axes", cause: ValueError::Repeated });
                }
                Ok(places.map(|place| habits[place].clone()).into())
            }
            _ => Err(SetupError::Value { key: "axes", cause: ValueError::NotTwo }),
        }
    }

    pub(super) fn breeder(&self) -> Breeder<'_> {
        Breeder { method: &self.method, layout: self.species.layout(), without: self.without }
    }

    /// The CMA-ES search with this number, as it begins.
    pub(super) fn first_search(&self, number: usize) -> Cma {
        let breeder = self.breeder();
        let start = number
            .checked_rem(self.starts.len())
            .map(|index| breeder.fractions(&self.starts[index]));
        Cma::around(
            start.unwrap_or_else(|| vec![0.5; breeder.active_genes().count()]),
            self.method.step_size,
        )
    }

    /// An evolution strategy as it begins: from the first of the `starts`, or from nothing.
    fn first_es(&self, stream: &mut Stream) -> Es {
        let (breeder, layout) = (self.breeder(), self.species.layout());
        let Some(start) = self.starts.first() else {
            return Es::random(layout, breeder.active_genes(), stream);
        };
        let pivot = layout.fraction_of(layout.pivot);
        Es::new(
            breeder.fractions(start).into_iter().map(|fraction| fraction as f32 - pivot).collect(),
        )
    }

    /// A genome from fractions that are counted from the pivot.
    pub(super) fn around_pivot(&self, fractions: &[f32]) -> Genome {
        let layout = self.species.layout();
        let pivot = layout.fraction_of(layout.pivot);
        self.confined(&Vec::from_iter(fractions.iter().map(|fraction| f64::from(pivot + fraction))))
    }

    /// A genome from these fractions of the genes' range, scaled to fit if any lies outside it.
    pub(super) fn confined(&self, fractions: &[f64]) -> Genome {
        let mut genome = self.breeder().genome(fractions.iter().map(|&fraction| fraction as f32));
        self.species.layout().confine(&mut genome);
        genome
    }
}

impl<S: Species<Agent: Contestant<S::Game>>> Evolution<S> {
    /// `state` is the default for a new run, or one that was saved by a run with the same setup.
    pub fn new(setup: Setup<S>, state: State) -> Result<Self, SetupError> {
        setup.check()?;
        let member = setup.species.express(&setup.breeder().genome([]));
        let players = setup.benchmark.iter().chain([&member]);
        let weight = players.map(Agent::microseconds_a_game).fold(1, u64::max);
        Ok(Self { axes: setup.axes()?, setup, state, contest: None, weight })
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// How many generations have played.
    pub fn generation(&self) -> u64 {
        self.state.latest().map_or(0, |latest| latest.number)
    }

    /// Why the run is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        let Method { generations, plateau, budget, .. } = self.setup.method;
        if budget.zip(self.state.latest()).is_some_and(|(budget, latest)| latest.games >= budget) {
            return Some(Ending::Budget);
        }
        if generations.is_some_and(|last| self.generation() >= last) {
            return Some(Ending::Generations);
        }
        self.state.plateau.is_reached(plateau?).then_some(Ending::Plateau)
    }

    /// The fraction of the current contest that is played; `None` unless it is a long one.
    pub fn progress(&self) -> Option<f64> {
        let (total, played) =
            (self.contest.as_ref()?.total(), self.state.scores.as_ref()?.played());
        (total > 20 * SLICE / self.weight).then(|| played as f64 / total as f64)
    }

    /// Does a little work, and returns the generation if that has finished one.
    pub async fn advance(&mut self) -> Option<Generation> {
        // An engine's game may take minutes, so a slice has only enough of them to keep the threads busy.
        let has_engine = self.setup.benchmark.iter().any(|rival| rival.outsider().is_some());
        let few = 2 * pool::start(None).thread_num() as u64;
        self.advance_by(if has_engine { few * self.weight } else { SLICE }).await
    }

    pub(super) async fn advance_by(&mut self, mut games: u64) -> Option<Generation> {
        if !self.state.is_bred {
            self.breed();
        }
        while games > 0 {
            let step = self.next_step();
            let mut entrants = match &step {
                Some((drawn, _)) => drawn.to_vec(),
                None => (0..self.state.members.len()).collect(),
            };
            entrants.retain(|&member| self.state.fitness[member].is_none());
            if !entrants.is_empty() {
                let played = self.play_contest(&entrants, games.div_ceil(self.weight)).await;
                games = games.saturating_sub(played.saturating_mul(self.weight));
            } else if let Some((drawn, stream)) = step {
                self.take_step(drawn, stream);
                // A step loops over the members, so it counts against the slice too.
                games = games.saturating_sub(self.state.members.len() as u64 / 4 + 1);
            } else {
                return Some(self.conclude().await);
            }
        }
        None
    }

    pub(super) fn seed(&self, purpose: Purpose) -> Seed {
        seed_for(self.setup.seed, self.generation() + 1, purpose)
    }

    /// The range of members in each population. There is one population, or one for each seat.
    pub(super) fn populations(&self) -> Vec<Range<usize>> {
        let count = if self.setup.method.opponents == Opponents::OtherSeat { 2 } else { 1 };
        let Method { replacement, population, .. } = self.setup.method;
        let first_size = if replacement == Replacement::Grid { 0 } else { population as usize };
        let size = first_size.max(self.state.members.len() / count);
        (0..count).map(|population| population * size..(population + 1) * size).collect()
    }

    fn breed(&mut self) {
        let (mut stream, populations) = (self.seed(Purpose::Breeding).stream(), self.populations());
        if self.generation() % GENERATIONS_TO_FAME == 1
            && self.setup.method.opponents == Opponents::HallOfFame
        {
            self.state.hall_of_fame.push(self.mean());
            let hall = &mut self.state.hall_of_fame;
            hall.drain(..hall.len().saturating_sub(HALL_OF_FAME));
        }
        let is_map = self.setup.method.replacement == Replacement::Styles;
        let emitted = if is_map { self.emit() } else { Vec::new() };
        let (setup, state) = (&self.setup, &mut self.state);
        let (breeder, size) = (setup.breeder(), setup.method.population as usize);
        (state.is_bred, state.steps) = (true, 0);
        let fitness: Vec<f64> = state.fitness.iter().flatten().copied().collect();
        state.members = match setup.method.replacement {
            Replacement::Grid => breeder.grid(),
            Replacement::Styles => emitted,
            Replacement::Cma => {
                let cma = state.cma.get_or_insert_with(|| setup.first_search(0));
                cma.sample(size, &mut stream).map(|point| setup.confined(&point)).collect()
            }
            Replacement::Es => {
                let mut founding = seed_for(setup.seed, 0, Purpose::Breeding).stream();
                let es = state.es.get_or_insert_with(|| setup.first_es(&mut founding));
                let members = es.sample(&setup.method, &mut stream);
                members.iter().map(|member| setup.around_pivot(member)).collect()
            }
            _ if state.members.is_empty() => (0..size * populations.len())
                .map(|number| breeder.founder(&setup.starts, number % size, &mut stream))
                .collect(),
            Replacement::SteadyState => return,
            Replacement::All | Replacement::Worst => {
                let next = |range: Range<usize>| {
                    let members = &state.members[range.clone()];
                    breeder.next_generation(members, &fitness[range], &mut stream)
                };
                populations.into_iter().flat_map(next).collect()
            }
        };
        state.fitness = vec![None; state.members.len()];
    }

    /// The population that the steady state is changing, and the other if there are two.
    fn sides(&self) -> (Range<usize>, Option<Range<usize>>) {
        let mut populations = self.populations();
        (populations.remove(self.generation() as usize % populations.len()), populations.pop())
    }

    /// The two members that the steady state's next step draws, and the stream for the rest of it.
    fn next_step(&self) -> Option<([usize; 2], Stream)> {
        let method = &self.setup.method;
        if method.replacement != Replacement::SteadyState || self.state.steps == method.steps {
            return None;
        }
        let (mut stream, (side, _)) =
            (self.seed(Purpose::Breeding).branch(self.state.steps).stream(), self.sides());
        let first = stream.below(side.len());
        let second = (first + 1 + stream.below(side.len() - 1)) % side.len();
        Some(([side.start + first, side.start + second], stream))
    }

    fn take_step(&mut self, drawn: [usize; 2], mut stream: Stream) {
        let ((side, other_side), state) = (self.sides(), &mut self.state);
        let drawn = drawn.map(|member| member - side.start);
        let members = &mut state.members[side.clone()];
        self.setup.breeder().step(members, &mut state.fitness[side], drawn, &mut stream);
        state.fitness[other_side.unwrap_or_default()].fill(None);
        state.steps += 1;
    }

    /// Plays up to `most` games towards the entrants' fitness, and returns how many.
    async fn play_contest(&mut self, entrants: &[usize], most: u64) -> u64 {
        let contest = self.contest.take().unwrap_or_else(|| Arc::new(self.contest_for(entrants)));
        let mut scores = self.state.scores.take().unwrap_or_else(|| Scores::new(entrants.len()));
        let played = contest.play(&mut scores, most).await;
        self.state.games += played;
        if scores.played() < contest.total() {
            (self.contest, self.state.scores) = (Some(contest), Some(scores));
            return played;
        }
        for (&member, fitness) in entrants.iter().zip(scores.fitness(contest.games_each())) {
            self.state.fitness[member] = Some(fitness);
        }
        let may_grow = self.setup.method.most_games.is_some_and(|most| contest.games < most);
        let is_wide = 2 * entrants.len() >= self.state.members.len();
        self.state.growth +=
            u32::from(may_grow && is_wide && scores.is_mostly_luck(contest.games_each()));
        played
    }
}
