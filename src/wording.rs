//! Numbers and names as the terminal and the window both write them.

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

/// A difference of chances: `0.1234` as `12.3`.
pub fn points(fraction: f64) -> String {
    format!("{:.1}", 100.0 * fraction)
}

/// `276 MB`, in powers of ten.
pub fn size(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ 1e9.. => format!("{:.1} GB", bytes / 1e9),
        bytes @ 1e6.. => format!("{:.0} MB", bytes / 1e6),
        bytes => format!("{:.0} kB", (bytes / 1e3).ceil()),
    }
}

/// A rough time.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1.5 => "a second".into(),
        ..90.0 => format!("{seconds:.0} seconds"),
        _ => format!("{:.0} minutes", seconds / 60.0),
    }
}

/// `most_games` and `MostGames` as `Most games`.
pub fn sentence_case(name: &str) -> String {
    let mut words = String::new();
    for letter in name.replace('_', " ").chars() {
        match words.is_empty() {
            true => words.extend(letter.to_uppercase()),
            false if letter.is_uppercase() => {
                words.extend([' '].into_iter().chain(letter.to_lowercase()))
            }
            false => words.push(letter),
        }
    }
    words
}

/// One word of a command, for a POSIX shell.
pub fn quoted(word: &str) -> String {
    match word.chars().all(|c| c.is_alphanumeric() || "=+-_./:".contains(c)) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
