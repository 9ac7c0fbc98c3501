//! A run's `generations.csv`: a row a generation, written and read back.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use crc32fast::Hasher;

use super::{config::RunConfig, error::RowsError};
use crate::{
    ai::{Crossover, Genome},
    lab::evolve::{Champion, Generation, History, Spread, parts::Opponents},
    storage::{
        checksum,
        fs::{self, File},
        text::check_size,
    },
    suggest::excerpt,
};

/// About two million generations. The rows are read one at a time, so this bounds only the time.
const MOST_MEGABYTES: u64 = 4 << 10;
const LONGEST_ROW: u64 = 1 << 20;

const TOTALS: [&str; 8] = [
    "generation",
    "games",
    "champion_born",
    "best_fitness",
    "champion_v_greedy",
    "champion_v_greedy_low",
    "champion_v_greedy_high",
    "population_v_greedy",
];
const STATISTICS: [&str; 7] = ["champion", "mean", "min", "q1", "median", "q3", "max"];
/// The columns that format 1 lacks.
const LATER_TOTALS: [&str; 3] = ["diversity", "title_games", "measuring_games"];

fn columns(config: &RunConfig) -> Vec<String> {
    let genes = || config.genome.layout().genes.iter().map(|gene| &gene.name);
    let shares = Crossover::ALL.map(|crossover| format!("share_{}", crossover.name()));
    let statistics = genes().flat_map(|gene| STATISTICS.map(|name| format!("{gene}_{name}")));
    let mut columns = Vec::from(TOTALS.map(String::from));
    columns.extend(shares.into_iter().chain(statistics).chain(LATER_TOTALS.map(String::from)));
    if config.method.opponents == Opponents::OtherSeat {
        columns.extend(genes().map(|gene| format!("{gene}_dark_champion")));
    }
    columns
}

pub fn header(config: &RunConfig) -> String {
    columns(config).join(",")
}

/// A generation's row. The champion's genes are not rounded, so that it can be played again.
pub fn row(generation: &Generation) -> String {
    let Generation { strength: (strength, [low, high]), champion, .. } = generation;
    let rounded = |value: f64| format!("{value:.5}");
    let counts = [generation.number, generation.games, champion.born];
    let mut cells = Vec::from(counts.map(|count| count.to_string()));
    let rates = [generation.best_fitness, *strength, *low, *high, generation.population_strength];
    cells.extend(rates.map(rounded));
    cells.extend(generation.crossover_shares.map(f64::from).map(rounded));
    for (gene, spread) in champion.genomes[0].genes.iter().zip(&generation.spreads) {
        cells.push(gene.to_string());
        cells.extend([spread.mean].into_iter().chain(spread.quartiles).map(f64::from).map(rounded));
    }
    cells.push(rounded(generation.diversity));
    cells.extend([generation.title_games, generation.measuring_games].map(|n| n.to_string()));
    cells.extend(champion.genomes[1..].iter().flat_map(|genome| &genome.genes).map(f32::to_string));
    cells.join(",")
}

/// The checksum of the file's first `bytes`. `None` unless they end with this generation's row, or
/// with the header before any, and are followed only by what a killed run could have added.
pub fn checksum_up_to(
    path: &Path,
    bytes: u64,
    config: &RunConfig,
    latest: Option<&Generation>,
) -> Option<Hasher> {
    let expected = latest.map_or_else(|| header(config), row) + "\n";
    let (mut file, mut found) = (BufReader::new(File::open(path).ok()?), vec![0; expected.len()]);
    file.seek(SeekFrom::Start(bytes.checked_sub(found.len() as u64)?)).ok()?;
    file.read_exact(&mut found).ok().filter(|()| found == expected.as_bytes())?;
    for number in latest.map_or(0, |latest| latest.number).checked_add(1)?.. {
        let mut line = Vec::new();
        (&mut file).take(LONGEST_ROW).read_until(b'\n', &mut line).ok()?;
        // A power cut can leave zeros where the last rows would have been.
        if line.first().is_none_or(|&first| first == 0) {
            break;
        }
        if !line.iter().zip(format!("{number},").bytes()).all(|(&a, b)| a == b || a == 0) {
            return None;
        }
        if line.contains(&0) {
            break;
        }
    }
    file.rewind().and_then(|()| checksum::of(file.take(bytes))).ok()
}

/// The generation number in the file's last whole row.
pub fn last_number(path: &Path) -> Option<u64> {
    const TWO_ROWS: u64 = 1 << 18;
    let (mut file, mut tail) = (File::open(path).ok()?, String::new());
    file.seek(SeekFrom::Start(fs::describe(path)?.bytes.saturating_sub(TWO_ROWS))).ok()?;
    file.take(TWO_ROWS).read_to_string(&mut tail).ok()?;
    tail.rsplit('\n').nth(1)?.split([',', ';', '\t']).next()?.parse().ok()
}

