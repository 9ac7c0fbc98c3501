//! A run's or a training's strength over time, against the rungs of the ladder.

use bevy_egui::egui::{Align2, FontId, Shape, Stroke, Ui, UiBuilder, pos2};

use super::plots::{self, Extent, Trace};
use crate::{
    agents::ladder,
    app::ga::{Curve, Run, saved_runs::Overlay},
    games::Rules,
    lab::evolve::Generation,
    view::ui::theme::{GOLD, MUTED},
};

const NAMES_WIDTH: f32 = 72.0;
const NAME_HEIGHT: f32 = 11.0;

fn points(curve: &Curve) -> Vec<[f64; 2]> {
    curve.points().map(|(number, profile)| [number as f64, profile.rating.points]).collect()
}

pub fn of_run(ui: &mut Ui, run: &Run, shown: &Generation, overlays: &[Overlay]) {
    let rules = run.config.rules;
    let mut traces = vec![Trace::solid("The champion, on fresh games", GOLD, points(&run.curve))];

    let is_on_scale = |overlay: &Overlay| overlay.config.rules.usual() == rules.usual();
    traces.extend(plots::overlaid(overlays, run, |overlay| {
        is_on_scale(overlay).then(|| points(&overlay.curve))
    }));
    show(ui, rules, traces, Extent::of(run, shown));
}

pub fn of_training(ui: &mut Ui, rules: Rules, curve: &Curve, rounds: u64) {
    show(ui, rules, vec![Trace::solid("By round", GOLD, points(curve))], Extent::of_rounds(rounds));
}

fn show(ui: &mut Ui, rules: Rules, traces: Vec<Trace>, extent: Extent) {
    let rungs = ladder::rungs(rules);
    let plotted = traces.iter().flat_map(|trace| &trace.points).map(|point| point[1]);
    let all: Vec<_> = plotted.chain(rungs.iter().map(|rung| rung.1)).collect();
    let top = 50.0 * (all.iter().copied().fold(f64::MIN, f64::max) / 50.0).ceil();
    // The axis is marked in quarters, which are then round numbers too.
    let span = 200.0 * ((top - all.iter().copied().fold(top - 1.0, f64::min)) / 200.0).ceil();
    let extent = Extent { range: [top - span, top], is_rated: true, ..extent };
    let room = ui.available_rect_before_wrap();
    let plot = UiBuilder::new().max_rect(room.with_max_x(room.right() - NAMES_WIDTH));
    let transform =
        ui.scope_builder(plot, |ui| plots::lines(ui, "Rating", traces, usize::MAX, extent)).inner;
    let (painter, frame, mut last_name) = (ui.painter(), transform.frame(), f32::MIN);
    for (name, rating) in rungs.into_iter().rev() {
        let y = transform.position_from_point_y(rating);
        let ends = [frame.left(), frame.right()].map(|x| pos2(x, y));
        painter.extend(Shape::dashed_line(
            &ends,
            Stroke::new(1.0, MUTED.gamma_multiply(0.3)),
            5.0,
            4.0,
        ));
        // A name gives way to the one above it, but never so far as to seem another rung's.
        let place = y.max(last_name + NAME_HEIGHT);
        if place - y < NAME_HEIGHT / 2.0 {
            painter.text(
                pos2(frame.right() + 5.0, place),
                Align2::LEFT_CENTER,
                name,
                FontId::proportional(11.0),
                MUTED,
            );
            last_name = place;
        }
    }
}
