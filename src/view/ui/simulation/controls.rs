//! Start, pause, step and stop, the speed, and the settings of the next run.

use std::ops::RangeInclusive;

use bevy_egui::egui::{DragValue, Slider, Ui, emath::Numeric, vec2};

use crate::{
    game::ga::{Control, Plan, Simulation, Status},
    lab::evolve::{Method, Settings},
    view::ui::{frames, rules, theme, widgets},
};

/// In generations a second; `None` is uncapped.
const SPEEDS: [Option<f64>; 8] =
    [Some(1.0), Some(2.0), Some(5.0), Some(10.0), Some(20.0), Some(50.0), Some(100.0), None];
const NUMBER: [f32; 2] = [84.0, 26.0];

#[derive(Clone, Copy, PartialEq)]
enum End {
    After,
    Plateau,
    Never,
}

pub fn show(ui: &mut Ui, simulation: &Simulation, asked: &mut Vec<Control>) {
    let status = simulation.status();
    let is_live = matches!(status, Some(Status::Running | Status::Paused));
    asked.extend(transport(ui, status, is_live));
    asked.extend(speed(ui, simulation.speed));
    let mut plan = simulation.plan;
    frames::scrolling(ui, |ui| {
        widgets::section(ui, if is_live { "Settings for the next run" } else { "Settings" });
        settings(ui, &mut plan);
    });
    if plan != simulation.plan {
        asked.push(Control::Plan(plan));
    }
}

fn transport(ui: &mut Ui, status: Option<Status>, is_live: bool) -> Option<Control> {
    let (label, first) = match status {
        Some(Status::Running) => ("Pause", Control::Pause),
        Some(Status::Paused) => ("Resume", Control::Start),
        _ => ("Start", Control::Start),
    };
    let row = |ui: &mut Ui| {
        let first = widgets::primary(ui, label, vec2(ui.available_width() - 144.0, 40.0))
            .clicked()
            .then_some(first);
        let step =
            widgets::button(ui, "Step", vec2(64.0, 40.0)).on_hover_text("Breed one generation.");
        let stop =
            ui.add_enabled_ui(is_live, |ui| widgets::button(ui, "Stop", vec2(64.0, 40.0))).inner;
        first
            .or(step.clicked().then_some(Control::Step))
            .or(stop.clicked().then_some(Control::Stop))
    };
    ui.horizontal(row).inner
}

fn speed(ui: &mut Ui, speed: Option<f64>) -> Option<Control> {
    let words = match speed {
        None => "Uncapped".into(),
        Some(1.0) => "1 generation a second".into(),
        Some(speed) => format!("{speed} generations a second"),
    };
    let slider = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().slider_width = ui.available_width();
        widgets::field(ui, "Speed", |ui| ui.label(theme::note(words)));
        let mut notch = SPEEDS.iter().position(|&notch| notch == speed).unwrap_or(0);
        let slider = ui.add(Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false));
        widgets::locate(ui, "speed", slider.rect);
        slider.changed().then_some(Control::Speed(SPEEDS[notch]))
    };
    ui.scope(slider).inner
}

fn settings(ui: &mut Ui, plan: &mut Plan) {
    let settings = &mut plan.settings;
    let (title, about) =
        (|method| method_words(method)[0].to_owned(), method_words(settings.method)[1]);
    if let Some(method) = widgets::segmented(ui, &Method::ALL, settings.method, title) {
        // A length that the user has not changed follows the method.
        if settings.generations == settings.method.preset().generations {
            settings.generations = method.preset().generations;
        }
        (settings.method, settings.title_games) = (method, method.preset().title_games);
    }
    ui.label(theme::note(about));
    // All against all grows as the square, and a pause waits for the generation under way.
    number(
        ui,
        "Population",
        "Agents in each generation.",
        whole(&mut settings.population, 2..=1_000),
    );
    number(
        ui,
        "Mutation",
        "Each gene's chance of a fresh value in a child.",
        share(&mut settings.mutation),
    );
    number(
        ui,
        "Newcomers",
        "The share of each generation that is wholly random.",
        share(&mut settings.newcomers),
    );
    widgets::field(ui, "Seed", |ui| {
        let mut is_fixed = plan.seed.is_some();
        if let Some(seed) = &mut plan.seed {
            ui.add_sized(
                NUMBER,
                DragValue::new(seed).clamp_existing_to_range(false).range(0..=1u64 << 53),
            );
        }
        ui.checkbox(&mut is_fixed, "Fixed")
            .on_hover_text("The same seed and settings breed the very same agents.");
        plan.seed = is_fixed.then(|| plan.seed.unwrap_or(1));
    });
    widgets::section(ui, "End");
    end(ui, settings);
    widgets::section(ui, "Rules");
    plan.rules = rules::picker(ui, plan.rules).unwrap_or(plan.rules);
}

fn method_words(method: Method) -> [&'static str; 2] {
    match method {
        Method::RoundRobin => {
            ["Round robin", "Everyone plays everyone, from both seats. It breeds strong players."]
        }
        Method::Paired => {
            ["Paired", "One game each, as first published. Luck drowns skill, so it stays weak."]
        }
    }
}

fn end(ui: &mut Ui, settings: &mut Settings) {
    let current = match (settings.generations, settings.plateau) {
        (Some(_), _) => End::After,
        (None, Some(_)) => End::Plateau,
        (None, None) => End::Never,
    };
    let label = |end| ["After", "Plateau", "Never"][end as usize].to_owned();
    if let Some(end) =
        widgets::segmented(ui, &[End::After, End::Plateau, End::Never], current, label)
    {
        settings.generations = settings.method.preset().generations.filter(|_| end == End::After);
        settings.plateau = (end == End::Plateau).then_some(100);
    }
    if let Some(generations) = &mut settings.generations {
        number(
            ui,
            "Generations",
            "The run ends after this many.",
            whole(generations, 1..=1_000_000),
        );
    } else if let Some(stretch) = &mut settings.plateau {
        let about =
            "The run ends once this many generations are no stronger than as many before them.";
        number(ui, "Generations flat", about, whole(stretch, 1..=100_000));
    }
}

fn number(ui: &mut Ui, label: &str, about: &str, value: DragValue) {
    let response =
        widgets::field(ui, label, |ui| ui.add_sized(NUMBER, value.update_while_editing(false)));
    widgets::register(ui, label, response)
        .on_hover_text(format!("{about} Drag, or click and type."));
}

/// What a user typed as a number. "NaN" is one to Rust, but to nobody else.
fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn whole<T: Numeric>(value: &mut T, range: RangeInclusive<T>) -> DragValue<'_> {
    DragValue::new(value).range(range).custom_parser(|text| finite(&text.replace([',', ' '], "")))
}

fn share(value: &mut f32) -> DragValue<'_> {
    let percent = |text: &str| Some(finite(&text.replace('%', "").replace(',', "."))? / 100.0);
    DragValue::new(value)
        .range(0.0..=1.0)
        .speed(0.001)
        .custom_formatter(|share, _| format!("{:.1}%", 100.0 * share))
        .custom_parser(percent)
}
