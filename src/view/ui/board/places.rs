//! Where a bar has its players, its words and its tools, in each shape of window.

use bevy_egui::egui::Rect;

use crate::view::layout::{BAR_HEIGHT, Layout, Shape, TOOLS_HEIGHT};

const PLATE_WIDTH: f32 = 206.0;
pub const EMBLEM_WIDTH: f32 = 52.0;
const TOOL_WIDTH: f32 = 56.0;
pub const GAP: f32 = 5.0;
const LINE: f32 = BAR_HEIGHT - 8.0;

pub struct Places {
    pub plates: Rect,
    pub words: Rect,
    pub tools: Rect,
}

impl Places {
    /// All on one line, from left to right.
    fn in_line(bar: Rect, plates_width: f32, tools: usize) -> Self {
        let tools_width = tools as f32 * (TOOL_WIDTH + GAP);
        let plates = bar.with_max_x(bar.left() + plates_width.min(bar.width() - tools_width));
        let words = bar
            .with_min_x(plates.right() + GAP)
            .with_max_x(bar.right() - plates.width().max(tools_width) - GAP);
        Self { plates, words, tools: bar.with_min_x(bar.right() - tools_width + GAP) }
    }

    pub fn of_top_bar(layout: &Layout, plates: usize, tools: usize) -> Self {
        let bar = layout.top_bar;
        match layout.shape {
            Shape::Wide | Shape::Tall => Self::in_line(bar, plates as f32 * PLATE_WIDTH, tools),
            Shape::Low => {
                let (tools, plates) = bar.split_top_bottom_at_y(bar.bottom() - LINE);
                Self { plates, words: Rect::NOTHING, tools: tools.with_max_y(tools.bottom() - 6.0) }
            }
        }
    }

    /// Whether the tools under the board have a line to themselves.
    pub fn has_line_of_tools(layout: &Layout) -> bool {
        layout.bottom_bar.height() > LINE + TOOLS_HEIGHT - 1.0
    }

    /// `lines` is how many the tools need in a column.
    pub fn of_bottom_bar(layout: &Layout, tools: usize, lines: f32) -> Self {
        let bar = layout.bottom_bar;
        let plate_width = if layout.has_short_bars() { EMBLEM_WIDTH } else { PLATE_WIDTH };
        match (layout.shape, Self::has_line_of_tools(layout)) {
            (Shape::Low, false) => Self { plates: Rect::NOTHING, words: bar, tools: Rect::NOTHING },
            (_, false) => Self::in_line(bar, plate_width, tools),
            (Shape::Low, true) => {
                let (upper, tools) = bar.split_top_bottom_at_y(bar.bottom() - lines * TOOLS_HEIGHT);
                let (words, plates) = upper.split_top_bottom_at_y(upper.bottom() - LINE);
                Self {
                    plates,
                    words: words.with_min_y(words.top() + 6.0),
                    tools: tools.with_min_y(tools.top() + 6.0),
                }
            }
            (_, true) => {
                let (line, tools) = bar.split_top_bottom_at_y(bar.top() + LINE);
                let Self { plates, words, .. } = Self::in_line(line, plate_width, 0);
                let words =
                    if layout.has_short_bars() { words.with_max_x(bar.right()) } else { words };
                Self { plates, words, tools: tools.with_min_y(tools.top() + 6.0) }
            }
        }
    }
}
