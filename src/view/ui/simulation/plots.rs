//! The live plots.

use bevy_egui::egui::{
    self, Color32, FontId, RichText, Sense, Stroke, Ui, epaint::TextShape, vec2,
};
use egui_plot::{
    BoxElem, BoxPlot, BoxSpread, FilledArea, GridMark, HLine, HoverPosition, Line, LineStyle, Plot,
    PlotUi, Points, VLine,
};

use crate::{
    ai::{Species, ur::Scenarios},
    lab::evolve::Generation,
    view::ui::{
        theme::{CORAL, GOLD, LAPIS, MUTED, SHELL, SKY},
        widgets,
    },
    wording::{count, percent},
};

/// More points than this on a line would only cost frames.
const MOST_POINTS: usize = 400;
const GENE_NAMES_HEIGHT: f32 = 66.0;

/// A plot that shows its whole range and takes no input but hovering.
fn plot<'a>(ui: &mut Ui, title: &str, keys: &[(&str, Color32)]) -> Plot<'a> {
    widgets::section(ui, title);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            for &(name, colour) in keys {
                let key = format!("•\u{a0}{}\u{a0}", name.replace(' ', "\u{a0}"));
                ui.label(RichText::new(key).size(12.5).color(colour));
            }
        });
    });
    ui.style_mut().text_styles.insert(egui::TextStyle::Body, FontId::proportional(12.0));
    let quarters = |_| {
        (0..=4)
            .map(|quarter| GridMark { value: f64::from(quarter) / 4.0, step_size: 1.0 })
            .collect()
    };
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
        .y_grid_spacer(quarters)
        .y_axis_min_width(32.0)
        .sense(Sense::hover())
}

/// A plot of fractions, generation by generation.
fn over_time(
    ui: &mut Ui,
    title: &str,
    keys: &[(&str, Color32)],
    history: &[Generation],
    shown: &Generation,
    draw: impl FnOnce(&mut PlotUi),
) {
    let latest = history.last().map_or(1, |latest| latest.number);
    let most_labels = (ui.available_width() / 70.0).max(2.0) as u64;
    let label = |hover: &HoverPosition| match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } if !plot_name.is_empty() => {
            Some(format!("{plot_name}: {} in generation {:.0}", percent(position.y), position.x))
        }
        _ => None,
    };
    plot(ui, title, keys)
        .y_axis_formatter(|mark, _| format!("{:.0}%", 100.0 * mark.value))
        .x_grid_spacer(move |_| round_numbers(latest.max(10), most_labels))
        .x_axis_formatter(|mark, _| count(mark.value as u64))
        .label_formatter(label)
        .show(ui, |plot| {
            plot.set_plot_bounds_x(1.0..=latest.max(10) as f64);
            plot.set_plot_bounds_y(-0.04..=1.06);
            draw(plot);
            if shown.number < latest {
                plot.vline(VLine::new("", shown.number as f64).color(SHELL).width(1.5));
            }
        });
}

/// At most `most` marks below `end`, in steps of 1, 2 or 5 times a power of ten.
fn round_numbers(end: u64, most: u64) -> Vec<GridMark> {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.find(|step| end / step <= most).unwrap_or(end);
    // The plot fades the labels of marks that it takes to be close together.
    let mark = |index| GridMark { value: (index * step) as f64, step_size: end as f64 };
    (1..).map(mark).take_while(|mark| mark.value < 0.96 * end as f64).collect()
}

/// Each point is the mean of a few generations where there are too many to draw.
fn series(history: &[Generation], value: impl Fn(&Generation) -> f64) -> Vec<[f64; 2]> {
    let mean = |some: &[Generation]| {
        [
            some[some.len() - 1].number as f64,
            some.iter().map(&value).sum::<f64>() / some.len() as f64,
        ]
    };
    history[..1]
        .chunks(1)
        .chain(history[1..].chunks(history.len().div_ceil(MOST_POINTS)))
        .map(mean)
        .collect()
}

