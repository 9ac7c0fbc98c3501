//! Pointing at the board, by mouse, touch or keys, and the preview of the move pointed at.
//!
//! The board is an egui layer under all the others, so it gets no click that is meant for them.

use bevy::prelude::{App, MessageReader, MessageWriter, OnExit, ResMut, Resource};
use bevy_egui::egui::{self, CursorIcon, Order, Pos2, Rect, Response, Sense, Ui, UiBuilder, vec2};

use super::{
    arrows::{self, nearest},
    labels::roll_place,
    marks::{Marks, PATH},
};
use crate::{
    app::{Intent, Mode, Phase, Picks, Refused},
    games::{Move, Position, Rules, list::Listed, ur::picture::cell_at},
    rules::{
        Game,
        picture::{Pictured, Spot},
    },
    session::Session,
    view::{
        scene::{dice::dice_place, pieces::Dragged},
        ui::{
            control_log,
            focus::confirms,
            shown::{Canvas, Shown},
            theme::{NIGHT, RED, SHELL},
            touch, widgets,
        },
    },
    wording::percent,
};

pub const LAYER: &str = "board";

pub fn plugin(app: &mut App) {
    app.init_resource::<Pointing>();
    app.add_systems(OnExit(Phase::Choosing), |mut pointing: ResMut<Pointing>| {
        *pointing = Pointing::default()
    });
}

#[derive(Resource, Default)]
pub struct Pointing {
    /// The target that the keys or a finger have selected, until the mouse moves.
    selected: Option<Spot>,
    /// Where the drag that is under way began.
    drag: Option<Spot>,
    pub refused: Option<Refused>,
    /// In Ur, each move's risk of capture where its counter stands, and where it would land.
    risks: Vec<(Move, [f64; 2])>,
    /// The risks of the move that is previewed.
    pub risk: Option<[f64; 2]>,
}

impl Pointing {
    pub fn has_selection(&self) -> bool {
        self.selected.is_some()
    }
    /// Whether a click is to be passed on. A finger cannot hover, so its first tap on one of several moves only shows it.
    fn settles(&mut self, completed: Option<Spot>, is_finger_choosing: bool) -> bool {
        self.refused = None;
        let is_new = is_finger_choosing && completed.is_some() && self.selected != completed;
        self.selected = completed.filter(|_| is_new);
        !is_new
    }
}

pub fn point(
    mut canvas: ResMut<Canvas>,
    (mut pointing, mut dragged): (ResMut<Pointing>, ResMut<Dragged>),
    shown: Shown,
    mut refusals: MessageReader<Refused>,
    mut intents: MessageWriter<Intent>,
) {
    pointing.refused = refusals.read().last().cloned().or(pointing.refused.take());
    let (current, layout) = (&*shown.current, &*shown.layout);
    dragged.0 = None;
    canvas.layer(LAYER, Order::Background, layout.stage, |ui| {
        let surface =
            ui.interact(layout.stage, ui.id().with("surface"), Sense::CLICK | Sense::DRAG);
        let marks = Marks { painter: &ui.painter().clone(), current, layout };
        intents.write_batch(match shown.mover.running_phase() {
            None if current.mode == Mode::Analysis && current.ur().is_some() => {
                edit(marks, &surface)
            }
            None if current.mode != Mode::Analysis => surface.clicked().then_some(Intent::Resume),
            Some(_) if !shown.mover.waits(current, &shown.preferences) => {
                (surface.clicked() || confirms(ui, true)).then_some(Intent::Skip)
            }
            Some(Phase::AwaitingRoll) if current.roll_command().is_some() => {
                offer_roll(ui, marks, &surface)
            }
            None | Some(Phase::Choosing) => {
                offer_moves(ui, marks, &surface, &shown.picks, (&mut pointing, &mut dragged))
            }
            Some(_) => None,
        });
    });
}

