//! Each player's emblem: a portrait, or else a sign of its kind of mind. A genome's is a flower with a petal a gene.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, ecolor::HsvaGamma, vec2,
};

use super::{
    still,
    theme::{self, CORAL, GOLD, INK, LAPIS, NIGHT, SHELL, SKY},
    widgets,
};
use crate::{
    agents::{Mind, characters, ladder},
    app::Face,
    games::GameName,
    rules::{
        chance::{Draw, Seed},
        picture::Stone,
    },
    view::scene::picture::Picture,
};

/// A small piece that says which side is meant.
#[derive(Clone, Copy)]
pub struct Counter {
    pub stone: Stone,
    pub is_dotted: bool,
}

/// The counter lies on the rim.
pub fn show(ui: &mut Ui, face: Face, counter: Option<Counter>, width: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(width), Sense::hover());
    paint(ui.painter(), rect, face);
    if let Some(counter) = counter {
        paint_counter(ui.painter(), rect.max - Vec2::splat(0.14 * width), 0.19 * width, counter);
    }
}

/// An emblem, and beside it a name with a `badge` at the right, over whatever `details` adds.
pub fn profile(
    ui: &mut Ui,
    (face, counter): (Face, Option<Counter>),
    name: &str,
    badge: impl FnOnce(&mut Ui),
    details: impl FnOnce(&mut Ui),
) {
    ui.horizontal_top(|ui| {
        show(ui, face, counter, 48.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 24.0;
            widgets::line(ui, theme::title(name, 21.0), badge);
            details(ui);
        });
    });
}

/// The colours of one of the user's own agents. They come from its file's name, so that two agents
/// differ even where their genes do not.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Colours {
    ground: Color32,
    petals: [Color32; 2],
    /// One bit for each bead that may lie on the rim.
    beads: u16,
}

impl Colours {
    fn of(name: &str) -> Self {
        let mut stream = Seed(crc32fast::hash(name.as_bytes()).into()).stream();
        Self {
            beads: stream.below(1 << 12) as u16,
            ..Self::around(stream.fraction(), 0.3 + 0.4 * stream.fraction())
        }
    }

    /// `contrast` is how far round the circle of hues the first petals are from the ground.
    fn around(hue: f32, contrast: f32) -> Self {
        let colour = |turn: f32, s, v| HsvaGamma { h: (hue + turn).fract(), s, v, a: 1.0 }.into();
        Self {
            ground: colour(0.0, 0.75, 0.36),
            petals: [colour(contrast, 0.6, 1.0), colour(0.0, 0.3, 1.0)],
            beads: 0,
        }
    }
}

pub fn paint(painter: &Painter, rect: Rect, face: Face) {
    let Face::Agent(agent) = face else { return sign(painter, rect, face, None) };
    let name = characters::parts(&agent.name).map_or(&*agent.name, |(character, _)| character);
    let is_shipped =
        name != agent.name || GameName::ALL.iter().any(|game| game.facts().agents.contains(&name));
    if let Some(portrait) = Picture::portrait(name).filter(|_| is_shipped) {
        return still::paint_picture(painter, rect, portrait);
    }
    let colours = (!is_shipped).then(|| Colours::of(name));
    sign(painter, rect, Face::Mind(&agent.file.mind), colours);
    let Some(Colours { beads, petals, .. }) = colours else { return };
    for bead in (0..12u8).filter(|bead| beads >> bead & 1 == 1) {
        let place =
            rect.center() + 0.455 * rect.width() * Vec2::angled(TAU * f32::from(bead) / 12.0);
        painter.circle(place, 0.05 * rect.width(), petals[0], Stroke::new(0.8, INK));
    }
}

pub fn paint_tinted(painter: &Painter, rect: Rect, mind: &Mind, hue: f32) {
    sign(painter, rect, Face::Mind(mind), Some(Colours::around(hue, 0.0)));
}

