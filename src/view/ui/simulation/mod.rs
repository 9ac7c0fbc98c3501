//! The simulation screen: its controls on the left, and the run on the right.

mod champion;
mod controls;
mod plots;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Order, RichText, ScrollArea, Slider, Ui, UiBuilder, vec2},
};

use super::{
    Canvas, Pass, frames,
    theme::{self, GOLD, MUTED},
    widgets,
};
use crate::{
    game::{
        Intent, Screen,
        ga::{Control, Run, Simulation, Status},
    },
    lab::evolve::{Ending, Generation},
    view::layout::{Layout, SMALL_WINDOW},
    wording::count,
};

const PANEL_WIDTH: f32 = 310.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        screen.run_if(in_state(Screen::Simulation)).in_set(Pass::Screens),
    );
}

fn screen(
    mut canvas: ResMut<Canvas>,
    layout: Res<Layout>,
    simulation: Res<Simulation>,
    mut name: Local<String>,
    mut controls: MessageWriter<Control>,
    mut intents: MessageWriter<Intent>,
) {
    let (mut asked, mut leaves) = (Vec::new(), false);
    let contents = |ui: &mut Ui| {
        let size = layout.window.size().max(SMALL_WINDOW.to_array().into());
        let whole = egui::Rect::from_min_size(ui.cursor().min, size);
        let (panel, main) = whole.split_left_right_at_x(whole.left() + PANEL_WIDTH);
        frames::side_panel(ui, panel, |ui| {
            let title = theme::title("Evolution", 30.0).color(GOLD);
            leaves = widgets::field(ui, title, |ui| {
                widgets::button(ui, "‹ Back", vec2(72.0, 30.0)).clicked()
            });
            controls::show(ui, &simulation, &mut asked);
        });
        ui.scope_builder(UiBuilder::new().max_rect(main.shrink2(vec2(18.0, 14.0))), |ui| {
            match simulation.run.as_ref().and_then(|run| Some((run, run.shown()?))) {
                Some((run, shown)) => results(ui, run, shown, &mut name, &mut asked),
                None => introduction(ui, simulation.status() == Some(Status::Running)),
            }
        });
        ui.expand_to_include_rect(whole);
    };
    // With large text it is larger than the window, and scrolls.
    let is_short = [
        layout.window.width() + 1.0 < SMALL_WINDOW.x,
        layout.window.height() + 1.0 < SMALL_WINDOW.y,
    ];
    canvas.layer("simulation", Order::Middle, layout.window, |ui| {
        ScrollArea::new(is_short).auto_shrink(false).show(ui, contents);
    });
    controls.write_batch(asked);
    intents.write_batch(leaves.then_some(Intent::LeaveSimulation));
}

fn introduction(ui: &mut Ui, has_begun: bool) {
    ui.add_space(0.5 * ui.available_height() - 170.0);
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(480.0));
        champion::flower_bed(ui);
        ui.label(theme::title("Breed an opponent", 34.0));
        ui.label(RichText::new(
            "Each agent is 30 genes: how much it likes a capture, a rosette, a risky square. The first \
             generation is random. They play each other, the winners have the most children, and in a \
             few hundred generations they have taught themselves the game.",
        ).color(MUTED));
        ui.add_space(6.0);
        ui.label(RichText::new(if has_begun { "The first generation is playing…" } else { "Press Start to watch it happen." }).color(GOLD));
    });
}

fn results(
    ui: &mut Ui,
    run: &Run,
    shown: &Generation,
    name: &mut String,
    asked: &mut Vec<Control>,
) {
    headline(ui, run, shown);
    asked.extend(timeline(ui, run, shown));
    asked.extend(champion::show(ui, run, shown, name));
    let free = ui.available_rect_before_wrap();
    let (upper, genes) = free.split_top_bottom_at_fraction(0.5);
    let (strength, crossovers) = upper.split_left_right_at_fraction(0.6);
    let mut within = |rect: egui::Rect, plot: fn(&mut Ui, &[Generation], &Generation)| {
        ui.scope_builder(UiBuilder::new().max_rect(rect), |ui| plot(ui, run.history.all(), shown));
    };
    within(strength.with_max_x(strength.right() - 14.0), plots::strength);
    within(crossovers, plots::crossovers);
    within(genes, plots::genes);
}

fn headline(ui: &mut Ui, run: &Run, shown: &Generation) {
    let state = match run.status {
        Status::Running => "Running",
        Status::Paused => "Paused",
        Status::Stopped => "Stopped",
        Status::Ended(Ending::Generations) => "Finished",
        Status::Ended(Ending::Plateau) => "Reached a plateau",
    };
    let games = run.latest().map_or(0, Generation::all_games);
    let speed = run
        .games_a_second
        .map(|speed| format!(", {} a second", count(speed as u64)))
        .unwrap_or_default();
    let facts = format!(
        "{state} · {} on {} · seed {}\n{} games{speed}",
        run.recipe.settings.method.name(),
        run.recipe.rules,
        run.recipe.seed,
        count(games),
    );
    ui.horizontal(|ui| {
        ui.set_height(36.0);
        let title = theme::title(
            format!("Generation {}", count(shown.number)),
            (ui.available_width() / 21.0).min(30.0),
        );
        widgets::field(ui, title, |ui| {
            ui.add(egui::Label::new(theme::note(facts)).halign(egui::Align::Max))
        });
    });
}

/// The slider back through the generations. At its right end it follows the run.
fn timeline(ui: &mut Ui, run: &Run, shown: &Generation) -> Option<Control> {
    let latest = run.latest()?.number;
    let mut number = shown.number;
    ui.spacing_mut().slider_width = ui.available_width();
    ui.spacing_mut().interact_size.y = 20.0;
    let slider = ui.add_enabled(
        latest > 1,
        Slider::new(&mut number, 1..=latest).show_value(false).smart_aim(false),
    );
    ui.spacing_mut().interact_size.y = 28.0;
    widgets::locate(ui, "timeline", slider.rect);
    slider
        .on_hover_text("Drag to look back at earlier generations.")
        .changed()
        .then(|| Control::LookBack((number < latest).then_some(number)))
}