/// Reads every row. A last row that a killed run left unfinished is skipped.
pub fn read(path: &Path, config: &RunConfig) -> Result<History, RowsError> {
    let mut file = BufReader::new(File::open(path)?);
    check_size(fs::describe(path).map_or(0, |file| file.bytes), MOST_MEGABYTES)?;
    let first_line = file.fill_buf()?.split(|&byte| byte == b'\n').next().unwrap_or_default();
    // Spreadsheets save with semicolons where the comma is the decimal mark.
    let delimiter = [b';', b'\t'].into_iter().find(|mark| first_line.contains(mark));
    let mut format = csv::ReaderBuilder::new();
    format.flexible(true).delimiter(delimiter.unwrap_or(b',')).trim(csv::Trim::All);
    let mut reader = format.has_headers(false).from_reader(file.take(0));
    let mut records = std::iter::from_fn(|| {
        let (mut record, line) = (csv::StringRecord::new(), reader.position().line());
        reader.get_mut().set_limit(LONGEST_ROW);
        match reader.read_record(&mut record) {
            _ if reader.get_ref().limit() == 0 => Some(Err(RowsError::LongRow(line))),
            is_read => is_read
                .map(|is_read| is_read.then_some(record))
                .map_err(RowsError::from)
                .transpose(),
        }
    });
    let header = records.next().ok_or(RowsError::Empty)??;
    let names: HashMap<String, usize> = header.iter().map(str::to_lowercase).zip(0..).collect();
    let place = |name: String| match names.get(&name) {
        None if !LATER_TOTALS.contains(&&*name) => Err(RowsError::MissingColumn(name)),
        place => Ok((place.copied(), name)),
    };
    let places = columns(config).into_iter().map(place).collect::<Result<Vec<_>, _>>()?;

    let (mut history, mut unfinished_row) = (History::default(), None);
    for record in records {
        let record = record?;
        if record.iter().all(str::is_empty) {
            continue;
        }
        unfinished_row.take().map_or(Ok(()), Err)?;
        let line = record.position().map_or(0, csv::Position::line);
        let number = |(place, column): &(Option<usize>, String)| {
            let cell = place.map_or("0", |place| record.get(place).unwrap_or_default());
            let error =
                || RowsError::NotANumber { line, column: column.clone(), cell: excerpt(cell) };
            parse_cell(column, cell).ok_or_else(error)
        };
        let is_short = record.len() < names.len() || record.iter().next_back() == Some("");
        let previous = history.all().last().map_or(0, |last| last.number);
        match places.iter().map(number).collect::<Result<Vec<f64>, _>>() {
            Ok(numbers) if numbers[0] as u64 <= previous => {
                return Err(RowsError::OutOfOrder(line));
            }
            Ok(numbers) => history.push(generation(config, &numbers)),
            Err(cause) if is_short => unfinished_row = Some(cause),
            Err(cause) => return Err(cause),
        }
    }
    Ok(history)
}

/// Allows for a spreadsheet's decimal comma, and for its marks between a count's thousands.
fn parse_cell(column: &str, cell: &str) -> Option<f64> {
    if !(column.ends_with("games") || ["generation", "champion_born"].contains(&column)) {
        return cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
    }
    let mut groups = cell.split([',', '.', ' ', '\u{a0}', '\'']);
    let first = groups.next()?.to_owned();
    let digits =
        groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group))?;
    digits.parse::<u64>().ok().map(|count| count as f64)
}

/// Builds a generation from a row's numbers, which are in the order of [`columns`].
fn generation(config: &RunConfig, numbers: &[f64]) -> Generation {
    let layout = config.genome.layout();
    let (totals, rest) = numbers.split_at(TOTALS.len() + Crossover::ALL.len());
    let (genes, rest) = rest.split_at(STATISTICS.len() * layout.genes.len());
    let (later, dark) = rest.split_at(LATER_TOTALS.len());
    let gene = |value: &f64| (*value as f32).clamp(layout.bounds[0], layout.bounds[1]);
    let without = config.left_out();
    let light = genes.iter().step_by(STATISTICS.len()).map(gene).collect();
    let dark: Vec<_> = dark.iter().map(gene).collect();
    let genomes = [light, dark].into_iter().filter(|genes| !genes.is_empty());
    let spread = |cells: &[f64]| Spread {
        mean: gene(&cells[1]),
        quartiles: std::array::from_fn(|index| gene(&cells[2 + index])),
    };
    Generation {
        number: totals[0] as u64,
        games: totals[1] as u64,
        title_games: later[1] as u64,
        measuring_games: later[2] as u64,
        champion: Champion {
            genomes: genomes.map(|genes| Genome { without, ..Genome::new(genes) }).collect(),
            born: totals[2] as u64,
        },
        runner_up: None,
        best_fitness: totals[3],
        strength: (totals[4], [totals[5], totals[6]]),
        population_strength: totals[7],
        diversity: later[0],
        spreads: genes.chunks(STATISTICS.len()).map(spread).collect(),
        crossover_shares: std::array::from_fn(|index| totals[TOTALS.len() + index] as f32),
    }
}
