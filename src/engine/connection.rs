//! An engine's process in one game at a time, whichever protocol it speaks.

use std::time::{Duration, Instant};

use super::{
    command::Protocol,
    conditions::{GRACE, TimeControl},
    fault::Fault,
    gtp,
    process::Process,
    ugi,
};
use crate::{
    ai::outsider::Clocks,
    games::{Move, Rules, erased::AnySession},
    rules::notation::Notation,
    suggest::excerpt,
};

/// How long an engine has to start, and to make ready for each game.
pub const TO_GET_READY: Duration = Duration::from_secs(10);

/// All that an engine is told when it is to move. The dice to come have no part in it.
pub struct Question<'a> {
    pub session: &'a AnySession,
    pub roll: u8,
    pub time: TimeControl,
    pub clocks: Clocks,
}

impl Question<'_> {
    /// How long the answer is waited for.
    pub fn allowed(&self) -> Duration {
        let allowance = self.time.allowance(self.clocks[self.session.to_move()]);
        Duration::from_secs_f64((allowance + GRACE).max(0.0))
    }
}

pub struct Connection {
    process: Process,
    protocol: Protocol,
    /// The plays of this game that it knows of.
    told: usize,
    /// Those plays as UGI's `position` lists them.
    moves: String,
}

impl Connection {
    /// Greets a new process, and gives the name that it has for itself.
    pub async fn open(
        mut process: Process,
        protocol: Protocol,
        rules: Rules,
    ) -> Result<(Self, Option<String>), Fault> {
        let name = match protocol {
            Protocol::Ugi => ugi::greet(&mut process, rules).await?,
            Protocol::Gtp => gtp::greet(&mut process).await?,
        };
        Ok((Self { process, protocol, told: 0, moves: String::new() }, name))
    }

    pub async fn begin_game(&mut self, time: TimeControl) -> Result<(), Fault> {
        (self.told, self.moves) = (0, String::new());
        match self.protocol {
            Protocol::Ugi => ugi::begin_game(&mut self.process).await,
            Protocol::Gtp => gtp::begin_game(&mut self.process, time).await,
        }
    }

    /// Its move, and the seconds that it took. The game must go on from the last that it was asked about.
    pub async fn choose(&mut self, question: &Question<'_>) -> Result<(Move, f64), Fault> {
        let (session, rules) = (question.session, question.session.game());
        let news = session.plays().get(self.told..).unwrap_or_default();
        let (answer, asked);
        match self.protocol {
            Protocol::Ugi => {
                let lines = ugi::request(question, news, &mut self.moves);
                (self.told, asked) = (session.plays().len(), Instant::now());
                answer = ugi::best_move(&mut self.process, &lines, question.allowed()).await?;
            }
            Protocol::Gtp => {
                gtp::tell(&mut self.process, question, news).await?;
                // It plays the move that it gives on its own board too.
                (self.told, asked) = (session.plays().len() + 1, Instant::now());
                answer = gtp::best_move(&mut self.process, question).await?;
            }
        }
        let seconds = asked.elapsed().as_secs_f64();
        let spelled = rules.read_move(session.position(), &answer);
        let legal =
            spelled.filter(|found| found.length == answer.len() && found.roll == question.roll);
        Ok((legal.ok_or_else(|| Fault::Illegal(excerpt(&answer)))?.chosen, seconds))
    }
}
