//! The run on the screen.

use bevy_egui::egui::{Rect, Slider, Ui, UiBuilder, vec2};

use super::{
    champion, common, gene_plot, goals, miniature, plots, population,
    state::{Lab, LabUi, Plot},
    strength_plot, style_map,
};
use crate::{
    app::ga::{Control, Run, Status},
    lab::evolve::{Ending, Generation},
    view::ui::{control_log, touch, widgets},
    wording::{count, percent},
};

/// In a narrower space than this, one plot is shown at a time.
const ROOM_FOR_ALL: f32 = 760.0;

pub fn show(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    let run = lab.simulation.run.as_ref();
    let Some((run, shown)) = run.and_then(|run| Some((run, run.shown()?))) else {
        return before_the_first(ui, lab, lab_ui);
    };
    // A row that is too wide for a phone would widen what comes after it.
    let bounds = ui.available_rect_before_wrap();
    headline(ui, run, shown);
    lab_ui.asked.extend(timeline(ui, run, shown));
    champion::show(ui, lab, lab_ui, run);
    let (room, is_map) = (bounds.with_min_y(ui.cursor().top()), run.config.is_map());
    let (mut places, shared) = divide(room, is_map);
    let all = [
        Plot::Map,
        Plot::Strength,
        Plot::Population,
        Plot::Game,
        Plot::Genes,
        Plot::Diversity,
        Plot::Crossover,
    ];
    let is_left = |plot: &Plot| match plot {
        _ if places.iter().any(|place| place.0 == *plot) => false,
        Plot::Map => is_map,
        Plot::Crossover => run.config.method.inherits_crossover(),
        _ => true,
    };
    let rest: Vec<_> = all.into_iter().filter(is_left).collect();
    let current = lab_ui.plot.filter(|plot| rest.contains(plot)).unwrap_or(rest[0]);
    ui.scope_builder(UiBuilder::new().id_salt("plots").max_rect(shared), |ui| {
        lab_ui.plot =
            widgets::segmented(ui, &rest, current, |plot| format!("{plot:?}")).or(lab_ui.plot);
        places.push((current, shared.with_min_y(ui.cursor().top() - 6.0)));
    });
    let overlays = &lab.saved_runs.overlays;
    for (plot, rect) in places {
        ui.scope_builder(UiBuilder::new().id_salt(plot).max_rect(rect), |ui| match plot {
            Plot::Map => style_map::show(ui, lab_ui, run),
            Plot::Strength => strength_plot::of_run(ui, run, shown, overlays),
            Plot::Population => population::show(ui, run),
            Plot::Diversity => plots::diversity(ui, run, shown, overlays),
            Plot::Crossover => plots::crossovers(ui, run, shown),
            Plot::Genes => gene_plot::show(ui, run, shown),
            Plot::Game => miniature::show(ui, lab, lab_ui, run),
        });
    }
}

/// The plots that have a place of their own, and the place that the others take turns in.
fn divide(room: Rect, is_map: bool) -> (Vec<(Plot, Rect)>, Rect) {
    if room.width() < ROOM_FOR_ALL {
        return (Vec::new(), room);
    }
    let (left, right) = room.split_left_right_at_fraction(0.6);
    let left = left.with_max_x(left.right() - 16.0);
    let (upper, lower) = right.split_top_bottom_at_fraction(0.5);
    let lower = lower.with_min_y(lower.top() + 6.0);
    match is_map {
        true => (vec![(Plot::Map, left)], right),
        false => (vec![(Plot::Population, upper), (Plot::Game, lower)], left),
    }
}

fn before_the_first(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    let next = match lab.simulation.run.as_ref().map(|run| (run.status, run.progress)) {
        Some((_, Some(part))) => {
            format!("{} of the first generation's games are played.", percent(part))
        }
        Some((Status::Running, _)) => "The first generation is playing…".into(),
        Some((Status::Paused, _)) => "Press Resume to go on.".into(),
        _ => return goals::invitation(ui, lab, lab_ui),
    };
    common::introduction(ui, "Breeding", goals::HOW_IT_WORKS, &next);
}

fn headline(ui: &mut Ui, run: &Run, shown: &Generation) {
    let state = match (run.status, run.progress) {
        (Status::Running, Some(part)) => &format!("Next one {} played", percent(part)),
        (Status::Running, _) => "Running",
        (Status::Paused, _) => "Paused",
        (Status::Stopped, _) => "Stopped",
        (Status::Ended(Ending::Generations), _) => "Finished",
        (Status::Ended(Ending::Budget), _) => "Spent its budget",
        (Status::Ended(Ending::Plateau), _) => "Reached a plateau",
    };
    let games = count(run.latest().map_or(0, Generation::all_games));
    let name = match ui.available_width() < ROOM_FOR_ALL {
        true => run.config.method.name.to_string(),
        false => plots::run_name(&run.config),
    };
    let mut facts = format!("{state} · {} · {name}\n{games} games", run.config.rules);
    facts.extend(run.games_a_second.map(|speed| format!(", {} a second", count(speed as u64))));
    common::headline(ui, format!("Generation {}", count(shown.number)), facts);
}

/// The slider back through the generations. At its right end it follows the run.
fn timeline(ui: &mut Ui, run: &Run, shown: &Generation) -> Option<Control> {
    let (latest, mut number) = (run.latest()?.number, shown.number);
    let slider = |ui: &mut Ui| {
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size = vec2(20.0, touch::target(ui, 20.0));
        let slider = Slider::new(&mut number, u64::from(latest > 1)..=latest)
            .show_value(false)
            .smart_aim(false);
        ui.add_enabled(latest > 1, slider)
    };
    let slider = ui.scope(slider).inner;
    control_log::locate(ui, "timeline", slider.rect);
    slider
        .on_hover_text("Drag to look back at earlier generations.")
        .changed()
        .then(|| Control::LookBack((number < latest).then_some(number)))
}
