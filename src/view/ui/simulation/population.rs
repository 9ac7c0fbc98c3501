//! The latest generation, as a flower a member.

use bevy_egui::egui::{Rect, Sense, Ui, Vec2, vec2};

use crate::{
    ai::{GeneLayout, Genome},
    app::ga::Run,
    view::ui::{control_log, emblem, theme, widgets},
};

/// Random genomes go all round the circle, and a population grows one colour as it grows alike.
fn hue(layout: &GeneLayout, genome: &Genome) -> f32 {
    let signed = genome.genes.iter().zip([1.0, -1.0].into_iter().cycle());
    let sum: f32 = signed.map(|(&gene, sign)| sign * layout.fraction_of(gene)).sum();
    (sum / (genome.genes.len() as f32).sqrt()).rem_euclid(1.0)
}

pub fn show(ui: &mut Ui, run: &Run) {
    widgets::section(ui, "The population");
    ui.label(theme::note("The fittest first. Like genes make like colours.").size(12.5));
    let (room, _) =
        ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::hover());
    let members = run.population.len();
    let width_in = |columns: usize| {
        (room.width() / columns as f32).min(room.height() / members.div_ceil(columns) as f32)
    };
    let Some(columns) = (1..=members).max_by(|&a, &b| width_in(a).total_cmp(&width_in(b))) else {
        return;
    };
    let width = width_in(columns).min(72.0);
    for (index, genome) in run.population.iter().enumerate() {
        let corner = room.min + width * vec2((index % columns) as f32, (index / columns) as f32);
        let mind = run.config.genome.mind(std::slice::from_ref(genome));
        let rect = Rect::from_min_size(corner, Vec2::splat(width)).shrink(1.5);
        emblem::paint_tinted(ui.painter(), rect, &mind, hue(run.config.genome.layout(), genome));
    }
    control_log::locate(ui, "population", room);
}
