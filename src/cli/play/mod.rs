mod terminal;
pub mod typing;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use serde_json::json;

use self::terminal::{Terminal, ask_who_plays};
use super::{board, context::Context, failure::bad_input, output::BOLD, records};
use crate::{
    agents::{Player, library::HUMAN, opinion::Question},
    archive::{
        form::Form,
        saved_game::{Aid, SavedGame},
    },
    engine::EngineCommand,
    rules::{
        Game, MOST_SEATS,
        chance::{Chance, Seed},
        dice_seed::DiceSeed,
    },
    session::{Session, tags::tag},
    storage::{Disk, Storage, names::names_a_file, text},
};

/// Play in the terminal
#[derive(clap::Args, Default)]
#[command(
    after_help = "Example: ur play --rules blitz --dark aggressive\n\nIn place of a move, type undo, redo, hint, resign, or q to leave."
)]
pub struct Arguments {
    /// Who plays light, or in another game moves first: human, or an agent [default: human]
    #[arg(long, value_name = "WHO", visible_alias = "first")]
    light: Option<String>,
    /// Who plays dark, or moves second [default: shepherd; in the other games, greedy]
    #[arg(long, value_name = "WHO", visible_alias = "second")]
    dark: Option<String>,
    /// Who has the third seat in Ludo [default: as the second]
    #[arg(long, value_name = "WHO")]
    third: Option<String>,
    /// Who has the fourth seat [default: as the second]
    #[arg(long, value_name = "WHO")]
    fourth: Option<String>,
    /// Keep the game in this .rgn or .json file; for the other games, .game.ron, .json, .txt, .pdn, .pgn or .ggf
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go on with the game in --record's file, with its rules and its players
    #[arg(long = "continue", requires = "record")]
    resumes: bool,
    #[command(flatten)]
    index: records::Index,
}

/// How the file that a game goes on from is treated.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// It holds nothing that writing it again would lose.
    Own,
    /// It may have comments or times, so it is first kept under a numbered name.
    Foreign,
    /// It is left as it is, and the game goes on in a new file.
    Collection,
}

