//! Each gene's spread over the population.

use bevy_egui::egui::{self, Color32, FontId, Stroke, Ui, epaint::TextShape};
use egui_plot::{BoxElem, BoxPlot, BoxSpread, PlotUi, Points};

use super::plots::plot;
use crate::{
    ai::Gene,
    app::ga::Run,
    lab::evolve::Generation,
    view::ui::theme::{GOLD, LAPIS, MUTED, SKY},
};

const NAMES_HEIGHT: f32 = 88.0;
const SLANT: f32 = -0.95;
const LONGEST_NAME: usize = 18;
/// The least room in which a name can be read beside the next.
const NAME_WIDTH: f32 = 13.0;

pub fn show(ui: &mut Ui, run: &Run, shown: &Generation) {
    let (layout, champion) = (run.config.genome.layout(), &shown.champion.genomes[0]);
    let genes: Vec<(usize, &Gene)> = layout.shown_but(champion.without).collect();
    let boxed = |(place, &(gene, _)): (usize, &(usize, &Gene))| {
        let [least, low, median, high, most] = shown.spreads[gene].quartiles.map(f64::from);
        let spread = BoxElem::new(place as f64, BoxSpread::new(least, low, median, high, most));
        spread.box_width(0.62).whisker_width(0.3).fill(LAPIS).stroke(Stroke::new(1.0, SKY))
    };
    let boxes = BoxPlot::new("", genes.iter().enumerate().map(boxed).collect());
    let dots: Vec<_> = (0u8..)
        .zip(&genes)
        .map(|(place, &(gene, _))| [place.into(), champion.genes[gene].into()])
        .collect();

    let keys = [("The population: quartiles and range".into(), SKY), ("The champion".into(), GOLD)];
    let draw = |plot: &mut PlotUi| {
        plot.box_plot(boxes.allow_hover(false));
        plot.points(Points::new("", dots).color(GOLD).radius(2.8).allow_hover(false));
    };
    let figures = |gene: usize| {
        let (own, [_, low, median, high, _]) =
            (champion.genes[gene], shown.spreads[gene].quartiles);
        format!(
            "The champion has {own:.2}. The median is {median:.2}, and half lie from {low:.2} to {high:.2}."
        )
    };
    let range = layout.range_with(shown.spreads.iter().map(|spread| spread.quartiles[4]));
    by_gene(ui, &keys, range, &genes, draw, figures);
}

/// A plot with a place for each of the `genes`, which come with their numbers.
pub fn by_gene(
    ui: &mut Ui,
    keys: &[(String, Color32)],
    range: [f32; 2],
    genes: &[(usize, &Gene)],
    draw: impl FnOnce(&mut PlotUi),
    figures: impl Fn(usize) -> String,
) {
    let [least, most] = range.map(f64::from);
    let drawn = plot(ui, "Genes", keys, [least, most])
        .height(ui.available_height() - NAMES_HEIGHT)
        .show_axes([false, true])
        .y_axis_formatter(|mark, _| format!("{:.*}", if most > 10.0 { 0 } else { 2 }, mark.value))
        .show(ui, |plot| {
            plot.set_plot_bounds_x(-0.7..=genes.len() as f64 - 0.3);
            plot.set_plot_bounds_y(least - 0.04 * (most - least)..=most + 0.08 * (most - least));
            draw(plot);
        });
    let (response, transform) = (drawn.response, drawn.transform);
    let place_at = |pointer| transform.value_from_position(pointer).x.round() as usize;
    if let Some(&(index, gene)) = response.hover_pos().and_then(|at| genes.get(place_at(at))) {
        let text = format!("{}\n{}", gene.in_full(), figures(index));
        response.on_hover_text_at_pointer(text);
    }
    let (painter, frame, font) = (ui.painter(), transform.frame(), FontId::proportional(11.5));
    let every = (NAME_WIDTH * genes.len() as f32 / frame.width().max(1.0)).ceil() as usize;
    for (place, (_, gene)) in genes.iter().enumerate().step_by(every.max(1)) {
        let name = painter.layout_no_wrap(shortened(&gene.label), font.clone(), MUTED);
        let end = egui::pos2(transform.position_from_point_x(place as f64) - 5.0, frame.bottom());
        let start = end - name.size().x * egui::Vec2::angled(SLANT);
        painter.add(TextShape::new(start, name, MUTED).with_angle(SLANT));
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => {
            format!("{}…", name[..end].rsplit_once(' ').map_or(&name[..end], |(words, _)| words))
        }
        None => name.into(),
    }
}
