//! Divides the window between the menu, the two bars and the board, and aims the camera.

use bevy::{camera::visibility::RenderLayers, prelude::*, window::PrimaryWindow};
use bevy_egui::egui::{self, Pos2, pos2};

use super::{Show, scene::places};
use crate::game::{Busy, Pause, Screen, table::Table};

pub const BAR_HEIGHT: f32 = 60.0;
const SLIDE_SECONDS: f32 = 0.25;
/// The interface keeps its size in a window from the smaller of these to the larger, and scales beyond.
const SMALL_WINDOW: Vec2 = Vec2::new(800.0, 600.0);
const LARGE_WINDOW: Vec2 = Vec2::new(1366.0, 768.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<Layout>().insert_resource(ClearColor(Color::srgb_u8(0x10, 0x14, 0x24)));
    app.add_systems(Startup, |mut commands: Commands| {
        _ = commands.spawn((Camera2d, Msaa::Off, RenderLayers::default()))
    });
    app.add_systems(Update, (divide, aim_camera).chain().in_set(Show::Layout));
}

/// In egui's points.
#[derive(Resource)]
pub struct Layout {
    /// Logical pixels a point.
    pub zoom: f32,
    pub window: egui::Rect,
    /// Off to the left while it is closed.
    pub menu: egui::Rect,
    /// The board and its two bars.
    pub stage: egui::Rect,
    /// The width of a square.
    pub unit: f32,
    /// Physical pixels a square, with the menu closed.
    pub resolution: f32,
    menu_openness: f32,
}

impl Default for Layout {
    fn default() -> Self {
        let nothing = egui::Rect::ZERO;
        Self {
            zoom: 1.0,
            window: nothing,
            menu: nothing,
            stage: nothing,
            unit: 1.0,
            resolution: 1.0,
            menu_openness: 1.0,
        }
    }
}

impl Layout {
    pub fn to_screen(&self, place: Vec2) -> Pos2 {
        self.stage.center() + self.unit * egui::vec2(place.x, -place.y)
    }

    pub fn to_table(&self, point: Pos2) -> Vec2 {
        let offset = (point - self.stage.center()) / self.unit;
        Vec2::new(offset.x, -offset.y)
    }

    /// The part of the table that the window shows.
    pub fn in_view(&self) -> Rect {
        Rect::from_corners(self.to_table(self.window.min), self.to_table(self.window.max))
    }

    pub fn is_menu_in_sight(&self) -> bool {
        self.menu_openness > 0.0
    }
}

fn divide(
    mut layout: ResMut<Layout>,
    window: Single<&Window, With<PrimaryWindow>>,
    (screen, pause): (Res<State<Screen>>, Option<Res<State<Pause>>>),
    table: Res<Table>,
    time: Res<Time<Real>>,
    mut busy: MessageWriter<Busy>,
) {
    // A minimised window can have no size.
    let pixels = window.size().max(Vec2::splat(64.0));
    let zoom =
        (pixels / LARGE_WINDOW).min_element().max((pixels / SMALL_WINDOW).min_element().min(1.0));
    let size = pixels / zoom;

    let is_open =
        **screen != Screen::Playing || pause.is_some_and(|pause| **pause == Pause::Paused);
    let step = time.delta_secs().min(0.1) / SLIDE_SECONDS;
    let menu_openness = (layout.menu_openness + if is_open { step } else { -step }).clamp(0.0, 1.0);
    if menu_openness != f32::from(is_open) {
        busy.write(Busy);
    }
    let menu_width = (0.3 * size.x).clamp(330.0, 390.0).round();
    let edge = (menu_width * EaseFunction::SmoothStep.sample_clamped(menu_openness)).round();

    let extent = places::extent(table.rules.route());
    let unit = |width: f32| (Vec2::new(width, size.y - 2.0 * BAR_HEIGHT) / extent).min_element();
    let whole = egui::Rect::from_min_max(Pos2::ZERO, pos2(size.x, size.y));
    *layout = Layout {
        zoom,
        window: whole,
        menu: whole.with_min_x(edge - menu_width).with_max_x(edge),
        stage: whole.with_min_x(edge),
        unit: unit(size.x - edge),
        resolution: unit(size.x) * zoom * window.scale_factor(),
        menu_openness,
    };
}

/// A unit of the world is one square, so nothing on the table moves when the window changes.
fn aim_camera(
    layout: Res<Layout>,
    screen: Res<State<Screen>>,
    camera: Single<(&mut Transform, &mut Projection, &mut RenderLayers), With<Camera2d>>,
) {
    let (mut transform, mut projection, mut layers) = camera.into_inner();
    transform.translation = layout.in_view().center().extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = 1.0 / (layout.unit * layout.zoom);
    }
    // The simulation fills the window, and drawing a table under it would only slow it.
    layers.set_if_neq(if **screen == Screen::Simulation {
        RenderLayers::none()
    } else {
        RenderLayers::default()
    });
}