fn sign(painter: &Painter, rect: Rect, face: Face, colours: Option<Colours>) {
    let (centre, radius) = (rect.center(), rect.width() / 2.0 - 1.0);
    let at = |x: f32, y: f32| centre + radius * vec2(x, y);
    let solid = |points: Vec<Pos2>, colour| Shape::convex_polygon(points, colour, Stroke::NONE);
    let petals_or = |usual| colours.map_or(usual, |colours| colours.petals);
    painter.circle(
        centre,
        radius,
        colours.map_or(NIGHT, |colours| colours.ground),
        Stroke::new(1.2, GOLD),
    );
    match face {
        Face::Agent(_) => paint(painter, rect, face),
        Face::Masked => {
            _ = painter.text(
                centre,
                Align2::CENTER_CENTER,
                "?",
                theme::display((1.4 * radius).round()),
                GOLD,
            )
        }
        Face::Bot => {
            painter.line_segment([at(0.0, -0.3), at(0.0, -0.58)], Stroke::new(0.08 * radius, SKY));
            painter.circle_filled(at(0.0, -0.62), 0.11 * radius, GOLD);
            painter.rect_filled(
                Rect::from_two_pos(at(-0.52, -0.32), at(0.52, 0.5)),
                0.18 * radius,
                SKY,
            );
            for eye in [-0.23, 0.23] {
                painter.circle_filled(at(eye, 0.0), 0.12 * radius, NIGHT);
            }
            painter
                .line_segment([at(-0.2, 0.29), at(0.2, 0.29)], Stroke::new(0.07 * radius, NIGHT));
        }
        Face::Person => {
            painter.circle_filled(at(0.0, -0.26), 0.27 * radius, SHELL);
            let shoulder = |step: u8| Vec2::angled(TAU * (0.5 + f32::from(step) / 24.0));
            painter.add(solid(
                (0..=12).map(shoulder).map(|arc| at(0.52 * arc.x, 0.56 + 0.46 * arc.y)).collect(),
                SHELL,
            ));
        }
        Face::Mind(Mind::Random) => {
            let corners = [at(0.0, -0.72), at(0.63, 0.38), at(-0.63, 0.38)];
            for (face, light) in [1.0, 0.45, 0.7].into_iter().enumerate() {
                painter.add(solid(
                    vec![centre, corners[face], corners[(face + 1) % 3]],
                    SKY.gamma_multiply(light),
                ));
            }
            painter.circle_filled(centre, 0.13 * radius, SHELL);
        }
        Face::Mind(Mind::Greedy) => {
            for (x, y) in [(-0.3, 0.24), (0.3, 0.24), (0.0, -0.28)] {
                painter.circle(at(x, y), 0.33 * radius, GOLD, Stroke::new(1.2, INK));
                painter.circle_stroke(at(x, y), 0.17 * radius, Stroke::new(1.0, INK));
            }
        }
        // A terminal's prompt.
        Face::Mind(Mind::Engine(_)) => {
            let stroke = Stroke::new(0.16 * radius, SKY);
            painter.line(vec![at(-0.52, -0.34), at(-0.12, 0.0), at(-0.52, 0.34)], stroke);
            painter
                .line_segment([at(0.06, 0.36), at(0.56, 0.36)], Stroke { color: GOLD, ..stroke });
        }
        // The eight-pointed star of Inanna.
        Face::Mind(Mind::Perfect | Mind::Solver(_)) => {
            for ray in (0..8u8).map(|ray| Vec2::angled(TAU * f32::from(ray) / 8.0)) {
                let (base, tip) = (0.2 * radius * ray.rot90(), centre + 0.86 * radius * ray);
                painter.add(solid(vec![centre + base, tip, centre - base], GOLD));
            }
            painter.circle(centre, 0.22 * radius, SHELL, Stroke::new(1.0, INK));
        }
        Face::Mind(Mind::Genome(genome)) => {
            flower(painter, centre, 0.9 * radius, genome.genes.split_at(8), petals_or([SKY, CORAL]))
        }
        Face::Mind(Mind::Rich(genome) | Mind::Styled { genes: genome, .. }) => {
            let sizes: Vec<_> = genome.genes.iter().map(|gene| gene.abs().sqrt()).collect();
            flower(
                painter,
                centre,
                0.9 * radius,
                (&sizes[16..28], &sizes[28..]),
                petals_or([GOLD, SKY]),
            );
        }
        Face::Mind(Mind::Weights(weights)) => {
            let genes = &weights.genome.genes[..weights.kind.layout().named];
            let largest =
                genes.iter().fold(f32::MIN_POSITIVE, |largest, gene| gene.abs().max(largest));
            let sizes: Vec<_> = genes.iter().map(|gene| (gene.abs() / largest).sqrt()).collect();
            let petals: Vec<_> = sizes.iter().copied().cycle().take(8).collect();
            flower(
                painter,
                centre,
                0.9 * radius,
                (&petals, sizes.get(8..).unwrap_or(&[])),
                petals_or([CORAL, GOLD]),
            );
        }
        Face::Mind(Mind::BySeats { two, .. }) => sign(painter, rect, Face::Mind(two), colours),
        Face::Mind(Mind::Shipped(shipped)) => {
            sign(painter, rect, Face::Mind(shipped.mind()), colours)
        }
        Face::Mind(Mind::Network(_) | Mind::BoardNetwork(_) | Mind::Distilled) => {
            network(painter, &at, radius, SKY)
        }
        Face::Mind(Mind::Search(_)) => network(painter, &at, radius, GOLD),
        Face::Mind(Mind::Values(_) | Mind::Patterns(_) | Mind::Staged(_)) => {
            for cell in 0..9u8 {
                let middle =
                    at(0.4 * (f32::from(cell % 3) - 1.0), 0.4 * (f32::from(cell / 3) - 1.0));
                painter.rect_filled(
                    Rect::from_center_size(middle, Vec2::splat(0.32 * radius)),
                    1,
                    if cell % 2 == 0 { SKY } else { SHELL },
                );
            }
        }
        Face::Mind(Mind::Fallible(errors)) => {
            ziggurat(painter, &at, ladder::rung_like(errors.sway.into()))
        }
        Face::Mind(mind @ Mind::TwoSeat { .. }) => {
            let (left, right) = rect.split_left_right_at_fraction(0.5);
            for (half, side) in [left, right].into_iter().zip(0..) {
                sign(
                    &painter.with_clip_rect(half.expand2(vec2(0.0, 1.0))),
                    rect,
                    Face::Mind(mind.playing(side)),
                    colours,
                );
            }
        }
    }
}

