//! Divides the window between the panel, the two bars and the board.

use std::f32::consts::FRAC_PI_2;

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::egui::{Pos2, Rect, pos2, vec2};

use super::{
    order::Show,
    ui::pages::{BannerShown, Journal, Pages, ResultInPanel},
};
use crate::{
    app::{Busy, CurrentGame, Mode, Pause, Preferences, Screen},
    games::Rules,
    rules::picture::Spot,
};

pub const BAR_HEIGHT: f32 = 60.0;
/// A line of tools, where those do not share a bar's line.
pub const TOOLS_HEIGHT: f32 = 50.0;
const COLUMN_WIDTH: f32 = 228.0;
const BANNER_HEIGHT: f32 = 104.0;
const SLIDE_SECONDS: f32 = 0.25;
/// The least room for the lab's controls and results side by side.
pub const SMALL_WINDOW: Vec2 = Vec2::new(800.0, 600.0);
/// In a larger window the interface grows.
const LARGE_WINDOW: Vec2 = Vec2::new(1366.0, 768.0);
/// Text is never so large that the window has fewer points than this.
const FEWEST_POINTS: Vec2 = Vec2::new(320.0, 300.0);
/// Under this many points, a panel at the side covers the board and the bars hold less.
const NARROW: f32 = 700.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(Layout::new(SMALL_WINDOW, 1.0, Rules::default(), Pose::TITLE));
    app.add_systems(Update, divide.in_set(Show::Layout));
}

/// Exists while a loading page hides the window, when nothing need slide into place.
#[derive(Resource)]
pub struct IsCovered;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// The bars are over and under the board, and the panel is on the left.
    Wide,
    /// The panel is a sheet that rises from the bottom, and Ur's board stands upright.
    Tall,
    /// A phone on its side. The bars make a column on the right, and leave the board all the height.
    Low,
}

/// Each part runs from 0 to 1.
#[derive(Clone, Copy, Default, PartialEq)]
struct Pose {
    panel: f32,
    /// Whether the panel holds a menu, and not something that goes with the board.
    menu: f32,
    /// Whether that is one of the menu's later pages, which are longer.
    page: f32,
    title: f32,
    lesson: f32,
    banner: f32,
    /// The part of a quarter turn that the board has made.
    turn: f32,
}

impl Pose {
    const TITLE: Self =
        Self { panel: 1.0, menu: 1.0, page: 0.0, title: 1.0, lesson: 0.0, banner: 0.0, turn: 0.0 };

    fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            panel: join(self.panel, other.panel),
            menu: join(self.menu, other.menu),
            page: join(self.page, other.page),
            title: join(self.title, other.title),
            lesson: join(self.lesson, other.lesson),
            banner: join(self.banner, other.banner),
            turn: join(self.turn, other.turn),
        }
    }
}

/// In egui's points.
#[derive(Resource)]
pub struct Layout {
    /// Logical pixels a point.
    pub zoom: f32,
    pub shape: Shape,
    pub window: Rect,
    /// Out of the window while it is closed.
    pub panel: Rect,
    /// The board and its two bars.
    pub stage: Rect,
    /// All of the table that must be in sight.
    pub board: Rect,
    pub title: Rect,
    pub top_bar: Rect,
    pub bottom_bar: Rect,
    /// The width of a square.
    pub unit: f32,
    /// Logical pixels a square, with the panel closed.
    pub resolution: f32,
    /// From the table to the screen.
    rotation: Rot2,
    pose: Pose,
}

impl Shape {
    fn of(size: Vec2) -> Self {
        match size {
            // A window that is nearly square shows more of a panel at its side, if it has the width.
            _ if size.y > size.x * if size.x < 560.0 { 1.0 } else { 1.15 } => Self::Tall,
            _ if size.y < 480.0 && size.x >= 560.0 => Self::Low,
            _ => Self::Wide,
        }
    }

