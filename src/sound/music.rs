//! A slow air for the lyre, which loops without a seam.

use super::synth::{RATE, STRINGS, Sound, hertz, pluck};
use crate::rules::chance::{Draw, Seed};

const BEAT_SECONDS: f32 = 0.5;
const BEATS_A_BAR: usize = 6;

/// A bar's bass string, and the string of each beat, in hexadecimal; a dot is a rest.
type Bar = (usize, &'static str);

const CALL: [Bar; 4] = [(0, "4.7.65"), (0, "4..23."), (3, "5.4.32"), (0, "4.....")];
const ANSWER: [Bar; 4] = [(0, "4.7.89"), (2, "8..76."), (3, "5.321."), (0, "0.....")];
const FLIGHT: [Bar; 4] = [(3, "7.a.98"), (2, "9..7.."), (1, "8.6.54"), (4, "6..4..")];
const REST: [Bar; 2] = [(0, "...4.."), (0, "......")];

pub fn render() -> Vec<f32> {
    let air = [&CALL[..], &ANSWER, &REST, &CALL, &FLIGHT, &ANSWER, &REST, &FLIGHT, &REST].concat();
    let notes =
        |octave: f32| (0..STRINGS).map(|string| pluck(octave * hertz(string))).collect::<Vec<_>>();
    let (bass, treble) = (notes(1.0), notes(2.0));
    let (mut dry, mut noise) = (Sound::default(), Seed(1).stream());
    for (bar, &(low, beats)) in air.iter().enumerate() {
        // No hand plucks twice alike.
        let mut play = |beat: usize, note: &Sound, level: f32| {
            let at = (bar * BEATS_A_BAR + beat) as f32 * BEAT_SECONDS + 0.03 * noise.fraction();
            dry.add(at, level * (0.75 + 0.25 * noise.fraction()), note);
        };
        play(0, &bass[low], 0.8);
        play(3, &bass[low + 4], 0.35);
        for (beat, string) in beats.chars().enumerate() {
            string
                .to_digit(16)
                .into_iter()
                .for_each(|string| play(beat, &treble[string as usize], 0.7));
        }
    }
    let mut hall = Sound::default();
    for (delay, level) in [(0.0, 1.0), (0.047, 0.2), (0.113, 0.16), (0.239, 0.11), (0.421, 0.07)] {
        hall.add(delay, level, &dry);
    }
    // What still rings at the end sounds over the beginning.
    let length = ((air.len() * BEATS_A_BAR) as f32 * BEAT_SECONDS * RATE as f32) as usize;
    let tail = Sound(hall.0.split_off(length.min(hall.0.len())));
    hall.add(0.0, 1.0, &tail);
    hall.at_peak(0.35)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_air_is_long_quiet_and_joins_its_own_end() {
        let samples = render();
        assert_eq!(samples.len(), 90 * RATE as usize);
        assert!(samples.iter().all(|sample| sample.abs() < 0.36));
        assert!((samples[0] - samples[samples.len() - 1]).abs() < 0.002);
    }
}
