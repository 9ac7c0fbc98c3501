//! The live plots over the generations and the rounds, and what they share.

use bevy_egui::egui::{self, Color32, FontId, RichText, Sense, Ui, vec2};
use egui_plot::{
    FilledArea, GridMark, HoverPosition, Line, LineStyle, Plot, PlotTransform, PlotUi, Points,
    VLine,
};

use crate::{
    agents::GenomeKind,
    app::ga::{Run, saved_runs::Overlay},
    lab::{evolve::Generation, runs::RunConfig, tally::Rate},
    view::ui::{
        chart::round_step,
        theme::{CORAL, GOLD, LAPIS, MUTED, SHELL, SKY},
        widgets,
    },
    wording::count,
};

/// More points than this on a line would only cost frames.
const MOST_POINTS: usize = 400;

/// A plot that shows its whole range and takes no input but hovering.
pub fn plot<'a>(
    ui: &mut Ui,
    title: &str,
    keys: &[(String, Color32)],
    [bottom, top]: [f64; 2],
) -> Plot<'a> {
    widgets::section(ui, title);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            for (name, colour) in keys {
                let key = format!("•\u{a0}{}\u{a0}", name.replace(' ', "\u{a0}"));
                ui.label(RichText::new(key).size(12.5).color(*colour));
            }
        });
    });
    ui.style_mut().text_styles.insert(egui::TextStyle::Body, FontId::proportional(12.0));
    let parts = 4;
    let value = move |part| bottom + (top - bottom) * f64::from(part) / f64::from(parts);
    let mark = move |part| GridMark { value: value(part), step_size: top - bottom };
    let grid = move |_| (0..=parts).map(mark).collect();
    Plot::new(title)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .show_crosshair(false)
        .show_grid([false, true])
        .grid_color(LAPIS.gamma_multiply(0.7))
        .y_grid_spacer(grid)
        .y_axis_min_width(32.0)
        .sense(Sense::hover())
}

/// What a plot over the generations must take in.
#[derive(Clone, Copy)]
pub struct Extent {
    pub last: u64,
    /// The generation that is being looked back at.
    pub marked: Option<u64>,
    pub range: [f64; 2],
    /// What `last` counts.
    pub unit: &'static str,
    /// Whether the values are ratings, and not fractions.
    pub is_rated: bool,
}

impl Extent {
    pub fn of(run: &Run, shown: &Generation) -> Self {
        let last = run.latest().map_or(1, |latest| latest.number);
        let marked = (shown.number < last).then_some(shown.number);
        Self { marked, unit: "generation", ..Self::of_rounds(last) }
    }

    pub fn of_rounds(last: u64) -> Self {
        Self { last, marked: None, range: [0.0, 1.0], unit: "round", is_rated: false }
    }
}

fn over_time(
    ui: &mut Ui,
    title: &str,
    keys: &[(String, Color32)],
    Extent { last, marked, range: [bottom, top], unit, is_rated }: Extent,
    draw: impl FnOnce(&mut PlotUi),
) -> PlotTransform {
    let figure = move |value: f64| {
        if is_rated { format!("{value:.0}") } else { format!("{:.0}%", 100.0 * value) }
    };
    let most_labels = (ui.available_width() / 70.0).max(2.0) as u64;
    let label = |hover: &HoverPosition| match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } if !plot_name.is_empty() => {
            Some(format!("{plot_name}: {} in {unit} {:.0}", figure(position.y), position.x))
        }
        _ => None,
    };
    plot(ui, title, keys, [bottom, top])
        .show_grid([false, !is_rated])
        .y_axis_formatter(move |mark, _| figure(mark.value))
        .x_grid_spacer(move |_| round_numbers(last.max(10), most_labels))
        .x_axis_formatter(|mark, _| count(mark.value as u64))
        .label_formatter(label)
        .show(ui, |plot| {
            plot.set_plot_bounds_x(1.0..=last.max(10) as f64);
            plot.set_plot_bounds_y(bottom - 0.04 * (top - bottom)..=top + 0.08 * (top - bottom));
            draw(plot);
            if let Some(number) = marked {
                plot.vline(VLine::new("", number as f64).color(SHELL).width(1.5));
            }
        })
        .transform
}

/// At most `most` marks below `end`.
fn round_numbers(end: u64, most: u64) -> Vec<GridMark> {
    let step = round_step(end, most);
    // The plot fades the labels of marks that it takes to be close together.
    let mark = |index| GridMark { value: (index * step) as f64, step_size: end as f64 };
    (1..).map(mark).take_while(|mark| mark.value < 0.96 * end as f64).collect()
}

/// Each point is the mean of a few generations where there are too many to draw.
fn series(history: &[Generation], value: impl Fn(&Generation) -> f64) -> Vec<[f64; 2]> {
    let mean = |some: &[Generation]| {
        let sum: f64 = some.iter().map(&value).sum();
        [some[some.len() - 1].number as f64, sum / some.len() as f64]
    };
    let later = history[1..].chunks(history.len().div_ceil(MOST_POINTS));
    [&history[..1]].into_iter().chain(later).map(mean).collect()
}