    /// The panel, and the stage that it leaves.
    fn panel(self, window: Rect, pose: Pose) -> (Rect, Rect) {
        let (width, height) = (window.width(), window.height());
        if self == Self::Tall {
            let for_menu =
                (height - 150.0).clamp(0.6 * height.min(900.0), 560f32.lerp(680.0, pose.page));
            let sheet = (0.47 * height).lerp(for_menu, pose.menu).round();
            let edge = (height - sheet * pose.panel).round();
            return (window.with_min_y(edge).with_max_y(edge + sheet), window.with_max_y(edge));
        }
        let side = match self {
            _ if width < NARROW => width,
            Self::Low => 360.0,
            _ => (0.3 * width).clamp(330.0, 390.0).round(),
        };
        let edge = (side * pose.panel).round();
        let stage = window.with_min_x(if width < NARROW { 0.0 } else { edge });
        (window.with_min_x(edge - side).with_max_x(edge), stage)
    }

    /// The room over the board, under it and on its right.
    fn margins(self, stage: Rect, window: Rect, pose: Pose) -> [f32; 3] {
        let title = (0.2 * stage.width()).min(0.24 * window.height()) * pose.title;
        match self {
            Self::Wide => [
                BAR_HEIGHT * (1.0 - pose.title) + title + 56.0 * pose.lesson,
                BAR_HEIGHT.lerp(20.0, pose.title),
                0.0,
            ],
            Self::Tall => {
                let (bars, is_closed) = (1.0 - pose.menu * pose.panel, 1.0 - pose.panel);
                let banner = BANNER_HEIGHT.min(0.24 * stage.height()) * pose.banner;
                let top = BAR_HEIGHT + 84.0 * pose.lesson + banner;
                let bottom = BAR_HEIGHT + TOOLS_HEIGHT * is_closed * (1.0 - pose.lesson);
                [top * bars + title, 6f32.lerp(bottom, bars), 0.0]
            }
            Self::Low => [title, 10.0 * pose.title, COLUMN_WIDTH * (1.0 - pose.title)],
        }
    }

    /// In squares. Where room is short, only Ur's board keeps a margin round its frame.
    fn extent(self, rules: Rules) -> Vec2 {
        Vec2::from(rules.extent())
            + match (self, rules.ur()) {
                (Self::Wide, _) => Vec2::ZERO,
                (_, Some(_)) => Vec2::new(0.0, 0.1),
                (Self::Tall, None) => Vec2::new(-1.1, 0.2),
                (Self::Low, None) => Vec2::new(0.0, if rules.is_upright() { 0.0 } else { -0.4 }),
            }
    }
}

impl Layout {
    fn new(pixels: Vec2, text_scale: f32, rules: Rules, pose: Pose) -> Self {
        // A minimised window can have no size.
        let pixels = pixels.max(SMALL_WINDOW / 8.0);
        let sides = Vec2::new(pixels.max_element(), pixels.min_element());
        let wanted = (sides / LARGE_WINDOW).min_element().max(1.0) * text_scale;
        let zoom = wanted.min((pixels / FEWEST_POINTS).min_element());
        let (shape, size) = (Shape::of(pixels / zoom), pixels / zoom);
        let window = Rect::from_min_max(Pos2::ZERO, pos2(size.x, size.y));
        let eased = pose.zip(pose, |part, _| EaseFunction::SmoothStep.sample_clamped(part));
        let (panel, stage) = shape.panel(window, eased);
        let [top, bottom, right] = shape.margins(stage, window, eased);
        let room = Rect::from_min_max(stage.min + vec2(0.0, top), stage.max - vec2(right, bottom));
        let (rotation, lying) = (Rot2::radians(FRAC_PI_2 * eased.turn), shape.extent(rules));
        let extent = rotation.cos.abs() * lying + rotation.sin.abs() * lying.yx();
        let unit = (Vec2::new(room.width(), room.height()) / extent).min_element().max(1.0);
        let board = Rect::from_center_size(room.center(), unit * vec2(extent.x, extent.y));
        let width = ((extent.x - 0.56) * unit).max(860.0).min(stage.width() - 20.0);
        let band = Rect::from_center_size(board.center(), vec2(width, board.height()));
        let title = band.with_min_y(board.top() - top + 4.0).with_max_y(board.top() - 4.0);
        let under = |edge: f32| band.with_min_y(edge + 4.0).with_max_y(edge + bottom - 4.0);
        let (top_bar, bottom_bar) = match shape {
            Shape::Wide => (title, under(board.bottom())),
            // The bars keep to the edges, and so the tools are under the thumb.
            Shape::Tall => {
                let height = BAR_HEIGHT + 84.0 * eased.lesson;
                (band.with_min_y(4.0).with_max_y(height - 4.0), under(room.bottom()))
            }
            Shape::Low => {
                let column = stage.with_min_x(room.right()).with_max_x(room.right() + COLUMN_WIDTH);
                let column = column.shrink(6.0);
                let height =
                    (BAR_HEIGHT + TOOLS_HEIGHT - 8.0).lerp(column.height() - 84.0, eased.lesson);
                let edge = column.top() + height;
                (column.with_max_y(edge), column.with_min_y(edge + 6.0))
            }
        };
        let closed = match shape {
            Shape::Wide => (size - 2.0 * BAR_HEIGHT * Vec2::Y) / lying,
            Shape::Tall => size / Vec2::new(lying.min_element(), lying.max_element()),
            Shape::Low => (size - COLUMN_WIDTH * Vec2::X) / lying,
        };
        let resolution = closed.min_element() * zoom;
        Self {
            zoom,
            shape,
            window,
            panel,
            stage,
            board,
            title,
            top_bar,
            bottom_bar,
            unit,
            resolution,
            rotation,
            pose,
        }
    }

