//! Finds the settings with which a rich genome plays at each rung's strength.

use super::profile::{Effort, Subject};
use crate::{
    agents::{Mind, characters::Tuning, ladder, wrappers::Share},
    ai::Genome,
    games::Rules,
    rules::chance::Seed,
};

/// The settings that are measured, from the weakest up, as `sway` and `worst`. Only one of the two
/// changes from each to the next.
const SETTINGS: [[f32; 2]; 19] = [
    [1.0, 1.0],
    [0.78, 1.0],
    [0.6, 1.0],
    [0.45, 1.0],
    [0.35, 1.0],
    [0.27, 1.0],
    [0.2, 1.0],
    [0.14, 1.0],
    [0.08, 1.0],
    [0.0, 1.0],
    [0.0, 0.1],
    [0.0, 0.05],
    [0.0, 0.032],
    [0.0, 0.022],
    [0.0, 0.015],
    [0.0, 0.01],
    [0.0, 0.006],
    [0.0, 0.003],
    [0.0, 0.001],
];

/// Rates each setting over `games` against each rung, and reads the rungs' settings off between them.
/// A rung that no setting reaches gets the nearest.
pub async fn tune(rules: Rules, genes: &Genome, seed: Seed, games: u64) -> Option<Vec<Tuning>> {
    let mut curve = Vec::new();
    for setting in SETTINGS {
        let [sway, worst] = setting.map(Share::clamped);
        let subject = Subject::new(rules, Mind::Styled { sway, worst, genes: genes.clone() });
        curve.push((setting, subject.rating(seed, Effort::Rungs(games)).await?));
    }
    let tuning = |&rung: &&str| {
        let target = ladder::rating(rules, rung)?.points;
        let next = curve.iter().position(|(_, rating)| rating.points >= target);
        let next = next.unwrap_or(curve.len() - 1);
        let ((from, low), (to, high)) = (curve[next.saturating_sub(1)], curve[next]);
        let part = ((target - low.points) / (high.points - low.points).max(1e-9)).clamp(0.0, 1.0);
        let [sway, worst] =
            [0, 1].map(|knob| Share::clamped(from[knob] + part as f32 * (to[knob] - from[knob])));
        let rating = low.points + part * (high.points - low.points);
        Some(Tuning { rung: rung.into(), sway, worst, rating, margin: high.margin })
    };
    rules.facts().ladder.iter().map(tuning).collect()
}
