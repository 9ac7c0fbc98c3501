//! The agent editor: a slider a gene.

use bevy_egui::egui::{Align, DragValue, Label, Layout, RichText, Slider, Ui, vec2};

use super::{
    champion, common, form,
    state::{Crossing, Lab, LabUi},
};
use crate::{
    ai::Gene,
    app::{
        Unrated,
        ga::{
            Control,
            editor::{Draft, Request},
        },
    },
    view::ui::{
        frames,
        theme::{GOLD, MUTED, SHELL},
        touch, widgets,
    },
};

const COLUMN_WIDTH: f32 = 400.0;
const NAME_WIDTH: f32 = 190.0;
const VALUE_WIDTH: f32 = 54.0;

/// The run's champion first, and then every agent that has genes.
fn drafts(lab: &Lab) -> Vec<Draft> {
    lab.agents("The run's champion").iter().filter_map(|agent| Draft::of(&agent.file)).collect()
}

fn pick(ui: &mut Ui, name: &str, current: &str, drafts: &[Draft]) -> Option<Draft> {
    let choices = drafts.iter().map(|draft| (draft.title.as_str(), ""));
    widgets::drop_down(ui, name, current, ui.available_width(), choices)
        .map(|index| drafts[index].clone())
}

pub fn panel(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    let (editor, mut drafts) = (&lab.editor, drafts(lab));
    frames::scrolling(ui, |ui| {
        widgets::section(ui, "Start from");
        let picked = pick(ui, "start from", &editor.draft.title, &drafts);
        lab_ui.asked.extend(picked.map(Request::Load).map(Control::Editor));
        ui.horizontal(|ui| {
            let size = widgets::share(ui, 3, 30.0);
            let (is_edited, reset) =
                (editor.draft.genome != editor.unedited, editor.unedited.clone());
            for (label, about, is_enabled, request) in [
                ("Random", "A genome of random genes.", true, Request::Randomise),
                ("Reset", "Puts the sliders back.", is_edited, Request::Edit(reset)),
                ("Undo", "Back to the genome before this one.", editor.can_undo(), Request::Undo),
            ] {
                let button = widgets::button_if(ui, is_enabled, label, size);
                lab_ui.ask_if(button.on_hover_text(about).clicked(), Control::Editor(request));
            }
        });
        drafts.retain(|draft| draft.species == editor.draft.species);
        drafts.sort_by_key(|draft| draft.title == editor.draft.title);
        crossing(ui, lab_ui, &drafts);
        form::planning(lab, lab_ui, |plan| form::rules(ui, plan));
    });
}

fn crossing(ui: &mut Ui, lab_ui: &mut LabUi, mates: &[Draft]) {
    widgets::section(ui, "Cross it with");
    let Crossing { mate, mixing } = &mut lab_ui.crossing;
    let Some(first) = mates.first() else { return };
    let current = mate.take().filter(|mate| mate.species == first.species).unwrap_or(first.clone());
    let mate = mate.insert(pick(ui, "mate", &current.title, mates).unwrap_or(current)).clone();
    let row = |ui: &mut Ui| {
        let size = widgets::share(ui, 2, 28.0);
        common::pick_part(ui, "mixing", size.x, mixing);
        widgets::button(ui, "Cross", size)
            .on_hover_text("Their child takes the place of the genome on the sliders.")
            .clicked()
    };
    let crosses = ui.horizontal(row).inner;
    lab_ui.ask_if(crosses, Control::Editor(Request::Cross(mate, lab_ui.crossing.mixing)));
}

pub fn genes(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    let Draft { species, genome, .. } = &lab.editor.draft;
    let [mind, unedited] =
        [genome, &lab.editor.unedited].map(|genome| species.mind(std::slice::from_ref(genome)));
    let [profile, before] =
        [&mind, &unedited].map(|mind| lab.shown.strengths.profile(lab.rules(), mind));
    lab_ui.draft_rating = profile.map(|profile| profile.rating).ok().or(lab_ui.draft_rating);
    let change = profile.ok().zip(before.ok()).filter(|_| mind != unedited);
    let change = change.map(|(now, before)| {
        format!("{:+.0} by your changes", now.rating.points - before.rating.points)
            .replace('-', "−")
    });
    let card = champion::Card {
        mind: &mind,
        rules: lab.rules(),
        who: "It",
        rating: match profile {
            Err(Unrated::Measuring) => lab_ui.draft_rating.ok_or(Unrated::Measuring),
            known => known.map(|profile| profile.rating),
        },
        is_stale: profile.is_err(),
        remark: change.unwrap_or_default(),
        sentence: profile.map_or("", |profile| &profile.lessons),
        play: "Play it",
        default_name: "My agent",
        can_edit: false,
    };
    if let Some((choice, name)) = card.show(ui, &mut lab_ui.names[1]) {
        champion::act_on(lab_ui, choice, lab.editor.draft.to_agent(name), lab.rules());
    }
    ui.add_space(4.0);

    let (layout, mut edited) = (species.layout(), genome.clone());
    frames::scrolling(ui, |ui| {
        let columns = ((ui.available_width() / COLUMN_WIDTH) as usize).max(1);
        let range = layout.range_with(lab.editor.unedited.genes.iter().copied());
        let rows = layout.named.div_ceil(columns);
        ui.columns(columns, |columns| {
            for (index, (gene, value)) in
                layout.named_genes().iter().zip(&mut edited.genes).enumerate()
            {
                let is_changed = *value != lab.editor.unedited.genes[index];
                let is_used = !genome.without.has(index);
                let colour = if is_changed { GOLD } else { SHELL };
                let title = RichText::new(&gene.label).size(13.5);
                let title = title.color(if is_used { colour } else { MUTED });
                let row = |ui: &mut Ui| slider(ui, gene, title, value, range);
                columns[index / rows].add_enabled_ui(is_used, |ui| ui.horizontal(row));
            }
        });
    });
    lab_ui.ask_if(edited != *genome, Control::Editor(Request::Edit(edited)));
}

fn slider(ui: &mut Ui, gene: &Gene, title: RichText, value: &mut f32, [least, most]: [f32; 2]) {
    let (layout, width) =
        (Layout::left_to_right(Align::Center), NAME_WIDTH.min(0.46 * ui.available_width()));
    ui.allocate_ui_with_layout(vec2(width, touch::target(ui, 28.0)), layout, |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(title).truncate()).on_hover_text(gene.in_full());
    });
    ui.spacing_mut().slider_width = ui.available_width() - VALUE_WIDTH - 18.0;
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) =
        (touch::target(ui, 20.0), 1.0);
    // On a copy, because egui rounds what it is only showing.
    let mut shown = *value;
    let slider = ui.add(Slider::new(&mut shown, least..=most).show_value(false).smart_aim(false));
    let is_slid = widgets::register(ui, &format!("gene {}", gene.name), slider).changed();
    let number = DragValue::new(&mut shown)
        .range(least..=most)
        .speed(0.002 * (most - least))
        .custom_formatter(|value, _| format!("{value:.*}", if most > 10.0 { 1 } else { 3 }));
    let number = number
        .custom_parser(|text| form::finite(&text.replace(',', ".")))
        .update_while_editing(false);
    if widgets::sized(ui, [VALUE_WIDTH, 22.0], number).changed() || is_slid {
        *value = shown;
    }
}
