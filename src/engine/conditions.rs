//! What engines play under: their time, and where their dialogue is logged.

use std::{
    fmt,
    str::FromStr,
    sync::{Mutex, PoisonError},
};

use super::log::DialogueLog;
use crate::{ai::outsider::Clocks, rules::Seat};

/// The seconds by which an answer may miss its time, since pipes and the system take some too. With a
/// clock it is for the whole game.
pub const GRACE: f64 = 0.1;
const MOST_SECONDS: f64 = 86_400.0;

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeControl {
    EachMove(f64),
    Clock { start: f64, increment: f64 },
}

impl Default for TimeControl {
    fn default() -> Self {
        Self::EachMove(1.0)
    }
}

impl TimeControl {
    /// The most that a seat with this much on its clock may think.
    pub fn allowance(self, left: Option<f64>) -> f64 {
        match self {
            Self::EachMove(seconds) => seconds,
            Self::Clock { start, .. } => left.unwrap_or(start),
        }
    }

    /// A clock after a move that took `spent`.
    pub fn after(self, left: Option<f64>, spent: f64) -> Option<f64> {
        let Self::Clock { increment, .. } = self else { return None };
        Some(self.allowance(left) - spent + increment)
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "a clock is SECONDS+INCREMENT, such as 60+0.5, with each from 0 to {MOST_SECONDS} and some time to start with"
)]
pub struct NotAClock;

/// Reads a clock.
impl FromStr for TimeControl {
    type Err = NotAClock;

    fn from_str(text: &str) -> Result<Self, NotAClock> {
        let seconds = |text: &str| {
            text.trim().parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds))
        };
        let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
        let start = seconds(start).filter(|&start| start > 0.0).ok_or(NotAClock)?;
        Ok(Self::Clock { start, increment: seconds(increment).ok_or(NotAClock)? })
    }
}

/// As the flag that sets it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::EachMove(seconds) => write!(f, "--movetime {}", milliseconds(seconds)),
            Self::Clock { start, increment } => write!(f, "--clock {start}+{increment}"),
        }
    }
}

/// The time for one move, in a game whose clocks are kept elsewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub time: TimeControl,
    pub clocks: Clocks,
}

impl Timing {
    /// The seconds that `seat` can afford for this move, and still have time for the rest of the game.
    pub fn budget(self, seat: Seat) -> f64 {
        let left = self.time.allowance(self.clocks[seat]);
        match self.time {
            TimeControl::EachMove(seconds) => seconds,
            TimeControl::Clock { increment, .. } => (left / 30.0 + 0.6 * increment).min(left / 4.0),
        }
    }
}

pub fn milliseconds(seconds: f64) -> u64 {
    (1e3 * seconds).round() as u64
}

#[derive(Clone, Default)]
pub struct Conditions {
    pub time: TimeControl,
    pub log: Option<DialogueLog>,
}

static OF_PROCESS: Mutex<Option<Conditions>> = Mutex::new(None);

impl Conditions {
    /// Those that the flags gave, for the engines that no command starts itself: a benchmark's, and the window's.
    pub fn of_process() -> Self {
        OF_PROCESS.lock().unwrap_or_else(PoisonError::into_inner).clone().unwrap_or_default()
    }

    pub fn set_for_process(self) {
        *OF_PROCESS.lock().unwrap_or_else(PoisonError::into_inner) = Some(self);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_runs_down_and_gains_its_increment() {
        let clock: TimeControl = "2+0.25".parse().unwrap();
        assert_eq!(clock.after(clock.after(None, 1.5), 0.5), Some(0.5));
        for text in ["", "0+1", "-1", "1+NaN", "1e9", "1+2+3", "1,5"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
