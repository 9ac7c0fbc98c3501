//! A small chart of values over games or moves, with both its axes.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, pos2,
    vec2,
};

use super::theme::{LAPIS, MUTED, NIGHT};

pub struct Chart {
    pub painter: Painter,
    response: Response,
    inside: Rect,
    numbers: RangeInclusive<usize>,
    range: [f64; 2],
}

/// The least of 1, 2 or 5 times a power of ten that goes into `end` at most `most` times.
pub fn round_step(end: u64, most: u64) -> u64 {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|step| end / step <= most).unwrap_or(end)
}

impl Chart {
    /// `unit` is what the `numbers` count, and `marks` name values within the `range`.
    pub fn new(
        ui: &mut Ui,
        height: f32,
        numbers: RangeInclusive<usize>,
        unit: &str,
        range: [f64; 2],
        marks: &[(f64, String)],
    ) -> Self {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
        let (painter, font) = (ui.painter_at(rect), FontId::proportional(11.5));
        let width =
            |words: &str| painter.layout_no_wrap(words.into(), font.clone(), MUTED).size().x;
        let gutter = marks.iter().map(|mark| width(&mark.1)).fold(width(unit), f32::max) + 8.0;
        let inside = Rect::from_min_max(rect.min + vec2(gutter, 9.0), rect.max - vec2(10.0, 22.0));
        let chart = Self { painter, response, inside, numbers, range };
        let label = |place, align, words: &str| {
            chart.painter.text(place, align, words, font.clone(), MUTED)
        };
        chart.painter.rect_filled(inside.expand(2.0), 3, NIGHT);
        for (value, words) in marks {
            let y = chart.at(0, *value).y;
            chart.painter.hline(inside.x_range(), y, Stroke::new(1.0, LAPIS));
            label(pos2(inside.left() - 7.0, y), Align2::RIGHT_CENTER, words);
        }
        label(pos2(inside.left() - 7.0, inside.bottom() + 6.0), Align2::RIGHT_TOP, unit);
        let step = round_step(*chart.numbers.end() as u64, 6) as usize;
        for number in chart.numbers.clone().filter(|number| number % step == 0 && *number > 0) {
            label(
                pos2(chart.at(number, 0.0).x, inside.bottom() + 6.0),
                Align2::CENTER_TOP,
                &number.to_string(),
            );
        }
        chart
    }

    fn span(&self) -> f32 {
        (self.numbers.end() - self.numbers.start()).max(1) as f32
    }

    pub fn at(&self, number: usize, value: f64) -> Pos2 {
        let height = ((value - self.range[0]) / (self.range[1] - self.range[0])).clamp(0.0, 1.0);
        let along = number.saturating_sub(*self.numbers.start()) as f32 / self.span();
        self.inside.lerp_inside(vec2(along, 1.0 - height as f32))
    }

    fn points(&self, values: impl IntoIterator<Item = f64>) -> Vec<Pos2> {
        self.numbers.clone().zip(values).map(|(number, value)| self.at(number, value)).collect()
    }

    /// With a dot at its end, which is all that there is of a line of one value.
    pub fn line(&self, values: impl IntoIterator<Item = f64>, colour: Color32) {
        let points = self.points(values);
        let segment =
            |ends: &[Pos2]| Shape::line_segment([ends[0], ends[1]], Stroke::new(1.6, colour));
        self.painter.extend(points.windows(2).map(segment));
        self.painter.extend(points.last().map(|&end| Shape::circle_filled(end, 3.0, colour)));
    }

    /// Fills what lies under the values.
    pub fn area(&self, values: impl IntoIterator<Item = f64>, colour: Color32) {
        let mut mesh = Mesh::default();
        for (top, index) in self.points(values).into_iter().zip((0..).step_by(2)) {
            mesh.colored_vertex(top, colour);
            mesh.colored_vertex(pos2(top.x, self.inside.bottom()), colour);
            if index > 0 {
                mesh.add_triangle(index - 2, index - 1, index);
                mesh.add_triangle(index - 1, index, index + 1);
            }
        }
        self.painter.add(mesh);
    }

    /// The number that is being clicked or dragged over.
    pub fn picked(&self) -> Option<usize> {
        let part =
            (self.response.interact_pointer_pos()?.x - self.inside.left()) / self.inside.width();
        Some(self.numbers.start() + (part.clamp(0.0, 1.0) * self.span()).round() as usize)
    }
}
