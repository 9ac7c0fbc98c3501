//! Every sound, as a sum of ringing tones that die away.

use std::f32::consts::{PI, TAU};

use crate::rules::chance::{Draw, Seed};

pub const RATE: u32 = 48_000;

/// A lyre's strings, in semitones above its lowest: a seven-note scale, as in Mesopotamia.
const TUNING: [u8; 11] = [0, 2, 3, 5, 7, 9, 10, 12, 14, 15, 17];
const LOWEST_HERTZ: f32 = 146.83;
pub const STRINGS: usize = TUNING.len();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Clatter,
    Hop,
    Land,
    Capture,
    Rosette,
    Home,
    Refusal,
    Win,
    Loss,
}

impl Effect {
    #[rustfmt::skip]
    pub const ALL: [Self; 9] = [
        Self::Clatter, Self::Hop, Self::Land, Self::Capture, Self::Rosette, Self::Home,
        Self::Refusal, Self::Win, Self::Loss,
    ];

    pub fn render(self) -> Vec<f32> {
        let mut sound = Sound::default();
        let mut melody = |strings: &[usize], gap: f32, octave: f32| {
            for (index, &string) in strings.iter().enumerate() {
                sound.add(index as f32 * gap, 1.0, &pluck(octave * hertz(string)));
            }
        };
        match self {
            Self::Clatter => sound = clatter(),
            Self::Hop => sound = knock(1.15, 0.3),
            Self::Land => sound = knock(0.95, 1.0),
            Self::Refusal => {
                [0.0, 0.11].into_iter().for_each(|at| sound.add(at, 1.0, &knock(0.3, 1.0)))
            }
            Self::Capture => {
                melody(&[4, 1], 0.13, 1.0);
                sound.add(0.0, 1.6, &knock(0.6, 2.0));
                sound.add(0.55, 0.6, &knock(1.05, 0.6));
            }
            Self::Rosette => {
                for (at, string) in [(0.0, 4), (0.1, 7)] {
                    let note = 4.0 * hertz(string);
                    let bell =
                        [(1.0, 0.35, 1.0), (2.01, 0.2, 0.3), (2.76, 0.12, 0.2), (5.4, 0.04, 0.1)];
                    sound.add(
                        at,
                        1.0,
                        &ring(bell.map(|(ratio, decay, level)| (ratio * note, decay, level))),
                    );
                }
            }
            Self::Home => melody(&[3, 5, 7], 0.09, 2.0),
            Self::Win => melody(&[0, 3, 5, 7, 5, 7, 10], 0.14, 2.0),
            Self::Loss => melody(&[7, 6, 4, 2, 0], 0.24, 1.0),
        }
        sound.at_peak(match self {
            Self::Hop | Self::Refusal => 0.22,
            Self::Land | Self::Rosette | Self::Home | Self::Loss => 0.4,
            Self::Clatter | Self::Capture | Self::Win => 0.55,
        })
    }
}

#[derive(Default)]
pub struct Sound(pub Vec<f32>);

impl Sound {
    pub fn add(&mut self, seconds: f32, level: f32, other: &Self) {
        let start = (seconds * RATE as f32) as usize;
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        self.0[start..].iter_mut().zip(&other.0).for_each(|(sum, sample)| *sum += level * sample);
    }

    pub fn at_peak(self, peak: f32) -> Vec<f32> {
        let loudest = self.0.iter().fold(f32::MIN_POSITIVE, |most, sample| most.max(sample.abs()));
        self.0.into_iter().map(|sample| sample * peak / loudest).collect()
    }
}

pub fn hertz(string: usize) -> f32 {
    LOWEST_HERTZ * (f32::from(TUNING[string]) / 12.0).exp2()
}

/// Tones struck together: each a frequency, the seconds in which it falls by 1/e, and a level.
fn ring(tones: impl IntoIterator<Item = (f32, f32, f32)>) -> Sound {
    // By then a tone is 60 dB down.
    const DECAYS_HEARD: f32 = 7.0;
    let mut sound = Sound::default();
    for (hertz, decay, level) in tones {
        let (sine, cosine) = (TAU * hertz / RATE as f32).sin_cos();
        let fall = (-1.0 / (decay * RATE as f32)).exp();
        let turn = |&(x, y): &(f32, f32)| {
            Some((fall * (x * cosine - y * sine), fall * (x * sine + y * cosine)))
        };
        let wave = std::iter::successors(Some((1.0, 0.0)), turn).map(|(_, y)| y);
        sound.add(
            0.0,
            level,
            &Sound(wave.take((DECAYS_HEARD * decay * RATE as f32) as usize).collect()),
        );
    }
    sound
}

/// A gut string, plucked a fifth of the way along. Its upper harmonics die first.
pub fn pluck(hertz: f32) -> Sound {
    ring((1..=14u8).map(f32::from).map(|harmonic| {
        let level = (PI * harmonic * 0.19).sin() / harmonic.powf(1.5);
        (harmonic * hertz, 0.75 / (hertz / LOWEST_HERTZ).sqrt() / harmonic.powf(0.7), level)
    }))
}

/// Stone on shell, over the thud of the wooden box beneath.
fn knock(pitch: f32, thud: f32) -> Sound {
    let stone = [
        (1_480.0, 0.011, 0.7),
        (2_330.0, 0.008, 0.8),
        (3_710.0, 0.005, 0.6),
        (5_900.0, 0.002, 0.5),
    ];
    let wood = [(190.0, 0.03, 0.6 * thud), (430.0, 0.018, 0.5 * thud)];
    ring(stone.map(|(hertz, decay, level)| (pitch * hertz, decay, level)).into_iter().chain(wood))
}

/// Four dice, each bouncing ever lower and sooner.
fn clatter() -> Sound {
    let (mut sound, mut noise) = (Sound::default(), Seed(1).stream());
    for _ in 0..4 {
        let (mut at, mut gap, mut level) =
            (0.09 * noise.fraction(), 0.14 + 0.06 * noise.fraction(), 1.0);
        while gap > 0.02 {
            sound.add(at, level, &knock(1.1 + 0.6 * noise.fraction(), 0.35));
            (at, gap, level) = (at + gap, gap * (0.62 + 0.15 * noise.fraction()), level * 0.72);
        }
    }
    sound
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_is_audible_unclipped_and_without_a_click_at_either_end() {
        for effect in Effect::ALL {
            let samples = effect.render();
            assert!(samples.iter().all(|sample| sample.abs() < 0.6), "{effect:?}");
            assert!(
                samples.iter().filter(|sample| sample.abs() > 0.02).count() > 200,
                "{effect:?}"
            );
            assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 0.002, "{effect:?}");
        }
    }

    #[test]
    fn the_lyre_is_in_tune() {
        let second = &pluck(hertz(4)).0[..RATE as usize];
        let strength = |&hertz: &u32| {
            let phase = |index: usize| TAU * (index as u32 * hertz % RATE) as f32 / RATE as f32;
            second
                .iter()
                .enumerate()
                .map(|(index, sample)| sample * phase(index).sin())
                .sum::<f32>() as i32
        };
        assert_eq!((200..240).max_by_key(strength), Some(220));
    }
}
