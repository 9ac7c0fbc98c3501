//! Pointing at the board, by mouse, touch or keys, and the preview of the move pointed at.
//!
//! The board is an egui layer under all the others, so it gets no click that is meant for them.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, CursorIcon, Key, Order, Painter, Sense, Stroke, Ui},
};

use super::{
    Canvas, Pass,
    theme::{self, GOLD, INK, LAPIS, NIGHT, RED, SHELL},
    widgets,
};
use crate::{
    game::{Intent, Phase, Screen, board::Counter, movement::Refused, table::Table, turn::Mover},
    rules::ur::{HAND, Move},
    view::{layout::Layout, scene::places},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Pointing>();
    app.add_systems(
        EguiPrimaryContextPass,
        point.run_if(in_state(Screen::Playing)).in_set(Pass::Board),
    );
    app.add_systems(OnExit(Phase::Choosing), |mut pointing: ResMut<Pointing>| {
        *pointing = default()
    });
}

#[derive(Resource, Default)]
struct Pointing {
    /// The move that the keys have selected.
    selected: Option<Move>,
    refused: Option<Refused>,
}

struct Board<'a> {
    table: &'a Table,
    layout: &'a Layout,
}

fn point(
    mut canvas: ResMut<Canvas>,
    mut pointing: ResMut<Pointing>,
    (table, layout): (Res<Table>, Res<Layout>),
    mover: Mover,
    mut refusals: MessageReader<Refused>,
    mut intents: MessageWriter<Intent>,
) {
    pointing.refused = refusals.read().last().copied().or(pointing.refused);
    let board = Board { table: &table, layout: &layout };
    canvas.layer("board", Order::Background, layout.stage, |ui| {
        let surface = ui.interact(layout.stage, ui.id().with("surface"), Sense::CLICK);
        intents.write_batch(if mover.is_person_in(Phase::AwaitingRoll) {
            board.offer_roll(ui, &surface)
        } else if mover.is_person_in(Phase::Choosing) {
            board.offer_moves(ui, &surface, &mut pointing).map(|from| Intent::Move { from })
        } else {
            (mover.running_phase().is_none() && surface.clicked()).then_some(Intent::Resume)
        });
    });
}

/// Space or Enter, unless a button has the keyboard. A key that is held down counts once.
fn confirms(ui: &Ui) -> bool {
    let is_press = |event: &egui::Event| {
        matches!(
            event,
            egui::Event::Key { key: Key::Space | Key::Enter, pressed: true, repeat: false, .. }
        )
    };
    ui.memory(|memory| memory.focused().is_none())
        && ui.input(|input| input.events.iter().any(is_press))
}

