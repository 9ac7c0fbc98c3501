//! A small chart of fractions from 0 to 1, evenly spaced.

use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, vec2,
};

use super::theme::{LAPIS, MUTED, NIGHT};

pub struct Chart {
    pub painter: Painter,
    pub response: Response,
    inside: Rect,
    last: f32,
}

impl Chart {
    /// `labels` stand at the top and at the bottom.
    pub fn new(ui: &mut Ui, count: usize, labels: [&str; 2]) -> Self {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 112.0), Sense::CLICK | Sense::DRAG);
        let (painter, inside) = (ui.painter_at(rect), rect.shrink(6.0));
        painter.rect_filled(rect, 6, NIGHT);
        painter.hline(rect.x_range(), rect.center().y, Stroke::new(1.0, LAPIS));
        for (label, corner) in labels.into_iter().zip([Align2::LEFT_TOP, Align2::LEFT_BOTTOM]) {
            painter.text(
                corner.pos_in_rect(&inside),
                corner,
                label,
                FontId::proportional(12.0),
                MUTED,
            );
        }
        Self { painter, response, inside, last: count.saturating_sub(1).max(1) as f32 }
    }

    pub fn at(&self, index: usize, fraction: f64) -> Pos2 {
        self.inside
            .lerp_inside(vec2(index as f32 / self.last, 1.0 - fraction.clamp(0.0, 1.0) as f32))
    }

    pub fn line(&self, fractions: impl IntoIterator<Item = f64>, colour: Color32) {
        let points: Vec<_> = fractions
            .into_iter()
            .enumerate()
            .map(|(index, fraction)| self.at(index, fraction))
            .collect();
        self.painter.extend(
            points
                .windows(2)
                .map(|ends| Shape::line_segment([ends[0], ends[1]], Stroke::new(1.6, colour))),
        );
    }

    /// The index that is being clicked or dragged over.
    pub fn picked(&self) -> Option<usize> {
        let part =
            (self.response.interact_pointer_pos()?.x - self.inside.left()) / self.inside.width();
        Some((part.clamp(0.0, 1.0) * self.last).round() as usize)
    }
}
