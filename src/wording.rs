//! Numbers as the terminal and the window both write them.

/// `1234567` as `1,234,567`.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `0.1234` as `12.3%`.
pub fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

/// A win rate with its interval.
pub fn rate(rate: f64, [low, high]: [f64; 2]) -> String {
    format!("{} (95% interval {} to {})", percent(rate), percent(low), percent(high))
}

/// `1 roll`, or `2 rolls`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}
