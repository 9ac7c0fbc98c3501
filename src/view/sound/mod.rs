//! Plays the effects and the music. Without a sound device, nothing else changes.

mod music;
mod synth;

use std::{num::NonZero, sync::Arc, time::Duration};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source, Volume},
    ecs::system::SystemParam,
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use self::synth::{Effect, RATE};
use super::order::Show;
use crate::{
    app::{
        BoardPiece, BoardSetUp, Busy, CurrentGame, Landed, Phase, Preferences, Refused,
        RosetteReached, Struck, Walk, take_finished,
    },
    archive::settings::Pace,
    rules::{
        chance::{Draw, Seed},
        picture::{Change, Kind, Piece},
    },
};

/// An effect does not sound again sooner than this, however fast the game.
const SHORTEST_GAP: Duration = Duration::from_millis(70);
const LONGEST_EFFECT: Duration = Duration::from_secs(8);

pub fn plugin(app: &mut App) {
    let all =
        async { Effect::ALL.map(Effect::render).into_iter().chain([music::render()]).collect() };
    app.add_audio_source::<Clip>();
    app.insert_resource(Clips { task: Some(IoTaskPool::get().spawn(all)), handles: Vec::new() });
    app.add_systems(
        Update,
        (collect, play_effects, play_music, clear_away).chain().in_set(Show::Dress),
    );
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

/// Does `open` with the Linux sound library's complaints kept from the console, for the log.
pub fn quietly<T>(open: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let complaints = alsa::Output::local_error_handler();
    let opened = open();
    #[cfg(target_os = "linux")]
    if let Ok(complaints) = complaints {
        debug!("the sound library said: {:?}", complaints.borrow().to_string());
    }
    opened
}

#[derive(Asset, TypePath, Clone)]
struct Clip {
    samples: Arc<[f32]>,
    loops: bool,
    played: usize,
}

impl Decodable for Clip {
    type Decoder = Self;

    fn decoder(&self) -> Self {
        self.clone()
    }
}

impl Iterator for Clip {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.loops && self.played == self.samples.len() {
            self.played = 0;
        }
        self.played += 1;
        self.samples.get(self.played - 1).copied()
    }
}

impl Source for Clip {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        NonZero::<u16>::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

/// The effects in their order, and then the music.
#[derive(Resource)]
struct Clips {
    task: Option<Task<Vec<Vec<f32>>>>,
    handles: Vec<Handle<Clip>>,
}

#[derive(Component)]
struct Sounding {
    effect: Effect,
    since: Duration,
}

/// The ear hears a slider's half as far less than half the level.
fn volume(percent: u8) -> Volume {
    Volume::Linear((f32::from(percent) / 100.0).powf(1.7))
}

#[derive(SystemParam)]
struct Speaker<'w, 's> {
    commands: Commands<'w, 's>,
    clips: Res<'w, Clips>,
    preferences: Res<'w, Preferences>,
    time: Res<'w, Time<Real>>,
    sounding: Query<'w, 's, &'static Sounding>,
}

impl Speaker<'_, '_> {
    fn play(&mut self, effect: Effect) {
        let (now, percent) = (self.time.elapsed(), self.preferences.effects_volume);
        let is_fresh =
            |other: &Sounding| other.effect == effect && now < other.since + SHORTEST_GAP;
        let Some(clip) = self.clips.handles.get(effect as usize) else { return };
        if percent == 0 || self.sounding.iter().any(is_fresh) {
            return;
        }
        let is_stone = matches!(effect, Effect::Clatter | Effect::Hop | Effect::Land);
        let noise = Seed(now.as_nanos() as u64).stream().fraction();
        let speed = if is_stone { 0.93 + 0.14 * noise } else { 1.0 };
        let settings = PlaybackSettings::ONCE.with_volume(volume(percent)).with_speed(speed);
        self.commands.spawn((Sounding { effect, since: now }, AudioPlayer(clip.clone()), settings));
    }
}

fn collect(
    mut clips: ResMut<Clips>,
    mut assets: ResMut<Assets<Clip>>,
    mut busy: MessageWriter<Busy>,
) {
    if clips.task.is_some() {
        busy.write(Busy);
    }
    for (index, samples) in take_finished(&mut clips.task).into_iter().flatten().enumerate() {
        let clip = Clip { samples: samples.into(), loops: index == Effect::ALL.len(), played: 0 };
        clips.handles.push(assets.add(clip));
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

fn play_music(
    mut commands: Commands,
    (clips, preferences): (Res<Clips>, Res<Preferences>),
    mut lyre: Local<Option<Entity>>,
    mut sinks: Query<&mut AudioSink>,
) {
    let level = volume(preferences.music_volume);
    match (*lyre, clips.handles.last(), preferences.music_volume > 0) {
        (None, Some(air), true) => {
            *lyre = Some(
                commands
                    .spawn((AudioPlayer(air.clone()), PlaybackSettings::ONCE.with_volume(level)))
                    .id(),
            );
        }
        (Some(playing), _, true) => {
            _ = sinks.get_mut(playing).map(|mut sink| sink.set_volume(level))
        }
        (Some(playing), _, false) => {
            commands.entity(playing).despawn();
            *lyre = None;
        }
        (None, ..) => {}
    }
}

/// By age, because with no device Bevy would never find a sound finished.
fn clear_away(mut commands: Commands, sounding: Query<(Entity, &Sounding)>, time: Res<Time<Real>>) {
    for (entity, _) in
        sounding.iter().filter(|(_, sound)| time.elapsed() > sound.since + LONGEST_EFFECT)
    {
        commands.entity(entity).despawn();
    }
}
