use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::json;
use tracing::warn;

use super::{board, context::Context, failure::bad_input, output::BOLD, records};
use crate::{
    agents::Player,
    archive::{collection::Collection, reading::Reading, saved_game::SavedGame},
    games::{Rules, ur::record::RulesFrom},
    rules::{Game, Outcome, notation::Notation},
    session::{Record, record::Fairness, tags::tag},
    suggest::excerpt,
    wording::count,
};

const MOST_WARNINGS: usize = 10;
const AFTER_HELP: &str = "\
A record that names no rules is read under --rules, or else under those that its moves fit.
A file may be up to 16 MB and 250,000 games, and a game up to 10,000 rolls.

Examples:
  ur replay game.rgn --export game.json
  ur replay club.pdn --index 3 --export third.pdn";

/// Check a recorded game's moves and dice, and convert it
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// RGN, RoyalUr's JSON, PDN, Othello's PGN, GGF or .wtb, or a saved game. With --game, also a list of moves
    file: PathBuf,
    #[command(flatten)]
    index: records::Index,
    /// List the file's games, a line each
    #[arg(long, conflicts_with_all = ["index", "export", "hash"])]
    list: bool,
    /// Write the game to this .rgn or .json file; for the other games, .game.ron, .json, .txt, .pdn, .pgn or .ggf
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// The hash that was shown at the start of the game, or its first 8 digits or more
    #[arg(long, value_name = "DIGITS", value_parser = hash_digits)]
    hash: Option<String>,
}

#[derive(serde::Serialize)]
struct Fault {
    index: usize,
    cause: String,
}

fn hash_digits(text: &str) -> Result<String, &'static str> {
    let digits = text.trim_end_matches(['…', '.']).to_lowercase().replace(' ', "");
    let is_hash = (8..=64).contains(&digits.len()) && digits.bytes().all(|c| c.is_ascii_hexdigit());
    is_hash.then_some(digits).ok_or("expected 8 to 64 hexadecimal digits")
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let collection = records::open(&self.file, context)?;
        if self.list {
            return list(&collection, context);
        }
        let faults = self.faults(&collection);
        let Reading { game, from, notes } = records::pick(&self.file, &collection, self.index)?;
        let (rules, record, session) = (game.rules(), game.record(), &game.session);
        let fairness = self
            .check_dice(&record)
            .map_err(|cause| bad_input(format!("{}: {cause}", self.file.display())))?;
        // A saved game's own seed has been checked, even where it is not yet to be shown.
        let fairness = if game.short_seed.is_some() && session.given() == 0 {
            Fairness::Verified
        } else {
            fairness
        };
        self.export.iter().try_for_each(|path| records::write(path, &game))?;
        let names: Vec<_> = game
            .seats()
            .map(|seat| record.tags.get(rules.seat_name(seat)).unwrap_or_default())
            .collect();
        let json = json!({
            "rules": rules,
            "rolls": session.plays().len(),
            "position": session.write_position(),
            "games": collection.count(),
            "index": self.index.number(),
            "faults": faults,
            "notes": ([&collection.notes[..], &notes].concat()),
            "rules_from": match from {
                RulesFrom::Record => "record",
                RulesFrom::Reader => "flag",
                RulesFrom::Moves | RulesFrom::UsualCounters => "moves",
            },
            "winner": game.outcome().map(|outcome| board::winner_by(rules, outcome)),
            "resigned": session.resigned().map(|seat| rules.seat_name(seat).to_lowercase()),
            "players": game.players.iter().map(Player::id).collect::<Vec<_>>(),
            "dice": rules.has_dice().then(|| fairness.to_string()),
            "tags": record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect::<serde_json::Map<_, _>>(),
        });
        let place = rules
            .write_position(session.position())
            .map(|position| format!(", at {position}"))
            .unwrap_or_default();
        let inferred = if matches!(from, RulesFrom::Moves | RulesFrom::UsualCounters) {
            ", which were inferred"
        } else {
            ""
        };
        let which = format!(
            "Game {} of {}: {}\n",
            self.index.number(),
            count(collection.count() as u64),
            game.headline()
        );
        let mut lines = vec![
            board::draw(rules, session.position(), &names),
            format!(
                "{BOLD}{}{BOLD:#} after {}{place}",
                result(&game, &names),
                game.length_in_words()
            ),
            format!("Every move is legal under {rules} rules{inferred}."),
        ];
        lines.splice(..0, (collection.count() > 1).then_some(which));
        lines.extend(rules.has_dice().then(|| fairness.in_words().into()));
        for (label, name) in [
            ("Dice hash", tag::DICE_HASH),
            ("Dice seed", tag::DICE_SEED),
            (
                "Made from the players' numbers and the server's secret, whose hash was",
                tag::SERVER_HASH,
            ),
            ("Assisted", tag::ASSISTED),
        ] {
            lines.extend(record.tags.get(name).map(|value| format!("{label}: {value}")));
        }
        lines.extend(self.export.iter().map(|path| format!("Saved as {}", path.display())));
        context.report(json, &lines.join("\n"))
    }

    /// Every game of a collection that cannot be read. The first few are also warned of.
    fn faults(&self, collection: &Collection) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (number, reading) in (1..).zip(collection.games()) {
            let Err(fault) = reading else { continue };
            if faults.len() < MOST_WARNINGS && number != self.index.number() {
                warn!("{}, {fault}", self.file.display());
            }
            faults.push(Fault { index: number, cause: fault.to_string() });
        }
        if faults.len() > MOST_WARNINGS {
            warn!("{} games cannot be read; --list names them all", count(faults.len() as u64));
        }
        faults
    }

    fn check_dice(&self, record: &Record<Rules>) -> Result<Fairness> {
        match (&self.hash, record.first_hash()) {
            (Some(_), None) => bail!("the record has no dice hash to compare"),
            (Some(seen), Some(hash)) if !hash.to_lowercase().starts_with(seen) => {
                bail!("the record's dice hash is {}, not {seen}", excerpt(hash))
            }
            _ => Ok(record.check_dice()?),
        }
    }
}

fn result(game: &SavedGame, names: &[&str]) -> String {
    match (game.outcome(), game.termination()) {
        (None, Some(how)) => format!("Ended with no winner given ({})", excerpt(how)),
        (outcome, _) if outcome == game.session.outcome() => {
            board::result(&game.session, names, game.giving_up())
        }
        (Some(Outcome::Won(seat)), _) => format!(
            "By the record's result, {} has won",
            board::called(game.rules(), seat, names[seat])
        ),
        _ => "By the record's result, a draw".into(),
    }
}

fn list(collection: &Collection, context: &Context) -> Result<()> {
    let (mut titles, mut faults, mut text) = (Vec::new(), Vec::new(), String::new());
    let width = collection.count().to_string().len();
    for (index, reading) in (1..).zip(collection.games()) {
        let title =
            reading.map(|reading| reading.game.headline()).map_err(|fault| fault.to_string());
        text += &match &title {
            Ok(title) => format!("{index:>width$}  {title}\n"),
            Err(cause) => format!("{index:>width$}  Cannot be read: {cause}\n"),
        };
        titles.push(title.map_err(|cause| faults.push(Fault { index, cause })).ok());
    }
    let json = json!({"rules": collection.rules(), "games": collection.count(), "titles": titles, "faults": faults});
    context.report(json, &text)
}
