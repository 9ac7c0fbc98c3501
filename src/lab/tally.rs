//! The totals of a match between two agents, with a confidence interval.

use std::collections::BTreeMap;

use nohash_hasher::IntSet;
use serde::{Deserialize, Serialize};

use crate::{
    ai::fixture::GameResult,
    rules::{Game, MOST_SEATS, Outcome, chance::hash},
};

/// Standard deviations either side of an estimate for 95% confidence.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The games that are remembered, in about 80 MB. A later one is compared only with these.
const MOST_REMEMBERED: usize = 3_000_000;

/// A win rate, and its 95% interval.
pub type Rate = (f64, [f64; 2]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    /// The wins of each of the two agents, whatever their seats.
    pub wins: [u64; 2],
    /// The games that each has lost by a forfeit. They are among the other's wins.
    pub forfeits: [u64; 2],
    pub seat_wins: [u64; MOST_SEATS],
    pub rolls: u64,
    pub captures: u64,
    /// The games that differ in their moves. It is `None` where dice make repeats negligible.
    pub distinct: Option<u64>,
}

/// The games that have been played so far, by their fingerprints.
#[derive(Default, Serialize, Deserialize)]
pub struct Seen(IntSet<u64>);

/// How often one player has forfeited for each reason.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reasons(BTreeMap<String, u64>);

impl Reasons {
    pub fn add(&mut self, reason: &str) {
        const MOST: usize = 5;
        let has_room = self.0.len() < MOST || self.0.contains_key(reason);
        *self
            .0
            .entry(if has_room { reason } else { "failed in other ways" }.into())
            .or_default() += 1;
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(reason, &games)| (reason.as_str(), games))
    }
}

impl Seen {
    /// Adds a game to a tally, and counts it as distinct unless this `pairing` has played it before.
    pub fn add<G: Game>(&mut self, tally: &mut Tally, pairing: u64, result: &GameResult<G>) {
        tally.add(result);
        let Some(key) = result.fingerprint.map(|game| hash([game, pairing])) else { return };
        let is_new = match self.0.len() < MOST_REMEMBERED {
            true => self.0.insert(key),
            false => !self.0.contains(&key),
        };
        *tally.distinct.get_or_insert(0) += u64::from(is_new);
    }
}

impl Tally {
    pub fn add<G: Game>(&mut self, result: &GameResult<G>) {
        self.games += 1;
        self.rolls += u64::from(result.played.rolls);
        self.captures += u64::from(result.played.captures);
        if let Some((player, _)) = result.forfeit() {
            self.forfeits[player] += 1;
        }
        if let Outcome::Won(seat) = result.played.outcome {
            self.seat_wins[seat] += 1;
            self.wins[result.player_in(seat)] += 1;
        }
    }

    pub fn draws(&self) -> u64 {
        self.games - self.wins[0] - self.wins[1]
    }

    /// The games that an interval can rest on.
    pub fn evidence(&self) -> u64 {
        self.distinct.unwrap_or(self.games)
    }

    pub fn per_game(&self, total: u64) -> f64 {
        total as f64 / self.games.max(1) as f64
    }

    /// The first agent's win rate, with a draw as half a win.
    pub fn win_rate(&self) -> f64 {
        self.per_game(2 * self.wins[0] + self.draws()) / 2.0
    }

    pub fn rate(&self) -> Rate {
        (self.win_rate(), self.interval())
    }

    /// Wilson's 95% interval for [`win_rate`](Self::win_rate), which stays sound at 0 and 100%.
    pub fn interval(&self) -> [f64; 2] {
        let (rate, games) = (self.win_rate(), self.evidence().max(1) as f64);
        let pull = Z_95 * Z_95 / games;
        let centre = (rate + pull / 2.0) / (1.0 + pull);
        let reach = Z_95 * ((rate * (1.0 - rate) + pull / 4.0) / games).sqrt() / (1.0 + pull);
        [(centre - reach).clamp(0.0, rate), (centre + reach).clamp(rate, 1.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_leave_the_interval_as_wide_as_the_distinct_games_make_it() {
        let tally = Tally { games: 400, wins: [0, 400], distinct: Some(2), ..Tally::default() };
        assert!((tally.interval()[1] - 0.6576).abs() < 1e-4);
    }

    #[test]
    fn the_interval_is_wilsons() {
        for (wins, expected) in
            [([50, 50], [0.4038, 0.5962]), ([100, 0], [0.9630, 1.0]), ([0, 0], [0.4038, 0.5962])]
        {
            let interval = Tally { games: 100, wins, ..Tally::default() }.interval();
            assert!((0..2).all(|end| (interval[end] - expected[end]).abs() < 1e-4), "{interval:?}");
        }
    }
}