fn spot_under(Marks { current, layout, .. }: Marks, point: Pos2) -> Spot {
    current.rules().spot_at(layout.to_table(point).into())
}

/// On Ur's analysis board, a click on a square changes who stands there.
fn edit(marks: Marks, surface: &Response) -> Option<Intent> {
    let (rules, position) = marks.current.ur()?;
    let cell =
        cell_at(spot_under(marks, surface.interact_pointer_pos().filter(|_| surface.clicked())?))?;
    let edited = Session::from_position(
        Position::Ur(rules.with_next_on(&position, cell)?),
        Rules::Ur(rules),
    );
    Some(Intent::Analyse(edited.branch(0, marks.current.session().roll()).into()))
}

fn offer_roll(
    ui: &mut Ui,
    Marks { current, layout, .. }: Marks,
    surface: &Response,
) -> Option<Intent> {
    let (rules, seat) = (current.rules(), current.session().to_move());
    let squares = match rules.ur() {
        Some(_) if layout.is_turned() => vec2(0.6, 1.3),
        Some(_) => vec2(1.3, 0.5),
        None => vec2(1.0, 0.5),
    };
    let size = (squares * layout.unit).max(vec2(44.0, touch::target(ui, 32.0)));
    let centre = layout
        .stage
        .shrink2(size / 2.0 + vec2(4.0, 4.0))
        .clamp(layout.to_screen(roll_place(rules, seat)));
    let place = Rect::from_center_size(centre, size);
    let button = ui.scope_builder(UiBuilder::new().max_rect(place), |ui| {
        ui.spacing_mut().button_padding.x = 0.0;
        widgets::primary(ui, "Roll", size)
    });
    let pointer = surface.interact_pointer_pos().or(surface.hover_pos());
    let is_on_dice =
        pointer.is_some_and(|point| layout.to_table(point).distance(dice_place(rules, seat)) < 0.9);
    if is_on_dice {
        ui.set_cursor_icon(CursorIcon::PointingHand);
    }
    (button.inner.clicked() || (is_on_dice && surface.clicked()) || confirms(ui, true))
        .then_some(Intent::Roll)
}

fn offer_moves(
    ui: &mut Ui,
    marks: Marks,
    surface: &Response,
    picks: &Picks,
    (pointing, dragged): (&mut Pointing, &mut Dragged),
) -> Option<Intent> {
    let (rules, targets) = (marks.current.rules(), picks.targets());
    let pointer = surface.interact_pointer_pos().or(surface.hover_pos());
    let under = pointer.map(|point| spot_under(marks, point));
    let hovered = under
        .and_then(|spot| targets.iter().find(|spots| spots.contains(&spot)))
        .map(|spots| spots[0]);
    let is_touch = |event: &egui::Event| matches!(event, egui::Event::Touch { .. });
    let is_finger = ui.input(|input| input.any_touches() || input.events.iter().any(is_touch));
    if hovered.is_some() && !is_finger {
        ui.set_cursor_icon(CursorIcon::PointingHand);
        if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            (pointing.selected, pointing.refused) = (None, None);
        }
    }
    pointing.selected = pointing.selected.and_then(|spot| nearest(&targets, spot));
    if let Some(next) = arrows::steer(ui, &targets, pointing.selected.or(hovered), rules) {
        (pointing.selected, pointing.refused) = (Some(next), None);
    }
    // The press itself is noted, since a quick drag may be over by the time that egui calls it one.
    if surface.is_pointer_button_down_on() {
        pointing.drag =
            ui.input(|input| input.pointer.press_origin()).map(|point| spot_under(marks, point));
    }
    let handle =
        pointing.drag.and_then(|from| picks.handle_at(from)).filter(|&spot| is_taken(marks, spot));
    dragged.0 =
        handle.zip(pointer.filter(|_| surface.dragged()).map(|point| marks.layout.to_table(point)));
    let only = targets.first().map(|spots| spots[0]).filter(|_| targets.len() == 1);
    let pointed = dragged
        .0
        .map(|(spot, _)| spot)
        .filter(|_| picks.spots.is_empty())
        .or(pointing.selected)
        .or(hovered)
        .or(only);
    draw(ui, marks, picks, pointed, dragged.0.map(|(spot, _)| spot), pointing);
    if confirms(ui, true) {
        // Enter never plays a move that has not been shown, so with nothing selected it selects.
        pointing.selected = pointed.or(targets.last().map(|spots| spots[0]));
        return pointed.map(Intent::Pick);
    }
    match (pointing.drag.filter(|_| surface.drag_stopped() && handle.is_some()), under) {
        (Some(from), Some(to)) if from != to => Some(Intent::Drop(from, to)),
        (_, Some(spot)) if surface.clicked() || surface.drag_stopped() => {
            let completed = hovered.filter(|&spot| picks.completed_by(spot).is_some());
            pointing
                .settles(completed, is_finger && targets.len() > 1 && rules.has_dice())
                .then_some(Intent::Pick(spot))
        }
        _ => None,
    }
}

