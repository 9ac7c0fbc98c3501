//! The pieces: how they hop, fly back, turn over, follow a drag, and glow when they can move.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{art::Art, picture::Picture};
use crate::{
    app::{
        BoardPiece, BoardSetUp, Busy, Clock, CurrentGame, Mover, Phase, Picks, Preferences,
        Refused, Struck, Walk,
    },
    rules::picture::{Change, Kind, Piece, Spot},
    view::{
        layout::Layout,
        order::{Show, depth},
    },
};

const FLIGHT_SECONDS: f32 = 0.6;
const GLIDE_SECONDS: f32 = 0.35;
const SHAKE_SECONDS: f32 = 0.35;

pub fn plugin(app: &mut App) {
    app.init_resource::<Dragged>();
    app.add_systems(Update, (dress, start_motions).chain().in_set(Show::Dress));
    app.add_systems(Update, (pose, pose_parts).chain().in_set(Show::Animate));
}

/// The spot of the piece that the pointer is carrying, and where the pointer is.
#[derive(Resource, Default)]
pub struct Dragged(pub Option<(Spot, Vec2)>);

/// What a piece is doing besides what the game knows of.
#[derive(Component, Default)]
struct Pose {
    /// A motion, and how far it has come from 0 to 1.
    motion: Option<(Motion, f32)>,
    /// Where it was last drawn.
    place: Option<Vec2>,
    /// The seconds left of shaking its head.
    shake: f32,
    lift: f32,
    spin: f32,
}

#[derive(Clone, Copy)]
enum Motion {
    /// Into place from here, on a board that has been set up anew, or as an arrow.
    Glide(Vec2),
    /// Back from where it was captured.
    Flight(Vec2),
    /// Turning over from what it was.
    Flip(Piece),
}

#[derive(Component)]
enum Part {
    Shadow,
    Glow,
    Disc,
}

fn dress(
    mut commands: Commands,
    pieces: Query<Entity, (With<BoardPiece>, Without<Pose>)>,
    mut art: ResMut<Art>,
) {
    for entity in &pieces {
        let parts = children![
            (Part::Shadow, art.sprite(Picture::Shadow)),
            (Part::Glow, art.sprite(Picture::Glow)),
            (Part::Disc, Sprite::default())
        ];
        commands.entity(entity).insert((
            Pose::default(),
            Transform::default(),
            Visibility::default(),
            parts,
        ));
    }
}

fn start_motions(
    (mut strikes, mut set_ups, mut refusals): (
        MessageReader<Struck>,
        MessageReader<BoardSetUp>,
        MessageReader<Refused>,
    ),
    current: Res<CurrentGame>,
    mut pieces: Query<(&BoardPiece, &mut Pose)>,
) {
    let place = |spot| Vec2::from(current.rules().place(spot));
    for &Struck { entity, change } in strikes.read() {
        let Ok((_, mut pose)) = pieces.get_mut(entity) else { continue };
        pose.motion = match change {
            Change::Flies(from, Piece { kind: Kind::Obstacle, .. }) => {
                Some((Motion::Glide(place(from)), 0.0))
            }
            Change::Flies(from, _) => Some((Motion::Flight(place(from)), 0.0)),
            Change::Flips(was, _) => Some((Motion::Flip(was), 0.0)),
            _ => None,
        };
    }
    let (is_set_up, refused) =
        (set_ups.read().count() > 0, refusals.read().last().map(|refused| refused.0));
    for (piece, mut pose) in &mut pieces {
        if is_set_up {
            pose.motion = pose
                .place
                .filter(|&from| from != place(piece.spot))
                .map(|from| (Motion::Glide(from), 0.0));
        }
        if refused == Some(piece.spot) && piece.seat == current.session().to_move() {
            pose.shake = SHAKE_SECONDS;
        }
    }
}

