//! The runs that are kept: to lay over the plots, to take up again, to report and to delete.

use bevy_egui::egui::{Label, RichText, Ui, vec2};

use super::{
    common, plots,
    state::{Lab, LabUi},
};
use crate::{
    app::ga::{
        Control,
        saved_runs::{Request, SavedRun},
    },
    view::ui::{
        asks::Asks,
        menu::games::local_time,
        pages::FileJob,
        strength,
        theme::{self, GOLD, SHELL},
        widgets,
    },
    wording::count,
};

/// The most runs that are listed, because each card costs a little of every frame.
const MOST_LISTED: usize = 60;

pub fn show(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi, asks: &mut Asks) {
    let (saved_runs, current) =
        (&lab.saved_runs, lab.simulation.run.as_ref().and_then(|run| run.folder.as_ref()));
    if saved_runs.listing.runs.is_empty() {
        let about = "Every run is kept here as it goes. Later you can take it up again, or lay its curve over another's.";
        widgets::note(ui, about);
    }
    let can_report =
        (current.is_some() || !saved_runs.overlays.is_empty()) && !saved_runs.is_reporting();
    let button = widgets::button_if(ui, can_report, "Write a report…", widgets::share(ui, 1, 32.0));
    let about = "One web page of the run on the screen and those laid over it.";
    asks.ask_if(button.on_hover_text(about).clicked(), FileJob::Report);
    for run in saved_runs.listing.runs.iter().take(MOST_LISTED) {
        common::card(ui, &run.path, |ui| card(ui, lab, lab_ui, run, current == Some(&run.path)));
    }
    if let Some(hidden @ 1..) = saved_runs.listing.runs.len().checked_sub(MOST_LISTED) {
        widgets::note(ui, format!("{hidden} older ones are in the data folder."));
    }
    widgets::skipped(ui, &saved_runs.listing.broken);
}

fn card(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi, run: &SavedRun, is_current: bool) {
    let SavedRun { path, config, generations, best } = run;
    let overlay = lab.saved_runs.overlays.iter().position(|overlay| overlay.path == *path);
    let colour = if is_current { GOLD } else { overlay.map_or(SHELL, plots::overlay_colour) };
    ui.add(Label::new(theme::title(plots::run_name(config), 19.0).color(colour)).truncate());
    let live = lab.simulation.run.as_ref().filter(|_| is_current).and_then(|run| run.latest());
    let bred = live.map_or(*generations, |latest| latest.number);
    let planned = config.method.generations.filter(|&planned| planned > bred);
    let mut facts = format!("{}, generation {}", config.rules, count(bred));
    facts.extend(planned.map(|planned| format!(" of {}", count(planned))));
    ui.label(theme::note(facts)).on_hover_text(path.display().to_string());
    if let Some((mind, written)) = best {
        ui.label(theme::note(local_time(*written)));
        // The best of a run that is going on is not known yet.
        if !is_current || lab.simulation.run.as_ref().is_some_and(|run| run.best().is_some()) {
            strength::line(ui, config.rules, None, || {
                Ok(lab.shown.strengths.profile(config.rules, mind)?.rating)
            });
        }
    }
    if is_current {
        ui.label(RichText::new("On the screen").small().color(GOLD));
        return;
    }
    let row = |ui: &mut Ui| {
        let size = vec2(widgets::share(ui, 3, 0.0).x, 28.0);
        let toggles = widgets::toggle(ui, "Overlay", overlay.is_some(), size).clicked();
        lab_ui
            .ask_if(toggles, Control::SavedRuns(Request::Overlay(path.clone(), overlay.is_none())));
        let opens = widgets::button(ui, "Open", size).clicked();
        lab_ui.ask_if(opens, Control::Open(path.clone(), Box::new(config.clone()), None));
        widgets::button(ui, "Delete…", size).clicked()
    };
    let is_asked = ui.horizontal(row).inner;
    let name = path.file_name().unwrap_or_default().display();
    let question = format!("Delete {name} for good, with its champion?");
    let deletes = widgets::confirmed(ui, is_asked, &question, "Delete it");
    lab_ui.ask_if(deletes, Control::SavedRuns(Request::Delete(path.clone())));
}