fn resume(path: &Path, index: records::Index, context: &Context) -> Result<(SavedGame, Source)> {
    let collection = records::open(path, context)?;
    let mut game = records::pick(path, &collection, index)?.game;
    let is_as_written = |form: Form| {
        let words = |text: String| text.split_whitespace().collect::<String>();
        text::read(&Disk, path).is_ok_and(|text| words(text) == words(form.write(&game)))
    };
    let source = match records::form_for(path, game.rules()) {
        _ if collection.count() > 1 => Source::Collection,
        Err(_) => Source::Collection,
        Ok(form) if form == Form::Saved || is_as_written(form) => Source::Own,
        Ok(_) => Source::Foreign,
    };
    game.reopen();
    Ok((game, source))
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let chance = Chance::of_game(Seed(context.seed), 0);
        let resumed = self.record.as_deref().filter(|_| self.resumes);
        if self.index.is_given() && resumed.is_none() {
            return Err(bad_input("--index chooses the game to --continue"));
        }
        let (mut game, source) = match resumed {
            Some(path) => resume(path, self.index, context)?,
            None => (SavedGame::new(Session::new(context.rules), Vec::new()), Source::Foreign),
        };
        let form = self.record.as_deref().filter(|_| source != Source::Collection);
        let form = form.map(|path| records::form_for(path, game.rules())).transpose()?;
        // The window may have this very game open.
        let claim = resumed.filter(|_| form == Some(Form::Saved)).map(|path| Disk.claim(path));
        if matches!(claim, Some(None)) {
            bail!("that game is open in another copy of ur; close it there first");
        }
        let mut screen = context.screen();
        if !self.seat_players(&mut game, context, &mut screen)? {
            return Ok(());
        }
        seal(&mut game, chance.dice())?;
        // A file that cannot be written is better known of before the game.
        let record = match (self.record, source) {
            (None, _) => None,
            (Some(_), _) if game.session.is_over() => None,
            (Some(path), Source::Collection) => Some(records::write_beside(&path, &game)?),
            (Some(path), Source::Foreign) => {
                records::write(&path, &game).map(|()| Some(path).zip(form))?
            }
            (path, Source::Own) => path.zip(form),
        };
        let rules = game.rules();
        let solution = match rules.ur().filter(|_| game.players.iter().any(Player::needs_table)) {
            Some(rules) => Some(context.solution(rules)?),
            None => game.has_people().then(|| context.stored_solution(rules)).flatten(),
        };
        let minds = rules.ur().map(|_| [0, 1].map(|seat| chance.mind(seat).stream()));
        let mut terminal = Terminal { game, screen, solution, minds, record };
        terminal.play()?;
        report(&terminal.game, context)
    }

    /// Fills each seat from its flag, or else from the record. Returns false if the user leaves when asked who plays.
    fn seat_players(
        &self,
        game: &mut SavedGame,
        context: &Context,
        screen: &mut dyn Write,
    ) -> Result<bool> {
        let (rules, flags) = (
            game.rules(),
            [&self.light, &self.dark, &self.third, &self.fourth].map(Option::as_deref),
        );
        if let Some(seat) = (rules.seats()..MOST_SEATS).find(|&seat| flags[seat].is_some()) {
            let flag = ["third", "fourth"][seat - 2];
            return Err(bad_input(format!(
                "{rules} has {} seats, and none for --{flag}; see --seats",
                rules.seats()
            )));
        }
        let find = |who: &str| match who.eq_ignore_ascii_case(HUMAN) {
            true => Ok(Player::person()),
            false => context
                .agent_for_positions(rules, who, &[HUMAN])
                .map(|agent| Player::Agent(agent.into())),
        };
        let mut players = Vec::new();
        for (seat, flag) in flags.into_iter().enumerate().take(rules.seats()) {
            let usual = if seat == 0 { HUMAN } else { flags[1].unwrap_or(rules.facts().ladder[0]) };
            players.push(match (flag, game.players.get(seat)) {
                // A record's name is never taken for a path or a command.
                (None, Some(Player::Absent(name))) => match Some(name)
                    .filter(|name| !names_a_file(name) && !EngineCommand::is_meant(name))
                    .and_then(|name| find(name).ok())
                {
                    Some(player) => player,
                    None => match ask_who_plays(screen, rules.seat_name(seat), name, find)? {
                        Some(player) => player,
                        None => return Ok(false),
                    },
                },
                (None, Some(player)) => player.clone(),
                _ => find(flag.unwrap_or(usual))?,
            });
        }
        let is_changed = game.players.iter().zip(&players).any(|(old, new)| {
            !old.id().is_empty()
                && ![new.id(), &new.stored_name()]
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(old.id()))
        });
        game.details.aids.extend(
            (is_changed && !game.session.plays().is_empty()).then_some(Aid::ChangedPlayers),
        );
        for agent in players.iter().filter_map(Player::agent) {
            let (mind, position) = (&agent.file.mind, *game.session.position());
            let question = Question { mind, solution: None, rules, position, roll: 0 };
            question
                .check_reach()
                .map_err(|cause| bad_input(format!("`{}` {cause}", agent.name)))?;
        }
        game.players = players;
        Ok(true)
    }
}

/// A record that goes on without its seed keeps its dice if `dice` fits its hash, and else has new ones from here.
fn seal(game: &mut SavedGame, dice: Seed) -> Result<()> {
    if game.session.seed().is_none() && !game.session.is_over() {
        let (record, plays) = (game.record(), game.session.plays().len());
        let is_same = record.tags.get(tag::DICE_HASH) == Some(&DiceSeed::from(dice).hash());
        game.session = game.session.after(plays);
        let given = if is_same {
            record.given()
        } else if game.rules().has_dice() {
            plays
        } else {
            0
        };
        game.session.seal(dice.into(), given).map_err(bad_input)?;
        game.short_seed = Some(dice.0);
    }
    Ok(())
}

fn report(game: &SavedGame, context: &Context) -> Result<()> {
    let (rules, session) = (game.rules(), &game.session);
    let mut json = json!({
        "rules": rules, "seed": context.seed, "winner": board::winner(session), "rolls": session.plays().len(), "position": session.write_position(),
    });
    json["forfeit"] = json!(game.tags.get(tag::FORFEIT));
    let names: Vec<_> = game.players.iter().map(Player::id).collect();
    let mut text = format!(
        "{BOLD}{}{BOLD:#} after {}.",
        board::result(session, &names, game.giving_up()),
        game.length_in_words()
    );
    let is_of_this_seed = session.given() == 0
        && game.short_seed == Some(Chance::of_game(Seed(context.seed), 0).dice().0);
    if let Some(dice) = session.seed().filter(|_| rules.has_dice()) {
        let shown = (game.short_seed.is_some() || session.is_over()).then_some(dice);
        (json["dice_hash"], json["dice_seed"]) = (json!(dice.hash()), json!(shown));
        text.extend(shown.map(|dice| format!("\nDice seed: {dice}")));
    }
    if is_of_this_seed {
        text += &format!(
            "\n--seed {} gives the same {}.",
            context.seed,
            if rules.has_dice() { "rolls" } else { "choices by the agents" }
        );
    }
    context.report(json, &text)
}
