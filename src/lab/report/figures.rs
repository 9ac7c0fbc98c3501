//! The report's plots.

use super::{
    group::{Group, Point, band, last},
    statistics::{mean, mean_of_fractions},
    svg::{Axis, Chart, INK, colour},
};
use crate::{
    ai::Crossover,
    lab::{evolve::Generation, tally::Rate},
    wording::{count, counted, percent},
};

/// More runs than this are not told apart by colour.
const MOST_NAMED: usize = 8;
const BAND: &str =
    "A line is the mean over the replicates, and four fifths of them lie within its band.";

pub struct Figure {
    /// The stem of its file's name.
    pub name: String,
    pub caption: String,
    pub svg: String,
}

fn figure(name: &str, caption: &str, chart: Chart) -> Figure {
    Figure { name: name.into(), caption: caption.into(), svg: chart.finish() }
}

/// The plots with a line for each group.
pub fn comparisons(groups: &[Group], opponent: &str) -> Vec<Figure> {
    let points = || groups.iter().flat_map(|group| &group.curve);
    let lengths = || groups.iter().filter_map(|group| Some(group.curve.last()?.generation as f64));
    let (shortest, longest) = (lengths().fold(f64::MAX, f64::min), lengths().fold(1.0, f64::max));
    // At equal cost, one method may have hundreds of times as many generations as another.
    let generations = || match longest > 10.0 * shortest {
        true => Axis::logarithmic("Generation", [1.0, longest]),
        false => Axis::generations(longest),
    };
    let games = points().fold([f64::MAX, 1.0], |[least, most], point| {
        [least.min(point.games), f64::max(most, point.games)]
    });
    let wins = format!("Wins against {opponent}");
    let recorded = |title, y_title, value: fn(&Generation) -> f64| {
        curves(title, generations(), y_title, groups, |group| {
            let point = |number| (number as f64, band(&group.each_at(number, value)));
            group.milestones(60).into_iter().map(point).collect()
        })
    };
    let measured = |title, x, x_of: fn(&Point) -> f64| {
        curves(title, x, &wins, groups, |group| {
            group.curve.iter().map(|point| (x_of(point), point.strength)).collect()
        })
    };
    let games = Axis::logarithmic("Games spent", games);
    vec![
        figure(
            "strength-by-generation",
            &format!(
                "Each generation's champion, on fresh dice. {BAND} The band of a lone run is its 95% interval."
            ),
            measured("The champion's strength", generations(), |point| point.generation as f64),
        ),
        figure(
            "strength-by-games",
            "The champion's strength against the games that have decided fitness so far. Title matches and measuring are not counted.",
            measured("Strength for the games spent", games, |point| point.games),
        ),
        figure(
            "population-by-generation",
            &format!("Members drawn at random, as the run itself measured them. {BAND}"),
            recorded("The population's strength", "Wins against greedy", |g| g.population_strength),
        ),
        figure(
            "diversity-by-generation",
            "The genes' mean standard deviation: 0% for clones, and 100% for random genomes.",
            recorded("Diversity", "Diversity", |generation| generation.diversity),
        ),
        figure(
            "final-strength",
            "Each run's last champion, on fresh dice. These are the values that the rank tests compare.",
            finals(groups, &wins),
        ),
    ]
}

fn finals(groups: &[Group], y_title: &str) -> Chart {
    let highest = groups
        .iter()
        .flat_map(|group| group.finals.iter().copied().chain([group.strength()]))
        .map(|(_, [_, high])| high);
    let y = Axis::percentages(y_title, highest.fold(0.0, f64::max));
    let x = Axis::names("Group of runs", (1..=groups.len()).map(|number| number.to_string()));
    let mut chart = Chart::new("The last champions".into(), x, y);
    for (series, (place, group)) in places().zip(groups).enumerate() {
        for (index, (run, &(rate, _))) in group.runs.iter().zip(&group.finals).enumerate() {
            let offset = 0.3 * ((index as f64 + 0.5) / group.runs.len() as f64 - 0.5);
            chart.dot(
                colour(series),
                3.0,
                [place + offset, rate],
                &format!("Seed {}: {}", run.config.seed, percent(rate)),
            );
        }
        let (mean, [low, high]) = group.strength();
        chart.stroke(INK, 1.5, [[place + 0.25, low], [place + 0.25, high]]);
        chart.dot(INK, 3.2, [place + 0.25, mean], &format!("{}: {}", group.label, percent(mean)));
        chart.key_for_dot(colour(series), &format!("{}: {}", series + 1, group.label));
    }
    chart.key_for_dot(INK, "Mean, with its 95% interval");
    chart
}

