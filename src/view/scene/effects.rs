//! Passing flourishes: the shock of a capture, a rosette's bloom, the sparks of a homecoming.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{art::Art, picture::Picture};
use crate::{
    app::{
        BoardSetUp, Busy, Clock, CurrentGame, Landed, Phase, Preferences, RosetteReached, Struck,
    },
    rules::{
        chance::{Draw, Seed},
        picture::{Change, Kind},
    },
    view::order::{Show, depth},
};

const GOLD: Color = Color::srgb(1.0, 0.8, 0.3);
const RED: Color = Color::srgb(0.9, 0.25, 0.13);
const LAPIS: Color = Color::srgb(0.35, 0.55, 1.0);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (shock, bloom, welcome).in_set(Show::Dress),
            (fade, clear_away).chain().in_set(Show::Animate),
        ),
    );
    app.add_systems(OnEnter(Phase::Over), celebrate);
}

/// A sprite that grows, drifts and fades away.
#[derive(Component, Clone, Copy)]
struct Flourish {
    from: Vec3,
    drift: Vec2,
    scales: (f32, f32),
    twist: f32,
    seconds: f32,
    /// Below 0 it has yet to appear.
    age: f32,
}

impl Flourish {
    fn spreading(place: Vec2, scale: f32, seconds: f32) -> Self {
        let from = place.extend(depth::UNDER_PIECES);
        Self { from, drift: Vec2::ZERO, scales: (0.3, scale), twist: 0.4, seconds, age: 0.0 }
    }
}

fn tinted(art: &mut Art, picture: Picture, color: Color) -> Sprite {
    Sprite { color, ..art.sprite(picture) }
}

fn burst(commands: &mut Commands, art: &mut Art, place: Vec2, color: Color, delay: f32) {
    const SPARKS: u8 = 12;
    let ring = Flourish { age: -delay, ..Flourish::spreading(place, 1.0, 0.55) };
    commands.spawn((ring, tinted(art, Picture::Ring, color)));
    for spark in 0..SPARKS {
        let drift = Vec2::from_angle(TAU * f32::from(spark) / f32::from(SPARKS))
            * (0.75 + 0.35 * f32::from(spark % 2));
        let flourish = Flourish {
            from: place.extend(depth::SPARKS),
            drift,
            scales: (1.3, 0.5),
            twist: 2.0,
            seconds: 0.8,
            ..ring
        };
        commands.spawn((flourish, tinted(art, Picture::Spark, color)));
    }
}

/// A piece that leaves the board rises and fades where it stood.
fn shock(
    mut commands: Commands,
    mut strikes: MessageReader<Struck>,
    (current, preferences): (Res<CurrentGame>, Res<Preferences>),
    mut art: ResMut<Art>,
) {
    let rules = current.rules();
    for struck in strikes.read() {
        match struck.change {
            Change::Flies(from, piece) if piece.kind != Kind::Obstacle => {
                burst(&mut commands, &mut art, rules.place(from).into(), RED, 0.0)
            }
            Change::Falls(piece) => {
                let place = Vec2::from(rules.place(piece.spot));
                let fading = Flourish {
                    from: place.extend(depth::AIRBORNE),
                    scales: (1.0, 1.3),
                    ..Flourish::spreading(place, 1.0, 0.45)
                };
                commands.spawn((fading, art.sprite(Picture::of_piece(rules, &preferences, piece))));
                burst(&mut commands, &mut art, place, RED, 0.0);
            }
            _ => {}
        }
    }
}

fn bloom(
    mut commands: Commands,
    mut rosettes: MessageReader<RosetteReached>,
    current: Res<CurrentGame>,
    mut art: ResMut<Art>,
) {
    for &RosetteReached(spot) in rosettes.read() {
        let place = current.rules().place(spot).into();
        commands.spawn((Flourish::spreading(place, 1.15, 0.9), art.sprite(Picture::Bloom)));
        commands.spawn((
            Flourish { twist: -0.4, ..Flourish::spreading(place, 0.8, 1.0) },
            art.sprite(Picture::Bloom),
        ));
    }
}

fn welcome(
    mut commands: Commands,
    mut landings: MessageReader<Landed>,
    current: Res<CurrentGame>,
    mut art: ResMut<Art>,
) {
    for landed in landings.read().filter(|landed| landed.is_promoted) {
        burst(&mut commands, &mut art, current.rules().place(landed.piece.spot).into(), GOLD, 0.0);
    }
}

fn celebrate(mut commands: Commands, current: Res<CurrentGame>, mut art: ResMut<Art>) {
    if !current.is_happy_ending() || current.is_revisited {
        return;
    }
    let mut noise = Seed(current.plays().len() as u64).stream();
    for (index, color) in (0u8..15).zip([GOLD, LAPIS, RED].into_iter().cycle()) {
        let place = 0.9
            * Vec2::from(current.rules().extent())
            * (Vec2::new(noise.fraction(), noise.fraction()) - 0.5);
        burst(&mut commands, &mut art, place, color, 0.16 * f32::from(index));
    }
}

fn clear_away(
    mut commands: Commands,
    mut set_ups: MessageReader<BoardSetUp>,
    preferences: Res<Preferences>,
    flourishes: Query<Entity, With<Flourish>>,
) {
    if set_ups.read().count() > 0 || preferences.reduce_motion {
        flourishes.iter().for_each(|entity| commands.entity(entity).despawn());
    }
}

fn fade(
    mut commands: Commands,
    mut flourishes: Query<(Entity, &mut Flourish, &mut Transform, &mut Sprite)>,
    clock: Res<Clock>,
    mut busy: MessageWriter<Busy>,
) {
    for (entity, mut flourish, mut transform, mut sprite) in &mut flourishes {
        flourish.age += clock.delta;
        let part = flourish.age / flourish.seconds;
        if part >= 1.0 {
            commands.entity(entity).despawn();
        }
        let eased = EaseFunction::CubicOut.sample_clamped(part);
        *transform =
            Transform::from_translation(flourish.from + eased * flourish.drift.extend(0.0))
                .with_scale(Vec3::splat(flourish.scales.0.lerp(flourish.scales.1, eased)))
                .with_rotation(Quat::from_rotation_z(flourish.twist * eased));
        sprite.color.set_alpha(if part < 0.0 { 0.0 } else { (1.0 - part * part).max(0.0) });
    }
    if !flourishes.is_empty() && clock.delta > 0.0 {
        busy.write(Busy);
    }
}
