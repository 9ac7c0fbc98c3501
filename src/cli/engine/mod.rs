mod go;

use std::io::{self, BufRead, Read, Write};

use anyhow::{Result, anyhow, bail};
use bevy_tasks::block_on;

use self::go::Go;
use super::{context::Context, failure::bad_input};
use crate::{
    agents::{
        library::{self, NamedAgent},
        opinion::Question,
    },
    games::{Rules, erased::AnySession, ur::solve::Solution},
    rules::{
        Game, Outcome,
        chance::{Seed, Stream},
        notation::Notation,
    },
    session::Session,
    suggest::excerpt,
    terminal,
};

const LONGEST_LINE: u64 = 1 << 20;

/// Be an engine for another program, over the Universal Game Interface
#[derive(clap::Args)]
#[command(
    after_help = "docs/engines.md describes the protocol.\n\nExample: ur match \"ugi:ur engine sage\" greedy"
)]
pub struct Arguments {
    /// The agent that plays
    #[arg(value_name = "AGENT")]
    agent: String,
}

struct Server<'a> {
    context: &'a Context,
    wanted: &'a str,
    rules: Rules,
    agent: NamedAgent,
    solution: Option<Solution>,
    chance: Stream,
    /// The last `position` command's words and its game. `None` if they could not be read.
    game: Option<(String, AnySession)>,
    /// The answer to a `go infinite`, which waits for `stop`.
    held: Option<String>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let (agent, solution) = (load(context, context.rules, &self.agent)?, None);
        let (rules, chance) = (context.rules, Seed(context.seed).stream());
        let game = Some(("startpos".into(), Session::new(rules)));
        let mut server = Server {
            context,
            wanted: &self.agent,
            rules,
            agent,
            solution,
            chance,
            game,
            held: None,
        };
        let (mut input, mut output, mut bytes) =
            (io::stdin().lock(), terminal::stdout(), Vec::new());
        while (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut bytes)? > 0 {
            if bytes.len() as u64 == LONGEST_LINE {
                return Err(bad_input("a line is over the limit of 1 MB"));
            }
            let line = String::from_utf8_lossy(&bytes);
            let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
            let answer = match words[..] {
                [] => None,
                ["quit", ..] => break,
                [command, ref rest @ ..] => server.answer(command, rest).unwrap_or_else(|error| {
                    // Whoever asked is waiting for a line of the usual kind.
                    let closing = [("go", "\nbestmove none"), ("query", "\nresponse none")]
                        .into_iter()
                        .find(|(asked, _)| *asked == command);
                    Some(format!(
                        "info string error: {error}{}",
                        closing.map_or("", |(_, line)| line)
                    ))
                }),
            };
            if let Some(answer) = answer {
                writeln!(output, "{answer}")?;
                output.flush()?;
            }
            bytes.clear();
        }
        Ok(())
    }
}

fn load(context: &Context, rules: Rules, wanted: &str) -> Result<NamedAgent> {
    library::find_for_positions(&context.folder, rules, wanted, &[]).map_err(bad_input)
}