fn is_taken(marks: Marks, spot: Spot) -> bool {
    marks.current.rules().pieces(marks.current.position()).iter().any(|piece| piece.spot == spot)
}

fn draw(
    ui: &Ui,
    marks: Marks,
    picks: &Picks,
    pointed: Option<Spot>,
    carried: Option<Spot>,
    pointing: &mut Pointing,
) {
    let (current, rules) = (marks.current, marks.current.rules());
    let (previewed, pieces) =
        (pointed.and_then(|spot| picks.completed_by(spot)), rules.pieces(current.position()));
    for spot in picks.targets_after(carried).iter().map(|spots| spots[0]) {
        let name = rules.spot_name(current.session().to_move(), spot).unwrap_or_default();
        control_log::locate(ui, &format!("move {name}"), Rect::from_pos(marks.spot(spot)));
        if pointed == Some(spot) && previewed.is_none() {
            marks.ring(spot, SHELL);
        } else if pointed != Some(spot)
            && (!picks.spots.is_empty() || pieces.iter().all(|piece| piece.spot != spot))
        {
            marks.dot(spot, PATH);
        }
    }
    previewed.into_iter().for_each(|chosen| marks.path(chosen));
    match current.ur().filter(|_| current.shows_risks) {
        Some((ur, position)) if pointing.risks.is_empty() => {
            let risks = |chosen| {
                (
                    chosen,
                    [
                        ur.risk_on(&position, ur.own_move(chosen).from()),
                        ur.risk_after(&position, ur.own_move(chosen)),
                    ],
                )
            };
            pointing.risks = current.offered().into_iter().map(risks).collect();
        }
        Some(_) => {}
        None => pointing.risks.clear(),
    }
    pointing.risk =
        pointing.risks.iter().find(|(chosen, _)| Some(*chosen) == previewed).map(|risks| risks.1);
    for &(candidate, [_, landed]) in &pointing.risks {
        let (words, fill) =
            if landed > 0.0 { (percent(landed), RED) } else { ("Safe".into(), NIGHT) };
        marks.badge(marks.ends(candidate)[0], &words, fill);
    }
    previewed.into_iter().for_each(|chosen| marks.effect(chosen));
    // A longer reason goes under the board.
    if let Some(Refused(spot, why)) = pointing.refused.as_ref().filter(|_| rules.ur().is_some()) {
        marks.tag(*spot, why, NIGHT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finger_sees_a_move_before_it_plays_it_and_a_mouse_need_not() {
        let mut pointing = Pointing::default();
        let taps = [Some([0, 0]), Some([1, 0]), Some([1, 0]), None]
            .map(|spot| pointing.settles(spot, true));
        assert_eq!(taps, [false, false, true, true]);
        assert!(Pointing::default().settles(Some([0, 0]), false));
    }
}
