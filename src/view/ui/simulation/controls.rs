//! Start, pause, step and stop, the speed, and under them the goals, the settings or the kept runs.

use bevy_egui::egui::{Slider, Ui, vec2};

use super::{
    form, goals, runs,
    state::{Lab, LabUi, Section},
};
use crate::{
    app::ga::{Control, Run, Speed, Status},
    view::ui::{asks::Asks, control_log, frames, theme, touch, widgets},
    wording::count,
};

/// In generations a second. The slider has one more notch at each end.
const CAPS: [f64; 7] = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0];

pub fn show(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi, asks: &mut Asks) {
    let (simulation, status) = (&lab.simulation, lab.simulation.status());
    let is_live = matches!(status, Some(Status::Running | Status::Paused));
    let label = |section| match section {
        Section::Kept => format!("Kept runs ({})", lab.saved_runs.listing.runs.len()),
        other => format!("{other:?}"),
    };
    let sections = [Section::Breed, Section::Settings, Section::Kept];
    lab_ui.section =
        widgets::segmented(ui, &sections, lab_ui.section, label).unwrap_or(lab_ui.section);
    if is_live || lab_ui.section == Section::Settings {
        lab_ui.asked.extend(run_buttons(ui, status, is_live));
        lab_ui.asked.extend(speed(ui, simulation.speed));
    }
    lab_ui.asked.extend(simulation.run.as_ref().and_then(|run| go_further(ui, run)));
    ui.add_space(2.0);
    ui.push_id(lab_ui.section, |ui| {
        frames::scrolling(ui, |ui| match lab_ui.section {
            Section::Breed => {
                if status.is_some() || super::is_narrow(lab) {
                    widgets::section(ui, "A new run");
                    goals::list(ui, lab, lab_ui);
                }
                widgets::section(ui, "How it works");
                widgets::note(ui, goals::HOW_IT_WORKS);
                widgets::note(
                    ui,
                    "Under Settings you choose the method, the genes and the rules yourself.",
                );
            }
            Section::Settings => form::show(ui, lab, lab_ui),
            Section::Kept => runs::show(ui, lab, lab_ui, asks),
        })
    });
}

fn go_further(ui: &mut Ui, run: &Run) -> Option<Control> {
    let folder = run.folder.as_ref().filter(|_| matches!(run.status, Status::Ended(_)))?;
    let last = 2 * run.latest()?.number;
    let label = format!("Go on to generation {}", count(last));
    let clicked = widgets::button(ui, &label, widgets::share(ui, 1, 30.0)).clicked();
    clicked.then(|| Control::Open(folder.clone(), Box::new(run.config.clone()), Some(last)))
}

fn run_buttons(ui: &mut Ui, status: Option<Status>, is_live: bool) -> Option<Control> {
    let (label, first) = match status {
        Some(Status::Running) => ("Pause", Control::Pause),
        Some(Status::Paused) => ("Resume", Control::Start),
        _ => ("Start", Control::Start),
    };
    let row = |ui: &mut Ui| {
        let main = widgets::primary(ui, label, vec2(ui.available_width() - 144.0, 40.0));
        let size = vec2(64.0, 40.0);
        let step = widgets::button(ui, "Step", size).on_hover_text("Breed one generation.");
        let stop = widgets::button_if(ui, is_live, "Stop", size);
        let buttons = [(main, first), (step, Control::Step), (stop, Control::Stop)];
        buttons.into_iter().find_map(|(button, control)| button.clicked().then_some(control))
    };
    ui.horizontal(row).inner
}

fn speed(ui: &mut Ui, speed: Speed) -> Option<Control> {
    let words = match speed {
        Speed::Gentle => "Slow at first, then faster".into(),
        Speed::Capped(1.0) => "1 generation a second".into(),
        Speed::Capped(cap) => format!("{cap} generations a second"),
        Speed::Uncapped => "As fast as it can".into(),
    };
    let notches: Vec<_> = [Speed::Gentle]
        .into_iter()
        .chain(CAPS.map(Speed::Capped))
        .chain([Speed::Uncapped])
        .collect();
    let slider = |ui: &mut Ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (16.0, 2.0);
        ui.spacing_mut().slider_width = ui.available_width() - 100.0;
        ui.label(theme::note(words));
        ui.spacing_mut().interact_size.y = touch::target(ui, 16.0);
        let mut notch = notches.iter().position(|&notch| notch == speed).unwrap_or(0);
        let slider = ui.add(Slider::new(&mut notch, 0..=notches.len() - 1).show_value(false));
        control_log::locate(ui, "speed", slider.rect);
        slider.changed().then_some(notches[notch])
    };
    let row = |ui: &mut Ui| {
        let (slid, is_uncapped) = (ui.vertical(slider).inner, speed == Speed::Uncapped);
        let toggles = widgets::toggle(ui, "Uncapped", is_uncapped, vec2(92.0, 34.0)).clicked();
        slid.or(toggles.then_some(if is_uncapped { Speed::Gentle } else { Speed::Uncapped }))
    };
    ui.horizontal(row).inner.map(Control::Speed)
}