impl Server<'_> {
    fn answer(&mut self, command: &str, words: &[&str]) -> Result<Option<String>> {
        match (command, words) {
            ("ugi", _) => {
                let (name, rules) = (&self.agent.name, self.rules);
                return Ok(Some(format!(
                    "id name {name}\nid author ur {}\noption name Rules type string default {rules}\nugiok",
                    env!("CARGO_PKG_VERSION")
                )));
            }
            ("isready", _) => return self.open_table().map(|()| Some("readyok".into())),
            ("stop", _) => return Ok(self.held.take()),
            ("query", [question]) => {
                return Ok(Some(format!("response {}", self.query(question)?)));
            }
            ("go", _) => return self.open_table().and_then(|()| self.go(words)),
            ("setoption", ["name", name, "value", value]) if name.eq_ignore_ascii_case("Rules") => {
                let rules = value.parse()?;
                self.agent = load(self.context, rules, self.wanted)?;
                (self.rules, self.solution, self.game) = (rules, None, None);
                self.set_position("startpos")?;
            }
            ("setoption", _) => {}
            ("uginewgame", _) => self.set_position("startpos")?,
            ("position", _) => self.set_position(&words.join(" "))?,
            _ => bail!("unknown command `{}`", excerpt(command)),
        }
        Ok(None)
    }

    /// A table may have to be solved, so it is not asked for until the rules are known.
    fn open_table(&mut self) -> Result<()> {
        if let Some(rules) = self
            .rules
            .ur()
            .filter(|_| self.solution.is_none() && self.agent.file.mind.needs_table())
        {
            self.solution = Some(self.context.solution(rules)?);
        }
        Ok(())
    }

    fn set_position(&mut self, text: &str) -> Result<()> {
        // The whole game is sent for each move, and only its new end is read.
        let earlier = self.game.take().filter(|(earlier, _)| earlier.contains(" moves "));
        let news = earlier.and_then(|(earlier, session)| {
            Some((session, text.strip_prefix(&earlier)?.strip_prefix(' ')?))
        });
        let (session, moves) = match news {
            Some(news) => news,
            None => {
                let (start, moves) = text.split_once(" moves").unwrap_or((text, ""));
                let start = match start.strip_prefix("fen ").unwrap_or(start) {
                    "startpos" => Session::new(self.rules),
                    written => Session::read_position(self.rules, written)?,
                };
                (start, moves)
            }
        };
        self.game = Some((text.into(), session.read_moves(moves)?));
        Ok(())
    }

    fn session(&self) -> Result<&AnySession> {
        self.game
            .as_ref()
            .map(|(_, session)| session)
            .ok_or_else(|| anyhow!("the last position could not be read"))
    }

    fn query(&self, question: &str) -> Result<String> {
        let session = self.session()?;
        Ok(match (question, session.outcome()) {
            ("p1turn", _) => (session.to_move() == 0).to_string(),
            ("gameover", outcome) => outcome.is_some().to_string(),
            ("result", Some(Outcome::Won(seat))) => format!("p{}win", seat + 1),
            ("result", Some(Outcome::Drawn)) => "draw".into(),
            ("result", None) => "none".into(),
            _ => bail!("unknown query `{}`", excerpt(question)),
        })
    }

    fn go(&mut self, words: &[&str]) -> Result<Option<String>> {
        let (rules, session) = (self.rules, self.session()?);
        let (position, seat) = (*session.position(), session.to_move());
        let go = Go::read(words, seat)?;
        let roll = match go.roll.map(|roll| rules.roll_numbered(roll)) {
            _ if session.is_over() => bail!("the game is over"),
            _ if !rules.has_dice() => 0,
            Some(Some(roll)) => roll,
            _ => bail!("`go` needs a `roll` that the dice of {rules} can give"),
        };
        let mind = go.limit(self.agent.file.mind.among(rules.seats()).playing(seat));
        let question =
            Question { mind: &mind, solution: self.solution.as_ref(), rules, position, roll };
        question.check_reach().map_err(|cause| anyhow!("`{}` {cause}", self.agent.name))?;
        let name = |chosen| rules.write_move(&position, roll, chosen);
        let is_offered = |name: &String| {
            go.offered.is_empty()
                || go.offered.iter().any(|offered| offered.eq_ignore_ascii_case(name))
        };
        let best_offered = || {
            let scored = question
                .first_impression()?
                .moves
                .into_iter()
                .map(|(chosen, score, _)| (name(chosen), score));
            Some(scored.filter(|(name, _)| is_offered(name)).max_by(|a, b| a.1.total_cmp(&b.1))?.0)
        };
        let chosen = block_on(question.choice(&mut self.chance))
            .map(name)
            .filter(is_offered)
            .or_else(best_offered);
        let answer = format!(
            "bestmove {}",
            chosen.ok_or_else(|| anyhow!("none of the `searchmoves` is legal"))?
        );
        self.held = Some(answer);
        Ok(self.held.take_if(|_| !go.is_infinite))
    }
}
