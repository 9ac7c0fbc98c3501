//! A run's benchmark: the fixed opponents that its method names.

use std::{ops::Range, path::Path};

use super::{
    config::RunConfig,
    error::RunError,
    files::{BENCHMARK, CHECKPOINT},
    folder::{Checkpoint, RunFolder},
};
use crate::{
    agents::{Mind, Playable, library},
    ai::{
        fixture::{Contestant, Fixture},
        pool::{self, Grain},
    },
    engine::{Conditions, Engine, EngineCommand, list::EngineList},
    games::{GameName, with_game},
    lab::{
        evolve::parts::{Opponents, Seats},
        tally::{Seen, Tally},
    },
    rules::chance::Seed,
    storage::{DataFolder, fs, snapshot},
};

impl RunConfig {
    pub(super) fn has_benchmark(&self) -> bool {
        self.method.opponents == Opponents::Benchmark
    }

    /// `stored` with the benchmark's engines after it, started. They cannot be stored with the rest.
    pub fn with_engines(&self, stored: &[Mind], data: &DataFolder) -> Result<Vec<Mind>, RunError> {
        let mut minds = stored.to_vec();
        for name in self
            .method
            .benchmark
            .iter()
            .filter(|name| self.has_benchmark() && EngineCommand::is_meant(name))
        {
            let command = name.parse()?;
            if !EngineList::of(data)?.allows(&command) {
                return Err(RunError::UnknownEngine(command));
            }
            minds.push(Mind::Engine(Engine::start(
                None,
                command,
                None,
                (self.rules, Conditions::of_process()),
            )?));
        }
        Ok(minds)
    }

    /// Finds the benchmark's agents, but for its engines. The list is empty if the method plays no benchmark.
    pub fn find_benchmark(&self, data: &DataFolder) -> Result<Vec<Mind>, RunError> {
        if !self.has_benchmark() {
            return Ok(Vec::new());
        }
        let built_in = library::built_in_for(self.rules.game());
        if self.method.benchmark.is_empty() && self.is_map() {
            return Ok(vec![library::strongest_genome(self.rules.game()).file.mind.clone()]);
        } else if self.method.benchmark.is_empty() {
            let minds = built_in.iter().map(|agent| agent.file.mind.clone());
            return Ok(minds.filter(Mind::is_policy).collect());
        }
        let mut minds = Vec::new();
        for name in self.method.benchmark.iter().filter(|name| !EngineCommand::is_meant(name)) {
            if RunFolder::is_a_run(Path::new(name))
                && built_in.iter().all(|agent| agent.name != *name)
            {
                minds.extend(survivors(Path::new(name), self.rules.game())?);
                continue;
            }
            let agent = library::find(data, self.rules, name, &[])?;
            if agent.file.mind.needs_table() {
                return Err(RunError::PerfectInBenchmark(agent.name));
            }
            minds.push(agent.file.mind);
        }
        Ok(minds)
    }

    /// The benchmark as it was saved when the run in this folder began. Its agents may have changed
    /// since, so it is looked for afresh only if the run has yet to play.
    pub fn saved_benchmark(&self, run: &Path, data: &DataFolder) -> Result<Vec<Mind>, RunError> {
        match snapshot::read(&run.join(BENCHMARK))? {
            Some(saved) => Ok(saved),
            None if self.has_benchmark() && fs::exists(&run.join(CHECKPOINT)) => {
                Err(RunError::NoBenchmark(run.into()))
            }
            None => self.find_benchmark(data),
        }
    }

    /// Plays `mind` against each benchmark agent in turn, seated as the run's members were, and
    /// adds each game to `tally` as it ends. `None` if the benchmark is empty, or if any agent cannot
    /// play the run's game.
    pub async fn try_against(
        &self,
        mind: &Mind,
        benchmark: &[Mind],
        dice: Seed,
        games: u64,
        tally: &mut Tally,
    ) -> Option<()> {
        with_game!(self.rules, game => try_against(game, self.method.seats, mind, benchmark, dice, games, tally).await)
    }
}

async fn try_against<G: Playable>(
    game: G,
    seats: Seats,
    mind: &Mind,
    benchmark: &[Mind],
    dice: Seed,
    games: u64,
    tally: &mut Tally,
) -> Option<()> {
    let player = G::bot(mind, None).filter(|_| !benchmark.is_empty())?;
    let rivals: Vec<_> = benchmark.iter().map(|mind| G::bot(mind, None)).collect::<Option<_>>()?;
    let (grain, count) = (Grain::BATCHED.for_players(rivals.iter().chain([&player])), rivals.len());
    let rival = move |index: u64| (u128::from(index) * count as u128 / u128::from(games)) as usize;
    let work = move |indices: Range<u64>| {
        let fixture = |index: u64| {
            seats.for_one(Fixture::new([&player, &rivals[rival(index)]], dice, index), game.seats())
        };
        Contestant::measure_all(&game, &indices.map(fixture).collect::<Vec<_>>())
    };
    let mut seen = Seen::default();
    let take = |result| seen.add(tally, rival(tally.games) as u64, &result);
    pool::for_each(0..games, grain, work, take).await;
    Some(())
}

/// The fittest of a run's last generation.
fn survivors(run: &Path, game: GameName) -> Result<Vec<Mind>, RunError> {
    let unfinished = || RunError::NoGeneration(run.into());
    let Checkpoint { config, state, .. } =
        snapshot::read(&run.join(CHECKPOINT))?.ok_or_else(unfinished)?;
    config
        .genome
        .check_game(game)
        .map_err(|cause| RunError::OtherGame(run.into(), cause.into()))?;
    let ranked = state.ranked().ok_or_else(unfinished)?;
    let survivors = &ranked[..config.method.surviving(ranked.len())];
    Ok(survivors.iter().map(|&genome| config.genome.mind(std::slice::from_ref(genome))).collect())
}