pub fn strength(ui: &mut Ui, history: &[Generation], shown: &Generation) {
    let keys = [("The champion", GOLD), ("The population", SKY)];
    over_time(ui, "Wins against Greedy", &keys, history, shown, |plot| {
        plot.hline(HLine::new("", 0.5).color(MUTED).style(LineStyle::dashed_loose()));
        let champion = series(history, |generation| generation.strength.win_rate());
        let population = series(history, |generation| generation.population_strength.win_rate());
        for ((name, colour), points) in keys.into_iter().zip([champion, population]).rev() {
            plot.points(Points::new(name, points[points.len() - 1]).color(colour).radius(3.0));
            plot.line(Line::new(name, points).color(colour).width(1.5));
        }
    });
}

pub fn crossovers(ui: &mut Ui, history: &[Generation], shown: &Generation) {
    let keys = [("Average", SKY), ("Single point", GOLD), ("Coin flip", CORAL)];
    over_time(ui, "Crossover shares", &keys, history, shown, |plot| {
        let stacked = |methods: usize| {
            series(history, |generation| {
                generation.crossover_shares[..methods].iter().copied().map(f64::from).sum()
            })
        };
        for (index, (name, colour)) in keys.into_iter().enumerate() {
            let (numbers, floor): (Vec<_>, Vec<_>) =
                stacked(index).into_iter().map(|[x, y]| (x, y)).unzip();
            let ceiling: Vec<_> = stacked(index + 1).into_iter().map(|[_, y]| y).collect();
            plot.add(
                FilledArea::new(name, &numbers, &floor, &ceiling)
                    .fill_color(colour.gamma_multiply(0.75)),
            );
        }
    });
}

pub fn genes(ui: &mut Ui, _: &[Generation], shown: &Generation) {
    let boxed = |(index, name): (usize, &&str)| {
        let [least, low, median, high, most] = shown.spreads[index].quartiles.map(f64::from);
        let spread = BoxElem::new(index as f64, BoxSpread::new(least, low, median, high, most));
        spread
            .name(name)
            .box_width(0.62)
            .whisker_width(0.3)
            .fill(LAPIS)
            .stroke(Stroke::new(1.0, SKY))
    };
    let boxes = BoxPlot::new("", Scenarios::GENES.iter().enumerate().map(boxed).collect());
    let champion: Vec<_> = (0u8..)
        .zip(&shown.champion.genome.genes)
        .map(|(index, &gene)| [f64::from(index), f64::from(gene)])
        .collect();

    let chart =
        plot(ui, "Genes", &[("The population: quartiles and range", SKY), ("The champion", GOLD)]);
    let drawn = chart
        .height(ui.available_height() - GENE_NAMES_HEIGHT)
        .show_axes([false, true])
        .y_axis_formatter(|mark, _| format!("{:.2}", mark.value))
        .show(ui, |plot| {
            plot.set_plot_bounds_x(-0.7..=Scenarios::GENES.len() as f64 - 0.3);
            plot.set_plot_bounds_y(-0.04..=1.06);
            plot.box_plot(boxes.allow_hover(false));
            plot.points(Points::new("", champion).color(GOLD).radius(2.8).allow_hover(false));
        });
    if let Some(pointer) = drawn.response.hover_pos() {
        let index = drawn.transform.value_from_position(pointer).x.round() as usize;
        let words = gene_in_words(shown, index.min(Scenarios::GENES.len() - 1));
        drawn.response.on_hover_text_at_pointer(words);
    }
    for (index, name) in Scenarios::GENES.iter().enumerate() {
        const SLANT: f32 = -0.85;
        let name =
            ui.painter().layout_no_wrap(name.replace('_', " "), FontId::proportional(11.5), MUTED);
        let end = egui::pos2(
            drawn.transform.position_from_point_x(index as f64) - 4.0,
            drawn.transform.frame().bottom(),
        );
        let start = end - name.size().x * egui::Vec2::angled(SLANT);
        ui.painter().add(TextShape::new(start, name, MUTED).with_angle(SLANT));
    }
}

fn gene_in_words(shown: &Generation, index: usize) -> String {
    let [_, low, median, high, _] = shown.spreads[index].quartiles;
    format!(
        "{}\nThe champion has {:.2}.\nThe median is {median:.2}, and half lie from {low:.2} to {high:.2}.",
        Scenarios::GENES[index].replace('_', " "),
        shown.champion.genome.genes[index],
    )
}
