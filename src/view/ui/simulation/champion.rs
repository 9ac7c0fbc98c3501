//! The card of an agent that the lab has made, to save or to play.

use bevy_egui::egui::{Align, Frame, Label, Layout, Margin, TextEdit, Ui, vec2};

use super::state::{Cell, Lab, LabUi, Tab};
use crate::{
    agents::{
        AgentFile, Mind, Name,
        ladder::{Rating, likeness},
    },
    app::{
        Face, Unrated,
        ga::{Control, Run, Status, adoption, editor},
    },
    games::Rules,
    view::ui::{
        emblem, strength,
        theme::{self, CARD, MUTED, ROUND, SHELL},
        touch, widgets,
    },
    wording::count,
};

const ACTIONS_WIDTH: f32 = 436.0;

pub struct Card<'a> {
    pub mind: &'a Mind,
    pub rules: Rules,
    /// The subject of the headline, such as `The champion`.
    pub who: &'a str,
    pub rating: Result<Rating, Unrated>,
    /// Whether the rating is about to be replaced.
    pub is_stale: bool,
    /// What follows the rating in the small print.
    pub remark: String,
    /// How it plays.
    pub sentence: &'a str,
    pub play: &'a str,
    pub default_name: &'a str,
    pub can_edit: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Play,
    Save,
    Enter,
    Edit,
}

/// The cell of the map that has been clicked, or else the run's champion.
pub fn show(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi, run: &Run) {
    lab_ui.cell.take_if(|cell| cell.run != run.started);
    let Some(offered) = run.offered() else { return };
    let (rules, cell) = (run.config.rules, lab_ui.cell.as_ref());
    let file = match cell {
        Some(Cell { place, elite, .. }) => run.config.style(*place, elite, elite.born),
        None => AgentFile { name: Name::trimmed("My champion"), ..run.config.champion(offered) },
    };
    // A champion that is about to be replaced is not worth a close measurement.
    let close = (cell.is_some() || run.stands_still())
        .then(|| lab.shown.strengths.profile(rules, &file.mind));
    let close = close.unwrap_or(Err(Unrated::Measuring));
    let rough = run.curve.up_to(offered.number).filter(|_| cell.is_none());
    let profile = close.or_else(|why| rough.map(|(_, profile)| profile).ok_or(why));
    let remark = match (cell, run.best(), rough) {
        (Some(_), ..) => "from the map".into(),
        (_, Some(best), _) if best == offered.number => {
            format!("the run's best on fresh games, from generation {}", count(best))
        }
        _ if run.status != Status::Running && !run.stands_still() => {
            "the run's best is being sought…".into()
        }
        (.., Some((measured, _))) if close.is_err() => format!("in generation {}", count(measured)),
        _ => format!("in generation {}", count(offered.number)),
    };
    let card = Card {
        mind: &file.mind,
        rules,
        who: if cell.is_some() { "This style" } else { "The champion" },
        rating: profile.map(|profile| profile.rating),
        is_stale: false,
        remark,
        sentence: if cell.is_some() {
            &file.about
        } else {
            profile.map_or("", |profile| &profile.lessons)
        },
        play: "Play against it",
        default_name: &file.name,
        can_edit: true,
    };
    if let Some((choice, name)) = card.show(ui, &mut lab_ui.names[0]) {
        act_on(lab_ui, choice, AgentFile { name, ..file }, lab.rules_for(rules));
    }
}

pub fn act_on(lab_ui: &mut LabUi, choice: Choice, file: AgentFile, rules: Rules) {
    match choice {
        Choice::Play => {
            lab_ui.asked.push(Control::Adopt(adoption::Request::Play(file.into(), rules)))
        }
        Choice::Save => lab_ui.asked.push(Control::Adopt(adoption::Request::Save(file.into()))),
        Choice::Enter => {
            lab_ui.asked.push(Control::Adopt(adoption::Request::Enter(file.into(), rules)))
        }
        Choice::Edit => {
            lab_ui.tab = Tab::Editor;
            let load = editor::Draft::of(&file).map(editor::Request::Load);
            lab_ui.asked.extend(load.map(Control::Editor));
        }
    }
}

