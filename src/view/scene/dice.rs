//! Ur's dice: tetrahedra that cross to the side whose turn it is, tumble and settle.

use std::f32::consts::{PI, TAU};

use bevy::{
    asset::{load_internal_asset, uuid_handle},
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

use super::{art::Art, picture::Picture};
use crate::{
    app::{Busy, Clock, CurrentGame, Die, Mover, Phase, Preferences, TUMBLE_SECONDS},
    games::Rules,
    rules::{
        Seat,
        chance::{Draw, Seed},
    },
    view::order::{Show, depth},
};

const SHADER: Handle<Shader> = uuid_handle!("b94f20e7-81c6-4d35-a7f2-0c5d3e6a8914");
const RADIUS: f32 = 0.37;
const CROSSING_SECONDS: f32 = 0.35;
/// Tips 0 and 1 are the marked ones. The die stands with tip 0 up.
const TIPS: [Vec3; 4] = [
    Vec3::Z,
    Vec3::new(0.0, 0.942_809, -1.0 / 3.0),
    Vec3::new(-0.816_497, -0.471_405, -1.0 / 3.0),
    Vec3::new(0.816_497, -0.471_405, -1.0 / 3.0),
];
/// A marked tip that lies on the table does not count, and must not catch the eye.
const IN_SHADE: f32 = 0.16;

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../../assets/shaders/die.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<Pyramid>::default());
    app.add_systems(Update, (dress.in_set(Show::Dress), tumble.in_set(Show::Animate)));
}

#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
struct Pyramid {
    #[uniform(0)]
    tips: [Vec4; 4],
}

impl Material2d for Pyramid {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

#[derive(Component, Default)]
struct Lie {
    /// From 0 on light's side to 1 on dark's.
    across: Option<f32>,
}

fn dress(
    mut commands: Commands,
    dice: Query<Entity, Added<Die>>,
    (mut art, current): (ResMut<Art>, Res<CurrentGame>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut pyramids: ResMut<Assets<Pyramid>>,
) {
    for entity in dice.iter().filter(|_| current.rules().ur().is_some()) {
        let shadow = Sprite { color: Color::WHITE.with_alpha(0.8), ..art.sprite(Picture::Shadow) };
        commands.entity(entity).insert((
            Lie::default(),
            Mesh2d(meshes.add(Rectangle::from_length(2.0 * RADIUS))),
            MeshMaterial2d(pyramids.add(Pyramid::default())),
            children![(
                shadow,
                Transform::from_xyz(0.04, -0.06, -5.0).with_scale(Vec3::splat(0.7))
            )],
        ));
    }
}

fn tumble(
    mut dice: Query<(&Die, &mut Lie, &mut Transform, &MeshMaterial2d<Pyramid>)>,
    mut pyramids: ResMut<Assets<Pyramid>>,
    (current, preferences): (Res<CurrentGame>, Res<Preferences>),
    mover: Mover,
    clock: Res<Clock>,
    mut busy: MessageWriter<Busy>,
) {
    let Some(rules) = current.rules().ur() else { return };
    let throws = current.plays().len() as u64 + u64::from(current.session().roll().is_some());
    let thrown_for = match mover.phase() {
        _ if preferences.reduce_motion => 1.0,
        Some(Phase::Rolling) => clock.in_phase / TUMBLE_SECONDS,
        // The throw is made a frame before its phase begins.
        Some(Phase::AwaitingRoll) if current.session().roll().is_some() => 0.0,
        _ => 1.0,
    };
    let [light, dark] = [0, 1].map(|seat| dice_place(rules.into(), seat));
    let goal = mover.thrower(&current) as f32;
    for (die, mut lie, mut transform, material) in &mut dice {
        let step = if preferences.reduce_motion { 1.0 } else { clock.delta / CROSSING_SECONDS };
        let across = lie.across.map_or(goal, |across| goal.clamp(across - step, across + step));
        lie.across = Some(across);
        if across != goal && step > 0.0 {
            busy.write(Busy);
        }
        // Only the look of the throw is drawn here: the game has decided how the dice fall.
        let mut noise = Seed(throws).branch(die.index.into()).stream();
        let part = (thrown_for * (1.0 + 0.3 * noise.fraction())).min(1.0);
        let unspent = (1.0 - part).powi(2);
        let axis = Vec2::from_angle(TAU * noise.fraction());
        let bounce = (1.0 - part) * (3.0 * PI * part).sin().abs();
        let spot = spot(die.index, rules.dice().count())
            + 0.3 * (PI * part).sin() * (1.0 - part) * axis.perp();
        let middle = light.lerp(dark, EaseFunction::SmoothStep.sample_clamped(across));
        let lift = 0.45 * bounce + 0.25 * (PI * across).sin();
        transform.translation = (middle + spot).extend(depth::DICE + f32::from(die.index));
        transform.scale = Vec3::new(1.0 + lift, 1.0 + lift, 1.0);

        let upright = Quat::from_rotation_arc(TIPS[if die.face == 1 { 0 } else { 2 }], Vec3::Z);
        // Neighbours point opposite ways, roughly, and so fit their gap without touching.
        let pointing = if die.index.is_multiple_of(2) { Vec2::NEG_Y } else { Vec2::Y };
        let askew = TAU / 3.0 * noise.below(3) as f32 + 0.5 * (noise.fraction() - 0.5);
        let turn = (upright * TIPS[1]).truncate().angle_to(pointing) + askew;
        let turned = Quat::from_rotation_z(turn + 3.0 * unspent);
        let rolling = Quat::from_axis_angle(axis.extend(0.0), 11.0 * unspent);
        let attitude = Quat::from_rotation_x(-0.16) * rolling * turned * upright;
        let tips = std::array::from_fn(|index| {
            let tip = attitude * TIPS[index];
            tip.extend(if index < 2 { (tip.z + IN_SHADE).clamp(IN_SHADE, 1.0) } else { 0.0 })
        });
        if pyramids.get(material).is_some_and(|pyramid| pyramid.tips != tips)
            && let Some(mut pyramid) = pyramids.get_mut(material)
        {
            pyramid.tips = tips;
        }
    }
}

/// Two dice a row, and an odd one in the middle of its own.
fn spot(index: u8, count: u8) -> Vec2 {
    let is_alone = index + 1 == count && index.is_multiple_of(2);
    let x = if is_alone { 0.0 } else { 0.56 * (f32::from(index % 2) - 0.5) };
    Vec2::new(x, 0.6 * (0.5 - f32::from(index / 2)))
}

/// Where a seat's dice are thrown: in Ur the gap in its row, and in any other game the middle of the board.
pub fn dice_place(rules: Rules, seat: Seat) -> Vec2 {
    rules.ur().map_or(Vec2::ZERO, |rules| {
        Vec2::new(5.0 - f32::from(rules.route().columns()) / 2.0, [-1.46, 1.46][seat])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::ur::RuleSet;

    #[test]
    fn dice_at_rest_lie_clear_of_the_boards_frame() {
        // The gap is two squares wide and begins half a square from the middle, less the frame.
        const FRAME: f32 = 0.28;
        for rules in RuleSet::ALL.map(RuleSet::standard) {
            let count = rules.dice().count();
            for (seat, index) in
                [0, 1].into_iter().flat_map(|seat| (0..count).map(move |index| (seat, index)))
            {
                let (middle, spot) = (dice_place(rules.into(), seat), spot(index, count));
                assert!(
                    spot.x.abs() + RADIUS < 1.0 - FRAME
                        && (middle + spot).y.abs() - RADIUS > 0.5 + FRAME
                );
            }
        }
    }
}