fn network(painter: &Painter, at: &impl Fn(f32, f32) -> Pos2, radius: f32, colour: Color32) {
    let layers = [(-0.55, &[-0.3, 0.3][..]), (0.02, &[-0.58, 0.0, 0.58]), (0.6, &[0.0])];
    let layers = layers.map(|(x, ys)| ys.iter().map(|&y| at(x, y)).collect::<Vec<_>>());
    for pair in layers.windows(2) {
        for (&from, &to) in pair[0].iter().flat_map(|from| pair[1].iter().map(move |to| (from, to)))
        {
            painter
                .line_segment([from, to], Stroke::new(0.05 * radius, SHELL.gamma_multiply(0.55)));
        }
    }
    layers
        .iter()
        .flatten()
        .for_each(|&unit| _ = painter.circle_filled(unit, 0.16 * radius, colour));
}

/// Of seven steps, gilded up to this one.
fn ziggurat(painter: &Painter, at: &impl Fn(f32, f32) -> Pos2, rung: usize) {
    for step in 0..7u8 {
        let (reach, floor) = (0.72 - 0.1 * f32::from(step), 0.56 - 0.185 * f32::from(step));
        let colour = if usize::from(step) <= rung { GOLD } else { LAPIS };
        painter.rect_filled(
            Rect::from_two_pos(at(-reach, floor), at(reach, floor - 0.15)),
            0,
            colour,
        );
    }
}

/// The genes that decide a character most get the big petals in front.
fn flower(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    (main, rest): (&[f32], &[f32]),
    colours: [Color32; 2],
) {
    let ring = |genes: &[f32], width: f32, colours: [Color32; 2]| {
        for (index, gene) in genes.iter().enumerate() {
            let out = radius * Vec2::angled(TAU * (index as f32 / genes.len() as f32 - 0.25));
            let length = 0.42 + 0.58 * gene;
            let outline =
                [(0.1, 0.0), (0.55, -1.0), (0.8, -0.75), (1.0, 0.0), (0.8, 0.75), (0.55, 1.0)];
            let points = outline.map(|(along, across)| {
                centre + length * (along * out + across * width * out.rot90())
            });
            painter.add(Shape::convex_polygon(points.into(), colours[index % 2], Stroke::NONE));
        }
    };
    ring(rest, 0.07, [SHELL.gamma_multiply(0.55); 2]);
    ring(main, 1.52 / main.len() as f32, colours);
    painter.circle_filled(centre, 0.15 * radius, GOLD);
}

pub fn paint_counter(painter: &Painter, centre: Pos2, radius: f32, counter: Counter) {
    let [face, dots] = counter.stone.face_and_dots();
    painter.circle(centre, radius, face, Stroke::new(1.0, dots));
    if !counter.is_dotted {
        return;
    }
    for (x, y) in [(0.0, 0.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        painter.circle_filled(centre + 0.36 * radius * vec2(x, y), 0.14 * radius, dots);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agents_that_are_saved_one_after_another_each_have_colours_of_their_own() {
        let all: Vec<_> = crate::storage::names::variations("my-champion")
            .take(200)
            .map(|name| Colours::of(&name))
            .collect();
        for (index, colours) in all.iter().enumerate() {
            assert!(
                all[..index]
                    .iter()
                    .all(|other| (other.ground, other.beads) != (colours.ground, colours.beads))
            );
        }
    }
}