fn pose(
    mut pieces: Query<(&BoardPiece, Option<&Walk>, &mut Pose, &mut Transform)>,
    (current, preferences, picks, dragged): (
        Res<CurrentGame>,
        Res<Preferences>,
        Res<Picks>,
        Res<Dragged>,
    ),
    (clock, time, layout): (Res<Clock>, Res<Time>, Res<Layout>),
    mut busy: MessageWriter<Busy>,
) {
    let rules = current.rules();
    let place = |spot| Vec2::from(rules.place(spot));
    for (piece, walk, mut pose, mut transform) in &mut pieces {
        // In a move of several clicks, the piece stands where the clicks so far have brought it.
        let rest = place(
            picks
                .spots
                .last()
                .copied()
                .filter(|_| picks.spots[0] == piece.spot)
                .unwrap_or(piece.spot),
        );
        let seconds = |motion| {
            if matches!(motion, Motion::Flight(_)) { FLIGHT_SECONDS } else { GLIDE_SECONDS }
        };
        pose.motion = pose
            .motion
            .map(|(motion, part)| (motion, part + clock.delta / seconds(motion)))
            .filter(|motion| motion.1 < 1.0);
        if preferences.reduce_motion {
            (pose.motion, pose.shake) = (None, 0.0);
        }
        let eased = pose
            .motion
            .map(|(motion, part)| (motion, EaseFunction::QuadraticOut.sample_clamped(part)));
        let (at, lift, spin) = match (walk.map(|walk| (place(walk.next()), walk)), eased, dragged.0)
        {
            (Some((_, walk)), ..) if preferences.reduce_motion => {
                (place(walk.arrived.spot), 0.0, 0.0)
            }
            (Some((next, walk)), ..) if rules.is_upright() => {
                (rest.lerp(next, walk.progress.powi(2)), 0.0, 0.0)
            }
            (Some((next, walk)), ..) if next == rest => {
                (rest, if walk.progress > 0.0 { 1.0 - walk.progress } else { 0.0 }, 0.0)
            }
            (Some((next, walk)), ..) => {
                let height = (0.45 * rest.distance(next).sqrt()).min(0.9);
                (
                    rest.lerp(next, EaseFunction::SineInOut.sample_clamped(walk.progress)),
                    height * (PI * walk.progress).sin(),
                    0.0,
                )
            }
            (_, _, Some((spot, pointer))) if spot == piece.spot => (pointer, 0.3, 0.0),
            (_, Some((Motion::Flight(from), part)), _) => {
                (from.lerp(rest, part), 1.3 * (PI * part).sin(), TAU * part)
            }
            (_, Some((Motion::Glide(from), part)), _) => {
                (from.lerp(rest, part), 0.3 * (PI * part).sin(), 0.0)
            }
            (_, Some((Motion::Flip(_), part)), _) => (rest, 0.4 * (PI * part).sin(), 0.0),
            (_, None, _) => (rest, 0.0, 0.0),
        };
        let sway = 0.2 * pose.shake * (50.0 * pose.shake).sin();
        // The pieces of a pile overlap in the order that they came.
        let layer =
            if lift > 0.0 { depth::AIRBORNE } else { depth::PIECE + f32::from(piece.spot[0]) };
        // A piece is lit from above and hops upwards, however the board is turned.
        transform.rotation = layout.attitude();
        transform.translation = at.extend(layer) + layout.attitude() * Vec3::X * sway;
        if pose.shake > 0.0 || (pose.motion.is_some() && clock.delta > 0.0) {
            busy.write(Busy);
        }
        (pose.place, pose.lift, pose.spin, pose.shake) =
            (Some(at), lift, spin, (pose.shake - time.delta_secs()).max(0.0));
    }
}

fn pose_parts(
    mut parts: Query<(&Part, &ChildOf, &mut Transform, &mut Sprite)>,
    pieces: Query<(&BoardPiece, &Pose)>,
    (current, preferences, picks): (Res<CurrentGame>, Res<Preferences>, Res<Picks>),
    mover: Mover,
    (mut art, images): (ResMut<Art>, Res<Assets<Image>>),
) {
    let mut glowing: Vec<_> = picks
        .spots
        .first()
        .map_or_else(|| picks.targets().iter().map(|spots| spots[0]).collect(), |&held| vec![held]);
    glowing.retain(|_| mover.is_person_in(Phase::Choosing, &current));
    for (part, child, mut transform, mut sprite) in &mut parts {
        let Ok((&BoardPiece(piece), &Pose { lift, spin, motion, .. })) = pieces.get(child.parent())
        else {
            continue;
        };
        let (shown, width) = match motion {
            Some((Motion::Flip(was), part)) => {
                (if part < 0.5 { was } else { piece }, (PI * part).cos().abs())
            }
            _ => (piece, 1.0),
        };
        let picture = Picture::of_piece(current.rules(), &preferences, shown);
        // The shadow and the glow are drawn to fit one of Ur's counters.
        let fit = Vec3::splat(if matches!(picture, Picture::Counter(_)) { 1.0 } else { 1.1 });
        match part {
            Part::Shadow => {
                *transform = Transform::from_xyz(0.025 + 0.12 * lift, -0.05 - 0.1 * lift, 0.0)
                    .with_scale(fit);
                // A piece whose picture is still being drawn casts no shadow.
                let is_drawn = images.contains(&art.sprite(picture).image);
                sprite.color.set_alpha(f32::from(is_drawn) / (1.0 + 1.5 * lift));
            }
            Part::Glow => {
                *transform = Transform::from_xyz(0.0, 0.0, 0.1).with_scale(fit);
                sprite.color.set_alpha(f32::from(glowing.contains(&piece.spot)));
            }
            Part::Disc => {
                *sprite = art.sprite(picture);
                let scale = (1.0 + 0.3 * lift) * Vec3::new(width, 1.0, 1.0);
                *transform = Transform::from_xyz(0.0, 0.3 * lift, 0.2)
                    .with_scale(scale)
                    .with_rotation(Quat::from_rotation_z(spin));
            }
        }
    }
}
