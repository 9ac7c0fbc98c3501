//! Lines and tags drawn over the board: a move's path, a ring, a label, and a side's route in Ur.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::{
    app::CurrentGame,
    games::{
        Move,
        ur::{HAND, Side, picture::TRAY_HEIGHT},
    },
    rules::{
        Game,
        facts::Described,
        picture::{Change, Gesture, Kind, Pictured, Spot, changes},
    },
    view::{
        layout::Layout,
        ui::theme::{self, GOLD, INK, LAPIS, RED, SHELL},
    },
};

pub const PATH: Color32 = Color32::from_rgb(0xFF, 0xD0, 0x45);
pub const ATTACK: Color32 = Color32::from_rgb(0xFF, 0x5A, 0x3C);
const ROUTE: Color32 = Color32::from_rgb(0x5F, 0xE0, 0xD8);
/// A little wider than a piece, in squares.
const RADIUS: f32 = 0.41;

#[derive(Clone, Copy)]
pub struct Marks<'a> {
    pub painter: &'a Painter,
    pub current: &'a CurrentGame,
    pub layout: &'a Layout,
}

impl Marks<'_> {
    pub fn spot(&self, spot: Spot) -> Pos2 {
        self.layout.spot(self.current.rules(), spot)
    }

    /// Where the piece of one of the mover's moves sets off, and where it lands.
    pub fn ends(&self, chosen: Move) -> [Spot; 2] {
        let Gesture { clicks, route } =
            self.current.rules().gesture(self.current.position(), chosen);
        [clicks.first().map(|spots| spots[0]), route.last().copied()].map(Option::unwrap_or_default)
    }

    /// Dark under bright, to stand out on any square.
    fn outlined(&self, colour: Color32, draw: impl Fn(Stroke)) {
        [Stroke::new(0.095 * self.layout.unit, INK), Stroke::new(0.055 * self.layout.unit, colour)]
            .into_iter()
            .for_each(draw);
    }

    pub fn ring(&self, spot: Spot, colour: Color32) {
        self.outlined(colour, |stroke| {
            _ = self.painter.circle_stroke(self.spot(spot), RADIUS * self.layout.unit, stroke)
        });
    }

    pub fn dot(&self, spot: Spot, colour: Color32) {
        self.painter.circle(
            self.spot(spot),
            0.11 * self.layout.unit,
            colour,
            Stroke::new(1.5, INK),
        );
    }

    /// A move's way and its end, and the pieces that it would take, turn or shoot.
    pub fn path(&self, chosen: Move) {
        let (rules, position, unit) =
            (self.current.rules(), self.current.position(), self.layout.unit);
        let route = rules.gesture(position, chosen).route;
        let Some(&end) = route.last() else { return };
        let changes =
            changes(&rules.pieces(position), &route, &rules.pieces(&rules.play(position, chosen)));
        let lands_on_enemy = changes.iter().any(|change| matches!(*change, Change::Flies(from, piece) if from == end && piece.kind != Kind::Obstacle));
        let colour = if lands_on_enemy { ATTACK } else { PATH };
        if !lands_on_enemy {
            self.painter.circle_filled(self.spot(end), RADIUS * unit, colour.gamma_multiply(0.45));
        }
        self.line(if rules.is_upright() { &route[1..] } else { &route }, colour);
        for change in changes {
            match change {
                Change::Flips(_, piece) => self.dot(piece.spot, ATTACK),
                Change::Falls(piece) => self.ring(piece.spot, ATTACK),
                Change::Flies(from, piece) if piece.kind == Kind::Obstacle => {
                    self.line(&[from, piece.spot], ATTACK)
                }
                _ => {}
            }
        }
    }

    /// A move's way alone, in a colour of the caller's choice.
    pub fn way(&self, chosen: Move, colour: Color32) {
        let rules = self.current.rules();
        let route = rules.gesture(self.current.position(), chosen).route;
        if let Some(spots @ [_, ..]) = route.get(usize::from(rules.is_upright())..) {
            self.line(spots, colour);
        }
    }

    /// From the rim of the piece on the first spot to a ring round the last.
    fn line(&self, spots: &[Spot], colour: Color32) {
        let (mut points, last): (Vec<_>, _) =
            (spots.iter().map(|&spot| self.spot(spot)).collect(), spots.len() - 1);
        for (end, neighbour) in
            [(0, 1), (last, last.saturating_sub(1))].into_iter().filter(|_| last > 0)
        {
            let inwards = (points[neighbour] - points[end]).normalized();
            points[end] += RADIUS * self.layout.unit * inwards;
        }
        self.outlined(colour, |stroke| {
            points
                .windows(2)
                .for_each(|leg| _ = self.painter.line_segment([leg[0], leg[1]], stroke));
            for &step in points.iter().take(last).skip(1) {
                self.painter.circle_filled(
                    step,
                    0.06 * self.layout.unit + stroke.width / 2.0,
                    stroke.color,
                );
            }
        });
        self.ring(spots[last], colour);
    }

    /// An arrow from each square of a side's route to the next, which stops short of any counter.
    pub fn route(&self, side: Side) {
        let Some((rules, position)) = self.current.ur() else { return };
        let (route, unit) = (rules.route(), self.layout.unit);
        let centre = |square| bevy::math::Vec2::from(rules.place(rules.spot(side, square, 0)));
        let beside = |is_home, square| {
            let ([x, y], width) = rules.tray(side, is_home);
            let reach = (width - TRAY_HEIGHT) / 2.0;
            bevy::math::Vec2::new(centre(square).x.clamp(x - reach, x + reach), y)
        };
        let place = |square| match square {
            HAND => beside(false, 1),
            _ if square == route.home() => beside(true, square - 1),
            _ => centre(square),
        };
        let clearance = |square: u8| {
            let is_taken = position.army(side).stands_on(square)
                || position.army(side.other()).stands_on(route.enemy_number(square));
            if is_taken || route.cell(side, square).is_none() { 0.36 * unit } else { 0.0 }
        };
        for (width, colour) in [(0.085 * unit, INK), (0.045 * unit, ROUTE)] {
            for square in HAND..route.home() {
                let [from, to] = [square, square + 1].map(|end| self.layout.to_screen(place(end)));
                let ahead = (to - from).normalized();
                let line = [from + clearance(square) * ahead, to - clearance(square + 1) * ahead];
                self.painter.line_segment(line, Stroke::new(width, colour));
                self.painter.circle_filled(line[1], width / 2.0, colour);
                let (middle, size) = (to - 0.5 * unit * ahead, 0.07 * unit + width);
                let head = [
                    ahead,
                    0.85 * ahead.rot90() - 0.6 * ahead,
                    -0.85 * ahead.rot90() - 0.6 * ahead,
                ];
                let head = head.map(|corner| middle + size * corner);
                self.painter.add(Shape::convex_polygon(head.into(), colour, Stroke::NONE));
            }
        }
    }

    /// Says what a move with dice does, where it does more than move.
    pub fn effect(&self, chosen: Move) {
        let (rules, position, [_, end]) =
            (self.current.rules(), self.current.position(), self.ends(chosen));
        let after = rules.play(position, chosen);
        let rolls_again =
            rules.to_move(&after) == rules.to_move(position) && rules.outcome(&after).is_none();
        match (rules.has_dice() && rules.captures(position, chosen) > 0, rolls_again) {
            (true, true) => self.tag(end, "Capture, and roll again", RED),
            (true, false) => self.tag(end, "Capture", RED),
            (false, true) => self.tag(end, "Roll again", LAPIS),
            (false, false) if !rules.spots().contains(&end) => self.tag(end, "Home", LAPIS),
            (false, false) => {}
        }
    }

    /// A label over a square.
    pub fn tag(&self, spot: Spot, text: &str, fill: Color32) {
        self.plate(spot, -0.42, text, 14.0, fill);
    }

    /// A label that keeps within its own square.
    pub fn stamp(&self, spot: Spot, text: &str, fill: Color32) {
        let points = (1.45 * self.layout.unit / (text.len() + 2) as f32).clamp(8.0, 14.0);
        self.plate(spot, 0.0, text, points.floor(), fill);
    }

    /// A smaller label across a piece's foot.
    pub fn badge(&self, spot: Spot, text: &str, fill: Color32) {
        self.plate(spot, 0.2, text, 12.5, fill);
    }

    /// `offset` is in squares from the middle to the plate's near edge. It keeps within the stage.
    fn plate(&self, spot: Spot, offset: f32, text: &str, points: f32, fill: Color32) {
        let words = self.painter.layout_no_wrap(text.into(), theme::bold(points), SHELL);
        let size = words.size() + vec2(1.0, 0.4) * points;
        let room = self
            .layout
            .stage
            .shrink2((size / 2.0 + Vec2::splat(4.0)).min(self.layout.stage.size() / 2.0));
        let away =
            offset * self.layout.unit + f32::from(offset != 0.0) * offset.signum() * size.y / 2.0;
        let centre = room.clamp(self.spot(spot) + vec2(0.0, away));
        let plate = Rect::from_center_size(centre, size);
        self.painter.rect(plate, 14, fill, Stroke::new(1.0, GOLD), StrokeKind::Outside);
        self.painter.galley(centre - words.size() / 2.0, words, SHELL);
    }
}
