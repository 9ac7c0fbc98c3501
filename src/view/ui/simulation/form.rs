//! The settings of the next run.

use std::ops::RangeInclusive;

use bevy_egui::egui::{CollapsingHeader, DragValue, RichText, TextEdit, Ui};

use super::{
    common,
    state::{Lab, LabUi},
};
use crate::{
    agents::GenomeKind,
    app::ga::{Control, Plan, saved_runs::Request},
    games::GameName,
    lab::{
        evolve::{
            Method,
            fields::{Field, FieldValue},
            parts::Replacement,
        },
        runs::RunConfig,
    },
    view::ui::{rules, theme, touch, widgets},
    wording::sentence_case,
};

pub const NUMBER: [f32; 2] = [84.0, 26.0];
const CHOICE_WIDTH: f32 = 140.0;
/// How many genes are left in when the grid method is picked, so that the grid is small enough.
const GENES_IN_A_GRID: usize = 8;

/// Lets `edit` draw controls on a copy of the plan.
pub fn planning(lab: &Lab, lab_ui: &mut LabUi, edit: impl FnOnce(&mut Plan)) {
    let mut plan = lab.simulation.plan.clone();
    edit(&mut plan);
    lab_ui.ask_if(plan != lab.simulation.plan, Control::Plan(Box::new(plan)));
}

pub fn game(ui: &mut Ui, plan: &mut Plan) {
    let (current, choices) =
        (plan.config.rules.game(), GameName::ALL.map(|game| (game.facts().title, "")));
    let picked = widgets::drop_down(
        ui,
        "game",
        current.facts().title,
        ui.available_width(),
        choices.into_iter(),
    );
    if let Some(game) = picked.map(|index| GameName::ALL[index]).filter(|&game| game != current) {
        plan.config.set_rules(game.standard());
    }
}

pub fn rules(ui: &mut Ui, plan: &mut Plan) {
    widgets::section(ui, "Rules");
    let picked = rules::picker(ui, plan.config.rules);
    plan.config.rules = picked.unwrap_or(plan.config.rules);
}

pub fn show(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    let mut saves = false;
    planning(lab, lab_ui, |plan| {
        method(ui, &mut plan.config, &lab.saved_runs.listing.methods);
        genome(ui, &mut plan.config);
        rules(ui, plan);
        widgets::section(ui, "Settings");
        seed(ui, plan);
        for field in plan.config.method.fields().into_iter().filter(|field| field.is_used) {
            setting(ui, field);
        }
        let about = "Writes these settings as a file in the data folder, for the list above and for ur evolve --method.";
        saves = widgets::button(ui, "Save as a new method", widgets::share(ui, 1, 32.0))
            .on_hover_text(about)
            .clicked();
    });
    lab_ui.ask_if(saves, Control::SavedRuns(Request::SaveMethod));
}

fn method(ui: &mut Ui, config: &mut RunConfig, own: &[Method]) {
    let methods: Vec<_> = Method::presets().iter().chain(own).collect();
    let is_edited = !methods.contains(&&config.method);
    let current = format!("{}{}", config.method.name, if is_edited { ", edited" } else { "" });
    let choices = methods.iter().map(|method| (&*method.name, &*method.about));
    if let Some(index) = widgets::drop_down(ui, "method", &current, ui.available_width(), choices) {
        let had_grid = config.method.replacement == Replacement::Grid;
        let (genome, was_es) = (config.genome, config.method.replacement == Replacement::Es);
        config.method = methods[index].clone();
        // The genome that came with that method is far too slow for the others.
        if was_es && genome.layout().named < genome.layout().genes.len() {
            config.genome = GenomeKind::usual(config.rules.game());
        }
        config.use_methods_own_genome();
        if had_grid || config.genome != genome || config.method.replacement == Replacement::Grid {
            leave_out_as_usual(config);
        }
    }
    widgets::note(ui, &*config.method.about);
}

fn leave_out_as_usual(config: &mut RunConfig) {
    let genes = config.genome.layout().named_genes();
    let is_too_long =
        config.method.replacement == Replacement::Grid && genes.len() > GENES_IN_A_GRID;
    let genes = genes.iter().filter(|_| is_too_long);
    // Only single genes are kept, because a series would fill the grid by itself.
    let single = genes.clone().filter(|gene| gene.name == gene.family);
    let kept: Vec<_> = single.take(GENES_IN_A_GRID).map(|gene| gene.family).collect();
    config.without =
        genes.filter(|gene| !kept.contains(&gene.family)).map(|gene| gene.family.into()).collect();
    config.without.dedup();
}

