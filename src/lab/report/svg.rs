//! A chart as SVG that stands on its own, with a tooltip on each mark.

use super::html::escape;
use crate::wording::count;

const WIDTH: f64 = 900.0;
const PLOT_HEIGHT: f64 = 300.0;
const LEFT: f64 = 78.0;
const RIGHT: f64 = 24.0;
const KEY_ROW: f64 = 20.0;
pub const INK: &str = "#1c1208";
const FAINT: &str = "#e4e4e4";
const COLOURS: [&str; 8] =
    ["#28428c", "#c2481f", "#1a7a50", "#b07d0a", "#8a3fa0", "#1593b8", "#c23a78", "#5f5a52"];
const DASHES: [&str; 5] = ["none", "9 3", "2 3", "9 3 2 3", "5 5"];

pub fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

/// The attributes of a series' line. Dashes tell it from the others without colour.
fn pen(series: usize) -> String {
    let (colour, dashes) = (colour(series), DASHES[series % DASHES.len()]);
    format!(r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#)
}

fn label_at([x, y]: [f64; 2], degrees: i32, anchor: &str, text: &str) -> String {
    let (place, text) = (format!("translate({x:.1},{y:.1}) rotate({degrees})"), escape(text));
    format!(r#"<text transform="{place}" text-anchor="{anchor}">{text}</text>"#)
}

pub struct Axis {
    title: String,
    range: [f64; 2],
    is_logarithmic: bool,
    ticks: Vec<(f64, String)>,
    /// Whether its ticks are names, which are drawn slanted unless they are short.
    is_named: bool,
}

/// A short label for a tick on a logarithmic axis.
fn power_of_ten(power: u32) -> String {
    match power {
        ..6 => count(10u64.pow(power)),
        6..9 => format!("{} million", 10u64.pow(power - 6)),
        _ => format!("1e{power}"),
    }
}

impl Axis {
    /// A linear axis, whose range is widened to round numbers.
    pub fn linear(title: &str, [least, most]: [f64; 2], label: impl Fn(f64) -> String) -> Self {
        let rough = (most - least).max(1e-9) / 6.0;
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power >= rough).unwrap_or(10.0)
            * power;
        let steps = (least / step + 1e-6).floor() as i64..=(most / step - 1e-6).ceil() as i64;
        let range = [*steps.start(), *steps.end()].map(|index| index as f64 * step);
        let ticks = steps.map(|index| index as f64 * step).map(|at| (at, label(at))).collect();
        Self { title: title.into(), range, is_logarithmic: false, ticks, is_named: false }
    }

    pub fn percentages(title: &str, most: f64) -> Self {
        Self::linear(title, [0.0, most.max(0.06)], |value| format!("{:.0}%", 100.0 * value))
    }

    pub fn generations(last: f64) -> Self {
        Self::linear("Generation", [0.0, last.max(6.0)], |value| count(value as u64))
    }

    pub fn logarithmic(title: &str, [least, most]: [f64; 2]) -> Self {
        let first = (least.max(1.0).log10().floor() as u32).min(17);
        let powers = first..=(most.log10().ceil() as u32).clamp(first + 1, 18);
        let range = [*powers.start(), *powers.end()].map(f64::from);
        let ticks = powers.map(|power| (10f64.powi(power as i32), power_of_ten(power))).collect();
        Self { title: title.into(), range, is_logarithmic: true, ticks, is_named: false }
    }

    /// An axis of categories at 0, 1, 2 and so on.
    pub fn names(title: &str, names: impl Iterator<Item = String>) -> Self {
        let ticks: Vec<_> = (0u32..).map(f64::from).zip(names).collect();
        let range = [-0.6, ticks.len() as f64 - 0.4];
        Self { title: title.into(), range, is_logarithmic: false, ticks, is_named: true }
    }

    fn fraction(&self, value: f64) -> f64 {
        let value = if self.is_logarithmic { value.max(1.0).log10() } else { value };
        ((value - self.range[0]) / (self.range[1] - self.range[0])).clamp(0.0, 1.0)
    }
}

pub struct Chart {
    title: String,
    axes: [Axis; 2],
    marks: String,
    keys: Vec<(String, String)>,
}

impl Chart {
    pub fn new(title: String, x: Axis, y: Axis) -> Self {
        Self { title, axes: [x, y], marks: String::new(), keys: Vec::new() }
    }

    fn at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (x, y) = (self.axes[0].fraction(x), self.axes[1].fraction(y));
        [LEFT + (WIDTH - LEFT - RIGHT) * x, PLOT_HEIGHT * (1.0 - y)]
    }

    /// Adds a `polyline` or a `polygon` through the points.
    fn shape(
        &mut self,
        element: &str,
        points: impl IntoIterator<Item = [f64; 2]>,
        style: String,
        tip: &str,
    ) {
        let pixels = points.into_iter().map(|point| self.at(point));
        let points: String = pixels.map(|[x, y]| format!("{x:.1},{y:.1} ")).collect();
        self.mark(element, format!(r#"points="{points}" {style}"#), tip);
    }

    fn mark(&mut self, element: &str, attributes: String, tip: &str) {
        self.marks += &match tip {
            "" => format!("<{element} {attributes}/>\n"),
            _ => format!("<{element} {attributes}><title>{}</title></{element}>\n", escape(tip)),
        };
    }

    pub fn line(&mut self, series: usize, points: impl IntoIterator<Item = [f64; 2]>, tip: &str) {
        self.shape("polyline", points, pen(series), tip);
    }

    pub fn stroke(&mut self, colour: &str, width: f64, ends: [[f64; 2]; 2]) {
        self.shape("polyline", ends, format!(r#"stroke="{colour}" stroke-width="{width}""#), "");
    }

    /// Fills the area between a low and a high value at each x.
    pub fn area(&mut self, colour: &str, opacity: f64, spans: &[(f64, [f64; 2])], tip: &str) {
        let lower = spans.iter().map(|&(x, [low, _])| [x, low]);
        let upper = spans.iter().rev().map(|&(x, [_, high])| [x, high]);
        let style = format!(r#"fill="{colour}" fill-opacity="{opacity}""#);
        self.shape("polygon", lower.chain(upper), style, tip);
    }

    pub fn dot(&mut self, colour: &str, radius: f64, point: [f64; 2], tip: &str) {
        let [x, y] = self.at(point);
        let attributes = format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}""#);
        self.mark("circle", attributes, tip);
    }

    pub fn key_for_line(&mut self, series: usize, name: &str) {
        self.keys.push((format!(r#"<path d="M0,-4h28" {}/>"#, pen(series)), name.into()));
    }

    pub fn key_for_area(&mut self, colour: &str, opacity: f64, name: &str) {
        self.keys.push((format!(r#"<rect x="8" y="-10" width="20" height="12" fill="{colour}" fill-opacity="{opacity}"/>"#), name.into()));
    }

    pub fn key_for_dot(&mut self, colour: &str, name: &str) {
        self.keys
            .push((format!(r#"<circle cx="23" cy="-4" r="3.5" fill="{colour}"/>"#), name.into()));
    }

    /// The legend's SVG, and its height.
    fn legend(&self) -> (String, f64) {
        let (mut text, mut x, mut y) = (String::new(), LEFT, 0.0);
        for (symbol, name) in &self.keys {
            let width = 50.0 + 7.0 * name.chars().count() as f64;
            if y == 0.0 || x + width > WIDTH {
                (x, y) = (LEFT, y + KEY_ROW);
            }
            text += &format!(
                r#"<g transform="translate({x},{y})">{symbol}<text x="34">{}</text></g>"#,
                escape(name)
            );
            x += width;
        }
        (text, y)
    }

    /// The SVG of the grid, the ticks and the axes' titles, and the height that they need under the
    /// plot.
    fn scales(&self) -> (String, f64) {
        let ([x_axis, y_axis], mut text) = (&self.axes, String::new());
        for (value, label) in &y_axis.ticks {
            let (y, right) = (self.at([0.0, *value])[1], WIDTH - RIGHT);
            text += &format!(r#"<path d="M{LEFT},{y:.1}H{right}" stroke="{FAINT}"/>"#);
            text += &label_at([LEFT - 8.0, y + 4.0], 0, "end", label);
        }
        let longest = x_axis.ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
        let is_named = x_axis.is_named && longest > 3;
        for (value, label) in &x_axis.ticks {
            let (x, y) = (self.at([*value, 0.0])[0], PLOT_HEIGHT);
            if is_named {
                let name = label_at([x + 3.0, y + 9.0], -60, "end", label);
                text += &format!(r#"<g font-size="11.5">{name}</g>"#);
            } else {
                let overflows = x + 4.0 * label.len() as f64 > WIDTH;
                text += &format!(r#"<path d="M{x:.1},0V{y}" stroke="{FAINT}"/>"#);
                text +=
                    &label_at([x, y + 18.0], 0, if overflows { "end" } else { "middle" }, label);
            }
        }
        let centre = (LEFT + WIDTH - RIGHT) / 2.0;
        let below = if is_named { 40.0 + 5.6 * longest as f64 } else { 50.0 }.ceil();
        text += &label_at([centre, PLOT_HEIGHT + below - 12.0], 0, "middle", &x_axis.title);
        text += &label_at([22.0, PLOT_HEIGHT / 2.0], -90, "middle", &y_axis.title);
        text += &format!(
            r#"<path d="M{LEFT},0V{PLOT_HEIGHT}H{}" fill="none" stroke="{INK}"/>"#,
            WIDTH - RIGHT
        );
        (text, below)
    }

    pub fn finish(self) -> String {
        let ((legend, legend_height), (scales, below), title) =
            (self.legend(), self.scales(), escape(&self.title));
        let (top, marks) = (46.0 + legend_height, self.marks);
        let height = top + PLOT_HEIGHT + below;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}" role="img" aria-label="{title}" font-family="'Noto Sans', system-ui, sans-serif" font-size="13" fill="{INK}">
<rect width="100%" height="100%" fill="#ffffff"/>
<text x="{LEFT}" y="26" font-size="16" font-weight="bold">{title}</text>
<g transform="translate(0,30)">{legend}</g>
<g transform="translate(0,{top})">{scales}
{marks}</g>
</svg>
"##
        )
    }
}
