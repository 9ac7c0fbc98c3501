//! The names of the files in a run's folder.

pub const CONFIG: &str = "run.ron";
pub const ROWS: &str = "generations.csv";
pub const POPULATION: &str = "population.csv";
pub const CHECKPOINT: &str = "checkpoint.bin";
pub const BENCHMARK: &str = "benchmark.bin";
pub const PLAN: &str = "plan.bin";
pub const CHAMPION: &str = "champion.agent.ron";
/// The champion that did best on fresh games, which only the window looks for.
pub const BEST: &str = "best.agent.ron";
/// The folder of a map's agents.
pub const STYLES: &str = "styles";
pub const MEAN: &str = "mean.agent.ron";
