//! Start, pause and stop, the next training's settings, and the unfinished ones.

use std::path::Path;

use bevy_egui::egui::{Ui, vec2};

use crate::{
    agents::GenomeKind,
    app::{
        Intent,
        ga::{Control, trainings::Request},
    },
    games::ur::agents::InputSet,
    lab::training::{Progress, TrainingMethod, TrainingPlan},
    view::ui::{
        asks::Asks,
        frames,
        simulation::{
            common, form,
            state::{Lab, LabUi},
        },
        solving, theme, widgets,
    },
    wording::{count, sentence_case},
};

const SHAPES: [&[usize]; 3] = [&[16], &[96, 32], &[128, 80, 48]];

pub fn show(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi, asks: &mut Asks) {
    let lacks_teacher = lab.trainings.plan.method == TrainingMethod::Distil
        && lab.shown.solutions.of(lab.rules()).is_none();
    lab_ui.asked.extend(run_buttons(ui, lab, lacks_teacher).map(Control::Training));
    frames::scrolling(ui, |ui| {
        let mut plan = lab.trainings.plan.clone();
        method(ui, &mut plan);
        if let Some(rules) = lab.rules().ur().filter(|_| lacks_teacher) {
            solving::offer(ui, &lab.shown, rules, asks);
        }
        settings(ui, &mut plan);
        form::planning(lab, lab_ui, |shared| {
            form::seed(ui, shared);
            form::rules(ui, shared);
        });

        lab_ui.ask_if(plan != lab.trainings.plan, Control::Training(Request::Plan(plan.into())));
        unfinished(ui, lab, lab_ui, asks);
    });
}

fn run_buttons(ui: &mut Ui, lab: &Lab, lacks_teacher: bool) -> Option<Request> {
    let live = lab.trainings.trainer.as_ref().filter(|trainer| !trainer.is_over());
    let (label, first) = match live {
        Some(trainer) if trainer.is_running => ("Pause", Request::Pause),
        Some(_) => ("Resume", Request::Start),
        None => ("Start", Request::Start),
    };
    let row = |ui: &mut Ui| {
        let size = vec2(ui.available_width() - 72.0, 40.0);
        let main = widgets::primary_if(ui, live.is_some() || !lacks_teacher, label, size);
        let stop = widgets::button_if(ui, live.is_some(), "Stop", vec2(64.0, 40.0));
        main.clicked().then_some(first).or(stop.clicked().then_some(Request::Stop))
    };
    ui.horizontal(row).inner
}

fn title(method: TrainingMethod) -> String {
    match method {
        TrainingMethod::Td => "TD".into(),
        _ => sentence_case(method.name()),
    }
}

fn method(ui: &mut Ui, plan: &mut TrainingPlan) {
    widgets::section(ui, "Method");
    let methods: Vec<_> =
        TrainingMethod::ALL.into_iter().filter(|method| method.suits(plan.rules)).collect();
    if let Some(method) = widgets::segmented(ui, &methods, plan.method, title) {
        *plan = TrainingPlan::new(method, plan.rules, plan.seed);
    }
    let about = if plan.method == TrainingMethod::Imitate {
        "Your double: a genome bred to make the choices in your own games."
    } else {
        plan.method.about()
    };
    widgets::note(ui, about);
}

fn settings(ui: &mut Ui, plan: &mut TrainingPlan) {
    widgets::section(ui, "Settings");
    if plan.method.has_network() && plan.rules.ur().is_some() {
        let label = |inputs| {
            if inputs == InputSet::Board { "Only the board" } else { "Features too" }.into()
        };
        widgets::choice(ui, "The network sees", &mut plan.inputs, &InputSet::ALL, label);
    }
    if plan.method.has_shape() {
        let mut shape = SHAPES.into_iter().find(|shape| *shape == plan.hidden).unwrap_or(SHAPES[0]);
        let label =
            |shape: &[usize]| shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
        widgets::choice(ui, "The units in its layers", &mut shape, &SHAPES, label);
        plan.hidden = shape.into();
    }
    if plan.method == TrainingMethod::Imitate {
        let kinds = GenomeKind::of_game(plan.rules.game());
        widgets::choice(ui, "Genome", &mut plan.genome, &kinds, |kind| sentence_case(kind.name()));
    }
    widgets::field(ui, "Rounds", |ui| {
        let rounds = form::whole(&mut plan.rounds, 1..=TrainingPlan::MOST_ROUNDS);
        let number = widgets::sized(ui, form::NUMBER, rounds.update_while_editing(false));
        widgets::register(ui, "Rounds", number)
            .on_hover_text("How long it learns. Drag, or click and type.");
    });
}

fn unfinished(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi, asks: &mut Asks) {
    let trainer = lab.trainings.trainer.as_ref();
    let live = trainer.filter(|trainer| !trainer.is_stopped || trainer.is_settling());
    let live = live.and_then(|trainer| trainer.shown.as_ref()?.path.as_ref());
    let others: Vec<_> =
        lab.trainings.unfinished.iter().filter(|(path, _)| Some(path) != live).collect();
    if !(others.is_empty() && lab.trainings.broken.is_empty()) {
        widgets::section(ui, "Unfinished");
    }
    for (path, progress) in others {
        let asked = common::card(ui, path, |ui| card(ui, path, progress));
        let TrainingPlan { method, rules, .. } = progress.plan;
        match (&asked, rules.ur()) {
            (Some(Request::Resume(..)), Some(rules))
                if method == TrainingMethod::Distil && lab.shown.solutions.of(rules).is_none() =>
            {
                asks.ask(Intent::OfferSolve(rules))
            }
            _ => lab_ui.asked.extend(asked.map(Control::Training)),
        }
    }
    widgets::skipped(ui, &lab.trainings.broken);
}

fn card(ui: &mut Ui, path: &Path, Progress { plan, rounds, .. }: &Progress) -> Option<Request> {
    ui.label(theme::title(format!("{}, seed {}", title(plan.method), plan.seed), 19.0));
    let facts = format!("{}, round {} of {}", plan.rules, count(*rounds), count(plan.rounds));
    ui.label(theme::note(facts)).on_hover_text(path.display().to_string());
    let row = |ui: &mut Ui| {
        let size = widgets::share(ui, 2, 28.0);
        ["Go on", "Delete…"].map(|label| widgets::button(ui, label, size).clicked())
    };
    let [resumes, is_asked] = ui.horizontal(row).inner;
    let question = format!("Delete {} for good?", path.file_name().unwrap_or_default().display());
    let deletes = widgets::confirmed(ui, is_asked, &question, "Delete it");
    resumes
        .then(|| Request::Resume(path.into(), plan.rules))
        .or(deletes.then(|| Request::Delete(path.into())))
}