impl Card<'_> {
    pub fn show(&self, ui: &mut Ui, typed: &mut String) -> Option<(Choice, Name)> {
        let card = |ui: &mut Ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 4.0;
            let is_wide = ui.available_width() > 1.95 * ACTIONS_WIDTH;
            let width = ui.available_width() - 64.0 - if is_wide { ACTIONS_WIDTH } else { 0.0 };
            let beside = ui.horizontal(|ui| {
                self.summary(ui, width);
                is_wide.then(|| self.actions(ui, Some(typed), ACTIONS_WIDTH))
            });
            let choice = beside.inner.unwrap_or_else(|| {
                let width = ui.available_width();
                if width >= ACTIONS_WIDTH - 40.0 {
                    return ui.horizontal(|ui| self.actions(ui, Some(typed), width)).inner;
                }
                let named = self.name_field(ui, typed, width);
                ui.horizontal(|ui| self.actions(ui, None, width)).inner.or(named)
            });
            // The room is kept while the sentence comes and goes, so that the plots hold still.
            ui.scope(|ui| {
                ui.set_min_height(if is_wide { 40.0 } else { 60.0 });
                widgets::paragraph(ui, self.sentence);
            });
            choice
        };
        let frame = Frame::new().fill(CARD).corner_radius(ROUND);
        let choice = frame.inner_margin(Margin::symmetric(12, 8)).show(ui, card).inner?;
        Some((choice, typed.parse().unwrap_or_else(|_| Name::trimmed(self.default_name))))
    }

    fn summary(&self, ui: &mut Ui, width: f32) {
        emblem::show(ui, Face::Mind(self.mind), None, 48.0);
        ui.vertical(|ui| {
            ui.set_max_width(width);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(2.0);
            let (headline, details) = match self.rating {
                Ok(Rating { points, margin }) => (
                    format!("{} is {}", self.who, likeness(self.rules, points)),
                    format!("Rated {points:.0} ±{margin:.0}"),
                ),
                Err(why) => (self.who.into(), why.to_string()),
            };
            let colour = if self.is_stale { MUTED } else { SHELL };
            let size = (width / 20.0).clamp(15.0, 21.0).floor();
            ui.add(Label::new(theme::title(headline, size).color(colour)).truncate());
            let details = if self.remark.is_empty() {
                details
            } else {
                format!("{details} · {}", self.remark)
            };
            let details = ui.add(Label::new(theme::note(details)).truncate());
            if let Ok(rating) = self.rating {
                details.on_hover_text(strength::explained(self.rules, rating));
            }
        });
    }

    /// Enter in it saves the agent.
    fn name_field(&self, ui: &mut Ui, typed: &mut String, width: f32) -> Option<Choice> {
        let field = TextEdit::singleline(typed).hint_text(self.default_name).char_limit(60);
        let field = widgets::sized(ui, [width, 32.0], field.margin(touch::field_margin(ui)));
        widgets::is_entered(&widgets::register(ui, "name", field)).then_some(Choice::Save)
    }

    /// Without `typed`, the name has a line of its own.
    fn actions(&self, ui: &mut Ui, typed: Option<&mut String>, width: f32) -> Option<Choice> {
        let row = |ui: &mut Ui| {
            let right = ui.max_rect().right();
            let others = if self.can_edit { 190.0 } else { 130.0 };
            let play_width = if typed.is_some() { 126.0 } else { width - others };
            let plays = widgets::primary(ui, self.play, vec2(play_width, 32.0)).clicked();
            let edits = self.can_edit && widgets::button(ui, "Edit", vec2(52.0, 32.0)).clicked();
            let enters = widgets::button(ui, "Arena", vec2(58.0, 32.0));
            let enters = enters
                .on_hover_text("Send it to a server, to be ranked against other people's agents")
                .clicked();
            let saves = widgets::button(ui, "Save", vec2(56.0, 32.0)).clicked();
            let rest = width - (right - ui.cursor().right());
            let entered = typed.and_then(|typed| self.name_field(ui, typed, rest)).is_some();
            [
                (plays, Choice::Play),
                (edits, Choice::Edit),
                (enters, Choice::Enter),
                (saves || entered, Choice::Save),
            ]
            .into_iter()
            .find_map(|(is_chosen, choice)| is_chosen.then_some(choice))
        };
        ui.with_layout(Layout::right_to_left(Align::Center), row).inner
    }
}