    /// The pose with Ur's board turned or not, whichever makes it the larger.
    fn best_turn(pixels: Vec2, text_scale: f32, rules: Rules, pose: Pose) -> Pose {
        let [lying, turned] =
            [0.0, 1.0].map(|turn| Self::new(pixels, text_scale, rules, Pose { turn, ..pose }));
        let turns = rules.ur().is_some() && lying.shape == Shape::Tall && turned.unit > lying.unit;
        if turns { turned.pose } else { lying.pose }
    }

    pub fn to_screen(&self, place: Vec2) -> Pos2 {
        let turned = self.rotation * place;
        self.board.center() + self.unit * vec2(turned.x, -turned.y)
    }

    /// The middle of a spot of the board.
    pub fn spot(&self, rules: Rules, spot: Spot) -> Pos2 {
        self.to_screen(rules.place(spot).into())
    }

    pub fn to_table(&self, point: Pos2) -> Vec2 {
        let offset = (point - self.board.center()) / self.unit;
        self.rotation.inverse() * Vec2::new(offset.x, -offset.y)
    }

    /// The rotation of whatever is to stay upright on the screen while the board turns.
    pub fn attitude(&self) -> Quat {
        Quat::from_rotation_z(-self.rotation.as_radians())
    }

    pub fn is_turned(&self) -> bool {
        self.pose.turn > 0.5
    }

    pub fn is_panel_in_sight(&self) -> bool {
        self.pose.panel > 0.0
    }

    /// Whether the panel, when it is open, hides the board.
    pub fn is_narrow(&self) -> bool {
        self.window.width() < NARROW && self.shape != Shape::Tall
    }

    pub fn is_board_hidden(&self) -> bool {
        self.is_narrow() && self.is_panel_in_sight()
    }

    pub fn has_bars(&self) -> bool {
        let is_under_menu = self.shape == Shape::Tall && self.pose.menu * self.pose.panel > 0.5;
        self.pose.title <= 0.5 && !is_under_menu
    }

    pub fn has_short_bars(&self) -> bool {
        self.stage.width() < NARROW || self.shape == Shape::Low
    }

    /// From 0 to 1.
    pub fn title_presence(&self) -> f32 {
        self.pose.title
    }
}

