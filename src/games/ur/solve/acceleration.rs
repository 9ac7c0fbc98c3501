//! Anderson acceleration of depth one: each sweep starts from the mix of the last two results whose
//! changes cancel best.

use fearless_simd::{Level, dispatch};

/// The mix is fitted to one value in this many. It is prime, so that every lane has its turn.
const SPACING: usize = 251;

#[derive(Default)]
pub struct Acceleration {
    /// The result of the sweep before.
    earlier: Vec<f32>,
    /// For each sampled value: what this sweep started from, and how the sweep before changed it.
    samples: Vec<[f32; 2]>,
}

impl Acceleration {
    pub fn begin(&mut self, floats: &[f32]) {
        self.earlier.clear();
        self.samples = floats.iter().step_by(SPACING).map(|&value| [value, 0.0]).collect();
    }

    /// Turns a sweep's result into the start of the next.
    pub fn advance(&mut self, level: Level, floats: &mut [f32]) {
        let (mut along, mut squared) = (0.0, f64::MIN_POSITIVE);
        for (value, [start, last]) in floats.iter().step_by(SPACING).zip(&mut self.samples) {
            let change = value - *start;
            let gap = f64::from(change - std::mem::replace(last, change));
            (along, squared) = (along + gap * f64::from(change), squared + gap * gap);
        }
        if self.earlier.is_empty() {
            self.earlier.reserve_exact(floats.len());
            self.earlier.extend_from_slice(floats);
        } else {
            let step = (-along / squared).clamp(0.0, 1.5) as f32;
            dispatch!(level, _ => for (value, earlier) in floats.iter_mut().zip(&mut self.earlier) {
                *value += step * (*value - std::mem::replace(earlier, *value));
            });
        }
        for (&value, [start, _]) in floats.iter().step_by(SPACING).zip(&mut self.samples) {
            *start = value;
        }
    }
}