fn genome(ui: &mut Ui, config: &mut RunConfig) {
    widgets::section(ui, "Genome");
    let kinds = GenomeKind::of_game(config.rules.game());
    let label = |kind: GenomeKind| {
        let (name, genes) = (sentence_case(kind.name()), kind.layout().genes.len());
        if kinds.len() > 2 { format!("{name}, {genes}") } else { format!("{name}, {genes} genes") }
    };
    if let Some(kind) = widgets::segmented(ui, &kinds, config.genome, label) {
        config.genome = kind;
        leave_out_as_usual(config);
    }
    widgets::note(ui, config.genome.about);
    let layout = config.genome.layout();
    let left_out = layout.genes.len() - layout.genes_but(config.left_out()).count();
    let title = match left_out {
        0 => "Leave genes out".into(),
        _ => format!("Genes left out: {left_out}"),
    };
    let list = CollapsingHeader::new(title).id_salt("without").show_unindented(ui, |ui| {
        for family in layout.named_genes().chunk_by(|a, b| a.family == b.family) {
            let (name, about) = (family[0].family, family[0].about);
            let label = match family {
                [only] => only.label.clone(),
                series => format!("{}, and {} like it", series[0].label, series.len() - 1),
            };
            let mut is_in = !config.without.iter().any(|out| out == name);
            let response = ui.checkbox(&mut is_in, label).on_hover_text(about);
            if widgets::register(ui, name, response).changed() {
                config.without.retain(|out| out != name);
                config.without.extend((!is_in).then(|| name.into()));
            }
        }
    });
    widgets::register(ui, "Leave genes out", list.header_response);
}

pub fn seed(ui: &mut Ui, plan: &mut Plan) {
    widgets::field(ui, "Seed", |ui| {
        if plan.is_seed_fixed {
            let seed = whole(&mut plan.config.seed, 0..=1 << 53).clamp_existing_to_range(false);
            let response = widgets::sized(ui, NUMBER, seed);
            widgets::register(ui, "Seed", response);
        }
        let response = ui
            .checkbox(&mut plan.is_seed_fixed, "Fixed")
            .on_hover_text("The same seed and settings breed the very same agents.");
        widgets::register(ui, "Fixed", response);
    });
}

fn setting(ui: &mut Ui, Field { key, about, value, .. }: Field) {
    // The button that begins a run is called Start too.
    let title = sentence_case(if key == "start" { "bred_from" } else { key });
    let number = |ui: &mut Ui, value: DragValue| {
        let response = widgets::sized(ui, NUMBER, value.update_while_editing(false));
        widgets::register(ui, &title, response)
            .on_hover_text(format!("{about} Drag, or click and type."));
    };
    let is_on = |ui: &mut Ui, mut is_on: bool| {
        let response = ui.checkbox(&mut is_on, "").on_hover_text(about);
        widgets::register(ui, &format!("use {key}"), response);
        is_on
    };
    let control = |ui: &mut Ui| match value {
        FieldValue::Whole(value, range) => number(ui, whole(value, range)),
        FieldValue::Fraction(value) => number(ui, share(value)),
        FieldValue::OptionalWhole(value, range, usual) => {
            match value {
                Some(value) => number(ui, whole(value, range)),
                None => off(ui),
            }
            *value = is_on(ui, value.is_some()).then(|| value.unwrap_or(usual));
        }
        FieldValue::OptionalFraction(value, usual) => {
            match value {
                Some(value) => number(ui, share(value)),
                None => off(ui),
            }
            *value = is_on(ui, value.is_some()).then(|| value.unwrap_or(usual));
        }
        FieldValue::Choice(part) => common::pick_part(ui, &title, CHOICE_WIDTH, part),
        list => typed_list(ui, &title, about, list),
    };
    ui.push_id(key, |ui| widgets::field(ui, title.as_str(), control));
}

fn off(ui: &mut Ui) {
    widgets::sized(
        ui,
        NUMBER,
        bevy_egui::egui::Label::new(RichText::new("off").color(theme::MUTED)),
    );
}

/// What is typed stays as it is typed until the field is left.
fn typed_list(ui: &mut Ui, title: &str, about: &str, mut value: FieldValue) {
    let id = ui.id().with("typed");
    let draft =
        ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut typed: String = draft.unwrap_or_else(|| value.to_text().replace('+', ", "));
    let field = TextEdit::singleline(&mut typed).id(id).margin(touch::field_margin(ui));
    let response = widgets::sized(ui, [CHOICE_WIDTH + 30.0, 26.0], field);
    let hint = format!("{about} Part them with commas.");
    if widgets::register(ui, title, response).on_hover_text(hint).changed() {
        // While the text does not parse, the last valid value stays.
        let _ = value.set(&typed);
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
}

/// Parses a typed number, refusing the NaN and infinities that Rust's parser accepts.
pub fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn whole(value: &mut u64, range: RangeInclusive<u64>) -> DragValue<'_> {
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