fn divide(
    mut layout: ResMut<Layout>,
    window: Single<&Window, With<PrimaryWindow>>,
    (journal, result, banner): (Res<Journal>, Res<ResultInPanel>, Res<BannerShown>),
    (screen, pause): (Res<State<Screen>>, Option<Res<State<Pause>>>),
    (current, preferences, pages): (Res<CurrentGame>, Res<Preferences>, Res<Pages>),
    (time, cover): (Res<Time<Real>>, Option<Res<IsCovered>>),
    mut busy: MessageWriter<Busy>,
) {
    let shows_a_game = screen.shows_a_game();
    let has_menu = !shows_a_game || pause.is_some_and(|pause| **pause == Pause::Paused);
    let goal = Pose {
        panel: (has_menu || journal.is_open || result.0).into(),
        menu: has_menu.into(),
        page: (!pages.is_empty()).into(),
        title: (!shows_a_game).into(),
        lesson: (shows_a_game && matches!(current.mode, Mode::Lesson(_))).into(),
        banner: banner.0.into(),
        turn: 0.0,
    };
    let (text_scale, rules) = (f32::from(preferences.text_scale) / 100.0, current.rules());
    let goal = Layout::best_turn(window.size(), text_scale, rules, goal);
    let jumps = preferences.reduce_motion || cover.is_some();
    let step = if jumps { 1.0 } else { time.delta_secs().min(0.1) / SLIDE_SECONDS };
    let pose = goal.zip(layout.pose, |goal, now| goal.clamp(now - step, now + step));
    if pose != goal {
        busy.write(Busy);
    }
    *layout = Layout::new(window.size(), text_scale, rules, pose);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GameName;

    fn settled(size: (f32, f32), scale: f32, rules: Rules, pose: Pose) -> Layout {
        Layout::new(size.into(), scale, rules, Layout::best_turn(size.into(), scale, rules, pose))
    }

    #[test]
    fn at_any_size_and_text_scale_all_is_in_sight_and_a_click_lands_where_it_looks() {
        let desktops =
            [(800.0, 600.0), (1280.0, 720.0), (3840.0, 2160.0), (640.0, 1400.0), (3000.0, 480.0)];
        let sizes = desktops.into_iter().chain([(390.0, 844.0), (844.0, 390.0), (600.0, 1000.0)]);
        let closed = Pose::default();
        let poses =
            [closed, Pose { panel: 0.4, ..closed }, Pose { lesson: 1.0, ..closed }, Pose::TITLE];
        let all_rules = || GameName::ALL.into_iter().flat_map(GameName::rule_sets);
        for (size, rules) in sizes.flat_map(|size| all_rules().map(move |rules| (size, rules))) {
            for (scale, pose) in
                [1.0, 1.5, 2.0].into_iter().flat_map(|scale| poses.map(|pose| (scale, pose)))
            {
                let (layout, case) =
                    (settled(size, scale, rules, pose), format!("{rules} in {size:?} at {scale}"));
                assert!(layout.stage.expand(0.01).contains_rect(layout.board), "{case}");
                for spot in
                    rules.spots().into_iter().filter(|&spot| rules.spot_name(0, spot).is_some())
                {
                    let place = layout.spot(rules, spot);
                    assert!(layout.board.contains(place), "{case}");
                    assert_eq!(rules.spot_at(layout.to_table(place).into()), spot, "{case}");
                }
                for bar in
                    [layout.top_bar, layout.bottom_bar].into_iter().filter(|_| layout.has_bars())
                {
                    assert!(layout.stage.expand(0.01).contains_rect(bar), "{case}");
                    assert!(!bar.intersects(layout.board), "{case}");
                }
                assert!(
                    !layout.has_bars() || layout.board.height() * layout.zoom > 120.0,
                    "{case}"
                );
            }
        }
    }

    #[test]
    fn on_a_phone_a_square_of_ur_or_of_a_board_of_eight_takes_a_finger() {
        for size in [(390.0, 844.0), (844.0, 390.0)] {
            for rules in ["finkel", "aseb", "checkers", "othello", "connect4"] {
                let layout = settled(size, 1.0, rules.parse().unwrap(), Pose::default());
                assert!(
                    layout.zoom == 1.0 && layout.unit >= 44.0,
                    "{rules} in {size:?}: {}",
                    layout.unit
                );
            }
        }
        let ur = settled((390.0, 844.0), 1.0, Rules::default(), Pose::default());
        assert!(ur.is_turned() && ur.board.width() > 385.0 && ur.board.height() > 600.0);
    }

    #[test]
    fn on_an_upright_phone_advice_has_room_under_the_top_bar_even_with_the_sheet_open() {
        for (game, panel) in GameName::ALL.into_iter().flat_map(|game| [(game, 0.0), (game, 1.0)]) {
            let pose = Pose { panel, banner: 1.0, ..Pose::default() };
            let layout = settled((390.0, 844.0), 1.0, game.standard(), pose);
            assert!(layout.board.top() - layout.top_bar.bottom() >= BANNER_HEIGHT, "{game}");
        }
    }

    #[test]
    fn a_tall_window_keeps_the_size_of_its_text_and_gives_its_width_to_the_board() {
        let layout = settled((600.0, 1000.0), 1.0, GameName::Checkers.standard(), Pose::default());
        assert!(layout.zoom == 1.0 && 8.0 * layout.unit > 540.0);
    }
}
