//! Sorts runs into groups of replicates, and measures them.

use super::statistics::{mean, mean_of_fractions, quantile};
use crate::{
    ai::{Gene, GeneLayout},
    lab::{
        evolve::Generation,
        runs::{RunConfig, RunRecord, strength::Baseline},
        tally::Rate,
    },
};

/// The games behind a point of the curve. The replicates share them, and each gets `FEWEST_GAMES`
/// or more.
const GAMES_A_POINT: u64 = 3_000;
const FEWEST_GAMES: u64 = 200;

/// Runs that differ only in their seeds. Each has finished a generation.
pub struct Group {
    pub label: String,
    pub runs: Vec<RunRecord>,
    /// The win rate of each run's last champion.
    pub finals: Vec<Rate>,
    pub curve: Vec<Point>,
}

/// The champions of one generation, over the runs that reached it.
pub struct Point {
    pub generation: u64,
    pub runs: usize,
    pub games: f64,
    pub strength: Rate,
}

/// The mean of some replicates, with the band in which four fifths of them lie.
pub fn band(values: &[f64]) -> Rate {
    (mean(values), [quantile(values, 0.1), quantile(values, 0.9)])
}

/// Groups the runs. Also returns the runs left out because they repeat another's settings and seed.
pub fn sort(mut records: Vec<RunRecord>) -> (Vec<Group>, Vec<RunRecord>) {
    records.retain(|record| !record.history.all().is_empty());
    let (mut groups, mut repeats): (Vec<Group>, _) = (Vec::new(), Vec::new());
    for mut record in records {
        let settings = record.config.settings();
        let Some(group) = groups.iter_mut().find(|group| group.config().settings() == settings)
        else {
            let (label, finals, curve) = Default::default();
            groups.push(Group { label, runs: vec![record], finals, curve });
            continue;
        };
        match group.runs.iter_mut().find(|run| run.config.seed == record.config.seed) {
            Some(twin) => {
                if last(&record).number > last(twin).number {
                    std::mem::swap(twin, &mut record);
                }
                repeats.push(record);
            }
            None => group.runs.push(record),
        }
    }
    let all_settings: Vec<_> = groups.iter().map(|group| group.config().settings()).collect();
    for group in &mut groups {
        group.runs.sort_by_key(|run| run.config.seed);
        group.label = label(group.config(), &all_settings);
    }
    (groups, repeats)
}

/// A group's label: its method's name, and the settings that tell it from the other groups.
fn label(config: &RunConfig, all_settings: &[Vec<(&str, String)>]) -> String {
    let settings = config.settings();
    let changes = config.method.changes_from(config.method.base());
    let differs = |own: &&(&str, String)| {
        let is_unusual = changes.contains(own) || ["genome", "rules", "without"].contains(&own.0);
        let contradicts = |other: &Vec<(&str, String)>| {
            other[0] == settings[0]
                && other.iter().any(|setting| setting.0 == own.0 && setting != *own)
        };
        all_settings.iter().any(|other| contradicts(other) || is_unusual && !other.contains(own))
    };
    let words = settings[1..].iter().filter(differs).filter_map(|(key, value)| {
        match (*key, value.as_str()) {
            ("without", "none") | ("genome", "classic") => None,
            ("genome" | "rules", _) => Some(value.clone()),
            _ => Some(format!("{key} {value}")),
        }
    });
    [settings[0].1.clone()].into_iter().chain(words).collect::<Vec<_>>().join(", ")
}

pub fn last(run: &RunRecord) -> &Generation {
    &run.history.all()[run.history.all().len() - 1]
}

impl Group {
    pub fn config(&self) -> &RunConfig {
        &self.runs[0].config
    }

    pub fn layout(&self) -> &'static GeneLayout {
        self.config().genome.layout()
    }

    /// The genes that were not left out, each with its index.
    pub fn genes(&self) -> impl Iterator<Item = (usize, &'static Gene)> {
        self.layout().shown_but(last(&self.runs[0]).champion.genomes[0].without)
    }

    /// A value from each run's last generation.
    pub fn each(&self, value: impl Fn(&Generation) -> f64) -> Vec<f64> {
        self.runs.iter().map(last).map(value).collect()
    }

    /// About `count` generations, evenly spaced, and more near the start, where things change fastest.
    pub fn milestones(&self, count: u64) -> Vec<u64> {
        let longest = self.runs.iter().map(|run| last(run).number).max().unwrap_or(1);
        let early = (0..).map(|power| 1 << power).take_while(|&number| number < longest / count);
        let even = (0..=count).map(|step| {
            ((u128::from(longest) * u128::from(step) / u128::from(count)) as u64).max(1)
        });
        let mut numbers: Vec<u64> = early.chain(even).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// A value from generation `number` of each run that reached it.
    pub fn each_at(&self, number: u64, value: impl Fn(&Generation) -> f64) -> Vec<f64> {
        self.at(number).map(|(_, generation)| value(generation)).collect()
    }

    /// The runs that reached generation `number`, each with that generation.
    fn at(&self, number: u64) -> impl Iterator<Item = (&RunRecord, &Generation)> {
        let reached = self.runs.iter().filter(move |run| last(run).number >= number);
        reached.filter_map(move |run| Some((run, run.history.at(number)?)))
    }

    /// A gene's range and quartiles in the last generation, each averaged over the runs.
    pub fn quartiles(&self, gene: usize) -> [f64; 5] {
        std::array::from_fn(|n| mean(&self.each(|last| last.spreads[gene].quartiles[n].into())))
    }

    /// A gene's normalised mean in each run's last generation.
    pub fn normalised_means(&self, gene: usize) -> Vec<f64> {
        self.each(|last| last.normalised_means()[gene].into())
    }

    pub fn win_rates(&self) -> Vec<f64> {
        self.finals.iter().map(|rate| rate.0).collect()
    }

    /// The last champions' mean. Its interval is over the runs, or over the games of a lone one.
    pub fn strength(&self) -> Rate {
        mean_of_fractions(&self.win_rates()).unwrap_or(self.finals[0])
    }

    pub async fn measure(&mut self, baseline: &Baseline) {
        let close = baseline.precise_games(self.config().rules);
        for run in &self.runs {
            self.finals.push(baseline.measure_champion(&run.config, last(run), close).await);
        }
        for number in self.milestones(16) {
            let reached: Vec<_> = self.at(number).collect();
            let most = if close < GAMES_A_POINT { close / 2 } else { close };
            let each = (GAMES_A_POINT / reached.len() as u64).max(FEWEST_GAMES).min(most);
            let mut rates = Vec::new();
            for (run, generation) in reached {
                rates.push(baseline.measure_champion(&run.config, generation, each).await);
            }
            let games = mean(&self.each_at(number, |generation| generation.games as f64));
            let strength = match rates[..] {
                [lone] => lone,
                _ => band(&rates.iter().map(|rate| rate.0).collect::<Vec<_>>()),
            };
            self.curve.push(Point { generation: number, runs: rates.len(), games, strength });
        }
    }
}
