//! The tournament: who takes part, and the cross table.

use bevy_egui::egui::{Align2, FontId, Label, ProgressBar, Rect, ScrollArea, Sense, Ui, vec2};

use super::{
    common, form,
    state::{Entries, Lab, LabUi},
};
use crate::{
    agents::ladder::likeness,
    app::{
        Face,
        ga::{
            Control,
            tournament::{Request, Results},
        },
    },
    view::ui::{
        emblem, frames,
        theme::{self, CARD, GOLD, LAPIS, MUTED, NIGHT, RED, SHELL},
        widgets,
    },
    wording::{count, counted, percent, rate},
};

const ROW: f32 = 40.0;
const LEAD: usize = 4;

/// The widths of the columns.
#[derive(Clone, Copy)]
struct Columns {
    /// The place and the emblem, the name, the rating, and the wins, for which a small window has no room.
    lead: [f32; LEAD],
    cell: f32,
}

impl Columns {
    fn within(width: f32, entrants: usize) -> Self {
        let lead = if width < 700.0 { [52.0, 84.0, 80.0, 0.0] } else { [62.0, 196.0, 96.0, 62.0] };
        let cell = (width - lead.iter().sum::<f32>() - 8.0) / entrants as f32;
        Self { lead, cell: cell.clamp(27.0, 64.0).floor() }
    }

    fn width(self, column: usize) -> f32 {
        self.lead.get(column).copied().unwrap_or(self.cell)
    }

    fn part(self, row: Rect, column: usize) -> Rect {
        let left: f32 = (0..column).map(|before| self.width(before)).sum();
        Rect::from_min_size(row.min + vec2(left, 0.0), vec2(self.width(column), ROW))
    }
}

pub fn panel(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    if lab_ui.entries.game != lab.rules().game() {
        lab_ui.entries = Entries::of(lab.rules().game());
    }
    let has_table = lab.shown.solutions.of(lab.rules()).is_some();
    let mut all = lab.agents("Run's best");
    all.retain(|agent| has_table || !agent.file.mind.needs_table());
    let ticked = all.iter().filter(|agent| lab_ui.entries.names.contains(&agent.name));
    let (entered, size) = (ticked.clone().count() as u64, widgets::share(ui, 1, 40.0));
    if let Some(part) = lab.tournament.progress() {
        let cancels = widgets::button(ui, "Cancel", size).clicked();
        lab_ui.ask_if(cancels, Control::Tournament(Request::Cancel));
        ui.add(ProgressBar::new(part).desired_height(6.0).fill(GOLD));
    } else if widgets::primary_if(ui, entered > 1, "Play the tournament", size).clicked() {
        let files = ticked.cloned().collect();
        lab_ui.asked.push(Control::Tournament(Request::Begin(files, lab_ui.entries.games)));
    }
    frames::scrolling(ui, |ui| {
        let lengths = [20, 200, 2_000, 20_000, 100_000];
        widgets::choice(ui, "Games a pair", &mut lab_ui.entries.games, &lengths, count);
        form::planning(lab, lab_ui, |plan| form::rules(ui, plan));
        let heading = if entered > 1 { &counted(entered, "entrant") } else { "Tick two or more" };
        widgets::section(ui, heading);
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, file) in all.iter().map(|agent| (&agent.name, &agent.file)) {
            let mut is_in = lab_ui.entries.names.remove(name);
            ui.push_id(name, |ui| widgets::tick(ui, &mut is_in, &file.name, ""));
            lab_ui.entries.names.extend(is_in.then(|| name.clone()));
        }
    });
}

