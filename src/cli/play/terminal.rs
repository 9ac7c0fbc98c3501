//! A game at the keyboard: it shows the board, reads what is typed, and hands that to the session.

use std::{
    io::{self, BufRead, Write},
    path::PathBuf,
};

use anyhow::Result;
use bevy_tasks::block_on;

use super::typing;
use crate::{
    agents::{Player, player::PlayerError},
    analysis::judge::{Judge, Query},
    archive::{
        form::Form,
        saved_game::{Aid, SavedGame},
    },
    cli::{board, output::BOLD},
    games::{Rules, ur::solve::Solution},
    rules::{Game, chance::Stream, notation::Notation},
    session::Command,
    storage::{Disk, Storage, atomic::WriteError, document::Document},
    suggest::excerpt,
};

const WORDS: &str = "You can also type undo, redo, hint, resign, or q to leave.";

pub struct Terminal {
    pub game: SavedGame,
    pub screen: Box<dyn Write>,
    pub solution: Option<Solution>,
    /// In Ur each agent draws its chance from one stream, as it does in a match.
    pub minds: Option<[Stream; 2]>,
    /// Where the game is kept after every move.
    pub record: Option<(PathBuf, Form)>,
}

impl Terminal {
    /// Plays until the game ends or a person leaves.
    pub fn play(&mut self) -> Result<()> {
        let rules = self.game.rules();
        writeln!(self.screen, "{BOLD}{}{BOLD:#} ({rules})", rules.facts().title)?;
        if let Some(seed) = self.game.session.seed().filter(|_| rules.has_dice()) {
            writeln!(self.screen, "Dice hash: {}", seed.hash())?;
        }
        if self.game.has_people() && !self.game.session.is_over() {
            writeln!(
                self.screen,
                "To move, type {}. Type help for the rules.\n{WORDS}",
                rules.facts().notation
            )?;
        }
        while !self.game.session.is_over() {
            if self.game.session.roll().is_none() {
                self.game.session.act(Command::Roll)?;
            }
            let Some(command) = self.next_command()? else {
                if let Some((path, _)) = &self.record {
                    let game = if rules.ur().is_some() {
                        String::new()
                    } else {
                        format!(" --rules {rules}")
                    };
                    writeln!(
                        self.screen,
                        "To go on: ur play{game} --record {} --continue",
                        crate::wording::quoted_path(path)
                    )?;
                }
                return Ok(());
            };
            let before = self.game.session.plays().len();
            if !self.game.session.is_over() {
                self.game.session.act(command)?;
            }
            if let (Command::Move(_), Some(play)) = (command, self.game.session.plays().get(before))
            {
                writeln!(self.screen, "{}", board::narrate(rules, play))?;
            }
            self.save()?;
        }
        Ok(self.draw()?)
    }

    /// A saved game keeps its seed, which an export would leave out.
    fn save(&self) -> Result<(), WriteError> {
        match &self.record {
            Some((path, Form::Saved)) => Disk.replace(path, &self.game.to_text()),
            Some((path, form)) => Disk.replace(path, &form.write(&self.game)),
            None => Ok(()),
        }
    }

    /// `None` if a person leaves.
    fn next_command(&mut self) -> Result<Option<Command<Rules>>> {
        let (game, mut own) = (&self.game, self.game.agent_chance());
        let chance =
            self.minds.as_mut().map_or(&mut own, |minds| &mut minds[game.session.to_move()]);
        match block_on(game.agents_move(chance, self.solution.as_ref())) {
            Err(PlayerError::Person) if game.session.must_pass() => {
                Ok(game.session.moves().pop().map(Command::Move))
            }
            Err(PlayerError::Person) => Ok(self.ask()?),
            Err(PlayerError::Forfeit(name, reason)) => {
                writeln!(self.screen, "{name} forfeits: it {reason}.")?;
                self.game.forfeit(self.game.session.to_move(), &reason);
                Ok(Some(Command::Resign))
            }
            chosen => Ok(Some(Command::Move(chosen?))),
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        let names: Vec<_> = self.game.players.iter().map(Player::id).collect();
        writeln!(
            self.screen,
            "\n{}",
            board::draw(self.game.rules(), self.game.session.position(), &names)
        )
    }

    fn ask(&mut self) -> io::Result<Option<Command<Rules>>> {
        self.draw()?;
        write!(self.screen, "{}", typing::choices(&self.game.session))?;
        while let Some(answer) = read_answer(&mut self.screen, typing::prompt(&self.game.session))?
        {
            let answer = answer.to_lowercase();
            let reply = match (
                answer.as_str(),
                typing::read_move(&self.game.session, &answer),
                self.game.undo_command(false),
            ) {
                (_, Some(chosen), _) => return Ok(Some(Command::Move(chosen))),
                ("resign", ..) => return Ok(Some(Command::Resign)),
                ("undo", _, Some(undo)) => {
                    self.game.details.aids.insert(Aid::Undo);
                    return Ok(Some(undo));
                }
                ("undo", ..) => "There is no move of yours to undo.".into(),
                ("redo", ..) if self.game.session.can_redo() => return Ok(Some(Command::Redo)),
                ("redo", ..) => "There is nothing to redo.".into(),
                ("hint", ..) => self.hint(),
                ("" | "?" | "help", ..) => typing::help(self.game.rules(), WORDS),
                _ => typing::refusal(&self.game.session, &answer),
            };
            writeln!(self.screen, "{reply}")?;
        }
        Ok(None)
    }

    fn hint(&mut self) -> String {
        self.game.details.aids.insert(Aid::Hints);
        let (rules, position, roll) =
            (self.game.rules(), *self.game.session.position(), self.game.session.roll());
        let judge = Judge::best(self.solution.as_ref());
        let appraisal =
            judge.appraise(Query { rules, position, roll, candidate: None, runners_up: 0 });
        let (best, claim) = (appraisal.moves[0].0, appraisal.claim());
        let words = if rules.has_dice() {
            format!(" ({})", rules.in_words(&position, best))
        } else {
            String::new()
        };
        format!(
            "Hint: {}{words}. {claim}",
            board::short_name(rules, &position, roll.unwrap_or(0), best),
        )
    }
}

/// Asks who is to take a seat whose player, `missing`, is not here. `None` if the user leaves.
pub fn ask_who_plays(
    screen: &mut dyn Write,
    side: &str,
    missing: &str,
    find: impl Fn(&str) -> Result<Player>,
) -> io::Result<Option<Player>> {
    match missing {
        "" => writeln!(screen, "The record does not say who played {side}.")?,
        _ => writeln!(
            screen,
            "{side} was played by `{}`, who is not among the agents.",
            excerpt(missing)
        )?,
    }
    while let Some(answer) =
        read_answer(screen, &format!("Who plays {side}? Type human, or an agent: "))?
    {
        match find(&answer) {
            Ok(player) => return Ok(Some(player)),
            Err(cause) => writeln!(screen, "{cause}")?,
        }
    }
    Ok(None)
}

/// One line from the keyboard. `None` at the end of the input, and for a word that means leaving.
fn read_answer(screen: &mut dyn Write, prompt: &str) -> io::Result<Option<String>> {
    write!(screen, "{prompt}")?;
    screen.flush()?;
    let mut line = Vec::new();
    if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
        return writeln!(screen).map(|()| None);
    }
    let answer = String::from_utf8_lossy(&line).trim().to_owned();
    Ok((!typing::means_leaving(&answer)).then_some(answer))
}