impl Board<'_> {
    fn offer_roll(&self, ui: &mut Ui, surface: &egui::Response) -> Option<Intent> {
        let (route, side) = (self.table.rules.route(), self.table.position.turn());
        let size = egui::vec2(1.3, 0.5) * self.layout.unit;
        let place =
            egui::Rect::from_center_size(self.layout.to_screen(places::sum(route, side)), size);
        let button = ui
            .scope_builder(egui::UiBuilder::new().max_rect(place), |ui| {
                widgets::primary(ui, "Roll", size)
            })
            .inner;
        let is_on_dice = surface.hover_pos().is_some_and(|point| {
            self.layout.to_table(point).distance(places::dice(route, side)) < 0.9
        });
        if is_on_dice {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
        (button.clicked() || (is_on_dice && surface.clicked()) || confirms(ui))
            .then_some(Intent::Roll)
    }

    /// Returns the square of the counter that was picked, whether or not it can move.
    fn offer_moves(
        &self,
        ui: &mut Ui,
        surface: &egui::Response,
        pointing: &mut Pointing,
    ) -> Option<u8> {
        let moves: Vec<Move> = self.table.moves()?.collect();
        for candidate in &moves {
            let spot = egui::Rect::from_pos(self.spot(candidate.from()));
            widgets::locate(ui, &format!("move {}", candidate.from()), spot);
        }
        let pointed = surface
            .interact_pointer_pos()
            .or(surface.hover_pos())
            .and_then(|point| self.counter_at(point, &moves));
        let hovered = moves.iter().copied().find(|candidate| Some(candidate.from()) == pointed);
        if hovered.is_some() {
            ui.set_cursor_icon(CursorIcon::PointingHand);
            if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                *pointing = default();
            }
        }
        if let Some(next) = step_by_keys(ui, &moves, pointing.selected.or(hovered)) {
            *pointing = Pointing { selected: Some(next), refused: None };
        }
        let shown = pointing.selected.or(hovered).or((moves.len() == 1).then(|| moves[0]));
        if let Some(shown) = shown {
            self.preview(ui.painter(), shown);
        }
        if let Some(Refused { from, obstacle }) = pointing.refused {
            self.tag(ui.painter(), from, &obstacle.to_string(), NIGHT);
        }
        if !confirms(ui) {
            return pointed.filter(|_| surface.clicked());
        }
        // With nothing selected yet, the key selects.
        pointing.selected = shown.or(moves.first().copied());
        shown.map(Move::from)
    }

    /// The mover's counter at a point, or the one that would land there.
    fn counter_at(&self, point: egui::Pos2, moves: &[Move]) -> Option<u8> {
        let (route, position) = (self.table.rules.route(), &self.table.position);
        let is_at = |square| {
            places::area(route, position.turn(), square).contains(self.layout.to_table(point))
        };
        let mut own =
            position.mover().squares().chain((position.mover().hand() > 0).then_some(HAND));
        own.find(|&square| is_at(square))
            .or_else(|| Some(moves.iter().find(|candidate| is_at(candidate.to()))?.from()))
    }

    /// Where the mover's counter on a square is, or would come to be.
    fn spot(&self, square: u8) -> egui::Pos2 {
        let position = &self.table.position;
        let slot = if square == HAND {
            position.mover().hand().saturating_sub(1)
        } else {
            position.mover().home()
        };
        self.layout.to_screen(places::counter(
            self.table.rules.route(),
            Counter { side: position.turn(), square, slot },
        ))
    }

    fn preview(&self, painter: &Painter, chosen: Move) {
        let (unit, effect) = (self.layout.unit, self.table.effect(chosen));
        let colour = if effect.captures {
            Color32::from_rgb(0xFF, 0x5A, 0x3C)
        } else {
            Color32::from_rgb(0xFF, 0xD0, 0x45)
        };
        let radius = unit * (places::COUNTER_WIDTH / 2.0 + 0.04);
        let mut path: Vec<_> =
            (chosen.from()..=chosen.to()).map(|square| self.spot(square)).collect();
        let (last, landing) = (path.len() - 1, self.spot(chosen.to()));
        for (end, neighbour) in [(0, 1), (last, last - 1)] {
            let inwards = (path[neighbour] - path[end]).normalized();
            path[end] += radius * inwards;
        }
        if !effect.captures {
            painter.circle_filled(landing, radius, colour.gamma_multiply(0.45));
        }
        // Dark under bright, to stand out from shell and from wood alike.
        for (width, colour) in [(0.095 * unit, INK), (0.055 * unit, colour)] {
            for leg in path.windows(2) {
                painter.line_segment([leg[0], leg[1]], Stroke::new(width, colour));
            }
            for &step in &path[1..last] {
                painter.circle_filled(step, 0.06 * unit + width / 2.0, colour);
            }
            painter.circle_stroke(landing, radius - width / 2.0, Stroke::new(width, colour));
        }
        match (effect.captures, effect.rolls_again, effect.comes_home) {
            (true, true, _) => self.tag(painter, chosen.to(), "Capture, and roll again", RED),
            (true, ..) => self.tag(painter, chosen.to(), "Capture", RED),
            (_, true, _) => self.tag(painter, chosen.to(), "Roll again", LAPIS),
            (.., true) => self.tag(painter, chosen.to(), "Home", LAPIS),
            _ => {}
        }
    }

    /// A label over a square, kept within the window.
    fn tag(&self, painter: &Painter, square: u8, text: &str, fill: Color32) {
        let words = painter.layout_no_wrap(text.into(), theme::bold(14.0), SHELL);
        let size = words.size() + egui::vec2(20.0, 8.0);
        let room = self.layout.stage.shrink2(size / 2.0 + egui::Vec2::splat(4.0));
        let centre =
            room.clamp(self.spot(square) - egui::vec2(0.0, 0.42 * self.layout.unit + size.y / 2.0));
        let label = egui::Rect::from_center_size(centre, size);
        painter.rect(label, 14, fill, Stroke::new(1.0, GOLD), egui::StrokeKind::Outside);
        painter.galley(centre - words.size() / 2.0, words, SHELL);
    }
}

/// The move that an arrow key steps to.
fn step_by_keys(ui: &Ui, moves: &[Move], current: Option<Move>) -> Option<Move> {
    let pressed =
        |keys: [Key; 2]| ui.input(|input| keys.into_iter().any(|key| input.key_pressed(key)));
    let index = moves.iter().position(|&candidate| Some(candidate) == current);
    if pressed([Key::ArrowRight, Key::ArrowUp]) {
        Some(moves[index.map_or(0, |index| (index + 1) % moves.len())])
    } else if pressed([Key::ArrowLeft, Key::ArrowDown]) {
        Some(moves[(index.unwrap_or(0) + moves.len() - 1) % moves.len()])
    } else {
        None
    }
}
