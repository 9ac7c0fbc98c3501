//! The wood under the board, which always fills the window.

use bevy::{
    asset::{load_internal_asset, uuid_handle},
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dPlugin},
};

use crate::view::{
    layout::Layout,
    order::{Show, depth},
};

const SHADER: Handle<Shader> = uuid_handle!("6c1d7a52-3f0e-4b8a-9d41-2a7e5c90b1f3");

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../../assets/shaders/table.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<Wood>::default());
    app.add_systems(Startup, spawn).add_systems(Update, fill_window.in_set(Show::Animate));
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Wood {}

impl Material2d for Wood {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut woods: ResMut<Assets<Wood>>,
) {
    commands.spawn((Mesh2d(meshes.add(Rectangle::default())), MeshMaterial2d(woods.add(Wood {}))));
}

fn fill_window(
    layout: Res<Layout>,
    mut tabletop: Single<&mut Transform, With<MeshMaterial2d<Wood>>>,
) {
    let size = Vec2::new(layout.window.width(), layout.window.height()) / layout.unit;
    **tabletop = Transform {
        translation: layout.to_table(layout.window.center()).extend(depth::TABLETOP),
        rotation: layout.attitude(),
        scale: (size + 0.2).extend(1.0),
    };
}