fn curves(
    title: &str,
    x: Axis,
    y_title: &str,
    groups: &[Group],
    curve: impl Fn(&Group) -> Vec<(f64, Rate)>,
) -> Chart {
    let curves: Vec<_> = groups.iter().map(curve).collect();
    let highest = curves.iter().flatten().map(|(_, (_, [_, high]))| *high).fold(0.0, f64::max);
    let mut chart = Chart::new(title.into(), x, Axis::percentages(y_title, highest));
    for (series, curve) in curves.iter().enumerate() {
        let band: Vec<_> = curve.iter().map(|&(x, (_, band))| (x, band)).collect();
        chart.area(colour(series), 0.14, &band, "");
    }
    for (series, (Group { label, .. }, curve)) in groups.iter().zip(&curves).enumerate() {
        chart.line(series, curve.iter().map(|&(x, (mean, _))| [x, mean]), label);
        chart.key_for_line(series, label);
        if let Some(&(x, (mean, _))) = curve.last() {
            let tip = format!("{label}: {} at {}", percent(mean), count(x as u64));
            chart.dot(colour(series), 3.5, [x, mean], &tip);
        }
    }
    chart
}

/// The plots of one group, which is the `number`th.
pub fn details(group: &Group, number: usize) -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut add =
        |name, caption, chart| figures.push(figure(&format!("{number}-{name}"), caption, chart));
    let caption = "The last generation's quartiles and range, each averaged over the replicates.";
    add("genes", caption, boxes(group));
    let caption = "Each gene's mean in a run's last generation, scaled so that its lowest gene is 0 \
                   and its highest 1. Where the runs agree there is signal, and where they scatter, drift.";
    add("means-overlaid", caption, overlaid(group));
    add("means-stacked", "Each gene's normalised mean, summed over the runs.", stacked(group));
    if group.config().method.inherits_crossover() {
        let caption =
            "The share of members with each crossover gene, averaged over the replicates.";
        add("crossovers", caption, crossovers(group));
    }
    figures
}

fn by_gene(group: &Group, title: &str, y_title: &str, range: [f64; 2]) -> Chart {
    let names = Axis::names("Gene", group.genes().map(|(_, gene)| gene.title()));
    let y = Axis::linear(y_title, range, |value| format!("{}", (value * 100.0).round() / 100.0));
    Chart::new(format!("{title}: {}", group.label), names, y)
}

fn places() -> impl Iterator<Item = f64> {
    (0u32..).map(f64::from)
}

fn bar(place: f64, span: [f64; 2]) -> [(f64, [f64; 2]); 2] {
    [(place - 0.33, span), (place + 0.33, span)]
}

fn boxes(group: &Group) -> Chart {
    let greatest = group.genes().map(|(index, _)| group.quartiles(index)[4] as f32);
    let range = group.layout().range_with(greatest);
    let mut chart = by_gene(group, "Genes", "Value", range.map(f64::from));
    for (place, (index, gene)) in places().zip(group.genes()) {
        let [least, low, median, high, most] = group.quartiles(index);
        chart.stroke(colour(0), 1.0, [[place, least], [place, low]]);
        chart.stroke(colour(0), 1.0, [[place, high], [place, most]]);
        let tip =
            format!("{}: median {median:.2}, and half from {low:.2} to {high:.2}", gene.title());
        chart.area(colour(0), 0.4, &bar(place, [low, high]), &tip);
        chart.stroke(INK, 2.0, [[place - 0.33, median], [place + 0.33, median]]);
        let champion = mean(&group.each(|last| last.champion.genomes[0].genes[index].into()));
        chart.dot(colour(1), 2.8, [place, champion], &format!("{}: {champion:.2}", gene.title()));
    }
    chart.key_for_area(colour(0), 0.4, "The middle half of the population");
    let champions = if group.runs.len() > 1 { "The champions' mean" } else { "The champion" };
    chart.key_for_dot(colour(1), champions);
    chart
}