pub fn table(ui: &mut Ui, lab: &Lab) {
    let Some(results) = &lab.tournament.results else {
        let about = "Every entrant plays every other, changing seats on the same dice. The table shows who beats whom, beside each one's place on the ladder.";
        let next = if lab.tournament.progress().is_some() {
            "They are playing…"
        } else {
            "Tick the entrants, and press Play."
        };
        return common::introduction(ui, "Hold a tournament", about, next);
    };
    ui.label(theme::title("Standings", 30.0));
    let note = format!(
        "{} games a pair on {}, with seed {}. A cell is the row's wins against the column, in percent. Ratings are on the ladder's scale, with a 95% interval, and do not depend on who else has entered.",
        count(results.games),
        results.rules,
        results.seed,
    );
    ui.add(Label::new(theme::note(note)).wrap());
    let columns = Columns::within(ui.available_width(), results.standings.len());
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let widths = (0..LEAD + results.standings.len()).map(|column| columns.width(column));
        let size = vec2(widths.sum(), ROW);
        let (heading, _) = ui.allocate_exact_size(size, Sense::hover());
        let places = (1..=results.standings.len()).map(|place| place.to_string());
        for (column, title) in (2..).zip(["Rating".into(), "Wins".into()].into_iter().chain(places))
        {
            let (rect, font) = (columns.part(heading, column), theme::bold(13.0));
            ui.painter_at(rect).text(rect.center(), Align2::CENTER_CENTER, title, font, GOLD);
        }
        for place in 0..results.standings.len() {
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            if ui.is_rect_visible(rect) {
                row(ui, lab, rect, columns, results, place);
            }
        }
    });
}

fn row(ui: &mut Ui, lab: &Lab, rect: Rect, columns: Columns, results: &Results, place: usize) {
    let (player, painter) = (results.standings[place], ui.painter());
    let agent = &results.entrants[player];
    let (file, rating) = (&agent.file, lab.shown.strengths.rating(results.rules, agent));
    let plain = FontId::proportional(if columns.cell < 34.0 { 12.5 } else { 14.0 });
    let plainly = |rect: Rect, align: Align2, text: &str| {
        let at = align.pos_in_rect(&rect);
        painter.with_clip_rect(rect).text(at, align, text, plain.clone(), SHELL);
    };
    let [lead, name, points, wins] = [0, 1, 2, 3].map(|column| columns.part(rect, column));
    painter.rect_filled(lead.union(wins).shrink(1.0), 5, CARD);
    let [of_place, of_emblem] = [38.0, 19.0].map(|inset| lead.right_center() - vec2(inset, 0.0));
    painter.text(of_place, Align2::RIGHT_CENTER, place + 1, theme::bold(13.0), GOLD);
    let square = Rect::from_center_size(of_emblem, vec2(28.0, 28.0));
    emblem::paint(painter, square, Face::Agent(agent));
    let like =
        rating.map_or_else(|why| why.to_string(), |rating| likeness(results.rules, rating.points));
    let (upper, lower) = name.shrink2(vec2(0.0, 3.0)).split_top_bottom_at_fraction(0.54);
    plainly(upper, Align2::LEFT_CENTER, &file.name);
    painter.with_clip_rect(lower).text(
        lower.left_center(),
        Align2::LEFT_CENTER,
        like,
        FontId::proportional(11.5),
        MUTED,
    );
    let [of_points, of_margin] = [6.0, 10.0].map(|shift| points.center() + vec2(shift, 0.0));
    let (points, margin) = rating
        .map(|rating| (format!("{:.0}", rating.points), format!("±{:.0}", rating.margin)))
        .unwrap_or_default();
    painter.text(of_points, Align2::RIGHT_CENTER, points, theme::bold(14.0), SHELL);
    painter.text(of_margin, Align2::LEFT_CENTER, margin, FontId::proportional(12.0), MUTED);
    plainly(wins, Align2::CENTER_CENTER, &percent(results.played.win_rate(player)));
    for (column, &rival) in results.standings.iter().enumerate() {
        let rect = columns.part(rect, LEAD + column).shrink(1.0);
        let Some(duel) = results.played.between(player, rival) else { continue };
        let edge = 2.0 * duel.win_rate() as f32 - 1.0;
        let colour = if edge > 0.0 { LAPIS } else { RED };
        painter.rect_filled(rect, 5, NIGHT.lerp_to_gamma(colour, 0.2 + 0.8 * edge.abs()));
        plainly(rect, Align2::CENTER_CENTER, &format!("{:.0}", 100.0 * duel.win_rate()));
        ui.interact(rect, ui.id().with((player, rival)), Sense::hover()).on_hover_ui(|ui| {
            let (rival, rate) =
                (&results.entrants[rival].file.name, rate(duel.win_rate(), duel.interval()));
            ui.label(format!("{} beats {rival} in {rate}.", file.name));
        });
    }
}
