//! Aims the camera at the place that the layout has for the board.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{layout::Layout, order::Show};
use crate::app::Screen;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(0x10, 0x14, 0x24)));
    app.add_systems(Startup, |mut commands: Commands| {
        _ = commands.spawn((Camera2d, Msaa::Off, RenderLayers::default()))
    });
    app.add_systems(Update, aim.in_set(Show::Dress));
}

/// A unit of the world is one square, so nothing on the table moves when the window changes.
fn aim(
    layout: Res<Layout>,
    screen: Res<State<Screen>>,
    camera: Single<(&mut Transform, &mut Projection, &mut RenderLayers), With<Camera2d>>,
) {
    let (mut transform, mut projection, mut layers) = camera.into_inner();
    transform.translation = layout.to_table(layout.window.center()).extend(0.0);
    transform.rotation = layout.attitude();
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = 1.0 / (layout.unit * layout.zoom);
    }
    layers.set_if_neq(match **screen {
        // The simulation fills the window, and drawing a table under it would only slow it.
        Screen::Simulation => RenderLayers::none(),
        _ => RenderLayers::default(),
    });
}
