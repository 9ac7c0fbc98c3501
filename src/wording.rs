//! Numbers and names as the terminal and the window both write them.

use std::path::{Path, PathBuf};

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

/// A message as the start of a sentence.
pub fn capitalised(message: &str) -> String {
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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

/// One word of a command. Where it can be, it is written so that sh, PowerShell and cmd all take it.
pub fn quoted(word: &str) -> String {
    quoted_on(word, cfg!(windows))
}

fn quoted_on(word: &str, is_windows: bool) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "=+-_./:".contains(c) || is_windows && c == '\\';
    // PowerShell takes curly quotes for straight ones.
    let expands_in_powershell = word.contains(['$', '`', '"', '“', '”', '„']);
    let expands_in_sh =
        word.contains(['$', '`', '"', '!']) || word.contains(r"\\") || word.ends_with('\\');
    match is_windows {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.into(),
        false if expands_in_sh => format!("'{}'", word.replace('\'', r"'\''")),
        // No quotes serve both of Windows's shells here, and PowerShell is the usual one.
        true if expands_in_powershell => {
            let doubled = |c| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c)));
            format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
        }
        _ => format!("\"{word}\""),
    }
}

/// A path as one word of a command.
pub fn quoted_path(path: &Path) -> String {
    // On Windows a separator at the end would escape the closing quote.
    let path: PathBuf = path.components().collect();
    let looks_like_flag = path.to_string_lossy().starts_with('-');
    quoted(&if looks_like_flag { Path::new(".").join(path) } else { path }.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_for_the_shells_of_its_system() {
        for (word, elsewhere, on_windows) in [
            ("runs/seed-1", "runs/seed-1", "runs/seed-1"),
            ("Zoë's run & mine", r#""Zoë's run & mine""#, r#""Zoë's run & mine""#),
            (r"C:\runs\a", r#""C:\runs\a""#, r"C:\runs\a"),
            (r"\\host\my runs", r"'\\host\my runs'", r#""\\host\my runs""#),
            ("Ann's $5", r"'Ann'\''s $5'", "'Ann''s $5'"),
            ("", r#""""#, r#""""#),
        ] {
            assert_eq!([quoted_on(word, false), quoted_on(word, true)], [elsewhere, on_windows]);
        }
    }

    #[cfg(unix)]
    #[test]
    fn sh_reads_each_quoted_word_back() {
        let marks = (' '..='~').filter(|c| !c.is_alphanumeric());
        let words: Vec<_> = marks.flat_map(|c| [format!("{c}a"), format!(r"a\{c}")]).collect();
        let line: Vec<_> = words.iter().map(|word| quoted(word)).collect();
        let script = format!(r"printf '%s\n' {}", line.join(" "));
        let printed = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(String::from_utf8(printed.stdout).unwrap().lines().collect::<Vec<_>>(), words);
        assert_eq!(quoted_path(Path::new("-my run/")), r#""./-my run""#);
    }
}