fn overlaid(group: &Group) -> Chart {
    let mut chart = by_gene(group, "Normalised means, overlaid", "Normalised mean", [0.0, 1.0]);
    let is_named = group.runs.len() <= MOST_NAMED;
    for (series, run) in group.runs.iter().enumerate() {
        let (name, means) = (format!("Seed {}", run.config.seed), last(run).normalised_means());
        let points =
            places().zip(group.genes()).map(|(place, (gene, _))| [place, means[gene].into()]);
        if is_named {
            chart.line(series, points, &name);
            chart.key_for_line(series, &name);
        } else {
            let offset = 0.5 * (series as f64 / group.runs.len() as f64 - 0.5);
            points.for_each(|[place, mean]| chart.dot("#8fa3d8", 1.4, [place + offset, mean], ""));
        }
    }
    for (place, (index, gene)) in places().zip(group.genes()).filter(|_| !is_named) {
        let Some((mean, [low, high])) = mean_of_fractions(&group.normalised_means(index)) else {
            continue;
        };
        chart.stroke(INK, 2.0, [[place, low], [place, high]]);
        let tip = format!("{}: {mean:.2} ({low:.2} to {high:.2})", gene.title());
        chart.dot(INK, 3.2, [place, mean], &tip);
    }
    if !is_named {
        let runs = counted(group.runs.len() as u64, "run");
        chart.key_for_dot("#8fa3d8", &format!("Each of {runs}"));
        chart.key_for_dot(INK, "Their mean, with its 95% interval");
    }
    chart
}

fn stacked(group: &Group) -> Chart {
    let columns: Vec<_> = group.genes().map(|(gene, _)| group.normalised_means(gene)).collect();
    let tallest = columns.iter().map(|column| column.iter().sum()).fold(1.0, f64::max);
    let mut chart =
        by_gene(group, "Normalised means, stacked", "Sum over the runs", [0.0, tallest]);
    let together = group.runs.len().div_ceil(MOST_NAMED);
    for (series, runs) in group.runs.chunks(together).enumerate() {
        let name = match runs {
            [first, .., last] => format!("Seeds {} to {}", first.config.seed, last.config.seed),
            _ => format!("Seed {}", runs[0].config.seed),
        };
        let opacity = [0.9, 0.55][series % 2];
        for (place, column) in columns.iter().enumerate() {
            let [low, high] = [series * together, series * together + runs.len()]
                .map(|runs| column[..runs].iter().sum());
            let tip = format!("{name}: {:.2}", high - low);
            chart.area(colour(series), opacity, &bar(place as f64, [low, high]), &tip);
        }
        chart.key_for_area(colour(series), opacity, &name);
    }
    chart
}

fn crossovers(group: &Group) -> Chart {
    let numbers = group.milestones(120);
    let x = Axis::generations(numbers[numbers.len() - 1] as f64);
    let title = format!("Crossover shares: {}", group.label);
    let mut chart = Chart::new(title, x, Axis::percentages("Share", 1.0));
    for (series, crossover) in Crossover::ALL.into_iter().enumerate() {
        let below = |number, kinds: usize| {
            let share = |then: &Generation| {
                then.crossover_shares[..kinds].iter().copied().map(f64::from).sum()
            };
            mean(&group.each_at(number, share))
        };
        let span = |&n: &u64| (n as f64, [below(n, series), below(n, series + 1)]);
        let spans: Vec<_> = numbers.iter().map(span).collect();
        let (name, opacity) = (crossover.name().replace('_', " "), [0.85, 0.55, 0.3][series]);
        chart.area(colour(series), opacity, &spans, &name);
        chart.key_for_area(colour(series), opacity, &name);
    }
    chart
}
