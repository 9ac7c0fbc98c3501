//! Plays the effects and the music. Without a sound device, nothing else changes.

#[cfg_attr(target_family = "wasm", path = "web_audio.rs")]
pub mod output;

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use self::output::Output;
use super::order::Show;
use crate::{
    app::{
        BoardPiece, BoardSetUp, CurrentGame, Landed, Phase, Preferences, Refused, RosetteReached,
        Struck, Walk,
    },
    archive::settings::Pace,
    rules::{
        chance::{Draw, Seed},
        picture::{Change, Kind, Piece},
    },
    sound::Effect,
};

/// An effect does not sound again sooner than this, however fast the game.
const SHORTEST_GAP: Duration = Duration::from_millis(70);
pub fn plugin(app: &mut App) {
    app.add_plugins(output::plugin).init_resource::<LastPlayed>();
    app.add_systems(Update, (play_effects, play_music).chain().in_set(Show::Dress));
    app.add_systems(OnEnter(Phase::Rolling), |mut speaker: Speaker| {
        if speaker.preferences.pace != Pace::Instant {
            speaker.play(Effect::Clatter);
        }
    });
    app.add_systems(OnEnter(Phase::Over), |mut speaker: Speaker, current: Res<CurrentGame>| {
        if !current.is_revisited {
            speaker.play(if current.is_happy_ending() { Effect::Win } else { Effect::Loss });
        }
    });
}

#[derive(Resource, Default)]
struct LastPlayed([Option<Duration>; Effect::ALL.len()]);

/// The ear hears a slider's half as far less than half the level.
fn level(percent: u8) -> f32 {
    (f32::from(percent) / 100.0).powf(1.7)
}

#[derive(SystemParam)]
struct Speaker<'w, 's> {
    output: Output<'w, 's>,
    preferences: Res<'w, Preferences>,
    time: Res<'w, Time<Real>>,
    last_played: ResMut<'w, LastPlayed>,
}

impl Speaker<'_, '_> {
    fn play(&mut self, effect: Effect) {
        let (now, percent) = (self.time.elapsed(), self.preferences.effects_volume);
        let last = &mut self.last_played.0[effect as usize];
        if percent == 0 || last.is_some_and(|last| now < last + SHORTEST_GAP) {
            return;
        }
        *last = Some(now);
        let is_stone = matches!(effect, Effect::Clatter | Effect::Hop | Effect::Land);
        let noise = Seed(now.as_nanos() as u64).stream().fraction();
        self.output.play(effect, level(percent), if is_stone { 0.93 + 0.14 * noise } else { 1.0 });
    }
}

fn play_effects(
    mut speaker: Speaker,
    walkers: Query<(), (Changed<BoardPiece>, With<Walk>)>,
    (mut landings, mut captures): (MessageReader<Landed>, MessageReader<Struck>),
    (mut rosettes, mut refusals): (MessageReader<RosetteReached>, MessageReader<Refused>),
    mut set_ups: MessageReader<BoardSetUp>,
    mut last_volume: Local<Option<u8>>,
) {
    let percent = speaker.preferences.effects_volume;
    let is_sampled = last_volume.replace(percent).is_some_and(|last| last != percent);
    let landed = landings.read().last().map(|landed| landed.is_promoted);
    let is_rearranged = set_ups.read().filter(|&&kind| kind == BoardSetUp::SameGame).count() > 0;
    let is_soft = |change| {
        matches!(change, Change::Flips(..) | Change::Flies(_, Piece { kind: Kind::Obstacle, .. }))
    };
    let is_capture: Vec<_> = captures.read().map(|struck| !is_soft(struck.change)).collect();
    for (effect, is_due) in [
        (Effect::Hop, !walkers.is_empty() || is_rearranged || is_capture.contains(&false)),
        (Effect::Land, landed.is_some() || is_sampled),
        (Effect::Home, landed == Some(true)),
        (Effect::Capture, is_capture.contains(&true)),
        (Effect::Rosette, rosettes.read().count() > 0),
        (Effect::Refusal, refusals.read().count() > 0),
    ] {
        if is_due {
            speaker.play(effect);
        }
    }
}

fn play_music(mut output: Output, preferences: Res<Preferences>) {
    output.set_music(level(preferences.music_volume));
}
