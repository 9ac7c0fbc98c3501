//! Sound through Bevy's own audio, on a desktop.

use std::{num::NonZero, sync::Arc, time::Duration};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source, Volume},
    ecs::system::SystemParam,
    prelude::*,
    tasks::Task,
};

use crate::{
    ai::pool,
    app::{Busy, take_finished},
    sound::{self, Effect, MUSIC, RATE},
    view::order::Show,
};

const LONGEST_EFFECT: Duration = Duration::from_secs(8);

pub fn plugin(app: &mut App) {
    let synthesis =
        Some(pool::start(None).spawn(async { (0..=MUSIC).map(Clip::render).collect() }));
    app.add_audio_source::<Clip>().insert_resource(Clips { synthesis, ..default() });
    app.add_systems(Update, (collect.before(Show::Dress), clear_away));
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

impl Clip {
    fn render(clip: usize) -> Self {
        Self { samples: sound::render(clip).into(), loops: clip == MUSIC, played: 0 }
    }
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

#[derive(Resource, Default)]
struct Clips {
    synthesis: Option<Task<Vec<Clip>>>,
    handles: Vec<Handle<Clip>>,
    playing_music: Option<Entity>,
}

fn collect(
    mut clips: ResMut<Clips>,
    mut assets: ResMut<Assets<Clip>>,
    mut busy: MessageWriter<Busy>,
) {
    busy.write_batch(clips.synthesis.is_some().then_some(Busy));
    if let Some(made) = take_finished(&mut clips.synthesis) {
        clips.handles = made.into_iter().map(|clip| assets.add(clip)).collect();
    }
}

/// When an effect began.
#[derive(Component)]
struct Sounding(Duration);

#[derive(SystemParam)]
pub struct Output<'w, 's> {
    commands: Commands<'w, 's>,
    clips: ResMut<'w, Clips>,
    time: Res<'w, Time<Real>>,
    sinks: Query<'w, 's, &'static mut AudioSink>,
}

impl Output<'_, '_> {
    pub fn play(&mut self, effect: Effect, level: f32, speed: f32) {
        let Some(clip) = self.clips.handles.get(effect as usize) else { return };
        let settings = PlaybackSettings::ONCE.with_volume(Volume::Linear(level)).with_speed(speed);
        self.commands.spawn((Sounding(self.time.elapsed()), AudioPlayer(clip.clone()), settings));
    }

    /// At 0 it stops.
    pub fn set_music(&mut self, level: f32) {
        let (volume, music) = (Volume::Linear(level), self.clips.handles.get(MUSIC).cloned());
        match (self.clips.playing_music, music, level > 0.0) {
            (None, Some(music), true) => {
                let player = (AudioPlayer(music), PlaybackSettings::ONCE.with_volume(volume));
                self.clips.playing_music = Some(self.commands.spawn(player).id());
            }
            (Some(playing), _, true) => {
                _ = self.sinks.get_mut(playing).map(|mut sink| sink.set_volume(volume))
            }
            (Some(playing), _, false) => {
                self.commands.entity(playing).despawn();
                self.clips.playing_music = None;
            }
            (None, ..) => {}
        }
    }
}

/// By age, because with no device Bevy would never find a sound finished.
fn clear_away(mut commands: Commands, sounding: Query<(Entity, &Sounding)>, time: Res<Time<Real>>) {
    for (entity, _) in
        sounding.iter().filter(|(_, since)| time.elapsed() > since.0 + LONGEST_EFFECT)
    {
        commands.entity(entity).despawn();
    }
}