pub fn run_name(config: &RunConfig) -> String {
    let RunConfig { method, genome, seed, .. } = config;
    match *genome == GenomeKind::usual(config.rules.game()) {
        true => format!("{}, seed {seed}", method.name),
        false => format!("{}, {}, seed {seed}", method.name, genome.name()),
    }
}

pub fn overlay_colour(index: usize) -> Color32 {
    [CORAL, Color32::from_rgb(0x7F, 0xD8, 0xB0), Color32::from_rgb(0xD7, 0xA6, 0xF2), MUTED]
        [index % 4]
}

/// A dashed trace for each overlaid run for which `points` gives a line.
pub fn overlaid(
    overlays: &[Overlay],
    run: &Run,
    points: impl Fn(&Overlay) -> Option<Vec<[f64; 2]>>,
) -> Vec<Trace> {
    let others = overlays.iter().enumerate().filter(|(_, overlay)| {
        Some(&overlay.path) != run.folder.as_ref() && !overlay.history.all().is_empty()
    });
    let trace = |(index, overlay): (usize, &Overlay)| {
        let style = LineStyle::Dashed { length: [9.0, 3.0, 16.0][index % 3] };
        let (name, colour) = (run_name(&overlay.config), overlay_colour(index));
        Some(Trace { name, colour, style, points: points(overlay)? })
    };
    others.filter_map(trace).collect()
}

pub struct Trace {
    name: String,
    colour: Color32,
    style: LineStyle,
    pub points: Vec<[f64; 2]>,
}

impl Trace {
    pub fn solid(name: &str, colour: Color32, points: Vec<[f64; 2]>) -> Self {
        Self { name: name.into(), colour, style: LineStyle::Solid, points }
    }

    /// Draws the line, with a dot on its last point.
    fn draw(self, plot: &mut PlotUi) {
        let Self { name, colour, style, points } = self;
        let end = Vec::from_iter(points.last().copied());
        plot.points(Points::new(&name, end).color(colour).radius(3.0));
        plot.line(Line::new(name, points).color(colour).width(1.5).style(style));
    }
}

/// Plots the traces over the generations. The first `named` of them are in the key.
pub fn lines(
    ui: &mut Ui,
    title: &str,
    traces: Vec<Trace>,
    named: usize,
    extent: Extent,
) -> PlotTransform {
    let keys: Vec<_> =
        traces.iter().take(named).map(|trace| (trace.name.clone(), trace.colour)).collect();
    let ends = traces.iter().filter_map(|trace| trace.points.last());
    let last = ends.fold(extent.last, |last, point| last.max(point[0] as u64));
    over_time(ui, title, &keys, Extent { last, ..extent }, |plot| {
        traces.into_iter().rev().for_each(|trace| trace.draw(plot));
    })
}

/// Plots a training's rate by round, with its interval as a band.
pub fn learning_curve(
    ui: &mut Ui,
    title: &str,
    points: impl Iterator<Item = (u64, Rate)>,
    last: u64,
) {
    let (rounds, (rates, (lows, highs))): (Vec<_>, (Vec<_>, (Vec<_>, Vec<_>))) = points
        .map(|(round, (rate, [low, high]))| (round as f64, ([round as f64, rate], (low, high))))
        .unzip();
    let keys = [("By round, with its 95% interval".into(), GOLD)];
    over_time(ui, title, &keys, Extent::of_rounds(last), |plot| {
        plot.add(FilledArea::new("", &rounds, &lows, &highs).fill_color(GOLD.gamma_multiply(0.25)));
        Trace::solid(title, GOLD, rates).draw(plot);
    });
}

pub fn diversity(ui: &mut Ui, run: &Run, shown: &Generation, overlays: &[Overlay]) {
    let diversity = |history: &[Generation]| series(history, |generation| generation.diversity);
    let mut traces = vec![Trace::solid("100% is random", SKY, diversity(run.history.all()))];
    traces.extend(overlaid(overlays, run, |overlay| Some(diversity(overlay.history.all()))));
    let is_wide = traces.iter().flat_map(|trace| &trace.points).any(|point| point[1] > 1.06);
    let top = if is_wide { 1.6 } else { 1.0 };
    lines(ui, "Diversity", traces, 1, Extent { range: [0.0, top], ..Extent::of(run, shown) });
}

pub fn crossovers(ui: &mut Ui, run: &Run, shown: &Generation) {
    let keys = [("Average", SKY), ("Single point", GOLD), ("Coin flip", CORAL)]
        .map(|(name, colour)| (name.to_owned(), colour));
    over_time(ui, "Crossover shares", &keys, Extent::of(run, shown), |plot| {
        let stacked = |methods: usize| {
            series(run.history.all(), |generation| {
                generation.crossover_shares[..methods].iter().copied().map(f64::from).sum()
            })
        };
        for (index, (name, colour)) in keys.iter().enumerate() {
            let (numbers, floor): (Vec<_>, Vec<_>) =
                stacked(index).into_iter().map(|[x, y]| (x, y)).unzip();
            let ceiling: Vec<_> = stacked(index + 1).into_iter().map(|[_, y]| y).collect();
            let area = FilledArea::new(name, &numbers, &floor, &ceiling);
            plot.add(area.fill_color(colour.gamma_multiply(0.75)));
        }
    });
}
